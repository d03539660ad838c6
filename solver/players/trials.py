"""Trying candidate moves on random deals of the unseen cards."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from puzzles.position import Position
from solver.backend import backend_of
from solver.kernels.bits import signed

WHOLE_GAME = 64  # as a horizon, in turns


class Trials:
    """The sums of the rollouts of some moves. It uses this thread's workspace until the next one is made."""

    def __init__(
        self, position: Position, moves: Sequence[Any], seed: int, horizon: int = WHOLE_GAME
    ) -> None:
        self.workspace = backend_of(position).rollouts.reused(position)
        self.workspace.propose(position, moves, horizon)
        self.workspace.memory["trial"]["stream"]["state"] = signed(seed)
        self.tally = np.zeros((len(moves), 4), np.int64)

    def run(self, rows: Sequence[int], samples: int) -> None:
        """Try the moves with these numbers, all on the same new samples."""
        self.workspace.roll_out(np.array(rows, np.int64), self.tally, samples)
