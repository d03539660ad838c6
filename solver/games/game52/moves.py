"""The compiled rules of open game 52, and two ways to see early that it is lost: matching and pairing."""

import numpy as np

from solver.kernels.bits import (
    EVEN_RANKS,
    NOT_FILE_A,
    NOT_FILE_H,
    Mask,
    bit,
    first,
    first_bit,
    int64,
    leading_zeros,
    shift_down,
    signed,
    size,
    without_first,
)
from solver.kernels.deal import DEADLOCK, MATCHING, NO_FACE, STRANDED, Fields, Read, Written, must_stop, words
from solver.kernels.jit import kernel

# --- The rules, as a stack of steps. A step moves one card: a turn is a placing and its lifts.
#
# Frame k holds a state and a cursor over its steps; `next_step` writes the state after the next one into
# frame k + 1. Astray cards lie on dark cells, so only a card that lands on a light cell can lift.
#
# This is the fast copy of the rules. It shares nothing with the referee, so that each checks the other.
# `closed.py` could play the open game too, but it lists whole frames and tracks cards and hands, and a
# verdict by it takes several times as long.

FRAMES = 100  # each of 32 stock cards and 32 astray cards moves at most twice, and one of each pair once
NOWHERE = -1  # the hand, or no cell
LIGHT = signed(0x55AA55AA55AA55AA)

STEP_FIELDS: Fields = {
    "deal": [
        *words("chain ends_with_stock stock_size on_board held_lights"),
        # Under `end=stock`, the last card's light home; and the cells that can lift in some win.
        *words("last_light may_lift"),
        ("face", np.uint8, 64),
        ("stock", np.uint8, 32),
        *words("homes", 32),  # by face; 0 for the values that a small board leaves out
        *words("astray_cell", 32),  # by face: the cell of its astray card at the start, as a mask
        *words("to_come", 33),  # by cards drawn: the light homes of the cards still in the stock
    ],
    "frames": [
        # The state: `hand` is a mask of faces, and `landed` is a cell, as a mask, whose card has yet to lift.
        *words("astray filled hand drawn landed", FRAMES),
        # The cursor: the cells or faces still to pick, and the homes still to try for the one picked.
        *words("choices targets from_stock", FRAMES),
        *words("light_only"),
        *words("step", FRAMES, 3),  # the step taken: face, source, target
    ],
}


@kernel
def beside(cells: Mask) -> Mask:
    return cells << 8 | shift_down(cells, 8) | (cells << 1) & NOT_FILE_A | shift_down(cells, 1) & NOT_FILE_H


@kernel
def start_game(deal: Written, frames: Written) -> None:
    """Fill frame 0 from the faces on the board, the stock and the homes."""
    astray = filled = 0
    for face in range(32):
        deal.astray_cell[face] = 0
    for cell in range(64):
        face = deal.face[cell]
        if face == NO_FACE:
            continue
        if deal.homes[face] & bit(cell):
            filled |= bit(cell)
        else:
            astray |= bit(cell)
            deal.astray_cell[face] = bit(cell)
    deal.to_come[deal.stock_size] = 0
    for drawn in range(deal.stock_size - 1, -1, -1):
        deal.to_come[drawn] = deal.to_come[drawn + 1] | deal.homes[deal.stock[drawn]] & LIGHT
    set_start(deal, frames, astray, filled, 0)
    deal.held_lights = deal.on_board = 0
    for face in range(32):
        deal.on_board |= deal.homes[face]
        if frames.hand[0] & bit(face):
            deal.held_lights |= deal.homes[face] & LIGHT
    frames.light_only = deal.last_light = 0
    deal.may_lift = deal.on_board
    if deal.ends_with_stock and deal.stock_size:
        # A win lifts nothing in its last turn (see `puzzles.games.game52.witness`), so only a twin could.
        last = deal.stock[deal.stock_size - 1]
        deal.last_light = deal.homes[last] & LIGHT & ~deal.held_lights
        if not (deal.chain and deal.astray_cell[last]):
            deal.may_lift &= ~deal.last_light


@kernel
def set_start(deal: Read, frames: Written, astray: Mask, filled: Mask, drawn: int) -> None:
    frames.astray[0], frames.filled[0], frames.drawn[0] = astray, filled, drawn
    frames.hand[0] = frames.landed[0] = 0
    for face in range(32):
        if deal.homes[face] and _is_held(deal, face, astray, filled, drawn):
            frames.hand[0] |= bit(face)


@kernel
def _is_held(deal: Read, face: int, astray: Mask, filled: Mask, drawn: int) -> bool:
    """A face has two cards, and those that are nowhere else are in the hand."""
    on_board = size(deal.homes[face] & filled | deal.astray_cell[face] & astray)
    return on_board + size(deal.homes[face] & deal.to_come[drawn]) < 2


@kernel
def open_frame(deal: Read, frames: Written, k: int) -> None:
    """Put the cursor before the first step."""
    frames.targets[k] = frames.from_stock[k] = 0
    if frames.landed[k]:
        frames.choices[k] = beside(frames.landed[k]) & frames.astray[k]
        return
    playable, hand = 0, frames.hand[k]
    if deal.ends_with_stock and frames.drawn[k] == deal.stock_size:
        hand = 0
    while hand:
        if deal.homes[first(hand)] & ~(frames.astray[k] | frames.filled[k]):
            playable |= first_bit(hand)
        hand = without_first(hand)
    if not playable and frames.drawn[k] < deal.stock_size:
        playable = bit(deal.stock[frames.drawn[k]])
        frames.from_stock[k] = 1
    frames.choices[k] = playable


@kernel
def next_step(deal: Read, frames: Written, k: int) -> bool:
    astray, filled, hand, lifting = frames.astray[k], frames.filled[k], frames.hand[k], frames.landed[k] != 0
    if not frames.targets[k]:
        if not frames.choices[k]:
            return False
        pick = first(frames.choices[k])
        frames.choices[k] = without_first(frames.choices[k])
        frames.step[k, 0] = deal.face[pick] if lifting else pick
        frames.step[k, 1] = pick if lifting else NOWHERE
        frames.targets[k] = deal.homes[frames.step[k, 0]] & ~(astray | filled)
    face, homes = frames.step[k, 0], frames.targets[k]
    # A card that can lift tries its light home first. One that cannot leaves it to its twin, if it may.
    can_lift = deal.chain or not lifting
    preferred = homes & (LIGHT if can_lift else ~LIGHT)
    target = preferred or homes
    frames.targets[k] = 0 if frames.light_only else homes & ~target
    frames.step[k, 2] = first(target) if target else NOWHERE
    drawn = frames.drawn[k] + frames.from_stock[k]
    filled |= target
    if lifting:
        astray &= ~bit(frames.step[k, 1])
    if not target:
        hand |= bit(face)
    elif hand & bit(face) and not _is_held(deal, face, astray, filled, drawn):
        hand &= ~bit(face)
    frames.astray[k + 1], frames.filled[k + 1], frames.hand[k + 1], frames.drawn[k + 1] = (
        astray,
        filled,
        hand,
        drawn,
    )
    frames.landed[k + 1] = target if can_lift and beside(target) & astray else 0
    return True


@kernel
def packed(frames: Read, k: int) -> tuple[int, int]:
    """A state in two words. The dark cells of two ranks interleave into one byte, which frees four."""
    dark = frames.filled[k] & ~LIGHT
    landed = first(frames.landed[k]) + 1 if frames.landed[k] else 0
    folded = (dark | shift_down(dark, 8)) & EVEN_RANKS
    return frames.astray[k] | frames.filled[k] & LIGHT, folded | frames.drawn[k] << 8 | landed << 24


@kernel
def unpack_to_start(deal: Read, frames: Written, a: int, b: int) -> None:
    """Make a state between turns that of frame 0."""
    folded = b & EVEN_RANKS
    set_start(deal, frames, a & ~LIGHT, a & LIGHT | (folded | folded << 8) & ~LIGHT, b >> 8 & 0xFF)


# --- Matching: every astray card needs a neighbour of its own to lift it.

MATCHING_FIELDS: Fields = {"matching": [*words("matched"), *words("mate reached_from queue", 64)]}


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


# --- Pairing: refuting a deal by pairing cards with lifters, in any order, as a person would.
#
# Without `chain`, and from an empty hand, a light cell lifts only when its own card is drawn, so it has a
# *time*. A win gives each astray card a lifter of its own. If a card is lifted before its twin is drawn, and
# before the card on its dark home, it must land on its light home, which is then *spoilt*: it never lifts.
# So a deal is lost if every pairing uses a cell that it spoils.
#
# Here a card is a number from 0, and a set of lifters is a mask of their times.

_DEPTHS = 66  # a trial settles a card or sets a cell aside

PAIRING_FIELDS: Fields = {
    "pairing": [
        *words("cards"),
        *words("time number", 64),  # by cell: a lifter's time, as a mask, and an astray card's number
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
    """Whether frame 0 is lost because every pairing fails. False proves nothing."""
    if deal.chain or frames.hand[0]:
        return False
    _set_up(deal, pairing, frames.astray[0], deal.may_lift & ~frames.filled[0])
    depth = 0
    while budget.nodes < _MOST_TRIALS and not must_stop(budget):
        budget.nodes += 1
        if not _narrow(pairing, budget, depth):
            if not depth:
                return True
            depth -= 1
            continue
        if not _branch(pairing, depth):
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
    before_twin, up_to_blocker = twin - 1, blocker ^ (blocker - 1)
    return before_twin & up_to_blocker


@kernel
def _branch(pairing: Written, depth: int) -> bool:
    """Split the pairings in two, for `depth + 1` and for `depth`. False if there is only one.

    The question is whether a cell that may be spoilt is spare, or else whom the earliest lifter lifts.
    """
    lifters, trial = pairing.lifters[depth], pairing.lifters[depth + 1]
    at_risk = usable = unsettled = 0
    for card in range(pairing.cards):
        own, twin = lifters[card], pairing.twin[card]
        at_risk |= twin if own & _too_early(twin, lifters[pairing.blocker[card]]) else 0
        usable |= own
        unsettled |= own if without_first(own) else 0
    spare = _latest(at_risk & usable & ~pairing.needed[depth])
    pairing.needed[depth + 1] = pairing.needed[depth]
    pairing.needed[depth] |= spare
    earliest = 0 if spare else first_bit(unsettled)
    for card in range(pairing.cards):
        trial[card] = lifters[card] & earliest or lifters[card] & ~spare
        if lifters[card] & earliest:
            lifters[card] &= ~earliest
            earliest = 0
    return (spare | unsettled) != 0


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
