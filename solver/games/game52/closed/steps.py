"""Game 52 with face-down cards and several hands, as a stack of frames. A step is a `Place` or a `Land`.

A card is a number: its face, plus 32 for the second of the two. The cards that wait to be lifted are the
face-down ones, or with an open layout the astray ones, so these are the rules of the open game as well.

It stands beside `kernel.steps`, which is far quicker for a verdict because it keeps only faces and one hand,
and takes every waiting card to be astray. Face-down cards and several players break all three.
"""

from solver.games.game52.kernel.steps import beside
from solver.kernels.bits import bit, first, first_bit, int64, without_first
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import Record, entry, kernel

FRAMES = 130  # each of 64 cards moves at most twice
MOST_STEPS = 160  # 32 faces in hand, each to its dark home or with one of four lifts
NONE = -1  # no card, no cell, or the hand
CARD, TARGET, LIFT = range(3)

FIELDS: Fields = {
    "deal": [
        *words("chain ends_with_stock players stock_size board"),
        *words("card owner", 64),  # by cell: the card that waits there, and the face whose home it is
        *words("homes stock", 32),  # by face, and by place
    ],
    "frames": [
        *words("waiting filled drawn mover lifted step_count", FRAMES),
        *words("hands", FRAMES, 8),
        *words("steps", FRAMES, MOST_STEPS, 3),
    ],
}


@kernel
def list_steps(deal: Read, frames: Written, k: int) -> int:
    """List the steps of frame k, and count them."""
    frames.step_count[k] = 0
    if frames.lifted[k] != NONE:
        _add_steps(deal, frames, k, frames.lifted[k], deal.chain != 0)
    elif not deal.ends_with_stock or frames.drawn[k] < deal.stock_size:
        hand = frames.hands[k, frames.mover[k]]
        hand &= ~(hand << 32)  # twins are one choice
        while hand:
            if deal.homes[first(hand) & 31] & ~(frames.waiting[k] | frames.filled[k]):
                _add_steps(deal, frames, k, first(hand), True)
            hand = without_first(hand)
        if not frames.step_count[k] and frames.drawn[k] < deal.stock_size:
            _add_steps(deal, frames, k, deal.stock[frames.drawn[k]], True)
    return int64(frames.step_count[k])


@kernel
def _add_steps(deal: Read, frames: Written, k: int, card: int, may_lift: bool) -> None:
    targets = deal.homes[card & 31] & ~(frames.waiting[k] | frames.filled[k])
    while True:
        lifts = beside(first_bit(targets)) & frames.waiting[k] if may_lift else 0
        while True:
            step = frames.steps[k, frames.step_count[k]]
            step[CARD] = card
            step[TARGET] = first(targets) if targets else NONE
            step[LIFT] = first(lifts) if lifts else NONE
            frames.step_count[k] += 1
            lifts = without_first(lifts)
            if not lifts:
                break
        targets = without_first(targets)
        if not targets:
            return


@kernel
def take_step(deal: Read, frames: Written, k: int, row: int) -> None:
    """Write into frame k + 1 the state after a step of frame k."""
    step, mover = frames.steps[k, row], frames.mover[k]
    card, target, lift = step[CARD], step[TARGET], step[LIFT]
    for player in range(deal.players):
        frames.hands[k + 1, player] = frames.hands[k, player]
    hand = frames.hands[k, mover]
    frames.drawn[k + 1] = frames.drawn[k] + (frames.lifted[k] == NONE and not hand & bit(card))
    frames.hands[k + 1, mover] = hand | bit(card) if target == NONE else hand & ~bit(card)
    frames.filled[k + 1] = frames.filled[k] | (0 if target == NONE else bit(target))
    if lift == NONE:
        frames.waiting[k + 1], frames.lifted[k + 1] = frames.waiting[k], NONE
        frames.mover[k + 1] = mover + 1 if mover + 1 < deal.players else 0
    else:
        frames.waiting[k + 1], frames.lifted[k + 1] = frames.waiting[k] & ~bit(lift), deal.card[lift]
        frames.mover[k + 1] = mover


@entry
def steps_after(memory: Record, k: int, row: int) -> int:
    """For Python's side: list frame k, having come to it by a step of the frame before, if there is one."""
    deal, frames = memory.deal, memory.frames
    if k:
        take_step(deal, frames, k - 1, row)
    return list_steps(deal, frames, k)
