"""Slots: the lines that a deal of game 65 can ever make.

A shifted card leaves at once, so no card is ever seen on a new cell and a state is just the mask of
occupied cells. A slot is a line with one gap: the cards that are `fixed` in it, the `target` cell, and
the cards that would fit there. A standing line is a slot with no target. Standing lines come first, and
the rest are grouped by target. Level 0 has the slots of the whole deal, and each deeper level those that
a later board still has the cards for.
"""

import numpy as np

from solver.kernels.bits import Mask, bit, int64
from solver.kernels.deal import DEADLOCK, NO_FACE, STRANDED, Fields, Read, Written, words
from solver.kernels.jit import kernel

LEVELS = 24  # a game has at most 21 moves
MAX_SLOTS = 3072  # a board of 8x8 has 2,842 stretches of 3 to 8 cells with a gap or none

FIELDS: Fields = {
    "deal": [*words("files ranks single forced overlay"), ("face", np.uint8, 64)],
    "slots": [
        *words("cards"),
        *words("of_suit", 4),
        *words("of_value", 24),  # from index 8, so that a run can look past both ends
        *words("count standing", LEVELS),
        *words("fixed target fits", LEVELS, MAX_SLOTS),
    ],
}

_RIGHT = (1, 0, 1, -1)
_UP = (0, 1, 1, 1)


@kernel
def list_slots(deal: Read, slots: Written, budget: Written) -> None:
    """Fill level 0 from the faces on the board."""
    slots.cards = 0
    for index in range(24):
        slots.of_suit[index & 3] = slots.of_value[index] = 0
    for cell in range(64):
        face = deal.face[cell]
        if face != NO_FACE:
            slots.cards |= bit(cell)
            slots.of_suit[face & 3] |= bit(cell)
            slots.of_value[8 + (face >> 2)] |= bit(cell)
    slots.count[0] = 0
    for gapped in range(2):
        slots.standing[0] = slots.count[0]
        for rank in range(deal.ranks):
            for file in range(deal.files):
                for way in range(4):
                    _add_slots(deal, slots, file, rank, way, gapped)
    budget.work += 4000


@kernel
def _add_slots(deal: Read, slots: Written, file: int, rank: int, way: int, gapped: int) -> None:
    """The slots along one direction with their gap on this cell, or else the lines that start on it."""
    here = bit(8 * rank + file)
    # The cards that would give the line one suit, one value, a rising run or a falling run.
    before = (0, -1, -1, -1, -1)
    for behind in range(8 if gapped else 1):
        if behind:
            before = _extended(deal, slots, before, file, rank, way, -behind)
        line = before
        for ahead in range(8):
            if ahead:
                line = _extended(deal, slots, line, file, rank, way, ahead)
            fixed, suit, value, rising, falling = line
            fits = suit | value | rising | falling
            if not fits:
                if not ahead:
                    return
                break
            fits &= ~(fixed | here) if gapped else here
            if fits and behind + ahead >= 2:
                slot = slots.count[0]
                slots.count[0] += 1
                slots.fixed[0, slot] = fixed if gapped else fixed | here
                slots.target[0, slot] = here if gapped else 0
                slots.fits[0, slot] = fits if gapped else 0


_Line = tuple[Mask, Mask, Mask, Mask, Mask]


@kernel
def _extended(deal: Read, slots: Read, line: _Line, file: int, rank: int, way: int, steps: int) -> _Line:
    x, y = file + steps * _RIGHT[way], rank + steps * _UP[way]
    if (x | y) & ~7 or deal.face[8 * y + x] == NO_FACE:
        return 0, 0, 0, 0, 0
    face = deal.face[8 * y + x]
    value = 8 + (face >> 2)
    return (
        line[0] | bit(8 * y + x),
        line[1] & slots.of_suit[face & 3],
        line[2] & slots.of_value[value],
        line[3] & slots.of_value[value - steps],
        line[4] & slots.of_value[value + steps],
    )


@kernel
def narrow(deal: Read, slots: Written, budget: Written, level: int, board: Mask) -> Mask:
    """Fill `level` with the slots of the level above that `board` can use. Returns the stranded cards."""
    kept, standing, usable = np.uint64(0), 0, 0  # unsigned, or numba checks each index for a sign
    coverable = board if deal.overlay else 0
    for slot in range(np.uint64(slots.count[level - 1])):
        fixed, target = slots.fixed[level - 1, slot], slots.target[level - 1, slot]
        fits = slots.fits[level - 1, slot] & board
        # Written without branches, which the processor could not predict.
        alive = int64(((fixed & ~board) == 0) & ((fits != 0) | (target == 0)))
        slots.fixed[level, kept], slots.target[level, kept], slots.fits[level, kept] = fixed, target, fits
        usable |= -alive & (fixed | fits | target & coverable)
        standing += alive & (target == 0)
        kept += np.uint64(alive)
    slots.count[level], slots.standing[level] = kept, standing
    budget.work += 20 + slots.count[level - 1]
    return board & ~usable


@kernel
def doomed_cards(deal: Read, slots: Written, budget: Written, level: int, board: Mask) -> Mask:
    """Narrow the slots to `board`, and return cards that no play can remove.

    Stranded: a card leaves as a fixed card of a line, as the card shifted into it, or covered on its
    target. A cluster is made of such lines. Later boards only have fewer slots, so a card that is in
    none now stays for ever.

    Deadlock: without overlay, a slot needs its target emptied first. Let every slot with an empty target
    empty all its cards at once, and repeat. By induction on the moves of any real game, every card that
    it removes is emptied here too.
    """
    stranded = narrow(deal, slots, budget, level, board)
    if stranded and deal.techniques & STRANDED:
        return stranded
    if deal.overlay or not deal.techniques & DEADLOCK:
        return 0
    stuck, before = board, 0
    while stuck != before:
        before = stuck
        for slot in range(slots.count[level]):
            if not slots.target[level, slot] & stuck:
                stuck &= ~(slots.fixed[level, slot] | slots.fits[level, slot])
                if not stuck:
                    return 0
    return stuck
