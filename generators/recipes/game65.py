"""The puzzles of game 65."""

from collections import Counter
from collections.abc import Hashable

from generators.deals import empty_board
from generators.recipes.board import BoardRecipe, filled, lay_line
from generators.recipes.solitaire import CompiledRecipe, Count, SolitaireRecipe, View, views
from generators.request import Request
from puzzles.board import Cell, Grid
from puzzles.cards import Card
from puzzles.errors import OptionError
from puzzles.games.game65.referee import Move65, shifted
from puzzles.games.registry import GAMES
from puzzles.language import say
from puzzles.lines import lines_among, longest_lines
from puzzles.position import Position
from puzzles.seeds import Stream

_FEWEST, _MOST = 6, 28
# The fewest cards, give or take one, for some depth: a puzzle should be hard to see through, not long.
_CARDS = {"easy": 9, "medium": 12, "hard": 15, "expert": 18, "master": 20}
_BOARDS = {7: "3x3", 13: "4x4", 16: "5x4", 21: "5x5", 24: "6x5", _MOST: "6x6"}  # by most cards
_DULL = 0.05  # any lack of variety in the solution costs less than a missed figure


class Recipe65(CompiledRecipe, BoardRecipe):
    search = SolitaireRecipe.search  # Laying lines suits this game, so it needs no second search.

    def completed(self, request: Request) -> Request:
        if request.cards is not None and not _FEWEST <= request.cards <= _MOST:
            why = say("generators.game65.few" if request.cards < _FEWEST else "generators.game65.many")
            limits = {"least": _FEWEST, "most": _MOST}
            raise OptionError(say("generators.game65.cards", cards=request.cards, why=why, **limits))
        if request.size is not None:
            if len((board := empty_board(request.size)).cells()) < _FEWEST:
                raise OptionError(say("generators.game65.small", size=request.size))
            GAMES[request.game].card_count(board, request.cards)
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return say("generators.game65.usual", cards=_CARDS[request.grade], size=_board(_CARDS[request.grade]))

    def shape(self, request: Request, stream: Stream) -> tuple[Grid, int]:
        cards = request.cards or _CARDS[request.grade] + stream.below(2)
        board = empty_board(request.size or _board(cards))
        # A full board would have to start with a standing line.
        return board, request.cards or max(_FEWEST, min(cards, board.files * board.ranks - 1))

    def fresh(self, request: Request, board: Grid, cards: int, stream: Stream) -> Position:
        """It can be won unless the board got too crowded for a line, or `removal=forced` interferes."""
        laid: dict[Cell, Card] = {}
        for length in stream.shuffled([4] * (cards % 3) + [3] * (cards // 3 - cards % 3)):
            lay_line(board, laid, length, stream)
        return GAMES[request.game].checked(filled(board, laid, cards, stream), {}, dict(request.options))

    def layout_faults(self, position: Position) -> int:
        cards = position.grid.cards()
        standing = {cell for line in lines_among(cards) for cell in line}
        suits = Counter(card.suit for card in cards.values())
        excess = len(standing) - len(cards) // 3, max(suits.values()) - len(cards) // 2
        return sum(max(0, fault) for fault in (*excess, min(4, len(cards) // 2) - len(suits)))

    def shortfall(self, count: Count, request: Request) -> float:
        """A solution is mostly shifts, and shows all three kinds of line if there are cards enough."""
        if missed := super().shortfall(count, request):
            return missed
        cards, moves = count.position.grid.cards(), self.solution(count)
        takes = sum(move.source is None for move in moves) - len(moves) // 3
        kinds = {kind for move in moves for kind in _kinds_of_line(cards, move)}
        return _DULL * (min(2, max(0, takes)) + max(0, min(3, len(cards) // 3) - len(kinds)))

    def order(self, move: Move65) -> list[int]:
        return [64 if cell is None else cell for cell in (move.source, move.target, *sorted(move.take))]

    def likeness(self, position: Position) -> Hashable:
        """The same after mirroring, turning or sliding the cards, renaming suits, and reversing values."""
        cards = position.grid.cards()
        keys = (_seen(cards, view, sign) for view in views(cards) for sign in (1, -1))
        return position.game, tuple(position.options.values()), min(keys)


def _board(cards: int) -> str:
    return next(size for most, size in _BOARDS.items() if cards <= most)


def _kinds_of_line(cards: dict[Cell, Card], move: Move65) -> set[str]:
    if move.source is not None and move.target is not None:
        cards = shifted(cards, move.source, move.target)
    kinds = set()
    for line in longest_lines(lines_among({cell: cards[cell] for cell in move.take})):
        values, suits = {cards[cell].value for cell in line}, {cards[cell].suit for cell in line}
        kinds.add("set" if len(values) == 1 else "suit" if len(suits) == 1 else "run")
    return kinds


def _seen(cards: dict[Cell, Card], view: View, sign: int) -> tuple[tuple[tuple[int, int], int, int], ...]:
    """Suits are numbered as they are met, and values from the lowest."""
    placed = sorted((view[cell], card) for cell, card in cards.items())
    suits = list(dict.fromkeys(card.suit for _, card in placed))
    lowest = min((sign * card.value for _, card in placed), default=0)
    return tuple((place, suits.index(card.suit), sign * card.value - lowest) for place, card in placed)
