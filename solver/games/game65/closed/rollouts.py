"""Rollouts of closed game 65: after each candidate move, a quick policy plays on and sees only what shows.

A search that saw the whole sample would count on turning just the right cards, and so rate alike moves
that differ much for a blind player. Unknown cards are dealt in the order in which they are turned, and not
to cells. The odds are the same, and every candidate meets the same cards, which cancels much of the luck.
"""

from solver.games.game65.closed.lines import list_removals, show, standing_cards
from solver.kernels.bits import Mask, bit, first, int64, size, without_first
from solver.kernels.chance import STREAM, random_bits
from solver.kernels.deal import Fields, Read, Written, words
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

FIELDS: Fields = {
    "deal": [
        *words("up down unknown players mover unseen_count horizon"),
        *words("weights", 7),
        *words("near far", 64),
        *words("taken_before", 8),
    ],
    "trial": [*words("candidates", MOST_MOVES, 5), *words("unseen whim", 64), ("stream", STREAM)],
    # The last rollout. A row of `path` has the cell turned, the cards removed and the target.
    "found": [*words("taken", 8), *words("path", 64, 3)],
}

_WIN_BONUS = 4  # in cards: near the end, being ahead matters more than by how much


@kernel
def _appeal(deal: Read, cell: int, up: Mask, down: Mask) -> int:
    near, weights = deal.near[cell], deal.weights
    return int64(
        weights[_NEAR_UP] * size(near & up)
        + weights[_NEAR_DOWN] * size(near & down)
        + weights[_NEAR_EMPTY] * size(near & deal.board & ~(up | down))
        + weights[_FAR_UP] * size(deal.far[cell] & up)
    )


@kernel
def _cell_to_turn(deal: Read, trial: Read, up: Mask, down: Mask) -> int:
    best, cells = -(1 << 62), down
    while cells:
        cell = first(cells)
        best = max(best, (_appeal(deal, cell, up, down) + trial.whim[cell]) * 64 + cell)
        cells = without_first(cells)
    return best & 63


@kernel
def _best_removal(deal: Read, removals: Read, rows: int, up: Mask, down: Mask) -> int:
    best, weights = -(1 << 62), deal.weights
    for row in range(rows):
        cards = removals.removed[row] & up
        worth, staying = weights[_CARDS] * size(cards), up & ~cards
        while cards:
            near = deal.near[first(cards)]
            worth += weights[_LEAVES_DOWN] * size(near & down) + weights[_LEAVES_UP] * size(near & staying)
            cards = without_first(cards)
        best = max(best, worth * 1024 + row)
    return best & 1023


@kernel
def _forget_turned(deal: Read, faces: Written) -> None:
    for suit in range(4):
        faces.of_suit[suit] &= deal.up
    for value in range(8, 16):
        faces.of_value[value] &= deal.up


@kernel
def _roll_out(
    deal: Read, faces: Written, removals: Written, trial: Read, found: Written, tally: Array, row: int
) -> None:
    candidate = trial.candidates[row]
    _forget_turned(deal, faces)
    for player in range(deal.players):
        found.taken[player] = deal.taken_before[player]
    found.taken[deal.mover] += size(candidate[REMOVES])
    found.taken[candidate[NEXT_TAKER]] += size(candidate[_LEFT_STANDING])
    up, down = deal.up & ~(candidate[REMOVES] | candidate[_LEFT_STANDING]), deal.down
    player, cell = candidate[NEXT_PLAYER], candidate[TURNS]
    turns = dealt = 0
    while down and turns < deal.horizon:
        if turns or cell == NO_CELL:
            cell = _cell_to_turn(deal, trial, up, down)
        down &= ~bit(cell)
        is_unknown = deal.unknown & bit(cell) != 0
        show(faces, cell, trial.unseen[dealt] if is_unknown else faces.face[cell])
        dealt += is_unknown
        rows = list_removals(deal, faces, removals, cell, up, down)
        chosen = _best_removal(deal, removals, rows, up, down) if rows > 1 else 0
        removed = removals.removed[chosen] if rows else 0
        found.path[turns, 0], found.path[turns, 1], found.path[turns, 2] = (
            cell,
            removed,
            removals.target[chosen],
        )
        up = (up | bit(cell)) & ~removed
        found.taken[player] += size(removed)
        player = player + 1 if player + 1 < deal.players else 0
        turns += 1
    found.length = turns
    if deal.players == 1:
        add_rollout(tally, row, -size(up | down), size(up | down), not up | down)
        return
    own, most, least = found.taken[deal.mover], 0, 64
    for other in range(deal.players):
        if other != deal.mover:
            most, least = max(most, found.taken[other]), min(least, found.taken[other])
    bonus = 0 if down else _WIN_BONUS * (int64(own > most) - int64(own < most))
    add_rollout(tally, row, own - most + bonus, own, own >= most and own > least)


@kernel
def _show_start(deal: Read, faces: Written) -> None:
    for index in range(24):
        faces.of_suit[index & 3] = faces.of_value[index] = 0
    for cell in range(64):
        if deal.up & bit(cell):
            show(faces, cell, faces.face[cell])


@entry
def roll_out(memory: Record, rows: Array, tally: Array, samples: int) -> None:
    """Add to `tally` one rollout of each of the candidates `rows` for each of `samples` deals."""
    deal, faces, removals, trial = memory.deal, memory.faces, memory.removals, memory.trial
    _show_start(deal, faces)
    for row in rows:
        up = deal.up & ~trial.candidates[row, REMOVES]
        trial.candidates[row, _LEFT_STANDING] = standing_cards(deal, faces, removals, up)
    for _ in range(samples):
        shuffle(trial.stream, trial.unseen, int64(0), deal.unseen_count)
        for cell in range(64):
            trial.whim[cell] = random_bits(trial.stream) & 7
        for row in rows:
            _roll_out(deal, faces, removals, trial, memory.found, tally, row)


@entry
def removals_of(memory: Record, turned: int) -> int:
    """For Python's side: `list_removals` in the loaded position."""
    deal, faces = memory.deal, memory.faces
    _show_start(deal, faces)
    return list_removals(deal, faces, memory.removals, turned, deal.up & ~bit(turned), deal.down)
