"""Pruning for game 52: every astray card needs a neighbour of its own to lift it."""

from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import Mask, bit, first, first_bit, without_first
from solver.kernels.deal import DEADLOCK, MATCHING, STRANDED, Fields, Read, Written, words
from solver.kernels.jit import kernel

FIELDS: Fields = {"matching": [*words("matched"), *words("mate reached_from queue", 64)]}


@kernel
def lifters_of(deal: Read, frames: Read, k: int) -> Mask:
    """The cells that may yet lift a card.

    A cell lifts only at the moment that it is filled, which happens once. Without `chain` the card that
    fills it must come from the stock or the hand; a card goes to the hand only once its light home is
    full, so only those held at the start count.
    """
    supplied = LIGHT if deal.chain else deal.to_come[frames.drawn[k]] | deal.held_lights
    return supplied & deal.may_lift & ~frames.filled[k] | frames.landed[k]


@kernel
def doomed_cards(deal: Read, frames: Read, matching: Written, k: int) -> Mask:
    """Astray cards that cannot all be lifted, or 0."""
    astray, lifters = frames.astray[k], lifters_of(deal, frames, k)
    stranded = astray & ~beside(lifters)
    if stranded and deal.techniques & STRANDED:
        return first_bit(stranded)
    if deal.techniques & MATCHING:
        crowded = crowded_cards(matching, astray, lifters)
        if crowded:
            return crowded
    return _deadlocked(deal, frames, k, lifters) if deal.chain and deal.techniques & DEADLOCK else 0


@kernel
def crowded_cards(matching: Written, astray: Mask, lifters: Mask) -> Mask:
    """Cards with fewer lifters beside them than their number (Hall's condition), or 0.

    The matching is kept between calls and mended, because one step changes little.
    """
    stale = matching.matched & ~(astray | lifters)
    while stale:
        matching.matched &= ~(first_bit(stale) | bit(matching.mate[first(stale)]))
        stale &= matching.matched
    while astray & ~matching.matched:
        crowded = _augment(matching, first(astray & ~matching.matched), lifters)
        if crowded:
            return crowded
    return 0


@kernel
def _augment(matching: Written, start: int, lifters: Mask) -> Mask:
    """Match one more card, by breadth-first search. If that fails, return the cards that it reached."""
    matching.queue[0] = start
    reached, head, tail = 0, 0, 1
    while head < tail:
        card = matching.queue[head]
        head += 1
        reached |= bit(card)
        near = beside(bit(card)) & lifters
        lifters &= ~near
        if near & ~matching.matched:
            lifter = first(near & ~matching.matched)
            matching.matched |= bit(lifter) | bit(start)
            while True:
                freed = matching.mate[card]
                matching.mate[card], matching.mate[lifter] = lifter, card
                if card == start:
                    return 0
                lifter, card = freed, matching.reached_from[freed]
        while near:
            matching.reached_from[first(near)] = card
            matching.queue[tail] = matching.mate[first(near)]
            tail += 1
            near = without_first(near)
    return reached


@kernel
def _deadlocked(deal: Read, frames: Read, k: int, lifters: Mask) -> Mask:
    """Under `chain`, the cards whose lifters all wait for one of those same cards.

    A cell with no card to come from the stock or the hand is filled only once its astray card is lifted,
    and under `end=stock` the last card comes too late to count.
    Let every cell that can be filled lift all its neighbours, and repeat: any real game lifts no more.
    """
    ready = lifters & (deal.to_come[frames.drawn[k]] & ~deal.last_light | deal.held_lights | frames.landed[k])
    stuck = frames.astray[k]
    if ready == lifters:
        return stuck & ~beside(ready)
    while stuck & beside(ready):
        card = first(stuck & beside(ready))
        stuck &= ~bit(card)
        ready |= deal.homes[deal.face[card]] & lifters
    return stuck
