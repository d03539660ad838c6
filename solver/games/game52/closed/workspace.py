"""Game 52 in the records of the search for a shortfall and of the rollouts, and back."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from puzzles.cards import BOTH_DECKS, Card
from puzzles.errors import PositionError
from puzzles.games.game52.closed import Closed52, Land, Place
from puzzles.games.game52.referee import Position52
from puzzles.language import say
from solver.games.game52.closed import rollouts, steps
from solver.games.game52.closed.records import (
    as_closed,
    optional_cell,
    waiting_cards,
    whole_turns,
    write_position,
)
from solver.games.game52.closed.steps import LIFT, NONE
from solver.games.game52.kernel import shortfall
from solver.kernels.bits import mask_of
from solver.kernels.deal import layout
from solver.kernels.jit import Array
from solver.kernels.workspace import Rollouts, Shortfall
from solver.limits import Limits

# The policy's weights, alone and among several. Those for one come from a random search on full deals.
WEIGHTS = ((20, 100, -18, 23, 17, 0, -60), (10, -20, 0, 0, 30, -30, 0))


class Shortfall52(Shortfall):
    LAYOUT = layout(steps.FIELDS, shortfall.FIELDS)

    def write(self, position: Position52 | Closed52) -> None:
        write_position(self.memory, as_closed(position))

    def search(self, table: Array, to_beat: int, floor: int, limits: Limits) -> int:
        return self.run(shortfall.search, table, to_beat, floor, limits=limits)

    def best_play(self, position: Position52 | Closed52) -> list[Any]:
        """A turn that has begun can only be ended step by step."""
        taken = self.found["best_steps"][: self.found["length"]].tolist()
        mid_turn = as_closed(position).turned is not None
        ending = 1 + len(list(takewhile(lambda step: step[LIFT] != NONE, taken))) if mid_turn else 0
        lands = [Land(optional_cell(target), optional_cell(lift)) for _, target, lift in taken[:ending]]
        return [*lands, *whole_turns(taken[ending:])]


class Rollouts52(Rollouts):
    LAYOUT = layout(steps.FIELDS, rollouts.FIELDS)

    def write(self, position: Closed52) -> None:
        deal = self.deal
        known = write_position(self.memory, position)
        in_layout, anywhere, in_stock = _unseen(position, known)
        unseen = in_layout + anywhere + in_stock
        deal["unseen"][: len(unseen)], deal["unseen_count"] = unseen, len(unseen)
        deal["anywhere_from"], deal["anywhere_to"] = len(in_layout), len(in_layout) + len(anywhere)
        deal["unknown"] = mask_of(cell for cell, card in position.down if card is None)
        deal["unknown_in_stock"] = mask_of(place for place, card in enumerate(position.stock) if card is None)
        deal["cost"] = [
            _cost(known.get(number, card), position.scoring) for number, card in enumerate(BOTH_DECKS)
        ]
        deal["weights"] = WEIGHTS[position.players > 1]

    def propose(self, position: Closed52, moves: Sequence[Place | Land], horizon: int) -> None:
        first_steps = self.memory["frames"]["steps"][0]
        listed = first_steps[: steps.steps_after(self.memory, 0, 0)].tolist()
        # The rows go in the caller's order. A target names the face, and a step to the hand has no rival.
        by_cells = {(target, lift): (card, target, lift) for card, target, lift in listed}
        for row, move in enumerate(moves):
            target, lift = (NONE if cell is None else cell for cell in (move.target, move.lift))
            first_steps[row] = by_cells[target, lift]

    def roll_out(self, rows: Array, tally: Array, samples: int) -> None:
        rollouts.roll_out(self.memory, rows, tally, samples)


def _cost(card: Card, scoring: str) -> int:
    if scoring == "count":
        return 1
    return card.value * (10 if card.zero and scoring == "values-with-zeros" else 1)


def _unseen(position: Closed52, known: dict[int, Card]) -> tuple[list[int], list[int], list[int]]:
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
        raise PositionError(say("solver.no_deal_fits"))
    # The zeros tell which deck a card came from, unless the position was written without them.
    with_zero = [number for number in anywhere if number >= 32]
    if len(layout) + len(with_zero) == unknown_cells:
        return layout + with_zero, [], stock + [number for number in anywhere if number < 32]
    return layout, anywhere, stock
