"""The kernels' board: one word for each cell, masks that follow the words, and a trail to undo changes."""

import numpy as np

from solver.games.duels.kernel.geometry import CELLS
from solver.kernels.bits import bit, int64, signed, wrapped_product, wrapped_sum
from solver.kernels.chance import scramble
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import kernel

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

FIELDS: Fields = {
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
        account(deal, board, cell, board.word[cell], int64(-1))
    if word:
        account(deal, board, cell, word, int64(1))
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
