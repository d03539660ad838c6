"""An estimate of `luck` from seeded playouts."""

from typing import NamedTuple

import numpy as np

from puzzles.position import Position
from solver.games.lookup import loaded
from solver.kernels.pages import new_pages
from solver.kernels.playouts import play_at_random
from solver.limits import Limits, run_kernel

PLAYOUTS = 20_000
CONFIDENCE = 0.999
_SEED = 1


class Sample(NamedTuple):
    first_moves: int | None  # None if there were too many to count
    playouts: int
    wins: int

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's, which never covers less than it claims."""
        from scipy.stats import binomtest

        if not self.playouts:
            return 0.0, 1.0
        low, high = binomtest(self.wins, self.playouts).proportion_ci(CONFIDENCE, "exact")
        return float(low), float(high)


def sample(position: Position, limits: Limits, playouts: int = PLAYOUTS) -> Sample:
    """As many of the playouts as the limits allow."""
    tally = np.zeros(3, np.int64)
    pages = new_pages(2, max(playouts, 1))
    run_kernel(play_at_random, loaded(position).deal, pages, tally, playouts, _SEED, limits=limits)
    first_moves, played, wins = tally.tolist()
    return Sample(first_moves if first_moves >= 0 else None, played, wins)
