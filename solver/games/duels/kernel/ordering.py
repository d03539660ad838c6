"""What both searches keep for each ply, and the order in which they try moves. Order never alters a value."""

import numpy as np

from solver.games.duels.kernel.board import MOST_MOVES, PLIES, STACKS, height
from solver.games.duels.kernel.endings import kings_of
from solver.games.duels.kernel.geometry import CELLS, DISTANCE
from solver.games.duels.kernel.moves import gain
from solver.kernels.bits import bit, first, int64
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import kernel

OPEN = 1 << 20  # in place of a value: the node has moves left to try
INFINITY = 32_000
WORK_PER_NODE = 100

NOISY = 1 << 24  # moves that gain something rank above this
_REMEMBERED, _ON_A_KING, _KILLER, _MOST_HISTORY = 1 << 30, 1 << 29, 1 << 22, 1 << 20
_SORTED = 16  # if none of so many moves cuts the search off, the order of the rest hardly matters

FIELDS: Fields = {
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
