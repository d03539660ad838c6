"""From a position of a game for two to the kernels' record, and from their moves back to steps."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from puzzles.cards import SUITS
from puzzles.games.duels.armies import KingGame
from puzzles.games.duels.capture import CaptureGame
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.game48 import Game48
from puzzles.games.duels.referee import PASS, Board, Duel, Step
from puzzles.pieces import Piece, Stack
from puzzles.suits import DEFAULT_SUITS, cell_suit
from solver.games.duels import moves
from solver.games.duels.moves import (
    BOARD_FIELDS,
    CAPTURE,
    CARD_BITS,
    CELLS,
    COLUMNS,
    DECOY,
    DOWN,
    EQUAL,
    LINES,
    MOST_MOVES,
    NORTH,
    NORTH_AT,
    ORDER_AT,
    ORDER_BASE,
    ORDER_MASK,
    OVERLAYS,
    PRESENT,
    SOUTH_AT,
    STACKS,
    VALUES_AT,
    ZERO,
    set_up,
    step,
    survey,
)
from solver.games.duels.search import BOT_FIELDS, EXACT_FIELDS, TREE_FIELDS
from solver.kernels.bits import mask_of
from solver.kernels.deal import layout
from solver.kernels.workspace import Workspace

_KINDS = {CaptureGame: CAPTURE, Game18: LINES, Game48: STACKS}
_EQUAL = dict(zip(("any", "identical", "none"), EQUAL, strict=True))
_OVERLAYS = dict(zip(("no", "covered", "both", "line"), OVERLAYS, strict=True))


class Prospect(NamedTuple):
    """A legal move, and what it does at once."""

    move: Step
    gain: int  # in cards removed or, in game 48, in the lead
    wins: bool
    threatens: bool  # to win with the next move
    exposes: bool  # the other side to a win with its next move


class DuelBoard(Workspace):
    """The memory of one search. Several may be under way in a thread, so each makes its own.

    If `attacker` is given, unknown decoys turn out in the way that is worst for that side.
    """

    LAYOUT = layout(BOARD_FIELDS, TREE_FIELDS, BOT_FIELDS, EXACT_FIELDS)

    def __init__(self, position: Duel, attacker: int | None = None) -> None:
        super().__init__()
        self.board, self.attacker = self.memory["board"], attacker
        self.write(position)

    def write(self, position: Duel) -> None:
        deal, rules, attacker = self.deal, position.rules, self.attacker
        deal["kind"] = next(kind for game, kind in _KINDS.items() if isinstance(position, game))
        deal["slides"] = isinstance(position, Game48) or rules["range"] == "any"
        deal["kings_capture"] = rules.get("kings") == "capture"
        deal["equal"] = _EQUAL[rules.get("equal", "any")]
        deal["overlay"] = _OVERLAYS[rules.get("overlay", "no")]
        deal["own"], deal["giveaway"] = rules.get("own") == "yes", rules.get("giveaway") == "yes"
        deal["cells_of_suit"] = _cells_by_suit(rules.get("suits", DEFAULT_SUITS))
        deal["attacker"] = attacker or 0
        self.board["mover"], self.board["quiet"][0] = position.mover, position.quiet
        stacked = isinstance(position, Game48)
        boards = [_words(cells, stacked) for cells, _ in (*position.earlier, (position.board, 0))]
        if isinstance(position, KingGame):
            deal["kings_needed"] = [_kings_needed(position, side, attacker) for side in (0, 1)]
            for cell in _known_decoys(position):
                boards[-1][cell] |= DECOY
        set_up(self.memory, np.array(boards, np.int64))

    @property
    def mover(self) -> int:
        return int(self.board["mover"])

    @property
    def lead(self) -> int:
        """By how much the mover's score is the better one."""
        scores = self.board["score"].tolist()
        return int(scores[self.mover] - scores[1 - self.mover]) * (-1 if self.deal["giveaway"] else 1)

    def prospects(self) -> list[Prospect]:
        """The legal moves, by source and then by target."""
        rows = np.empty((MOST_MOVES, len(COLUMNS)), np.int64)
        return [
            Prospect(_STEPS[move], gain, wins > 0, threatens > 0, exposes > 0)
            for move, gain, wins, threatens, exposes in rows[: survey(self.memory, rows)].tolist()
        ]

    def play(self, move: Step) -> None:
        """The move must be legal, and no more than 100 may be played."""
        step(self.memory, moves.PASS if move.source is None else CELLS * move.source + (move.target or 0))

    def undo(self) -> None:
        step(self.memory, -1)


_STEPS = [PASS if move == moves.PASS else Step(*divmod(move, CELLS)) for move in range(CELLS * CELLS)]


def step_of(move: int) -> Step:
    return _STEPS[move]


@lru_cache(maxsize=16)
def _cells_by_suit(suits: str) -> list[int]:
    return [mask_of([cell for cell in range(CELLS) if cell_suit(suits, cell) == suit]) for suit in SUITS]


def _kings_needed(position: KingGame, side: int, attacker: int | None) -> int:
    # The first of two unknown cards to fall is the king if it is the attacker's, and else the decoy.
    unknown = sum(piece.card is None for piece in position.face_down(side))
    return 2 if position.decoys == "either" or (side == attacker and unknown == 2) else 1


def _known_decoys(position: KingGame) -> list[int]:
    return [
        cell
        for side in (0, 1)
        if position.decoys == "yes"
        for cell in position.cells_of(side)
        if (piece := position.board[cell][0]).down
        and piece.card
        and piece.card.face != position.king_of(side).face
    ]


def _words(cells: Board, stacked: bool) -> list[int]:
    return [_word(stack, stacked) if stack else 0 for stack in cells]


@lru_cache(maxsize=4096)
def _word(stack: Stack, stacked: bool) -> int:
    cards = [_card_bits(piece) for piece in stack]
    if not stacked:
        return sum(card << CARD_BITS * place for place, card in enumerate(cards))
    north = sum(piece.owner == 1 for piece in stack)
    values = sum(piece.card.value for piece in stack if piece.card)
    order = sum(card * ORDER_BASE**place for place, card in enumerate(cards)) & ORDER_MASK
    sums = (len(stack) - north) << SOUTH_AT | north << NORTH_AT | values << VALUES_AT
    return int(cards[0] | sums | order << ORDER_AT)


def _card_bits(piece: Piece) -> int:
    face = DOWN if piece.down or not piece.card else piece.card.face | ZERO * piece.card.zero
    return PRESENT | NORTH * (piece.owner == 1) | face
