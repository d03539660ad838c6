"""The bot's guess at a position, in hundredths of a card, for the mover."""

import numpy as np

from solver.games.duels.kernel.board import CAPTURE, STACKS, lead, position_key
from solver.games.duels.kernel.endings import kings_of
from solver.games.duels.kernel.geometry import AROUND
from solver.kernels.bits import first, size, without_first
from solver.kernels.chance import scramble
from solver.kernels.deal import Read
from solver.kernels.jit import kernel

CARD = 100
_VALUE = 4  # a higher card beats more of its own suit
_SPARE_KING = 900  # to capture one of two face-down cards wins half the time
_GUARD = 6
# A card earns each of these for being within 1, 2, ... 6 steps of an enemy king. That is what makes the
# bot advance when there is nothing to capture.
_NEARNESS = np.array([0, 6, 14, 9, 6, 4, 3])


@kernel
def _strength(deal: Read, board: Read, side: int) -> int:
    cards = board.side[side] & ~board.down
    own_kings, kings = kings_of(board, side), kings_of(board, 1 - side)
    strength = _SPARE_KING * (size(own_kings) - deal.kings_needed[side])
    if deal.kind == CAPTURE:
        for value in range(2, 9):
            strength += _VALUE * (value - 1) * size(cards & board.value[value])
    pressure, rest = 0, kings
    while rest:
        for steps in range(1, len(_NEARNESS)):
            pressure += _NEARNESS[steps] * size(cards & AROUND[first(rest), steps])
        rest = without_first(rest)
    while own_kings:
        strength += _GUARD * min(3, size(cards & AROUND[first(own_kings), 1]))
        own_kings = without_first(own_kings)
    return int(strength + pressure // size(kings))


@kernel
def point_worth(deal: Read) -> int:
    """What one point of the score counts for. Under `own=yes` a card is worth several."""
    return CARD // 5 if deal.own else CARD


@kernel
def evaluate(deal: Read, board: Read) -> int:
    # The blur depends on the seed. It varies the play, and is what makes the low levels careless.
    value = point_worth(deal) * lead(deal, board) + (scramble(position_key(board) ^ deal.seed) & deal.blur)
    value -= deal.blur // 2
    if deal.kind != STACKS:
        value += _strength(deal, board, board.mover) - _strength(deal, board, 1 - board.mover)
    return int(value)
