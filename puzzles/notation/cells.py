"""From text to cells: the one way in which a line of any file is cleaned and split."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator

NumberedLine = tuple[int, str]

LONGEST_LINE = 10_000
MOST_LINES = 10_000
SEPARATORS = "|\t;,"  # if a line has several, the first of these parts its cells
QUOTES = re.compile("[\"'`\u2018-\u201f\u00ab\u00bb\u2039\u203a\u300c-\u300f]")
# A code fence, a spreadsheet's hint, a table's border, or a long rule.
DECORATION = re.compile(r"(```|~~~)\w*|sep=.|(\+[-=]+)+\+|={3,}|[-_*]{9,}")

_MOST_LINES_IN_A_CELL = 50
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff\x1a]"
)
_MAIL_QUOTE = re.compile(r"^ *(?:> ?)+")
_QUOTED = re.compile('"[^"]*"')
_OPENS_CELL = re.compile(rf'(?:^|[{SEPARATORS}]) *"(?:[^"]|"")*+$')
_CLOSES_CELL = re.compile(rf'(?:[^"]|"")*+" *(?:[{SEPARATORS}]|$)')


def plain(text: str) -> str:
    """Without colours, invisible characters or an e-mail's > marks, and with ordinary spaces and digits."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return _MAIL_QUOTE.sub("", text)


def is_garbled(text: str) -> bool:
    """Whether a line is in another encoding than the rest of its file, or is no text at all."""
    return "\0" in text or "\ufffd" in text


def whole_rows(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    """Joins the lines that a quoted cell runs over. Unlike `csv`, it lets no stray quote swallow the file."""
    held: list[NumberedLine] = []
    for line in lines:
        is_odd = line[1].count('"') % 2
        if not held and not (is_odd and _OPENS_CELL.search(line[1])):
            yield line
        elif held and is_odd and _CLOSES_CELL.match(line[1]):
            yield held[0][0], "\n".join(text for _, text in [*held, line])
            held = []
        elif held and (is_odd or len(held) == _MOST_LINES_IN_A_CELL):
            yield from [*held, line]
            held = []
        else:
            held.append(line)
    yield from held


def separator_of(line: str, likely: str = "") -> str:
    """What parts the cells of a line, or "" if only spaces do."""
    outside = _QUOTED.sub("", line) if '"' in line else line
    for separator in likely + SEPARATORS:
        if separator in outside:
            return separator
    return ""


def split_cells(line: str, separator: str) -> list[str]:
    """The bars round a Markdown row make no cells."""
    if separator == "|" and line.startswith("|") and line.endswith("|"):
        line = line[1:-1]
    try:
        cells = next(csv.reader([line or " "], delimiter=separator or ",", skipinitialspace=True))
    except csv.Error:  # the cell is too long, or its quotes are broken
        cells = [line]
    return [cell.strip() for cell in cells]
