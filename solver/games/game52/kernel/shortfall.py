"""Branch and bound for the fewest cards not at home in game 52, open or closed."""

from solver.games.game52.closed.steps import (
    CARD,
    FRAMES,
    LIFT,
    MOST_STEPS,
    NONE,
    TARGET,
    list_steps,
    take_step,
)
from solver.games.game52.kernel.matching import FIELDS as MATCHING_FIELDS
from solver.games.game52.kernel.matching import crowded_cards
from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import EVEN_RANKS, Mask, bit, int64, shift_down, size
from solver.kernels.deal import (
    LIGHT_FIRST,
    LOST,
    MATCHING,
    STOPPED,
    WON,
    Fields,
    Read,
    Written,
    must_stop,
    words,
)
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.table import clear_table, known_lost, remember_lost

FIELDS: Fields = {
    # `to_come` is by cards drawn: the light homes of the cards in the stock or held at first.
    # `too_late` is the light cell that could lift only in the last turn, under `end=stock`.
    "deal": [*words("astray too_late"), *words("to_come", 33)],
    # By frame: the dark homes of the cards that are still astray, and the step taken.
    "path": [*words("homes_of_astray row", FRAMES), *words("appeal", FRAMES, MOST_STEPS)],
    "matchings": [(name, MATCHING_FIELDS["matching"]) for name in ("of_astray", "of_blockers", "in_time")],
    "found": [*words("best floor"), *words("best_steps", FRAMES, 3)],
}

_TRIED = -1000


@entry
def search(memory: Record, table: Array, to_beat: int, floor: int) -> int:
    """As in game 65."""
    deal, frames, matchings = memory.deal, memory.frames, memory.matchings
    path, found, budget = memory.path, memory.found, memory.budget
    budget.nodes = found.length = 0
    matchings.of_astray.matched = matchings.of_blockers.matched = matchings.in_time.matched = 0
    found.best = to_beat
    clear_table(table, deal.techniques)
    _prepare(deal, frames, path)
    k, entering = int64(0), True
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
    """The cells that may yet lift a card: see `solver.games.game52.kernel.matching.lifters_of`."""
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
        return int64(0)
    astray, lifters = frames.waiting[k] & deal.astray, _lifters(deal, frames, k)
    staying = _left_over(matchings.of_astray, astray, lifters)
    if not staying and deal.too_late:
        return int64(crowded_cards(matchings.in_time, astray, lifters & ~deal.too_late) != 0)
    return staying and staying + _left_over(matchings.of_blockers, astray & ~path.homes_of_astray[k], lifters)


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
            path.appeal[k, row] = 10 - size(beside(bit(step[LIFT])) & lifters)
        else:
            path.appeal[k, row] = is_dark
        if is_dark and deal.chain and deal.homes[step[CARD] & 31] & lifters:
            if light_only:
                path.appeal[k, row] = _TRIED
            elif deal.ends_with_stock:
                path.appeal[k, row] = -1


@kernel
def _next_row(frames: Read, path: Written, k: int) -> int:
    best, highest = NONE, _TRIED
    for row in range(frames.step_count[k]):
        if path.appeal[k, row] > highest:
            best, highest = row, path.appeal[k, row]
    if best != NONE:
        path.appeal[k, best] = _TRIED
    return best
