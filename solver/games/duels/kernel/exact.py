"""The search behind every verdict: plain alpha-beta to a fixed depth, with nothing guessed.

In the games with kings a position is worth 1 to `deal.attacker` if it can force a win in the plies that
are left, and else 0. In game 48 it is worth the lead after those plies, or at the end if that comes first.

Repetition makes a value depend on the way to a position, which a table must not forget.

With kings, only what the game had seen twice *before the search* counts as a draw. That gives the same
least number of moves. Fewer draws can only help the attacker. And on a quickest win the distance to the
end falls at every ply, while coming back to a position, with more quiet turns gone, cannot shorten it;
so that win meets no position twice, and none of the draws that were left out.

In game 48 a repetition may suit either side. It is counted in full, and the table's key holds every
position since the last landing.
"""

from typing import Any

import numpy as np

from solver.games.duels.kernel.board import LINE, QUIET_TURNS, STACKS, lead, position_key, undo
from solver.games.duels.kernel.endings import attacks_king, has_lost, is_over, kings_of, times_seen
from solver.games.duels.kernel.geometry import AROUND, STARS
from solver.games.duels.kernel.moves import PASS, gain, list_moves, list_moves_to, play, targets
from solver.games.duels.kernel.ordering import (
    INFINITY,
    OPEN,
    WORK_PER_NODE,
    begin_node,
    count_node,
    is_finished,
    next_move,
)
from solver.games.duels.kernel.table import depth_in, look_up, move_in, remember, settled_value, value_in
from solver.kernels.bits import bit, first, int64, without_first, wrapped_sum
from solver.kernels.chance import scramble
from solver.kernels.deal import STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry, kernel

FIELDS: list[tuple[Any, ...]] = [("attacker", np.int64), ("unpruned", np.int64)]  # the second is for tests


@kernel
def _is_drawn(deal: Record) -> bool:
    if deal.quiet[deal.ply] >= QUIET_TURNS:
        return True
    return bool(deal.span[deal.ply] > deal.ply and times_seen(deal, int64(0)) >= 2)


@kernel
def _is_safe_after(deal: Record, move: int) -> bool:
    count_node(deal)
    play(deal, move)
    safe = not attacks_king(deal, deal.mover) or has_lost(deal, deal.mover) or _is_drawn(deal)
    undo(deal)
    return safe


@kernel
def _survives_a_move(deal: Record) -> bool:
    """The defender's last turn, where most nodes are. Nearly any move will do, so they are not listed."""
    can_move = False
    for kings_first in range(2):
        sources = deal.side[deal.mover] & (~deal.down if kings_first else deal.down)
        while sources:
            cells = targets(deal, first(sources))
            while cells:
                can_move = True
                if _is_safe_after(deal, first(sources) << 6 | first(cells)):
                    return True
                cells = without_first(cells)
            sources = without_first(sources)
    return not can_move and _is_safe_after(deal, int64(PASS))


@kernel
def _cells_that_may_win_in_two(deal: Record) -> int:
    """Where the attacker's last move but one must end, or -1 for anywhere.

    If cards only step and none is ever uncovered, a threat can come only from a card that lands on or beside
    a king. After any other move, the defender is safe if a face-up card can step to an empty cell. One that
    can now still can after a move that ends out of line with it, for that neither removes nor blocks it.
    """
    if deal.slides or deal.overlay == LINE or deal.unpruned:
        return -1
    cells, empty = -1, ~(deal.side[0] | deal.side[1])
    cards = deal.side[1 - deal.mover] & ~deal.down
    while cards and cells:
        if AROUND[first(cards), 1] & empty:
            cells &= STARS[first(cards)] | bit(first(cards))
        cards = without_first(cards)
    kings = kings_of(deal, 1 - deal.mover)
    while kings:
        cells |= AROUND[first(kings), 1] | bit(first(kings))
        kings = without_first(kings)
    return int(cells)


@kernel
def _wins_in_two(deal: Record, cells: int) -> bool:
    for index in range(list_moves_to(deal, cells)):
        count_node(deal)
        play(deal, int64(deal.moves[deal.ply, index]))
        wins = not (_is_drawn(deal) or attacks_king(deal, deal.mover) or _survives_a_move(deal))
        undo(deal)
        if wins:
            return True
    return False


@kernel
def _plain_value_with_kings(deal: Record, depth: int) -> int:
    attacks = deal.mover == deal.attacker
    win = 1 if attacks else -1
    if has_lost(deal, 1 - deal.attacker):
        return win
    if depth <= 0 or has_lost(deal, deal.attacker) or _is_drawn(deal):
        return 0
    if attacks_king(deal, deal.mover):
        return win if attacks else 0
    # A side wins only by a move of its own, and the attacker's next one does not.
    if depth < (3 if attacks else 2):
        return 0
    if depth == 2:
        return 0 if _survives_a_move(deal) else win
    if depth == 3 and attacks:
        cells = _cells_that_may_win_in_two(deal)
        if cells != -1:
            return win if _wins_in_two(deal, cells) else 0
    return OPEN


@kernel
def _plain_value_of_stacks(deal: Record, depth: int) -> int:
    if depth <= 0 or is_over(deal):
        return lead(deal)
    if depth > 2 or deal.giveaway or deal.unpruned:
        return OPEN
    # No move lowers the mover's lead, and only a landing on an enemy raises it. So the last ply is worth its
    # largest gain, and the one before it no more than that.
    ply, value = deal.ply, lead(deal)
    if depth == 1 and value >= deal.beta[ply]:
        return value
    most = 0
    for index in range(list_moves_to(deal, deal.side[1 - deal.mover])):
        most = max(most, gain(deal, int64(deal.moves[ply, index])))
    deal.work += WORK_PER_NODE
    return value + most if depth == 1 or value + most <= deal.alpha[ply] else OPEN


@kernel
def _full_key(deal: Record, depth: int) -> int:
    """A key for all that the value depends on, but for the depth."""
    ply = deal.ply
    circumstances = deal.attacker + 2 * (deal.earlier >= 2 and deal.span[ply] > ply)
    if deal.quiet[ply] + depth >= QUIET_TURNS:
        circumstances += 4 * (deal.quiet[ply] + 1)
    key = position_key(deal) ^ scramble(scramble(circumstances + 1) ^ deal.decoys)
    if deal.kind == STACKS:
        for index in range(deal.earlier + ply - deal.span[ply], deal.earlier + ply):
            key = wrapped_sum(key, scramble(deal.seen[index]))
    return key


@kernel
def _open(deal: Record, table: Array) -> int:
    """The value of the position if it needs no search; else OPEN, with its moves ready."""
    ply = deal.ply
    depth = deal.depth[ply]
    count_node(deal)
    value = (
        _plain_value_of_stacks(deal, depth) if deal.kind == STACKS else _plain_value_with_kings(deal, depth)
    )
    if value != OPEN:
        return value
    deal.slot_key[ply] = _full_key(deal, depth)
    known = look_up(table, deal.slot_key[ply])
    if depth_in(known) == depth and not deal.unpruned:
        value = settled_value(deal, known, value_in(known))
    if value == OPEN:
        deal.first_alpha[ply] = deal.alpha[ply]
        list_moves(deal)
        begin_node(deal, move_in(known), int64(-INFINITY))
    return value


@entry
def exact_value(deal: Record, table: Array, depth: int, alpha: int, beta: int) -> int:
    """Leave the mover's value in `answer`. At or beyond `alpha` or `beta` it is only a bound."""
    root = deal.ply
    deal.depth[root], deal.alpha[root], deal.beta[root] = depth, alpha, beta
    while True:
        value = _open(deal, table)
        while value != OPEN:
            if deal.ply == root:
                deal.answer = value
                return WON
            undo(deal)
            if not is_finished(deal, -value):
                break
            value = deal.best[deal.ply]
            remember(deal, table, value)
        if must_stop(deal):
            while deal.ply > root:
                undo(deal)
            return STOPPED
        ply = deal.ply
        play(deal, next_move(deal))
        deal.depth[ply + 1] = deal.depth[ply] - 1
        deal.alpha[ply + 1], deal.beta[ply + 1] = -deal.beta[ply], -deal.alpha[ply]
