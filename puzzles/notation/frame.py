"""Finding the board among the rows of a file: past its file letters, rank numbers and blank padding."""

import re
from typing import NamedTuple

from puzzles.board import FILE_LETTERS, LATIN_FILES, SIDE
from puzzles.errors import NotationError
from puzzles.language import say
from puzzles.notation.doubts import Board, check_one_board, settled
from puzzles.notation.lines import Line
from puzzles.notation.spellings import is_empty


class Fields(NamedTuple):
    line: int
    cells: list[str]  # "" is a blank one between separators
    bordered: bool = False  # bars at both ends say where the row stops

    @property
    def is_blank(self) -> bool:
        return not any(self.cells)

    @property
    def words(self) -> list[str]:
        return " ".join(self.cells).split()

    @property
    def extent(self) -> int:
        return max((index + 1 for index, cell in enumerate(self.cells) if cell), default=0)


def grid_rows(rows: list[Fields], beside: list[Fields], lines: list[Line], eight_files: bool) -> Board:
    """Each row of the board as text, with a dot for each blank cell.

    `beside` is the title and the keys; `lines` is the whole file, less the rulers of its table;
    `eight_files` says that the game has no other width.
    """
    letters = [row for row in rows if is_file_letters(row)]
    rows = [row for row in rows if row not in letters]
    rows, ranked = _without_rank_numbers(rows)
    written = [row for row in rows if not row.is_blank]
    for row in written:
        if not eight_files and not letters and sum(" " in cell for cell in row.cells) > 1:
            raise NotationError(say("reading.groups"), line=row.line)
    if not any(cell == "" for row in rows for cell in row.cells) or _blanks_are_padding(written):
        board = [(" ".join(row.cells), row.line) for row in (rows if ranked else written)]
    else:
        board = _with_blank_cells(rows, beside, letters, ranked, eight_files)
    if letters and board and (files := len(letters[0].words)) > 1:
        width = len(board[0][0].split())
        if width > 1 and width != files:
            raise NotationError(say("reading.letters_count", files=files, width=width), line=letters[0].line)
    if not ranked and not eight_files:  # those games count their cards, and so notice a second board
        check_one_board(board, lines)
    return settled(board, SIDE if eight_files else len(letters[0].words) if letters else None)


def is_file_letters(row: Fields) -> bool:
    text = "".join(row.words).lower().translate(LATIN_FILES)
    if len(text) > 1 and FILE_LETTERS.startswith(text[::-1]):
        raise NotationError(say("reading.letters_backwards"), line=row.line)
    if len(text) > 1 and text in FILE_LETTERS[1:]:
        raise NotationError(say("reading.letters_start"), line=row.line)
    return bool(text) and FILE_LETTERS.startswith(text)


def _without_rank_numbers(rows: list[Fields]) -> tuple[list[Fields], bool]:
    """Rank numbers may stand on the left, on the right or on both. Also says whether there were any."""
    written = [row for row in rows if not row.is_blank]
    falling = [str(rank) for rank in range(len(written), 0, -1)]
    ranked = False
    for end in (0, -1):
        labels = [re.sub("[.):]$", "", row.words[end]) if row.words else "" for row in written]
        if written and labels == falling:
            written, ranked = [_without_word(row, end) for row in written], True
        elif len(written) > 1 and labels == falling[::-1]:
            raise NotationError(
                say("reading.numbered_downwards"),
                line=written[0].line,
            )
        elif written and all(re.fullmatch("[1-8]", label) for label in labels):
            raise NotationError(say("reading.numbers_end"), line=written[0].line)
    return (written if ranked else rows), ranked


def _without_word(row: Fields, end: int) -> Fields:
    """The row without its first or last word, and without the blanks beyond that."""
    cells = row.cells if end == 0 else row.cells[::-1]
    index = next(index for index, cell in enumerate(cells) if cell)
    words = cells[index].split()
    rest = " ".join(words[1:] if end == 0 else words[:-1])
    cells = [rest] * bool(rest) + cells[index + 1 :]
    return row._replace(cells=cells if end == 0 else cells[::-1])


def _blanks_are_padding(written: list[Fields]) -> bool:
    """They are if spaces part the cells, or if empty cells have marks and the rows come out even."""
    cells = [cell for row in written for cell in row.cells if cell]
    if any(" " in cell for cell in cells):
        return True
    even = len({len(row.words) for row in written}) == 1
    return even and any(map(is_empty, cells))


def _with_blank_cells(
    rows: list[Fields], beside: list[Fields], letters: list[Fields], ranked: bool, eight_files: bool
) -> Board:
    """A blank field is an empty cell, unless it is at an edge where it may as well be padding."""
    written = [row for row in rows if not row.is_blank]
    if not written:
        return [(" ".join("." for _ in row.cells), row.line) for row in rows]
    left = min(next(index for index, cell in enumerate(row.cells) if cell) for row in written)
    right = max(row.extent for row in written)
    has_gaps = any(len(row.words) < right - left for row in written)
    if not ranked:
        rows = _without_blank_ends(rows, beside, has_gaps)
    first, last = 0, len(written[0].cells)
    if letters:
        first = 0 if ranked else letters[0].cells.index(letters[0].words[0]) if "" in letters[0].cells else 0
        last = first + len(letters[0].words)
        if left < first or right > last:
            raise NotationError(say("reading.not_under_letters"), line=letters[0].line)
    elif right - left == SIDE:
        first, last = left, right
    elif (left or last > right) and not written[0].bordered:
        padded = any(row.extent >= last for row in beside)
        if padded and not has_gaps:
            first, last = left, right
        elif not (eight_files and last == SIDE):
            raise NotationError(say("reading.blank_column"), line=written[0].line)
    if not letters and right - left < SIDE and any(len(row.cells) != len(written[0].cells) for row in rows):
        first, last = 0, max(len(row.cells) for row in rows)  # left ragged, for the error that names the row
    return [(" ".join(cell or "." for cell in row.cells[first:last]), row.line) for row in rows]


def _without_blank_ends(rows: list[Fields], beside: list[Fields], has_gaps: bool) -> list[Fields]:
    places = [index for index, row in enumerate(rows) if not row.is_blank]
    inner = rows[places[0] : places[-1] + 1]
    if len(inner) == SIDE:
        return inner
    above, below = rows[: places[0]], rows[places[-1] + 1 :]
    doubtful = [row for row in inner if row.is_blank and not has_gaps and not row.bordered]
    for blank, text_beyond in (
        (above, any(row.line < inner[0].line for row in beside)),
        (below, any(row.line > inner[-1].line for row in beside)),
    ):
        if not blank or blank[0].bordered:
            continue
        if text_beyond and not has_gaps:
            rows = [row for row in rows if row not in blank]  # the space that is left under a title
        else:
            doubtful += blank
    if doubtful:
        raise NotationError(say("reading.blank_row"), line=doubtful[0].line)
    return rows
