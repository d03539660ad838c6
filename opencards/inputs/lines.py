"""The text of a file or of standard input, whole or as its lines arrive."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import FileIO
from itertools import chain
from pathlib import Path

from opencards.inputs.decoding import decoded
from puzzles.errors import InputError, NotationError
from puzzles.language import say

LONGEST_LINE = 1 << 20  # characters; also the most that a position file may hold
LARGEST_DOCUMENT = 16 * LONGEST_LINE
PADDING = " \t\xa0\u200b\ufeff\x1a"  # with the marks that joining files leaves at their seams
_BLOCK = 1 << 16
_JSON_START = re.compile(rf'[{PADDING}]*(\{{|\[\s*([][{{"]|$))')
_NOTHING = re.compile(r"""[\s,;"]*$|"?(#|//|sep=|```|~~~)""")

NumberedLine = tuple[int, str]


def name_of(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


@contextmanager
def naming(path: str | Path, line: int | None = None) -> Iterator[None]:
    """Make the errors of a block name the file, and the line if they have none."""
    try:
        yield
    except InputError as error:
        error.source, error.line = name_of(path), error.line or line
        raise


def starts_json(line: str) -> bool:
    return _JSON_START.match(line) is not None


def says_nothing(line: str) -> bool:
    """A blank line or row, a comment, a Markdown fence or a spreadsheet's hint."""
    return _NOTHING.match(line.strip(PADDING)) is not None


def _decoded_blocks(path: str | Path) -> Iterator[str]:
    """Unbuffered, so that what has arrived on a pipe is handled without waiting for more."""
    piped = path == "-"
    with FileIO(0 if piped else path, closefd=not piped) as stream:
        yield from decoded(iter(partial(stream.read, _BLOCK), b""))


def read_text(path: str | Path) -> str:
    text = ""
    for block in _decoded_blocks(path):
        text += block
        if len(text) > LONGEST_LINE:
            raise NotationError(say("inputs.large_position", most=LONGEST_LINE))
    return text


def line_blocks(path: str | Path) -> Iterator[list[NumberedLine]]:
    """The lines in lists of as many as have arrived. An empty one is left out, unless it ends a list."""
    number, rest, after_return = 0, "", False
    for block in chain(filter(None, _decoded_blocks(path)), ["\n"]):
        text = block.removeprefix("\n") if after_return else block
        after_return = block.endswith("\r")
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        lines[0] = rest + lines[0]
        rest, last = lines.pop(), number + len(lines)
        yield [(n, line) for n, line in enumerate(lines, number + 1) if line or n == last]
        number = last
        if len(rest) > (longest := LARGEST_DOCUMENT if starts_json(rest) else LONGEST_LINE):
            raise NotationError(say("reading.long_line", most=longest), line=number + 1)
