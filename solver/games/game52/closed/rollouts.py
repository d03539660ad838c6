"""Rollouts of game 52 with hidden cards: after each candidate step, a quick blind policy plays on.

As in game 65, an unknown card is dealt only when it is turned, so that all candidates meet the same cards.
"""

import numpy as np

from solver.games.game52.closed.steps import FRAMES, LIFT, NONE, TARGET, list_steps, take_step
from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import bit, first, int64, size, without_first
from solver.kernels.chance import random_bits
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.tally import add_rollout, shuffle

# The policy's weights: for a step to a dark home, and for one that lifts. For the cell lifted: each other
# cell that could still lift it, and whether its owner has yet to come, or is in the mover's hand or another.
# For a card that is known: whether it will have to fill a light home that could have lifted.
_DARK, _LIFTS, _OTHER_LIFTERS, _OWNER_TO_COME, _OWNER_MINE, _OWNER_THEIRS, _WASTES_LIGHT = range(7)

FIELDS = [
    ("unknown", np.int64),  # cells
    ("unknown_in_stock", np.int64),  # places in the stock, as a mask
    # The unseen cards: those that must be in the layout, those that may be anywhere, those of the stock.
    ("unseen", np.int64, 64),
    *((name, np.int64) for name in ("anywhere_from", "anywhere_to", "unseen_count")),
    *((name, np.int64, 64) for name in ("sample", "cost", "whim")),
    ("weights", np.int64, 7),
    ("path", np.int64, FRAMES),  # the last rollout: the row of each frame's step
]


@kernel
def _appeal(deal: Record, k: int, row: int) -> int:
    target, lift, weights = deal.steps[k, row, TARGET], deal.steps[k, row, LIFT], deal.weights
    if lift == NONE:
        return int64(weights[_DARK] if target != NONE and not bit(target) & LIGHT else 0)
    empty = deal.board & ~(deal.waiting[k] | deal.filled[k] | bit(target))
    owner = deal.owner[lift]
    appeal = weights[_LIFTS] + weights[_OTHER_LIFTERS] * size(beside(bit(lift)) & empty) + deal.whim[lift]
    if deal.homes[owner] & empty:
        appeal += weights[_OWNER_TO_COME]
    for player in range(deal.players):
        if deal.hands[k, player] & (bit(owner) | bit(owner + 32)):
            appeal += weights[_OWNER_MINE if player == deal.mover[k] else _OWNER_THEIRS]
    if not deal.unknown & bit(lift) and not deal.chain:
        homes = deal.homes[deal.card[lift] & 31] & (empty | bit(lift))
        if homes and not homes & ~LIGHT:
            appeal += weights[_WASTES_LIGHT]
    return int64(appeal)


@kernel
def _roll_out(deal: Record, tally: Array, candidate: int) -> None:
    k, row, dealt = int64(0), candidate, 0
    while True:
        lift = deal.steps[k, row, LIFT]
        if lift != NONE and deal.unknown & bit(lift):
            deal.card[lift] = deal.sample[dealt]
            dealt += 1
        deal.path[k] = row
        take_step(deal, k, row)
        k += 1
        steps = list_steps(deal, k)
        if not steps:
            break
        best = -(1 << 62)
        for row in range(steps if steps > 1 else 0):
            best = max(best, _appeal(deal, k, row) * 256 + row)
        row = best & 255
    deal.length = k
    if deal.players == 1:
        at_home = _cards_at_home(deal, k, dealt)
        add_rollout(tally, candidate, at_home, at_home, at_home == size(deal.board))
        return
    own = worst = 0
    for player in range(deal.players):
        cost, hand = 0, deal.hands[k, player]
        while hand:
            cost += deal.cost[first(hand)]
            hand = without_first(hand)
        if player == deal.mover[0]:
            own = cost
        else:
            worst = max(worst, cost)
    # Only not losing counts. The margin tells moves apart once the game is decided.
    value = 16 * (int64(own < worst) - int64(own > worst)) + max(-4, min(4, worst - own))
    add_rollout(tally, candidate, value, own, own < worst)


@kernel
def _cards_at_home(deal: Record, k: int, dealt: int) -> int:
    at_home, cells = size(deal.filled[k]), deal.waiting[k]
    while cells:
        cell = first(cells)
        if deal.unknown & bit(cell):
            deal.card[cell] = deal.sample[dealt]
            dealt += 1
        at_home += deal.card[cell] & 31 == deal.owner[cell]
        cells = without_first(cells)
    return at_home


@kernel
def _deal_unseen(deal: Record) -> None:
    """Fill the stock, and leave the cards of the layout at the start of `deal.sample`."""
    for index in range(deal.unseen_count):
        deal.sample[index] = deal.unseen[index]
    dealt = size(deal.unknown)
    shuffle(deal, deal.sample, deal.anywhere_from, deal.anywhere_to)
    shuffle(deal, deal.sample, int64(0), dealt)
    shuffle(deal, deal.sample, dealt, deal.unseen_count)
    for place in range(deal.stock_size):
        if deal.unknown_in_stock & bit(place):
            deal.stock[place] = deal.sample[dealt]
            dealt += 1


@entry
def roll_out(deal: Record, rows: Array, tally: Array, samples: int) -> None:
    """Add to `tally` one rollout of each of the steps `rows` of frame 0 for each of `samples` deals."""
    for _ in range(samples):
        _deal_unseen(deal)
        for cell in range(64):
            deal.whim[cell] = random_bits(deal) & 7
        for row in rows:
            _roll_out(deal, tally, row)
