"""The bot's search: alpha-beta with iterative deepening. It guesses and prunes, so no verdict rests on it."""

from typing import Any

import numpy as np

from solver.games.duels.kernel.board import LINES, PLIES, QUIET_TURNS, STACKS, lead, position_key, undo
from solver.games.duels.kernel.endings import (
    attacks_king,
    has_lost,
    is_settled,
    is_stalled,
    kings_of,
    times_seen,
)
from solver.games.duels.kernel.evaluation import CARD, evaluate, point_worth
from solver.games.duels.kernel.moves import NO_MOVE, gain, list_moves, list_moves_to, play
from solver.games.duels.kernel.ordering import (
    INFINITY,
    NOISY,
    OPEN,
    begin_node,
    count_node,
    is_finished,
    next_move,
)
from solver.games.duels.kernel.table import depth_in, look_up, move_in, remember, settled_value, value_in
from solver.kernels.bits import bit, int64
from solver.kernels.deal import STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry, kernel

WIN = 30_000  # less the plies that it takes
_SURE = WIN - PLIES
_LIKELY_WIN = 15_000
_CONTEMPT = 40  # the bot plays on when it is a little behind
_DEEPEST = 48
# Past the horizon: for so many plies a threat to the king is answered, and any capture is tried.
_ANSWERED_PLIES, _CAPTURE_PLIES = 3, 2
_REDUCED, _SCOUT, _FULL = range(3)  # the ever more careful searches that one move may get

FIELDS: list[tuple[Any, ...]] = [
    *((name, np.int64) for name in ("blur", "choice", "depth_reached")),
    ("stage", np.int64, PLIES),
    ("threatened", np.int64, PLIES),
]


@kernel
def _value_if_ended(deal: Record) -> int:
    ply = deal.ply
    if deal.kind != STACKS and has_lost(deal, deal.mover):
        return int(ply - WIN)
    ended = is_stalled(deal) or (deal.kind == STACKS and is_settled(deal))
    # Whoever chose to repeat a position of the search can do so again.
    if ended or times_seen(deal, ply) > times_seen(deal, int64(0)):
        ahead = lead(deal) if deal.kind == STACKS else 0
        if not ahead:
            return _CONTEMPT if ply & 1 else -_CONTEMPT
        worth = WIN - ply if ended else _LIKELY_WIN
        return int(worth if ahead > 0 else -worth)
    if deal.kind != STACKS and attacks_king(deal, deal.mover):
        return int(WIN - ply - 1)
    return OPEN


@kernel
def _open_past_horizon(deal: Record) -> int:
    """Only gains are tried here, so that a position is not judged in the middle of an exchange."""
    ply, standing = deal.ply, evaluate(deal)
    if standing >= deal.beta[ply] or deal.giveaway or ply >= PLIES - 2:
        return standing
    cells = int64(-1) if deal.kind == LINES else deal.side[1 - deal.mover]
    kings = kings_of(deal, 1 - deal.mover)
    if deal.depth[ply] <= -_CAPTURE_PLIES:
        if deal.kind == LINES:
            return standing
        cells &= bit(deal.played[ply - 1] & 63) | kings
    kept, wanted = 0, deal.alpha[ply] - standing - CARD
    for index in range(list_moves_to(deal, cells)):
        move = int64(deal.moves[ply, index])
        gained = gain(deal, move)
        if kings & bit(move & 63) or (gained > 0 and gained * point_worth(deal) > wanted):
            deal.moves[ply, kept] = move
            kept += 1
    if not kept:
        return standing
    deal.move_count[ply] = kept
    deal.alpha[ply] = max(deal.alpha[ply], standing)
    begin_node(deal, int64(NO_MOVE), standing)
    return OPEN


@kernel
def _open(deal: Record, table: Array) -> int:
    """The value of the position if it needs no search; else OPEN, with its moves ready."""
    ply, remembered = deal.ply, deal.choice
    count_node(deal)
    if ply:
        value = _value_if_ended(deal)
        if value != OPEN:
            return value
    deal.threatened[ply] = deal.kind != STACKS and attacks_king(deal, 1 - deal.mover)
    depth = deal.depth[ply]
    if depth <= 0 and (not deal.threatened[ply] or depth <= -_ANSWERED_PLIES):
        return _open_past_horizon(deal)
    # Near the end of the 100 turns, the same board is another position.
    deal.slot_key[ply] = position_key(deal) ^ max(0, deal.quiet[ply] + 12 - QUIET_TURNS)
    if ply:
        known = look_up(table, deal.slot_key[ply])
        remembered, value = move_in(known), value_in(known)
        if abs(value) > _SURE:
            value -= ply if value > 0 else -ply
        if depth_in(known) >= depth and settled_value(deal, known, value) != OPEN:
            return value
    deal.first_alpha[ply] = deal.alpha[ply]
    list_moves(deal)
    begin_node(deal, remembered, int64(-INFINITY))
    return OPEN


@kernel
def _aim_child(deal: Record, stage: int) -> None:
    """Set the depth and the window for the move that has just been played."""
    child = deal.ply
    ply = child - 1
    deal.stage[ply] = stage
    deal.depth[child] = deal.depth[ply] - 1
    if stage == _REDUCED:
        deal.depth[child] -= 2 if deal.tried[ply] > 12 and deal.depth[ply] > 3 else 1
    deal.beta[child] = -deal.alpha[ply]
    deal.alpha[child] = -deal.beta[ply] if stage == _FULL else -deal.alpha[ply] - 1


@kernel
def _first_stage(deal: Record) -> int:
    ply = deal.ply - 1
    tried, depth = deal.tried[ply], deal.depth[ply]
    if tried == 1 or depth <= 0:
        return _FULL
    if tried <= 3 or depth < 3 or deal.threatened[ply]:
        return _SCOUT
    if deal.kind == STACKS:
        return _REDUCED
    is_quiet = deal.priority[ply, tried - 1] < NOISY and not attacks_king(deal, 1 - deal.mover)
    return _REDUCED if is_quiet else _SCOUT


@kernel
def _search(deal: Record, table: Array, depth: int) -> int:
    """The root's value, or OPEN if the search was stopped. Depth 1 is always finished."""
    deal.depth[0], deal.alpha[0], deal.beta[0] = depth, -INFINITY, INFINITY
    while True:
        value = _open(deal, table)
        stage = -1
        while value != OPEN:
            if not deal.ply:
                return value
            ply, value = deal.ply - 1, -value
            if value > deal.alpha[ply] and (
                deal.stage[ply] == _REDUCED or (deal.stage[ply] == _SCOUT and value < deal.beta[ply])
            ):
                stage = deal.stage[ply] + 1
                break
            undo(deal)
            finished = is_finished(deal, value)
            if not ply:
                deal.choice, deal.answer = deal.best_move[0], deal.best[0]
            value = deal.best[ply] if finished else OPEN
            if finished and deal.depth[ply] > 0:
                # A win is stored as its distance from here, since another path may be longer.
                remember(deal, table, value + (ply if value > _SURE else -ply if value < -_SURE else 0))
        if depth > 1 and must_stop(deal):
            while deal.ply:
                undo(deal)
            return OPEN
        if stage < 0:
            play(deal, next_move(deal))
            stage = _first_stage(deal)
        _aim_child(deal, stage)


@entry
def choose(deal: Record, table: Array) -> int:
    """Deepen until the work is used up, and leave the move in `choice`. The game must be on, at ply 0."""
    for slot in range(len(table)):
        table[slot, 0] = 0
    for move in range(NO_MOVE + 1):
        deal.history[0, move] = deal.history[1, move] = 0
    for ply in range(PLIES):
        deal.killer[ply] = NO_MOVE
    deal.choice, deal.nodes = NO_MOVE, 0
    for depth in range(int64(1), _DEEPEST):
        value = _search(deal, table, depth)
        if value == OPEN:
            return STOPPED
        deal.depth_reached = depth
        if abs(value) >= WIN - depth or deal.move_count[0] == 1:
            break
    return WON
