"""The exact chance that each of a ladder of model players wins a position.

A position is *visibly lost* if it is not solved and either no move is legal or a card is stranded. Each
model narrows the legal moves, and picks evenly among those that are left:

- greedy keeps the moves that remove the most cards, or in game 52 bring the most cards home;
- careful keeps those that do not lead to a visibly lost position;
- with look-ahead of n moves, it keeps those that start a win, or n moves that are all careful.
"""

from typing import NamedTuple

import numpy as np

from puzzles.position import Position
from solver.analysis.state_graph import StateGraph, state_graph
from solver.kernels.deal import Technique
from solver.kernels.jit import Array, entry
from solver.limits import Limits

_FURTHEST = 3  # moves of look-ahead


class Chances(NamedTuple):
    greedy: float
    careful: float
    lookahead2: float
    lookahead3: float


def visible_graph(position: Position, limits: Limits) -> StateGraph | None:
    """The graph that the models need: play ends exactly where a position is solved or visibly lost."""
    return state_graph(position, limits, Technique.STRANDED)


def chances_of(graph: StateGraph) -> Chances:
    """`graph` must come from `visible_graph`: stronger pruning would lend the models the solver's sight."""
    count = len(graph.order)
    chances, sight = np.zeros((count, 1 + _FURTHEST)), np.zeros(count, np.uint8)
    _play_models(graph.order, graph.distances, graph.starts, graph.children, sight, chances)
    return Chances(*chances[0].tolist())


@entry
def _play_models(
    order: Array, distances: Array, starts: Array, children: Array, sight: Array, chances: Array
) -> None:
    """Column 0 of `chances` is greedy, and column n looks n moves ahead.

    `sight[state]` is the longest look-ahead that finds nothing wrong with moving to the state.
    """
    for state in order:
        moves = children[starts[state] : starts[state + 1]]
        if not distances[state]:
            sight[state] = _FURTHEST
            for model in range(1 + _FURTHEST):
                chances[state, model] = 1.0
        if not distances[state] or not len(moves):
            continue
        nearest = distances[state]
        for child in moves:
            nearest = min(nearest, distances[child])
            sight[state] = max(sight[state], min(sight[child] + 1, _FURTHEST))
        for model in range(1 + _FURTHEST):
            total, kept = 0.0, 0
            for child in moves:
                if sight[child] >= model if model else distances[child] == nearest:
                    total += chances[child, model]
                    kept += 1
            chances[state, model] = total / max(kept, 1)
