"""The kernels for best scores of game 52, and for the game with hidden cards or several players.

In order: their rules; the search for the fewest cards not at home; and rollouts.
"""

from solver.games.game52.moves import LIGHT, MATCHING_FIELDS, beside, crowded_cards
from solver.kernels.bits import (
    EVEN_RANKS,
    Mask,
    bit,
    first,
    first_bit,
    int64,
    shift_down,
    size,
    without_first,
)
from solver.kernels.chance import STREAM, add_rollout, random_bits, shuffle
from solver.kernels.deal import (
    LIGHT_FIRST,
    LOST,
    MATCHING,
    STOPPED,
    WON,
    Fields,
    Read,
    Written,
    layout,
    must_stop,
    words,
)
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.table import clear_table, known_lost, remember_lost

# --- The rules, as a stack of frames. A step is a `Place` or a `Land`.
#
# A card is a number: its face, plus 32 for the second of the two. The cards that wait to be lifted are the
# face-down ones, or with an open layout the astray ones, so these are the rules of the open game as well.
#
# `moves.py` has the rules too. It is far quicker for a verdict because it keeps only faces and one hand,
# and takes every waiting card to be astray. Face-down cards and several players break all three.

FRAMES = 130  # each of 64 cards moves at most twice
MOST_STEPS = 160  # 32 faces in hand, each to its dark home or with one of four lifts
NONE = -1  # no card, no cell, or the hand
CARD, TARGET, LIFT = range(3)

CLOSED_FIELDS: Fields = {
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


# --- Branch and bound for the fewest cards not at home in game 52, open or closed.

SHORTFALL_FIELDS: Fields = {
    # `to_come` is by cards drawn: the light homes of the cards in the stock or held at first.
    # `too_late` is the light cell that could lift only in the last turn, under `end=stock`.
    "deal": [*words("astray too_late"), *words("to_come", 33)],
    # By frame: the dark homes of the cards that are still astray, and the step taken.
    "path": [*words("homes_of_astray row", FRAMES), *words("priority", FRAMES, MOST_STEPS)],
    "matchings": [
        (name, layout(MATCHING_FIELDS)["matching"]) for name in ("of_astray", "of_blockers", "in_time")
    ],
    "found": [*words("best floor"), *words("best_steps", FRAMES, 3)],
}

_TRIED = -1000


@entry
def search(memory: Record, table: Array, to_beat: int, floor: int) -> int:
    """Look for play with a shortfall below `to_beat`, given that none is below `floor`.

    Unless it is STOPPED, no play does better than `found.best`.
    """
    deal, frames, matchings = memory.deal, memory.frames, memory.matchings
    path, found, budget = memory.path, memory.found, memory.budget
    budget.nodes = found.length = 0
    matchings.of_astray.matched = matchings.of_blockers.matched = matchings.in_time.matched = 0
    found.best = to_beat
    clear_table(table, deal.techniques)
    _prepare(deal, frames, path)
    k, entering = 0, True
    found.floor = max(floor, _least_shortfall(deal, frames, matchings, path, k))
    while k >= 0:
        if found.best <= found.floor:
            return WON
        budget.work += 20
        if must_stop(budget):
            return STOPPED
        a, b = _packed(frames, k)
        if entering:
            entering = False
            budget.nodes += 1
            steps = list_steps(deal, frames, k)
            if not steps:
                _keep_if_best(deal, frames, path, found, k)
            elif steps > 1:
                budget.work += 150
                if (
                    known_lost(table, a, b)
                    or _least_shortfall(deal, frames, matchings, path, k) >= found.best
                ):
                    k -= 1
                    continue
            _rate_steps(deal, frames, path, k, found.best)
        row = _next_row(frames, path, k)
        if row == NONE:
            if frames.step_count[k] > 1:
                remember_lost(table, a, b)
            k -= 1
            continue
        path.row[k] = row
        take_step(deal, frames, k, row)
        lifted_home = 0 if frames.lifted[k + 1] == NONE else deal.homes[frames.lifted[k + 1] & 31]
        path.homes_of_astray[k + 1] = path.homes_of_astray[k] & ~lifted_home
        k += 1
        entering = True
    return LOST


@kernel
def _prepare(deal: Written, frames: Read, path: Written) -> None:
    deal.astray = path.homes_of_astray[0] = held = 0
    for cell in range(64):
        if frames.waiting[0] & bit(cell) and deal.card[cell] & 31 != deal.owner[cell]:
            deal.astray |= bit(cell)
            path.homes_of_astray[0] |= deal.homes[deal.card[cell] & 31] & ~LIGHT
    for card in range(64):
        if frames.hands[0, 0] & bit(card):
            held |= deal.homes[card & 31] & LIGHT
    deal.to_come[deal.stock_size] = held
    for drawn in range(deal.stock_size - 1, -1, -1):
        deal.to_come[drawn] = deal.to_come[drawn + 1] | deal.homes[deal.stock[drawn] & 31] & LIGHT
    deal.too_late = 0
    if deal.ends_with_stock and deal.stock_size and not deal.chain:
        deal.too_late = deal.to_come[deal.stock_size - 1] & ~held


@kernel
def _packed(frames: Read, k: int) -> tuple[int, int]:
    """A state in two words. The hand is the cards that are nowhere else."""
    dark = frames.filled[k] & ~LIGHT
    folded = (dark | shift_down(dark, 8)) & EVEN_RANKS
    lifted = 0 if frames.lifted[k] == NONE else (frames.lifted[k] & 31) + 1
    return frames.waiting[k] | frames.filled[k] & LIGHT, folded | frames.drawn[k] << 8 | lifted << 24


@kernel
def _lifters(deal: Read, frames: Read, k: int) -> Mask:
    """The cells that may yet lift a card: see `solver.games.game52.moves.lifters_of`."""
    return int64((LIGHT if deal.chain else deal.to_come[frames.drawn[k]]) & deal.board & ~frames.filled[k])


@kernel
def _least_shortfall(deal: Read, frames: Read, matchings: Written, path: Read, k: int) -> int:
    """A lower bound on the cards that will not get home.

    Each cell lifts once, so the cards that get lifted are matched to cells, and those that the largest
    matching leaves over stay astray. One that stays also blocks its cell's owner, which is a second card
    lost unless the owner is astray too. The same count over just the cells whose owner is not astray now
    says how many such second cards there must be. Under `end=stock` a win also lifts no astray card in its
    last turn: see `puzzles.games.game52.witness`.
    """
    if not deal.techniques & MATCHING:
        return 0
    astray, lifters = frames.waiting[k] & deal.astray, _lifters(deal, frames, k)
    staying = _left_over(matchings.of_astray, astray, lifters)
    if not staying and deal.too_late:
        return int64(crowded_cards(matchings.in_time, astray, lifters & ~deal.too_late) != 0)
    if not staying:
        return 0
    return staying + _left_over(matchings.of_blockers, astray & ~path.homes_of_astray[k], lifters)


@kernel
def _left_over(matching: Written, cards: Mask, lifters: Mask) -> int:
    """A card that finds no path to a free cell never will, so each that fails is set aside and counted."""
    left = size(cards & ~beside(lifters))
    cards &= beside(lifters)
    while True:
        crowded = crowded_cards(matching, cards, lifters)
        if not crowded:
            return left
        cards &= ~crowded | matching.matched
        left += 1


@kernel
def _keep_if_best(deal: Read, frames: Read, path: Read, found: Written, k: int) -> None:
    shortfall = size(deal.board) - size(frames.filled[k] | frames.waiting[k] & ~deal.astray)
    if shortfall < found.best:
        found.best, found.length = shortfall, k
        for frame in range(k):
            for part in range(3):
                found.best_steps[frame, part] = frames.steps[frame, path.row[frame], part]


@kernel
def _rate_steps(deal: Read, frames: Read, path: Written, k: int, to_beat: int) -> None:
    """First the lifts of the astray cards that fewest other cells could lift; then the dark homes."""
    lifters = _lifters(deal, frames, k)
    # Under `chain` a light home loses nothing. Take any play, and let each light cell lift the card that
    # it lifted there, or any other if that one is gone. By induction along that play, each of its cards is
    # still lifted, and the score depends only on which cards are. Under `end=stock` that holds for wins
    # alone: a card that is lifted late may find its home cleared, where it would have stayed in the hand.
    light_only = deal.chain and deal.techniques & LIGHT_FIRST and (to_beat == 1 or not deal.ends_with_stock)
    for row in range(frames.step_count[k]):
        step = frames.steps[k, row]
        is_dark = step[TARGET] != NONE and not bit(step[TARGET]) & LIGHT
        if step[LIFT] != NONE and bit(step[LIFT]) & deal.astray:
            path.priority[k, row] = 10 - size(beside(bit(step[LIFT])) & lifters)
        else:
            path.priority[k, row] = is_dark
        if is_dark and deal.chain and deal.homes[step[CARD] & 31] & lifters:
            if light_only:
                path.priority[k, row] = _TRIED
            elif deal.ends_with_stock:
                path.priority[k, row] = -1


@kernel
def _next_row(frames: Read, path: Written, k: int) -> int:
    best, highest = NONE, _TRIED
    for row in range(frames.step_count[k]):
        if path.priority[k, row] > highest:
            best, highest = row, path.priority[k, row]
    if best != NONE:
        path.priority[k, best] = _TRIED
    return best


# --- Rollouts of game 52 with hidden cards: after each candidate step, a quick blind policy plays on.
#
# As in game 65, an unknown card is dealt only when it is turned, so that all candidates meet the same cards.

# The policy's weights: for a step to a dark home, and for one that lifts. For the cell lifted: each other
# cell that could still lift it, and whether its owner has yet to come, or is in the mover's hand or another.
# For a card that is known: whether it will have to fill a light home that could have lifted.
_DARK, _LIFTS, _OTHER_LIFTERS, _OWNER_TO_COME, _OWNER_MINE, _OWNER_THEIRS, _WASTES_LIGHT = range(7)

ROLLOUT_FIELDS: Fields = {
    "deal": [
        *words("unknown unknown_in_stock"),  # masks of cells, and of places in the stock
        # The unseen cards: those that must be in the layout, those that may be anywhere, those of the stock.
        *words("unseen cost", 64),
        *words("anywhere_from anywhere_to unseen_count"),
        *words("weights", 7),
    ],
    "trial": [*words("sample noise", 64), ("stream", STREAM)],
    "found": words("path", FRAMES),  # the last rollout: the row of each frame's step
}


@kernel
def _policy_score(deal: Read, frames: Read, trial: Read, k: int, row: int) -> int:
    target, lift, weights = frames.steps[k, row, TARGET], frames.steps[k, row, LIFT], deal.weights
    if lift == NONE:
        return int64(weights[_DARK] if target != NONE and not bit(target) & LIGHT else 0)
    empty = deal.board & ~(frames.waiting[k] | frames.filled[k] | bit(target))
    owner = deal.owner[lift]
    priority = weights[_LIFTS] + weights[_OTHER_LIFTERS] * size(beside(bit(lift)) & empty) + trial.noise[lift]
    if deal.homes[owner] & empty:
        priority += weights[_OWNER_TO_COME]
    for player in range(deal.players):
        if frames.hands[k, player] & (bit(owner) | bit(owner + 32)):
            priority += weights[_OWNER_MINE if player == frames.mover[k] else _OWNER_THEIRS]
    if not deal.unknown & bit(lift) and not deal.chain:
        homes = deal.homes[deal.card[lift] & 31] & (empty | bit(lift))
        if homes and not homes & ~LIGHT:
            priority += weights[_WASTES_LIGHT]
    return int64(priority)


@kernel
def _roll_out(
    deal: Written, frames: Written, trial: Read, found: Written, tally: Array, candidate: int
) -> None:
    k, row, dealt = 0, candidate, 0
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
            best = max(best, _policy_score(deal, frames, trial, k, row) * 256 + row)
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
    shuffle(trial.stream, trial.sample, 0, dealt)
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
            trial.noise[cell] = random_bits(trial.stream) & 7
        for row in rows:
            _roll_out(deal, memory.frames, trial, memory.found, tally, row)
