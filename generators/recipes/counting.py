"""Everything that is counted about a solitaire, from one graph of its states."""

from typing import NamedTuple

import numpy as np

from puzzles.position import Position
from solver.analysis.figures import Figures
from solver.analysis.player_models import Chances
from solver.analysis.state_graph import StateGraph


class Count(NamedTuple):
    """A kernel's graph can name its moves only until this thread solves or counts another position."""

    position: Position
    graph: StateGraph
    figures: Figures
    chances: Chances

    @property
    def luck(self) -> float:
        return float(self.figures.luck[0])

    def groups_per_card(self) -> float:
        """In how many different groups the wins remove a card, on average. Unique is 1."""
        graph = self.graph
        boards, children = graph.states[:, 0], graph.children[: graph.starts[-1]]
        removed = np.repeat(boards, np.diff(graph.starts)) ^ boards[children]
        groups = np.unique(removed[self.figures.wins[children]])
        return int(np.unpackbits(groups.view(np.uint8)).sum()) / len(self.position.stacks)
