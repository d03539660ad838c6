"""Branch and bound for the fewest cards not at home in game 52, open or closed."""

import numpy as np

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
from solver.games.game52.kernel.matching import crowded_cards
from solver.games.game52.kernel.steps import LIGHT, beside
from solver.kernels.bits import EVEN_RANKS, Mask, bit, int64, shift_down, size
from solver.kernels.deal import LIGHT_FIRST, LOST, MATCHING, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.table import clear_table, known_lost, remember_lost

FIELDS = [
    *((name, np.int64) for name in ("best", "floor", "astray")),
    ("to_come", np.int64, 33),  # by cards drawn: the light homes of the cards in the stock or held at first
    # By frame: the dark homes of the cards that are still astray, and the step taken.
    *((name, np.int64, FRAMES) for name in ("homes_of_astray", "row")),
    ("appeal", np.int64, (FRAMES, MOST_STEPS)),
    ("best_steps", np.int64, (FRAMES, 3)),
]

_TRIED = -1000


@entry
def search(deal: Record, table: Array, matchings: Array, to_beat: int, floor: int) -> int:
    """As in game 65. `matchings` is two records of `solver.games.game52.kernel.matching`."""
    deal.nodes = deal.length = matchings[0].matched = matchings[1].matched = 0
    deal.best = to_beat
    clear_table(deal, table)
    _prepare(deal)
    k, entering = int64(0), True
    deal.floor = max(floor, _least_shortfall(deal, matchings, k))
    while k >= 0:
        if deal.best <= deal.floor:
            return WON
        deal.work += 20
        if must_stop(deal):
            return STOPPED
        a, b = _packed(deal, k)
        if entering:
            entering = False
            deal.nodes += 1
            steps = list_steps(deal, k)
            if not steps:
                _keep_if_best(deal, k)
            elif steps > 1:
                deal.work += 150
                if known_lost(deal, table, a, b) or _least_shortfall(deal, matchings, k) >= deal.best:
                    k -= 1
                    continue
            _rate_steps(deal, k)
        row = _next_row(deal, k)
        if row == NONE:
            if deal.step_count[k] > 1:
                remember_lost(deal, table, a, b)
            k -= 1
            continue
        deal.row[k] = row
        take_step(deal, k, row)
        lifted_home = 0 if deal.lifted[k + 1] == NONE else deal.homes[deal.lifted[k + 1] & 31]
        deal.homes_of_astray[k + 1] = deal.homes_of_astray[k] & ~lifted_home
        k += 1
        entering = True
    return LOST


@kernel
def _prepare(deal: Record) -> None:
    deal.astray = deal.homes_of_astray[0] = held = 0
    for cell in range(64):
        if deal.waiting[0] & bit(cell) and deal.card[cell] & 31 != deal.owner[cell]:
            deal.astray |= bit(cell)
            deal.homes_of_astray[0] |= deal.homes[deal.card[cell] & 31] & ~LIGHT
    for card in range(64):
        if deal.hands[0, 0] & bit(card):
            held |= deal.homes[card & 31] & LIGHT
    deal.to_come[deal.stock_size] = held
    for drawn in range(deal.stock_size - 1, -1, -1):
        deal.to_come[drawn] = deal.to_come[drawn + 1] | deal.homes[deal.stock[drawn] & 31] & LIGHT


@kernel
def _packed(deal: Record, k: int) -> tuple[int, int]:
    """A state in two words. The hand is the cards that are nowhere else."""
    dark = deal.filled[k] & ~LIGHT
    folded = (dark | shift_down(dark, 8)) & EVEN_RANKS
    lifted = 0 if deal.lifted[k] == NONE else (deal.lifted[k] & 31) + 1
    return deal.waiting[k] | deal.filled[k] & LIGHT, folded | deal.drawn[k] << 8 | lifted << 24


@kernel
def _lifters(deal: Record, k: int) -> Mask:
    """The cells that may yet lift a card: see `solver.games.game52.kernel.matching.lifters_of`."""
    return int64((LIGHT if deal.chain else deal.to_come[deal.drawn[k]]) & deal.board & ~deal.filled[k])


@kernel
def _least_shortfall(deal: Record, matchings: Array, k: int) -> int:
    """A lower bound on the cards that will not get home.

    Each cell lifts once, so the cards that get lifted are matched to cells, and those that the largest
    matching leaves over stay astray. One that stays also blocks its cell's owner, which is a second card
    lost unless the owner is astray too. The same count over just the cells whose owner is not astray now
    says how many such second cards there must be.
    """
    if not deal.techniques & MATCHING:
        return int64(0)
    astray, lifters = deal.waiting[k] & deal.astray, _lifters(deal, k)
    staying = _left_over(matchings[0], astray, lifters)
    return staying and staying + _left_over(matchings[1], astray & ~deal.homes_of_astray[k], lifters)


@kernel
def _left_over(matching: Record, cards: Mask, lifters: Mask) -> int:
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
def _keep_if_best(deal: Record, k: int) -> None:
    shortfall = size(deal.board) - size(deal.filled[k] | deal.waiting[k] & ~deal.astray)
    if shortfall < deal.best:
        deal.best, deal.length = shortfall, k
        for frame in range(k):
            for part in range(3):
                deal.best_steps[frame, part] = deal.steps[frame, deal.row[frame], part]


@kernel
def _rate_steps(deal: Record, k: int) -> None:
    """First the lifts of the astray cards that fewest other cells could lift; then the dark homes."""
    lifters = _lifters(deal, k)
    for row in range(deal.step_count[k]):
        step = deal.steps[k, row]
        is_dark = step[TARGET] != NONE and not bit(step[TARGET]) & LIGHT
        if step[LIFT] != NONE and bit(step[LIFT]) & deal.astray:
            deal.appeal[k, row] = 10 - size(beside(bit(step[LIFT])) & lifters)
        else:
            deal.appeal[k, row] = is_dark
        # Under `chain` a light home loses nothing. Take any play, and let each light cell lift the card
        # that it lifted there, or any other if that one is gone. By induction along that play, each of its
        # cards is still lifted, and the score depends only on which cards are.
        if is_dark and deal.chain and deal.techniques & LIGHT_FIRST and deal.homes[step[CARD] & 31] & lifters:
            deal.appeal[k, row] = _TRIED


@kernel
def _next_row(deal: Record, k: int) -> int:
    best, highest = NONE, _TRIED
    for row in range(deal.step_count[k]):
        if deal.appeal[k, row] > highest:
            best, highest = row, deal.appeal[k, row]
    if best != NONE:
        deal.appeal[k, best] = _TRIED
    return best
