"""The kernels with which Python sets a board up, steps through a game and counts its moves."""

from solver.games.duels.kernel.board import STACKS, account, cell_key, lead, position_key, turn_key, undo
from solver.games.duels.kernel.endings import attacks_king, has_lost, is_over
from solver.games.duels.kernel.geometry import CELLS
from solver.games.duels.kernel.moves import gain, list_moves, play
from solver.kernels.bits import int64
from solver.kernels.jit import Array, Record, entry

# The columns of `survey`.
COLUMNS = MOVE, GAIN, WINS, THREATENS, EXPOSES = range(5)


@entry
def set_up(deal: Record, boards: Array) -> None:
    """`boards` has the words of the earlier positions, then those of this one. The record must be new."""
    deal.earlier = deal.span[0] = len(boards) - 1
    for index in range(deal.earlier):
        key = turn_key(deal.mover ^ ((deal.earlier - index) & 1))
        for cell in range(int64(0), CELLS):
            if boards[index, cell]:
                key ^= cell_key(cell, boards[index, cell])
        deal.seen[index] = key
    for cell in range(int64(0), CELLS):
        deal.word[cell] = boards[deal.earlier, cell]
        if deal.word[cell]:
            account(deal, cell, deal.word[cell], int64(1))
    deal.seen[deal.earlier] = position_key(deal)


@entry
def step(deal: Record, move: int) -> None:
    """Play a move, or take the last one back if `move` is negative."""
    if move < 0:
        undo(deal)
    else:
        play(deal, move)


@entry
def survey(deal: Record, rows: Array) -> int:
    """Write a row for each legal move with what it does at once, and return how many there are."""
    if is_over(deal):
        return 0
    list_moves(deal)
    ply, side = deal.ply, deal.mover
    for index in range(deal.move_count[ply]):
        move = int64(deal.moves[ply, index])
        rows[index, MOVE], rows[index, GAIN] = move, gain(deal, move)
        play(deal, move)
        if deal.kind == STACKS:
            rows[index, WINS] = is_over(deal) and lead(deal) < 0
            rows[index, THREATENS] = rows[index, EXPOSES] = 0
        else:
            rows[index, WINS] = has_lost(deal, 1 - side)
            rows[index, THREATENS] = attacks_king(deal, side)
            rows[index, EXPOSES] = attacks_king(deal, 1 - side)
        undo(deal)
    return int(deal.move_count[ply])
