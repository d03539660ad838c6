"""A game's back end: how it is solved and played.

Each family of games has one that needs the rules alone. A game registers a subclass, which also inherits
those of `solver.abilities` that the game has.
"""

from abc import ABC, ABCMeta, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Self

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
from puzzles.games.registry import PerGame, check_stock_in_view
from puzzles.games.solitaire import OpenSolitaire
from puzzles.language import say
from puzzles.position import Position
from solver.defaults import Engine
from solver.limits import Limits
from solver.result import Hint, Result

Player = Callable[[Any, int], Any]  # from a view and a seed to a legal move


class Question(NamedTuple):
    """What `solve` is asked, besides the verdict."""

    engine: Engine = "auto"
    shortest: bool = False
    best_score: bool = False
    within: int | None = None


class Backend(ABC):
    ANSWERS: ClassVar[tuple[str, ...]] = ()  # the fields of a `Question` that mean something here

    @abstractmethod
    def solve(self, position: Any, question: Question, limits: Limits) -> Result: ...

    @abstractmethod
    def hint(self, position: Any, limits: Limits) -> Hint: ...

    def opened(self, position: Any) -> Any:
        """The open position, where that has the same wins for a player who knows every card. Else this."""
        return position

    @abstractmethod
    def players(self) -> Mapping[str, Player]:
        """The computer players besides `random`. One must be `bot`, the best at an ordinary pace."""

    def serves(self, ability: type["Ability"], position: Any) -> bool:
        """Whether an ability that this back end inherits holds for this position too."""
        return True

    def check_question(self, question: Question) -> None:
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
    },
    parent=lambda kind: kind.solved_as(),
)


def backend_of(position: Position) -> Backend:
    return BACKENDS.of(type(position))


class Ability(metaclass=ABCMeta):
    """The base of the interfaces in `solver.abilities`."""

    NAME: ClassVar[str]  # its words are under `solver.ability` in the catalogues

    @classmethod
    def of(cls, position: Position) -> Self | None:
        """The game's back end, if it has this ability for this position."""
        backend = backend_of(position)
        return backend if isinstance(backend, cls) and backend.serves(cls, position) else None

    @classmethod
    def of_game(cls, kind: type[Position]) -> Self | None:
        """The same, for a caller that has no position yet."""
        backend = BACKENDS.of(kind)
        return backend if isinstance(backend, cls) else None

    @classmethod
    def required(cls, position: Position) -> Self:
        """The game's back end, or an `OptionError` that names the ability which it lacks."""
        if found := cls.of(position):
            return found
        check_stock_in_view(position.options)
        key = "solver.closed_lacks" if position.IS_CLOSED else "solver.lacks"
        words = {"game": position.game, "ability": say(f"solver.ability.{cls.NAME}")}
        if cause := position.why_by_reference():
            raise OptionError(say("solver.variant_lacks", **words, cause=cause))
        raise OptionError(say(key, **words))
