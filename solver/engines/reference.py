"""The reference engine: it searches and counts through the rules alone, so it serves any solitaire.

It prunes nothing, and is some thousand times slower than a kernel.
"""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from puzzles.position import Position
from solver.engines.findings import Findings
from solver.limits import WORK_PER_SECOND, LimitReachedError, Limits

_WORK_PER_MOVE = WORK_PER_SECOND // 10_000
_BYTES_PER_POSITION, _BYTES_PER_MOVE = 1500, 400  # generous


class Explored:
    """The positions that have been reached from number 0, and the way to each."""

    def __init__(self, start: Position, limits: Limits) -> None:
        self.positions = [start]
        self._numbers = {start: 0}
        self._reached_by: list[tuple[int, Any]] = [(0, None)]
        self._limits, self._moves_tried = limits, 0

    def expand(self, number: int) -> Iterator[tuple[Any, int]]:
        """Each legal move, with the number of the position after it. A won game is over."""
        position = self.positions[number]
        for move in () if position.is_solved else position.legal_moves():
            self._check_limits()
            after = position.play(move)
            child = self._numbers.setdefault(after, len(self.positions))
            if child == len(self.positions):
                self.positions.append(after)
                self._reached_by.append((number, move))
            yield move, child

    def path_to(self, number: int) -> list[Any]:
        moves = []
        while number:
            number, move = self._reached_by[number]
            moves.append(move)
        return moves[::-1]

    def _check_limits(self) -> None:
        self._moves_tried += 1
        if self._moves_tried * _WORK_PER_MOVE > self._limits.work or not self._limits.remaining:
            raise LimitReachedError(self._limits.reached)
        held = len(self.positions) * _BYTES_PER_POSITION + self._moves_tried * _BYTES_PER_MOVE
        if held > self._limits.megabytes * 2**20:
            raise LimitReachedError("memory")


def search(position: Position, limits: Limits, known: Findings) -> Findings:
    """Depth first, and the most promising move first, for a game that ends below `known.best`."""
    explored, waiting = Explored(position, limits), [0]
    found, edges = known._replace(engine="reference", limit=None), []
    try:
        while waiting and not found.is_settled:
            number, first_new = waiting.pop(), len(explored.positions)
            moves = [(number, child, {"move": move}) for move, child in explored.expand(number)]
            edges += moves * (known.best > 1)
            if not moves:
                reached = explored.positions[number].shortfall
                if reached < found.best:
                    found = found._replace(best=reached, moves=explored.path_to(number))
            new = range(first_new, len(explored.positions))
            waiting += sorted(new, key=lambda child: explored.positions[child].shortfall)[::-1]
    except LimitReachedError as error:
        found = found._replace(limit=error.limit)
    if not found.is_settled and any(child <= number for number, child, _ in edges):
        found = _with_circles(found, explored, edges)
    return found._replace(floor=found.floor if found.limit else found.best, nodes=len(explored.positions))


def _with_circles(found: Findings, explored: Explored, edges: list[Any]) -> Findings:
    """A play may also end on a position that it has come back to, since it could go round for ever."""
    import networkx as nx

    graph = nx.DiGraph(edges)
    circling = [each for part in nx.strongly_connected_components(graph) if len(part) > 1 for each in part]
    ends = [
        (explored.positions[each].shortfall, each) for each in (*circling, *nx.nodes_with_selfloops(graph))
    ]
    best, end = min(ends, default=(found.best, 0))
    if best >= found.best:
        return found
    ways = (nx.shortest_path(graph, child, end) for child in graph[end] if nx.has_path(graph, child, end))
    circle = [graph.edges[step]["move"] for step in pairwise([end, *min(ways, key=len)])]
    return found._replace(best=best, moves=explored.path_to(end) + circle)


def shorter_win(position: Position, limits: Limits, to_beat: int) -> Findings:
    """Breadth first, for a shortest win. The verdict is about wins of fewer than `to_beat` moves."""
    explored, waiting, length = Explored(position, limits), deque([(0, 0)]), 0
    try:
        while waiting and waiting[0][1] < to_beat:
            (number, length), first_new = waiting.popleft(), len(explored.positions)
            if explored.positions[number].is_solved:
                return Findings(0, 0, explored.path_to(number), "reference", first_new, lower_bound=length)
            if length + 1 < to_beat:
                deque(explored.expand(number), maxlen=0)
                waiting += ((child, length + 1) for child in range(first_new, len(explored.positions)))
    except LimitReachedError as error:
        return Findings(
            engine="reference", nodes=len(explored.positions), limit=error.limit, lower_bound=length
        )
    return Findings(floor=1, engine="reference", nodes=len(explored.positions))
