"""Dealing and searching many deals of game 65: see `solver.kernels.survey`."""

import numpy as np

from solver.games.game65.kernel.search import search
from solver.games.game65.kernel.slots import doomed_cards, narrow
from solver.kernels.bits import int64, size
from solver.kernels.deal import LOST, NO_FACE, WON
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.survey import (
    DEADLOCK,
    DEALING,
    NO_MOVE,
    SEARCH,
    SLICE,
    STRANDED,
    shuffle_back,
    shuffle_new_deck,
)

FIELDS = [("deck", np.uint8, 64), ("cells", np.uint8, 64)]


@entry
def deal_cards(deal: Record, seed: int, cards: int) -> None:
    deal.random = seed
    shuffle_new_deck(deal, deal.deck, int64(64))
    cells = deal.files * deal.ranks
    for rank in range(deal.ranks):
        for file in range(deal.files):
            deal.cells[rank * deal.files + file] = 8 * rank + file
            deal.face[8 * rank + file] = NO_FACE
    if cards < cells:
        shuffle_back(deal, deal.cells, cells)
    for place in range(cards):
        deal.face[deal.cells[place]] = deal.deck[place]


@entry
def survey(
    deal: Record, table: Array, pages: Array, options: Array, cards: int, seed: int, rows: Array
) -> int:
    done = work = 0
    while done < len(rows) and work < SLICE:
        deal_cards(deal, seed + done, cards)
        deal.work = 0
        status = search(deal, table, pages, options)
        row = rows[done]
        row.verdict, row.nodes = status, deal.nodes
        if status == WON:
            row.length = deal.length
        elif status == LOST:
            row.reason = _reason(deal)
        work += deal.work + DEALING
        done += 1
    return done


@kernel
def _reason(deal: Record) -> int:
    """The kind of witness that `solve` gives for a lost deal."""
    board, doomed = deal.cards, deal.witness
    if not doomed and deal.forced and not deal.single:
        for slot in range(deal.standing[0]):  # the compulsory takes
            board &= ~deal.fixed[0, slot]
        doomed = doomed_cards(deal, int64(1), board)
    if not doomed:
        return SEARCH
    if size(doomed) == 1 or narrow(deal, int64(1), board):
        return STRANDED
    return NO_MOVE if doomed == board else DEADLOCK
