"""What an engine has learnt of a position's least shortfall."""

from typing import Any, NamedTuple

from puzzles.board import SIDE
from puzzles.position import Position

ANY_PLAY = SIDE * SIDE + 1  # a shortfall that every play beats


class Findings(NamedTuple):
    """No play ends below `floor`. `moves`, if there are any, end at `best`; else it is the figure to beat."""

    best: int
    floor: int = 0
    moves: list[Any] | None = None
    engine: str = "dfs"
    nodes: int = 0
    limit: str | None = None

    @property
    def is_settled(self) -> bool:
        return self.floor >= self.best


def shortfall_of(position: Position, score: int) -> int:
    """A score as a shortfall, and also a shortfall as a score."""
    return score if position.game == 65 else SIDE * position.grid.ranks - score
