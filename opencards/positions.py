"""Getting a position from text or a file, and giving one back as text or a picture."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from opencards.inputs import name_of, read_text
from puzzles.board import Cell
from puzzles.errors import InputError, OptionError, quoted
from puzzles.files import write_atomically
from puzzles.notation import parse_text
from puzzles.position import Position

FORMATS = ("text", "svg", "png")


def parse(text: str, **options: str | bool) -> Position:
    """The position in a code, a link, a JSON record or a position file's text. `options` win over it."""
    return parse_text(text, options)


def read(path: str | Path, **options: str | bool) -> Position:
    """The position in a file, or on standard input if `path` is "-"."""
    try:
        return parse_text(read_text(path), options)
    except InputError as error:
        if error.line or not isinstance(error, OptionError):
            error.source = name_of(path)
        raise


def render(
    position: Position, format: str = "text", *, move: Any = None, marked: Collection[Cell] = ()
) -> bytes:
    """The bytes of a position file, an SVG or a PNG. A picture shows `move` as arrows."""
    if format == "png":
        from puzzles.drawing.png import as_png

        return as_png(position, move=move, marked=marked)
    if format == "svg":
        from puzzles.drawing.svg import as_svg

        return as_svg(position, move=move, marked=marked).encode()
    if format == "text":
        from puzzles.drawing.text import as_text

        return f"{as_text(position, marked=marked)}\n".encode()
    raise OptionError(f"unknown format {quoted(format)}: choose from {', '.join(FORMATS)}")


def format_of(path: str | Path) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix in ("jpg", "jpeg", "gif", "webp", "pdf"):
        raise OptionError(f"a position cannot be written as .{suffix}: use .svg, .png or .txt")
    return suffix if suffix in FORMATS else "text"


def save(position: Position, path: str | Path) -> None:
    """Write a picture if `path` ends in .svg or .png, and otherwise a position file."""
    write_atomically(path, render(position, format_of(path)))
