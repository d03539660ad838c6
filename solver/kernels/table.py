"""The table of lost states.

It stores whole states, never hashes, so a hit is a proof. A new state overwrites an old one, so memory
is capped and forgetting costs only time. Each search starts with a small part of it, which stays in the
processor's cache and is quick to clear, and doubles that part as it fills.
"""

import numpy as np

from solver.kernels.bits import wrapped_product
from solver.kernels.chance import scramble
from solver.kernels.deal import TABLE
from solver.kernels.jit import Array, Record, kernel

_FIRST_SIZE = 128
_UNUSED = -1  # no state has this second word


def new_table(megabytes: float) -> Array:
    entries = max(_FIRST_SIZE, int(megabytes * 2**20) // 16)
    return np.empty((1 << entries.bit_length() - 1, 2), np.int64)


@kernel
def hash_of(a: int, b: int) -> int:
    return scramble(a ^ wrapped_product(b, 0x2545F4914F6CDD1D))


@kernel
def clear_table(deal: Record, table: Array) -> None:
    deal.table_size = _FIRST_SIZE
    deal.table_used = 0
    for index in range(_FIRST_SIZE):
        table[index, 1] = _UNUSED


@kernel
def known_lost(deal: Record, table: Array, a: int, b: int) -> bool:
    index = hash_of(a, b) & (deal.table_size - 1)
    return bool(table[index, 0] == a and table[index, 1] == b)


@kernel
def remember_lost(deal: Record, table: Array, a: int, b: int) -> None:
    if not deal.techniques & TABLE:
        return
    deal.table_used += 1
    if 2 * deal.table_used > deal.table_size and deal.table_size < len(table):
        # An entry now belongs either where it is or one old size higher, so a copy keeps them all.
        for index in range(deal.table_size):
            table[deal.table_size + index, 0] = table[index, 0]
            table[deal.table_size + index, 1] = table[index, 1]
        deal.table_size *= 2
    index = hash_of(a, b) & (deal.table_size - 1)
    table[index, 0] = a
    table[index, 1] = b
