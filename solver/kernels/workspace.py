"""Workspaces: the memory that kernels work in, and the way from a position to it and back to moves.

A game subclasses one for each job that it has kernels for.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from puzzles.position import Position
from solver.kernels.deal import STOPPED, Memory, Technique
from solver.kernels.jit import Array
from solver.kernels.space import list_page, new_pages
from solver.kernels.survey import OUTCOME, WIN_WORDS
from solver.kernels.table import new_table
from solver.limits import Limits, interruptibly

# The table of lost states gains little beyond this size, and a batch has one for each job.
_TABLE_MEGABYTES = 64
QUICK_WORK = 3_000_000  # some milliseconds

_thread = threading.local()


class Workspace(ABC):
    LAYOUT: ClassVar[np.dtype[Any]]

    def __init__(self) -> None:
        self.memory = memory = Memory(self.LAYOUT)
        self.deal, self.budget, self.found = memory["deal"], memory["budget"], memory["found"]

    @classmethod
    def reused(cls, position: Position, techniques: Technique = Technique.ALL) -> Self:
        """This thread's workspace, loaded with `position`. A new one costs more than most searches."""
        own: dict[Any, Self] = vars(_thread)
        workspace = own.get(cls) or own.setdefault(cls, cls())
        workspace.load(position, techniques)
        return workspace

    def load(self, position: Position, techniques: Technique = Technique.ALL) -> None:
        self.deal["techniques"] = int(techniques)
        self.write(position)

    @abstractmethod
    def write(self, position: Any) -> None:
        """Write the position and its rules into the memory."""

    @property
    def nodes(self) -> int:
        return int(self.budget["nodes"])

    def run(self, function: Callable[..., int], *arguments: Any, limits: Limits) -> int:
        """Call a kernel that starts afresh each time, and checks `must_stop`.

        Python cannot see a signal while it waits for compiled code, so a long call needs a thread. Most
        calls take less time than starting one, so each is first tried directly with little work allowed.
        """
        memory, budget, work = self.memory, self.budget, limits.work
        budget["work"], budget["stop"], budget["work_limit"] = 0, 0, min(work, QUICK_WORK)
        status = function(memory, *arguments)
        if status != STOPPED or work <= QUICK_WORK or not limits.remaining:
            return status
        budget["work"], budget["work_limit"] = 0, work
        return interruptibly(
            lambda: function(memory, *arguments),
            lambda: budget.__setitem__("stop", 1),
            lambda: not limits.remaining,
        )


class Space(Workspace):
    """An open solitaire: its depth-first search, its surveys, and its states (`solver.kernels.space`)."""

    EXAMPLE: ClassVar[str]  # the code of a tiny solvable position, to compile the kernels with

    _table_megabytes = 0.0
    _table: Array = None

    def table(self, limits: Limits) -> Array:
        megabytes = min(limits.megabytes, _TABLE_MEGABYTES)
        if megabytes != self._table_megabytes:
            self._table, self._table_megabytes = new_table(megabytes), megabytes
        return self._table

    @abstractmethod
    def search(self, limits: Limits) -> int:
        """Run the depth-first kernel, and return its status."""

    @abstractmethod
    def win(self) -> list[Any]:
        """The moves of the win that `search` found."""

    def survey_all(self, deals: Array, limits: Limits, work: int = QUICK_WORK) -> tuple[Array, Array]:
        """The outcomes and the wins, with at most `work` for each deal: see `solver.kernels.survey`."""
        rows, wins = np.zeros(len(deals), OUTCOME), np.empty((len(deals), WIN_WORDS), np.int64)
        self.budget["stop"], self.budget["work_limit"], done = 0, min(limits.work, work), 0
        while done < len(rows):
            done += self.survey(self.table(limits), deals[done:], rows[done:], wins[done:])
        return rows, wins

    @abstractmethod
    def survey(self, table: Array, deals: Array, rows: Array, wins: Array) -> int: ...

    @abstractmethod
    def deal_into(self, deals: Array, seed: int, cards: int, options: Mapping[str, str]) -> None:
        """Fill an array of zeros with what `deal` gives from `seed` on, in the written position's shape."""

    @staticmethod
    @abstractmethod
    def mark_valid(deals: Array, valid: Array) -> None:
        """Mark the deals of an array that are surely legal, and that `survey` can take."""

    @staticmethod
    def check_wins(example: Any, deals: Array, wins: Array, accepted: Array) -> None:
        """Mark the wins of `survey` that pass compiled rules which share no move logic with the search.

        A game that marks none has its wins left to `solve`, and needs no `print_wins`.
        """

    @staticmethod
    def print_wins(wins: Array, text: Array) -> int:
        """Write a line for each win, with its moves as the items of a JSON list, and return the length."""
        raise NotImplementedError

    def replay_every(self) -> int:
        """The referee is far slower than a survey's kernel, so it sees the wins of one deal in so many."""
        return 500

    def opening(self, position: Any) -> list[Any]:
        """The moves that every game from `position` starts with."""
        return []

    def skip_lost_moves(self) -> None:
        """Until the next `write`, lists of moves may leave out those that lose. A search needs no others."""

    def nth_move(self, state: Array, number: int) -> Any:
        """A state's move, by its place in the lister's order."""
        page, words = new_pages(1), state.tolist()
        list_page(self.memory, words[0], words[1], int(number), page)
        return self._last_listed(words, page[0].tolist())

    @abstractmethod
    def _last_listed(self, state: list[int], row: list[int]) -> Any:
        """The move from `state` on which the lister ended, given its row of the page."""


class Shortfall(Workspace):
    """A solitaire whose cards are all known: the search for the play that comes nearest to a win."""

    @abstractmethod
    def search(self, table: Array, to_beat: int, floor: int, limits: Limits) -> int:
        """Run the kernel, which leaves what it proved in `found`, as `best` and `floor`."""

    @abstractmethod
    def best_play(self, position: Any) -> list[Any]:
        """The moves that reach `best`."""


class Rollouts(Workspace):
    """A game with unseen cards: playing on blind after candidate moves. It draws from `trial.stream`."""

    @abstractmethod
    def propose(self, position: Any, moves: Sequence[Any], horizon: int) -> None:
        """Write the candidates. A rollout may end after `horizon` turns."""

    @abstractmethod
    def roll_out(self, rows: Array, tally: Array, samples: int) -> None:
        """Add to `tally` one rollout of each of the candidates `rows` for each of `samples` deals."""
