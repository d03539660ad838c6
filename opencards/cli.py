"""The `opencards` command, and the one place where errors become messages and exit statuses."""

import os
import sys
from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

import opencards.commands
from opencards.commands.output import BAD_INPUT, say
from puzzles.errors import InputError

# As a shell reports SIGINT and SIGPIPE. A fault of ours must not exit with 1, which means "unsolvable".
INTERRUPTED, PIPE_CLOSED, INTERNAL_FAULT = 130, 141, 70


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            status = super().invoke(context)
            sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, Exception) as error:
            if os.environ.get("OPENCARDS_DEBUG"):
                raise
            status = _report(error)
        context.exit(status)


def _report(error: BaseException) -> int:
    if isinstance(error, KeyboardInterrupt):
        say("Interrupted.")
        return INTERRUPTED
    if isinstance(error, InputError):
        say(f"Error: {error}")
        return BAD_INPUT
    if isinstance(error, OSError):
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        say(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
        return BAD_INPUT
    if isinstance(error, MemoryError):
        say("Error: the machine ran out of memory. Try a lower --memory-limit.")
        return BAD_INPUT
    say(f"Internal fault: {error!r}\nPlease report it. OPENCARDS_DEBUG=1 shows where it happened.")
    return INTERNAL_FAULT


def _all_commands() -> Iterator[click.Command]:
    """A command is added by defining it in a module of `opencards.commands`."""
    for module in iter_modules(opencards.commands.__path__):
        names = vars(import_module(f"opencards.commands.{module.name}"))
        yield from (value for value in names.values() if isinstance(value, click.Command))


@click.group(
    "opencards",
    cls=_Commands,
    commands=list(_all_commands()),
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": str.lower,
    },
)
@click.version_option(package_name="opencards")
def commands() -> None:
    """Solve, generate and play the games of open playing cards.

    Try: opencards solve --game 65 --seed 1
    """
