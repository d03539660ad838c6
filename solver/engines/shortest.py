"""From any win to a shortest one, or as near to it as the limits allow: by A*, or by partitions."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np

from puzzles.position import Position
from solver.abilities import CompiledSearch, MoveTables
from solver.engines import reference
from solver.engines.dfs import loaded
from solver.engines.findings import Findings
from solver.kernels.best_first import GOAL, LOWER_BOUND, MOVE, NEVER, PARENT, best_first
from solver.kernels.bits import cells_of, mask_of
from solver.kernels.deal import FULL, LOST, WON, Technique, layout
from solver.kernels.partition import (
    DEPTHS,
    GROUP,
    PARTITION_FIELDS,
    SIMPLEX_FIELDS,
    MoveTable,
    Pruning,
    find_partition,
)
from solver.kernels.space import new_pages
from solver.kernels.table import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.workspace import Workspace
from solver.limits import WORK_PER_SECOND, Limits

# --- A*: a shortest win or, searching greedily, any win.

_PAGE = 1 << 17


def astar(
    position: Position,
    limits: Limits,
    *,
    greedy: bool = False,
    to_beat: int = NEVER,
    techniques: Technique = Technique.ALL,
) -> Findings:
    """With `to_beat`, the verdict is about wins of fewer moves than that."""
    workspace = loaded(position, techniques)
    workspace.skip_lost_moves()
    found = np.zeros(2, np.int64)
    lower_bound = 0
    for size in growing_sizes(limits.megabytes, BYTES_PER_STATE + 16 + 8):
        states, index = new_numbering(size)
        links, heap = np.empty((size, 4), np.int32), np.empty(size, np.int64)
        arrays = (states, index, links, heap, new_pages(2, min(size, _PAGE)), found)
        status = workspace.run(best_first, *arrays, greedy, to_beat, limits=limits)
        lower_bound = max(lower_bound, int(found[LOWER_BOUND]))
        if status != FULL:
            break
    nodes = workspace.nodes
    if status == LOST:
        return Findings(1, 1, None, "astar", nodes)
    if status != WON:
        limit = "memory" if status == FULL else limits.reached
        return Findings(1, 0, None, "astar", nodes, limit=limit, lower_bound=None if greedy else lower_bound)
    moves, state = [], found[GOAL]
    while state:
        state, move = links[state, PARENT], links[state, MOVE]
        moves.append(workspace.nth_move(states[state], move))
    return Findings(0, 0, moves[::-1], "astar", nodes, lower_bound=None if greedy else len(moves))


# --- The engine for the shortest win of a large deal whose moves remove groups of cards.

Lister = Callable[[Any, Limits], MoveTable | None]

_FIRST_PASS_WORK = 2 * WORK_PER_SECOND


class Partitions(Workspace):
    LAYOUT = layout(SIMPLEX_FIELDS, PARTITION_FIELDS)

    def __init__(self, opening: list[Any], table: MoveTable) -> None:
        super().__init__()
        self.opening, self.table = opening, table
        self.options = np.array(np.unique(table.rows[:-1, 0], return_index=True))

    @classmethod
    def of(cls, position: Position, list_moves: Lister, limits: Limits) -> Self | None:
        """None if the moves do not fit the limits."""
        opening = loaded(position).opening(position)
        position = position.replay(opening)[-1]
        if (table := list_moves(position, limits)) is None:
            return None
        workspace = cls(opening, table)
        workspace.write(position)
        return workspace

    def write(self, position: Position) -> None:
        self.deal["cards"], self.deal["techniques"] = mask_of(position.grid.cards()), int(Pruning.ALL)

    def win_within(self, moves: int, limits: Limits) -> Findings:
        """The verdict is about wins of no more than so many moves."""
        most = min(moves - len(self.opening), DEPTHS)
        arrays = (self.table.rows, self.options, np.empty_like(self.options), np.empty(self.options.shape))
        status = self.run(find_partition, *arrays, most, limits=limits)
        if status == WON:
            rows = self.found["rows"][: self.found["length"]].tolist()
            return Findings(0, 0, [*self.opening, *map(self.table.move, rows)], "partition", self.nodes)
        limit = None if status == LOST else limits.reached
        return Findings(1, int(status == LOST), None, "partition", self.nodes, limit)

    def fewest_moves_inside(self) -> int:
        """A lower bound on a win whose every move lies within one of these groups.

        If no card has a price below 0 and no group is worth over 1, nor is any part of a group. So a win has
        at least as many moves as all cards are worth. The linear program only suggests the prices; those
        of the kernel would not do, since they may be below 0.
        """
        from scipy.optimize import linprog

        cells = np.array(cells_of(self.deal["cards"]))
        holds = self.options[GROUP, :, np.newaxis] >> cells & 1
        best = linprog(-np.ones(len(cells)), holds, np.ones(len(holds)), bounds=(0, 1)).x
        price = np.zeros(len(cells)) if best is None else np.maximum(best, 0)
        worth = float(price.sum() / (holds @ price).max(initial=1))
        return len(self.opening) + math.ceil(worth - 1e-6)

    def shorten(self, win: Findings, bound: int, limits: Limits, *, is_good: bool = False) -> Findings:
        """Try each length from `bound` up. Unless `win` is good, a brief pass first finds one that is."""
        best, nodes = win.moves or [], win.nodes
        for is_brief in (False,) if is_good else (True, False):
            length = bound
            while length < len(best) and limits.remaining:
                found = self.win_within(length, limits.share(0.3, _FIRST_PASS_WORK) if is_brief else limits)
                nodes, length = nodes + found.nodes, length + 1
                if found.moves is not None:
                    best = found.moves
                elif found.is_settled:
                    bound = length
                elif not is_brief:
                    break
        return Findings(0, 0, best, "partition", nodes, limits.reached if bound < len(best) else None, bound)


# --- Choosing between the two.

_BRIEF_WORK = WORK_PER_SECOND // 20
_FEW_CARDS = 21  # A* takes milliseconds from here
_MANY_MOVES = 100_000


def shorter_win(position: Position, limits: Limits, to_beat: int) -> Findings:
    """A win of fewer than `to_beat` moves. The verdict is about those."""
    every, likely = _searches(position, limits)
    if likely and likely.fewest_moves_inside() >= to_beat:
        return Findings(1, 1, None, "partition")
    if every:
        return every.win_within(to_beat - 1, limits)
    return _shortest_by_states(position, limits, to_beat)


def shorten(position: Position, win: Findings, limits: Limits) -> Findings:
    """The shortest win, or at a limit the best that was found, with a lower bound."""
    every, likely = _searches(position, limits)
    if likely is None:
        return every.shorten(win, 0, limits) if every else _shorten_by_states(position, win, limits)
    bound = likely.fewest_moves_inside()
    share = limits.share(0.3, 10 * _BRIEF_WORK) if every else limits.share(0.9)
    # Only the win is kept: what this search proves holds only for these moves.
    win = win._replace(moves=likely.shorten(win, bound, share).moves)
    if every:
        return every.shorten(win, bound, limits, is_good=True)
    if bound == len(win.moves or ()):
        return win._replace(engine="partition", lower_bound=bound)
    found = _shorten_by_states(position, win, limits)
    return found._replace(lower_bound=max(bound, found.lower_bound or 0))


def _searches(position: Position, limits: Limits) -> tuple[Partitions | None, Partitions | None]:
    """A search over every move, if they can be listed, and one over the likely moves if that is slow."""
    tables = MoveTables.of(position)
    if tables is None or len(position.grid.cards()) <= _FEW_CARDS:
        return None, None
    every = Partitions.of(position, tables.every_move, limits.share(0.5))
    is_slow = every is None or len(every.table.rows) > _MANY_MOVES
    return every, Partitions.of(position, tables.likely_moves, limits.share(0.5)) if is_slow else None


def _shorten_by_states(position: Position, win: Findings, limits: Limits) -> Findings:
    rounds: list[tuple[Callable[..., Findings], Limits]]
    rounds = (
        [(partial(astar, greedy=True), limits.share(0.2, _BRIEF_WORK))] if CompiledSearch.of(position) else []
    )
    for search, share in [*rounds, (_shortest_by_states, limits)]:
        length = len(win.moves or ())
        shorter = search(position, share, to_beat=length)
        nodes = win.nodes + shorter.nodes
        if shorter.verdict == "unsolvable":
            return win._replace(engine=shorter.engine, nodes=nodes, lower_bound=length)
        win = (shorter if shorter.verdict == "solvable" else win)._replace(nodes=nodes)
    return win._replace(limit=shorter.limit, lower_bound=shorter.lower_bound)


def _shortest_by_states(position: Position, limits: Limits, to_beat: int) -> Findings:
    if not CompiledSearch.of(position):
        return reference.shorter_win(position, limits, to_beat)
    return astar(position, limits, to_beat=min(to_beat, NEVER))
