"""Everything that is counted about a candidate, from one graph of its states."""

from dataclasses import dataclass

import numpy as np

from puzzles.position import Position
from solver.analysis.figures import Figures, figures_of
from solver.analysis.player_models import Chances, chances_of, visible_graph
from solver.analysis.state_graph import StateGraph
from solver.engines.dfs import loaded
from solver.kernels.deal import LOST
from solver.limits import Limits

# These bound the position itself, and the memory has room to spare for any graph within them. So whether
# a position is too large does not depend on how a release lays out its tables.
MOST_STATES, MOST_MOVES = 500_000, 8_000_000
_MEGABYTES = 200


@dataclass(frozen=True)
class Count:
    """The graph can name its moves only until this thread solves or counts another position."""

    position: Position
    graph: StateGraph
    figures: Figures
    chances: Chances

    @property
    def luck(self) -> float:
        return float(self.figures.luck[0])

    @property
    def states(self) -> int:
        return len(self.graph.order)

    def groups_per_card(self) -> float:
        """For game 65: in how many different groups the wins remove a card, on average. Unique is 1."""
        graph = self.graph
        boards, children = graph.states[:, 0], graph.children[: graph.starts[-1]]
        removed = np.repeat(boards, np.diff(graph.starts)) ^ boards[children]
        groups = np.unique(removed[self.figures.wins[children]])
        return int(np.unpackbits(groups.view(np.uint8)).sum()) / int(graph.distances[0])


def is_lost(position: Position) -> bool:
    """Far quicker than counting, since the search may prune all that it can."""
    return loaded(position).search(Limits(None, _MEGABYTES)) == LOST


def count_of(position: Position) -> Count | None:
    """None if the position is too large."""
    graph = visible_graph(position, Limits(None, _MEGABYTES))
    if graph is None or len(graph.order) > MOST_STATES or graph.starts[-1] > MOST_MOVES:
        return None
    return Count(position, graph, figures_of(graph), chances_of(graph))
