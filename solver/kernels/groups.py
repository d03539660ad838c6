"""A game whose moves remove groups of cards, as a table of every move that it could come to.

A row is a move: the mask of its cards, then its blockers, then 0. The move is legal exactly when all its
cards are on the board and no blocker is there whole. Rows of one group are neighbours, and a row of zeros
ends the table.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from solver.kernels.bits import Mask
from solver.kernels.jit import Array, kernel


class MoveTable(NamedTuple):
    rows: Array
    move: Callable[[int], Any]  # by row


def move_table(rows: Array, move: Callable[[int], Any]) -> MoveTable:
    """From rows in any order, which need no 0 at their end."""
    order = np.argsort(rows[:, 0], kind="stable")
    return MoveTable(np.pad(rows[order], (0, 1)), lambda row: move(int(order[row])))


@kernel
def is_blocked(rows: Array, row: int, board: Mask) -> bool:
    column = 1
    while rows[row, column] & ~board:
        column += 1
    return bool(rows[row, column] != 0)
