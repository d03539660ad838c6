"""Getting a position from text or a file, and giving one back as text or a picture."""

from collections.abc import Collection
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

from opencards.inputs import name_of, read_text
from puzzles.board import Cell
from puzzles.calls import public
from puzzles.errors import InputError, OptionError, checked_language, quoted
from puzzles.files import write_atomically
from puzzles.language import say
from puzzles.notation import as_position, parse_text
from puzzles.position import GameName, Position
from puzzles.records import move_json

FORMATS = ("text", "svg", "png")


@public
def parse(text: str, *, game: GameName | None = None, **options: str | bool) -> Position:
    """The position in a code, a link, a JSON record or a position file's text. `options` win over it.

    `game` is the game of a grid that names none. A position of another game is then refused.

    >>> opencards.parse("3R 3G . / . . 3B", overlay=True)
    opencards.parse('65:3R3G./..3B,overlay=yes')
    """
    return parse_text(text, options, game=game)


@public
def read(path: str | Path, *, game: GameName | None = None, **options: str | bool) -> Position:
    """The position in a file, or on standard input if `path` is "-". `game` and `options` are as in `parse`.

    >>> opencards.save("65:3R3G3B", "deal.txt")
    >>> opencards.read("deal.txt").code
    '65:3R3G3B'
    """
    try:
        return parse_text(read_text(path), options, game=game)
    except InputError as error:
        if error.line or not isinstance(error, OptionError):
            error.source = name_of(path)
        raise


@public
def render(
    position: Position | str,
    format: str = "text",
    *,
    move: Any = None,
    marked: Collection[Cell] = (),
    times: bool = False,
    lang: str = "en",
    colour: bool = True,
) -> bytes:
    """The bytes of a position file, an SVG or a PNG. A picture shows `move` as arrows.

    `times` adds each light cell's time in game 52. Without `colour`, a picture is in shades of grey.

    >>> opencards.render("65:3R3G3B", "png")[1:4]
    b'PNG'
    """
    position, lang = as_position(position), checked_language(lang)
    if move is not None:
        checked_move(position, move)
    if format in ("png", "svg"):
        from puzzles.drawing import scene, svg

        drawn = scene.build_scene(position, move=move, marked=marked, colour=colour, times=times, lang=lang)
        return svg.render_png(drawn) if format == "png" else svg.render_svg(drawn).encode()
    if format == "text":
        from puzzles.drawing.text import as_text

        return f"{as_text(position, marked=marked, times=times, lang=lang)}\n".encode()
    raise OptionError(say("playing.format", text=quoted(format), formats=FORMATS))


def checked_move(position: Position, move: Any) -> Any:
    """Refuses what is no move, and the move of another game."""
    if not (hasattr(move, "to_json") or hasattr(move, "_fields") or is_dataclass(move)):
        raise OptionError(say("playing.no_move", text=quoted(move)))
    return position.parse_move(move_json(move))


def format_of(path: str | Path) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix in ("jpg", "jpeg", "gif", "webp", "pdf"):
        raise OptionError(say("playing.ending", suffix=suffix))
    return suffix if suffix in FORMATS else "text"


@public
def save(position: Position | str, path: str | Path) -> None:
    """Write a picture if `path` ends in .svg or .png, and otherwise a position file.

    >>> opencards.save("65:3R3G./..3B", "deal.svg")
    """
    write_atomically(path, render(position, format_of(path)))
