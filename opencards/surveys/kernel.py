"""Dealing and solving many deals in one compiled call.

Each function fills `rows` for the seeds from `seed` on, and returns how many it did. It ends after a
slice of work, because Python cannot see Ctrl-C until then.
"""

from generators.dealer import deal52, deal65
from opencards.surveys.rows import DEADLOCK, NO_MOVE, SEARCH, STRANDED
from solver.games.game52.kernel.search import search as search52
from solver.games.game65.kernel.search import search as search65
from solver.games.game65.kernel.slots import doomed_cards, narrow
from solver.kernels.bits import int64, size
from solver.kernels.deal import LOST, WON
from solver.kernels.jit import Array, Record, entry, kernel

_SLICE = 10_000_000
_DEALING = 500  # in work, so that deals that need no search end a slice too


@entry
def survey65(
    deal: Record,
    table: Array,
    pages: Array,
    options: Array,
    scratch: Array,
    cards: int,
    seed: int,
    rows: Array,
) -> int:
    done = work = 0
    while done < len(rows) and work < _SLICE:
        deal65(deal, scratch, seed + done, cards)
        deal.work = 0
        status = search65(deal, table, pages, options)
        row = rows[done]
        row.verdict, row.nodes = status, deal.nodes
        if status == WON:
            row.length = deal.length
        elif status == LOST:
            row.reason = _reason65(deal)
        work += deal.work + _DEALING
        done += 1
    return done


@kernel
def _reason65(deal: Record) -> int:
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


@entry
def survey52(deal: Record, table: Array, scratch: Array, seed: int, rows: Array) -> int:
    done = work = 0
    while done < len(rows) and work < _SLICE:
        deal52(deal, scratch, seed + done)
        deal.work = 0
        status = search52(deal, table)
        row = rows[done]
        row.verdict, row.nodes = status, deal.nodes
        if status == WON:
            for step in range(deal.length):
                row.length += deal.step[step, 1] < 0  # a turn starts with a card from off the board
        elif status == LOST:
            row.reason = SEARCH  # at the start every light cell can lift, so there is never a witness
        work += deal.work + _DEALING
        done += 1
    return done
