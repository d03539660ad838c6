"""The transposition table: a full 64-bit key, and what a search of some depth showed, in each slot."""

import numpy as np

from solver.games.duels.kernel.moves import NO_MOVE
from solver.games.duels.kernel.ordering import OPEN
from solver.kernels.deal import Read
from solver.kernels.jit import Array, kernel

SLOT_BYTES = 16
_AT_LEAST, _AT_MOST = 1 << 20, 1 << 21  # below these: 12 bits of move and 8 of depth; above: the value
_VALUE_AT = 22


def new_table(slots: int) -> Array:
    """The largest table of no more than so many slots."""
    return np.zeros((1 << slots.bit_length() - 1, 2), np.int64)


@kernel
def look_up(table: Array, key: int) -> int:
    """The entry for a key. One that is missing has no move and no bound."""
    slot = key & (len(table) - 1)
    return int(table[slot, 1]) if table[slot, 0] == key else NO_MOVE


@kernel
def move_in(entry: int) -> int:
    return entry & NO_MOVE


@kernel
def depth_in(entry: int) -> int:
    return entry >> 12 & 255


@kernel
def value_in(entry: int) -> int:
    return entry >> _VALUE_AT


@kernel
def settled_value(board: Read, tree: Read, entry: int, value: int) -> int:
    """`value`, if the entry's bound puts it outside this ply's window or makes it exact; else OPEN."""
    at_least, at_most = entry & _AT_LEAST != 0, entry & _AT_MOST != 0
    if at_least and (at_most or value >= tree.beta[board.ply]):
        return value
    return value if at_most and value <= tree.alpha[board.ply] else OPEN


@kernel
def remember(board: Read, tree: Read, table: Array, value: int) -> None:
    """Store `value` for the node that has just been finished."""
    ply = board.ply
    entry = value << _VALUE_AT | tree.depth[ply] << 12 | tree.best_move[ply]
    if tree.best[ply] > tree.first_alpha[ply]:
        entry |= _AT_LEAST
    if tree.best[ply] < tree.beta[ply]:
        entry |= _AT_MOST
    slot = tree.slot_key[ply] & (len(table) - 1)
    table[slot, 0], table[slot, 1] = tree.slot_key[ply], entry
