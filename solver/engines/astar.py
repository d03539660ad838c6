"""The A* engine: a shortest win or, searching greedily, any win."""

import numpy as np

from puzzles.position import Position
from solver.engines.dfs import loaded
from solver.engines.findings import Findings
from solver.kernels.best_first import GOAL, LOWER_BOUND, MOVE, NEVER, PARENT, best_first
from solver.kernels.deal import FULL, LOST, WON, Technique
from solver.kernels.numbering import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.pages import new_pages
from solver.limits import Limits

_PAGE = 1 << 17


def astar(
    position: Position,
    limits: Limits,
    *,
    greedy: bool = False,
    to_beat: int = NEVER,
    techniques: Technique = Technique.ALL,
) -> Findings:
    """With `to_beat`, the verdict is about wins of fewer moves than that."""
    workspace = loaded(position, techniques)
    workspace.skip_lost_moves()
    found = np.zeros(2, np.int64)
    lower_bound = 0
    for size in growing_sizes(limits.megabytes, BYTES_PER_STATE + 16 + 8):
        states, index = new_numbering(size)
        links, heap = np.empty((size, 4), np.int32), np.empty(size, np.int64)
        arrays = (states, index, links, heap, new_pages(2, min(size, _PAGE)), found)
        status = workspace.run(best_first, *arrays, greedy, to_beat, limits=limits)
        lower_bound = max(lower_bound, int(found[LOWER_BOUND]))
        if status != FULL:
            break
    nodes = workspace.nodes
    if status == LOST:
        return Findings(1, 1, None, "astar", nodes)
    if status != WON:
        limit = "memory" if status == FULL else limits.reached
        return Findings(1, 0, None, "astar", nodes, limit=limit, lower_bound=None if greedy else lower_bound)
    moves, state = [], found[GOAL]
    while state:
        state, move = links[state, PARENT], links[state, MOVE]
        moves.append(workspace.nth_move(states[state], move))
    return Findings(0, 0, moves[::-1], "astar", nodes, lower_bound=None if greedy else len(moves))
