"""The interface that every game offers. Replay, play, matches and the common tests are written against it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from puzzles.board import SIDE, Cell, Grid
from puzzles.cards import Card, spell
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.options import Option
from puzzles.pieces import Piece, Pile, Stack, Stacks, face_up_grid, spell_pile, spell_stack
from puzzles.witness import Witness

Json = dict[str, Any]
Outcome = Literal["playing", "solved", "lost", "over"]  # a game of several players ends as "over"


class Move(Protocol):
    def to_json(self) -> Json: ...


M = TypeVar("M", bound=Move)


@dataclass(frozen=True, repr=False)
class BasePosition(ABC, Generic[M]):
    """A moment in a game. It never changes: `play` returns a new one."""

    game: ClassVar[int]
    OPTIONS: ClassVar[tuple[Option, ...]]
    PILES: ClassVar[tuple[str, ...]] = ()  # the keys that list cards off the board

    grid: Grid  # the cards that show

    @classmethod
    @abstractmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        """The position with these parts, or a `PositionError` if the game cannot hold them."""

    @classmethod
    def checked(cls, grid: Grid, piles: Mapping[str, tuple[Card, ...]], options: Mapping[str, str]) -> Self:
        """As `from_stacks`, for a board of plain face-up cards."""
        return cls.from_stacks(grid.files, grid.ranks, _plain_stacks(grid), piles, options)

    @property
    @abstractmethod
    def options(self) -> dict[str, str]:
        """The value of every key in `OPTIONS`."""

    @property
    def piles(self) -> Mapping[str, Pile]:
        """The cards off the board, as a code lists them."""
        return {}

    @property
    def stacks(self) -> Stacks:
        """What lies on each occupied cell."""
        return _plain_stacks(self.grid)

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

    @property
    def players(self) -> int:
        return 1

    @property
    def turn(self) -> int:
        """Whose move it is, from 0. Codes and people count from 1."""
        return 0

    @property
    def is_solved(self) -> bool:
        """Whether a solitaire is won."""
        return False

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each player's count as the game stands. The game's rules say whether more is better."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Once the game has ended, who won it. Nobody has won a draw."""
        return (0,) if self.is_solved else ()

    def view(self) -> Self:
        """The position as the people at the table see it: cards that nobody can see are unknown."""
        return self

    @property
    def has_unknown_cards(self) -> bool:
        on_board = (piece.card for stack in self.stacks.values() for piece in stack)
        return None in on_board or any(None in pile for pile in self.piles.values())

    def witness(self, cells: Collection[Cell]) -> Witness | None:
        """The witness that the cards on `cells` make, if they show without search that the game is lost."""
        return None

    @staticmethod
    def explain(witness: Witness) -> str:
        """A witness in words."""
        return f"{witness.subject} can never leave"

    @property
    def outcome(self) -> Outcome:
        if self.is_solved:
            return "solved"
        if next(self.legal_moves(), None) is not None:
            return "playing"
        return "lost" if self.players == 1 else "over"

    @property
    def changed_options(self) -> dict[str, str]:
        """The options that are not at their default."""
        values = self.options
        return {name: values[name] for name, default, *_ in self.OPTIONS if values[name] != default}

    @property
    def code(self) -> str:
        """The position on one line."""
        board, piles = self._spelt()
        options = [f"{name}={value}" for name, value in self.changed_options.items()]
        return ",".join([f"{self.game}:{board}", *piles, *options])

    def _spelt(self) -> tuple[str, list[str]]:
        stacks, files = self.stacks, range(self.grid.files)
        rows = (
            (stacks.get(SIDE * rank + file, ()) for file in files)
            for rank in reversed(range(self.grid.ranks))
        )
        board = "/".join("".join(map(spell_stack, row)) for row in rows)
        return board, [f"{name}={''.join(spell_pile(pile))}" for name, pile in self.piles.items()]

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
        """A notebook shows a position as its picture."""
        from puzzles.drawing.svg import as_svg

        return as_svg(self)


@dataclass(frozen=True, repr=False)
class OpenSolitaire(BasePosition[M]):
    """A game for one with every card face up, so that `grid` is the whole board. It defines `checked`."""

    @classmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        for cell, stack in stacks.items():
            if stack != (Piece(stack[0].card),):
                raise PositionError(
                    f"open game {cls.game} has only plain cards, not {spell_stack(stack)}", cell
                )
        for name, pile in piles.items():
            if None in pile:
                raise PositionError(f"the {name} of an open game cannot hold an unknown card", name)
        known = {name: tuple(filter(None, pile)) for name, pile in piles.items()}
        return cls.checked(face_up_grid(files, ranks, stacks), known, options)

    def _spelt(self) -> tuple[str, list[str]]:
        # The same text as for any game, in a fraction of the time: a batch spells every position.
        return self.grid.code, [f"{name}={spell(pile)}" for name, pile in self.piles.items()]


def _plain_stacks(grid: Grid) -> dict[Cell, Stack]:
    return {cell: (Piece(card),) for cell, card in grid.cards().items()}


Position = BasePosition[Any]
