"""Closed game 52 at a table."""

from typing import ClassVar

from opencards.web.games.host import Host, closed, name_of, piece_json
from puzzles.board import Cell
from puzzles.cards import PLAIN_DECK
from puzzles.games.game52.closed import Closed52, Land, Place, steps_of
from puzzles.games.game52.referee import Move52
from puzzles.pieces import Piece
from puzzles.position import Json


class Host52(Host):
    SIZES = ("8x8", "8x6", "8x4", "8x2")
    EXAMPLES: ClassVar = {
        "place": closed("52:x10G.x10R.x10B.x10Y.,stock=1Y1B1G1R", card="1Y", to="b1", turn="a1"),
        "land": closed("52:10G1Yx10R.x10B.x10Y.,stock=1B1G1R,turned=a1", lift_to="f1", turn=None),
        "keep": closed("52:x10G10Yx10R...x10B.,stock=1Y1B1G1R", card="1Y", to=None, turn=None),
        "hand": closed("52:x10G10Yx10R1B10B...,stock=1G1R,hand=1Y", card="1Y", to="g1", turn=None),
    }

    def print_on(self, seen: Closed52, cell: Cell) -> str:
        return str(PLAIN_DECK[seen.homes.owner[cell]])

    def racks(self, seen: Closed52) -> Json:
        hands = [list(map(name_of, hand)) for hand in seen.hands]
        return {"stock": list(map(name_of, seen.stock)), "hands": hands}

    def step(self, before: Closed52, move: Place | Land, after: Closed52 | None) -> Json:
        card = move.card if isinstance(move, Place) else before.grid.at[before.turned or 0]
        shown = None if after is None or move.lift is None else name_of(after.grid.at[move.lift])
        return {"piece": piece_json(Piece(card)), "from": before.options["turned"] or None, "shown": shown}

    def first_step(self, move: Place | Land | Move52) -> Place | Land:
        return steps_of(move)[0] if isinstance(move, Move52) else move
