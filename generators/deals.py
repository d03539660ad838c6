"""Seeded deals. A seed gives the same deal in every release, so the order of a game's draws is fixed."""

import re

from puzzles.board import SIDE, Grid
from puzzles.calls import public
from puzzles.errors import OptionError, quoted
from puzzles.games.registry import game_numbered, kind_of, read_options, with_book_options
from puzzles.language import say
from puzzles.options import option_name
from puzzles.position import GameName, Position
from puzzles.seeds import Stream

Size = str | tuple[int, int]


@public
def deal(
    game: GameName, seed: int, *, size: Size | None = None, cards: int | None = None, **options: str | int
) -> Position:
    """The deal of `game` for `seed`, on a board of `size` (files x ranks) with `cards` cards.

    A closed game has the open game's deal, face down. A game for two has its start position.
    In game 52, `at_home` layout cards start on their homes.

    >>> len(opencards.deal(65, 1, size="4x4", cards=12).grid.cards())
    12
    """
    options = with_book_options(game, options)
    kind, board, stream = kind_of(game, options), empty_board(size), Stream(seed)
    options = {option_name(name): value for name, value in options.items()}
    shaping = {
        each.name: each.read(str(options.pop(each.name)))
        for each in kind.DEAL_OPTIONS
        if each.name in options
    }
    return kind.dealt(board, cards, read_options(kind, options) | shaping, stream)


def empty_board(size: Size | None) -> Grid:
    text = "8x8" if size is None else size if isinstance(size, str) else "x".join(map(str, size))
    match = re.fullmatch(r"([1-8])[x\u0445\u00d7]([1-8])", text.strip().lower())
    if not match:
        raise OptionError(say("rules.size", text=quoted(text)))
    return Grid(int(match[1]), int(match[2]), (None,) * (SIDE * SIDE))


def card_count(game: GameName, board: Grid, cards: int | None) -> int:
    """How many cards are dealt to `board`, if the user asked for `cards`."""
    return game_numbered(game).card_count(board, cards)
