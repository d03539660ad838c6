"""Closed game 65 with its cards known, as a search over removals alone.

A win need turn a card only just before the move that removes it. Take any win and put off every other turn:
each removal is then made with fewer cards face up, and those cards could only have stood in a line that
barred it or enlarged it. So the cards that show are always those that showed at the start and are still
there, a state is just the board, and a move is one of the open game with optional removal that passes
`can_be_turned`.
"""

from solver.games.game65.kernel.moves import TAKE
from solver.kernels.bits import Mask, bit
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import kernel

# `shown` and `turned` are masks of the start. The lister of the open game must not see `closed_forced`.
FIELDS: Fields = {"deal": words("shown turned closed closed_forced")}


@kernel
def drop_closed_slots(deal: Read, slots: Written) -> None:
    """Take out of level 0 what no closed game can use, so that the pruning rules see more."""
    for slot in range(slots.standing[0], slots.count[0]):
        slots.fits[0, slot] &= ~deal.shown | deal.turned
        for line in range(slots.standing[0] if deal.closed_forced else 0):
            if not slots.fixed[0, line] & ~slots.fixed[0, slot]:
                slots.fits[0, slot] = 0


@kernel
def can_be_turned(
    deal: Read, slots: Read, budget: Written, level: int, board: Mask, cards: Mask, detail: int
) -> bool:
    """Whether the face-down ones of `cards` can be turned in an order that ends with this move."""
    up = deal.shown & board
    turned = deal.turned if board == slots.cards else 0
    if detail == TAKE:
        return not deal.closed_forced or _can_take(deal, slots, level, up, cards, turned)
    source, target = bit(detail >> 6), bit(detail & 63)
    if source & up and (source != turned or cards & ~up):
        return False
    return not deal.closed_forced or _can_shift(deal, slots, budget, level, up, cards, source, target)


@kernel
def _enlarges(deal: Read, line: Mask, take: Mask) -> bool:
    joins = not take & ~line if deal.single else take & line != 0
    return joins and line & ~take != 0


@kernel
def _can_take(deal: Read, slots: Read, level: int, up: Mask, cards: Mask, turned: Mask) -> bool:
    # A card that makes a line goes at once, so the last to be turned must be in every new line.
    last = fresh = cards & ~up
    for slot in range(slots.standing[level]):
        line = slots.fixed[level, slot]
        if line & ~(up | cards):
            continue
        if _enlarges(deal, line, cards) or (
            line & turned and not line & ~up and (fresh or not cards & turned)
        ):
            return False
        if line & fresh:
            last &= line
    return last != 0 or not fresh


@kernel
def _can_shift(
    deal: Read, slots: Read, budget: Written, level: int, up: Mask, cards: Mask, source: Mask, target: Mask
) -> bool:
    for slot in range(slots.standing[level]):
        if not slots.fixed[level, slot] & ~(up | cards):
            return False
    if not up & ~cards:
        return True
    budget.work += slots.count[level] >> 1
    for slot in range(slots.standing[level], slots.count[level]):
        fixed = slots.fixed[level, slot]
        is_made = slots.target[level, slot] == target and slots.fits[level, slot] & source != 0
        if (
            is_made
            and not fixed & ~(up | cards)
            and _enlarges(deal, fixed | target, cards & ~source | target)
        ):
            return False
    return True
