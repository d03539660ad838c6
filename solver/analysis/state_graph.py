"""The graph of every state that a position can reach. Exact figures and pictures are read from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzles.position import Position
from solver.games.lookup import loaded
from solver.kernels.deal import FULL, WON, Technique
from solver.kernels.graph import list_states
from solver.kernels.jit import Array
from solver.kernels.numbering import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.pages import new_pages
from solver.kernels.workspace import Space
from solver.limits import Limits, run_kernel

_MOVES_PER_STATE = 12  # on average, pruned states included
_BYTES_PER_STATE = BYTES_PER_STATE + 4 * _MOVES_PER_STATE + 56  # the rest is `starts`, `order` and figures
_PAGE = 1 << 18


@dataclass(frozen=True)
class StateGraph:
    """State 0 is the position. `move` works until the thread's workspace is loaded with another."""

    workspace: Space
    states: Array
    distances: Array  # falls with every move, and is 0 for a solved state
    starts: Array
    children: Array
    order: Array  # every state, each after all that it leads to

    def children_of(self, state: int) -> list[int]:
        """Where each legal move leads. Empty for a state that was pruned."""
        return list(self.children[self.starts[state] : self.starts[state + 1]].tolist())

    def move(self, state: int, number: int) -> Any:
        return self.workspace.nth_move(self.states[state], number)


def state_graph(
    position: Position, limits: Limits, techniques: Technique = Technique.ALL
) -> StateGraph | None:
    """None if it does not fit the limits."""
    workspace = loaded(position, techniques)
    for size in growing_sizes(limits.megabytes, _BYTES_PER_STATE):
        states, index = new_numbering(size)
        distances, starts = np.empty(size, np.uint8), np.empty(size + 1, np.int64)
        children = np.empty(size * _MOVES_PER_STATE, np.int32)
        arrays = (states, index, distances, starts, children, new_pages(min(size, _PAGE)))
        status = run_kernel(list_states, workspace.deal, *arrays, limits=limits)
        if status != FULL:
            break
    if status != WON:
        return None
    count = workspace.nodes
    order = np.argsort(distances[:count], kind="stable")
    return StateGraph(workspace, states[:count], distances[:count], starts[: count + 1], children, order)
