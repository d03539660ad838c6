"""Finding the board among the rows of a file.

What stands round it is taken off: rules, file letters, a column of remarks, rank numbers and padding. Where
a thing may as well be part of the board, and the rest of the file does not settle it, the file is refused.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple, NoReturn

from puzzles.board import FILE_LETTERS, LATIN_FILES, SIDE
from puzzles.errors import NotationError, quoted
from puzzles.language import say
from puzzles.notation.cards import has_card, has_words, is_almost_a_cell, is_cells, is_empty, respelt, tokens
from puzzles.notation.cells import LONGEST_LINE

_FULL_BLOCK = 16  # so many cards with no gap among them are a whole board, and blanks round them are padding
_RULE = re.compile(r"--+|__+|(\* ?){3,}|(:?---+:?|:-+:?|-+:)(\|:?-+:?)+")
_HEADING = re.compile(r"\b(deal|board|puzzle|position|game|seed|another|расклад|задача|позиция|игра)\b", re.I)


class Row(NamedTuple):
    """A line of a file. One that is no table's has all its text in one cell, and an empty one has no cell."""

    line: int
    cells: list[str]
    separator: str = ""  # only a table's row has one
    is_bordered: bool = False  # bars at both ends say where the row stops
    is_text: bool = False  # a key, a code or a note
    is_note: bool = False
    comment: str = ""

    @property
    def text(self) -> str:
        return " ".join(re.sub("[,;|]", " ", " ".join(self.cells)).split())

    @property
    def filled(self) -> list[int]:
        return [index for index, cell in enumerate(self.cells) if cell]


def _refuse(cause: str, row: Row, **values: object) -> NoReturn:
    raise NotationError(say(f"reading.{cause}", **values), line=row.line)


def find_board(lines: list[Row], eight_files: bool) -> tuple[list[Row], list[Row]]:
    """The ranks, highest first, and the remarks beside them. `eight_files` is for games of no other width."""
    letters = next((row for row in lines if file_letters(row)), None)
    files = len(file_letters(letters)) if letters else SIDE if eight_files else None
    lines, remarks = _without_remarks(_without_rules(lines))
    lines = [row for row in lines if not file_letters(row)]
    rows = [row._replace(cells=[*map(respelt, row.cells)]) for row in lines if row.cells and not row.is_text]
    rows, is_numbered = _without_rank_numbers(_split_at_slashes(rows))
    for row in rows:
        if has_words(row.text) and not is_cells(row.text.split()[0]):
            _refuse("mixed_row", row, text=quoted(row.text))
        if (sum(" " in cell for cell in row.cells) > 1 and not files) or "\n" in "".join(row.cells):
            _refuse("groups", row)
    rows = _with_blanks_settled(rows, lines, letters, is_numbered, eight_files)
    rows = _one_cell_a_word(_without_bullets(rows, files), files)
    width = len(tokens(rows[0].text)) if rows else 0
    _check_no_rank_is_lost(rows, lines, width)
    if rows and letters and files not in (1, width):
        _refuse("letters_count", letters, files=files, width=width)
    if rows and not is_numbered and not eight_files:  # those games count their cards, so one board is sure
        _check_one_board(rows, lines, width)
    return rows, remarks


def file_letters(row: Row) -> str:
    """The letters, if the row is a header of file letters. In a table, other columns may have headings."""
    cells = [cell for cell in row.cells if not (row.is_text or (row.separator and has_words(cell)))]
    text = "".join("".join(cells).split()).lower().translate(LATIN_FILES)
    if len(text) > 1 and FILE_LETTERS.startswith(text[::-1]):
        _refuse("letters_backwards", row)
    if len(text) > 1 and text in FILE_LETTERS[1:] and (row.separator or " " in row.text):
        _refuse("letters_start", row)
    return text if FILE_LETTERS.startswith(text) else ""


def _gap_marks(rows: list[Row]) -> set[str]:
    return {mark for row in rows for mark in re.sub(r"\w+", "", row.text) if is_empty(mark)}


def _without_rules(lines: list[Row]) -> list[Row]:
    """A line of dashes or stars is a rank if those are the board's empty cells, and else a rule."""
    table = [row for row in lines if row.is_bordered]
    if len(table) > 1 and re.fullmatch("(:?-+:? ?)+", table[1].text):
        # Markdown has dashes under its header, and demands a header even if it is empty.
        if not has_card(table[0].text) and not _gap_marks(table[:1]):
            lines = [row for row in lines if row != table[1] and (row != table[0] or row.text)]
        elif ":" not in table[1].text and "---" not in table[1].text:
            _refuse("rule_or_rank", table[1])
    rules = [row for row in lines if row.separator in ("", "|") and _RULE.fullmatch("|".join(row.cells))]
    ranks = [row for row in lines if not row.is_text and has_card(row.text)]
    for row in rules if ranks else ():
        marks, is_inside = _gap_marks(ranks), ranks[0].line < row.line < ranks[-1].line
        is_gaps = row.text[0] in marks or (is_inside and not marks and " " in row.text and not row.separator)
        fits = len(tokens(respelt(ranks[0].text))) in (len(row.text.replace(" ", "")), len(tokens(row.text)))
        if row.text == "--" and not is_inside and any(n.is_note and n.line == row.line + 1 for n in lines):
            pass  # it starts an e-mail's signature
        elif is_gaps and (fits or any(row.text.split()[0] in rank.text.split() for rank in ranks)):
            continue
        elif (fits and not marks) or (is_inside and not row.separator and (fits or is_gaps)):
            _refuse("rule_or_rank", row)
        empty = Row(row.line, [], comment=row.text)
        lines = [empty if each == row else each for each in lines if each != row or not row.separator]
    return lines


def _without_remarks(lines: list[Row]) -> tuple[list[Row], list[Row]]:
    """Remarks start at the first column to the right of all cells that has plain words in it."""
    fields = [(at, row.cells[at]) for row in lines if row.separator and not row.is_text for at in row.filled]
    right = max((at for at, text in fields if is_cells(text)), default=LONGEST_LINE)
    beyond = [(at, text) for at, text in fields if at > right]
    start = min((at for at, text in beyond if has_words(text) and not has_card(text)), default=0)
    if not start or any(is_almost_a_cell(text) for at, text in beyond if at == start):
        return lines, []
    kept, remarks = [], []
    for row in lines:
        # An empty rank with a remark beside it has passed for a note.
        if row.separator and (
            not row.is_text or (row.is_note and not has_words(" ".join(row.cells[:start])))
        ):
            remarks.append(row._replace(cells=row.cells[start:]))
            row = row._replace(cells=row.cells[:start], is_text=False, is_note=False)
        kept.append(row)
    return kept, remarks


def _split_at_slashes(rows: list[Row]) -> list[Row]:
    ranks = []
    for row in rows:
        parts = ",".join(row.cells).strip("/ ").split("/")
        if "/" not in row.text or has_words(row.text):
            ranks.append(row)
        elif len(parts) > 1 and sum(bool(each.text) for each in rows) > 1:
            _refuse("slashes", row)
        else:
            ranks += [row._replace(cells=[cell.strip() for cell in part.split(",")]) for part in parts]
            if not all(map(str.strip, parts)):
                _refuse("empty_row", row)
    return ranks


def _without_rank_numbers(rows: list[Row]) -> tuple[list[Row], bool]:
    """Rank numbers may stand on the left, on the right or on both. Also says whether there were any."""
    written, is_numbered = [row for row in rows if row.text], False
    falling = [str(rank) for rank in range(len(written), 0, -1)]
    for end in (0, -1) if written else ():
        labels = [re.sub(r"([.):]|\.0+)$", "", (row.text.split() or [""])[end]) for row in written]
        if labels == falling:
            written, is_numbered = [_without_word(row, end) for row in written], True
        elif all(re.fullmatch("[1-8]", label) for label in labels):
            _refuse("numbered_downwards" if labels == falling[::-1] else "numbers_end", written[0])
    return written if is_numbered else rows, is_numbered


def _without_word(row: Row, end: int) -> Row:
    """The row without its first or last word, and without the blanks beyond that."""
    index = row.filled[end]
    words = row.cells[index].split()
    rest = list(filter(None, [" ".join(words[:-1] if end else words[1:])]))
    return row._replace(cells=row.cells[:index] + rest if end else rest + row.cells[index + 1 :])


def _with_blanks_settled(
    rows: list[Row], lines: list[Row], letters: Row | None, is_numbered: bool, eight_files: bool
) -> list[Row]:
    """A blank field among the cards is an empty cell. A wholly blank row or edge column may be padding."""
    written = [row for row in rows if row.text]
    cells = [cell for row in written for cell in row.cells if cell]
    if not written:
        return [row._replace(cells=["."] * len(row.cells)) for row in rows if row.separator]
    is_even = len({len(row.filled) for row in written}) == 1
    if any(" " in cell for cell in cells) or (is_even and any(map(is_empty, cells))):
        return rows if is_numbered else written  # empty cells have marks, so every blank is padding
    left, right = min(row.filled[0] for row in written), max(row.filled[-1] for row in written) + 1
    is_full = len(cells) == len(written) * (right - left)
    is_whole = is_full and len(cells) >= _FULL_BLOCK
    is_evenly_spaced = len({below.line - above.line for above, below in pairwise(written)}) < 2
    if len(written) == SIDE or (is_whole and is_evenly_spaced and len(written) > 2):
        rows = rows if is_numbered else written
    elif not is_numbered:
        rows = _ranks_among(rows, lines, is_full, eight_files)
    first, last = 0, max(len(row.cells) for row in rows)
    has_wider_title = any(row.is_text and row.filled[-1] >= last - 1 >= right for row in lines)
    has_edges = written[0].is_bordered or letters or (eight_files and last == SIDE)
    if letters and letters.separator:
        first = 0 if is_numbered else next(at for at in letters.filled if not has_words(letters.cells[at]))
        last = first + len(file_letters(letters))
        if left < first or right > last:
            _refuse("not_under_letters", letters)
    elif right - left == SIDE or is_whole or (is_full and has_wider_title):
        first, last = left, right
    elif (left or len(written[0].cells) > right) and not has_edges:
        _refuse("blank_column", written[0])
    return [row._replace(cells=[cell or "." for cell in row.cells[first:last]]) for row in rows]


def _ranks_among(rows: list[Row], lines: list[Row], is_full: bool, eight_files: bool) -> list[Row]:
    """A blank row is a rank between bars, and in a game that counts its cards if that makes eight ranks."""
    top, *_, bottom = [row.line for row in rows if row.text] * 2
    is_bordered = all(row.is_bordered for row in rows if row.text)
    if eight_files:
        inner = [row for row in rows if top <= row.line <= bottom]
        written = [row for row in rows if row.text or (is_bordered and row.separator)]
        return next((each for each in (inner, rows) if len(each) == SIDE), written)
    texts = [row.line for row in lines if row.is_text]
    ranks = []
    for row in rows:
        is_beside_text = any(line < row.line < top or bottom < row.line < line for line in texts)
        if row.text or (is_bordered and row.separator):
            ranks.append(row)
        elif row.separator and not (is_beside_text and is_full):
            _refuse("blank_row", row)
    return ranks


def _without_bullets(rows: list[Row], files: int | None) -> list[Row]:
    """A mark that starts every row, and stands nowhere else, may be the bullet of a list."""
    starts = {row.text[:2] for row in rows}
    if len(rows) < 2 or len(starts) > 1 or not re.fullmatch("[-*\u2022\u2013\u2014] ", starts.pop()):
        return rows
    bullet, rest = rows[0].text[0], [row._replace(cells=[row.text[2:]]) for row in rows]
    marks, width = _gap_marks(rest), len(tokens(rest[0].text))
    if width + 1 == files or (files is None and bullet in marks):
        return rows
    if width in (files, SIDE) or (bullet == "*" and marks == {"."}):
        return rest
    _refuse("bullet", rows[0], text=quoted(bullet))


def _one_cell_a_word(rows: list[Row], files: int | None) -> list[Row]:
    """Where every row has as many words, a word such as .. or 3R. may be meant as one cell."""
    most_cards = 1 if len(rows) > 1 else SIDE  # on one line, a word of several cards may be a row
    long = [
        (word, row)
        for row in rows
        for word in row.text.split()
        if len(tokens(word)) > 1 and sum(not is_empty(each) for each in tokens(word)) <= most_cards
    ]
    in_words, in_cells = ({len(split(row.text)) for row in rows} for split in (str.split, tokens))
    if not long or len(in_words) > 1 or in_words == {1} or in_cells == {files}:
        return rows
    if files is None and len(in_cells) == 1 and max(in_cells) <= SIDE and is_cells(long[0][1].text):
        _refuse("one_or_several", long[0][1], text=quoted(long[0][0]))
    return [
        row._replace(cells=["." if is_empty(word) else word for word in row.text.split()]) for row in rows
    ]


def _check_no_rank_is_lost(rows: list[Row], lines: list[Row], width: int) -> None:
    """A note or a comment that would fit the board as a rank may be meant as one."""
    marks, hashed = _gap_marks([row for row in lines if not row.is_text]), {}
    for row in lines:
        words = row.text.split()
        repeats = any(
            n == width > 1 and (word[0] in marks or not marks) for word, n in Counter(words).items()
        )
        if words and is_cells((short := respelt(row.text).split())[0]):
            words = short  # it starts with a card in words
        has_cell = any(is_almost_a_cell(word) or (has_card(word) and is_cells(word)) for word in words)
        if row.is_note and (
            repeats or (has_cell and len(words) == width) or (has_card(row.text) and width == 1)
        ):
            _refuse("title_or_rank", row, text=quoted(row.text))
        whole = re.sub("[,;|]", " ", f"{row.text} {row.comment}")
        if (
            re.search(r"(?<!\S)#+(?!\S)", whole)
            and len(whole.split()) > 1
            and is_cells(text := re.sub("#+", ".", whole))
        ):
            hashed[row.line] = text
    texts = {row.line: row.text for row in rows} | hashed
    if hashed and len({len(tokens(text)) for text in texts.values()}) == 1:
        raise NotationError(say("reading.hash_cell"), line=min(hashed))


def _check_one_board(rows: list[Row], lines: list[Row], width: int) -> None:
    """A heading or a rule may part two boards, and so may any break between two blocks of several rows."""
    if any(len(tokens(row.text)) != width for row in rows):
        return  # ragged rows are refused as such
    blocks, is_ruled = [[rows[0]]], False
    for above, row in pairwise(rows):
        between = [each for each in lines if above.line < each.line < row.line]
        if any(each.is_text or _HEADING.search(each.comment) for each in between):
            _refuse("second_board", row)
        if between:
            blocks.append([])
            is_ruled |= any(re.match("[-=*_+`~]", each.text or each.comment) for each in between)
        blocks[-1].append(row)
    may_lack_a_cell = width == 1 < len(blocks) and not _gap_marks(rows)  # a blank line in a single column
    tall = sum(len(block) > 1 for block in blocks)
    if (tall + is_ruled > 1 and not len(rows) == width == SIDE) or may_lack_a_cell:
        _refuse("second_board" if width > 1 else "blank_row", blocks[1][0])
