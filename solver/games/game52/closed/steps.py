"""Game 52 with face-down cards and several hands, as a stack of frames. A step is a `Place` or a `Land`.

A card is a number: its face, plus 32 for the second of the two. The cards that wait to be lifted are the
face-down ones, or with an open layout the astray ones, so these are the rules of the open game as well.
"""

import numpy as np

from solver.games.game52.kernel.steps import beside
from solver.kernels.bits import bit, first, first_bit, int64, without_first
from solver.kernels.jit import Record, entry, kernel

FRAMES = 130  # each of 64 cards moves at most twice
MOST_STEPS = 160  # 32 faces in hand, each to its dark home or with one of four lifts
NONE = -1  # no card, no cell, or the hand
CARD, TARGET, LIFT = range(3)

FIELDS = [
    *((name, np.int64) for name in ("chain", "players", "stock_size", "board")),
    ("card", np.int64, 64),  # by cell: the card that waits there
    ("owner", np.int64, 64),  # by cell: the face whose home it is
    ("homes", np.int64, 32),  # by face
    ("stock", np.int64, 32),
    *((name, np.int64, FRAMES) for name in ("waiting", "filled", "drawn", "mover", "lifted", "step_count")),
    ("hands", np.int64, (FRAMES, 8)),
    ("steps", np.int64, (FRAMES, MOST_STEPS, 3)),
]


@kernel
def list_steps(deal: Record, k: int) -> int:
    """List the steps of frame k, and count them."""
    deal.step_count[k] = 0
    if deal.lifted[k] != NONE:
        _add_steps(deal, k, deal.lifted[k], deal.chain != 0)
    elif deal.players == 1 or deal.drawn[k] < deal.stock_size:
        hand = deal.hands[k, deal.mover[k]]
        hand &= ~(hand << 32)  # twins are one choice
        while hand:
            if deal.homes[first(hand) & 31] & ~(deal.waiting[k] | deal.filled[k]):
                _add_steps(deal, k, first(hand), True)
            hand = without_first(hand)
        if not deal.step_count[k] and deal.drawn[k] < deal.stock_size:
            _add_steps(deal, k, deal.stock[deal.drawn[k]], True)
    return int64(deal.step_count[k])


@kernel
def _add_steps(deal: Record, k: int, card: int, may_lift: bool) -> None:
    targets = deal.homes[card & 31] & ~(deal.waiting[k] | deal.filled[k])
    while True:
        lifts = beside(first_bit(targets)) & deal.waiting[k] if may_lift else 0
        while True:
            step = deal.steps[k, deal.step_count[k]]
            step[CARD] = card
            step[TARGET] = first(targets) if targets else NONE
            step[LIFT] = first(lifts) if lifts else NONE
            deal.step_count[k] += 1
            lifts = without_first(lifts)
            if not lifts:
                break
        targets = without_first(targets)
        if not targets:
            return


@kernel
def take_step(deal: Record, k: int, row: int) -> None:
    """Write into frame k + 1 the state after a step of frame k."""
    step, mover = deal.steps[k, row], deal.mover[k]
    card, target, lift = step[CARD], step[TARGET], step[LIFT]
    for player in range(deal.players):
        deal.hands[k + 1, player] = deal.hands[k, player]
    hand = deal.hands[k, mover]
    deal.drawn[k + 1] = deal.drawn[k] + (deal.lifted[k] == NONE and not hand & bit(card))
    deal.hands[k + 1, mover] = hand | bit(card) if target == NONE else hand & ~bit(card)
    deal.filled[k + 1] = deal.filled[k] | (0 if target == NONE else bit(target))
    if lift == NONE:
        deal.waiting[k + 1], deal.lifted[k + 1] = deal.waiting[k], NONE
        deal.mover[k + 1] = mover + 1 if mover + 1 < deal.players else 0
    else:
        deal.waiting[k + 1], deal.lifted[k + 1] = deal.waiting[k] & ~bit(lift), deal.card[lift]
        deal.mover[k + 1] = mover


@entry
def steps_after(deal: Record, k: int, row: int) -> int:
    """For Python's side: list frame k, having come to it by a step of the frame before, if there is one."""
    if k:
        take_step(deal, k - 1, row)
    return list_steps(deal, k)
