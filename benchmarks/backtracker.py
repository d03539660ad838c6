"""A player who never reasons ahead: it tries a move, plays on, and backs up when it sees that it has lost.

The generator knows nothing of it, so it is a test of the grades. Its effort is the moves that it plays.
"""

import random
from statistics import mean

from puzzles.position import Position
from solver.analysis.state_graph import StateGraph, state_graph
from solver.kernels.deal import Technique
from solver.limits import Limits

_PLAYERS = 5


def effort(position: Position, *, greedy: bool = False, sight: Technique = Technique.STRANDED) -> float:
    """The mean of several players. Each remembers its dead ends, and sees the losses that `sight` shows.

    A greedy one first tries the moves that get furthest; otherwise the order is random.
    """
    graph = state_graph(position, Limits(None, 400), sight)
    assert graph is not None
    return mean(_moves_played(graph, greedy, random.Random(seed)) for seed in range(_PLAYERS))


def _moves_played(graph: StateGraph, greedy: bool, chance: random.Random) -> int:
    seen, untried, played = set(), [0], -1
    while graph.distances[state := untried.pop()]:
        played += 1
        if state not in seen:
            seen.add(state)
            children = graph.children_of(state)
            chance.shuffle(children)
            untried += (
                sorted(children, key=lambda child: -int(graph.distances[child])) if greedy else children
            )
    return played + 1
