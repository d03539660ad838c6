"""The bridge between positions and kernels, as each game must provide it."""

from abc import ABC, abstractmethod
from typing import Any

from puzzles.position import Position
from solver.kernels.deal import Technique
from solver.kernels.jit import Array, Record
from solver.kernels.table import new_table
from solver.limits import Limits

# The table of lost states gains little beyond this size, and a batch has one for each job.
_TABLE_MEGABYTES = 64


class Workspace(ABC):
    """One thread's memory for one game's kernels. It is reused, because a search can take microseconds."""

    def __init__(self, record: Array) -> None:
        self.deal: Record = record[0]
        self._table_megabytes = 0.0
        self._table: Array = None

    def table(self, limits: Limits) -> Array:
        megabytes = min(limits.megabytes, _TABLE_MEGABYTES)
        if megabytes != self._table_megabytes:
            self._table, self._table_megabytes = new_table(megabytes), megabytes
        return self._table

    def load(self, position: Position, techniques: Technique = Technique.ALL) -> None:
        self.deal["techniques"] = int(techniques)
        self._write(position)

    def skip_lost_moves(self) -> None:  # noqa: B027
        """Until the next `load`, lists of moves may leave out those that lose. A search needs no others."""

    @abstractmethod
    def _write(self, position: Any) -> None:
        """Write the position and its rules into the record."""

    @abstractmethod
    def search(self, limits: Limits) -> int:
        """Run the depth-first kernel on the loaded position, and return its status."""

    @abstractmethod
    def win(self) -> list[Any]:
        """The moves of the win that `search` found."""

    @abstractmethod
    def last_listed(self, state: list[int], row: list[int]) -> Any:
        """The move from `state` on which the lister ended, given its row of the page."""
