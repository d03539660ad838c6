"""Game 18: the enemy cards that a move puts in a line."""

from solver.games.duels.kernel.board import CARD_BITS, DOWN, owner, suit_of, value_of
from solver.games.duels.kernel.geometry import AROUND, AXES, STRIDES
from solver.kernels.bits import bit, int64, size
from solver.kernels.deal import Read
from solver.kernels.jit import kernel

_SAME_SUIT = 2  # in place of a slope of the values: -1, 0 or 1


@kernel
def _arm(board: Read, source: int, target: int, stride: int, free: int, slope: int) -> int:
    """The cells of `free` on one side of `target` that go on with a line of this slope."""
    card, arm = board.word[source], 0
    cell, value = target + stride, value_of(card) + slope
    while 0 <= cell < 64 and free & bit(cell):
        word = board.word[cell] >> CARD_BITS if cell == source else board.word[cell]
        if suit_of(word) != suit_of(card) if slope == _SAME_SUIT else value_of(word) != value:
            break
        arm |= bit(cell)
        cell += stride
        value += slope
    return arm


@kernel
def victims(board: Read, source: int, target: int) -> int:
    """A part of a line is a line, so it is enough to look at the longest of each sort through `target`."""
    card = board.word[source]
    if card & DOWN:
        return 0
    showing = (board.side[0] | board.side[1]) & ~board.down & ~bit(source)
    enemies = board.side[1 - owner(card)] & showing
    value = value_of(card)
    alike = board.suit[suit_of(card)] | board.value[value - 1] | board.value[value] | board.value[value + 1]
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
                    line = _arm(board, source, target, STRIDES[axis], free, slope)
                    line |= _arm(board, source, target, -STRIDES[axis], free, back)
                    if size(line) >= 2:
                        found |= line & enemies
    return found
