"""A key that two positions share if they are the same puzzle in disguise."""

from collections.abc import Callable, Hashable, Iterator
from itertools import product

from puzzles.board import SIDE, Cell
from puzzles.games.game52.referee import Position52
from puzzles.position import Position

Place = tuple[int, int]
View = Callable[[Cell], Place]


def likeness(position: Position) -> Hashable:
    """The same after mirroring, turning or sliding the cards, renaming suits, and reversing values."""
    if isinstance(position, Position52):
        return 52, position.rules.chain, min(_seen_52(position, view) for view in _views(position))
    keys = (_seen_65(position, view, sign) for view in _views(position) for sign in (1, -1))
    return position.game, tuple(position.options.values()), min(keys)


def _views(position: Position) -> Iterator[View]:
    """The eight ways to look at a board, each with the corner of its cards at the origin."""
    cells = position.grid.cells() if isinstance(position, Position52) else list(position.grid.cards())
    for up, right, turn in product((1, -1), repeat=3):
        turned = {cell: (up * (cell // SIDE), right * (cell % SIDE))[::turn] for cell in cells}
        low = [min((place[axis] for place in turned.values()), default=0) for axis in (0, 1)]
        yield {cell: (place[0] - low[0], place[1] - low[1]) for cell, place in turned.items()}.__getitem__


def _seen_65(position: Position, view: View, sign: int) -> tuple[tuple[Place, int, int], ...]:
    """Suits are numbered as they are met, and values from the lowest."""
    cards = sorted((view(cell), card) for cell, card in position.grid.cards().items())
    suits = list(dict.fromkeys(card.suit for _, card in cards))
    lowest = min((sign * card.value for _, card in cards), default=0)
    return tuple((place, suits.index(card.suit), sign * card.value - lowest) for place, card in cards)


def _seen_52(position: Position52, view: View) -> tuple[tuple[tuple[Place, ...], ...], ...]:
    """A card matters only through its homes, so they stand in for its suit and its value."""
    homes = {
        card: tuple(sorted(map(view, position.homes.of(card))))
        for card in (*position.grid.cards().values(), *position.stock, *position.hand)
    }
    layout = sorted((view(cell), *homes[card]) for cell, card in position.grid.cards().items())
    hand = sorted(homes[card] for card in position.hand)
    return tuple(layout), tuple(homes[card] for card in position.stock), tuple(hand)
