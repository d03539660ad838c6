"""Move ordering for game 65: first the moves of the cards that have few other ways to leave."""

import numpy as np

from solver.kernels.bits import Mask, first, int64, size, without_first
from solver.kernels.chance import random_bits
from solver.kernels.deal import ORDERING
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import SCORE, A

FIELDS = [("ways", np.int64, 64), ("rarity", np.int64, 64)]


@kernel
def add_ways(deal: Record, cards: Mask, ways: int) -> None:
    while cards:
        deal.ways[first(cards)] += ways
        cards = without_first(cards)


@kernel
def count_ways(deal: Record, level: int) -> None:
    """For each card, the number of single-line moves that would remove it."""
    for cell in range(64):
        deal.ways[cell] = 0
    for slot in range(deal.slots[level]):
        fits = deal.fits[level, slot]
        add_ways(deal, deal.fixed[level, slot], max(1, size(fits)))
        for cell in range(64):  # many cards fit, and this loop compiles to a few vector instructions
            deal.ways[cell] += fits >> cell & 1
    deal.work += 8 * deal.slots[level]


@kernel
def score_moves(deal: Record, board: Mask, page: Array, rows: int) -> None:
    """Score by `deal.ways`, with a little noise so that each restart takes a new path."""
    cards = board
    while cards:
        deal.rarity[first(cards)] = int64(1e6 / (deal.ways[first(cards)] + 0.1))
        cards = without_first(cards)
    for row in range(rows):
        cards, rarity = board & ~page[row, A], 0
        while cards:
            rarity += deal.rarity[first(cards)]
            cards = without_first(cards)
        page[row, SCORE] = rarity * (1024 + (random_bits(deal) & 255)) if deal.techniques & ORDERING else 0
    deal.work += 40 + 4 * rows
