"""The deals of `generators.deals`, made inside a kernel. The draws come in the same order.

The record must already hold some deal of the same shape: only the cards are replaced.
"""

import numpy as np

from solver.kernels.bits import int64
from solver.kernels.chance import random_below
from solver.kernels.deal import NO_FACE
from solver.kernels.jit import Array, Record, entry, kernel

_DECK, _CELLS = range(2)


def new_scratch() -> Array:
    return np.empty((2, 64), np.uint8)


@kernel
def _shuffle(deal: Record, items: Array, count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = random_below(deal, last + 1)
        items[last], items[other] = items[other], items[last]


@kernel
def _shuffle_new_deck(deal: Record, deck: Array, count: int) -> None:
    for place in range(count):
        deck[place] = place % 32
    _shuffle(deal, deck, count)


@entry
def deal65(deal: Record, scratch: Array, seed: int, cards: int) -> None:
    deal.random = seed
    _shuffle_new_deck(deal, scratch[_DECK], int64(64))
    cells = deal.files * deal.ranks
    for rank in range(deal.ranks):
        for file in range(deal.files):
            scratch[_CELLS, rank * deal.files + file] = 8 * rank + file
            deal.face[8 * rank + file] = NO_FACE
    if cards < cells:
        _shuffle(deal, scratch[_CELLS], cells)
    for place in range(cards):
        deal.face[scratch[_CELLS, place]] = scratch[_DECK, place]


@entry
def deal52(deal: Record, scratch: Array, seed: int) -> None:
    deal.random = seed
    _shuffle_new_deck(deal, scratch[_DECK], deal.stock_size)
    for place in range(deal.stock_size):
        # Each rank has four dark cells, which start on file a and file b in turn.
        deal.face[2 * place + place // 4 % 2] = scratch[_DECK, place]
    _shuffle_new_deck(deal, scratch[_DECK], deal.stock_size)
    for place in range(deal.stock_size):
        deal.stock[place] = scratch[_DECK, place]
