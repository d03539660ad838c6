"""What the games for two share: owned cards that move in turn, passes, and the endings without a result."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from puzzles.board import CELL_NAMES, SIDE, Cell, Grid, optional_name, parse_optional_cell, ray
from puzzles.errors import IllegalMoveError, NotationError, OptionError, PositionError
from puzzles.language import say
from puzzles.options import Option, choice, whole_number
from puzzles.pieces import Pile, Stack, Stacks, check_two_decks, face_up_grid, spell_stack
from puzzles.position import BasePosition, Json, drawn_by, shown_in_words
from puzzles.seeds import Stream

Board = tuple[Stack, ...]  # by cell; an empty cell has an empty stack

QUIET_LIMIT = 100
REPETITIONS = 3
RAYS = tuple(
    tuple(ray(cell, right, up) for up in (-1, 0, 1) for right in (-1, 0, 1) if right or up)
    for cell in range(SIDE * SIDE)
)

RANGE = choice("range", ("step", "any"), "a card moves one cell, or any distance")
DECK = choice("deck", ("1", "2"), "which deck is split into the two armies")
STATE_KEYS = (
    whole_number("turn", range(1, 3), "whose move it is", is_rule=False),
    whole_number("quiet", range(QUIET_LIMIT + 1), "turns since a card was removed or covered", is_rule=False),
)


@shown_in_words
class Step(NamedTuple):
    """A move of a game for two, from `source` to `target`. Both are None for a pass, or to `resign`."""

    source: Cell | None
    target: Cell | None
    resign: bool = False

    def to_json(self) -> Json:
        return (
            {"resign": True}
            if self.resign
            else {"from": optional_name(self.source), "to": optional_name(self.target)}
        )

    def __str__(self) -> str:
        if self.source is None:
            return say("duels.resign" if self.resign else "duels.pass")
        return f"{optional_name(self.source)} -> {optional_name(self.target)}"


# Listing the legal moves makes the same few objections many times, so they are cached.
cached_say = lru_cache(maxsize=4096)(say)

PASS = Step(None, None)
RESIGN = Step(None, None, resign=True)  # game 48 takes it at any time, but does not list it among the moves


@dataclass(frozen=True, repr=False)
class Duel(BasePosition[Step]):
    """A game for two. A new one gives `start`, `objection` and `decided`; its options are in `rules`."""

    OPTIONS: ClassVar[tuple[Option, ...]] = STATE_KEYS
    SEATS = range(2, 3)
    TALLEST_STACK: ClassVar[int] = 1
    WON_ON_SCORE: ClassVar[bool] = False  # so the question is what can be gained, not how soon it is won

    board: Board
    mover: int
    quiet: int
    settings: tuple[tuple[str, str], ...]  # every option but `turn` and `quiet`
    # The positions since the last card was removed or covered. A code leaves them out, as chess's FEN does.
    earlier: tuple[tuple[Board, int], ...] = field(default=(), compare=False)

    layout = drawn_by("puzzles.games.duels.layout:layout")

    @classmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        if (files, ranks) != (SIDE, SIDE):
            raise PositionError(
                say("duels.board", game=cls.game, size=f"{files}x{ranks}"), SIDE * (ranks - 1)
            )
        for cell, stack in stacks.items():
            if any(piece.owner is None for piece in stack):
                raise PositionError(say("duels.no_owner", stack=spell_stack(stack)), cell)
            if len(stack) > cls.TALLEST_STACK:
                raise PositionError(say("duels.tall_stack", game=cls.game, stack=spell_stack(stack)), cell)
        check_two_decks(stacks, {})
        values = {option.name: options.get(option.name, option.default) for option in cls.OPTIONS}
        mover, quiet = int(values.pop("turn")) - 1, int(values.pop("quiet"))
        board = tuple(stacks.get(cell, ()) for cell in range(SIDE * SIDE))
        position = cls(face_up_grid(SIDE, SIDE, stacks), board, mover, quiet, tuple(values.items()))
        position.check()
        return position

    @classmethod
    def dealt(cls, board: Grid, cards: int | None, options: Mapping[str, str], stream: Stream) -> Self:
        if (board.files, board.ranks, cards) != (SIDE, SIDE, None):
            raise OptionError(say("duels.own_board", game=cls.game))
        return cls.from_stacks(SIDE, SIDE, cls.start(options, stream), {}, options)

    @classmethod
    @abstractmethod
    def start(cls, options: Mapping[str, str], stream: Stream) -> Stacks:
        """What lies on each cell before the first move."""

    @abstractmethod
    def objection(self, source: Cell, target: Cell) -> str | None:
        """Why the mover's card may not stop on a cell that it can reach, or None if it may."""

    @abstractmethod
    def decided(self) -> tuple[int, ...] | None:
        """The winners, if the game's own rules have ended it."""

    def check(self) -> None:
        """Raise a `PositionError` for what this game cannot hold."""

    def reach(self) -> int:
        """How many cells a card may travel."""
        return 1

    def moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
        """The cells that a legal move changes. By default it removes what it lands on."""
        return {source: (), target: self.board[source]}

    def effect(self, source: Cell, target: Cell) -> str | None:
        """What a move does besides moving, as the end of a sentence."""
        return say("duels.captures", card=self.name_on(target)) if self.board[target] else None

    def cells_hit(self, source: Cell, target: Cell) -> set[Cell]:
        # Where a move removes or covers a card.
        return {target} if self.board[target] else set()

    def winners_if_stalled(self) -> tuple[int, ...]:
        """Who wins after three repetitions or 100 quiet turns."""
        return ()

    def may_be_decoy(self, side: int) -> bool:
        # Whether a face-down card of this side may not be its king.
        return False

    @cached_property
    def rules(self) -> Mapping[str, str]:
        """The value of each option, by its name."""
        return dict(self.settings)

    @property
    def options(self) -> dict[str, str]:
        return {**self.rules, "turn": str(self.mover + 1), "quiet": str(self.quiet)}

    @property
    def stacks(self) -> Stacks:
        return {cell: stack for cell, stack in enumerate(self.board) if stack}

    @property
    def players(self) -> int:
        return 2

    @property
    def turn(self) -> int:
        return self.mover

    @property
    def scores(self) -> tuple[int, ...]:
        """The cards that each side has left."""
        return tuple(sum(piece.owner == side for stack in self.board for piece in stack) for side in (0, 1))

    @property
    def more_is_better(self) -> bool:
        return True

    @property
    def score_kind(self) -> str:
        return "cards"

    def lead_of(self, side: int) -> int:
        """By how much the side's score is the better one."""
        ahead = self.scores[side] - self.scores[1 - side]
        return ahead if self.more_is_better else -ahead

    def _board_as_seen(self) -> Board:
        return self.board

    def view(self) -> Self:
        return replace(self, board=self._board_as_seen())

    def pictured(self, move: Step | None) -> tuple[Self, Step | None]:
        # A picture hides every face-down card until the game is won. Then the card that is left shows whether
        # the captured one was the true king.
        hidden = (tuple(p._replace(card=None) if p.down else p for p in stack) for stack in self.board)
        return self.view() if self.winners else replace(self, board=tuple(hidden)), move

    @property
    def is_stalled(self) -> bool:
        # Repetition is judged by what shows, or a draw could tell which card is a decoy.
        repeated = self.earlier.count((self._board_as_seen(), self.mover)) + 1 >= REPETITIONS
        return repeated or self.quiet >= QUIET_LIMIT

    @cached_property
    def _result(self) -> tuple[int, ...] | None:
        decided = self.decided()
        return self.winners_if_stalled() if decided is None and self.is_stalled else decided

    @property
    def winners(self) -> tuple[int, ...]:
        return self._result or ()

    def cells_of(self, side: int) -> list[Cell]:
        """Where the side's cards are on top."""
        return [cell for cell, stack in enumerate(self.board) if stack and stack[0].owner == side]

    def _reachable(self, source: Cell) -> Iterator[Cell]:
        for cells in RAYS[source]:
            for cell in cells[: self.reach()]:
                yield cell
                if self.board[cell]:
                    break

    def _steps(self) -> Iterator[Step]:
        for source in self.cells_of(self.mover):
            yield from (
                Step(source, cell) for cell in self._reachable(source) if not self.objection(source, cell)
            )

    def legal_moves(self) -> Iterator[Step]:
        if self._result is None:
            step = PASS
            for step in self._steps():
                yield step
            if step == PASS:
                yield PASS

    def play(self, move: Step) -> Self:
        if self._result is not None:
            raise IllegalMoveError(say("rules.game_over"))
        changes = self._changes(move)
        board = tuple(changes.get(cell, stack) for cell, stack in enumerate(self.board))
        # A card has been removed or covered exactly when the move ends on one, or fewer are left.
        is_capture = move.target is not None and (
            bool(self.board[move.target]) or sum(map(len, board)) < sum(map(len, self.board))
        )
        return replace(
            self,
            grid=self.grid.changed(
                {cell: s[0].card if s and not s[0].down else None for cell, s in changes.items()}
            ),
            board=board,
            mover=1 - self.mover,
            quiet=0 if is_capture else self.quiet + 1,
            earlier=() if is_capture else (*self.earlier, (self._board_as_seen(), self.mover)),
        )

    def _changes(self, move: Step) -> dict[Cell, Stack]:
        source, target, _ = move
        if move == PASS:
            if next(self._steps(), None):
                raise IllegalMoveError(say("duels.cannot_pass"))
            return {}
        if source is None or target is None:
            raise IllegalMoveError(say("duels.half_step", game=self.game))
        if source not in self.cells_of(self.mover):
            raise IllegalMoveError(say("duels.not_own", side=self.mover, cell=CELL_NAMES[source]))
        if target not in self._reachable(source):
            raise IllegalMoveError(say("duels.steps" if self.reach() == 1 else "duels.slides"))
        if objection := self.objection(source, target):
            raise IllegalMoveError(objection)
        return self.moved(source, target)

    def name_on(self, cell: Cell) -> str:
        # The top card of a cell, without giving away a face-down one.
        top = self.board[cell][0]
        return say("duels.king") if top.down else str(top.card)

    def describe(self, move: Step) -> str:
        if move.source is None or move.target is None:
            return say("duels.resign" if move.resign else "duels.pass")
        cells = {"source": CELL_NAMES[move.source], "target": CELL_NAMES[move.target]}
        step = say("duels.step", card=self.name_on(move.source), **cells)
        effect = self.effect(move.source, move.target)
        return say("words.series", parts=[step, effect]) if effect else step

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Step:
        if data == RESIGN.to_json():
            return RESIGN
        if data.keys() != {"from", "to"}:
            raise NotationError(say("duels.move_keys"))
        return Step(parse_optional_cell(data["from"]), parse_optional_cell(data["to"]))
