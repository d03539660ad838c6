"""What a game gives the engine: its rules of reasoning.

Knowledge is a bit mask of facts that only grows, and starts at 0. A fact holds in every win: mostly, that
some way to play a card is struck out. The engine never looks inside a fact or a `detail`.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from puzzles.board import Cell
from puzzles.language import Message
from puzzles.position import Move, Position
from solver.reasoning.steps import Step

Facts = int
CONTRADICTION: Facts = -1  # every fact at once


class Deduction(NamedTuple):
    """One use of a rule. It must hold under any knowledge that includes `needs`."""

    rule: str
    level: int
    needs: Facts
    adds: Facts  # all that follows, known already or not; or CONTRADICTION
    detail: Any  # cheap and raw: only `Reasoner.tell` reads it
    size: int = 0  # how much a person must look at; the smallest comes first


class Supposition(NamedTuple):
    """Where a trial may start: given `needs`, every win agrees with `assumes` or with `gains`."""

    assumes: Facts
    gains: Facts
    detail: Any
    needs: Facts = 0
    worth: int = 1  # the trial with the fewest steps for its worth is chosen


class Option(NamedTuple):
    """One way to make the next choice of a move. A move is one choice, or several in a row."""

    detail: Any
    grounds: tuple[Facts, ...]  # If any one of these is known, this option keeps the win.
    adds: Facts  # This is known once the option is taken.
    move: Move | None  # It is None if more choices follow.


class Settled(NamedTuple):
    """What the knowledge says of every win."""

    needs: Facts  # the facts that this rests on
    moves: tuple[Move, ...]  # a whole win in order, if the knowledge is a solution
    forced: tuple[tuple[Cell, ...], ...]  # the groups of cells that go together in every win
    free: tuple[Cell, ...]  # the cards that still have a choice
    text: Message | None = None  # what is forced, in words


class OutOfWorkError(Exception):
    """The reasoning has used up its allowance."""


class Reasoner(ABC):
    """The rules of reasoning for one position. Work that may be long belongs in `deductions`, not here."""

    LEVELS: ClassVar[tuple[int, ...]] = (1, 2, 3)
    TRIAL_LEVEL: ClassVar[int] = 4  # a trial within a trial makes it one more

    def __init__(self, position: Position) -> None:
        self.position = position
        self.allowance = 0

    def spend(self, work: int) -> None:
        """Count work, in units of about a microsecond. The engine charges a little for each call."""
        self.allowance -= work
        if self.allowance < 0:
            raise OutOfWorkError

    @abstractmethod
    def deductions(self, known: Facts, level: int) -> Iterable[Deduction]:
        """The deductions of just this level that add something. The engine stops at a contradiction."""

    @abstractmethod
    def suppositions(self, known: Facts) -> Iterable[Supposition]:
        """The trials worth making, the most promising first. Both `assumes` and `gains` add something."""

    @abstractmethod
    def solution(self, known: Facts) -> Hashable | None:
        """If just one solution is left, and it does win, something that tells it from other solutions."""

    @abstractmethod
    def settled(self, known: Facts) -> Settled: ...

    @abstractmethod
    def options(self, now: Any, made: Sequence[Option]) -> Sequence[Option]:
        """The next choice of a move from `now`, which is the position or one that play has led to."""

    @abstractmethod
    def tell(self, deduction: Deduction, known: Facts, used: Facts | None = None) -> Step:
        """Put a step into words. `known` is what the reader has been told before it.

        A hint says which of the step's facts are `used` later, so that it can leave the others unmarked.
        """

    def joined(self, one: Deduction, other: Deduction) -> Deduction | None:
        """Two steps in a row as one, if a hint would otherwise say much the same twice."""
        return None

    @abstractmethod
    def tell_trial(self, supposition: Supposition) -> tuple[Step, Step]:
        """Say what is supposed, and what follows from its failure."""

    @abstractmethod
    def tell_option(self, option: Option, ground: int | None) -> Step:
        """Say what to do, and why if one of the option's grounds is given by its index."""
