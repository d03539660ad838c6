"""Games such as a user might write. They are loaded by this file's path, as `--rules` does."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import opencards
from opencards import CELL_NAMES


@opencards.register
class Clone65(opencards.Position65):
    game = 165


@opencards.register
class Clone52(opencards.Position52):
    game = 152


@opencards.register
class Clone48(opencards.Game48):
    game = 148


class Pair(NamedTuple):
    cells: tuple[int, ...]

    def to_json(self):
        return {"pair": [CELL_NAMES[cell] for cell in self.cells]}


@opencards.register
class Pairs(opencards.BoardSolitaire[Pair]):
    """Take two cards of one value or suit from a rank or a file."""

    game = "pairs"
    OPTIONS = (opencards.choice("alike", ("either", "suit"), "what the two cards must share"),)

    def legal_moves(self):
        cards = self.grid.cards()
        for one, card in cards.items():
            for other, mate in cards.items():
                in_line = one // 8 == other // 8 or one % 8 == other % 8
                alike = card.suit == mate.suit or (card.value == mate.value and self.rules.alike == "either")
                if one < other and in_line and alike:
                    yield Pair((one, other))

    def play(self, move):
        if move not in self.legal_moves():
            raise opencards.IllegalMoveError("these cards are no pair")
        return type(self)(self.grid.changed(dict.fromkeys(move.cells)), self.rules)

    def describe(self, move):
        return "take " + " and ".join(map(self.grid.label, move.cells))

    @staticmethod
    def parse_move(data):
        if not isinstance(data.get("pair"), list):
            raise opencards.NotationError("a move names a pair")
        return Pair(tuple(sorted(map(opencards.parse_cell, data["pair"]))))


@dataclass(frozen=True)
class Take:
    """It has no `to_json`."""

    cell: str


@opencards.register
@dataclass(frozen=True, repr=False)
class Golf(opencards.BoardSolitaire):
    """Take a card that has the suit or the value of the last one taken."""

    game = "golf"
    PILES = ("waste",)

    waste: tuple = ()

    @classmethod
    def checked(cls, grid, piles, options):
        return replace(super().checked(grid, piles, options), waste=piles.get("waste", ()))

    @property
    def piles(self):
        return {"waste": self.waste} if self.waste else {}

    def legal_moves(self):
        """A list, where ours give iterators."""
        return [Take(CELL_NAMES[cell]) for cell, card in self.grid.cards().items() if self.fits(card)]

    def fits(self, card):
        return all(card.suit == last.suit or card.value == last.value for last in self.waste[-1:])

    def play(self, move):
        if move not in self.legal_moves():
            raise opencards.IllegalMoveError("that card does not fit")
        cell = opencards.parse_cell(move.cell)
        return replace(self, grid=self.grid.changed({cell: None}), waste=(*self.waste, self.grid.at[cell]))

    def describe(self, move):
        return f"take {self.grid.label(opencards.parse_cell(move.cell))}"

    @staticmethod
    def parse_move(data):
        return Take(CELL_NAMES[opencards.parse_cell(data.get("cell"))])
