"""Game 18: the enemy cards that a move puts in a line."""

from solver.games.duels.kernel.board import CARD_BITS, DOWN, owner, suit_of, value_of
from solver.games.duels.kernel.geometry import AROUND, AXES, STRIDES
from solver.kernels.bits import bit, int64, size
from solver.kernels.jit import Record, kernel

_SAME_SUIT = 2  # in place of a slope of the values: -1, 0 or 1


@kernel
def _arm(deal: Record, source: int, target: int, stride: int, free: int, slope: int) -> int:
    """The cells of `free` on one side of `target` that go on with a line of this slope."""
    card, arm = deal.word[source], 0
    cell, value = target + stride, value_of(card) + slope
    while 0 <= cell < 64 and free & bit(cell):
        word = deal.word[cell] >> CARD_BITS if cell == source else deal.word[cell]
        if suit_of(word) != suit_of(card) if slope == _SAME_SUIT else value_of(word) != value:
            break
        arm |= bit(cell)
        cell += stride
        value += slope
    return arm


@kernel
def victims(deal: Record, source: int, target: int) -> int:
    """A part of a line is a line, so it is enough to look at the longest of each sort through `target`."""
    card = deal.word[source]
    if card & DOWN:
        return 0
    showing = (deal.side[0] | deal.side[1]) & ~deal.down & ~bit(source)
    enemies = deal.side[1 - owner(card)] & showing
    value = value_of(card)
    alike = deal.suit[suit_of(card)] | deal.value[value - 1] | deal.value[value] | deal.value[value + 1]
    if card >> CARD_BITS:  # the card that it covered is an enemy's, and shows again
        showing |= bit(source)
        enemies |= bit(source)
    beside = AROUND[target, 1] & showing & alike
    found = 0
    if beside:
        for axis in range(4):
            free = AXES[target, axis] & showing
            if free & beside and free & enemies and size(free & AROUND[target, 2]) >= 2:
                for slope in range(int64(-1), _SAME_SUIT + 1):
                    back = slope if slope == _SAME_SUIT else -slope
                    line = _arm(deal, source, target, STRIDES[axis], free, slope)
                    line |= _arm(deal, source, target, -STRIDES[axis], free, back)
                    if size(line) >= 2:
                        found |= line & enemies
    return found
