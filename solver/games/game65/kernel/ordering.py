"""Move ordering for game 65: first the moves of the cards that have few other ways to leave."""

from solver.kernels.bits import Mask, first, int64, size, without_first
from solver.kernels.chance import STREAM, random_bits
from solver.kernels.deal import ORDERING, Fields, Read, Written, words
from solver.kernels.jit import Array, kernel
from solver.kernels.pages import SCORE, A

FIELDS: Fields = {"order": [*words("ways rarity", 64), ("noise", STREAM)]}


@kernel
def add_ways(order: Written, cards: Mask, ways: int) -> None:
    while cards:
        order.ways[first(cards)] += ways
        cards = without_first(cards)


@kernel
def count_ways(slots: Read, order: Written, budget: Written, level: int) -> None:
    """For each card, the number of single-line moves that would remove it."""
    for cell in range(64):
        order.ways[cell] = 0
    for slot in range(slots.count[level]):
        fits = slots.fits[level, slot]
        add_ways(order, slots.fixed[level, slot], max(1, size(fits)))
        for cell in range(64):  # many cards fit, and this loop compiles to a few vector instructions
            order.ways[cell] += fits >> cell & 1
    budget.work += 8 * slots.count[level]


@kernel
def score_moves(deal: Read, order: Written, budget: Written, board: Mask, page: Array, rows: int) -> None:
    """Score by `order.ways`, with a little noise so that each restart takes a new path."""
    cards = board
    while cards:
        order.rarity[first(cards)] = int64(1e6 / (order.ways[first(cards)] + 0.1))
        cards = without_first(cards)
    for row in range(rows):
        cards, rarity = board & ~page[row, A], 0
        while cards:
            rarity += order.rarity[first(cards)]
            cards = without_first(cards)
        page[row, SCORE] = (
            rarity * (1024 + (random_bits(order.noise) & 255)) if deal.techniques & ORDERING else 0
        )
    budget.work += 40 + 4 * rows
