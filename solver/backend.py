"""A game's back end: how it is solved and played, and the optional parts that make that fast.

Each family of games has one that needs the rules alone. A game registers a subclass to add its own parts.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple

from puzzles.errors import OptionError
from puzzles.games.closed import ClosedGame
from puzzles.games.duels.capture import Game1, Game4
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.game48 import Game48
from puzzles.games.duels.referee import Duel
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Position65
from puzzles.games.registry import PerGame
from puzzles.games.solitaire import OpenSolitaire
from puzzles.language import say
from puzzles.position import Position
from solver.analysis.report import Analysis
from solver.defaults import Engine
from solver.limits import Limits
from solver.result import Hint, Result
from solver.verification.report import Verification

Player = Callable[[Any, int], Any]  # from a view and a seed to a legal move


class Question(NamedTuple):
    """What `solve` is asked, besides the verdict."""

    engine: Engine = "auto"
    shortest: bool = False
    best_score: bool = False
    within: int | None = None


class Part:
    """A member of a back end that is imported from "module:name" when it is first used."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __get__(self, backend: "Backend | None", _: type) -> Any:
        return self if backend is None else vars(backend).setdefault(self.name, resolve_name(self.place))


class Backend(ABC):
    ANSWERS: ClassVar[tuple[str, ...]] = ()  # the fields of a `Question` that mean something here
    ENGINES: ClassVar[tuple[str, ...]] = ("reference",)  # a second proof tries them in this order

    # The workspaces of `solver.kernels.workspace`.
    space: Any = None
    shortfall: Any = None
    rollouts: Any = None
    blind_chance: Any = None  # from a position and limits to a `BlindChance`, for a game with a stock
    # The constraint models: `decide(position, session)` and `better_plays(position, to_beat, session)`.
    decide: Any = None
    better_plays: Any = None
    whole_model: Any = None  # for `export`: from a position to a `solver.engines.constraints.WholeModel`
    # Where moves remove groups: tables of `solver.kernels.partition`, from a position and limits.
    every_move: Any = None
    likely_moves: Any = None  # far fewer, but every move's group must lie within one of theirs
    # The rules of reasoning, a `Reasoner`, and the plain `Checker` of their steps.
    reasoner: Any = None
    checker: Any = None
    pairs_of: Any = None  # where moves pair cells: see `solver.analysis.figures`
    prover: Any = None  # for a game for two: see `solver.games.duels.proofs`

    @abstractmethod
    def solve(self, position: Any, question: Question, limits: Limits) -> Result: ...

    @abstractmethod
    def hint(self, position: Any, limits: Limits) -> Hint: ...

    @abstractmethod
    def analyse(self, position: Any, limits: Limits) -> Analysis: ...

    @abstractmethod
    def check(self, record: Mapping[str, Any], position: Any, limits: Limits, report: Verification) -> None:
        """Test the claims of a result. A false one is a `RecordError`, or an entry in the report."""

    @abstractmethod
    def players(self) -> Mapping[str, Player]:
        """All but `random`. One is `bot`, the best at an ordinary pace."""

    def can_reason(self, position: Any) -> bool:
        return self.reasoner is not None

    def refuse_foreign(self, question: Question) -> None:
        for name, default in Question._field_defaults.items():
            if name not in self.ANSWERS and getattr(question, name) != default:
                key = "solver.for_two" if name == "within" else "solver.for_open"
                raise OptionError(say(key, name=name.replace("_", "-")))


BACKENDS: PerGame[Backend] = PerGame(
    {
        OpenSolitaire: "solver.games.solitaire:SolitaireBackend",
        ClosedGame: "solver.games.closed:ClosedBackend",
        Duel: "solver.games.duels.backend:DuelBackend",
        Position65: "solver.games.game65.backend:Open",
        Closed65: "solver.games.game65.backend:Closed",
        Position52: "solver.games.game52.backend:Open",
        Closed52: "solver.games.game52.backend:Closed",
        **dict.fromkeys((Game1, Game4, Game18, Game48), "solver.games.duels.backend:CompiledDuelBackend"),
    }
)


def backend_of(position: Position) -> Backend:
    return BACKENDS.of(type(position))
