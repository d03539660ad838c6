"""Dealing and searching many deals of game 52: see `solver.kernels.survey`."""

import numpy as np

from solver.games.game52.kernel.search import search
from solver.games.game52.kernel.steps import beside
from solver.kernels.bits import Mask, size
from solver.kernels.chance import STREAM
from solver.kernels.deal import LOST, WON, Fields, Read
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.survey import (
    CROWDED,
    DEADLOCK,
    DEALING,
    SEARCH,
    SLICE,
    STRANDED,
    shuffle_new_deck,
)

FIELDS: Fields = {"dealer": [("stream", STREAM), ("deck", np.uint8, 32)]}


@entry
def deal_cards(memory: Record, seed: int) -> None:
    deal, dealer = memory.deal, memory.dealer
    dealer.stream.state = seed
    shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
    for place in range(deal.stock_size):
        # Each rank has four dark cells, which start on file a and file b in turn.
        deal.face[2 * place + place // 4 % 2] = dealer.deck[place]
    shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
    for place in range(deal.stock_size):
        deal.stock[place] = dealer.deck[place]


@entry
def survey(memory: Record, table: Array, seed: int, rows: Array) -> int:
    budget = memory.budget
    done = work = 0
    while done < len(rows) and work < SLICE:
        deal_cards(memory, seed + done)
        budget.work = 0
        status = search(memory, table)
        row = rows[done]
        row.verdict, row.nodes = status, budget.nodes
        if status == WON:
            for step in range(memory.found.length):
                row.length += memory.frames.step[step, 1] < 0  # a turn starts with a card from off the board
        elif status == LOST:
            row.reason = _reason(memory.deal, memory.found.witness)
        work += budget.work + DEALING
        done += 1
    return done


@kernel
def _reason(deal: Read, witness: Mask) -> int:
    """A new deal has a witness only under `end=stock`, for otherwise every light cell can lift."""
    if not witness:
        return SEARCH
    lifters = size(beside(witness) & deal.may_lift)
    return DEADLOCK if lifters >= size(witness) else CROWDED if lifters else STRANDED
