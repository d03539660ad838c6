"""Lists of moves, a page at a time, because a state can have astronomically many.

A page has a row for each move: the state that it leads to, in the two words A and B, and a DETAIL of the
game's own. A lister passes over the first `deal.skip` moves, and ends when the page is full.
`deal.listed` is then the number of rows, and a full page means that there may be more.

With `deal.sampling` the lister goes on to the end: `deal.listed` counts every move, and the page holds
a uniform sample of them.
"""

import numpy as np

from solver.kernels.chance import random_below
from solver.kernels.deal import must_stop
from solver.kernels.jit import Array, Record, kernel

A, B, DETAIL, SCORE = range(4)


def new_pages(*shape: int) -> Array:
    return np.empty((*shape, 4), np.int64)


@kernel
def start_page(deal: Record) -> None:
    deal.listed = -deal.skip


@kernel
def add_move(deal: Record, page: Array, a: int, b: int, detail: int) -> bool:
    """True if the lister must end. Its caller checks `must_stop` before it trusts the page."""
    row = deal.listed
    deal.listed += 1
    deal.work += 2
    if row >= len(page):
        row = random_below(deal, deal.listed)
    if 0 <= row < len(page):
        page[row, A] = a
        page[row, B] = b
        page[row, DETAIL] = detail
    return (deal.listed == len(page) and not deal.sampling) or must_stop(deal)


@kernel
def swap_rows(page: Array, one: int, other: int) -> None:
    for column in range(4):
        page[one, column], page[other, column] = page[other, column], page[one, column]


@kernel
def best_to_end(page: Array, rows: int) -> None:
    """Put the row with the highest score last. Most nodes try one move, so sorting would be waste."""
    best = 0
    for row in range(1, rows):
        if page[row, SCORE] > page[best, SCORE]:
            best = row
    swap_rows(page, best, rows - 1)
