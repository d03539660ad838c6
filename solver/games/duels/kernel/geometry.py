"""Which cells see which, as masks."""

import numpy as np

from solver.kernels.bits import first, mask_of, without_first
from solver.kernels.jit import Array, kernel

CELLS = 64
_WAYS = ((1, 0), (-1, 1), (0, 1), (1, 1))
STRIDES = np.array([8 * up + right for right, up in _WAYS])  # from a cell to the next, along each axis


def _ray(cell: int, right: int, up: int) -> list[int]:
    places = ((cell % 8 + right * n, cell // 8 + up * n) for n in range(1, 8))
    return [8 * rank + file for file, rank in places if 0 <= file < 8 and 0 <= rank < 8]


def _tables() -> tuple[Array, Array]:
    axes, behind = np.zeros((CELLS, len(_WAYS)), np.int64), np.zeros((CELLS, CELLS), np.int64)
    for cell in range(CELLS):
        for axis, (right, up) in enumerate(_WAYS):
            for cells in (_ray(cell, right, up), _ray(cell, -right, -up)):
                axes[cell, axis] |= mask_of(cells)
                for place, blocker in enumerate(cells):
                    behind[cell, blocker] = mask_of(cells[place + 1 :])
    return axes, behind


AXES, _BEHIND = _tables()  # AXES[cell, axis] is the rest of that row, column or diagonal
STARS = np.bitwise_or.reduce(AXES, axis=1)

_RANKS, _FILES = np.divmod(np.arange(CELLS), 8)
DISTANCE = np.maximum(abs(_RANKS[:, None] - _RANKS), abs(_FILES[:, None] - _FILES))  # in steps
# AROUND[cell, n] has the other cells that are at most n steps away.
AROUND = np.array(
    [[mask_of(np.flatnonzero((row > 0) & (row <= n)).tolist()) for n in range(8)] for row in DISTANCE]
)


@kernel
def in_sight(cell: int, occupied: int) -> int:
    """The cells along the free lines from `cell`, with the first card that stands on each."""
    seen = STARS[cell]
    blockers = seen & occupied
    while blockers:
        seen &= ~_BEHIND[cell, first(blockers)]
        blockers = without_first(blockers) & seen
    return int(seen)
