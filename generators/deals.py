"""Seeded deals. A seed gives the same deal in every release, so the order of the draws here is fixed."""

import re

from generators.seeds import Stream
from puzzles.board import SIDE, Grid, is_dark
from puzzles.cards import BOTH_DECKS, PLAIN_DECK, ZERO_DECK
from puzzles.errors import OptionError, quoted
from puzzles.game52.referee import Position52
from puzzles.games import game_numbered, read_options
from puzzles.position import Position

Size = str | tuple[int, int]


def deal(
    game: int, seed: int, *, size: Size | None = None, cards: int | None = None, **options: str | bool
) -> Position:
    """The deal of `game` for `seed`, on a board of `size` (files x ranks) with `cards` cards."""
    kind = game_numbered(game)
    rules = read_options(kind, options)
    board = empty_board(size)
    stream = Stream(seed)
    count = card_count(kind.game, board, cards)
    if kind is Position52:
        layout = stream.shuffled(ZERO_DECK[:count])
        stock = stream.shuffled(PLAIN_DECK[:count])
        dark_cells = filter(is_dark, board.cells())
        return kind.checked(
            board.changed(dict(zip(dark_cells, layout, strict=True))), {"stock": tuple(stock)}, rules
        )
    deck = stream.shuffled(BOTH_DECKS)
    cells = board.cells()
    if count < len(cells):
        cells = stream.shuffled(cells)[:count]
    return kind.checked(board.changed(dict(zip(cells, deck[:count], strict=True))), {}, rules)


def empty_board(size: Size | None) -> Grid:
    text = "8x8" if size is None else size if isinstance(size, str) else "x".join(map(str, size))
    match = re.fullmatch(r"([1-8])x([1-8])", text.strip().lower())
    if not match:
        raise OptionError(f"the size cannot be {quoted(text)}: give files x ranks, from 1x1 to 8x8")
    return Grid(int(match[1]), int(match[2]), (None,) * (SIDE * SIDE))


def card_count(game: int, board: Grid, cards: int | None) -> int:
    """How many cards are dealt to `board`, if the user asked for `cards`."""
    cells = board.files * board.ranks
    if game == Position52.game:
        if board.files != SIDE:
            raise OptionError(f"game 52 needs 8 files: try the size 8x{board.ranks}")
        if cards not in (None, cells // 2):
            raise OptionError("the size sets the number of cards in game 52: leave the cards out")
        return cells // 2
    if cards is not None and not 0 <= cards <= cells:
        raise OptionError(f"a board of {board.files}x{board.ranks} holds 0 to {cells} cards, not {cards}")
    return cells if cards is None else cards
