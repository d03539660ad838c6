"""What a table needs of each game besides its rules: sizes, a lesson, and the cards that a move concerns."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from puzzles.board import CELL_NAMES, Cell
from puzzles.cards import PLAIN_DECK, Card
from puzzles.games.duels.capture import Game1, Game4
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.game48 import Game48
from puzzles.games.duels.referee import Duel, Step
from puzzles.games.game52.closed import Closed52, Land, Place
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65
from puzzles.games.registry import PerGame
from puzzles.pieces import Piece
from puzzles.position import BasePosition, Json, Position
from puzzles.suits import cell_suit


def name_of(card: Card | None) -> str | None:
    return None if card is None else str(card)


def piece_json(piece: Piece) -> Json:
    """A king's face counts for nothing, and is never sent: so neither is a decoy's."""
    is_king = piece.down and piece.owner is not None
    return {"card": None if is_king else name_of(piece.card), "down": piece.down, "owner": piece.owner}


def _shown(after: Position | None, cell: Cell | None) -> str | None:
    return None if after is None or cell is None else name_of(after.grid.at[cell])


class Example(NamedTuple):
    """A move in a game's lesson. Its text is `tables.example.NAME` in the languages."""

    code: str
    move: Json  # it may be one that the rules forbid
    size: tuple[int, int] | None = None  # the files and ranks to show, if not all


def closed(code: str, **move: object) -> Example:
    return Example(f"{code},face=down", move)


class Host:
    """It offers a game, and tells the page of its cards and moves. This one serves any closed game."""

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
            return {"shown": _shown(after, move.cell)}
        cards = before.grid.cards()
        moved = None if move.source is None else cards[move.source]
        taken = {cell: moved if cell == move.target else cards[cell] for cell in sorted(move.take)}
        removed = {CELL_NAMES[cell]: piece_json(Piece(card)) for cell, card in taken.items()}
        step = {"piece": moved and piece_json(Piece(moved)), "removed": removed}
        return step | ({"covered": piece_json(Piece(cards[move.target]))} if move.target in cards else {})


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
        shown = _shown(after, move.lift)
        return {"piece": piece_json(Piece(card)), "from": before.options["turned"] or None, "shown": shown}


def corners(game: int, kings: str, options: str = "", **examples: str) -> dict[str, Example]:
    """Each is the cards of a1-d3, whose files are red, yellow, green and blue, and the cells of a move.

    `kings` is the last rank, out of sight. A king that the example has is taken from it.
    """

    def example(corner: str, source: str, target: str) -> Example:
        last = re.sub(r"nx\w+", ".", kings) if "nx" in corner else kings
        rows = [last, *["........"] * 4, *(f"{row}...." for row in corner.split("/"))]
        return Example(f"{game}:{'/'.join(rows)}{options}", {"from": source, "to": target}, (4, 3))

    return {name: example(*text.split()) for name, text in examples.items()}


class DuelHost(Host):
    LEVELS = ("bot1", "bot2", "bot3", "bot4", "bot5")
    USUAL_LEVEL = "bot3"

    def needs_every_face(self, position: Position) -> bool:
        return position.options.get("decoys") == "yes"

    def ending(self, seen: Duel) -> str:
        if seen.options.get("resigned", "0") != "0":
            return "resigned"
        if seen.WON_ON_SCORE:
            return "stalled" if seen.is_stalled else "settled"
        return "king" if seen.winners else "stalled"

    def step(self, before: Duel, move: Step, after: Duel | None) -> Json:
        if move.source is None or move.target is None:
            return {}
        step: Json = {"piece": piece_json(before.board[move.source][0])}
        if after is None:
            return step
        if before.board[move.target] and len(after.board[move.target]) > 1:
            step["covered"] = piece_json(before.board[move.target][0])
        return step | self.removal(before, after)

    def removal(self, before: Duel, after: Duel) -> Json:
        gone = {
            CELL_NAMES[cell]: piece
            for cell, stack in before.stacks.items()
            for piece in stack
            if piece.owner != before.turn and piece not in after.board[cell]
        }
        return {
            "removed": {cell: piece_json(piece) for cell, piece in gone.items()},
            "decoy": before.may_be_decoy(1 - before.turn)
            and any(piece.down for piece in gone.values())
            and not after.winners,
        }


class Host1(DuelHost):
    EXAMPLES = corners(
        1,
        "sx1R......nx1B",
        step="...n6G/.s5R../s2Y... b2 c3",
        higher="..../..n4R./.s7R.. b1 c2",
        cell="..../..n8R./.s3G.. b1 c2",
        equal="..../...n6G/..s6Y. c1 d2",
        lower="..../n8R.../.s3R.. b1 a2",
        king="..nx1B./.s2Y../.... b2 c3",
    ) | corners(
        1,
        "sx1Rsx1Y......",
        ",decoys=yes",
        decoy="nx1B.nx1G./.s2Y../.... b2 c3",
        true_king="nx1B.nx1G./.s2Y../.... b2 a3",
    )


class Host4(DuelHost):
    EXAMPLES = corners(
        4,
        "sx1R......nx10B",
        step="...n20G/.s3R../s2Y... b2 c3",
        higher="..../..n20R./.s4R.. b1 c2",
        cell="..../..n40R./.s1G.. b1 c2",
        equal="..../...n30G/..s3Y. c1 d2",
        lower="..../n40R.../.s2R.. b1 a2",
        king="..nx10B./.s2Y../.... b2 c3",
    )


class Host18(DuelHost):
    EXAMPLES = corners(
        18,
        "sx1B......nx10B",
        step="...n20G/.s3R../s2Y... b2 c3",
        line="..../n10Rn40R../...s3R d1 c2",
        mixed="..../.s3Y.s4B/n20G... d2 c3",
        blocked="..../..n10R./.s4R.. b1 c2",
        king="..nx10B./.s2Y../.... b2 c3",
    )


class Host48(DuelHost):
    EXAMPLES = corners(
        48,
        "........",
        slide="..n30R./..../...s2R d1 a1",
        stop="..n30R./..../s2R... a1 c1",
        alike="..../s2R..n20G/.... a2 d2",
        ground="..n10Y./..../s3G... a1 c3",
        stack="..../s2R+n20G..n40R+s1R/.... a2 d2",
    )

    def removal(self, before: Duel, after: Duel) -> Json:
        """An enemy card that leaves its cell has travelled in a stack."""
        return {}


HOSTS = PerGame[Host](
    {
        BasePosition: Host,
        Closed65: Host65,
        Closed52: Host52,
        Duel: DuelHost,
        Game1: Host1,
        Game4: Host4,
        Game18: Host18,
        Game48: Host48,
    }
)
