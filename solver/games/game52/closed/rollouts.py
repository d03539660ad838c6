"""Rollouts of game 52 with hidden cards: after each candidate step, a quick blind policy plays on.

As in game 65, an unknown card is dealt only when it is turned, so that all candidates meet the same cards.
"""

from solver.games.game52.closed.steps import FRAMES, LIFT, NONE, TARGET, list_steps, take_step
from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import bit, first, int64, size, without_first
from solver.kernels.chance import STREAM, random_bits
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.tally import add_rollout, shuffle

# The policy's weights: for a step to a dark home, and for one that lifts. For the cell lifted: each other
# cell that could still lift it, and whether its owner has yet to come, or is in the mover's hand or another.
# For a card that is known: whether it will have to fill a light home that could have lifted.
_DARK, _LIFTS, _OTHER_LIFTERS, _OWNER_TO_COME, _OWNER_MINE, _OWNER_THEIRS, _WASTES_LIGHT = range(7)

FIELDS: Fields = {
    "deal": [
        *words("unknown unknown_in_stock"),  # masks of cells, and of places in the stock
        # The unseen cards: those that must be in the layout, those that may be anywhere, those of the stock.
        *words("unseen cost", 64),
        *words("anywhere_from anywhere_to unseen_count"),
        *words("weights", 7),
    ],
    "trial": [*words("sample whim", 64), ("stream", STREAM)],
    "found": words("path", FRAMES),  # the last rollout: the row of each frame's step
}


@kernel
def _appeal(deal: Read, frames: Read, trial: Read, k: int, row: int) -> int:
    target, lift, weights = frames.steps[k, row, TARGET], frames.steps[k, row, LIFT], deal.weights
    if lift == NONE:
        return int64(weights[_DARK] if target != NONE and not bit(target) & LIGHT else 0)
    empty = deal.board & ~(frames.waiting[k] | frames.filled[k] | bit(target))
    owner = deal.owner[lift]
    appeal = weights[_LIFTS] + weights[_OTHER_LIFTERS] * size(beside(bit(lift)) & empty) + trial.whim[lift]
    if deal.homes[owner] & empty:
        appeal += weights[_OWNER_TO_COME]
    for player in range(deal.players):
        if frames.hands[k, player] & (bit(owner) | bit(owner + 32)):
            appeal += weights[_OWNER_MINE if player == frames.mover[k] else _OWNER_THEIRS]
    if not deal.unknown & bit(lift) and not deal.chain:
        homes = deal.homes[deal.card[lift] & 31] & (empty | bit(lift))
        if homes and not homes & ~LIGHT:
            appeal += weights[_WASTES_LIGHT]
    return int64(appeal)


@kernel
def _roll_out(
    deal: Written, frames: Written, trial: Read, found: Written, tally: Array, candidate: int
) -> None:
    k, row, dealt = int64(0), candidate, 0
    while True:
        lift = frames.steps[k, row, LIFT]
        if lift != NONE and deal.unknown & bit(lift):
            deal.card[lift] = trial.sample[dealt]
            dealt += 1
        found.path[k] = row
        take_step(deal, frames, k, row)
        k += 1
        steps = list_steps(deal, frames, k)
        if not steps:
            break
        best = -(1 << 62)
        for row in range(steps if steps > 1 else 0):
            best = max(best, _appeal(deal, frames, trial, k, row) * 256 + row)
        row = best & 255
    found.length = k
    if deal.players == 1:
        at_home = _cards_at_home(deal, frames, trial, k, dealt)
        add_rollout(tally, candidate, at_home, at_home, at_home == size(deal.board))
        return
    own = worst = 0
    for player in range(deal.players):
        cost, hand = 0, frames.hands[k, player]
        while hand:
            cost += deal.cost[first(hand)]
            hand = without_first(hand)
        if player == frames.mover[0]:
            own = cost
        else:
            worst = max(worst, cost)
    # Only not losing counts. The margin tells moves apart once the game is decided.
    value = 16 * (int64(own < worst) - int64(own > worst)) + max(-4, min(4, worst - own))
    add_rollout(tally, candidate, value, own, own < worst)


@kernel
def _cards_at_home(deal: Written, frames: Read, trial: Read, k: int, dealt: int) -> int:
    at_home, cells = size(frames.filled[k]), frames.waiting[k]
    while cells:
        cell = first(cells)
        if deal.unknown & bit(cell):
            deal.card[cell] = trial.sample[dealt]
            dealt += 1
        at_home += deal.card[cell] & 31 == deal.owner[cell]
        cells = without_first(cells)
    return at_home


@kernel
def _deal_unseen(deal: Written, trial: Written) -> None:
    """Fill the stock, and leave the cards of the layout at the start of `trial.sample`."""
    for index in range(deal.unseen_count):
        trial.sample[index] = deal.unseen[index]
    dealt = size(deal.unknown)
    shuffle(trial.stream, trial.sample, deal.anywhere_from, deal.anywhere_to)
    shuffle(trial.stream, trial.sample, int64(0), dealt)
    shuffle(trial.stream, trial.sample, dealt, deal.unseen_count)
    for place in range(deal.stock_size):
        if deal.unknown_in_stock & bit(place):
            deal.stock[place] = trial.sample[dealt]
            dealt += 1


@entry
def roll_out(memory: Record, rows: Array, tally: Array, samples: int) -> None:
    """Add to `tally` one rollout of each of the steps `rows` of frame 0 for each of `samples` deals."""
    deal, trial = memory.deal, memory.trial
    for _ in range(samples):
        _deal_unseen(deal, trial)
        for cell in range(64):
            trial.whim[cell] = random_bits(trial.stream) & 7
        for row in rows:
            _roll_out(deal, memory.frames, trial, memory.found, tally, row)
