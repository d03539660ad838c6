"""Refuting a deal of game 52 by pairing cards with lifters, in any order, as a person would.

Without `chain`, and from an empty hand, a light cell lifts only when its own card is drawn, so it has a
*time*. A win gives each astray card a lifter of its own. If a card is lifted before its twin is drawn, and
before the card on its dark home, it must land on its light home, which is then *spoilt*: it never lifts.
So a deal is lost if every pairing uses a cell that it spoils.

Here a card is a number from 0, and a set of lifters is a mask of their times.
"""

from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import Mask, bit, first, first_bit, int64, leading_zeros, size, without_first
from solver.kernels.deal import Fields, Read, Written, must_stop, words
from solver.kernels.jit import kernel

_DEPTHS = 66  # a trial settles a card or sets a cell aside

FIELDS: Fields = {
    "pairing": [
        *words("cards"),
        *words("time number", 64),  # by cell: that of a lifter as a mask, and that of an astray card
        # By card: the card on its dark home, and the time of its light home. That is 0 if either is missing.
        *words("blocker twin", 32),
        # By depth of trial: the cells that must lift, and each card's lifters.
        *words("needed", _DEPTHS),
        *words("lifters", _DEPTHS, 32),
    ]
}

_MOST_TRIALS = 1000  # with many cells to spare, the search that keeps a matching does better


@kernel
def has_no_pairing(deal: Read, frames: Read, pairing: Written, budget: Written) -> bool:
    """For frame 0. False proves nothing."""
    if deal.chain or frames.hand[0]:
        return False
    _set_up(deal, pairing, frames.astray[0], deal.may_lift & ~frames.filled[0])
    depth = int64(0)
    while budget.nodes < _MOST_TRIALS and not must_stop(budget):
        budget.nodes += 1
        if not _narrow(pairing, budget, depth):
            if not depth:
                return True
            depth -= 1
            continue
        if not _suppose(pairing, depth):
            return False
        depth += 1
    return False


@kernel
def _set_up(deal: Read, pairing: Written, astray: Mask, may_lift: Mask) -> None:
    pairing.cards = pairing.needed[0] = 0
    for cell in range(64):
        pairing.time[cell] = 0
        pairing.number[cell] = size(astray & ~(-1 << cell))
    for drawn in range(deal.stock_size):
        light = deal.homes[deal.stock[drawn]] & LIGHT
        if light & may_lift:
            pairing.time[first(light)] = bit(drawn)
    cells = astray
    while cells:
        card, homes = pairing.cards, deal.homes[deal.face[first(cells)]]
        near, lifters = beside(first_bit(cells)), 0
        while near:
            lifters |= pairing.time[first(near)]
            near = without_first(near)
        pairing.lifters[0, card] = lifters
        pairing.blocker[card] = pairing.number[first(homes & astray)] if homes & astray else card
        pairing.twin[card] = pairing.time[first(homes & LIGHT)] if homes & astray else 0
        pairing.cards += 1
        cells = without_first(cells)


@kernel
def _too_early(twin: Mask, blocker: Mask) -> Mask:
    """The times at which lifting a card surely spoils its light home, given its blocker's lifters."""
    return twin - 1 & (blocker ^ blocker - 1)


@kernel
def _suppose(pairing: Written, depth: int) -> bool:
    """Split the pairings in two, for `depth + 1` and for `depth`. False if there is only one.

    The question is whether a cell that may be spoilt is spare, or else whom the earliest lifter lifts.
    """
    lifters, trial = pairing.lifters[depth], pairing.lifters[depth + 1]
    at_risk = usable = in_doubt = 0
    for card in range(pairing.cards):
        own, twin = lifters[card], pairing.twin[card]
        at_risk |= twin if own & _too_early(twin, lifters[pairing.blocker[card]]) else 0
        usable |= own
        in_doubt |= own if without_first(own) else 0
    spare = _latest(at_risk & usable & ~pairing.needed[depth])
    pairing.needed[depth + 1] = pairing.needed[depth]
    pairing.needed[depth] |= spare
    earliest = 0 if spare else first_bit(in_doubt)
    for card in range(pairing.cards):
        trial[card] = lifters[card] & earliest or lifters[card] & ~spare
        if lifters[card] & earliest:
            lifters[card] &= ~earliest
            earliest = 0
    return (spare | in_doubt) != 0


@kernel
def _latest(times: Mask) -> Mask:
    return times & bit(63 - leading_zeros(times | 1))


@kernel
def _narrow(pairing: Written, budget: Written, depth: int) -> bool:
    """Strike out lifters that no pairing gives a card. False if no pairing is left.

    Conditions are masks of all ones or none, as the processor could not predict branches here.
    """
    lifters, needed, spoilt, changed = pairing.lifters[depth], pairing.needed[depth], 0, 1
    while changed:
        budget.work += 4 * pairing.cards
        once = twice = taken = settled = 0
        for card in range(pairing.cards):
            own = lifters[card] = lifters[card] & ~spoilt
            is_settled = int64(without_first(own) == 0)
            once, twice = once | own, twice | once & own
            taken, settled = taken | own & -is_settled, settled + is_settled
        if size(once) < pairing.cards or size(taken) < settled or needed & ~once:
            return False
        needed |= once if size(once) == pairing.cards else taken
        lone, changed = needed & ~twice, 0  # a cell that must lift and has one card left lifts that
        for card in range(pairing.cards):
            before, twin, blocker = lifters[card], pairing.twin[card], lifters[pairing.blocker[card]]
            own = before & ~(taken & -int64(without_first(before) != 0))
            own &= first_bit(own & lone) | -int64(own & lone == 0)
            too_early, must_lift = _too_early(twin, blocker), -int64(twin & needed != 0)
            spoilt |= twin & -int64(own & ~too_early == 0)
            own &= ~(too_early & must_lift)
            # If it goes before its twin all the same, its blocker goes before it.
            too_late = blocker & -_latest(own) & must_lift & -int64(own < twin)
            lifters[pairing.blocker[card]] = blocker & ~too_late
            lifters[card] = own
            changed |= before ^ own | too_late
        changed |= spoilt & once
    pairing.needed[depth] = needed
    return True
