"""The two compiled searches of the games for two: an exact one for verdicts, and the bot's.

They share their move ordering and their transposition table, which come first.
"""

import numpy as np

from solver.games.duels.moves import (
    AROUND,
    CAPTURE,
    CELLS,
    DISTANCE,
    LINE,
    LINES,
    MOST_MOVES,
    NO_MOVE,
    PASS,
    PLIES,
    QUIET_TURNS,
    STACKS,
    STARS,
    attacks_king,
    gain,
    has_lost,
    height,
    is_over,
    is_settled,
    is_stalled,
    kings_of,
    lead,
    list_moves,
    list_moves_to,
    play,
    position_key,
    targets,
    times_seen,
    undo,
)
from solver.kernels.bits import bit, first, int64, size, without_first, wrapped_sum
from solver.kernels.chance import scramble
from solver.kernels.deal import STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel

# --- What both searches keep for each ply, and the order of moves, which never alters a value.

OPEN = 1 << 20  # in place of a value: the node has moves left to try
INFINITY = 32_000
WORK_PER_NODE = 100

NOISY = 1 << 24  # moves that gain something rank above this
_REMEMBERED, _ON_A_KING, _KILLER, _MOST_HISTORY = 1 << 30, 1 << 29, 1 << 22, 1 << 20
_SORTED = 16  # if none of so many moves cuts the search off, the order of the rest hardly matters

TREE_FIELDS: Fields = {
    "tree": [
        *words("depth alpha first_alpha beta best best_move tried killer slot_key", PLIES),
        ("priority", np.int32, (PLIES, MOST_MOVES)),
        ("history", np.int32, (2, CELLS * CELLS)),
    ],
    "found": words("answer"),
}


@kernel
def count_node(budget: Written) -> None:
    budget.nodes += 1
    budget.work += WORK_PER_NODE


@kernel
def begin_node(deal: Read, board: Read, tree: Written, remembered: int, best: int) -> None:
    """Rank the listed moves. `best` is a value that the mover has without any of them."""
    ply = board.ply
    tree.tried[ply], tree.best[ply], tree.best_move[ply] = 0, best, remembered
    kings = kings_of(board, 1 - board.mover)
    for index in range(tree.move_count[ply]):
        move = tree.moves[ply, index]
        source, target = move >> 6, move & 63
        gained = gain(deal, board, int64(move))
        if move == remembered:
            priority = _REMEMBERED
        elif kings & bit(target):
            priority = _ON_A_KING
        elif gained > 0:
            at_risk = height(board.word[source]) if deal.kind == STACKS else 0
            priority = NOISY + 128 * gained - at_risk + (64 if move == tree.killer[ply] else 0)
        elif move == tree.killer[ply]:
            priority = _KILLER
        else:
            priority = tree.history[board.mover, move] + 128 * gained
            if kings:
                priority += 8 - DISTANCE[first(kings), target]
        tree.priority[ply, index] = priority


@kernel
def next_move(board: Read, tree: Written) -> int:
    ply = board.ply
    place = best = tree.tried[ply]
    if place < _SORTED:
        for index in range(place + 1, tree.move_count[ply]):
            if tree.priority[ply, index] > tree.priority[ply, best]:
                best = index
    move, priority = tree.moves[ply, best], tree.priority[ply, best]
    tree.moves[ply, best], tree.priority[ply, best] = tree.moves[ply, place], tree.priority[ply, place]
    tree.moves[ply, place], tree.priority[ply, place] = move, priority
    tree.tried[ply] = place + 1
    return int64(move)


@kernel
def is_finished(board: Read, tree: Written, value: int) -> bool:
    """Take in the value of the move that was just undone. True if the node needs no more."""
    ply = board.ply
    move = board.played[ply]
    if value > tree.best[ply]:
        tree.best[ply] = value
    if value > tree.alpha[ply]:
        tree.alpha[ply], tree.best_move[ply] = value, move
    if value < tree.beta[ply]:
        return bool(tree.tried[ply] == tree.move_count[ply])
    if tree.depth[ply] > 0:
        tree.killer[ply] = move
        credit = tree.history[board.mover, move] + 8 * tree.depth[ply] * tree.depth[ply]
        tree.history[board.mover, move] = min(credit, _MOST_HISTORY)
    return True


# --- The transposition table: a full 64-bit key, and what a search of some depth showed, in each slot.

SLOT_BYTES = 16
_AT_LEAST, _AT_MOST = 1 << 20, 1 << 21  # below these: 12 bits of move and 8 of depth; above: the value
_VALUE_AT = 22


def new_table(slots: int) -> Array:
    """The largest table of no more than so many slots."""
    return np.zeros((1 << slots.bit_length() - 1, 2), np.int64)


@kernel
def look_up(table: Array, key: int) -> int:
    """The entry for a key. One that is missing has no move and no bound."""
    slot = key & (len(table) - 1)
    return int(table[slot, 1]) if table[slot, 0] == key else NO_MOVE


@kernel
def move_in(entry: int) -> int:
    return entry & NO_MOVE


@kernel
def depth_in(entry: int) -> int:
    return entry >> 12 & 255


@kernel
def value_in(entry: int) -> int:
    return entry >> _VALUE_AT


@kernel
def settled_value(board: Read, tree: Read, entry: int, value: int) -> int:
    """`value`, if the entry's bound puts it outside this ply's window or makes it exact; else OPEN."""
    at_least, at_most = entry & _AT_LEAST != 0, entry & _AT_MOST != 0
    if at_least and (at_most or value >= tree.beta[board.ply]):
        return value
    return value if at_most and value <= tree.alpha[board.ply] else OPEN


@kernel
def remember(board: Read, tree: Read, table: Array, value: int) -> None:
    """Store `value` for the node that has just been finished."""
    ply = board.ply
    entry = value << _VALUE_AT | tree.depth[ply] << 12 | tree.best_move[ply]
    if tree.best[ply] > tree.first_alpha[ply]:
        entry |= _AT_LEAST
    if tree.best[ply] < tree.beta[ply]:
        entry |= _AT_MOST
    slot = tree.slot_key[ply] & (len(table) - 1)
    table[slot, 0], table[slot, 1] = tree.slot_key[ply], entry


# --- The search behind every verdict: plain alpha-beta to a fixed depth, with nothing guessed.
#
# In the games with kings a position is worth 1 to `deal.attacker` if it can force a win in the plies that
# are left, and else 0. In game 48 it is worth the lead after those plies, or at the end if that comes first.
#
# Repetition makes a value depend on the way to a position, which a table must not forget.
#
# With kings, only what the game had seen twice *before the search* counts as a draw. That gives the same
# least number of moves. Fewer draws can only help the attacker. And on a quickest win the distance to the
# end falls at every ply, while coming back to a position, with more quiet turns gone, cannot shorten it;
# so that win meets no position twice, and none of the draws that were left out.
#
# In game 48 a repetition may suit either side. It is counted in full, and the table's key holds every
# position since the last landing.

EXACT_FIELDS: Fields = {"deal": words("attacker unpruned")}  # the second is for tests


@kernel
def _is_drawn(board: Read) -> bool:
    if board.quiet[board.ply] >= QUIET_TURNS:
        return True
    return bool(board.span[board.ply] > board.ply and times_seen(board, 0) >= 2)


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
    return not can_move and _is_safe_after(deal, board, budget, PASS)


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
    context = deal.attacker + 2 * (board.earlier >= 2 and board.span[ply] > ply)
    if board.quiet[ply] + depth >= QUIET_TURNS:
        context += 4 * (board.quiet[ply] + 1)
    key = position_key(board) ^ scramble(scramble(context + 1) ^ board.decoys)
    if deal.kind == STACKS:
        for index in range(board.earlier + ply - board.span[ply], board.earlier + ply):
            key = wrapped_sum(key, scramble(board.seen[index]))
    return key


@kernel
def _open_exact(deal: Read, board: Written, tree: Written, budget: Written, table: Array) -> int:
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
        begin_node(deal, board, tree, move_in(known), -INFINITY)
    return value


@entry
def exact_value(memory: Record, table: Array, depth: int, alpha: int, beta: int) -> int:
    """Leave the mover's value in `answer`. At or beyond `alpha` or `beta` it is only a bound."""
    deal, board, tree, budget = memory.deal, memory.board, memory.tree, memory.budget
    root = board.ply
    tree.depth[root], tree.alpha[root], tree.beta[root] = depth, alpha, beta
    while True:
        value = _open_exact(deal, board, tree, budget, table)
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


# --- The bot's guess at a position, in hundredths of a card, for the mover.

CARD = 100
_VALUE = 4  # a higher card beats more of its own suit
_SPARE_KING = 900  # to capture one of two face-down cards wins half the time
_GUARD = 6
# A card earns each of these for being within 1, 2, ... 6 steps of an enemy king. That is what makes the
# bot advance when there is nothing to capture.
_NEARNESS = np.array([0, 6, 14, 9, 6, 4, 3])


@kernel
def _strength(deal: Read, board: Read, side: int) -> int:
    cards = board.side[side] & ~board.down
    own_kings, kings = kings_of(board, side), kings_of(board, 1 - side)
    strength = _SPARE_KING * (size(own_kings) - deal.kings_needed[side])
    if deal.kind == CAPTURE:
        for value in range(2, 9):
            strength += _VALUE * (value - 1) * size(cards & board.value[value])
    pressure, rest = 0, kings
    while rest:
        for steps in range(1, len(_NEARNESS)):
            pressure += _NEARNESS[steps] * size(cards & AROUND[first(rest), steps])
        rest = without_first(rest)
    while own_kings:
        strength += _GUARD * min(3, size(cards & AROUND[first(own_kings), 1]))
        own_kings = without_first(own_kings)
    return int(strength + pressure // size(kings))


@kernel
def point_worth(deal: Read) -> int:
    """What one point of the score counts for. Under `own=yes` a card is worth several."""
    return CARD // 5 if deal.own else CARD


@kernel
def evaluate(deal: Read, board: Read) -> int:
    # The noise depends on the seed. It varies the play, and is what makes the low levels careless.
    value = point_worth(deal) * lead(deal, board) + (scramble(position_key(board) ^ deal.seed) & deal.noise)
    value -= deal.noise // 2
    if deal.kind != STACKS:
        value += _strength(deal, board, board.mover) - _strength(deal, board, 1 - board.mover)
    return int(value)


# --- The bot's search: alpha-beta with iterative deepening. It guesses and prunes, so no verdict rests on it.

WIN = 30_000  # less the plies that it takes
_SURE = WIN - PLIES
_LIKELY_WIN = 15_000
_CONTEMPT = 40  # the bot plays on when it is a little behind
_DEEPEST = 48
# Past the horizon: for so many plies a threat to the king is answered, and any capture is tried.
_ANSWERED_PLIES, _CAPTURE_PLIES = 3, 2
_REDUCED, _SCOUT, _FULL = range(3)  # the ever more careful searches that one move may get

BOT_FIELDS: Fields = {
    "deal": words("seed noise"),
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
    if ended or times_seen(board, ply) > times_seen(board, 0):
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
    cells = -1 if deal.kind == LINES else board.side[1 - board.mover]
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
    begin_node(deal, board, tree, NO_MOVE, standing)
    return OPEN


@kernel
def _open_for_bot(deal: Read, board: Read, tree: Written, found: Read, budget: Written, table: Array) -> int:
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
    begin_node(deal, board, tree, remembered, -INFINITY)
    return OPEN


@kernel
def _set_child_window(board: Read, tree: Written, stage: int) -> None:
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
        value = _open_for_bot(deal, board, tree, found, budget, table)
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
        _set_child_window(board, tree, stage)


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
    for depth in range(1, _DEEPEST):
        value = _search(memory.deal, memory.board, tree, found, budget, table, depth)
        if value == OPEN:
            return STOPPED
        found.depth_reached = depth
        if abs(value) >= WIN - depth or tree.move_count[0] == 1:
            break
    return WON
