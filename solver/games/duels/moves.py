"""The compiled rules of the four games for two.

In order: the geometry; the board; the lines of game 18; the moves; the endings; and what Python calls.
"""

import numpy as np

from solver.kernels.bits import (
    bit,
    first,
    int64,
    mask_of,
    signed,
    size,
    without_first,
    wrapped_product,
    wrapped_sum,
)
from solver.kernels.chance import scramble
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import Array, Record, entry, kernel

# --- Which cells see which, as masks.

CELLS = 64
_WAYS = ((1, 0), (-1, 1), (0, 1), (1, 1))
STRIDES = np.array([8 * up + right for right, up in _WAYS])  # from a cell to the next, along each axis


def _ray(cell: int, right: int, up: int) -> list[int]:
    places = ((cell % 8 + right * n, cell // 8 + up * n) for n in range(1, 8))
    return [8 * rank + file for file, rank in places if 0 <= file < 8 and 0 <= rank < 8]


def _tables() -> tuple[Array, Array]:
    axes, behind = np.zeros((CELLS, len(_WAYS)), np.int64), np.zeros((CELLS, CELLS), np.int64)
    for cell in range(CELLS):
        for axis, (right, up) in enumerate(_WAYS):
            for cells in (_ray(cell, right, up), _ray(cell, -right, -up)):
                axes[cell, axis] |= mask_of(cells)
                for place, blocker in enumerate(cells):
                    behind[cell, blocker] = mask_of(cells[place + 1 :])
    return axes, behind


AXES, _BEHIND = _tables()  # AXES[cell, axis] is the rest of that row, column or diagonal
STARS = np.bitwise_or.reduce(AXES, axis=1)

_RANKS, _FILES = np.divmod(np.arange(CELLS), 8)
DISTANCE = np.maximum(abs(_RANKS[:, None] - _RANKS), abs(_FILES[:, None] - _FILES))  # in steps
# AROUND[cell, n] has the other cells that are at most n steps away.
AROUND = np.array(
    [[mask_of(np.flatnonzero((row > 0) & (row <= n)).tolist()) for n in range(8)] for row in DISTANCE]
)


@kernel
def in_sight(cell: int, occupied: int) -> int:
    """The cells along the free lines from `cell`, with the first card that stands on each."""
    seen = STARS[cell]
    blockers = seen & occupied
    while blockers:
        seen &= ~_BEHIND[cell, first(blockers)]
        blockers = without_first(blockers) & seen
    return int(seen)


# --- The kernels' board: one word for each cell, masks that follow the words, and a trail to undo changes.

CAPTURE, LINES, STACKS = range(3)  # games 1 and 4; game 18; game 48
EQUAL = ANY_EQUAL, IDENTICAL, NO_EQUAL = range(3)
OVERLAYS = NO_OVERLAY, COVERED, BOTH, LINE = range(4)

# The low bits of a word are the top card: its face, then these flags. A face-down card has no face.
ZERO, NORTH, DOWN, DECOY, PRESENT = 32, 64, 128, 256, 512
CARD_BITS = 10
TOP = (1 << CARD_BITS) - 1
# In game 18 the covered card comes next. In game 48 there follow three sums over the stack (south's cards,
# north's cards, values) and a hash of its order, which tells stacks apart when repetitions are counted.
SOUTH_AT, NORTH_AT, VALUES_AT, ORDER_AT = 10, 17, 24, 34
ORDER_MASK = (1 << 29) - 1
ORDER_BASE = 0x0B5297A5

QUIET_TURNS = 100
PLIES = 104  # 50 moves a side, and room to look at the last position
MOST_MOVES = 8 * CELLS  # a cell can be entered from eight sides
_MOST_CHANGES = 30  # a move of game 18 clears at most the 27 cells in line with it
_CELL_SALT = signed(0xD6E8FEB86659FD93)
_TURN_SALT = 0x2545F4914F6CDD1D

BOARD_FIELDS: Fields = {
    "deal": [
        *words("kind slides kings_capture equal overlay own giveaway"),
        *words("cells_of_suit", 4),
        *words("kings_needed", 2),  # a side with fewer has lost
    ],
    "board": [
        *words("mover ply down decoys key trail_size earlier"),
        *words("word", CELLS),
        *words("side score", 2),  # the masks are of top cards
        *words("suit", 4),
        *words("value", 10),  # 0 and 9 stay empty, so that runs need no test for their ends
        # The way here. `seen` has the keys of the `earlier` positions of the game, then one for each ply.
        *words("seen", QUIET_TURNS + PLIES),
        *words("span", PLIES),  # how many positions before this one count for repetition
        *words("quiet played trail_start", PLIES),
        *words("trail", PLIES * _MOST_CHANGES, 2),
    ],
    "tree": [*words("move_count", PLIES), ("moves", np.int16, (PLIES, MOST_MOVES))],
}


@kernel
def owner(word: int) -> int:
    return word >> 6 & 1


@kernel
def suit_of(word: int) -> int:
    return word & 3


@kernel
def value_of(word: int) -> int:
    return (word >> 2 & 7) + 1


@kernel
def height(word: int) -> int:
    """Of a stack of game 48."""
    return (word >> SOUTH_AT & 127) + (word >> NORTH_AT & 127)


@kernel
def values_in(word: int) -> int:
    return word >> VALUES_AT & 1023


@kernel
def cell_key(cell: int, word: int) -> int:
    # Repetition is judged by what shows, so a decoy has the key of a king.
    return scramble(wrapped_sum(word & ~DECOY, wrapped_product(cell + 1, _CELL_SALT)))


@kernel
def turn_key(mover: int) -> int:
    return mover * _TURN_SALT


@kernel
def account(deal: Read, board: Written, cell: int, word: int, sign: int) -> None:
    """Bring the masks, the key and the scores up to date for a word that comes (1) or goes (-1)."""
    here, side = bit(cell), owner(word)
    board.side[side] ^= here
    board.key ^= cell_key(cell, word)
    if word & DOWN:
        board.down ^= here
        if word & DECOY:
            board.decoys ^= here
    else:
        board.suit[suit_of(word)] ^= here
        board.value[value_of(word)] ^= here
    if deal.kind != STACKS:
        board.score[side] += sign
        if word > TOP:
            board.score[1 - side] += sign
    elif deal.own:
        board.score[side] += sign * values_in(word)
    else:
        board.score[side] += sign * (word >> (SOUTH_AT if side else NORTH_AT) & 127)


@kernel
def _write(deal: Read, board: Written, cell: int, word: int) -> None:
    if board.word[cell]:
        account(deal, board, cell, board.word[cell], -1)
    if word:
        account(deal, board, cell, word, 1)
    board.word[cell] = word


@kernel
def put(deal: Read, board: Written, cell: int, word: int) -> None:
    board.trail[board.trail_size, 0] = cell
    board.trail[board.trail_size, 1] = board.word[cell]
    board.trail_size += 1
    _write(deal, board, cell, word)


@kernel
def undo(deal: Read, board: Written) -> None:
    """Take back the last move."""
    board.ply -= 1
    board.mover ^= 1
    while board.trail_size > board.trail_start[board.ply]:
        board.trail_size -= 1
        _write(deal, board, board.trail[board.trail_size, 0], board.trail[board.trail_size, 1])


@kernel
def position_key(board: Read) -> int:
    return int(board.key ^ turn_key(board.mover))


@kernel
def lead(deal: Read, board: Read) -> int:
    """By how much the mover's score is the better one."""
    ahead = board.score[board.mover] - board.score[1 - board.mover]
    return int(-ahead if deal.giveaway else ahead)


# --- Game 18: the enemy cards that a move puts in a line.

_SAME_SUIT = 2  # in place of a slope of the values: -1, 0 or 1


@kernel
def _arm(board: Read, source: int, target: int, stride: int, free: int, slope: int) -> int:
    """The cells of `free` on one side of `target` that go on with a line of this slope."""
    card, arm = board.word[source], 0
    cell, value = target + stride, value_of(card) + slope
    while 0 <= cell < 64 and free & bit(cell):
        word = board.word[cell] >> CARD_BITS if cell == source else board.word[cell]
        if suit_of(word) != suit_of(card) if slope == _SAME_SUIT else value_of(word) != value:
            break
        arm |= bit(cell)
        cell += stride
        value += slope
    return arm


@kernel
def victims(board: Read, source: int, target: int) -> int:
    """A part of a line is a line, so it is enough to look at the longest of each sort through `target`."""
    card = board.word[source]
    if card & DOWN:
        return 0
    showing = (board.side[0] | board.side[1]) & ~board.down & ~bit(source)
    enemies = board.side[1 - owner(card)] & showing
    value = value_of(card)
    alike = board.suit[suit_of(card)] | board.value[value - 1] | board.value[value] | board.value[value + 1]
    if card >> CARD_BITS:  # the card that it covered is an enemy's, and shows again
        showing |= bit(source)
        enemies |= bit(source)
    beside = AROUND[target, 1] & showing & alike
    found = 0
    if beside:
        for axis in range(4):
            free = AXES[target, axis] & showing
            if free & beside and free & enemies and size(free & AROUND[target, 2]) >= 2:
                for slope in range(-1, _SAME_SUIT + 1):
                    back = slope if slope == _SAME_SUIT else -slope
                    line = _arm(board, source, target, STRIDES[axis], free, slope)
                    line |= _arm(board, source, target, -STRIDES[axis], free, back)
                    if size(line) >= 2:
                        found |= line & enemies
    return found


# --- Listing and playing moves. Nothing here is shared with the referee, so that each checks the other.

# A move is 64 * source + target. No card goes from a cell to itself, so these two numbers are free.
PASS, NO_MOVE = 0, CELLS * CELLS - 1

_ORDER_POWERS = np.array([pow(ORDER_BASE, cards, ORDER_MASK + 1) for cards in range(CELLS + 1)])
_TOP_AND_SUMS = (1 << ORDER_AT) - 1


@kernel
def reach(deal: Read, board: Read, cell: int) -> int:
    return in_sight(cell, board.side[0] | board.side[1]) if deal.slides else int(AROUND[cell, 1])


@kernel
def _beaten(deal: Read, board: Read, card: int) -> int:
    """Games 1 and 4: the cells whose card this one beats."""
    if card & DOWN:
        return -1 if deal.kings_capture else 0
    suit, value = suit_of(card), value_of(card)
    lower = 0
    for less in range(1, value):
        lower |= board.value[less]
    beaten = board.down | (board.suit[suit] & lower) | (deal.cells_of_suit[suit] & ~board.suit[suit])
    if deal.equal == ANY_EQUAL:
        beaten |= board.value[value]
    elif deal.equal == IDENTICAL:
        beaten |= board.value[value] & board.suit[suit]
    return int(beaten)


@kernel
def targets(deal: Read, board: Read, source: int) -> int:
    """Where the mover's card may go, if no landing is compulsory."""
    card, cells = board.word[source], reach(deal, board, source)
    friends, enemies = board.side[board.mover], board.side[1 - board.mover]
    if deal.kind == STACKS:
        suit = suit_of(card)
        cells &= deal.cells_of_suit[suit] | board.suit[suit] | board.value[value_of(card)]
        return cells if deal.own else int(cells & ~friends)
    met = cells & enemies
    cells &= ~(friends | enemies)
    if met and deal.kind == CAPTURE:
        cells |= met & _beaten(deal, board, card)
    elif met and not card & DOWN:
        cells |= met & board.down
        met &= ~board.down
        while met and deal.overlay != NO_OVERLAY:
            if board.word[first(met)] <= TOP and victims(board, source, first(met)):
                cells |= bit(first(met))
            met = without_first(met)
    return int(cells)


@kernel
def list_moves_to(deal: Read, board: Read, tree: Written, allowed: int) -> int:
    """Write this ply's moves that end on the `allowed` cells, in rising order, and return how many."""
    count, sources = 0, board.side[board.mover]
    while sources:
        source = first(sources)
        cells = targets(deal, board, source) & allowed
        while cells:
            tree.moves[board.ply, count] = source << 6 | first(cells)
            count += 1
            cells = without_first(cells)
        sources = without_first(sources)
    tree.move_count[board.ply] = count
    return count


@kernel
def list_moves(deal: Read, board: Read, tree: Written) -> None:
    """Write the legal moves of a game that is still on."""
    if deal.giveaway and list_moves_to(deal, board, tree, board.side[1 - board.mover]):
        return
    if not list_moves_to(deal, board, tree, -1):
        tree.moves[board.ply, 0] = PASS
        tree.move_count[board.ply] = 1


@kernel
def _stacked(upper: int, lower: int) -> int:
    order = (upper >> ORDER_AT) + _ORDER_POWERS[height(upper)] * (lower >> ORDER_AT)
    return int((upper & _TOP_AND_SUMS) + (lower & _TOP_AND_SUMS & ~TOP) | (order & ORDER_MASK) << ORDER_AT)


@kernel
def _cleared(deal: Read, board: Read, source: int, target: int) -> int:
    """Game 18: the cells besides `target` that lose their top card."""
    landed_on = board.word[target]
    if landed_on & DOWN or (landed_on and deal.overlay == COVERED):
        return 0
    return victims(board, source, target)


@kernel
def play(deal: Read, board: Written, move: int) -> None:
    ply, source, target = board.ply, move >> 6, move & 63
    board.trail_start[ply], board.played[ply] = board.trail_size, move
    resets_draw = False
    if move != PASS:
        card, landed_on = board.word[source], board.word[target]
        resets_draw = landed_on != 0
        left, cleared = 0, 0
        if deal.kind == STACKS:
            card = _stacked(card, landed_on)
        elif deal.kind == LINES:
            left, cleared = card >> CARD_BITS, _cleared(deal, board, source, target)
            card &= TOP
            if deal.overlay == LINE and not landed_on & DOWN:
                card |= landed_on << CARD_BITS
        put(deal, board, source, left)
        put(deal, board, target, card)
        while cleared:
            put(deal, board, first(cleared), board.word[first(cleared)] >> CARD_BITS)
            cleared, resets_draw = without_first(cleared), True
    board.mover ^= 1
    board.ply = ply + 1
    board.quiet[ply + 1] = 0 if resets_draw else board.quiet[ply] + 1
    board.span[ply + 1] = 0 if resets_draw else board.span[ply] + 1
    board.seen[board.earlier + ply + 1] = position_key(board)


@kernel
def gain(deal: Read, board: Read, move: int) -> int:
    """What a move adds to the mover's `lead`."""
    if move == PASS:
        return 0
    source, target = move >> 6, move & 63
    landed_on = board.word[target]
    if deal.kind == CAPTURE:
        return 1 if landed_on else 0
    if deal.kind == LINES:
        removes_it = landed_on != 0 and (deal.overlay != LINE or landed_on & DOWN != 0)
        return size(_cleared(deal, board, source, target)) + (1 if removes_it else 0)
    if not board.side[1 - board.mover] & bit(target):
        return 0
    swing = 2 * values_in(landed_on) if deal.own else height(landed_on)
    return -swing if deal.giveaway else swing


# --- How games end, for the kernels.


@kernel
def kings_of(board: Read, side: int) -> int:
    """The side's face-down cards, but for one that is known to be a decoy."""
    return int(board.side[side] & board.down & ~board.decoys)


@kernel
def has_lost(deal: Read, board: Read, side: int) -> bool:
    return bool(size(kings_of(board, side)) < deal.kings_needed[side])


@kernel
def attacks_king(deal: Read, board: Read, side: int) -> bool:
    """Whether `side` would win at once if it were to move."""
    kings = kings_of(board, 1 - side)
    if size(kings) > deal.kings_needed[1 - side]:
        return False
    attackers = board.side[side] if deal.kings_capture else board.side[side] & ~board.down
    while kings:
        if reach(deal, board, first(kings)) & attackers:
            return True
        kings = without_first(kings)
    return False


@kernel
def is_settled(deal: Read, board: Read) -> bool:
    """Game 48: no top card could land on an enemy, wherever it stood."""
    south, north = board.side[0], board.side[1]
    for suit in range(4):
        cards = board.suit[suit]
        landings = cards | deal.cells_of_suit[suit]
        if (south & cards and north & landings) or (north & cards and south & landings):
            return False
    shared = 0
    for value in range(1, 9):
        if south & board.value[value] and north & board.value[value]:
            shared += 1
    return shared == 0


@kernel
def times_seen(board: Read, before_ply: int) -> int:
    """How often this position stood before that ply, since a card was last removed or covered."""
    now = board.earlier + board.ply
    times = 0
    for index in range(now - 2, now - board.span[board.ply] - 1, -2):
        if index < board.earlier + before_ply and board.seen[index] == board.seen[now]:
            times += 1
    return times


@kernel
def is_stalled(board: Read) -> bool:
    return bool(board.quiet[board.ply] >= QUIET_TURNS or times_seen(board, board.ply) >= 2)


@kernel
def is_over(deal: Read, board: Read) -> bool:
    if deal.kind == STACKS:
        return is_settled(deal, board) or is_stalled(board)
    return has_lost(deal, board, board.mover) or has_lost(deal, board, 1 - board.mover) or is_stalled(board)


# --- The kernels with which Python sets a board up, steps through a game and counts its moves.

# The columns of `survey`.
COLUMNS = MOVE, GAIN, WINS, THREATENS, EXPOSES = range(5)


@entry
def set_up(memory: Record, boards: Array) -> None:
    """`boards` has the words of the earlier positions, then those of this one. The record must be new."""
    board = memory.board
    board.earlier = board.span[0] = len(boards) - 1
    for index in range(board.earlier):
        key = turn_key(board.mover ^ ((board.earlier - index) & 1))
        for cell in range(0, CELLS):
            if boards[index, cell]:
                key ^= cell_key(cell, boards[index, cell])
        board.seen[index] = key
    for cell in range(0, CELLS):
        board.word[cell] = boards[board.earlier, cell]
        if board.word[cell]:
            account(memory.deal, board, cell, board.word[cell], 1)
    board.seen[board.earlier] = position_key(board)


@entry
def step(memory: Record, move: int) -> None:
    """Play a move, or take the last one back if `move` is negative."""
    deal, board = memory.deal, memory.board
    if move < 0:
        undo(deal, board)
    else:
        play(deal, board, move)


@entry
def survey(memory: Record, rows: Array) -> int:
    """Write a row for each legal move with what it does at once, and return how many there are."""
    deal, board, tree = memory.deal, memory.board, memory.tree
    if is_over(deal, board):
        return 0
    list_moves(deal, board, tree)
    ply, side = board.ply, board.mover
    for index in range(tree.move_count[ply]):
        move = int64(tree.moves[ply, index])
        rows[index, MOVE], rows[index, GAIN] = move, gain(deal, board, move)
        play(deal, board, move)
        if deal.kind == STACKS:
            rows[index, WINS] = is_over(deal, board) and lead(deal, board) < 0
            rows[index, THREATENS] = rows[index, EXPOSES] = 0
        else:
            rows[index, WINS] = has_lost(deal, board, 1 - side)
            rows[index, THREATENS] = attacks_king(deal, board, side)
            rows[index, EXPOSES] = attacks_king(deal, board, 1 - side)
        undo(deal, board)
    return int(tree.move_count[ply])
