"""Positions for the local search to try: a fresh start, and a small change to the one that it has."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from generators.deals import deal
from puzzles.board import Cell, Grid, ray
from puzzles.cards import PLAIN_DECK, SUITS, VALUES, Card
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.referee import Position65
from puzzles.position import Position
from puzzles.seeds import Stream

T = TypeVar("T")

_TRIES = 30


def pick(items: Sequence[T], stream: Stream) -> T:
    return items[stream.below(len(items))]


def fresh(game: int, board: Grid, cards: int, options: dict[str, str], stream: Stream) -> Position:
    if game == Position52.game:
        return deal(game, stream.next(), size=(board.files, board.ranks), cards=None, **options)
    return Position65.checked(_played_backwards(board, cards, stream), {}, options)


def nudged(position: Position, stream: Stream) -> Position:
    if isinstance(position, Position52) and stream.below(2):
        stock = list(position.stock)
        stock.insert(stream.below(len(stock)), stock.pop(stream.below(len(position.stock))))
        return replace(position, stock=tuple(stock))
    grid = position.grid
    cards = grid.cards()
    cell = pick(list(cards), stream)
    if isinstance(position, Position52) or stream.below(2):
        places = list(cards) if isinstance(position, Position52) else grid.cells()
        other = pick([place for place in places if place != cell], stream)
        return replace(position, grid=grid.changed({cell: grid.at[other], other: cards[cell]}))
    # A card that keeps its suit or its value often still fits the line that it left in.
    spare = [card for card in PLAIN_DECK if card not in cards.values()]
    akin = [card for card in spare if card.suit == cards[cell].suit or card.value == cards[cell].value]
    return replace(position, grid=grid.changed({cell: pick(akin or spare, stream)}))


def _played_backwards(board: Grid, count: int, stream: Stream) -> Grid:
    """Game 65 from its end: lay a line on empty cells, carry one of its cards away, and repeat.

    The result can be won unless the board got too crowded for a line, or `removal=forced` interferes.
    One deck is enough, and spares the player the cards with zeros.
    """
    cards: dict[Cell, Card] = {}
    lengths = stream.shuffled([4] * (count % 3) + [3] * (count // 3 - count % 3))
    for length in lengths:
        if line := _free_line(board, cards, length, stream):
            cards |= line
            if elsewhere := [cell for cell in board.cells() if cell not in cards]:
                shifted = cards.pop(pick(list(line), stream))
                cards[pick(elsewhere, stream)] = shifted
    while len(cards) < count:
        cell = pick([cell for cell in board.cells() if cell not in cards], stream)
        cards[cell] = pick([card for card in PLAIN_DECK if card not in cards.values()], stream)
    return board.changed(cards)


def _free_line(board: Grid, cards: dict[Cell, Card], length: int, stream: Stream) -> dict[Cell, Card]:
    """Unused cards that form a line on empty cells, or none."""
    rows = [row for row in _rows(board, length) if cards.keys().isdisjoint(row)]
    for _ in range(_TRIES if rows else 0):
        line = _any_line(length, stream)
        if set(line).isdisjoint(cards.values()):
            return dict(zip(pick(rows, stream), line, strict=True))
    return {}


def _any_line(length: int, stream: Stream) -> list[Card]:
    kind = stream.below(3)
    if kind == 0:
        suit = pick(SUITS, stream)
        return [Card(value, suit) for value in stream.shuffled(list(VALUES))[:length]]
    if kind == 1:
        value = pick(VALUES, stream)
        return [Card(value, suit) for suit in stream.shuffled(list(SUITS))[:length]]
    lowest = pick(VALUES[: 1 - length], stream)
    run = [Card(value, pick(SUITS, stream)) for value in range(lowest, lowest + length)]
    return run[:: pick((1, -1), stream)]


@cache
def _rows(board: Grid, length: int) -> list[tuple[Cell, ...]]:
    """Every `length` neighbouring cells of a row, column or diagonal."""
    ways = ((1, 0), (-1, 1), (0, 1), (1, 1))
    rows = ((cell, *ray(cell, *way))[:length] for cell in board.cells() for way in ways)
    return [row for row in rows if len(row) == length and all(map(board.has, row))]
