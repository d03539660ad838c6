"""How many different sets of pairs the wins use, in a game whose moves pair cells."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from solver.analysis.figures import Figures
from solver.analysis.state_graph import StateGraph
from solver.limits import Limits

PairsOf = Callable[[Any], Iterable[Hashable]]

_BYTES_PER_SET = 100


def count_pairings(graph: StateGraph, figures: Figures, pairs_of: PairsOf, limits: Limits) -> int | None:
    """None if they do not fit the limits. A set of pairs is a bit mask, and each state has those ahead."""
    bits: dict[Hashable, int] = {}
    ahead: dict[int, set[int]] = {}
    room = limits.megabytes * 2**20 / _BYTES_PER_SET
    for state in graph.order[figures.wins[graph.order]].tolist():
        found = ahead[state] = set() if graph.distances[state] else {0}
        for number, child in enumerate(graph.children_of(state)):
            if child in ahead:
                pairs = pairs_of(graph.move(state, number))
                made = sum(bits.setdefault(pair, 1 << len(bits)) for pair in pairs)
                found.update(made | rest for rest in ahead[child])
        if (room := room - len(found)) < 0 or not limits.remaining:
            return None
    return len(ahead.get(0, ()))
