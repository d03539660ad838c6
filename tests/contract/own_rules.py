"""Games such as a user might write. They are loaded by this file's path, as `--rules` does."""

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
