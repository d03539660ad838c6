"""Move ordering for game 65: first the moves of the cards that have few other ways to leave."""

import numpy as np

from solver.games.game65.kernel.moves import TAKE
from solver.kernels.bits import Mask, add_to_cells, bit, first, int64, size, without_first
from solver.kernels.chance import STREAM, random_bits
from solver.kernels.deal import ORDERING, Fields, Read, Written, words
from solver.kernels.jit import Array, kernel
from solver.kernels.pages import DETAIL, SCORE, A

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
def list_likely(slots: Read, order: Read, budget: Written, level: int, board: Mask, page: Array) -> int:
    """With optional removal, a few legal moves: each open slot, with its card that has the fewest ways."""
    rows = 0
    for slot in range(np.uint64(min(slots.count[level], len(page)))):
        target, fits = slots.target[level, slot], slots.fits[level, slot]
        if target & board:
            continue
        after, detail, rarest = board & ~slots.fixed[level, slot], TAKE, 1 << 32
        while fits:  # the ways go above the cell's six bits, so that `min` needs no branch
            rarest = min(rarest, int64(order.ways[first(fits)]) << 6 | first(fits))
            fits = without_first(fits)
        if target:
            after, detail = after & ~bit(rarest & 63), 64 * (rarest & 63) + first(target)
        page[rows, A], page[rows, DETAIL] = after, detail
        rows += 1
    budget.work += slots.count[level] + 4 * rows
    return rows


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
