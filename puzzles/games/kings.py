"""What games 1, 4 and 18 share: a side loses with its king."""

from collections.abc import Mapping
from dataclasses import dataclass

from puzzles.board import SIDE
from puzzles.cards import Card
from puzzles.errors import PositionError
from puzzles.games.armies import Army, ArmyGame
from puzzles.games.duel import Board
from puzzles.language import say
from puzzles.pieces import Piece


@dataclass(frozen=True, repr=False)
class KingGame(ArmyGame):
    """A face-down card is a king. With `decoys=yes` it is the true one if it is `king_of` its side."""

    @property
    def decoys(self) -> str:
        return self.rules.get("decoys", "no")

    @classmethod
    def king_under(cls, options: Mapping[str, str], side: int) -> Card:
        """The card that a side turns face down."""
        return Card(1, "RB"[side], zero=options.get("deck") == "2")

    @classmethod
    def army(cls, options: Mapping[str, str], side: int) -> Army:
        king, decoys = cls.king_under(options, side), options.get("decoys", "no") != "no"
        return [
            piece._replace(down=bool(piece.card and piece.card.value == 1) if decoys else piece.card == king)
            for piece in super().army(options, side)
        ]

    def may_be_decoy(self, side: int) -> bool:
        return self.decoys == "yes" and (len(self.face_down(side)) > 1 or not self.has_king(side))

    def king_of(self, side: int) -> Card:
        return self.king_under(self.rules, side)

    def face_down(self, side: int) -> list[Piece]:
        return [stack[0] for stack in self.board if stack and stack[0].down and stack[0].owner == side]

    def has_king(self, side: int) -> bool:
        pieces = self.face_down(side)
        if self.decoys == "yes":
            return any(piece.card is None or piece.card.face == self.king_of(side).face for piece in pieces)
        return len(pieces) >= (2 if self.decoys == "either" else 1)

    def check(self) -> None:
        for cell, stack in self.stacks.items():
            if len(stack) > 1 and any(piece.down for piece in stack):
                raise PositionError(say("duels.king_in_stack"), cell)
        for side in (0, 1):
            pieces = self.face_down(side)
            if len(pieces) > (1 if self.decoys == "no" else 2):
                last = [cell for cell in self.cells_of(side) if self.board[cell][0].down][-1]
                raise PositionError(say("duels.many_kings", side=side), last)
            if self.decoys == "yes" and len({piece.card is None for piece in pieces}) > 1:
                raise PositionError(say("duels.half_known", side=side), "decoys")
        if not self.has_king(0) and not self.has_king(1):
            key = "duels.two_kings" if self.decoys == "either" else "duels.no_king"
            raise PositionError(say(key, card=self.king_of(0)))

    def reach(self) -> int:
        return SIDE if self.rules["range"] == "any" else 1

    def decided(self) -> tuple[int, ...] | None:
        alive = tuple(filter(self.has_king, (0, 1)))
        return None if len(alive) == 2 else alive

    def _board_as_seen(self) -> Board:
        """Until one of them is captured, not even their owner knows a king from its decoy."""
        if self.decoys == "no":
            return self.board
        pairs = [side for side in (0, 1) if len(self.face_down(side)) == 2]
        return tuple(
            (stack[0]._replace(card=None),) if stack and stack[0].down and stack[0].owner in pairs else stack
            for stack in self.board
        )
