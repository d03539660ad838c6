"""A host offers a game, and tells the page of its cards and moves. This one serves any closed game."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from puzzles.board import Cell
from puzzles.cards import Card
from puzzles.pieces import Piece
from puzzles.position import Json, Position
from puzzles.suits import cell_suit


def name_of(card: Card | None) -> str | None:
    return None if card is None else str(card)


def piece_json(piece: Piece) -> Json:
    """A king's face counts for nothing, and is never sent: so neither is a decoy's."""
    is_king = piece.down and piece.owner is not None
    return {"card": None if is_king else name_of(piece.card), "down": piece.down, "owner": piece.owner}


class Example(NamedTuple):
    """A move in a game's lesson. Its text is `tables.example.NAME` in the languages."""

    code: str
    move: Json  # it may be one that the rules forbid
    size: tuple[int, int] | None = None  # the files and ranks to show, if not all


def closed(code: str, **move: object) -> Example:
    return Example(f"{code},face=down", move)


class Host:
    EXAMPLES: ClassVar[Mapping[str, Example]] = {}  # by name, in the lesson's order
    SIZES: ClassVar[tuple[str, ...]] = ()
    LEVELS: ClassVar[tuple[str, ...]] = ("random", "greedy", "sampler")
    USUAL_LEVEL: ClassVar[str] = "sampler"

    def needs_every_face(self, position: Position) -> bool:
        """Whether the game cannot be refereed with a card unnamed."""
        return True

    def print_on(self, seen: Any, cell: Cell) -> str | None:
        """The mark of a cell, in the games where it matters."""
        return cell_suit(seen.options["suits"], cell) if "suits" in seen.options else None

    def racks(self, seen: Any) -> Json:
        """The cards off the board."""
        return {}

    def ending(self, seen: Any) -> str | None:
        """How a game that is over has ended, if it has several ways."""
        return None

    def step(self, before: Any, move: Any, after: Any) -> Json:
        """The cards that a move concerns. One that is only advised has no `after`, and reveals none."""
        return {}

    def first_step(self, move: Any) -> Any:
        """The part of a move that is made before a hidden card shows."""
        return move
