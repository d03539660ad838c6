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
def set_up(memory: Record, boards: Array) -> None:
    """`boards` has the words of the earlier positions, then those of this one. The record must be new."""
    board = memory.board
    board.earlier = board.span[0] = len(boards) - 1
    for index in range(board.earlier):
        key = turn_key(board.mover ^ ((board.earlier - index) & 1))
        for cell in range(int64(0), CELLS):
            if boards[index, cell]:
                key ^= cell_key(cell, boards[index, cell])
        board.seen[index] = key
    for cell in range(int64(0), CELLS):
        board.word[cell] = boards[board.earlier, cell]
        if board.word[cell]:
            account(memory.deal, board, cell, board.word[cell], int64(1))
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
