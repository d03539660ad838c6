"""What an engine has learnt of a solitaire, and the referee's check of it.

Every question is about the shortfall: how far play ends from a win. A verdict asks whether 1 can be beaten.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from puzzles.board import Cell
from puzzles.errors import IllegalMoveError
from puzzles.position import Position
from solver.defaults import Verdict

ANY_PLAY = 1 << 20  # a shortfall that every play beats


class Findings(NamedTuple):
    """No play ends below `floor`. `moves`, if there are any, end at `best`; else it is the figure to beat."""

    best: int = 1
    floor: int = 0
    moves: list[Any] | None = None
    engine: str = "dfs"
    nodes: int = 0
    limit: str | None = None  # what stopped the engine: "time", "work", "memory" or "size"
    lower_bound: int | None = None  # no win is shorter
    doomed: list[Cell] | None = None  # of a loss by depth-first search: the cards that its pruning blames

    @property
    def is_settled(self) -> bool:
        return self.floor >= self.best

    @property
    def verdict(self) -> Verdict:
        return "unsolvable" if self.floor else "unknown" if self.best else "solvable"

    def after(self, known: "Findings") -> "Findings":
        """These findings added to the earlier ones."""
        best = self if self.best < known.best else known
        return Findings(
            best.best,
            max(self.floor, known.floor),
            best.moves,
            self.engine,
            self.nodes + known.nodes,
            *self[5:],
        )


def refereed(position: Position, moves: Iterable[Any], engine: str, shortfall: int | None = None) -> Position:
    """Where an engine's moves lead. One that is illegal, or a wrong `shortfall`, is a fault of ours."""
    try:
        end = position.replay(moves)[-1]
        if shortfall in (None, end.shortfall):
            return end
        fault = "it does not end as claimed"
    except IllegalMoveError as error:
        fault = str(error)
    raise AssertionError(f"the referee rejects the play of {engine} for {position.code}: {fault}")
