"""Sorting the lines of a position file into keys, titles, and a code or the rows of a grid."""

import csv
import re
from collections import Counter
from collections.abc import Mapping

from puzzles.board import SIDE
from puzzles.errors import NotationError, quoted
from puzzles.language import say
from puzzles.notation.codes import bare_code, beside_link, is_code, is_link, read_code
from puzzles.notation.doubts import check_titles_are_no_rows
from puzzles.notation.draft import Draft
from puzzles.notation.frame import Fields, grid_rows, is_file_letters
from puzzles.notation.keys import has_eight_files, is_pile, key_in
from puzzles.notation.lines import QUOTES, Line
from puzzles.notation.spellings import is_cells, is_empty, respelt, tokens
from puzzles.notation.titles import has_card, has_words, is_title, rules_spelt_in

MOST_TITLES = 100

_SEPARATORS = "|\t;,"
_EMPHASIS = re.compile(r"(?<![^\s|,;])(\*{1,3})(?=[^\s*|,;])([^*]*[^\s*|,;])\1(?![^\s|,;:])")
_RULE = re.compile("-{3,}|_{3,}")
_BORDER = re.compile(r"(\+[-=]+)+\+")
_DASHES = re.compile(":?-+:?")
# Code fences, a spreadsheet's hint, a title's underline.
_DECORATION = re.compile(r"(```|~~~)\w*|sep=.|={3,}|\*{9,}")


def read_sheet(lines: list[Line], defaults: Mapping[str, str]) -> Draft:
    draft, rows = Draft(), list[Fields]()
    beside: list[Fields] = []  # the keys and the title, to which a spreadsheet pads its rows
    rulers = set()
    written = [line for line in lines if line.text and not _DECORATION.fullmatch(line.text.strip())]
    dashed_gaps = any("---" in line.text and has_card(line.text) for line in written)
    for index, (number, text, _) in enumerate(written):
        if len(draft.titles) > MOST_TITLES:
            raise NotationError(say("reading.long_title", most=MOST_TITLES), line=number)
        if code := _code_in(text, number, draft):
            _check_code_is_alone(rows, written[index + 1 :])
            return read_code(code, number if len(lines) > 1 else None, draft)
        if _RULE.fullmatch(text):
            if len(text) <= SIDE and not (beside and beside[-1].line == number - 1 and not rows):
                raise NotationError(say("reading.rule_or_rank"), line=number)
            continue
        if _is_ruler(text, number, rows, dashed_gaps):
            if len(rows) == 1 and rows[0].is_blank:
                rows.clear()  # the empty heading that Markdown demands
            rulers.add(number)
            continue
        if is_link(text) and not any(has_card(line.text) for line in written):
            raise NotationError(
                say("reading.bare_link"),
                line=number,
            )
        row = _fields(text, number)
        words = " ".join(row.words)
        if key := key_in(row.words, number):
            draft.add_key(*key, number)
            draft.titles += [(rule, number) for rule in rules_spelt_in(key[1]) if key[0] == "title"]
        elif not is_title(words) or is_file_letters(row):
            _check_row(row)
            rows += _split_at_slashes(text, number) if "/" in text else [row]
            if not row.is_blank:
                _check_height(rows)
            continue
        elif all(each.is_blank for each in rows):
            draft.titles.append((words, number))
        else:
            raise NotationError(say("reading.no_row", text=quoted(words)), line=number)
        beside.append(row)
    if "game" not in draft.keys or draft.keys["game"][0] == defaults.get("game"):
        draft.keys = {name: (value, None) for name, value in defaults.items()} | draft.keys
    _check_slashes(rows)
    _check_piles(draft, rows)
    eight_files = has_eight_files(draft.keys.get("game", ("",))[0])
    board = grid_rows(rows, beside, [line for line in lines if line.number not in rulers], eight_files)
    check_titles_are_no_rows(draft.titles, board)
    draft.rows += board
    return draft


def _code_in(text: str, number: int, draft: Draft) -> str | None:
    """The code on a line, if it has one. Words that go with it become a title."""
    code, words = bare_code(text), beside_link(text) if is_link(text) else ""
    if not is_code(code):
        words, _, rest = text.partition(": ")
        if not (is_title(words) and is_code(code := bare_code(rest))) or key_in([f"{words}:"], number):
            return None
    if has_card(words.replace(code, "")):
        raise NotationError(say("reading.beside_link"), line=number)
    draft.titles.append((words, number))
    return code


def _check_code_is_alone(above: list[Fields], below: list[Line]) -> None:
    others = [row.line for row in above if not row.is_blank]
    others += [line.number for line in below if line.text.strip(" \t,;")]
    if others:
        raise NotationError(say("reading.beside_code"), line=others[0])


def _check_row(row: Fields) -> None:
    """Where a line starts with words, an error about an unknown card would miss the point."""
    if has_words(" ".join(row.words)) and not is_cells(row.words[0]) and not is_file_letters(row):
        raise NotationError(
            say("reading.mixed_row", text=quoted(" ".join(row.words))),
            line=row.line,
        )


def _split_at_slashes(text: str, number: int) -> list[Fields]:
    parts = [part.strip() for part in text.strip("/ ").split("/")]
    if not all(parts):
        raise NotationError(say("reading.empty_row"), line=number)
    return [_fields(part, number) for part in parts]


def _check_height(rows: list[Fields]) -> None:
    """Stops early on a long file of another kind. The exact limit waits until the frame is off."""
    written = [row for row in rows if not row.is_blank]
    if len(written) > 2 * SIDE:
        raise NotationError(say("reading.many_rows", most=SIDE), line=written[SIDE].line)


def _check_slashes(rows: list[Fields]) -> None:
    lines = Counter(row.line for row in rows if not row.is_blank and not is_file_letters(row))
    if 1 < len(lines) < lines.total():
        raise NotationError(
            say("reading.slashes"),
            line=lines.most_common(1)[0][0],
        )


def _check_piles(draft: Draft, rows: list[Fields]) -> None:
    """A pile that runs on to the next line would pass for a short row."""
    piles = {line + 1: name for name, (_, line) in draft.keys.items() if line and is_pile(name)}
    for row in rows:
        cells = tokens(" ".join(row.cells))
        is_cards = all(row.cells) and all(is_cells(cell) and not is_empty(cell) for cell in cells)
        if (
            row.line in piles
            and is_cards
            and len({len(each.words) for each in rows}) > 1
            and len(cells) < SIDE
        ):
            raise NotationError(say("reading.pile_line", piles=piles[row.line]), line=row.line)


def _is_ruler(line: str, number: int, rows: list[Fields], dashed_gaps: bool) -> bool:
    """A table's border, or the dashes under a Markdown heading, which may look like a row of empty cells."""
    cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
    if "|" not in line or not all(map(_DASHES.fullmatch, cells)):
        return _BORDER.fullmatch(line.strip()) is not None
    if ":" in line or ("---" in line and not dashed_gaps):
        return True
    if len(rows) != 1 or not rows[0].bordered:
        return False
    if rows[0].is_blank or is_file_letters(rows[0]):
        return True
    raise NotationError(say("reading.dashes"), line=number)


def _fields(line: str, number: int) -> Fields:
    if not (re.fullmatch(r"\*[^\s|,;.*]+\*", line) and is_cells(line)):  # in *3R3G* the stars are empty cells
        line = _EMPHASIS.sub(r"\2", line)
    line = respelt(line) or " "
    separator = next((each for each in _SEPARATORS if each in line), None)
    if separator is None:
        if QUOTES.fullmatch(line[0]) and QUOTES.fullmatch(line[-1]) and len(QUOTES.findall(line)) == 2:
            line = line[1:-1]
        words = ["." if word in ('""', "''") else QUOTES.sub("", word) or word for word in line.split()]
        return Fields(number, words or [""])
    bordered = separator == "|" and line.startswith("|") and line.endswith("|")
    if separator == "|":
        cells = (line[1:-1] if bordered else line).split("|")
    else:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cleaned = (" ".join(re.sub(f"[{_SEPARATORS}]", " ", QUOTES.sub("", cell)).split()) for cell in cells)
    # Between separators a card may have a space in it.
    return Fields(number, [re.sub(r"^(\d0?) ([^\W\d_])$", r"\1\2", cell) for cell in cleaned], bordered)
