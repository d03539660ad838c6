"""The rules of game 48: stacks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Self

from puzzles.board import CELL_NAMES, SIDE, Cell
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.games.closed import leaders
from puzzles.games.duels.armies import ArmyGame
from puzzles.games.duels.referee import RESIGN, STATE_KEYS, Step, cached_say
from puzzles.language import say
from puzzles.options import choice, whole_number
from puzzles.pieces import Stack
from puzzles.suits import SUITS_OPTION, cell_suit


class Game48(ArmyGame):
    """Game 48: a game for two in which cards land on each other, and build stacks."""

    game = 48
    TALLEST_STACK = 64
    WON_ON_SCORE = CAN_RESIGN = True
    STARTS_IN_PEACE = False  # cards of one suit face each other on every file
    OPTIONS = (
        choice("own", ("no", "yes"), "cards may land on their own side's, and values are scored"),
        choice("giveaway", ("no", "yes"), "landing on an enemy is compulsory, and less is better"),
        SUITS_OPTION,
        whole_number("resigned", range(3), "the player who has resigned", is_rule=False),
        *STATE_KEYS,
    )

    @classmethod
    def starts_on_own_suit(cls, options: Mapping[str, str]) -> bool:
        return True

    def check(self) -> None:
        for cell, stack in self.stacks.items():
            if any(piece.down for piece in stack):
                raise PositionError(say("duels.no_kings"), cell)

    def reach(self) -> int:
        return SIDE

    def _may_stop_on(self, source: Cell, target: Cell) -> bool:
        """Whether the top card of `source` may stop on `target`, wherever that is."""
        card, other = self.grid.at[source], self.grid.at[target]
        assert card is not None
        alike = other is not None and (other.suit == card.suit or other.value == card.value)
        return alike or cell_suit(self.rules["suits"], target) == card.suit

    def objection(self, source: Cell, target: Cell) -> str | None:
        stack = self.board[target]
        if stack and stack[0].owner == self.mover and self.rules["own"] == "no":
            return cached_say("duels.own_card", cell=CELL_NAMES[target])
        if self._may_stop_on(source, target):
            return None
        card, suit = self.grid.at[source], cell_suit(self.rules["suits"], target)
        if stack:
            return cached_say("duels.cannot_cover", card=card, other=stack[0].card, suit=suit)
        return cached_say("duels.cannot_stop", card=card, suit=suit)

    def _lands_on_enemy(self, step: Step) -> bool:
        stack = () if step.target is None else self.board[step.target]
        return bool(stack) and stack[0].owner != self.mover

    def _compulsory(self) -> list[Step]:
        return list(filter(self._lands_on_enemy, super()._steps())) if self.rules["giveaway"] == "yes" else []

    def _steps(self) -> Iterator[Step]:
        return iter(self._compulsory() or super()._steps())

    def play(self, move: Step) -> Self:
        if move == RESIGN and self._result is None:
            return replace(self, settings=tuple({**self.rules, "resigned": str(self.mover + 1)}.items()))
        after = super().play(move)
        if not self._lands_on_enemy(move) and self._compulsory():
            raise IllegalMoveError(say("duels.must_land"))
        return after

    def moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
        return {source: (), target: self.board[source] + self.board[target]}

    def effect(self, source: Cell, target: Cell) -> str | None:
        under = len(self.board[target]) - 1
        key = "duels.covers_stack" if under else "duels.covers"
        return None if under < 0 else say(key, card=self.grid.at[target], count=under)

    @property
    def more_is_better(self) -> bool:
        return self.rules["giveaway"] == "no"

    @property
    def score_kind(self) -> str:
        return "points"

    @property
    def scores(self) -> tuple[int, ...]:
        """The enemy cards in a side's stacks or, under `own=yes`, the values of all the cards in them."""
        return self._score(0), self._score(1)

    def _score(self, side: int) -> int:
        pieces = [piece for cell in self.cells_of(side) for piece in self.board[cell]]
        if self.rules["own"] == "yes":
            return sum(piece.card.value for piece in pieces if piece.card)
        return sum(piece.owner != side for piece in pieces)

    def decided(self) -> tuple[int, ...] | None:
        if self.rules["resigned"] != "0":
            return (2 - int(self.rules["resigned"]),)
        south, north = self.cells_of(0), self.cells_of(1)
        if any(self._may_stop_on(a, b) or self._may_stop_on(b, a) for a in south for b in north):
            return None
        if self.rules["giveaway"] == "yes" and bool(south) != bool(north):
            return (1,) if south else (0,)
        return self.winners_if_stalled()

    def winners_if_stalled(self) -> tuple[int, ...]:
        return leaders([-score if self.rules["giveaway"] == "yes" else score for score in self.scores])
