"""Rollouts of closed game 65: after each candidate move, a quick policy plays on and sees only what shows.

A search that saw the whole sample would count on turning just the right cards, and so rate alike moves
that differ much for a blind player. Unknown cards are dealt in the order in which they are turned, and not
to cells. The odds are the same, and every candidate meets the same cards, which cancels much of the luck.
"""

import numpy as np

from solver.games.game65.closed.lines import list_removals, show, standing_cards
from solver.kernels.bits import Mask, bit, first, int64, size, without_first
from solver.kernels.chance import random_bits
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.tally import add_rollout, shuffle

MOST_MOVES = 256
NO_CELL = -1
# A candidate: the cards that it removes, the cell that it turns, who turns the next card, and who is the
# first that may take the lines which it leaves standing.
REMOVES, TURNS, NEXT_PLAYER, NEXT_TAKER, _LEFT_STANDING = range(5)
# The policy's weights. For a cell to turn: each card or gap beside it, and each face-up card two cells
# away. For a removal: each card that goes, and each face-down or face-up card beside those.
_NEAR_UP, _NEAR_DOWN, _NEAR_EMPTY, _FAR_UP, _CARDS, _LEAVES_DOWN, _LEAVES_UP = range(7)

FIELDS = [
    *((name, np.int64) for name in ("up", "down", "unknown", "players", "mover", "unseen_count", "horizon")),
    ("candidates", np.int64, (MOST_MOVES, 5)),
    ("weights", np.int64, 7),
    *((name, np.int64, 64) for name in ("unseen", "near", "far", "whim")),
    *((name, np.int64, 8) for name in ("taken_before", "taken")),
    ("path", np.int64, (64, 3)),  # the last rollout: the cell turned, the cards removed and the target
]

_WIN_BONUS = 4  # in cards: near the end, being ahead matters more than by how much


@kernel
def _appeal(deal: Record, cell: int, up: Mask, down: Mask) -> int:
    near, weights = deal.near[cell], deal.weights
    return int64(
        weights[_NEAR_UP] * size(near & up)
        + weights[_NEAR_DOWN] * size(near & down)
        + weights[_NEAR_EMPTY] * size(near & deal.board & ~(up | down))
        + weights[_FAR_UP] * size(deal.far[cell] & up)
    )


@kernel
def _cell_to_turn(deal: Record, up: Mask, down: Mask) -> int:
    best, cells = -(1 << 62), down
    while cells:
        cell = first(cells)
        best = max(best, (_appeal(deal, cell, up, down) + deal.whim[cell]) * 64 + cell)
        cells = without_first(cells)
    return best & 63


@kernel
def _best_removal(deal: Record, rows: int, up: Mask, down: Mask) -> int:
    best, weights = -(1 << 62), deal.weights
    for row in range(rows):
        cards = deal.removed[row] & up
        worth, staying = weights[_CARDS] * size(cards), up & ~cards
        while cards:
            near = deal.near[first(cards)]
            worth += weights[_LEAVES_DOWN] * size(near & down) + weights[_LEAVES_UP] * size(near & staying)
            cards = without_first(cards)
        best = max(best, worth * 1024 + row)
    return best & 1023


@kernel
def _forget_turned(deal: Record) -> None:
    for suit in range(4):
        deal.of_suit[suit] &= deal.up
    for value in range(8, 16):
        deal.of_value[value] &= deal.up


@kernel
def _roll_out(deal: Record, tally: Array, row: int) -> None:
    candidate = deal.candidates[row]
    _forget_turned(deal)
    for player in range(deal.players):
        deal.taken[player] = deal.taken_before[player]
    deal.taken[deal.mover] += size(candidate[REMOVES])
    deal.taken[candidate[NEXT_TAKER]] += size(candidate[_LEFT_STANDING])
    up, down = deal.up & ~(candidate[REMOVES] | candidate[_LEFT_STANDING]), deal.down
    player, cell = candidate[NEXT_PLAYER], candidate[TURNS]
    turns = dealt = 0
    while down and turns < deal.horizon:
        if turns or cell == NO_CELL:
            cell = _cell_to_turn(deal, up, down)
        down &= ~bit(cell)
        is_unknown = deal.unknown & bit(cell) != 0
        show(deal, cell, deal.unseen[dealt] if is_unknown else deal.face[cell])
        dealt += is_unknown
        rows = list_removals(deal, cell, up, down)
        chosen = _best_removal(deal, rows, up, down) if rows > 1 else 0
        removed = deal.removed[chosen] if rows else 0
        deal.path[turns, 0], deal.path[turns, 1], deal.path[turns, 2] = cell, removed, deal.target[chosen]
        up = (up | bit(cell)) & ~removed
        deal.taken[player] += size(removed)
        player = player + 1 if player + 1 < deal.players else 0
        turns += 1
    deal.length = turns
    if deal.players == 1:
        add_rollout(tally, row, -size(up | down), size(up | down), not up | down)
        return
    own, most, least = deal.taken[deal.mover], 0, 64
    for other in range(deal.players):
        if other != deal.mover:
            most, least = max(most, deal.taken[other]), min(least, deal.taken[other])
    bonus = 0 if down else _WIN_BONUS * (int64(own > most) - int64(own < most))
    add_rollout(tally, row, own - most + bonus, own, own >= most and own > least)


@kernel
def _show_start(deal: Record) -> None:
    for index in range(24):
        deal.of_suit[index & 3] = deal.of_value[index] = 0
    for cell in range(64):
        if deal.up & bit(cell):
            show(deal, cell, deal.face[cell])


@entry
def roll_out(deal: Record, rows: Array, tally: Array, samples: int) -> None:
    """Add to `tally` one rollout of each of the candidates `rows` for each of `samples` deals."""
    _show_start(deal)
    for row in rows:
        up = deal.up & ~deal.candidates[row, REMOVES]
        deal.candidates[row, _LEFT_STANDING] = standing_cards(deal, up)
    for _ in range(samples):
        shuffle(deal, deal.unseen, int64(0), deal.unseen_count)
        for cell in range(64):
            deal.whim[cell] = random_bits(deal) & 7
        for row in rows:
            _roll_out(deal, tally, row)


@entry
def removals_of(deal: Record, turned: int) -> int:
    """For Python's side: `list_removals` in the loaded position."""
    _show_start(deal)
    return list_removals(deal, turned, deal.up & ~bit(turned), deal.down)
