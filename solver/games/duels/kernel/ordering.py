"""What both searches keep for each ply, and the order in which they try moves. Order never alters a value."""

from typing import Any

import numpy as np

from solver.games.duels.kernel.board import MOST_MOVES, PLIES, STACKS, height
from solver.games.duels.kernel.endings import kings_of
from solver.games.duels.kernel.geometry import CELLS, DISTANCE
from solver.games.duels.kernel.moves import gain
from solver.kernels.bits import bit, first, int64
from solver.kernels.jit import Record, kernel

OPEN = 1 << 20  # in place of a value: the node has moves left to try
INFINITY = 32_000
WORK_PER_NODE = 100

NOISY = 1 << 24  # moves that gain something rank above this
_REMEMBERED, _ON_A_KING, _KILLER, _MOST_HISTORY = 1 << 30, 1 << 29, 1 << 22, 1 << 20
_SORTED = 16  # if none of so many moves cuts the search off, the order of the rest hardly matters

FIELDS: list[tuple[Any, ...]] = [
    ("answer", np.int64),
    *(
        (name, np.int64, PLIES)
        for name in (
            "depth",
            "alpha",
            "first_alpha",
            "beta",
            "best",
            "best_move",
            "tried",
            "killer",
            "slot_key",
        )
    ),
    ("priority", np.int32, (PLIES, MOST_MOVES)),
    ("history", np.int32, (2, CELLS * CELLS)),
]


@kernel
def count_node(deal: Record) -> None:
    deal.nodes += 1
    deal.work += WORK_PER_NODE


@kernel
def begin_node(deal: Record, remembered: int, best: int) -> None:
    """Rank the listed moves. `best` is a value that the mover has without any of them."""
    ply = deal.ply
    deal.tried[ply], deal.best[ply], deal.best_move[ply] = 0, best, remembered
    kings = kings_of(deal, 1 - deal.mover)
    for index in range(deal.move_count[ply]):
        move = deal.moves[ply, index]
        source, target = move >> 6, move & 63
        gained = gain(deal, int64(move))
        if move == remembered:
            priority = _REMEMBERED
        elif kings & bit(target):
            priority = _ON_A_KING
        elif gained > 0:
            at_risk = height(deal.word[source]) if deal.kind == STACKS else 0
            priority = NOISY + 128 * gained - at_risk + (64 if move == deal.killer[ply] else 0)
        elif move == deal.killer[ply]:
            priority = _KILLER
        else:
            priority = deal.history[deal.mover, move] + 128 * gained
            if kings:
                priority += 8 - DISTANCE[first(kings), target]
        deal.priority[ply, index] = priority


@kernel
def next_move(deal: Record) -> int:
    ply = deal.ply
    place = best = deal.tried[ply]
    if place < _SORTED:
        for index in range(place + 1, deal.move_count[ply]):
            if deal.priority[ply, index] > deal.priority[ply, best]:
                best = index
    move, priority = deal.moves[ply, best], deal.priority[ply, best]
    deal.moves[ply, best], deal.priority[ply, best] = deal.moves[ply, place], deal.priority[ply, place]
    deal.moves[ply, place], deal.priority[ply, place] = move, priority
    deal.tried[ply] = place + 1
    return int64(move)


@kernel
def is_finished(deal: Record, value: int) -> bool:
    """Take in the value of the move that was just undone. True if the node needs no more."""
    ply = deal.ply
    move = deal.played[ply]
    if value > deal.best[ply]:
        deal.best[ply] = value
    if value > deal.alpha[ply]:
        deal.alpha[ply], deal.best_move[ply] = value, move
    if value < deal.beta[ply]:
        return bool(deal.tried[ply] == deal.move_count[ply])
    if deal.depth[ply] > 0:
        deal.killer[ply] = move
        credit = deal.history[deal.mover, move] + 8 * deal.depth[ply] * deal.depth[ply]
        deal.history[deal.mover, move] = min(credit, _MOST_HISTORY)
    return True
