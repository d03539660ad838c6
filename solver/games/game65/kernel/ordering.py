"""Move ordering for game 65: first the moves of the cards that have few other ways to leave."""

import numpy as np

from solver.kernels.bits import Mask, add_to_cells, first, int64, size, without_first
from solver.kernels.chance import STREAM, random_bits
from solver.kernels.deal import ORDERING, Fields, Read, Written, words
from solver.kernels.jit import Array, kernel
from solver.kernels.pages import SCORE, A

FIELDS: Fields = {"order": [("ways", np.uint16, 64), *words("rarity", 64), ("noise", STREAM)]}


@kernel
def count_ways(slots: Read, order: Written, budget: Written, level: int) -> None:
    """For each card, the number of single-line moves that would remove it."""
    for cell in range(64):
        order.ways[cell] = 0
    for slot in range(np.uint64(slots.count[level])):
        fits = slots.fits[level, slot]
        add_to_cells(order.ways, slots.fixed[level, slot], max(1, size(fits)))
        add_to_cells(order.ways, fits, 1)
    budget.work += 3 * slots.count[level]


@kernel
def score_moves(deal: Read, order: Written, budget: Written, board: Mask, page: Array, rows: int) -> None:
    """Score by `order.ways`, with a little noise so that each restart takes a new path."""
    cards = board
    while cards:
        order.rarity[first(cards)] = int64(1e6 / (order.ways[first(cards)] + 0.1))
        cards = without_first(cards)
    for row in range(np.uint64(rows)):
        cards, rarity = board & ~page[row, A], 0
        for _ in range(3):  # every move has so many, and the processor need not guess
            rarity += order.rarity[first(cards) & 63]
            cards = without_first(cards)
        while cards:
            rarity += order.rarity[first(cards)]
            cards = without_first(cards)
        page[row, SCORE] = (
            rarity * (1024 + (random_bits(order.noise) & 255)) if deal.techniques & ORDERING else 0
        )
    budget.work += 40 + 4 * rows
