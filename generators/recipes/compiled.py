"""What the solitaires with a kernel share: far more effort, and grades that model players must bear out."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from itertools import product
from math import inf
from typing import Any

from generators.recipes import by_grade, unhurried
from generators.recipes.solitaire import FAULT, Count, SolitaireRecipe, outside
from generators.request import Request
from puzzles.board import SIDE, Cell
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.analysis.figures import visible_graph
from solver.analysis.state_graph import StateGraph
from solver.engines.dfs import loaded
from solver.kernels.deal import LOST
from solver.limits import Limits

View = dict[Cell, tuple[int, int]]

# The chance of the careful player. Where it may be 0, the greedy one must always lose.
_CAREFUL = by_grade((0.5, 2), (0.1, 0.8), (0, 0.4), (0, 0.2), (0, 0.1))
_MEGABYTES = 200


class CompiledRecipe(SolitaireRecipe):
    EFFORT, CANDIDATE_EFFORT = 8_000_000, 200  # a few seconds
    # The memory has room to spare for any graph within these. So whether a position is too large does not
    # depend on how a release lays out its tables.
    MOST_STATES, MOST_MOVES = 500_000, 8_000_000
    OVERSIZE_EFFORT, HANDY_STATES, STARTS, PATIENCE = 4 * MOST_STATES, 2000, 4, 300

    @abstractmethod
    def layout_faults(self, position: Position) -> int:
        """By how many cards the board misses the rules that need no search."""

    def prepare(self, request: Request) -> None:
        self.puzzle_at(Request(request.game, "medium", 0), 0, unhurried())

    def nudged(self, count: Count, stream: Stream) -> Any:
        return self.changed(count.position, stream)

    def is_lost(self, position: Position) -> bool:
        return loaded(position).search(Limits(None, _MEGABYTES)) == LOST

    def graph(self, position: Position) -> StateGraph | None:
        return visible_graph(position, Limits(None, _MEGABYTES))

    def misses(self, count: Count, request: Request) -> list[float]:
        (luck, groups), careful = super().misses(count, request), _CAREFUL[request.grade]
        greedy, layout = 0.0 if careful[0] else count.chances.greedy, self.layout_faults(count.position)
        return [luck, outside(count.chances.careful, careful), greedy, groups, FAULT * layout]

    def shortfall(self, count: Count, request: Request) -> float:
        return super().shortfall(count, request) if count.luck else inf


def views(cells: Collection[Cell]) -> Iterator[View]:
    """Mirrored and turned in all eight ways, each with the corner of the cells at the origin."""
    for up, right, turn in product((1, -1), repeat=3):
        turned = {cell: (up * (cell // SIDE), right * (cell % SIDE))[::turn] for cell in cells}
        low = [min((place[axis] for place in turned.values()), default=0) for axis in (0, 1)]
        yield {cell: (place[0] - low[0], place[1] - low[1]) for cell, place in turned.items()}
