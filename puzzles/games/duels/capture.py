"""The rules of games 1 and 4: capture the king."""

from collections.abc import Mapping

from puzzles.board import CELL_NAMES, Cell
from puzzles.cards import Card
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.games.duels.armies import KingGame
from puzzles.games.duels.referee import DECK, RANGE, STATE_KEYS, cached_say
from puzzles.language import say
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


class CaptureGame(KingGame):
    def objection(self, source: Cell, target: Cell) -> str | None:
        if not self.board[target]:
            return None
        if self.board[target][0].owner == self.mover:
            return cached_say("duels.own_card", cell=CELL_NAMES[target])
        card, enemy, suit = self.grid.at[source], self.grid.at[target], cell_suit(self.rules["suits"], target)
        if card is None:
            return None if self.rules["kings"] == "capture" else cached_say("duels.peaceful_king")
        if enemy is None or beats(card, enemy, suit, self.rules["equal"]):
            return None
        return cached_say("duels.not_beaten", card=card, other=enemy, suit=suit)

    def moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
        unknown = self.board[target] and self.board[target][0].card is None
        if unknown and self.decoys == "yes" and len(self.face_down(1 - self.mover)) == 2:
            raise IllegalMoveError(say("duels.king_unknown", cell=CELL_NAMES[target]))
        return super().moved(source, target)

    def effect(self, source: Cell, target: Cell) -> str | None:
        if not self.board[target] or not self.board[target][0].down:
            return super().effect(source, target)
        enemy = self.board[target][0]
        if self.decoys == "yes" and enemy.card is None:
            return say("duels.captures_unknown")
        if self.decoys == "both" and len(self.face_down(1 - self.mover)) == 2:
            return say("duels.captures_first_king")
        is_decoy = (
            self.decoys == "yes" and enemy.card and enemy.card.face != self.king_of(1 - self.mover).face
        )
        return say("duels.captures_decoy" if is_decoy else "duels.captures_king")


class Game1(CaptureGame):
    """Game 1: capture the king, with armies of all four suits from one deck."""

    game = 1
    OPTIONS = (
        DECK,
        choice("decoys", ("no", "yes", "either", "both"), "a second face-down card a side"),
        *_SHARED,
    )

    @classmethod
    def plays_with_groups(cls, options: Mapping[str, str]) -> bool:
        return True


class Game4(CaptureGame):
    """Game 4: capture the king, each side with the cards 1 to 4 of a deck."""

    game = 4
    OPTIONS = _SHARED

    @classmethod
    def king_under(cls, options: Mapping[str, str], side: int) -> Card:
        return Card(1, "RB"[side], zero=side == 1)

    def check(self) -> None:
        super().check()
        if self.rules["equal"] == "none" and self.rules["kings"] != "capture":
            raise PositionError(say("duels.equal_needs_kings"), "equal")
