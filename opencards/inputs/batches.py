"""The codes of a batch: plain lines, the rows of tables and JSON records, in any mixture."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from opencards.inputs.records import SAYS_NOTHING, Found, with_json_read
from opencards.inputs.text import PAUSE, naming, read_lines
from puzzles.errors import InputError, NotationError
from puzzles.language import say
from puzzles.notation.cards import has_card, is_cells
from puzzles.notation.cells import NumberedLine, is_garbled, plain, separator_of, split_cells, whole_rows
from puzzles.notation.codes import (
    BROKEN_CODE,
    PLAIN_CODE,
    code_in_fields,
    codes_in_record,
    field_name,
    holds_code,
    option_choices,
    with_settings,
)
from puzzles.notation.keys import rules_in

Entry = tuple[int, str | InputError]  # a line's number, and its code or why it has none

_MOST_TITLES = 50
_CODE_HEADING = re.compile(r"(?<![^\W_])(codes?|positions?|код[ыа]?|позици[яи])(?![^\W_])")
_HEADING = re.compile("name|id|no|number|title|date|grade|notes?|puzzle|deal|board|layout|имя|номер|расклад")
_PLAIN_CELL = r"((?:[\w.+-]++(?: [\w.+-]++)*+)?)"
_RULER = re.compile(r"[-=+|: ]*[-=]{2}[-=+|: ]*")
# A first cell such as "#", "#1" or "#N/A" starts no comment.
_HASH_CELL = re.compile(
    r'"?#(\d*|code|[A-Z/0-9\u0410-\u042f]{3,}[!?]?)"?[|\t;,]|#\d+ +\w+:|# ?\w+,[\w,]*code'
)


def code_blocks(path: str | Path) -> Iterator[list[Entry]]:
    """In lists of as many as have arrived. A line that is no header, title or comment always has an entry."""
    table = _Table()
    entries: list[Entry] = []
    with naming(path):
        try:
            for item in with_json_read(whole_rows(read_lines(path))):
                number, content = item
                if isinstance(item, Found):
                    codes = [item.record] if isinstance(item.record, InputError) else codes_in_record(content)
                    entries += [*table.bad_rows(), *((number, code) for code in codes)]
                elif item is PAUSE:
                    yield entries
                    entries = []
                elif table.has_begun and not table.held and PLAIN_CODE.fullmatch(content):
                    entries.append(item)
                elif table.has_begun and not table.held and (row := table.plain_row.fullmatch(content)):
                    entries.append((number, table.plain_code(row)))
                else:
                    entries += table.read(number, plain(content).strip(" "))
        except InputError:
            yield entries
            raise
        yield entries + table.bad_rows()


class _Table:
    """A line with no code is held back until the next shows whether it was a title or a bad row."""

    def __init__(self) -> None:
        self.held: list[NumberedLine] = []
        self.has_begun = False
        self._names: list[str] = []
        self._separator = ""
        self._titles: list[str] = []
        self.plain_row = PLAIN_CODE  # A line that matches this can skip `read`, which is slow.

    def plain_code(self, row: re.Match[str]) -> str | InputError:
        return with_settings(row["code"], zip(self._names, row.groups(), strict=True))

    def read(self, number: int, line: str) -> list[Entry]:
        if (SAYS_NOTHING.match(line) and not _HASH_CELL.match(line)) or _RULER.fullmatch(line):
            return []
        cells = self._cells(line)
        at = next((index for index, cell in enumerate(cells) if holds_code(cell)), None)
        if at is None and not BROKEN_CODE.search(line) and not is_garbled(line):
            if self._is_header(line):
                return self._take_header(number, line)
            if len(self.held) < _MOST_TITLES and (not self.has_begun or _is_title(line)):
                self.held.append((number, line))
                return []
        elif self.held and not self.has_begun:
            self._pass_top(cells, at or 0)
        self.has_begun = True
        return [*self.bad_rows(), (number, self._code(line, cells, at))]

    def bad_rows(self) -> list[Entry]:
        """What was held back, now that no header has followed it."""
        held, self.held = self.held, []
        return [(number, self._code(line, self._cells(line), None)) for number, line in held]

    def _cells(self, line: str) -> list[str]:
        cells = split_cells(line, separator_of(line, self._separator))
        if line[0] == '"' and not any(cells[1:]) and "," in cells[0] and ", " not in cells[0]:
            return split_cells(cells[0], ",")  # a spreadsheet that expects semicolons keeps a row in one cell
        return cells

    def _headings(self, line: str) -> list[str]:
        names = list(map(field_name, self._cells(line)))
        return names[: max((index + 1 for index, name in enumerate(names) if name), default=0)]

    def _is_header(self, line: str) -> bool:
        """Only at the top may a heading be "puzzle code", because further down "7,no code" is a row."""
        names = self._headings(line)
        find = _CODE_HEADING.fullmatch if self.has_begun and names != self._names else _CODE_HEADING.search
        return any(map(find, names)) and not (len(names) == 1 and any(rules_in(line)))

    def _take_header(self, number: int, line: str) -> list[Entry]:
        """Between two tables, a row that lacks its code must not pass for the second one's title."""
        is_apart = not self.has_begun or all(each < number - 1 for each, _ in self.held)
        titles = [text for _, text in self.held if is_apart or text in self._titles or not separator_of(text)]
        self._titles = [text for text in titles if not any(rules_in(text))] or self._titles
        self.held = [each for each in self.held if each[1] not in self._titles]
        bad = self.bad_rows()
        self._set_header(line)
        # "Codes for May" may yet be a title, with the header below it.
        self.has_begun |= len(self._names) > 1 or any(map(_CODE_HEADING.fullmatch, self._names))
        return bad

    def _set_header(self, line: str) -> None:
        self._separator = separator_of(line)
        self._names = self._headings(line)
        # A row that needs no cleaning has a code as we print it, and only words and numbers beside it.
        code = rf'(?:"(?=\d[^"]*+")|(?=\d[^"]*+$))(?P<code>{PLAIN_CODE.pattern})"?'
        cells = [code if name == "code" else _PLAIN_CELL for name in self._names]
        is_usual = self._names.count("code") == 1 and self._separator
        self.plain_row = (
            re.compile(re.escape(self._separator).join(cells), re.ASCII) if is_usual else PLAIN_CODE
        )

    def _pass_top(self, row: list[str], at: int) -> None:
        """Drop the titles above the first row, and a header that does not call its column "code"."""
        names = self._headings(self.held[-1][1])
        if any(names[at : at + 1]) and any(_HEADING.fullmatch(n) or n in option_choices() for n in names):
            self._set_header(self.held.pop()[1])
        has_labels = len(self._names) < 2 and at > 0 and not row[0].isdigit()
        self.held = [
            each for each in self.held if not _is_title(each[1]) or (has_labels and separator_of(each[1]))
        ]

    def _code(self, line: str, cells: list[str], at: int | None) -> str | InputError:
        if is_garbled(line):
            return NotationError(say("reading.not_text"))
        names = self._names if len(cells) > 1 else []
        if at is not None:
            if "#" in line:
                cells = _without_comment(cells, at, keep_cells=bool(names))
            # A code with commas that was not quoted has been split.
            while len(cells) > max(at + 1, len(names)) and _continues_code(cells[at + 1]):
                cells[at] += f",{cells.pop(at + 1)}"
            is_shifted = any(cells[len(names) :]) or ("code" in names and names[at : at + 1] != ["code"])
            if is_shifted and not option_choices().keys().isdisjoint(names):
                return NotationError(say("inputs.ragged"))
            cells[at] = cells[at].replace("\n", " ")
        return code_in_fields(list(zip_longest(names, cells, fillvalue="")))


def _without_comment(cells: list[str], at: int, keep_cells: bool) -> list[str]:
    """A link has a # of its own, and a note may have "#3"."""
    for index, cell in enumerate(cells[at:], at):
        if found := re.search(r"(^|\s)#\s" if index > at else r"#(?!/?(play|editor)/)", cell):
            return [*cells[:index], cell[: found.start()].strip(), *cells[index + 1 :] * keep_cells]
    return cells


def _continues_code(cell: str) -> bool:
    return bool(re.match(r"[\w-]+ *=|/", cell)) or (
        cell[:1] in "12345678." and has_card(cell) and is_cells(cell)
    )


def _is_title(line: str) -> bool:
    """It starts as a sentence or a date does. A stray word, such as "oops", is a bad line."""
    start = re.match(r"\W*(?:(\d+[-./:]\d)|([^\W\d_]{2}))", line)
    return start is not None and bool(start[1] or not start[2][0].islower()) and not any(rules_in(line))
