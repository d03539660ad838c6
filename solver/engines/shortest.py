"""From any win to a shortest one, or as near to it as the limits allow: by A*, or by partitions."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from puzzles.position import Position
from solver.abilities import CompiledSearch, MoveTables
from solver.engines import reference
from solver.engines.dfs import loaded
from solver.engines.findings import Findings
from solver.kernels.best_first import GOAL, LOWER_BOUND, MOVE, NEVER, PARENT, best_first
from solver.kernels.bits import mask_of
from solver.kernels.deal import FULL, LOST, WON, Technique, layout
from solver.kernels.jit import Array
from solver.kernels.partition import (
    IS_NEXT,
    MOST_GROUPS,
    NEXT,
    PARTITION_FIELDS,
    ROUNDING,
    SIMPLEX_FIELDS,
    MoveTable,
    Prices,
    Pruning,
    find_partition,
    price_start,
    reduce_costs,
)
from solver.kernels.space import new_pages
from solver.kernels.table import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.workspace import QUICK_WORK, Workspace
from solver.limits import UNLIMITED_WORK, WORK_PER_SECOND, Limits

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


class Pass(NamedTuple):
    """One search for a win. A narrow one finds it far sooner, but cannot prove that there is none."""

    above: int  # the moves that the win may have beyond the lower bound
    width: int | None  # it tries only about so many of the most promising moves
    work: int  # It gets a quarter of this if `width` leaves moves out.


_PASSES = (
    Pass(0, 3000, 80_000_000),
    Pass(2, 1500, 32_000_000),
    Pass(4, 1500, 32_000_000),
    Pass(0, 15_000, 320_000_000),
    Pass(0, None, 300_000_000),
    Pass(1, 15_000, WORK_PER_SECOND),
    Pass(0, 60_000, 8 * WORK_PER_SECOND),
    Pass(0, None, UNLIMITED_WORK),
)
_MOST_ROUNDS, _SAMPLE = 40, 800


class Partitions(Workspace):
    """Any prices give a bound, and rule out moves: see `_drop_by_reduced_cost` in `solver.kernels.partition`.

    A deal with a large cluster has millions of moves, so only those that the prices leave are listed.
    """

    LAYOUT = layout(SIMPLEX_FIELDS, PARTITION_FIELDS)

    def __init__(self, position: Position, limits: Limits, pruning: Pruning = Pruning.ALL) -> None:
        super().__init__()
        self.opening = loaded(position).opening(position)
        position = position.replay(self.opening)[-1]
        self.deal["techniques"], self.cells = int(pruning), list(position.grid.cards())
        self.write(position)
        self.list_moves = partial(MoveTables.required(position).every_move, position)
        self.whole = self.list_moves(limits.share(work=QUICK_WORK))  # It is None if the moves are too many.
        self.price: Array | None = None
        self.worth = self.least = 0.0  # These are the sum of the prices, and the lowest reduced cost.
        self.bound = 0  # no win is shorter
        self._set_prices(limits)

    def write(self, position: Position) -> None:
        self.deal["cards"] = mask_of(position.grid.cards())

    def _moves(self, price: Array, spare: float, step: float, limits: Limits) -> MoveTable | None:
        """A table with at least the moves whose reduced cost is within `spare`, thinned by `step`."""
        return self.whole or self.list_moves(limits, Prices(price[:NEXT], price[NEXT], 1 - spare, step))

    def _reduced(self, table: MoveTable, price: Array) -> Array:
        reduced = np.empty(len(table.rows) - 1)
        reduce_costs(self.memory, table.rows, price, reduced)
        return reduced

    def _set_prices(self, limits: Limits) -> None:
        """Column generation: solve the relaxation for some moves, add some that improve it, and repeat."""
        price, sample = np.append(np.ones(NEXT), 0), np.empty((0, 2), np.int64)
        for _ in range(_MOST_ROUNDS):
            if not (table := self._moves(price, 0, math.inf, limits)):
                return
            reduced = self._reduced(table, price)
            self.price, self.least = price, reduced.min(initial=0) - 1e-8  # the lister passes over near ties
            self.worth = price[self.cells].sum() + price[NEXT]
            fewest = math.ceil(self.worth / (1 - self.least) - ROUNDING)
            self.bound = max(self.bound, len(self.opening) + fewest)
            if not len(improving := np.flatnonzero(reduced < -1e-4)):
                return
            spread = improving[:: 1 + len(improving) // _SAMPLE]
            added = np.union1d(spread, _lowest(improving, reduced, _SAMPLE // 2))
            sample = np.concatenate([sample, table.rows[added, :2]])
            costs = np.empty((3, len(sample)))
            costs[IS_NEXT] = sample[:, 1] == 0
            if self.run(price_start, sample[:, 0].copy(), costs, limits=limits) != WON:
                return
            price = self.memory["path"]["price"][: NEXT + 1].copy()

    def win_within(self, moves: int, limits: Limits, width: int | None = None) -> Findings:
        """The verdict is about wins of no more than so many moves."""
        most = min(moves - len(self.opening), MOST_GROUPS)
        spare = most - self.worth - (most - 1) * self.least + ROUNDING
        listed, step = (min(spare, 1.5), 30 / width) if width else (spare, 0)
        if self.price is None or not (table := self._moves(self.price, listed, step, limits)):
            return Findings(engine="partition", limit=limits.reached)
        reduced = self._reduced(table, self.price)
        rows, can_prove = np.flatnonzero(reduced <= spare), True
        if width and not (self.whole and len(rows) <= 2 * width):
            # Moves of three cards seldom look promising, but some must make room for the large ones.
            is_small = np.bitwise_count(table.rows[rows, 0].view(np.uint64)) <= 3
            rows, can_prove = np.union1d(_lowest(rows, reduced, width), rows[is_small]), False
            limits = limits.share(work=limits.work // 4)
        options = np.array(np.unique(table.rows[rows, 0], return_index=True))
        arrays = (table.rows[np.append(rows, -1)], options, np.empty_like(options), np.empty((3, len(rows))))
        self.deal["seed"] += 1
        status = self.run(find_partition, *arrays, most, limits=limits)
        if status == WON:
            rows = rows[self.found["rows"][: self.found["length"]]].tolist()
            return Findings(0, 0, [*self.opening, *map(table.move, rows)], "partition", self.nodes)
        is_lost = status == LOST and can_prove
        return Findings(1, int(is_lost), None, "partition", self.nodes, None if is_lost else limits.reached)

    def shorten(self, win: Findings, limits: Limits) -> Findings:
        """Go through the passes, and start again whenever the bound rises."""
        best, nodes, passes = win.moves or [], win.nodes, list(_PASSES)
        while passes and self.bound < len(best) and limits.remaining:
            above, width, work = passes.pop(0)
            if (length := self.bound + above) < len(best):
                found = self.win_within(length, limits.share(work=work), width)
                nodes, best = nodes + found.nodes, found.moves or best
                if found.verdict == "unsolvable":
                    self.bound, passes = length + 1, list(_PASSES)
        limit = limits.reached if self.bound < len(best) else None
        return Findings(0, 0, best, "partition", nodes, limit, self.bound)


def _lowest(rows: Array, reduced: Array, count: int) -> Array:
    return rows if len(rows) <= count else rows[np.argpartition(reduced[rows], count)[:count]]


# --- Choosing between the two. A* also takes over where the moves cannot be listed.

_BRIEF_WORK = WORK_PER_SECOND // 20
_FEW_CARDS = 21  # A* takes milliseconds from here


def shorter_win(position: Position, limits: Limits, to_beat: int) -> Findings:
    """A win of fewer than `to_beat` moves. The verdict is about those."""
    if search := _partitions(position, limits):
        if search.bound >= to_beat:
            return Findings(1, 1, None, "partition")
        if (found := search.win_within(to_beat - 1, limits)).is_settled or not limits.remaining:
            return found
    return _shortest_by_states(position, limits, to_beat)


def shorten(position: Position, win: Findings, limits: Limits) -> Findings:
    """The shortest win, or at a limit the best that was found, with a lower bound."""
    if search := _partitions(position, limits):
        win = search.shorten(win, limits)
        if not win.limit or not limits.remaining:
            return win
    return _shorten_by_states(position, win._replace(limit=None), limits)


def _partitions(position: Position, limits: Limits) -> Partitions | None:
    is_worth_it = MoveTables.of(position) and len(position.grid.cards()) > _FEW_CARDS
    return Partitions(position, limits.share(0.5)) if is_worth_it else None


def _shorten_by_states(position: Position, win: Findings, limits: Limits) -> Findings:
    rounds: list[tuple[Callable[..., Findings], Limits]]
    rounds = (
        [(partial(astar, greedy=True), limits.share(0.2, _BRIEF_WORK))] if CompiledSearch.of(position) else []
    )
    bound = win.lower_bound or 0
    for search, share in [*rounds, (_shortest_by_states, limits)]:
        length = len(win.moves or ())
        shorter = search(position, share, to_beat=length)
        nodes = win.nodes + shorter.nodes
        if shorter.verdict == "unsolvable":
            return win._replace(engine=shorter.engine, nodes=nodes, lower_bound=length)
        win = (shorter if shorter.verdict == "solvable" else win)._replace(nodes=nodes)
    return win._replace(limit=shorter.limit, lower_bound=max(bound, shorter.lower_bound or 0) or None)


def _shortest_by_states(position: Position, limits: Limits, to_beat: int) -> Findings:
    if not CompiledSearch.of(position):
        return reference.shorter_win(position, limits, to_beat)
    return astar(position, limits, to_beat=min(to_beat, NEVER))
