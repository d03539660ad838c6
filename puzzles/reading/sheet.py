"""Sorting the lines of a position file into keys, a title and the rows of the grid."""

import csv
import re
import unicodedata
from difflib import get_close_matches

from puzzles.board import SIDE
from puzzles.errors import NotationError, OptionError, quoted
from puzzles.games import EVERY_KIND, keys_of
from puzzles.reading.draft import Draft, key_name
from puzzles.reading.frame import Fields, grid_rows, is_file_letters
from puzzles.reading.spellings import is_cells

LONGEST_LINE = 10_000
MOST_LINES = 10_000

_KEYS = ("game", "format", "title", *keys_of(EVERY_KIND))
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_QUOTES = re.compile("[\"'`*\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb]")
_SEPARATORS = "|\t;,"
_KEY = re.compile(r"([^\W\d_][\w-]*) ?[:=](.*)")
_RULE = re.compile("-{3,}|_{3,}")
_BULLET = re.compile(r"[-+>\u2022\u2013\u2014]+|\d+[.)]")
_BORDER = re.compile(r"(\+[-=]+)+\+")
_DASHES = re.compile(":?-+:?")
_NOT_CONTENT = re.compile(
    r"(```|~~~)\w*|sep=.|={3,}"
)  # code fences, a spreadsheet's hint, a title's underline


def content_lines(text: str) -> list[tuple[int, str]]:
    """The numbered lines, without comments, colours or invisible characters, and with ordinary spaces."""
    lines = re.split("\r\n|[\r\n\u2028\u2029\x85]", text)
    if len(lines) > MOST_LINES:
        raise NotationError(f"a position file may have at most {MOST_LINES:,} lines")
    found = []
    for number, raw in enumerate(lines, 1):
        if len(raw) > LONGEST_LINE:
            raise NotationError(f"a line may have at most {LONGEST_LINE:,} characters", line=number)
        line, comment, _ = unicodedata.normalize("NFKC", _INVISIBLE.sub("", raw)).partition("#")
        if "\0" in line:
            raise NotationError("this is not text, or it is in an encoding that cannot be told", line=number)
        is_comment = comment and not line.strip(_SEPARATORS + '" ')
        # A line of tabs stays, because it may be a spreadsheet's row of empty cells.
        if line.strip(" ") and not is_comment and not _NOT_CONTENT.fullmatch(line.strip()):
            found.append((number, line.strip(" ")))
    return found


def read_sheet(lines: list[tuple[int, str]]) -> Draft:
    draft, rows = Draft(), list[Fields]()
    beside: list[Fields] = []  # the keys and the title, to which a spreadsheet pads its rows
    for number, line in lines:
        if _RULE.fullmatch(line):
            if len(line) <= SIDE and not (beside and beside[-1].line == number - 1 and not rows):
                raise NotationError(
                    "this may be a rule or a rank: remove it, or write . for each cell", line=number
                )
            continue
        if _is_ruler(line, number, rows):
            if len(rows) == 1 and rows[0].is_blank:
                rows.clear()  # the empty heading that Markdown demands
            continue
        row = _fields(line, number)
        words = " ".join(row.cells).split()
        if key := _key_in(words, number):
            draft.add_key(*key, number)
        elif not is_title(words):
            rows.append(row)
            continue
        elif not all(each.is_blank for each in rows):
            raise NotationError(
                f"{quoted(' '.join(words))} is not a row of cards: start a note with #", line=number
            )
        beside.append(row)
    draft.rows = grid_rows(rows, beside, eight_files=draft.keys.get("game", ("65",))[0] != "65")
    return draft


def _is_ruler(line: str, number: int, rows: list[Fields]) -> bool:
    """A table's border, or the dashes under a Markdown heading, which may look like a row of empty cells."""
    cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
    if "|" not in line or not all(map(_DASHES.fullmatch, cells)):
        return _BORDER.fullmatch(line.strip()) is not None
    if ":" in line or "---" in line:
        return True
    if len(rows) != 1 or not rows[0].bordered:
        return False
    if rows[0].is_blank or is_file_letters(rows[0]):
        return True
    raise NotationError("these dashes may be a table's rule or a rank: write --- or . for each", line=number)


def _fields(line: str, number: int) -> Fields:
    separator = next((each for each in _SEPARATORS if each in line), None)
    if separator is None:
        words = ("." if word in ('""', "''") else _QUOTES.sub("", word) for word in line.split())
        return Fields(number, list(filter(None, words)) or [""])
    bordered = separator == "|" and line.startswith("|") and line.endswith("|")
    if separator == "|":
        cells = (line[1:-1] if bordered else line).split("|")
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cleaned = (" ".join(re.sub(f"[{_SEPARATORS}]", " ", _QUOTES.sub("", cell)).split()) for cell in cells)
    # Between separators a card may have a space in it.
    return Fields(number, [re.sub(r"^(\d0?) ([^\W\d_])$", r"\1\2", cell) for cell in cleaned], bordered)


def _key_in(words: list[str], line: int) -> tuple[str, str] | None:
    """`key: value` or `key=value`; or a known key and its value with no sign, as in a spreadsheet."""
    if len(words) > 1 and _BULLET.fullmatch(words[0]) and not is_cells(words[1]):
        words = words[1:]
    if match := _KEY.fullmatch(" ".join(words)):
        return match[1], match[2]
    for inner in re.findall(r"([^\W\d_]{3,40}) ?[:=]", " ".join(words)):
        if get_close_matches(key_name(inner), _KEYS, 1, 0.8):
            raise OptionError(
                f"{quoted(inner)} needs a line of its own to be an option; a title needs #", line=line
            )
    name = key_name(words[0]) if words else ""
    if name == "game" and not (len(words) == 2 and words[1].isdigit()):
        return None  # a title
    if name in _KEYS:
        return name, " ".join(words[1:])
    # What could be a misspelt option must not be passed over as a title.
    if len(words) >= 2 and (near := get_close_matches(name.rstrip(":=")[:40], _KEYS, 1, 0.8)):
        raise OptionError(
            f"unknown option {quoted(words[0])}: did you mean '{near[0]}'? A title needs #", line=line
        )
    return None


def is_title(words: list[str]) -> bool:
    """It has a real word or a date, and is not mostly cards: a mistyped row must not pass for a title."""
    text = " ".join(words)
    if "abcdefgh".startswith(text.replace(" ", "").lower()):
        return False
    has_word = re.search(r"(?![sn]?x)[^\W\d_]{3}|\d{4}", text, re.IGNORECASE) is not None
    cells = [word for word in words if is_cells(word) and any(map(str.isalnum, word))]
    packed = len(words) == 1 and re.match(r"[.\d]", text) and not re.search(r"\d{4}", text)
    return has_word and not packed and 2 * len(cells) < len(words)
