"""Sorting the lines of a position file. Each is a key, a code, a note, or a row for `board` to look at."""
# ruff: noqa: RUF001  (Russian is meant)

import re
from dataclasses import dataclass, field

from puzzles.board import SIDE
from puzzles.errors import NotationError, OptionError, on_line, quoted
from puzzles.language import say
from puzzles.notation.board import Row, file_letters
from puzzles.notation.cards import has_card, has_words, is_cells, is_empty, is_note, tokens
from puzzles.notation.cells import (
    DECORATION,
    LONGEST_LINE,
    MOST_LINES,
    QUOTES,
    is_garbled,
    plain,
    separator_of,
    split_cells,
    whole_rows,
)
from puzzles.notation.codes import LINK, bare_code, is_code
from puzzles.notation.keys import key_in, key_name
from puzzles.notation.ordinary import in_book_suits

# Without blank lines and comments, a file may have this many lines and characters.
MOST_WRITTEN_LINES, MOST_WRITTEN = 150, 20_000
Placed = tuple[str, int | None]  # a text and its line

_COMMENT = re.compile(r"#(?!/?(?:play|editor|daily|puzzle|table)/).*", re.DOTALL)  # but not a link's route
_SHEET_ERROR = re.compile(r"#(?:N/?A\b|Н/Д|[A-ZА-Я/0]{3,}[!?]|#{2,}(?=\"?[,;\t|].*\d))")
_WHOLE_LINK = re.compile(rf"(?<![^\s\[\]])[^\s\[\]]*?{LINK.pattern}", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![^\s|,;])(\*{1,3})(?=[^\s*|,;])([^*]*[^\s*|,;])\1(?![^\s|,;:])")


@dataclass
class Sheet:
    """The parts of a position, still as text, each with the line that it came from."""

    keys: dict[str, Placed] = field(default_factory=dict)
    ranks: list[Placed] = field(default_factory=list)  # highest first; a code gives them at once
    rows: list[Row] = field(default_factory=list)  # the lines among which `board` finds the ranks
    notes: list[Placed] = field(default_factory=list)

    def add_key(self, name: str, value: str, line: int | None) -> None:
        if (name := key_name(name)) in self.keys:
            raise OptionError(say("reading.twice", text=quoted(name)), line=line)
        self.keys[name] = (value.strip(), line)

    def add_code(self, code: str, line: int | None) -> "Sheet":
        if len(code) > LONGEST_LINE:
            raise NotationError(say("reading.long_code", most=LONGEST_LINE), line=line)
        with on_line(line):
            game, _, rest = in_book_suits(code).partition(":")
        grid, *settings = re.split("[,;\t]", rest)  # a spreadsheet splits a code at its commas
        self.ranks = [(rank, line) for rank in grid.split("/")]
        self.add_key("game", game.lower(), line)
        for text in filter(str.strip, settings):
            name, equals, value = text.partition("=")
            if not equals:
                raise NotationError(say("reading.name_value", text=quoted(text)), line=line)
            self.add_key(name, value, line)
        return self

    def line_of(self, where: int | str | None) -> int | None:
        """The line of a cell or of a key."""
        if isinstance(where, int):
            return self.ranks[-1 - where // SIDE][1]
        return self.keys[where][1] if where in self.keys else None


def read_sheet(text: str, longest_stock_line: int = LONGEST_LINE) -> Sheet:
    """Lines of cards alone that follow the stock go on with it, up to the given number of cards."""
    lines = re.split("\r\n|[\r\n\v\f\u2028\u2029\x85]", text)
    if len(lines) > MOST_LINES:
        raise NotationError(say("reading.many_lines", most=MOST_LINES))
    sheet, in_stock, lines_written, written = Sheet(), False, 0, 0
    for number, line in whole_rows(enumerate(lines, 1)):
        # A spreadsheet puts quotes round a whole board that was typed into one cell.
        for part in line.split("\n") if re.fullmatch(r'"[^"]*"\W*', line) else [line]:
            with on_line(number):
                row = _sorted_line(sheet, part, number)
            lines_written, written = lines_written + bool(row.text), written + len(row.text)
            if lines_written > MOST_WRITTEN_LINES or written > MOST_WRITTEN:
                cause = say("reading.many_written", most=MOST_WRITTEN_LINES, characters=MOST_WRITTEN)
                raise NotationError(cause, line=number)
            if in_stock and _only_cards(row) and len(tokens(row.text)) <= longest_stock_line:
                sheet.keys["stock"] = f"{sheet.keys['stock'][0]} {row.text}", sheet.line_of("stock")
            else:
                in_stock = sheet.line_of("stock") == number
                sheet.rows.append(row)
    if sheet.ranks and (extra := [row for row in sheet.rows if not row.is_text and row.text.strip("-_* ")]):
        raise NotationError(say("reading.beside_code"), line=extra[0].line)
    return sheet


def _only_cards(row: Row) -> bool:
    if row.is_text or not is_cells(row.text) or any(map(is_empty, tokens(row.text))):
        return False
    return all(row.cells[row.filled[0] : row.filled[-1]])  # a blank field among them is an empty cell


def _sorted_line(sheet: Sheet, line: str, number: int) -> Row:
    """Adds a key, a code or a note to the sheet. The row that comes back says whether it was one of those."""
    if len(line) > LONGEST_LINE:
        raise NotationError(say("reading.long_line", most=LONGEST_LINE))
    if is_garbled(line):
        raise NotationError(say("reading.not_text"))
    whole = plain(line).strip(" ")
    text = _COMMENT.sub("", whole)
    comment, text = whole[len(text) :], text.strip(" ")
    if error := _SHEET_ERROR.match(comment):
        raise NotationError(say("reading.sheet_error", text=quoted(error[0])))
    if DECORATION.fullmatch(text.strip()) or (not text.strip('|\t;," ') and (comment or not text)):
        return Row(number, [], comment=comment or text)
    if _takes_code(sheet, text, number):
        return Row(number, [text], is_text=True)
    row = _split(text, number)._replace(comment=comment)
    if file_letters(row):
        return row
    if key := key_in(row.text):
        sheet.add_key(*key, number)
    if not key or key[0] == "title":
        has_cell = row.separator and any(has_card(cell) and is_cells(cell) for cell in row.cells)
        if not key and (has_cell or not is_note(row.text)):
            return row
        sheet.notes.append((key[1] if key else row.text, number))
    return row._replace(is_text=True, is_note=not key)


def _takes_code(sheet: Sheet, text: str, number: int) -> bool:
    """A code may follow a label, and a link may stand among words. Those become a note."""
    code = bare_code(text)
    words = _WHOLE_LINK.sub(" ", text) if LINK.search(text) else ""
    if not is_code(code):
        words, _, rest = text.partition(": ")
        if not (has_words(words) and is_code(code := bare_code(rest))) or key_name(words) == "title":
            return False
    if sheet.ranks or (has_card(words.replace(code, "")) and not is_note(words)):
        raise NotationError(say("reading.beside_code"))
    sheet.notes.append((words, number))
    sheet.add_code(code, number)
    return True


def _split(text: str, number: int) -> Row:
    if not (re.fullmatch(r"\*[^\s|,;.*]+\*", text) and is_cells(text)):  # in *3R3G* the stars are empty cells
        text = _EMPHASIS.sub(r"\2", text)
    if not (separator := separator_of(text)):
        words = ["." if word in ('""', "''") else QUOTES.sub("", word) for word in text.split()]
        return Row(number, [" ".join(words)])
    cells = [QUOTES.sub("", cell).strip() for cell in split_cells(text, separator)]
    # Between separators a card may have a space in it.
    cells = [re.sub(r"^(\d0?)\s([^\W\d_])$", r"\1\2", cell) for cell in cells]
    return Row(number, cells, separator, is_bordered=text[0] == text[-1] == separator == "|")
