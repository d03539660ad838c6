"""Dealing and searching many deals of game 52: see `solver.kernels.survey`."""

import numpy as np

from solver.games.game52.kernel.search import search
from solver.kernels.deal import LOST, WON
from solver.kernels.jit import Array, Record, entry
from solver.kernels.survey import (
    DEALING,
    SEARCH,
    SLICE,
    shuffle_new_deck,
)

FIELDS = [("deck", np.uint8, 32)]


@entry
def deal_cards(deal: Record, seed: int) -> None:
    deal.random = seed
    shuffle_new_deck(deal, deal.deck, deal.stock_size)
    for place in range(deal.stock_size):
        # Each rank has four dark cells, which start on file a and file b in turn.
        deal.face[2 * place + place // 4 % 2] = deal.deck[place]
    shuffle_new_deck(deal, deal.deck, deal.stock_size)
    for place in range(deal.stock_size):
        deal.stock[place] = deal.deck[place]


@entry
def survey(deal: Record, table: Array, seed: int, rows: Array) -> int:
    done = work = 0
    while done < len(rows) and work < SLICE:
        deal_cards(deal, seed + done)
        deal.work = 0
        status = search(deal, table)
        row = rows[done]
        row.verdict, row.nodes = status, deal.nodes
        if status == WON:
            for step in range(deal.length):
                row.length += deal.step[step, 1] < 0  # a turn starts with a card from off the board
        elif status == LOST:
            row.reason = SEARCH  # at the start every light cell can lift, so there is never a witness
        work += deal.work + DEALING
        done += 1
    return done
