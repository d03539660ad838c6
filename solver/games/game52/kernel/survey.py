"""Dealing and searching many deals of game 52: see `solver.kernels.survey`."""

import numpy as np

from solver.games.game52.kernel.search import search
from solver.games.game52.kernel.steps import beside
from solver.kernels.bits import Mask, size
from solver.kernels.chance import STREAM
from solver.kernels.deal import LOST, WON, Fields, Read, Written
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.survey import (
    CROWDED,
    DEADLOCK,
    DEALING,
    SEARCH,
    SLICE,
    STRANDED,
    face_bit,
    face_of,
    shuffle_new_deck,
)

FIELDS: Fields = {"dealer": [("stream", STREAM), ("deck", np.uint8, 32)]}


@kernel
def _dark_cell(place: int) -> int:
    """Each rank has four, which start on file a and file b in turn."""
    return 2 * place + place // 4 % 2


@entry
def deal_cards(memory: Record, seed: int) -> None:
    deal, dealer = memory.deal, memory.dealer
    dealer.stream.state = seed
    shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
    for place in range(deal.stock_size):
        deal.face[_dark_cell(place)] = dealer.deck[place]
    shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
    for place in range(deal.stock_size):
        deal.stock[place] = dealer.deck[place]


@entry
def deal_into(memory: Record, deals: Array, seed: int) -> None:
    deal = memory.deal
    for row in range(len(deals)):
        deal_cards(memory, seed + row)
        for place in range(deal.stock_size):
            cell = _dark_cell(place)
            deals[row, 0, cell // 8, cell % 8] = deal.face[cell] + 33  # from the deck with zeros
            deals[row, 1, place // 8, place % 8] = deal.stock[place] + 1


@entry
def mark_sound(deals: Array, sound: Array) -> None:
    """Only new deals: one deck on the dark cells, the other in the stock, and no card anywhere else."""
    if deals.shape[3] != 8:
        return
    count = 4 * deals.shape[2]
    for row in range(len(deals)):
        layout = stock = cards = 0
        for place in range(count):
            cell = _dark_cell(place)
            layout |= face_bit(deals[row, 0, cell >> 3, cell & 7])
            stock |= face_bit(deals[row, 1, place >> 3, place & 7])
        for card in deals[row].flat:
            cards += card != 0
        sound[row] = layout == stock == (1 << count) - 1 and cards == 2 * count


@kernel
def _load(deal: Written, deals: Array, row: int) -> None:
    for place in range(deal.stock_size):
        cell = _dark_cell(place)
        deal.face[cell] = face_of(deals[row, 0, cell >> 3, cell & 7])
        deal.stock[place] = face_of(deals[row, 1, place >> 3, place & 7])


@entry
def survey(memory: Record, table: Array, seed: int, deals: Array, rows: Array) -> int:
    budget = memory.budget
    done = work = 0
    while done < len(rows) and work < SLICE:
        if len(deals):
            _load(memory.deal, deals, done)
        else:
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
