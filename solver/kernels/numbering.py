"""Giving each state a number, for the searches that must remember all of them."""

from collections.abc import Iterator

import numpy as np

from solver.kernels.bits import int64
from solver.kernels.deal import Written
from solver.kernels.jit import Array, kernel
from solver.kernels.table import hash_of

NO_ROOM = -1
BYTES_PER_STATE = 16 + 2 * 4


def new_numbering(states: int) -> tuple[Array, Array]:
    """Room for a power of two of states, and the hash index over them."""
    return np.empty((states, 2), np.int64), np.empty(2 * states, np.int32)


def growing_sizes(megabytes: float, bytes_each: int) -> Iterator[int]:
    """Numbers of states to try in turn. Clearing a large index would take longer than most searches."""
    most = 1 << min(30, max(4, int(megabytes * 2**20 / bytes_each).bit_length() - 1))
    yield from (size for size in (1 << 12, 1 << 16, 1 << 20) if size < most)
    yield most


@kernel
def clear_numbering(lister: Written, budget: Written, index: Array) -> None:
    budget.nodes = lister.skip = lister.sampling = 0
    for slot in range(len(index)):
        index[slot] = -1


@kernel
def number_of(budget: Written, states: Array, index: Array, a: int, b: int) -> int:
    """The number of a state. A new one gets the next, and `budget.nodes` counts them."""
    budget.work += 5
    slot = hash_of(a, b) & (len(index) - 1)
    while index[slot] >= 0:
        number = int64(index[slot])
        if states[number, 0] == a and states[number, 1] == b:
            return number
        slot = (slot + 1) & (len(index) - 1)
    if budget.nodes == len(states):
        return NO_ROOM
    index[slot] = budget.nodes
    states[budget.nodes, 0], states[budget.nodes, 1] = a, b
    budget.nodes += 1
    return budget.nodes - 1
