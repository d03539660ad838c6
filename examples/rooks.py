"""A new solitaire in one file. Try: opencards solve --rules examples/rooks.py rooks:1R2R/3G2G"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import opencards
from opencards import CELL_NAMES, Cell, parse_cell


class Capture(NamedTuple):
    source: Cell
    target: Cell

    def to_json(self) -> dict[str, Any]:
        return {"from": CELL_NAMES[self.source], "to": CELL_NAMES[self.target]}


@opencards.register
class Rooks(opencards.BoardSolitaire[Capture]):
    """A card captures another of its suit or value in its rank or file, and takes its place.

    The game is won when one card is left.
    """

    game = "rooks"
    OPTIONS = (
        opencards.choice("alike", ("either", "suit"), "what a card must share with the one that it captures"),
    )

    def legal_moves(self) -> Iterator[Capture]:
        cards = self.grid.cards()
        for source, card in cards.items():
            for target, other in cards.items():
                in_line = source // 8 == target // 8 or source % 8 == target % 8
                alike = card.suit == other.suit or (
                    card.value == other.value and self.rules.alike == "either"
                )
                if source != target and in_line and alike:
                    yield Capture(source, target)

    def play(self, move: Capture) -> Self:
        if move not in self.legal_moves():
            raise opencards.IllegalMoveError("a card captures one like it in its rank or file")
        grid = self.grid.changed({move.source: None, move.target: self.grid.at[move.source]})
        return type(self)(grid, self.rules)

    def describe(self, move: Capture) -> str:
        return f"{self.grid.label(move.source)} captures {self.grid.label(move.target)}"

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Capture:
        return Capture(parse_cell(data.get("from")), parse_cell(data.get("to")))

    @property
    def is_solved(self) -> bool:
        return len(self.grid.cards()) <= 1

    @property
    def perfect_score(self) -> int:
        return 1
