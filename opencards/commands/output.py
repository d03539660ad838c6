"""What the commands print, and the statuses that they exit with."""

import json
import os
import sys
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import click

from puzzles.board import Cell
from puzzles.faces import cards_shown
from puzzles.language import translated
from puzzles.position import Position

DONE, NEGATIVE, BAD_INPUT, UNKNOWN = range(4)
STATUS_OF = {"solvable": DONE, "unsolvable": NEGATIVE, "unknown": UNKNOWN}

to_json = json.JSONEncoder(check_circular=False).encode


def print_json(data: Any) -> None:
    click.echo(to_json(data))


def tell(message: str) -> None:
    """A message that cannot be written must not change what the command does or exits with."""
    with suppress(OSError):
        click.echo(cards_shown(message), err=True)


def language() -> str:
    """That of the running command's --lang."""
    context = click.get_current_context(silent=True)
    return str(context.meta.get("lang", "en")) if context else "en"


def echo(text: str = "") -> None:
    """Print a line for a player, in that language."""
    click.echo(translated(text, language()))


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_board(
    position: Position, marked: Collection[Cell] = (), colour: bool | None = None, *, times: bool = False
) -> None:
    from puzzles.drawing.text import as_text

    if colour is None:
        colour = wants_colour()
    click.echo(as_text(position, colour=colour, marked=marked, times=times, lang=language()), color=colour)
