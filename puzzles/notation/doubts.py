"""Rows that can be read in two ways. The rest of the board settles which, or they are refused."""

import re
from collections import Counter
from itertools import pairwise

from puzzles.board import SIDE
from puzzles.errors import NotationError, quoted
from puzzles.language import say
from puzzles.notation.draft import Row
from puzzles.notation.lines import Line
from puzzles.notation.spellings import is_cells, is_empty, tokens

Board = list[tuple[str, int]]  # each row and its line

_BULLETS = "*-\u2022\u2013\u2014"
_HEADING = re.compile(
    r"\b(deal|board|puzzle|position|game|seed|another|second(?! r[oa])"
    r"|расклад|задача|позиция|игра|пасьянс)\b",
    re.IGNORECASE,
)


def check_one_board(board: Board, lines: list[Line]) -> None:
    """Rows may be spaced out evenly, and have a note among them. Any other break may part two boards."""
    numbered = {line.number: line for line in lines}
    breaks = [
        [numbered[number] for number in range(above + 1, below) if number in numbered]
        for (_, above), (_, below) in pairwise(board)
    ]
    spaces = [sum(bool(line.text or not line.comment) for line in between) for between in breaks]
    for index, between in enumerate(breaks):
        parts_blocks = between and not all(breaks[:index]) and not all(breaks[index + 1 :])
        is_headed = any(_HEADING.search(line.comment) for line in between)
        if spaces[index] > min(spaces) or parts_blocks or is_headed:
            if len(tokens(board[index][0])) != len(tokens(board[index + 1][0])) and not is_headed:
                continue  # the rows are ragged, and are refused as such
            raise NotationError(
                say("reading.second_board"),
                line=board[index + 1][1],
            )
    _check_hashes(board, lines)


def _check_hashes(board: Board, lines: list[Line]) -> None:
    """A # is no empty cell, but if the board would be sound with it as one, it may be meant so."""
    whole = {
        line.number: re.sub("[,;|]", " ", f"{line.text} {line.comment}") for line in lines if line.comment
    }
    hashed = {
        number: re.sub("#+", ".", text)
        for number, text in whole.items()
        if re.search(r"(?<!\S)#+(?!\S)", text) and len(text.split()) > 1 and is_cells(re.sub("#+", ".", text))
    }
    rows = {number: text for text, number in board} | hashed
    if hashed and len({len(tokens(text)) for text in rows.values()}) == 1:
        raise NotationError(say("reading.hash_cell"), line=min(hashed))


def check_titles_are_no_rows(titles: list[Row], board: Board) -> None:
    """One that has a word for each file may be an empty rank, unless empty cells are written otherwise."""
    cells = " ".join(text for text, _ in board).split()
    gaps, files = set(filter(is_empty, cells)), len(tokens(board[0][0])) if board else 0
    for title, line in titles:
        for word, count in Counter(title.split()).items():
            if count == files > 1 and (word in gaps or not gaps):
                raise NotationError(
                    say("reading.title_or_rank", text=quoted(title)),
                    line=line,
                )


def settled(board: Board, files: int | None) -> Board:
    """`files` is the width of the board, if the game or the file letters give it."""
    return _one_cell_a_word(_without_bullets(_without_starred_rules(board), files), files)


def _marks(texts: list[str]) -> set[str]:
    return {token for text in texts for token in tokens(text) if is_empty(token)}


def _without_starred_rules(board: Board) -> Board:
    """A line of stars is a rank if stars are the empty cells, and else a rule above or below the board."""
    rules = [row for row in board if re.fullmatch(r"(\* ?){3,}", row[0])]
    rest = [row for row in board if row not in rules]
    marks = _marks([text for text, _ in rest])
    inner = [row for row in rules if row in board[1:-1]]
    if not rules or not rest or "*" in marks or (inner and not marks):
        return board
    if inner or (not marks and len(tokens(rules[0][0])) == len(tokens(rest[0][0]))):
        raise NotationError(say("reading.stars"), line=(inner or rules)[0][1])
    return rest


def _without_bullets(board: Board, files: int | None) -> Board:
    """A mark that starts every row, and stands nowhere else, may be the bullet of a list."""
    starts, rest = {text[:2] for text, _ in board}, [text[2:] for text, _ in board]
    if len(board) < 2 or len(starts) > 1 or starts.isdisjoint(f"{mark} " for mark in _BULLETS):
        return board
    bullet, marks, width = board[0][0][0], _marks(rest), len(tokens(rest[0]))
    if width + 1 == files or (files is None and any(bullet in text for text in rest)):
        return board
    if width in (files, SIDE) or (bullet == "*" and marks == {"."}):
        return [(text[2:], line) for text, line in board]
    raise NotationError(say("reading.bullet", text=quoted(bullet)), line=board[0][1])


def _one_cell_a_word(board: Board, files: int | None) -> Board:
    """Where every row has as many words, a word such as .. or 3R. may be meant as one cell."""
    long = [(word, line) for text, line in board for word in text.split() if len(tokens(word)) > 1]
    if len(board) > 1:  # on one line, a word of several cards may be a row
        long = [(word, line) for word, line in long if sum(not is_empty(each) for each in tokens(word)) < 2]
    in_words = {len(text.split()) for text, _ in board}
    if not long or len(in_words) > 1 or in_words == {1} or not all(is_cells(text) for text, _ in board):
        return board
    in_cells = {len(tokens(text)) for text, _ in board}
    if in_cells == {files}:
        return board
    if files is None and len(in_cells) == 1 and max(in_cells) <= SIDE:
        raise NotationError(
            say("reading.one_or_several", text=quoted(long[0][0])),
            line=long[0][1],
        )
    return [
        (" ".join("." if is_empty(word) else word for word in text.split()), line) for text, line in board
    ]
