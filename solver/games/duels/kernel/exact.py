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
from solver.kernels.deal import STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel

FIELDS: Fields = {"deal": words("attacker unpruned")}  # the second is for tests


@kernel
def _is_drawn(board: Read) -> bool:
    if board.quiet[board.ply] >= QUIET_TURNS:
        return True
    return bool(board.span[board.ply] > board.ply and times_seen(board, int64(0)) >= 2)


@kernel
def _is_safe_after(deal: Read, board: Written, budget: Written, move: int) -> bool:
    count_node(budget)
    play(deal, board, move)
    safe = (
        not attacks_king(deal, board, board.mover) or has_lost(deal, board, board.mover) or _is_drawn(board)
    )
    undo(deal, board)
    return safe


@kernel
def _survives_a_move(deal: Read, board: Written, budget: Written) -> bool:
    """The defender's last turn, where most nodes are. Nearly any move will do, so they are not listed."""
    can_move = False
    for kings_first in range(2):
        sources = board.side[board.mover] & (~board.down if kings_first else board.down)
        while sources:
            cells = targets(deal, board, first(sources))
            while cells:
                can_move = True
                if _is_safe_after(deal, board, budget, first(sources) << 6 | first(cells)):
                    return True
                cells = without_first(cells)
            sources = without_first(sources)
    return not can_move and _is_safe_after(deal, board, budget, int64(PASS))


@kernel
def _cells_that_may_win_in_two(deal: Read, board: Read) -> int:
    """Where the attacker's last move but one must end, or -1 for anywhere.

    If cards only step and none is ever uncovered, a threat can come only from a card that lands on or beside
    a king. After any other move, the defender is safe if a face-up card can step to an empty cell. One that
    can now still can after a move that ends out of line with it, for that neither removes nor blocks it.
    """
    if deal.slides or deal.overlay == LINE or deal.unpruned:
        return -1
    cells, empty = -1, ~(board.side[0] | board.side[1])
    cards = board.side[1 - board.mover] & ~board.down
    while cards and cells:
        if AROUND[first(cards), 1] & empty:
            cells &= STARS[first(cards)] | bit(first(cards))
        cards = without_first(cards)
    kings = kings_of(board, 1 - board.mover)
    while kings:
        cells |= AROUND[first(kings), 1] | bit(first(kings))
        kings = without_first(kings)
    return int(cells)


@kernel
def _wins_in_two(deal: Read, board: Written, tree: Written, budget: Written, cells: int) -> bool:
    for index in range(list_moves_to(deal, board, tree, cells)):
        count_node(budget)
        play(deal, board, int64(tree.moves[board.ply, index]))
        wins = not (
            _is_drawn(board)
            or attacks_king(deal, board, board.mover)
            or _survives_a_move(deal, board, budget)
        )
        undo(deal, board)
        if wins:
            return True
    return False


@kernel
def _plain_value_with_kings(deal: Read, board: Written, tree: Written, budget: Written, depth: int) -> int:
    attacks = board.mover == deal.attacker
    win = 1 if attacks else -1
    if has_lost(deal, board, 1 - deal.attacker):
        return win
    if depth <= 0 or has_lost(deal, board, deal.attacker) or _is_drawn(board):
        return 0
    if attacks_king(deal, board, board.mover):
        return win if attacks else 0
    # A side wins only by a move of its own, and the attacker's next one does not.
    if depth < (3 if attacks else 2):
        return 0
    if depth == 2:
        return 0 if _survives_a_move(deal, board, budget) else win
    if depth == 3 and attacks:
        cells = _cells_that_may_win_in_two(deal, board)
        if cells != -1:
            return win if _wins_in_two(deal, board, tree, budget, cells) else 0
    return OPEN


@kernel
def _plain_value_of_stacks(deal: Read, board: Read, tree: Written, budget: Written, depth: int) -> int:
    if depth <= 0 or is_over(deal, board):
        return lead(deal, board)
    if depth > 2 or deal.giveaway or deal.unpruned:
        return OPEN
    # No move lowers the mover's lead, and only a landing on an enemy raises it. So the last ply is worth its
    # largest gain, and the one before it no more than that.
    ply, value = board.ply, lead(deal, board)
    if depth == 1 and value >= tree.beta[ply]:
        return value
    most = 0
    for index in range(list_moves_to(deal, board, tree, board.side[1 - board.mover])):
        most = max(most, gain(deal, board, int64(tree.moves[ply, index])))
    budget.work += WORK_PER_NODE
    return value + most if depth == 1 or value + most <= tree.alpha[ply] else OPEN


@kernel
def _full_key(deal: Read, board: Read, depth: int) -> int:
    """A key for all that the value depends on, but for the depth."""
    ply = board.ply
    circumstances = deal.attacker + 2 * (board.earlier >= 2 and board.span[ply] > ply)
    if board.quiet[ply] + depth >= QUIET_TURNS:
        circumstances += 4 * (board.quiet[ply] + 1)
    key = position_key(board) ^ scramble(scramble(circumstances + 1) ^ board.decoys)
    if deal.kind == STACKS:
        for index in range(board.earlier + ply - board.span[ply], board.earlier + ply):
            key = wrapped_sum(key, scramble(board.seen[index]))
    return key


@kernel
def _open(deal: Read, board: Written, tree: Written, budget: Written, table: Array) -> int:
    """The value of the position if it needs no search; else OPEN, with its moves ready."""
    ply = board.ply
    depth = tree.depth[ply]
    count_node(budget)
    value = (
        _plain_value_of_stacks(deal, board, tree, budget, depth)
        if deal.kind == STACKS
        else _plain_value_with_kings(deal, board, tree, budget, depth)
    )
    if value != OPEN:
        return value
    tree.slot_key[ply] = _full_key(deal, board, depth)
    known = look_up(table, tree.slot_key[ply])
    if depth_in(known) == depth and not deal.unpruned:
        value = settled_value(board, tree, known, value_in(known))
    if value == OPEN:
        tree.first_alpha[ply] = tree.alpha[ply]
        list_moves(deal, board, tree)
        begin_node(deal, board, tree, move_in(known), int64(-INFINITY))
    return value


@entry
def exact_value(memory: Record, table: Array, depth: int, alpha: int, beta: int) -> int:
    """Leave the mover's value in `answer`. At or beyond `alpha` or `beta` it is only a bound."""
    deal, board, tree, budget = memory.deal, memory.board, memory.tree, memory.budget
    root = board.ply
    tree.depth[root], tree.alpha[root], tree.beta[root] = depth, alpha, beta
    while True:
        value = _open(deal, board, tree, budget, table)
        while value != OPEN:
            if board.ply == root:
                memory.found.answer = value
                return WON
            undo(deal, board)
            if not is_finished(board, tree, -value):
                break
            value = tree.best[board.ply]
            remember(board, tree, table, value)
        if must_stop(budget):
            while board.ply > root:
                undo(deal, board)
            return STOPPED
        ply = board.ply
        play(deal, board, next_move(board, tree))
        tree.depth[ply + 1] = tree.depth[ply] - 1
        tree.alpha[ply + 1], tree.beta[ply + 1] = -tree.beta[ply], -tree.alpha[ply]
