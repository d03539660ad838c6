"""Cutting a text into clean, numbered lines, each parted from its comment."""
# ruff: noqa: RUF001  (Russian is meant)

import re
import unicodedata
from typing import NamedTuple

from puzzles.errors import NotationError, quoted
from puzzles.language import say

LONGEST_LINE = 10_000
MOST_LINES = 10_000

QUOTES = re.compile("[\"'`\u2018-\u201f\u00ab\u00bb\u2039\u203a\u300c-\u300f]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff\x1a]"
)
_COMMENT = re.compile(r"#(?!/?(?:play|editor|daily|puzzle|table)/).*")  # but not the route in a link
_ERROR_VALUE = re.compile(
    r"#(?:N/A|NA|Н/Д|(?:REF|VALUE|NAME|NUM|NULL|DIV/0|SPILL|CALC|ERROR|ССЫЛКА|ЗНАЧ|ИМЯ|ЧИСЛО|ПУСТО|ДЕЛ/0)[!?])"
    r"(?!\w)|#{3,}(?=\"?[,;\t|].*\d)",
    re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    text: str  # it keeps its tabs, which may be a spreadsheet's empty cells
    comment: str  # with its #


def plain(text: str) -> str:
    """Without colours or invisible characters, and with ordinary spaces, digits and letters."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def split_lines(text: str) -> list[Line]:
    lines = re.split("\r\n|[\r\n\v\f\u2028\u2029\x85]", text)
    if len(lines) > MOST_LINES:
        raise NotationError(say("reading.many_lines", most=MOST_LINES))
    return [_line(number, raw) for number, raw in enumerate(lines, 1)]


def _line(number: int, raw: str) -> Line:
    if len(raw) > LONGEST_LINE:
        raise NotationError(say("reading.long_line", most=LONGEST_LINE), line=number)
    whole = plain(raw)
    text = _COMMENT.sub("", whole)
    comment = whole[len(text) :]
    if error := _ERROR_VALUE.match(comment):
        raise NotationError(
            say("reading.sheet_error", text=quoted(error[0])),
            line=number,
        )
    if "\0" in text:
        raise NotationError(say("reading.not_text"), line=number)
    return Line(number, "" if comment and not text.strip('|\t;," ') else text.strip(" "), comment)
