"""The interface that every game offers. Replay, hints and the common tests are written against it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from puzzles.board import Cell, Grid
from puzzles.cards import Card, spell
from puzzles.errors import IllegalMoveError
from puzzles.options import Option
from puzzles.witness import Witness

Json = dict[str, Any]
Outcome = Literal["solved", "lost", "playing"]


class Move(Protocol):
    def to_json(self) -> Json: ...


M = TypeVar("M", bound=Move)


@dataclass(frozen=True, repr=False)
class BasePosition(ABC, Generic[M]):
    """A moment in a game. It never changes: `play` returns a new one."""

    game: ClassVar[int]
    OPTIONS: ClassVar[tuple[Option, ...]]
    PILES: ClassVar[tuple[str, ...]] = ()  # the keys that list cards off the board

    grid: Grid

    @classmethod
    @abstractmethod
    def checked(cls, grid: Grid, piles: Mapping[str, tuple[Card, ...]], options: Mapping[str, str]) -> Self:
        """The position with these parts, or a `PositionError` if the game cannot hold them."""

    @property
    @abstractmethod
    def options(self) -> dict[str, str]:
        """The value of every rule option."""

    @property
    def piles(self) -> dict[str, tuple[Card, ...]]:
        """The cards off the board, as a code lists them."""
        return {}

    @property
    @abstractmethod
    def is_solved(self) -> bool: ...

    @abstractmethod
    def legal_moves(self) -> Iterator[M]:
        """Each legal move once. Lazy, because a position can have astronomically many."""

    @abstractmethod
    def play(self, move: M) -> Self:
        """The position after `move`, or an `IllegalMoveError` that says why not."""

    @abstractmethod
    def describe(self, move: M) -> str:
        """A legal move in words that a person can follow on a real board."""

    @staticmethod
    @abstractmethod
    def parse_move(data: Mapping[str, Any]) -> M:
        """The move that `Move.to_json` wrote, or a `NotationError`."""

    @abstractmethod
    def witness(self, cells: Collection[Cell]) -> Witness | None:
        """The witness that the cards on `cells` make, if they show without search that the game is lost."""

    @staticmethod
    @abstractmethod
    def explain(witness: Witness) -> str:
        """A witness in words."""

    @property
    def outcome(self) -> Outcome:
        if self.is_solved:
            return "solved"
        return "lost" if next(self.legal_moves(), None) is None else "playing"

    @property
    def changed_options(self) -> dict[str, str]:
        """The options that are not at their default."""
        values = self.options
        return {name: values[name] for name, default, *_ in self.OPTIONS if values[name] != default}

    @property
    def code(self) -> str:
        """The position on one line."""
        piles = [f"{name}={spell(cards)}" for name, cards in self.piles.items()]
        options = [f"{name}={value}" for name, value in self.changed_options.items()]
        return ",".join([f"{self.game}:{self.grid.code}", *piles, *options])

    def replay(self, moves: Iterable[M]) -> list[Self]:
        """This position and the one after each move."""
        positions = [self]
        for number, move in enumerate(moves, 1):
            try:
                positions.append(positions[-1].play(move))
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {number} is illegal: {error}") from None
        return positions

    def __repr__(self) -> str:
        return f"opencards.parse({self.code!r})"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from puzzles.drawing.svg import as_svg  # here, because the drawing modules import this one

        return as_svg(self)


Position = BasePosition[Any]
