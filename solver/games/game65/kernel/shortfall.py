"""Branch and bound for the fewest cards left in game 65, restarted with a growing allowance of nodes."""

import numpy as np

from solver.games.game65.kernel.moves import list_moves
from solver.games.game65.kernel.ordering import count_ways, score_moves
from solver.games.game65.kernel.slots import LEVELS, doomed_cards, list_slots
from solver.games.game65.kernel.turning import can_be_turned, drop_closed_slots
from solver.kernels.bits import int64, size
from solver.kernels.deal import LINES_FIRST, LOST, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.pages import DETAIL, A, best_to_end
from solver.kernels.table import clear_table, known_lost, remember_lost

PAGE = 2048
FIELDS = [
    *((name, np.int64) for name in ("best", "floor")),
    *((name, np.int64, LEVELS) for name in ("board", "detail", "untried", "next_page")),
    *((name, np.int64, LEVELS) for name in ("best_cards", "best_detail")),
]

_FIRST_ALLOWANCE = 30
_LINES_FIRST_ALLOWANCE = 3000


@entry
def search(deal: Record, table: Array, pages: Array, to_beat: int, floor: int) -> int:
    """Look for play that leaves fewer than `to_beat` cards, given that none leaves fewer than `floor`.

    Unless it is STOPPED, no play leaves fewer than `deal.best`.
    """
    deal.nodes = deal.random = deal.skip = deal.sampling = deal.ahead = deal.length = 0
    deal.best = to_beat
    clear_table(deal, table)
    list_slots(deal)
    if deal.closed:
        drop_closed_slots(deal)
    deal.floor = max(floor, size(doomed_cards(deal, int64(1), deal.cards)))
    single = deal.single
    # With optional removal each line is a cluster. Lines are far fewer, and mostly do as well.
    lines_first = not single and not deal.forced and deal.techniques & LINES_FIRST != 0
    allowance = _FIRST_ALLOWANCE
    while deal.best > deal.floor:
        deal.single = single or lines_first
        status = _descend(deal, table, pages, deal.nodes + allowance)
        deal.single = single
        if status == LOST and not lines_first:
            return LOST
        if status == STOPPED and must_stop(deal):
            return STOPPED
        lines_first = lines_first and status != LOST and allowance < _LINES_FIRST_ALLOWANCE
        allowance += allowance // 6
    return WON


@kernel
def _descend(deal: Record, table: Array, pages: Array, node_limit: int) -> int:
    """The table holds boards that cannot beat `deal.best`, which stays true because that only falls."""
    deal.board[0] = deal.cards
    depth, entering = int64(0), True
    while depth >= 0:
        board, page = deal.board[depth], pages[depth]
        if entering:
            entering = False
            if size(board) < deal.best:
                _keep_path(deal, depth)
                if deal.best <= deal.floor:
                    return WON
            deal.nodes += 1
            # Doomed cards are left at the end of any play, so their number is a lower bound.
            if known_lost(deal, table, board, deal.single):
                depth -= 1
                continue
            deal.untried[depth] = deal.next_page[depth] = 0
            if size(doomed_cards(deal, depth + 1, board)) < deal.best:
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
            after, detail = page[deal.untried[depth], A], page[deal.untried[depth], DETAIL]
            if not deal.closed or can_be_turned(deal, depth + 1, board, board & ~after, detail):
                deal.board[depth + 1], deal.detail[depth] = after, detail
                depth += 1
                entering = True
        elif not deal.next_page[depth]:
            remember_lost(deal, table, board, deal.single)
            depth -= 1
    return LOST


@kernel
def _keep_path(deal: Record, depth: int) -> None:
    deal.best, deal.length = size(deal.board[depth]), depth
    for step in range(depth):
        deal.best_cards[step] = deal.board[step] & ~deal.board[step + 1]
        deal.best_detail[step] = deal.detail[step]


@kernel
def _fill_page(deal: Record, page: Array, depth: int) -> None:
    deal.skip = deal.next_page[depth]
    list_moves(deal, depth + 1, deal.board[depth], page)
    rows = max(0, deal.listed)
    deal.next_page[depth] = deal.skip + rows if rows == len(page) else 0
    deal.skip = 0
    count_ways(deal, depth + 1)
    score_moves(deal, deal.board[depth], page, rows)
    deal.untried[depth] = rows
