"""The bot's search: alpha-beta with iterative deepening. It guesses and prunes, so no verdict rests on it."""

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
from solver.kernels.deal import STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel

WIN = 30_000  # less the plies that it takes
_SURE = WIN - PLIES
_LIKELY_WIN = 15_000
_CONTEMPT = 40  # the bot plays on when it is a little behind
_DEEPEST = 48
# Past the horizon: for so many plies a threat to the king is answered, and any capture is tried.
_ANSWERED_PLIES, _CAPTURE_PLIES = 3, 2
_REDUCED, _SCOUT, _FULL = range(3)  # the ever more careful searches that one move may get

FIELDS: Fields = {
    "deal": words("seed blur"),
    "tree": words("stage threatened", PLIES),
    "found": words("choice depth_reached"),
}


@kernel
def _value_if_ended(deal: Read, board: Read) -> int:
    ply = board.ply
    if deal.kind != STACKS and has_lost(deal, board, board.mover):
        return int(ply - WIN)
    ended = is_stalled(board) or (deal.kind == STACKS and is_settled(deal, board))
    # Whoever chose to repeat a position of the search can do so again.
    if ended or times_seen(board, ply) > times_seen(board, int64(0)):
        ahead = lead(deal, board) if deal.kind == STACKS else 0
        if not ahead:
            return _CONTEMPT if ply & 1 else -_CONTEMPT
        worth = WIN - ply if ended else _LIKELY_WIN
        return int(worth if ahead > 0 else -worth)
    if deal.kind != STACKS and attacks_king(deal, board, board.mover):
        return int(WIN - ply - 1)
    return OPEN


@kernel
def _open_past_horizon(deal: Read, board: Read, tree: Written) -> int:
    """Only gains are tried here, so that a position is not judged in the middle of an exchange."""
    ply, standing = board.ply, evaluate(deal, board)
    if standing >= tree.beta[ply] or deal.giveaway or ply >= PLIES - 2:
        return standing
    cells = int64(-1) if deal.kind == LINES else board.side[1 - board.mover]
    kings = kings_of(board, 1 - board.mover)
    if tree.depth[ply] <= -_CAPTURE_PLIES:
        if deal.kind == LINES:
            return standing
        cells &= bit(board.played[ply - 1] & 63) | kings
    kept, wanted = 0, tree.alpha[ply] - standing - CARD
    for index in range(list_moves_to(deal, board, tree, cells)):
        move = int64(tree.moves[ply, index])
        gained = gain(deal, board, move)
        if kings & bit(move & 63) or (gained > 0 and gained * point_worth(deal) > wanted):
            tree.moves[ply, kept] = move
            kept += 1
    if not kept:
        return standing
    tree.move_count[ply] = kept
    tree.alpha[ply] = max(tree.alpha[ply], standing)
    begin_node(deal, board, tree, int64(NO_MOVE), standing)
    return OPEN


@kernel
def _open(deal: Read, board: Read, tree: Written, found: Read, budget: Written, table: Array) -> int:
    """The value of the position if it needs no search; else OPEN, with its moves ready."""
    ply, remembered = board.ply, found.choice
    count_node(budget)
    if ply:
        value = _value_if_ended(deal, board)
        if value != OPEN:
            return value
    tree.threatened[ply] = deal.kind != STACKS and attacks_king(deal, board, 1 - board.mover)
    depth = tree.depth[ply]
    if depth <= 0 and (not tree.threatened[ply] or depth <= -_ANSWERED_PLIES):
        return _open_past_horizon(deal, board, tree)
    # Near the end of the 100 turns, the same board is another position.
    tree.slot_key[ply] = position_key(board) ^ max(0, board.quiet[ply] + 12 - QUIET_TURNS)
    if ply:
        known = look_up(table, tree.slot_key[ply])
        remembered, value = move_in(known), value_in(known)
        if abs(value) > _SURE:
            value -= ply if value > 0 else -ply
        if depth_in(known) >= depth and settled_value(board, tree, known, value) != OPEN:
            return value
    tree.first_alpha[ply] = tree.alpha[ply]
    list_moves(deal, board, tree)
    begin_node(deal, board, tree, remembered, int64(-INFINITY))
    return OPEN


@kernel
def _aim_child(board: Read, tree: Written, stage: int) -> None:
    """Set the depth and the window for the move that has just been played."""
    child = board.ply
    ply = child - 1
    tree.stage[ply] = stage
    tree.depth[child] = tree.depth[ply] - 1
    if stage == _REDUCED:
        tree.depth[child] -= 2 if tree.tried[ply] > 12 and tree.depth[ply] > 3 else 1
    tree.beta[child] = -tree.alpha[ply]
    tree.alpha[child] = -tree.beta[ply] if stage == _FULL else -tree.alpha[ply] - 1


@kernel
def _first_stage(deal: Read, board: Read, tree: Read) -> int:
    ply = board.ply - 1
    tried, depth = tree.tried[ply], tree.depth[ply]
    if tried == 1 or depth <= 0:
        return _FULL
    if tried <= 3 or depth < 3 or tree.threatened[ply]:
        return _SCOUT
    if deal.kind == STACKS:
        return _REDUCED
    is_quiet = tree.priority[ply, tried - 1] < NOISY and not attacks_king(deal, board, 1 - board.mover)
    return _REDUCED if is_quiet else _SCOUT


@kernel
def _search(
    deal: Read, board: Written, tree: Written, found: Written, budget: Written, table: Array, depth: int
) -> int:
    """The root's value, or OPEN if the search was stopped. Depth 1 is always finished."""
    tree.depth[0], tree.alpha[0], tree.beta[0] = depth, -INFINITY, INFINITY
    while True:
        value = _open(deal, board, tree, found, budget, table)
        stage = -1
        while value != OPEN:
            if not board.ply:
                return value
            ply, value = board.ply - 1, -value
            if value > tree.alpha[ply] and (
                tree.stage[ply] == _REDUCED or (tree.stage[ply] == _SCOUT and value < tree.beta[ply])
            ):
                stage = tree.stage[ply] + 1
                break
            undo(deal, board)
            finished = is_finished(board, tree, value)
            if not ply:
                found.choice, found.answer = tree.best_move[0], tree.best[0]
            value = tree.best[ply] if finished else OPEN
            if finished and tree.depth[ply] > 0:
                # A win is stored as its distance from here, since another path may be longer.
                remember(
                    board, tree, table, value + (ply if value > _SURE else -ply if value < -_SURE else 0)
                )
        if depth > 1 and must_stop(budget):
            while board.ply:
                undo(deal, board)
            return OPEN
        if stage < 0:
            play(deal, board, next_move(board, tree))
            stage = _first_stage(deal, board, tree)
        _aim_child(board, tree, stage)


@entry
def choose(memory: Record, table: Array) -> int:
    """Deepen until the work is used up, and leave the move in `choice`. The game must be on, at ply 0."""
    tree, found, budget = memory.tree, memory.found, memory.budget
    for slot in range(len(table)):
        table[slot, 0] = 0
    for move in range(NO_MOVE + 1):
        tree.history[0, move] = tree.history[1, move] = 0
    for ply in range(PLIES):
        tree.killer[ply] = NO_MOVE
    found.choice, budget.nodes = NO_MOVE, 0
    for depth in range(int64(1), _DEEPEST):
        value = _search(memory.deal, memory.board, tree, found, budget, table, depth)
        if value == OPEN:
            return STOPPED
        found.depth_reached = depth
        if abs(value) >= WIN - depth or tree.move_count[0] == 1:
            break
    return WON
