"""Closed game 65 at a table."""

from opencards.web.games.host import Host, name_of, piece_json
from puzzles.board import CELL_NAMES
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65
from puzzles.pieces import Piece
from puzzles.position import Json


class Host65(Host):
    SIZES = ("8x8", "7x7", "6x6", "5x5", "4x4")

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
