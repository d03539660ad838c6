"""The logic puzzles of game 65."""

from math import log

from generators.deals import empty_board
from generators.recipes import by_grade
from generators.recipes.game65 import Recipe65
from generators.recipes.logic import LogicRecipe
from generators.recipes.solitaire import MARGIN, Count, outside
from generators.request import Request
from puzzles.board import Grid
from puzzles.errors import OptionError
from puzzles.language import say
from puzzles.seeds import Stream
from solver.analysis.figures import EARLIEST_LOSS, PAR
from solver.kernels.deal import Technique

_FEWEST_MOVES = 4
_FEWEST, _MOST = 3 * _FEWEST_MOVES, 22
# Multiples of three: otherwise some group is larger, and trying the largest move first gives it away.
_CARDS = by_grade(12, 12, 15, 15, 18)
_LUCK = by_grade((0.1, 0.5), (0.015, 0.08), (0.003, 0.03), (0, 0.01), (0, 0.005))
# All the moves that can be played before a card is stranded.
_MOVES = by_grade((0, 70), (70, 170), (200, 480), (480, 1200), (1200, 8000))
_BOARDS = {13: "4x4", 16: "5x4", 19: "5x5", _MOST: "6x5"}  # by most cards


class Logic65(LogicRecipe, Recipe65):
    PRUNING = Technique.STRANDED

    def completed(self, request: Request) -> Request:
        if request.cards is not None and not _FEWEST <= request.cards <= _MOST:
            raise OptionError(say("logic.cards", least=_FEWEST, most=_MOST, cards=request.cards))
        if request.size is not None and len(empty_board(request.size).cells()) <= _FEWEST:
            raise OptionError(say("logic.small", size=request.size, least=_FEWEST))
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return say("generators.game65.usual", cards=_CARDS[request.grade], size=_board(_CARDS[request.grade]))

    def shape(self, request: Request, stream: Stream) -> tuple[Grid, int]:
        cards = request.cards or _CARDS[request.grade]
        board = empty_board(request.size or _board(cards))
        return board, request.cards or min(cards, len(board.cells()) - 1)

    def ambiguity(self, count: Count) -> float:
        return log(count.groups_per_card())

    def traps_missed(self, count: Count, grade: str) -> float:
        """In the middle grades, taking the most cards must be no better than luck."""
        moves, short_cut = int(count.graph.starts[-1]), count.chances.greedy > MARGIN * count.luck
        return (
            outside(count.luck, _LUCK[grade])
            + outside(moves, _MOVES[grade])
            + (grade not in ("easy", "master") and short_cut) / 2
        )

    def dullness(self, count: Count) -> int:
        """It takes some moves, the first can go wrong, and some wrong move strands no card at once."""
        lengths = count.figures.lengths[0].tolist()
        short, safe = max(0, _FEWEST_MOVES - lengths[PAR]), lengths[EARLIEST_LOSS] != 1
        return int(self.layout_faults(count.position) + short + safe + (count.chances.careful > 1 / MARGIN))


def _board(cards: int) -> str:
    return next(size for most, size in _BOARDS.items() if cards <= most)
