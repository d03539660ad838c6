"""Hash tables of states: one of those that are lost, and one that gives every state a number."""

from collections.abc import Iterator

import numpy as np

from solver.kernels.bits import int64, wrapped_product
from solver.kernels.chance import scramble
from solver.kernels.deal import TABLE, Written
from solver.kernels.jit import Array, kernel

# --- The table of lost states.
#
# It stores whole states, never hashes, so a hit is a proof. A new state overwrites an old one, so memory
# is capped and forgetting costs only time. Each search starts with a small part of it, which stays in the
# processor's cache and is quick to clear, and doubles that part as it fills.

_FIRST_SIZE = 128
_UNUSED = -1  # no state has this second word
# Row 0 counts the rows in use after it, and the states stored. If the table is switched off, that is _OFF.
_SIZE, _STORED, _OFF = (0, 0), (0, 1), -1


def new_table(megabytes: float) -> Array:
    entries = max(_FIRST_SIZE, int(megabytes * 2**20) // 16)
    return np.empty(((1 << entries.bit_length() - 1) + 1, 2), np.int64)


@kernel
def hash_of(a: int, b: int) -> int:
    return scramble(a ^ wrapped_product(b, 0x2545F4914F6CDD1D))


@kernel
def _row_of(table: Array, a: int, b: int) -> int:
    return 1 + (hash_of(a, b) & (table[_SIZE] - 1))


@kernel
def clear_table(table: Array, techniques: int) -> None:
    table[_SIZE] = _FIRST_SIZE
    table[_STORED] = 0 if techniques & TABLE else _OFF
    for index in range(1, _FIRST_SIZE + 1):
        table[index, 1] = _UNUSED


@kernel
def known_lost(table: Array, a: int, b: int) -> bool:
    index = _row_of(table, a, b)
    return bool(table[index, 0] == a and table[index, 1] == b)


@kernel
def remember_lost(table: Array, a: int, b: int) -> None:
    if table[_STORED] == _OFF:
        return
    rows = table[_SIZE]
    table[_STORED] += 1
    if 2 * table[_STORED] > rows and 2 * rows < len(table):
        # An entry now belongs either where it is or one old size higher, so a copy keeps them all.
        for index in range(1, rows + 1):
            table[rows + index, 0] = table[index, 0]
            table[rows + index, 1] = table[index, 1]
        table[_SIZE] *= 2
    index = _row_of(table, a, b)
    table[index, 0] = a
    table[index, 1] = b


# --- Giving each state a number, for the searches that must remember all of them.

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
