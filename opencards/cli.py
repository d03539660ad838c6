"""The `opencards` command, and the one place where errors become messages and exit statuses."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import click

import opencards.commands

# As a shell reports SIGINT and SIGPIPE. A fault of ours must not exit with 1, which means "unsolvable".
INTERRUPTED, PIPE_CLOSED, INTERNAL_FAULT = 130, 141, 70


_RULES = click.Option(
    ["--rules", "own_rules"],
    multiple=True,
    expose_value=False,
    metavar="FILE_OR_MODULE",
    help="Add the games of this Python file or module. May be repeated, or listed in OPENCARDS_RULES.",
)


_DEFINITION = re.compile(r'^@click\.command\("([\w-]+)"\).*?^def (\w+).*?"""(.*?)"""', re.M | re.S)


class _OnDemand(Mapping[str, click.Command]):
    """A command is added by defining it in a module of `opencards.commands`.

    The modules' text gives the names and the summaries, so only the command that is used is imported.
    """

    def __init__(self) -> None:
        self.definitions = {
            name: (path.stem, function, text)
            for path in Path(opencards.commands.__file__).parent.glob("*.py")
            for name, function, text in _DEFINITION.findall(path.read_text("utf-8"))
        }

    def __getitem__(self, name: str) -> click.Command:
        from opencards.commands.guard import guarded

        module, function, _ = self.definitions[name]
        command: click.Command = getattr(import_module(f"opencards.commands.{module}"), function)
        if _RULES not in command.params:
            command.params.append(_RULES)
            command.callback = command.callback and guarded(command.callback)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(self.definitions)

    def __len__(self) -> int:
        return len(self.definitions)


class _Commands(click.Group):
    commands: Any

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        outlines = [click.Command(name, help=text) for name, (*_, text) in self.commands.definitions.items()]
        click.Group(commands=outlines).format_commands(context, formatter)

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        context.meta["rules"] = list(_rules_named(arguments))
        return super().parse_args(context, arguments)

    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        """Users' games are loaded before a command reads its flags, since they add to those."""
        from opencards.commands.arguments import renew_rule_flags
        from opencards.commands.output import tell
        from puzzles.games.plugins import load_installed, load_rules

        load_installed(lambda fault: tell(f"Warning: {fault}"))
        for source in context.meta["rules"]:
            load_rules(source)
        name, command, rest = super().resolve_command(context, arguments)
        if command:
            renew_rule_flags(command)
        return name, command, rest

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


def _rules_named(arguments: list[str]) -> Iterator[str]:
    yield from filter(None, os.environ.get("OPENCARDS_RULES", "").split(os.pathsep))
    words = takewhile("--".__ne__, arguments)
    for flag, equals, value in (word.partition("=") for word in words):
        if flag.lower() == "--rules":
            yield from [value] if equals else islice(words, 1)


def _report(error: BaseException) -> int:
    from opencards.commands.output import BAD_INPUT, language, tell
    from puzzles.errors import InputError
    from puzzles.games.plugins import fault_in_own_game
    from puzzles.language import say, translated

    if isinstance(error, KeyboardInterrupt):
        tell("Interrupted.")
        return INTERRUPTED
    if isinstance(error, InputError):
        tell(translated(say("words.error", cause=error.placed), language()))
        return BAD_INPUT
    if isinstance(error, OSError):
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        tell(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
        return BAD_INPUT
    if isinstance(error, MemoryError):
        tell("Error: the machine ran out of memory. Try a lower --memory-limit.")
        return BAD_INPUT
    if fault := fault_in_own_game(error):
        tell(f"Error: {fault}\nOPENCARDS_DEBUG=1 shows how it came to that.")
        return BAD_INPUT
    tell(f"Internal fault: {error!r}\nPlease report it. OPENCARDS_DEBUG=1 shows where it happened.")
    return INTERNAL_FAULT


@click.group(
    "opencards",
    cls=_Commands,
    params=[_RULES],
    commands=_OnDemand(),
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": str.lower,
    },
)
@click.version_option(opencards.__version__)
def commands() -> None:
    """Solve, generate and play the games of open playing cards.

    Try: opencards solve --game 65 --seed 1
    """
