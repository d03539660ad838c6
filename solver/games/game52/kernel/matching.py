"""Pruning for game 52: every astray card needs a neighbour of its own to lift it."""

import numpy as np

from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import Mask, bit, first, first_bit, without_first
from solver.kernels.deal import DEADLOCK, MATCHING, STRANDED
from solver.kernels.jit import Record, kernel

FIELDS = [("matched", np.int64), *((name, np.int64, 64) for name in ("mate", "reached_from", "queue"))]


@kernel
def lifters_of(deal: Record, k: int) -> Mask:
    """The cells that may yet lift a card.

    A cell lifts only at the moment that it is filled, which happens once. Without `chain` the card that
    fills it must come from the stock or the hand; a card goes to the hand only once its light home is
    full, so only those held at the start count.
    """
    supplied = LIGHT if deal.chain else deal.to_come[deal.drawn[k]] | deal.held_lights
    return supplied & deal.on_board & ~deal.filled[k] | deal.landed[k]


@kernel
def doomed_cards(deal: Record, k: int) -> Mask:
    """Astray cards that cannot all be lifted, or 0."""
    astray, lifters = deal.astray[k], lifters_of(deal, k)
    stranded = astray & ~beside(lifters)
    if stranded and deal.techniques & STRANDED:
        return first_bit(stranded)
    if deal.techniques & MATCHING:
        crowded = crowded_cards(deal, astray, lifters)
        if crowded:
            return crowded
    return _deadlocked(deal, k, lifters) if deal.chain and deal.techniques & DEADLOCK else 0


@kernel
def crowded_cards(deal: Record, astray: Mask, lifters: Mask) -> Mask:
    """Cards with fewer lifters beside them than their number (Hall's condition), or 0.

    The matching is kept between calls and mended, because one step changes little.
    """
    stale = deal.matched & ~(astray | lifters)
    while stale:
        deal.matched &= ~(first_bit(stale) | bit(deal.mate[first(stale)]))
        stale &= deal.matched
    while astray & ~deal.matched:
        crowded = _augment(deal, first(astray & ~deal.matched), lifters)
        if crowded:
            return crowded
    return 0


@kernel
def _augment(deal: Record, start: int, lifters: Mask) -> Mask:
    """Match one more card, by breadth-first search. If that fails, return the cards that it reached."""
    deal.queue[0] = start
    reached, head, tail = 0, 0, 1
    while head < tail:
        card = deal.queue[head]
        head += 1
        reached |= bit(card)
        near = beside(bit(card)) & lifters
        lifters &= ~near
        if near & ~deal.matched:
            lifter = first(near & ~deal.matched)
            deal.matched |= bit(lifter) | bit(start)
            while True:
                freed = deal.mate[card]
                deal.mate[card], deal.mate[lifter] = lifter, card
                if card == start:
                    return 0
                lifter, card = freed, deal.reached_from[freed]
        while near:
            deal.reached_from[first(near)] = card
            deal.queue[tail] = deal.mate[first(near)]
            tail += 1
            near = without_first(near)
    return reached


@kernel
def _deadlocked(deal: Record, k: int, lifters: Mask) -> Mask:
    """Under `chain`, the cards whose lifters all wait for one of those same cards.

    A cell with no card to come from the stock or the hand is filled only once its astray card is lifted.
    Let every cell that can be filled lift all its neighbours, and repeat: any real game lifts no more.
    """
    ready = lifters & (deal.to_come[deal.drawn[k]] | deal.held_lights | deal.landed[k])
    stuck = deal.astray[k]
    if ready == lifters:
        return stuck & ~beside(ready)
    while stuck & beside(ready):
        card = first(stuck & beside(ready))
        stuck &= ~bit(card)
        ready |= deal.homes[deal.face[card]] & lifters
    return stuck
