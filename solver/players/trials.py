"""Trying candidate moves on random deals of the unseen cards."""

import threading
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from puzzles.board import SIDE, ray
from puzzles.cards import BOTH_DECKS, NO_FACE, Card
from puzzles.errors import PositionError
from puzzles.games.game52.closed import Closed52, Land, Place
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65
from solver.games.game52.closed import rollouts as rollouts52
from solver.games.game52.closed import steps as steps52
from solver.games.game52.closed.records import waiting_cards, write_position
from solver.games.game65.closed import lines as lines65
from solver.games.game65.closed import rollouts as rollouts65
from solver.kernels.bits import mask_of, signed
from solver.kernels.deal import new_record
from solver.kernels.jit import Record

Closed = Closed65 | Closed52

WHOLE_GAME = 64  # as a horizon, in turns
# The policies' weights, alone and among several. Those for one come from a random search on full deals.
WEIGHTS65 = ((50, -45, 13, 28, 43, -35, -8), (0, 0, -5, 0, 40, 0, 0))
WEIGHTS52 = ((20, 100, -18, 23, 17, 0, -60), (10, -20, 0, 0, 30, -30, 0))

_WAYS = [(right, up) for right in (-1, 0, 1) for up in (-1, 0, 1) if right or up]


class _Records(threading.local):
    def __init__(self) -> None:
        self.of65: Record = new_record([*lines65.FIELDS, *rollouts65.FIELDS])[0]
        self.of52: Record = new_record([*steps52.FIELDS, *rollouts52.FIELDS])[0]
        for name, away in (("near", 1), ("far", 2)):
            self.of65[name] = [
                mask_of(other for way in _WAYS for other in ray(cell, *way)[away - 1 : away])
                for cell in range(SIDE * SIDE)
            ]


_own = _Records()


class Trials:
    """The sums of the rollouts of some moves. It uses this thread's record until the next one is made."""

    def __init__(self, position: Closed, moves: Sequence[Any], seed: int, horizon: int = WHOLE_GAME) -> None:
        if isinstance(position, Closed65):
            self.deal, self._roll_out = _own.of65, rollouts65.roll_out
            _write65(self.deal, position, moves)
            self.deal["horizon"] = horizon
        else:
            self.deal, self._roll_out = _own.of52, rollouts52.roll_out
            _write52(self.deal, position, moves)
        self.deal["random"] = signed(seed)
        self.tally = np.zeros((len(moves), 4), np.int64)

    def run(self, rows: Sequence[int], samples: int) -> None:
        """Try the moves with these numbers, all on the same new samples."""
        self._roll_out(self.deal, np.array(rows, np.int64), self.tally, samples)


def _write65(deal: Record, position: Closed65, moves: Sequence[Turn | Move65]) -> None:
    showing = position.grid.cards()
    known = showing | {cell: card for cell, card in position.down if card}
    seen = [*known.values(), *(card for pile in position.taken for card in pile)]
    unseen = sorted((Counter(card.face for card in BOTH_DECKS) - Counter(c.face for c in seen)).elements())
    deal["unseen"][: len(unseen)], deal["unseen_count"] = unseen, len(unseen)
    deal["face"] = [known[cell].face if cell in known else NO_FACE for cell in range(SIDE * SIDE)]
    deal["board"], deal["up"] = mask_of(position.grid.cells()), mask_of(showing)
    deal["down"] = mask_of(cell for cell, _ in position.down)
    deal["unknown"] = mask_of(cell for cell, card in position.down if card is None)
    deal["single"], deal["overlay"] = position.rules.crossing == "single", position.rules.overlay == "yes"
    deal["players"], deal["mover"] = position.players, position.mover
    deal["taken_before"][: position.players] = list(map(len, position.taken))
    deal["weights"] = WEIGHTS65[position.players > 1]
    mover, following = position.mover, (position.mover + 1) % position.players
    for row, move in enumerate(moves):
        if isinstance(move, Move65):
            then = mover if position.turned is None else following
            candidate = mask_of(move.group & showing.keys()), rollouts65.NO_CELL, then, then
        elif move.cell is None:
            candidate = 0, rollouts65.NO_CELL, following, following
        else:
            candidate = 0, move.cell, mover, following
        deal["candidates"][row, :4] = candidate


def _write52(deal: Record, position: Closed52, moves: Sequence[Place | Land]) -> None:
    known = write_position(deal, position)
    in_layout, anywhere, in_stock = _unseen52(position, known)
    unseen = in_layout + anywhere + in_stock
    deal["unseen"][: len(unseen)], deal["unseen_count"] = unseen, len(unseen)
    deal["anywhere_from"], deal["anywhere_to"] = len(in_layout), len(in_layout) + len(anywhere)
    deal["unknown"] = mask_of(cell for cell, card in position.down if card is None)
    deal["unknown_in_stock"] = mask_of(place for place, card in enumerate(position.stock) if card is None)
    deal["cost"] = [
        _cost(known.get(number, card), position.scoring) for number, card in enumerate(BOTH_DECKS)
    ]
    deal["weights"] = WEIGHTS52[position.players > 1]
    listed = deal["steps"][0, : steps52.steps_after(deal, 0, 0)].tolist()
    # The rows must be in the caller's order. A target names the face, and a step to the hand has no rival.
    by_cells = {(target, lift): (card, target, lift) for card, target, lift in listed}
    for row, move in enumerate(moves):
        target, lift = (steps52.NONE if cell is None else cell for cell in (move.target, move.lift))
        deal["steps"][0, row] = by_cells[target, lift]


def _cost(card: Card, scoring: str) -> int:
    if scoring == "count":
        return 1
    return card.value * (10 if card.zero and scoring == "values-with-zeros" else 1)


def _unseen52(position: Closed52, known: dict[int, Card]) -> tuple[list[int], list[int], list[int]]:
    """The unseen cards that must be in the layout, that may be anywhere, and that must be in the stock."""
    lifted = None if position.turned is None else position.grid.at[position.turned]
    layout_faces = {card.face for card in (lifted, *waiting_cards(position).values()) if card}
    stock_faces = {card.face for card in position.stock if card}
    layout: list[int] = []
    anywhere: list[int] = []
    stock: list[int] = []
    for face in range(4 * position.grid.ranks):
        missing = [number for number in (face, face + 32) if number not in known]
        if len(missing) == 2:
            stock.append(face)
            layout.append(face + 32)
        else:
            (stock if face in layout_faces else layout if face in stock_faces else anywhere).extend(missing)
    unknown_cells = sum(card is None for _, card in position.down)
    if not len(layout) <= unknown_cells <= len(layout) + len(anywhere):
        raise PositionError("no deal fits: the layout and the stock are one deck each, with no card twice")
    # The zeros tell which deck a card came from, unless the position was written without them.
    with_zero = [number for number in anywhere if number >= 32]
    if len(layout) + len(with_zero) == unknown_cells:
        return layout + with_zero, [], stock + [number for number in anywhere if number < 32]
    return layout, anywhere, stock
