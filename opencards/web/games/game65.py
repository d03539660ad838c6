"""Closed game 65 at a table."""

from typing import ClassVar

from opencards.web.games.host import Host, closed, name_of, piece_json
from puzzles.board import CELL_NAMES
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65
from puzzles.pieces import Piece
from puzzles.position import Json

_SHIFT = {"from": "c1", "to": "c2", "take": ["a2", "b2", "c2"]}


class Host65(Host):
    SIZES = ("8x8", "7x7", "6x6", "5x5", "4x4")
    EXAMPLES: ClassVar = {
        "turn": closed("65:3R3G.x7Y/x8Y5Bx3Bx1R", turn="c1"),
        "shift": closed("65:3R3G.x7Y/x8Y5B3Bx1R,turned=c1", **_SHIFT),
        "take": closed("65:4R5G6Yx7Y/x8Y5B.x1R,turned=c2", take=["a2", "b2", "c2"]),
        "stay": closed("65:3R3G.7Y/x8Y5B3Bx1R,turned=d2", **_SHIFT),
    }

    def step(self, before: Closed65, move: Move65 | Turn, after: Closed65 | None) -> Json:
        if isinstance(move, Turn):
            return {
                "shown": None if after is None or move.cell is None else name_of(after.grid.at[move.cell])
            }
        cards = before.grid.cards()
        moved = None if move.source is None else cards[move.source]
        taken = {cell: moved if cell == move.target else cards[cell] for cell in sorted(move.take)}
        removed = {CELL_NAMES[cell]: piece_json(Piece(card)) for cell, card in taken.items()}
        return {"piece": moved and piece_json(Piece(moved)), "removed": removed}
