"""Lists of moves, a page at a time, because a state can have astronomically many.

A page has a row for each move: the state that it leads to, in the two words A and B, and a DETAIL of the
game's own. A lister passes over the first `lister.skip` moves, and ends when the page is full.
`lister.listed` is then the number of rows, and a full page means that there may be more.

With `lister.sampling` the lister goes on to the end: `lister.listed` counts every move, and the page holds
a uniform sample of them.
"""

import numpy as np

from solver.kernels.chance import STREAM, random_below
from solver.kernels.deal import Fields, Written, must_stop, words
from solver.kernels.jit import Array, kernel

A, B, DETAIL, SCORE = range(4)

FIELDS: Fields = {"lister": [*words("listed skip sampling"), ("sampler", STREAM)]}


def new_pages(*shape: int) -> Array:
    return np.empty((*shape, 4), np.int64)


@kernel
def start_page(lister: Written) -> None:
    lister.listed = -lister.skip


@kernel
def add_move(lister: Written, budget: Written, page: Array, a: int, b: int, detail: int) -> bool:
    """True if the lister must end. Its caller checks `must_stop` before it trusts the page."""
    row = lister.listed
    lister.listed += 1
    budget.work += 2
    if row >= len(page):
        row = random_below(lister.sampler, lister.listed)
    if 0 <= row < len(page):
        page[row, A] = a
        page[row, B] = b
        page[row, DETAIL] = detail
    return (lister.listed == len(page) and not lister.sampling) or must_stop(budget)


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
