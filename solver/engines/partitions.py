"""The engine for the shortest win of a large deal whose moves remove groups of cards."""

import math
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from puzzles.position import Position
from solver.engines.dfs import loaded
from solver.engines.findings import Findings
from solver.kernels import partition, prices
from solver.kernels.bits import cells_of, mask_of
from solver.kernels.deal import LOST, WON, layout
from solver.kernels.groups import MoveTable
from solver.kernels.partition import Pruning, find_partition
from solver.kernels.workspace import Workspace
from solver.limits import WORK_PER_SECOND, Limits

Lister = Callable[[Any, Limits], MoveTable | None]

_BRIEF_WORK = 2 * WORK_PER_SECOND


class Partitions(Workspace):
    LAYOUT = layout(prices.FIELDS, partition.FIELDS)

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
        most = min(moves - len(self.opening), prices.DEPTHS)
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
        of `solver.kernels.prices` would not do, since they may be below 0.
        """
        from scipy.optimize import linprog

        cells = np.array(cells_of(self.deal["cards"]))
        holds = self.options[partition.GROUP, :, np.newaxis] >> cells & 1
        best = linprog(-np.ones(len(cells)), holds, np.ones(len(holds)), bounds=(0, 1)).x
        price = np.zeros(len(cells)) if best is None else np.maximum(best, 0)
        worth = float(price.sum() / (holds @ price).max(initial=1))
        return len(self.opening) + math.ceil(worth - 1e-6)

    def shorten(self, win: Findings, bound: int, limits: Limits, *, is_good: bool = False) -> Findings:
        """Try each length from `bound` up. Unless the win `is_good`, first briefly, in case of a limit."""
        best, nodes = win.moves or [], win.nodes
        for is_brief in (False,) if is_good else (True, False):
            length = bound
            while length < len(best) and limits.remaining:
                found = self.win_within(length, limits.share(0.3, _BRIEF_WORK) if is_brief else limits)
                nodes, length = nodes + found.nodes, length + 1
                if found.moves is not None:
                    best = found.moves
                elif found.is_settled:
                    bound = length
                elif not is_brief:
                    break
        return Findings(0, 0, best, "partition", nodes, limits.reached if bound < len(best) else None, bound)
