"""The recipe for any solitaire that clears its board. Few deals can be won, so it builds one from the end."""

import itertools
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import fsum, inf
from typing import Any, cast

from generators.deals import empty_board
from generators.recipes import by_grade
from generators.recipes.solitaire import FAULT, LUCK_BANDS, ROOM, Count, SolitaireRecipe, outside, swapped
from generators.request import Request
from generators.search import Budget, Rating, climb
from puzzles.board import Cell, Grid, stretches
from puzzles.cards import PLAIN_DECK, SUITS, VALUES, Card
from puzzles.errors import PositionError
from puzzles.games.registry import GAMES
from puzzles.lines import LineRule
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.limits import Limits

_TRIES, _LAYINGS, _LONGEST = 30, 10, 5  # the layings are for each card
_GROWING = Budget(effort=400_000, starts=4, patience=5000)
_TRIES_AT_A_SIZE = 1200


class BoardRecipe(SolitaireRecipe):
    BOARDS = by_grade("4x4", "4x4", "5x5", "5x5", "5x5")
    CARDS = by_grade(9, 12, 16, 23, 23)
    BUDGET = Budget(effort=15_000, starts=20, patience=10)  # New boards differ more than nudged ones.

    def shape(self, request: Request, stream: Stream) -> tuple[Grid, int]:
        board = empty_board(request.size or self.usual(request))
        usual = min(self.CARDS[request.grade], len(board.cells()) - 1)
        return board, GAMES[request.game].card_count(board, usual if request.cards is None else request.cards)

    def fresh(self, request: Request, board: Grid, cards: int, stream: Stream) -> Position:
        """Lay a few cards, keep them if the referee finds a move that takes them off again, and repeat."""
        kind, options, laid, lengths = GAMES[request.game], dict(request.options), board, list[int]()
        for _ in range(_LAYINGS * cards):
            # Mostly as many cards as have gone in a move before, or one more.
            like = stream.pick(lengths) + stream.below(2) if lengths and stream.below(8) else 0
            more, length = laid.cards(), min(like, _LONGEST) or 1 + stream.below(_LONGEST)
            if len(more) + length <= cards and lay_line(board, more, length, stream, stream.below(4) > 0):
                with suppress(PositionError):
                    before = kind.checked(board.changed(more), {}, options)
                    if any(before.play(move).grid == laid for move in before.legal_moves()):
                        laid, lengths = before.grid, [*lengths, length]
        if laid == board or cards > len(PLAIN_DECK):
            return super().fresh(request, board, cards, stream)
        return kind.checked(filled(board, laid.cards(), request.cards or 0, stream), {}, options)

    def search(
        self, request: Request, board: Grid, cards: int, stream: Stream, limits: Limits
    ) -> Count | None:
        """In some games the usual number of cards is too many to count, or laying builds nothing winnable.

        A second search then starts from a few cards, and may add or remove some at each step.
        """
        if (found := super().search(request, board, cards, stream, limits)) or request.cards is not None:
            return found

        def fresh() -> Position:
            few = filled(board, {}, min(cards, 2 + stream.below(3)), stream)
            return GAMES[request.game].checked(few, {}, dict(request.options))

        def grown(position: Any) -> Any:
            if stream.below(2):
                return self.changed(position, stream)
            kept = dict(stream.shuffled(list(position.grid.cards().items()))[stream.below(3) :])
            wanted = min(len(kept) + stream.below(3), len(board.cells()), len(PLAIN_DECK))
            return replace(position, grid=filled(board, kept, wanted, stream))

        tried = itertools.count()

        def rate(position: Position) -> Rating:
            if rough := _rough_luck(position):
                luck, moves = rough
                # Small positions are quick to rate, so each size is made hard before a larger one is let in.
                most = min(ROOM * self.MOST_MOVES, 50 * 2 ** (next(tried) // _TRIES_AT_A_SIZE))
                missed = outside(luck, LUCK_BANDS[request.grade]) if luck and moves <= most else inf
                if missed:
                    return Rating(FAULT + 8 * missed, 1 + moves // 100, position)
            rating = self.rate(position, request, ROOM)
            return rating._replace(kept=position) if rating.shortfall else rating

        return cast(Count | None, climb(fresh, grown, rate, _GROWING, stream, limits))

    def changed(self, position: Any, stream: Stream) -> Any:
        cards = position.grid.cards()
        if not 0 < len(cards) < len(PLAIN_DECK):
            return super().changed(position, stream)
        cell = stream.pick(list(cards))
        if stream.below(2) and len(places := position.grid.cells()) > 1:
            return swapped(position, cell, places, stream)
        # A card that keeps its suit or its value often still fits the line that it left in.
        spare = [card for card in PLAIN_DECK if card not in cards.values()]
        akin = [card for card in spare if card.suit == cards[cell].suit or card.value == cards[cell].value]
        return replace(position, grid=position.grid.changed({cell: stream.pick(akin or spare)}))


def _rough_luck(position: Any) -> tuple[float, int] | None:
    """The luck and the number of moves, if each only removes cards, and is legal while they are there.

    This is far quicker than counting by the rules. It is None if some first move does more than remove cards.
    """
    cards, groups = position.grid.cards(), []
    for move in position.legal_moves():
        left = position.play(move).grid.cards()
        if not left.items() < cards.items():
            return None
        groups.append(sum(1 << cell for cell in cards.keys() - left.keys()))

    choices: list[int] = []

    @cache
    def luck(left: int) -> float:
        onward = [luck(left ^ group) for group in groups if left & group == group]
        choices.append(len(onward))
        return fsum(onward) / len(onward) if onward else float(not left)

    return luck(sum(1 << cell for cell in cards)), sum(choices)


def lay_line(
    board: Grid,
    cards: dict[Cell, Card],
    length: int,
    stream: Stream,
    carry: bool = True,
    rule: LineRule | None = None,
) -> bool:
    """Add unused cards of one suit, one value or a run to a row of empty cells, and `carry` one away."""
    rows = list(filter(cards.keys().isdisjoint, stretches(board.files, board.ranks, length, length)))
    for _ in range(_TRIES if rows else 0):
        line = _any_line(length, stream)
        if len(line) == length and set(line).isdisjoint(cards.values()) and (rule is None or rule(line)):
            cards.update(zip(row := stream.pick(rows), line, strict=True))
            if carry and (elsewhere := [cell for cell in board.cells() if cell not in cards]):
                shifted = cards.pop(stream.pick(row))
                cards[stream.pick(elsewhere)] = shifted
            return True
    return False


def filled(board: Grid, cards: dict[Cell, Card], count: int, stream: Stream) -> Grid:
    """With any cards on any cells, until there are `count`. One deck spares the player the zeros."""
    while len(cards) < count:
        cell = stream.pick([cell for cell in board.cells() if cell not in cards])
        cards[cell] = stream.pick([card for card in PLAIN_DECK if card not in cards.values()])
    return board.changed(cards)


def _any_line(length: int, stream: Stream) -> list[Card]:
    kind = stream.below(3)
    if kind == 0:
        suit = stream.pick(SUITS)
        return [Card(value, suit) for value in stream.shuffled(list(VALUES))[:length]]
    if kind == 1:
        value = stream.pick(VALUES)
        return [Card(value, suit) for suit in stream.shuffled(list(SUITS))[:length]]
    lowest = stream.pick(VALUES[: len(VALUES) + 1 - length])
    run = [Card(value, stream.pick(SUITS)) for value in range(lowest, lowest + length)]
    return run[:: stream.pick((1, -1))]
