"""Dealing and searching many deals of game 65: see `solver.kernels.survey`."""

import numpy as np

from solver.games.game65.kernel.search import search
from solver.games.game65.kernel.slots import doomed_cards, narrow
from solver.kernels.bits import int64, size
from solver.kernels.chance import STREAM
from solver.kernels.deal import LOST, NO_FACE, WON, Fields, Read, Written
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.survey import (
    DEADLOCK,
    DEALING,
    NO_MOVE,
    SEARCH,
    SLICE,
    STRANDED,
    face_bit,
    face_of,
    shuffle_back,
    shuffle_new_deck,
)

FIELDS: Fields = {"dealer": [("stream", STREAM), ("deck", np.uint8, 64), ("cells", np.uint8, 64)]}


@entry
def deal_cards(memory: Record, seed: int, cards: int) -> None:
    deal, dealer = memory.deal, memory.dealer
    dealer.stream.state = seed
    shuffle_new_deck(dealer.stream, dealer.deck, int64(64))
    cells = deal.files * deal.ranks
    for rank in range(deal.ranks):
        for file in range(deal.files):
            dealer.cells[rank * deal.files + file] = 8 * rank + file
            deal.face[8 * rank + file] = NO_FACE
    if cards < cells:
        shuffle_back(dealer.stream, dealer.cells, cells)
    for place in range(cards):
        deal.face[dealer.cells[place]] = dealer.deck[place] % 32


@entry
def deal_into(memory: Record, deals: Array, cards: int, seed: int) -> None:
    dealer = memory.dealer
    for row in range(len(deals)):
        deal_cards(memory, seed + row, cards)
        for place in range(cards):
            cell = int64(dealer.cells[place])
            deals[row, 0, cell // 8, cell % 8] = dealer.deck[place] + 1


@entry
def mark_sound(deals: Array, sound: Array) -> None:
    """Any board will do that has no third copy of a card."""
    for row in range(len(deals)):
        once = twice = thrice = 0
        for rank in range(deals.shape[2]):
            for file in range(deals.shape[3]):
                face = face_bit(deals[row, 0, rank, file])
                once, twice, thrice = once | face, twice | once & face, thrice | twice & face
        sound[row] = not thrice


@kernel
def _load(deal: Written, deals: Array, row: int) -> None:
    for rank in range(deal.ranks):
        for file in range(deal.files):
            deal.face[8 * rank + file] = face_of(deals[row, 0, rank, file])


@entry
def survey(
    memory: Record,
    table: Array,
    pages: Array,
    options: Array,
    cards: int,
    seed: int,
    deals: Array,
    rows: Array,
) -> int:
    found, budget = memory.found, memory.budget
    done = work = 0
    while done < len(rows) and work < SLICE:
        if len(deals):
            _load(memory.deal, deals, done)
        else:
            deal_cards(memory, seed + done, cards)
        budget.work = 0
        status = search(memory, table, pages, options)
        row = rows[done]
        row.verdict, row.nodes = status, budget.nodes
        if status == WON:
            row.length = found.length
        elif status == LOST:
            row.reason = _reason(memory.deal, memory.slots, found, budget)
        work += budget.work + DEALING
        done += 1
    return done


@kernel
def _reason(deal: Read, slots: Written, found: Read, budget: Written) -> int:
    """The kind of witness that `solve` gives for a lost deal."""
    board, doomed = slots.cards, found.witness
    if not doomed and deal.forced and not deal.single:
        for slot in range(slots.standing[0]):  # the compulsory takes
            board &= ~slots.fixed[0, slot]
        doomed = doomed_cards(deal, slots, budget, int64(1), board)
    if not doomed:
        return SEARCH
    if size(doomed) == 1 or narrow(deal, slots, budget, int64(1), board):
        return STRANDED
    return NO_MOVE if doomed == board else DEADLOCK
