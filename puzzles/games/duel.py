"""What the games for two share: owned cards that move in turn, passes, and the endings without a result."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from puzzles.board import CELL_NAMES, SIDE, Cell, optional_name, parse_optional_cell, ray
from puzzles.errors import IllegalMoveError, NotationError, PositionError
from puzzles.options import choice, whole_number
from puzzles.pieces import Pile, Stack, Stacks, check_two_decks, face_up_grid, spell_stack
from puzzles.position import BasePosition, Json

Board = tuple[Stack, ...]  # by cell; an empty cell has an empty stack

QUIET_LIMIT = 100
REPETITIONS = 3
SIDES = ("south", "north")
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


class Step(NamedTuple):
    source: Cell | None
    target: Cell | None
    resign: bool = False

    def to_json(self) -> Json:
        return (
            {"resign": True}
            if self.resign
            else {"from": optional_name(self.source), "to": optional_name(self.target)}
        )


PASS = Step(None, None)
RESIGN = Step(None, None, resign=True)  # game 48 takes it at any time, but does not list it among the moves


@dataclass(frozen=True, repr=False)
class Duel(BasePosition[Step]):
    TALLEST_STACK: ClassVar[int] = 1

    board: Board
    mover: int
    quiet: int
    settings: tuple[tuple[str, str], ...]  # every option but `turn` and `quiet`
    # The positions since the last card was removed or covered. A code leaves them out, as chess's FEN does.
    earlier: tuple[tuple[Board, int], ...] = field(default=(), compare=False)

    @classmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        if (files, ranks) != (SIDE, SIDE):
            raise PositionError(
                f"game {cls.game} needs a board of 8x8, not {files}x{ranks}", SIDE * (ranks - 1)
            )
        for cell, stack in stacks.items():
            if any(piece.owner is None for piece in stack):
                raise PositionError(
                    f"{spell_stack(stack)} needs an owner: write s or n before each card", cell
                )
            if len(stack) > cls.TALLEST_STACK:
                raise PositionError(f"game {cls.game} has no stack like {spell_stack(stack)}", cell)
        check_two_decks(stacks, {})
        values = {option.name: options.get(option.name, option.default) for option in cls.OPTIONS}
        mover, quiet = int(values.pop("turn")) - 1, int(values.pop("quiet"))
        board = tuple(stacks.get(cell, ()) for cell in range(SIDE * SIDE))
        position = cls(face_up_grid(SIDE, SIDE, stacks), board, mover, quiet, tuple(values.items()))
        position._check()
        return position

    @abstractmethod
    def _check(self) -> None:
        """Raise a `PositionError` for what this game cannot hold."""

    @abstractmethod
    def _reach(self) -> int:
        """How many cells a card may travel."""

    @abstractmethod
    def _objection(self, source: Cell, target: Cell) -> str | None:
        """Why the mover's card may not stop on a cell that it can reach, or None if it may."""

    @abstractmethod
    def _moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
        """The cells that a legal move changes."""

    @abstractmethod
    def _decided(self) -> tuple[int, ...] | None:
        """The winners, if the game's own rules have ended it."""

    def _winners_if_stalled(self) -> tuple[int, ...]:
        return ()

    @cached_property
    def rules(self) -> Mapping[str, str]:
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

    def _board_as_seen(self) -> Board:
        return self.board

    def view(self) -> Self:
        return replace(self, board=self._board_as_seen())

    @property
    def is_stalled(self) -> bool:
        # Repetition is judged by what shows, or a draw could tell which card is a decoy.
        repeated = self.earlier.count((self._board_as_seen(), self.mover)) + 1 >= REPETITIONS
        return repeated or self.quiet >= QUIET_LIMIT

    @cached_property
    def _result(self) -> tuple[int, ...] | None:
        decided = self._decided()
        return self._winners_if_stalled() if decided is None and self.is_stalled else decided

    @property
    def winners(self) -> tuple[int, ...]:
        return self._result or ()

    def cells_of(self, side: int) -> list[Cell]:
        """Where the side's cards are on top."""
        return [cell for cell, stack in enumerate(self.board) if stack and stack[0].owner == side]

    def _reachable(self, source: Cell) -> Iterator[Cell]:
        for cells in RAYS[source]:
            for cell in cells[: self._reach()]:
                yield cell
                if self.board[cell]:
                    break

    def _steps(self) -> Iterator[Step]:
        for source in self.cells_of(self.mover):
            yield from (
                Step(source, cell) for cell in self._reachable(source) if not self._objection(source, cell)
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
            raise IllegalMoveError("the game is over")
        changes = self._changes(move)
        board = tuple(changes.get(cell, stack) for cell, stack in enumerate(self.board))
        # A card has been removed or covered exactly when the move ends on one, or fewer are left.
        stirred = move.target is not None and (
            bool(self.board[move.target]) or sum(map(len, board)) < sum(map(len, self.board))
        )
        return replace(
            self,
            grid=self.grid.changed(
                {cell: s[0].card if s and not s[0].down else None for cell, s in changes.items()}
            ),
            board=board,
            mover=1 - self.mover,
            quiet=0 if stirred else self.quiet + 1,
            earlier=() if stirred else (*self.earlier, (self._board_as_seen(), self.mover)),
        )

    def _changes(self, move: Step) -> dict[Cell, Stack]:
        source, target, _ = move
        if move == PASS:
            if next(self._steps(), None):
                raise IllegalMoveError("only a player who has no move may pass")
            return {}
        if source is None or target is None:
            raise IllegalMoveError(f"a move of game {self.game} has a cell to leave and a cell to land on")
        if source not in self.cells_of(self.mover):
            raise IllegalMoveError(
                f"{SIDES[self.mover]} is to move, and has no card on top of {CELL_NAMES[source]}"
            )
        if target not in self._reachable(source):
            way = (
                "one cell in any direction" if self._reach() == 1 else "along a free row, column or diagonal"
            )
            raise IllegalMoveError(f"a card moves {way}")
        if objection := self._objection(source, target):
            raise IllegalMoveError(objection)
        return self._moved(source, target)

    def name_on(self, cell: Cell) -> str:
        """The top card of a cell, without giving away a face-down one."""
        top = self.board[cell][0]
        return "king" if top.down else str(top.card)

    def describe(self, move: Step) -> str:
        if move.source is None or move.target is None:
            return "resign" if move.resign else "pass"
        return (
            f"{self.name_on(move.source)} {CELL_NAMES[move.source]} -> {CELL_NAMES[move.target]}"
            + self._effect(move.source, move.target)
        )

    @abstractmethod
    def _effect(self, source: Cell, target: Cell) -> str:
        """What a move does besides moving, as the end of a sentence."""

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Step:
        if data == RESIGN.to_json():
            return RESIGN
        if data.keys() != {"from", "to"}:
            raise NotationError('a move of a game for two has the keys "from" and "to", both null for a pass')
        return Step(parse_optional_cell(data["from"]), parse_optional_cell(data["to"]))
