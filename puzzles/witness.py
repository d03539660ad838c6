"""A short reason for a loss, which anyone can check by looking at the board."""

from dataclasses import dataclass, field
from typing import Annotated

from puzzles.board import Cell, Grid, cell_names
from puzzles.cards import Card
from puzzles.language import say
from puzzles.records import CARD, CELL, NOT_IN_JSON, Record


@dataclass(frozen=True)
class Witness(Record):
    """Why a position is lost: `cards`, on `cells`, can never all leave.

    `kind` names the argument. In game 52, `lifters` are the only cells that could lift them.
    `after_compulsory_takes` says that the argument starts once the takes that the rules force are made.
    """

    kind: str
    cells: Annotated[tuple[Cell, ...], CELL]
    cards: Annotated[tuple[Card, ...], CARD]
    lifters: Annotated[tuple[Cell, ...], CELL] = ()
    after_compulsory_takes: bool = False
    # Only the words need this: they say that a lift in the last turn does not count.
    before_last_turn: Annotated[bool, NOT_IN_JSON] = field(default=False, compare=False)

    @classmethod
    def about(cls, kind: str, grid: Grid, cells: list[Cell]) -> "Witness":
        cards = grid.cards()
        return cls(kind, tuple(cells), tuple(cards[cell] for cell in cells))

    @property
    def is_large(self) -> bool:
        """Whether it has too many cards to take in at a glance."""
        return len(self.cells) > 8

    @property
    def placed_cards(self) -> list[str]:
        names = zip(self.cards, cell_names(self.cells), strict=True)
        return [say("words.card_on", card=card, cell=cell) for card, cell in names]
