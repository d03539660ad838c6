"""The `opencards` command, and the one place where errors become messages and exit statuses."""

import errno
import os
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from itertools import islice, takewhile
from typing import Any

import click

import opencards

# As a shell reports SIGINT and SIGPIPE. A fault of ours must not exit with 1, which means "unsolvable".
INTERRUPTED, PIPE_CLOSED, INTERNAL_FAULT = 130, 141, 70

# By job: each command's module in `opencards.commands`, which defines NAME_command, and its line in --help.
# Only the module of the command that runs is imported.
COMMANDS = {
    "Check a position": {
        "solve": ("solve", "Decide whether a position can be won, and show how."),
        "hint": ("solve", "Give a move that keeps the win."),
        "explain": ("explain", "Reason out a win or a loss, step by step."),
        "review": ("explain", "Find the move that lost a game."),
        "verify": ("verify", "Check the JSON that another command printed."),
        "show": ("show", "Draw a position as text, SVG or PNG."),
        "deal": ("show", "Deal a position from a seed."),
    },
    "Make and publish puzzles": {
        "generate": ("generate", "Make puzzles of a grade."),
        "daily": ("generate", "Show the puzzle of the day."),
        "collection": ("packs", "Print the bundled puzzles."),
        "certify": ("certify", "Grade a position of your own as a logic puzzle."),
        "pack": ("packs", "Join puzzles into one file, such as a PDF."),
        "book": ("book", "Make a book of puzzles, ready to print."),
        "clip": ("book", "Draw each puzzle and its answer as a picture."),
        "site": ("web", "Write a daily puzzle site as static files."),
    },
    "Study a game": {
        "stats": ("stats", "Measure how often deals can be won."),
        "analyse": ("analyse", "Count a position's wins, its shortest one, and its luck."),
        "match": ("play", "Let computer players play each other."),
        "export": ("export", "Write a position as a problem for another solver."),
        "decode": ("export", "Turn that solver's answer into moves."),
    },
    "Play": {
        "play": ("play", "Play any game in the terminal."),
        "serve": ("web", "Play in a browser, and answer a JSON API."),
        "board": ("board", "Make a board to print and lay real cards on."),
        "replay": ("play", "Go through a saved game or a solution, move by move."),
    },
}
_MODULE_OF = {name: module for job in COMMANDS.values() for name, (module, _) in job.items()}

_RULES = click.Option(
    ["--rules", "own_rules"],
    multiple=True,
    expose_value=False,
    metavar="FILE_OR_MODULE",
    help="Add the games of this Python file or module. May be repeated, or listed in OPENCARDS_RULES.",
)


class _LazyCommands(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        from opencards.commands.arguments import SectionedCommand

        module = import_module(f"opencards.commands.{_MODULE_OF[name]}")
        return SectionedCommand(getattr(module, f"{name}_command"), _RULES)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


class _Commands(click.Group):
    # cloup has such sections too, but importing it adds 40 ms to the start of every command.
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULE_OF))
        for job, listed in COMMANDS.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in listed.items()])

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        context.meta["rules"] = list(_rules_named(arguments))
        return super().parse_args(context, arguments)

    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        """Users' games are loaded before a command reads its flags, since they add to those."""
        from opencards.commands.output import tell
        from puzzles.games.plugins import load_installed, load_rules
        from solver.defaults import BEFORE_COMPILING

        BEFORE_COMPILING[:] = [
            lambda: tell("Compiling the kernels. This happens once, and takes some seconds.")
        ]
        load_installed(lambda fault: tell(f"Warning: {fault}"))
        for source in context.meta["rules"]:
            load_rules(source)
        return super().resolve_command(context, arguments)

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
        # Windows reports a write to a closed pipe as EINVAL (CPython's issue 79935).
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or on_windows:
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
    commands=_LazyCommands(),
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
