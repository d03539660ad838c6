"""What can be forced in a game for two. The questions are put once, to the kernel or to the referee."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from puzzles.games.duel import Duel, Step
from solver.games.duels.kernel.exact import exact_value
from solver.games.duels.kernel.ordering import INFINITY
from solver.games.duels.kernel.table import SLOT_BYTES, new_table
from solver.games.duels.kernel.workspace import DuelBoard
from solver.kernels.deal import STOPPED
from solver.limits import LimitReachedError, Limits

MOST_MOVES = 50  # of one side, in a proof


class Prover(ABC):
    """A place in a game, from which moves are tried. A ply is one move of either side."""

    name: str

    def __init__(self, attacker: int, limits: Limits) -> None:
        self.attacker, self.limits = attacker, limits

    @property
    @abstractmethod
    def nodes(self) -> int: ...

    @property
    @abstractmethod
    def mover(self) -> int: ...

    @abstractmethod
    def moves(self) -> list[Step]:
        """The legal moves, by source and then by target."""

    @abstractmethod
    def play(self, move: Step) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def value(self, plies: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        """The mover's value, as `kernel.exact` defines it. Outside the window it is only a bound."""

    @contextmanager
    def after(self, move: Step) -> Iterator[None]:
        self.play(move)
        try:
            yield
        finally:
            self.undo()

    def reaches(self, value: int, plies: int) -> bool:
        """Whether the position is worth at least so much to the attacker."""
        if self.mover == self.attacker:
            return self.value(plies, value - 1, value) >= value
        return self.value(plies, -value, 1 - value) <= -value

    def wins_within(self, plies: int) -> bool:
        return plies >= 0 and self.reaches(1, plies)

    def moves_reaching(self, value: int, plies: int) -> Iterator[Step]:
        """The attacker's moves that are worth at least `value`, with `plies` left before the move."""
        for move in self.moves():
            with self.after(move):
                good = self.reaches(value, plies - 1)
            if good:
                yield move

    def is_best_play(self, move: Step, value: int, plies: int, kings: bool) -> bool:
        """Whether `move` keeps a position at its `value`; with kings, a win at exactly its length."""
        attacks = self.mover == self.attacker
        with self.after(move):
            if attacks:
                return self.reaches(value, plies - 1)
            if not kings:
                return not self.reaches(value + 1, plies - 1)
            if not self.wins_within(plies - 3):
                return True
        return self.wins_within(plies - 1)  # in a game that one's own move can lose, every defence may

    def line(self, value: int, plies: int, kings: bool) -> tuple[Step, ...]:
        """Best play by both sides. Of equal moves it takes the first, so that any prover gives the same."""
        line: list[Step] = []
        try:
            while (left := plies - len(line)) and (moves := self.moves()):
                move = next(move for move in moves if self.is_best_play(move, value, left, kings))
                self.play(move)
                line.append(move)
        finally:
            for _ in line:
                self.undo()
        return tuple(line)


class KernelProver(Prover):
    name = "alpha-beta"

    def __init__(self, position: Duel, attacker: int, limits: Limits, slots: int = 1 << 21) -> None:
        super().__init__(attacker, limits)
        self.workspace = DuelBoard(position, attacker)
        self._work = 0  # of all its searches together
        self._table = new_table(min(slots, int(limits.megabytes * 2**20) // SLOT_BYTES))

    @property
    def nodes(self) -> int:
        return self.workspace.nodes

    @property
    def mover(self) -> int:
        return self.workspace.mover

    def moves(self) -> list[Step]:
        return [prospect.move for prospect in self.workspace.prospects()]

    def play(self, move: Step) -> None:
        self.workspace.play(move)

    def undo(self) -> None:
        self.workspace.undo()

    def value(self, plies: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        limits = replace(self.limits, work=self.limits.work - self._work)
        if not limits.remaining:
            raise LimitReachedError("time")
        status = self.workspace.run(exact_value, self._table, plies, alpha, beta, limits=limits)
        self._work += int(self.workspace.budget["work"])
        if status == STOPPED:
            raise LimitReachedError(limits.reached)
        return int(self.workspace.found["answer"])


def plies_of(position: Duel, moves: int) -> int:
    """A win ends on the winner's move. In a game won on score the defence has the last word."""
    return 2 * moves if position.WON_ON_SCORE else 2 * moves - 1
