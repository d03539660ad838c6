"""The rows of a batch that is a list of codes or a table, with or without titles and a header."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from opencards.inputs.fields import (
    SETTINGS_COLUMNS,
    Field,
    code_in_fields,
    continues_code,
    field_name,
    has_cards,
    is_position,
    names_rule,
    option_choices,
)
from opencards.inputs.lines import NumberedLine, says_nothing
from puzzles.errors import InputError, NotationError
from puzzles.language import say
from puzzles.notation.codes import is_link
from puzzles.notation.lines import plain

Entry = tuple[int, str | InputError]  # a line's number, and its code or why it has none

_SEPARATORS = "\t;|,"
_MOST_HELD = 50  # lines of titles, or of one quoted cell
_CODE_HEADING = re.compile(r"(?<![^\W_])(codes?|positions?|код[ыа]?|позици[яи])(?![^\W_])")
_HEADING = re.compile("name|id|no|number|title|date|grade|notes?|puzzle|deal|board|layout|имя|номер|расклад")
_CELLS = {
    separators: re.compile(rf' *(?:"((?:[^"]|"")*)" *|([^{separators}]*))([{separators}]|$)')
    for separators in (_SEPARATORS, *_SEPARATORS)
}
_OPEN_QUOTE = re.compile(rf'(?:^|[{_SEPARATORS}]) *"((?:[^"]|"")*+)$')
_RULER = re.compile(r"[-=+|: ]*[-=]{2}[-=+|: ]*")
_NO_COMMENT = re.compile(
    rf'"?#(\d+|[A-Z/0-9\u0410-\u042f]{{3,}}[!?]?)"?[{_SEPARATORS}]|#\d+ +\w+:'
)  # "#1", "#N/A"


class TableReader:
    """A line with no code is held back until the next shows whether it was a title or a bad row."""

    def __init__(self) -> None:
        self._held: list[NumberedLine] = []
        self.unclosed: NumberedLine | None = None  # a row whose quoted cell goes on in the next line
        self._has_begun = False
        self._names: list[str] = []
        self._separators = _SEPARATORS
        self._titles: list[str] = []

    @property
    def is_in_step(self) -> bool:
        """Whether a line that is only a code can go past this reader, which is far quicker."""
        return self._has_begun and not self._held and not self.unclosed

    def read(self, number: int, line: str) -> Iterator[Entry]:
        line, last = plain(line).strip(" "), number
        if self.unclosed:
            number, line = self.unclosed[0], f"{self.unclosed[1]} {line}"
            self.unclosed = None
        elif says_nothing(line) and not _NO_COMMENT.match(line):
            names = list(map(field_name, _cells(line, _SEPARATORS)))
            if "code" in names and len(names) > 1 and all(" " not in name for name in names):
                yield from self._take_header(number, line)  # "#,code", or a header that is a comment
            return
        quote = _OPEN_QUOTE.search(line) if line.count('"') % 2 else None
        if quote and not has_cards(quote[1]) and last - number < _MOST_HELD:
            self.unclosed = number, line
        elif not _RULER.fullmatch(line):
            yield from self._row(number, line)

    def finish(self) -> Iterator[Entry]:
        """What was held back, as no table goes on from here."""
        yield from self._release()
        if self.unclosed:
            yield self._entry(*self.unclosed)
        self.unclosed = None

    def _row(self, number: int, line: str) -> Iterator[Entry]:
        cells = _cells(line, _SEPARATORS)
        if any(map(is_position, cells)) or has_cards(line) or "\0" in line:
            if self._held and not self._has_begun:
                self._pass_top(cells)
        elif self._is_header(cells) and not names_rule(line):
            yield from self._take_header(number, line)
            return
        elif len(self._held) < _MOST_HELD and (not self._has_begun or _is_title(line)):
            self._held.append((number, line))
            return
        self._has_begun = True
        yield from self._release()
        yield self._entry(number, line)

    def _is_header(self, cells: list[str]) -> bool:
        """Only at the top may a heading be "puzzle code", because further down "7,no code" is a row."""
        names = _unpadded(list(map(field_name, cells)))
        found = [match for name in names if (match := _CODE_HEADING.search(name))]
        return any(not self._has_begun or match[0] == match.string or names == self._names for match in found)

    def _take_header(self, number: int, line: str) -> Iterator[Entry]:
        """Between two tables, a row that lacks its code must not pass for the second one's title."""
        is_apart = bool(self._held) and self._held[-1][0] < number - 1
        titles = [
            (n, text)
            for n, text in self._held
            if not names_rule(text)
            and (
                not self._has_begun or is_apart or text in self._titles or len(_cells(text, _SEPARATORS)) == 1
            )
        ]
        self._titles = [text for _, text in titles] or self._titles
        self._held = [each for each in self._held if each not in titles]
        yield from self._release()
        self._set_header(line)
        # "Codes for May" may yet be a title, with the header below it.
        self._has_begun |= len(self._names) > 1 or any(map(_CODE_HEADING.fullmatch, self._names))

    def _set_header(self, line: str) -> None:
        self._separators = next((each for each in _SEPARATORS if len(_cells(line, each)) > 1), _SEPARATORS)
        self._names = _unpadded(list(map(field_name, _cells(line, self._separators))))

    def _pass_top(self, row: list[str]) -> None:
        """Drop the titles above the first row, and a header that does not call its column "code"."""
        names = list(map(field_name, _cells(self._held[-1][1], _SEPARATORS)))
        is_known = any(_HEADING.fullmatch(name) or name in option_choices() for name in names)
        has_every_column = all(name for name, cell in zip_longest(names, row) if cell and is_position(cell))
        if is_known and has_every_column and not names_rule(self._held[-1][1]):
            self._set_header(self._held.pop()[1])
        has_labels = len(self._names) < 2 and not row[0].isdigit() and not is_position(row[0])
        self._held = [
            (number, line)
            for number, line in self._held
            if not _is_title(line) or (has_labels and len(_cells(line, _SEPARATORS)) > 1)
        ]

    def _release(self) -> Iterator[Entry]:
        held, self._held = self._held, []
        return (self._entry(number, line) for number, line in held)

    def _entry(self, number: int, line: str) -> Entry:
        try:
            if "\0" in line:
                raise NotationError(say("inputs.mixed_encodings"))
            return number, code_in_fields(self._fields(line))
        except InputError as error:
            return number, error

    def _fields(self, line: str) -> list[Field]:
        cells = _cells(line, self._separators)
        if len(cells) == 1:
            cells = _cells(line, _SEPARATORS)
        names = self._names if len(cells) > 1 else []
        at = next((index for index, cell in enumerate(cells) if is_position(cell)), None)
        if at is not None:
            cells = _without_comment(cells, at, keep_cells=bool(names))
            while (
                len(cells) > max(at + 1, len(names))
                and continues_code(cells[at + 1])
                and set(SETTINGS_COLUMNS).isdisjoint(names[at + 1 : at + 2])
            ):
                cells[at] += f",{cells.pop(at + 1)}"
            is_shifted = any(cells[len(names) :]) or ("code" in names and names[at : at + 1] != ["code"])
            if is_shifted and not option_choices().keys().isdisjoint(names):
                raise NotationError(say("inputs.ragged"))
        return list(zip_longest(names, cells, fillvalue=""))


def _cells(line: str, separators: str) -> list[str]:
    """As `csv` would, but with several separators at once, because a file with no header may mix them."""
    cells = []
    for found in _CELLS[separators].finditer(line.strip("|")):
        cells.append((found[2] if found[1] is None else found[1].replace('""', '"')).strip())
        if not found[3]:
            break
    if line.startswith('"') and len(_unpadded(cells)) == 1 and "," in cells[0] and ", " not in cells[0]:
        return _cells(cells[0], ",")  # a spreadsheet that expects semicolons keeps a whole row in one cell
    return cells


def _unpadded(cells: list[str]) -> list[str]:
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]


def _without_comment(cells: list[str], at: int, keep_cells: bool) -> list[str]:
    """A link has a # of its own, and a note may have "#3"."""
    for index, cell in enumerate(cells[at:], at):
        mark = r"(^|\s)#\s" if index > at else r"\s#" if is_link(cell) else "#"
        if found := re.search(mark, cell):
            return [
                *cells[:index],
                cell[: found.start()].strip(),
                *(cells[index + 1 :] if keep_cells else []),
            ]
    return cells


def _is_title(line: str) -> bool:
    """It starts as a sentence or a date does. A stray word, such as "oops", is a bad line."""
    start = re.match(r"\W*(?:(\d+[-./:]\d)|([^\W\d_]{2}))", line)
    return start is not None and bool(start[1] or start[2][0].isupper()) and not names_rule(line)
