"""Seeded deals. A seed gives the same deal in every release, so the order of the draws here is fixed."""

import re
from numbers import Integral

from generators.starts import start_position
from puzzles.board import SIDE, Grid, is_dark
from puzzles.cards import BOTH_DECKS, PLAIN_DECK, ZERO_DECK
from puzzles.errors import OptionError, quoted
from puzzles.games.duel import Duel
from puzzles.games.game52.referee import Position52
from puzzles.games.registry import GAMES, kind_of, read_options
from puzzles.options import choice
from puzzles.pieces import Piece
from puzzles.position import Position
from puzzles.seeds import Stream

Size = str | tuple[int, int]

START = choice("start", ("fixed", "random"), "the manual's arrangement, or each army shuffled")


def deal(
    game: int, seed: int, *, size: Size | None = None, cards: int | None = None, **options: str | bool
) -> Position:
    """The deal of `game` for `seed`, on a board of `size` (files x ranks) with `cards` cards.

    A closed game has the open game's deal, face down. A game for two has its start position.
    """
    seed = int(seed) if isinstance(seed, Integral) and not isinstance(seed, bool) else seed  # numpy's too
    kind, board, stream = kind_of(game, options), empty_board(size), Stream(seed)
    if issubclass(kind, Duel):
        if (board.files, board.ranks, cards) != (SIDE, SIDE, None):
            raise OptionError(f"game {game} has its own board and cards: leave out the size and the cards")
        shuffled = START.read(str(options.pop("start", START.default))) == "random"
        return start_position(kind, read_options(kind, options), stream, shuffled)
    rules = read_options(kind, options)
    count = card_count(kind.game, board, cards)
    if kind.game == Position52.game:
        layout = dict(zip(filter(is_dark, board.cells()), stream.shuffled(ZERO_DECK[:count]), strict=True))
        piles = {"stock": tuple(stream.shuffled(PLAIN_DECK[:count]))}
    else:
        deck, cells = stream.shuffled(BOTH_DECKS), board.cells()
        if count < len(cells):
            cells = stream.shuffled(cells)[:count]
        layout, piles = dict(zip(cells, deck[:count], strict=True)), {}
    if kind in GAMES.values():
        return kind.checked(board.changed(layout), piles, rules)
    stacks = {cell: (Piece(card, down=rules.get("face") != "stock"),) for cell, card in layout.items()}
    return kind.from_stacks(board.files, board.ranks, stacks, piles, rules)


def empty_board(size: Size | None) -> Grid:
    text = "8x8" if size is None else size if isinstance(size, str) else "x".join(map(str, size))
    match = re.fullmatch(r"([1-8])[x\u0445\u00d7]([1-8])", text.strip().lower())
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
    if cards is not None and cards not in range(cells + 1):
        raise OptionError(
            f"a board of {board.files}x{board.ranks} holds 0 to {cells} cards, not {quoted(cards)}"
        )
    return cells if cards is None else int(cards)
