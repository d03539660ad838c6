"""Depth-first search for game 65, restarted with a growing allowance of nodes.

A bad early move can hide a win behind a huge lost subtree; a restart leaves it, and the table keeps
what was proved. Rounds that try moves in the order of play take turns with rounds of exact cover.
"""

import numpy as np

from solver.games.game65.kernel.cover import find_cover
from solver.games.game65.kernel.moves import list_moves
from solver.games.game65.kernel.ordering import count_ways, score_moves
from solver.games.game65.kernel.slots import LEVELS, doomed_cards, list_slots
from solver.kernels.bits import Mask, int64, size
from solver.kernels.deal import (
    COVER,
    FULL,
    LINES_FIRST,
    LOST,
    ORDERING,
    STOPPED,
    TAKES_COMMUTE,
    WON,
    must_stop,
)
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.pages import DETAIL, A, best_to_end, swap_rows
from solver.kernels.table import clear_table, known_lost, remember_lost

PAGE = 2048
FIELDS = [("next_page", np.int64, LEVELS)]  # where the next page of moves starts, or 0 after the last

# In nodes. Most full deals are won in the first rounds, before exact cover would repay its set-up.
_FIRST_ALLOWANCE = 30
_FIRST_COVER_ROUND = 5
_LINES_FIRST_ALLOWANCE = 1000


@entry
def search(deal: Record, table: Array, pages: Array, options: Array) -> int:
    deal.nodes = deal.random = deal.skip = deal.sampling = deal.ahead = 0
    clear_table(deal, table)
    list_slots(deal)
    deal.witness = doomed_cards(deal, int64(1), deal.cards)
    if deal.witness:
        return LOST
    single = deal.single
    # With optional removal each line is a cluster, so a win by single lines is a win. They are far fewer.
    lines_first = not single and not deal.forced and deal.techniques & LINES_FIRST != 0
    allowance = _FIRST_ALLOWANCE if deal.techniques & ORDERING else deal.work_limit >> 1
    rounds = 0
    while True:
        by_cover = rounds >= _FIRST_COVER_ROUND and rounds % 2 == 1 and deal.techniques & COVER != 0
        deal.single = single or lines_first
        status = _descend(deal, table, pages, options, deal.nodes + allowance, by_cover)
        deal.single = single
        if status == WON or (status == LOST and not lines_first):
            return status
        if must_stop(deal):
            return STOPPED
        lines_first = lines_first and status != LOST and allowance < _LINES_FIRST_ALLOWANCE
        allowance += allowance // 6
        rounds += 1


@kernel
def _descend(
    deal: Record, table: Array, pages: Array, options: Array, node_limit: int, by_cover: bool
) -> int:
    deal.board[0] = deal.cards
    depth, entering = int64(0), True
    while depth >= 0:
        board, page = deal.board[depth], pages[depth]
        if not board:
            deal.length = depth
            return WON
        if entering:
            entering = False
            if known_lost(deal, table, board, deal.single):
                depth -= 1
                continue
            deal.nodes += 1
            status = LOST if doomed_cards(deal, depth + 1, board) else FULL
            if status == FULL and by_cover and not _must_take(deal, board, depth + 1):
                status = find_cover(deal, table, pages, options, depth, node_limit)
            if status in (WON, STOPPED):
                return status
            deal.untried[depth] = deal.next_page[depth] = 0
            if status == FULL:
                _fill_page(deal, page, depth)
        elif not deal.untried[depth] and deal.next_page[depth]:
            _fill_page(deal, page, depth)
        if must_stop(deal):
            return STOPPED
        if deal.untried[depth]:
            if deal.nodes > node_limit:
                return STOPPED
            best_to_end(page, deal.untried[depth])
            deal.untried[depth] -= 1
            deal.work += 10 + (deal.untried[depth] >> 1)
            deal.board[depth + 1] = page[deal.untried[depth], A]
            deal.path_cards[depth] = board & ~deal.board[depth + 1]
            deal.path_detail[depth] = page[deal.untried[depth], DETAIL]
            depth += 1
            entering = True
        elif not deal.next_page[depth]:
            remember_lost(deal, table, board, deal.single)
            depth -= 1
    return LOST


@kernel
def _must_take(deal: Record, board: Mask, level: int) -> bool:
    """Exact cover waits until a shift is possible.

    On a full board it would meet countless covers that fail only for want of a first move, and such
    failures cannot be stored.
    """
    is_full = size(board) == deal.files * deal.ranks and not deal.overlay
    return bool(is_full or (deal.forced and deal.standing[level]))


@kernel
def _fill_page(deal: Record, page: Array, depth: int) -> None:
    board, level = deal.board[depth], depth + 1
    deal.skip = deal.next_page[depth]
    list_moves(deal, level, board, page)
    rows = max(0, deal.listed)
    deal.next_page[depth] = deal.skip + rows if rows == len(page) else 0
    deal.skip = 0
    if deal.forced and deal.standing[level] and deal.techniques & TAKES_COMMUTE:
        rows = _keep_one_tangle(board, page, rows)
    if deal.techniques & ORDERING:
        count_ways(deal, level)
    score_moves(deal, board, page, rows)
    deal.untried[depth] = rows


@kernel
def _keep_one_tangle(board: Mask, page: Array, rows: int) -> int:
    """Keep only the takes that hang together with the first one, and return their number.

    Under forced removal, every standing line must be broken before the first shift, so a win makes one
    of these takes before it. Takes elsewhere share no card with these lines, and neither allow nor
    enlarge them, so that take may as well come first.
    """
    tangle, kept, before = board & ~page[0, A], 0, -1
    while kept != before:
        before = kept
        for row in range(kept, rows):
            if board & ~page[row, A] & tangle:
                tangle |= board & ~page[row, A]
                swap_rows(page, row, kept)
                kept += 1
    return kept
