"""What an engine has found out about a solitaire, and the referee's check of it.

The *shortfall* of a play is how far it ends from a win, such as the number of cards left. A win has a
shortfall of 0. An engine looks for a play with a lower shortfall than the best one known, and proves a lower
bound. To ask for a verdict, start from a best of 1: only a win is lower. To ask for a best score, start from
`ANY_PLAY`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from puzzles.board import Cell
from puzzles.errors import IllegalMoveError
from puzzles.position import Position
from solver.defaults import Verdict

ANY_PLAY = 1 << 20  # a shortfall that every play beats


class Findings(NamedTuple):
    """Bounds on the least shortfall of any play: it lies between `floor` and `best`."""

    best: int = 1  # the shortfall of `moves` or, if there are none yet, the one that a play must beat
    floor: int = 0  # it is proved that no play has a lower shortfall
    moves: list[Any] | None = None
    engine: str = "dfs"
    nodes: int = 0
    limit: str | None = None  # what stopped the engine: "time", "work", "memory" or "size"
    lower_bound: int | None = None  # no win is shorter
    doomed: list[Cell] | None = None  # after a loss by depth-first search, the cards that can never leave

    @property
    def is_settled(self) -> bool:
        return self.floor >= self.best

    @property
    def verdict(self) -> Verdict:
        return "unsolvable" if self.floor else "unknown" if self.best else "solvable"

    def after(self, known: "Findings") -> "Findings":
        """These findings added to the earlier ones."""
        better = self if self.best < known.best else known
        return self._replace(
            best=better.best,
            moves=better.moves,
            floor=max(self.floor, known.floor),
            nodes=self.nodes + known.nodes,
        )


def refereed(position: Position, moves: Iterable[Any], engine: str, shortfall: int | None = None) -> Position:
    """Replay an engine's moves. An illegal one, or a wrong `shortfall`, is a bug in that engine."""
    try:
        end = position.replay(moves)[-1]
        if shortfall in (None, end.shortfall):
            return end
        fault = "it does not end as claimed"
    except IllegalMoveError as error:
        fault = str(error)
    raise AssertionError(f"the referee rejects the play of {engine} for {position.code}: {fault}")
