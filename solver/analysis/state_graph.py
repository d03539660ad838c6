"""The graph of every state that a position can reach. Exact figures and pictures are read from it."""

from collections.abc import Callable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np

from puzzles.position import Position
from solver.abilities import CompiledSearch, MoveTables
from solver.engines.dfs import loaded
from solver.engines.reference import Explored
from solver.kernels.bits import mask_of
from solver.kernels.counting import MOST_CARDS, list_states, list_winnable, mark_winnable, number_children
from solver.kernels.deal import FULL, WON, Technique
from solver.kernels.jit import Array
from solver.kernels.space import new_pages
from solver.kernels.table import BYTES_PER_STATE, growing_sizes, new_numbering
from solver.kernels.workspace import Space
from solver.limits import WORK_PER_SECOND, LimitReachedError, Limits

_MOVES_PER_STATE = 12  # on average, pruned states included
_BYTES_PER_STATE = BYTES_PER_STATE + 4 * _MOVES_PER_STATE + 56  # the rest is `starts`, `order` and figures
_MOVES_PER_WINNABLE = 40
_BYTES_PER_WINNABLE = 4 * _MOVES_PER_WINNABLE + 45
_BRIEF_WORK = WORK_PER_SECOND // 25
_SELDOM_COUNTED, _TIME_TO_SPARE = 44, 20  # cards, and seconds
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
    workspace: Space | None = None  # the one that listed the states

    def children_of(self, state: int) -> list[int]:
        """Where each legal move leads. Empty for a state that was pruned."""
        return list(self.children[self.starts[state] : self.starts[state + 1]].tolist())


def state_graph(
    position: Position, limits: Limits, techniques: Technique = Technique.ALL
) -> StateGraph | None:
    """None if it does not fit the limits."""
    if not CompiledSearch.of(position):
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
        workspace,
    )


def graph_for_figures(position: Position, limits: Limits) -> StateGraph | None:
    """Whichever graph is cheaper. The figures are the same from both."""
    cards = len(position.grid.cards())
    if not MoveTables.of(position) or MOST_CARDS < cards <= _SELDOM_COUNTED:
        return state_graph(position, limits.share(0.5))
    if cards > _SELDOM_COUNTED:
        is_short = limits.remaining < _TIME_TO_SPARE  # then the estimates need it
        return state_graph(position, limits.share(0.02 if is_short else 0.5))
    # Deciding every set of cards costs the same however few of them play can reach.
    few = state_graph(position, limits.share(0.2, max(_BRIEF_WORK, 1 << cards >> 3)))
    return few or winnable_graph(position, limits.share(0.7)) or state_graph(position, limits.share(0.3))


def winnable_graph(position: Position, limits: Limits) -> StateGraph | None:
    """State 0, the winnable states, and a last one that stands for all that are lost.

    The masks of `states` number the cards from 0. None if it does not fit the limits.
    """
    cells = sorted(position.grid.cards())
    words = max(64, 1 << len(cells) >> 6)
    room = int(limits.megabytes * 2**20) - 16 * words
    if room <= 0 or (table := MoveTables.required(position).every_move(position, limits)) is None:
        return None
    rows = sum(((table.rows >> cell & 1) << card for card, cell in enumerate(cells)), 0 * table.rows)
    order = np.argsort(rows[:-1, 0], kind="stable")
    rows[:-1] = rows[order]
    workspace, fitting = loaded(position), np.empty((3, len(rows)), np.int64)
    winnable, reached = np.empty(words, np.int64), np.zeros(words, np.int64)
    size = 2 + room // _BYTES_PER_WINNABLE
    states, starts = np.empty(size, np.int64), np.empty(size + 1, np.int64)
    states[0], children = (1 << len(cells)) - 1, np.empty(size * _MOVES_PER_WINNABLE, np.int32)
    if workspace.run(mark_winnable, rows, fitting, winnable, limits=limits) != WON:
        return None
    if (
        workspace.run(
            list_winnable, rows, fitting, winnable, reached, states, starts, children, limits=limits
        )
        != WON
    ):
        return None
    count = workspace.nodes
    starts[count + 1] = starts[count]
    states[count] = states[0]
    number_children(reached, winnable, children[: starts[count]])

    def move(state: int, number: int) -> Any:
        missing = rows[:-1] & ~states[state]
        is_legal = (missing[:, 0] == 0) & ((missing != 0) | (rows[:-1] == 0))[:, 1:].all(1)
        return table.move(order[np.flatnonzero(is_legal)[number]])

    sets = states[: count + 1]
    distances = np.bitwise_count(sets)
    return StateGraph(move, sets[:, None], distances, starts[: count + 2], children, np.arange(count, -1, -1))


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
