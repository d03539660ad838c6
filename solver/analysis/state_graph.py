"""The graph of every state that a position can reach. Exact figures and pictures are read from it."""

from collections.abc import Callable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from puzzles.position import Position
from solver.backend import backend_of
from solver.engines.dfs import loaded
from solver.engines.reference import Explored
from solver.kernels.bits import mask_of
from solver.kernels.deal import FULL, WON, Technique
from solver.kernels.graph import list_states
from solver.kernels.jit import Array
from solver.kernels.numbering import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.pages import new_pages
from solver.limits import LimitReachedError, Limits

_MOVES_PER_STATE = 12  # on average, pruned states included
_BYTES_PER_STATE = BYTES_PER_STATE + 4 * _MOVES_PER_STATE + 56  # the rest is `starts`, `order` and figures
_PAGE = 1 << 18
_LONGEST_GAME = 250  # the figures keep a length in a byte


@dataclass(frozen=True)
class StateGraph:
    """State 0 is the position. A kernel's `move` works until its workspace is loaded with another."""

    move: Callable[[int, int], Any]  # a state's move, by its number
    states: Array  # where moves remove groups, the first word is the mask of the cards
    distances: Array  # how far from a win a state looks; 0 exactly if it is solved
    starts: Array
    children: Array
    order: Array  # every state, each after all that it leads to

    def children_of(self, state: int) -> list[int]:
        """Where each legal move leads. Empty for a state that was pruned."""
        return list(self.children[self.starts[state] : self.starts[state + 1]].tolist())


def state_graph(
    position: Position, limits: Limits, techniques: Technique = Technique.ALL
) -> StateGraph | None:
    """None if it does not fit the limits."""
    if backend_of(position).space is None:
        return graph_by_rules(position, limits)
    workspace = loaded(position, techniques)
    for size in growing_sizes(limits.megabytes, _BYTES_PER_STATE):
        states, index = new_numbering(size)
        distances, starts = np.empty(size, np.uint8), np.empty(size + 1, np.int64)
        children = np.empty(size * _MOVES_PER_STATE, np.int32)
        arrays = (states, index, distances, starts, children, new_pages(min(size, _PAGE)))
        status = workspace.run(list_states, *arrays, limits=limits)
        if status != FULL:
            break
    if status != WON:
        return None
    count = workspace.nodes
    order = np.argsort(distances[:count], kind="stable")
    return StateGraph(
        lambda state, number: workspace.nth_move(states[state], number),
        states[:count],
        distances[:count],
        starts[: count + 1],
        children,
        order,
    )


def graph_by_rules(position: Position, limits: Limits) -> StateGraph | None:
    """The reference engine's, with nothing pruned. None also if play can go round in a circle."""
    explored = Explored(position, limits)
    edges: list[list[tuple[Any, int]]] = []
    try:
        while len(edges) < len(explored.positions):
            edges.append(list(explored.expand(len(edges))))
        children = {state: [child for _, child in moves] for state, moves in enumerate(edges)}
        order = list(TopologicalSorter(children).static_order())
    except (LimitReachedError, CycleError):
        return None
    longest = [0] * len(order)
    for state in order:
        longest[state] = max((longest[child] + 1 for child in children[state]), default=0)
    if longest[0] > _LONGEST_GAME:
        return None
    return StateGraph(
        lambda state, number: edges[state][number][0],
        np.array([(mask_of(each.stacks), 0) for each in explored.positions], np.int64),
        np.array([min(each.shortfall, 255) for each in explored.positions], np.uint8),
        np.cumsum([0, *map(len, edges)]),
        np.array([child for each in children.values() for child in each], np.int32),
        np.array(order),
    )
