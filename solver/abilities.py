"""What a game may be able to do besides following its rules. Its back end inherits each ability that it has.

Shared code asks with `Reasoning.of(position)`, which is None if the game lacks the ability, or with
`Reasoning.required(position)`, which then tells the user what is lacking.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from solver.backend import Ability

if TYPE_CHECKING:
    from puzzles.deductions import Checker
    from puzzles.seeds import Stream
    from puzzles.witness import Witness
    from solver.analysis.blind import BlindChance, Chances, Loss
    from solver.engines.constraints import Session, WholeModel
    from solver.kernels.partition import MoveTable, Prices
    from solver.kernels.workspace import Rollouts, Shortfall, Space
    from solver.limits import Limits
    from solver.reasoning.reasoner import Reasoner
    from solver.verification.report import Verification


class CompiledSearch(Ability):
    """Kernels for an open solitaire. They give the engines `dfs` and `astar`, counts, and fast surveys."""

    NAME = "search"
    space: type[Space]


class CompiledScore(Ability):
    """A kernel for the play that comes nearest to a win. It gives best scores, and decides closed deals."""

    NAME = "score"
    shortfall: type[Shortfall]


class CompiledRollouts(Ability):
    """A kernel that plays on without seeing the hidden cards. It ranks moves, for hints and players."""

    NAME = "rollouts"
    rollouts: type[Rollouts]


class MoveTables(CompiledSearch):
    """Where moves remove groups of cards, tables of them give the par and exact counts of larger deals."""

    NAME = "tables"

    @abstractmethod
    def every_move(self, position: Any, limits: Limits, prices: Prices | None = None) -> MoveTable | None:
        """Every move that the game could come to, or None if they do not fit the limits.

        With `prices`, a game that has very many may leave out the cheap ones.
        """


class ConstraintModel(Ability):
    """A model for CP-SAT. It gives the engine `cpsat`, whose proofs share no move logic with a kernel."""

    NAME = "model"

    @abstractmethod
    def better_plays(self, position: Any, to_beat: int, session: Session) -> Iterable[list[Any]]:
        """Plays with a shortfall below `to_beat`. If they come to an end, a best play is among them."""

    def decide(self, position: Any, session: Session) -> list[Any] | None:
        """A win, or None if there is none. A game may have a quicker model for this question."""
        return next(iter(self.better_plays(position, 1, session)), None)


class Exporting(Ability):
    """One model with named variables, which `export` writes for other solvers."""

    NAME = "export"

    @abstractmethod
    def whole_model(self, position: Any) -> WholeModel: ...


class Reasoning(Ability):
    """Rules that a person can follow. They give explanations, staged hints and logic puzzles."""

    NAME = "reasoning"

    @abstractmethod
    def reasoner(self, position: Any) -> Reasoner: ...

    @abstractmethod
    def checker(self, position: Any) -> Checker[Any]:
        """The plain check of the reasoner's steps, which shares no code with it."""


class Pairing(CompiledSearch):
    """Where moves pair cells, two wins count as one solution if they make the same pairs.

    A move's DETAIL stands for its pairs, so that the bits of all a win's moves tell its set of pairs.
    """

    NAME = "pairing"


class MoveOrder(Ability):
    """Which moves of a win depend on which. It gives the order graph."""

    NAME = "order"

    @abstractmethod
    def waits(self, start: Any, moves: Sequence[Any]) -> Iterable[tuple[int, int]]:
        """Pairs of the moves, numbered from 1, of which the second cannot be played without the first."""


class BlindPlay(Ability):
    """The chance of best play with the stock unseen, for `analyse --blind`."""

    NAME = "blind"

    @abstractmethod
    def blind_chance(self, position: Any, limits: Limits) -> BlindChance: ...


class HiddenCards(Ability):
    """What advice and the computer players ask about a closed game. Only the moves are required."""

    NAME = "hidden"

    @abstractmethod
    def candidates(self, position: Any) -> list[Any]:
        """The moves that a computer player weighs."""

    def gain(self, position: Any, move: Any) -> int:
        """What a move is worth at once."""
        return 0

    def horizon(self, position: Any) -> int | None:
        """The turns after which a rollout shows only noise, if that comes before the end."""
        return None

    def sample(self, position: Any, stream: Stream, lucky: bool = False) -> Any | None:
        """The position with its unknown cards dealt at random. A `lucky` deal may favour the player."""
        return None

    def loss(self, position: Any, limits: Limits) -> Loss | None:
        """Why a solitaire is lost whatever its unknown cards are, if that can be proved."""
        return None

    def witness(self, position: Any, cells: Collection[int]) -> Witness | None:
        """The witness of such a loss that these cells make, if they make one."""
        return None

    @abstractmethod
    def can_be_won(self, position: Any, limits: Limits) -> bool:
        """Whether an order of the unknown cards is found that wins a solitaire. False proves nothing."""

    @abstractmethod
    def chances(self, position: Any, moves: list[Any], limits: Limits) -> Chances | None:
        """A solitaire's chance after each move, or with no moves its own, counted or guessed."""

    @abstractmethod
    def rates(self, position: Any, moves: list[Any], limits: Limits) -> list[BlindChance]:
        """Bounds from random deals of the unknown cards: the position's, and then perhaps each move's."""


class Features(Ability):
    """Numbers that describe a position without any search. A survey can add them to its rows."""

    NAME = "features"

    @abstractmethod
    def features(self) -> Mapping[str, Callable[[Any], int | None]]: ...


class Verifying(Ability):
    """The check of what `solve` said. Every family of games has one."""

    NAME = "verifying"

    @abstractmethod
    def check(self, record: Mapping[str, Any], position: Any, limits: Limits, report: Verification) -> None:
        """Test the claims of a result. A false one is a `RecordError`, or an entry in the report."""
