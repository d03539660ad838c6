"""A game is one rules class. Shared code asks it for every fact, and never asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from puzzles.board import SIDE, Cell, Grid
from puzzles.cards import Card
from puzzles.errors import IllegalMoveError
from puzzles.language import say
from puzzles.options import Option
from puzzles.pieces import Piece, Pile, Stack, Stacks, spell_pile, spell_stack
from puzzles.records import as_json
from puzzles.seeds import Stream
from puzzles.witness import Witness

Json = dict[str, Any]
GameName = int | str  # the book's number, or a word for a game of one's own
Outcome = Literal["playing", "solved", "lost", "over"]  # a game of several players ends as "over"
Spot = str | int  # where a card lies: the name of a cell, or a place in the stock, from 1
Move = Any  # It is a named tuple or a dataclass, or else has a `to_json` of its own.

M = TypeVar("M")


def shown_in_words(kind: type[M]) -> type[M]:
    """Give a kind of move its text as its `repr`, since a cell's number means nothing to a reader.

    It also gets a `to_json` from its fields, unless it has its own.
    """
    kind.__repr__ = lambda self: f"<{kind.__name__} {self}>"  # type: ignore[method-assign]
    kind.to_json = getattr(kind, "to_json", as_json)  # type: ignore[attr-defined]
    return kind


def drawn_by(function: str) -> Callable[..., Any]:
    """A method whose code is in "module:function". Pictures are loaded only when one is drawn."""
    return lambda *arguments: resolve_name(function)(*arguments)


@dataclass(frozen=True, repr=False)
class BasePosition(ABC, Generic[M]):
    """A moment in a game. It never changes: `play` returns a new one.

    `game` is the name of the game, and `grid` has the cards that show. The `OPTIONS` of a class are its rule
    options, and its `BOOK_OPTIONS` are the values that `by_the_book` sets.
    """

    game: ClassVar[GameName]
    OPTIONS: ClassVar[tuple[Option, ...]] = ()
    DEAL_OPTIONS: ClassVar[tuple[Option, ...]] = ()  # these shape a new deal, and are in no code
    BOOK_OPTIONS: ClassVar[Mapping[str, str]] = {}  # where the rule book differs from the defaults
    PILES: ClassVar[tuple[str, ...]] = ()  # the keys that list cards off the board
    SEATS: ClassVar[range] = range(1, 2)  # how many may play
    IS_CLOSED: ClassVar[bool] = False  # the form of a game in which cards lie face down
    CAN_RESIGN: ClassVar[bool] = False
    REMOVES_GROUPS: ClassVar[bool] = False  # each move takes cards off for good, so a win can be `unique`

    grid: Grid  # the cards that show

    @classmethod
    @abstractmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        """The position with these parts, or a `PositionError` if the game cannot hold them."""

    @classmethod
    def checked(cls, grid: Grid, piles: Mapping[str, tuple[Card, ...]], options: Mapping[str, str]) -> Self:
        """The position with this board of face-up cards, or a `PositionError`."""
        return cls.from_stacks(grid.files, grid.ranks, _plain_stacks(grid), piles, options)

    @classmethod
    @abstractmethod
    def dealt(cls, board: Grid, cards: int | None, options: Mapping[str, str], stream: Stream) -> Self:
        """A new game on the empty `board`, shuffled by `stream`, with `cards` cards if that is given."""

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
        """Each legal move once. They come one at a time, because a position can have very many."""

    @abstractmethod
    def play(self, move: M) -> Self:
        """The position after `move`, or an `IllegalMoveError` that says why not."""

    @abstractmethod
    def describe(self, move: M) -> str:
        """A legal move in words that a person can follow on a real board."""

    @staticmethod
    @abstractmethod
    def parse_move(data: Mapping[str, Any]) -> M:
        """The move that has this JSON, or a `NotationError`."""

    @property
    def players(self) -> int:
        """How many play."""
        return 1

    @property
    def is_open_solitaire(self) -> bool:
        """Whether one player sees every card, so that the position can be counted."""
        return self.players == 1 and not self.IS_CLOSED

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
        """Each player's count as the game stands."""

    @property
    def more_is_better(self) -> bool:
        """Whether a higher score is the better one."""
        return False

    @property
    def score_kind(self) -> str:
        # This is a key of `rules.score` and `rules.score_name` in the catalogues.
        return "points"

    @property
    def score_name(self) -> str:
        """What the score counts, such as "cards left"."""
        return say(f"rules.score_name.{self.score_kind}")

    def score_in_words(self, score: int) -> str:
        """A score with its unit, such as "3 cards left"."""
        return say(f"rules.score.{self.score_kind}", count=score)

    @property
    def perfect_score(self) -> int:
        """The score of a solitaire that is won."""
        return 0

    @property
    def shortfall(self) -> int:
        """How far a solitaire's score is from perfect. It is 0 exactly if the game is won."""
        return 0 if self.is_solved else max(1, abs(self.scores[0] - self.perfect_score))

    def score_at(self, shortfall: int) -> int:
        """The score that has this `shortfall`."""
        return self.perfect_score + (-shortfall if self.more_is_better else shortfall)

    @property
    def winners(self) -> tuple[int, ...]:
        """Once the game has ended, who won it. Nobody has won a draw."""
        return (0,) if self.is_solved else ()

    def view(self) -> Self:
        """The position as the people at the table see it: cards that nobody can see are unknown."""
        return self

    def pictured(self, move: M | None) -> tuple[Self, M | None]:
        # A layout gets only this position and move, so that a picture cannot give away a hidden card.
        return self.view(), move

    layout = drawn_by("puzzles.drawing.scene:layout")
    answer_layout = drawn_by("puzzles.drawing.scene:answer_layout")

    def answer_table(self, moves: Sequence[M]) -> list[list[str]]:
        # A game of many moves may print them in columns. The first row has the headings.
        return []

    @property
    def times(self) -> Mapping[Cell, int]:
        """In a game whose cells wait for a card of the stock: that card's place in it, from 1."""
        return {}

    def is_astray(self, cell: Cell) -> bool:
        # In a game whose cards have homes, a card is astray if it lies on another cell.
        return False

    def is_at_home(self, cell: Cell) -> bool:
        # Only a game whose cards have homes overrides this.
        return False

    @property
    def has_unknown_cards(self) -> bool:
        """Whether a face-down card is not named."""
        on_board = (piece.card for stack in self.stacks.values() for piece in stack)
        return None in on_board or any(None in pile for pile in self.piles.values())

    def instructions(self, move: M) -> str:
        """A legal move as what to do with real cards."""
        return self.describe(move)

    def needed(self, move: M | None = None) -> Spot | None:
        """Where the unknown card lies that must be named before play goes on, or before this legal `move`."""
        return None

    def as_dealt(self, card: Card, spot: Spot) -> Card:
        # A game that deals each spot from one deck knows whether a card there has a zero.
        return card

    def whole_turns(self) -> Iterator[M]:
        """The legal moves. Where a turn is several moves and reveals nothing, they are joined into one."""
        return self.legal_moves()

    def whole_turn(self, move: M, choose: Callable[[Self], M]) -> M:
        # This is the one of the `whole_turns` that begins with the move and goes on as `choose` says.
        return move

    def steps_of(self, move: M) -> list[M]:
        """One of the `whole_turns` as the legal moves that make it."""
        return [move]

    def stricter_readings(self) -> Mapping[str, Self]:
        # Where the book can be read in two ways, `solve` also answers for these positions, under these keys.
        return {}

    @classmethod
    def solved_as(cls) -> type:
        # This is the class whose back end serves this one. A game's engines may allow for some changes.
        return rules_of(cls)

    def why_by_reference(self) -> str | None:
        # A variant may say what keeps it from its parent's engines.
        return None

    def witness(self, cells: Collection[Cell]) -> Witness | None:
        """The witness that the cards on `cells` make, if they show without search that the game is lost."""
        return None

    @staticmethod
    def explain(witness: Witness) -> str:
        """A witness in words."""
        return say("rules.never_leaves", cards=witness.placed_cards)

    @property
    def outcome(self) -> Outcome:
        """It is "playing" until no move is left. Then it is "solved", "lost" or, for several, "over"."""
        if self.is_solved:
            return "solved"
        if any(True for _ in self.legal_moves()):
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
                raise IllegalMoveError(say("rules.illegal", number=number, cause=error.message)) from None
        return positions

    def plainest(self, moves: Iterable[M]) -> tuple[M, ...]:
        # A game may rewrite each of these legal moves as the simplest one that has the same effect.
        return tuple(moves)

    def __repr__(self) -> str:
        return f"opencards.parse({self.code!r})"

    _repr_svg_ = drawn_by("puzzles.drawing.svg:as_svg")  # a notebook shows a position as its picture


def _plain_stacks(grid: Grid) -> dict[Cell, Stack]:
    return {cell: (Piece(card),) for cell, card in grid.cards().items()}


@cache
def rules_of(kind: type) -> type:
    """The class whose rules `kind` plays by: itself, unless it changes only names and looks."""
    return next(base for base in kind.__mro__ if any(map(is_rule_member, vars(base))))


def is_rule_member(name: str) -> bool:
    is_machinery = name.startswith(("__", "_abc_")) and name != "__post_init__"
    return not is_machinery and name not in ("game", "layout", "answer_layout", "answer_table", "describe")


if TYPE_CHECKING:
    Position = BasePosition[Any]
else:
    Position = BasePosition  # a class, for `isinstance`
