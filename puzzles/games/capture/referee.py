"""The rules of games 1 and 4: capture the king."""

from collections.abc import Mapping
from dataclasses import dataclass

from puzzles.board import CELL_NAMES, Cell
from puzzles.cards import SUIT_NAMES, Card
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.games.duel import DECK, RANGE, STATE_KEYS
from puzzles.games.kings import KingGame
from puzzles.options import choice
from puzzles.pieces import Stack
from puzzles.suits import CROSSED_SUITS, SUITS_OPTION, cell_suit

_SHARED = (
    choice("kings", ("peaceful", "capture"), "a king captures nothing, or anything"),
    choice("equal", ("any", "identical", "none"), "which cards of equal value capture each other"),
    RANGE,
    SUITS_OPTION._replace(default=CROSSED_SUITS),
    *STATE_KEYS,
)


def beats(card: Card, enemy: Card, suit_of_cell: str, equal: str = "any") -> bool:
    """Whether `card` may capture `enemy`, which stands on a cell of the given suit."""
    if card.suit == enemy.suit:
        return card.value > enemy.value or (card.value == enemy.value and equal != "none")
    return card.suit == suit_of_cell or (card.value == enemy.value and equal == "any")


@dataclass(frozen=True, repr=False)
class CaptureGame(KingGame):
    def _objection(self, source: Cell, target: Cell) -> str | None:
        if not self.board[target]:
            return None
        if self.board[target][0].owner == self.mover:
            return f"{CELL_NAMES[target]} holds a card of the same side"
        card, enemy, suit = self.grid.at[source], self.grid.at[target], cell_suit(self.rules["suits"], target)
        if card is None:
            return None if self.rules["kings"] == "capture" else "a king captures nothing"
        if enemy is None or beats(card, enemy, suit, self.rules["equal"]):
            return None
        return f"{card} does not beat {enemy} on a {SUIT_NAMES[suit]} cell"

    def _moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
        unknown = self.board[target] and self.board[target][0].card is None
        if unknown and self.decoys == "yes" and len(self.face_down(1 - self.mover)) == 2:
            raise IllegalMoveError(
                f"it is not known whether {CELL_NAMES[target]} holds the king or the decoy"
            )
        return {source: (), target: self.board[source]}

    def _effect(self, source: Cell, target: Cell) -> str:
        if not self.board[target]:
            return ""
        enemy = self.board[target][0]
        if not enemy.down:
            return f", captures {enemy.card}"
        if self.decoys == "yes" and enemy.card is None:
            return ", captures a face-down card"
        is_decoy = (
            self.decoys == "yes" and enemy.card and enemy.card.face != self.king_of(1 - self.mover).face
        )
        return ", captures the decoy" if is_decoy else ", captures the king"


@dataclass(frozen=True, repr=False)
class Game1(CaptureGame):
    game = 1
    OPTIONS = (DECK, choice("decoys", ("no", "yes", "either"), "a second face-down card a side"), *_SHARED)


@dataclass(frozen=True, repr=False)
class Game4(CaptureGame):
    game = 4
    OPTIONS = _SHARED

    @classmethod
    def king_under(cls, options: Mapping[str, str], side: int) -> Card:
        return Card(1, "RB"[side], zero=side == 1)

    def _check(self) -> None:
        super()._check()
        if self.rules["equal"] == "none" and self.rules["kings"] != "capture":
            raise PositionError("in game 4, equal=none needs kings=capture", "equal")
