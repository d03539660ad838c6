"""Depth-first search for game 65, restarted with a growing allowance of nodes.

A bad early move can hide a win behind a huge lost subtree; a restart leaves it, and the table keeps
what was proved. Rounds that try moves in the order of play take turns with rounds of exact cover.
"""

from solver.games.game65.kernel.cover import find_cover
from solver.games.game65.kernel.moves import TAKE, list_moves
from solver.games.game65.kernel.ordering import count_ways, list_likely, score_moves
from solver.games.game65.kernel.slots import LEVELS, doomed_cards, list_slots
from solver.kernels.bits import Mask, bit, int64, size
from solver.kernels.deal import (
    COVER,
    FULL,
    LINES_FIRST,
    LOST,
    ORDERING,
    STOPPED,
    TAKES_COMMUTE,
    WON,
    Fields,
    Read,
    must_stop,
    words,
)
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.pages import DETAIL, A, best_to_end, swap_rows
from solver.kernels.table import clear_table, known_lost, remember_lost

PAGE = 2048
FIELDS: Fields = {"path": words("next_page", LEVELS)}  # where the next page of moves starts, or 0 at the end
_FROM_THE_START = -1  # the next page, after one of only the likely moves

# In nodes. Most full deals are won in the first round.
_FIRST_ALLOWANCE = 200
_FIRST_COVER_ROUND = 3
_LINES_FIRST_ALLOWANCE = 1000
_ENDING = 32  # cards: with so few, exact cover by single lines repays its set-up in every round
_RECOUNT = 6  # moves: which cards have few ways changes slowly


@entry
def search(memory: Record, table: Array, pages: Array, options: Array) -> int:
    deal, slots, lister, found, budget = memory.deal, memory.slots, memory.lister, memory.found, memory.budget
    budget.nodes = memory.order.noise.state = lister.skip = lister.sampling = lister.ahead = 0
    clear_table(table, deal.techniques)
    list_slots(deal, slots, budget)
    found.witness = doomed_cards(deal, slots, budget, int64(1), slots.cards)
    if found.witness:
        return LOST
    # With optional removal each line is a cluster, so a win by single lines is a win. They are far fewer.
    lines_first = not deal.single and not deal.forced and deal.techniques & LINES_FIRST != 0
    allowance = _FIRST_ALLOWANCE if deal.techniques & ORDERING else budget.work_limit >> 1
    rounds, cover_allowance = 0, 2 * _FIRST_ALLOWANCE
    while True:
        by_cover = rounds >= _FIRST_COVER_ROUND and rounds % 2 == 1 and deal.techniques & COVER != 0
        lister.by_lines = deal.single or lines_first
        status = _descend(
            memory,
            table,
            pages,
            options,
            budget.nodes + (cover_allowance if by_cover else allowance),
            by_cover,
        )
        if status == WON or (status == LOST and not lines_first):
            return status
        if must_stop(budget):
            return STOPPED
        lines_first = lines_first and status != LOST and allowance < _LINES_FIRST_ALLOWANCE
        allowance += allowance // 6
        cover_allowance += 3 * cover_allowance if by_cover else 0  # it forgets more at a restart
        rounds += 1


@entry
def write_win(memory: Record, moves: Array) -> None:
    """The win that was found, as `replay` takes it."""
    for step, move in enumerate(moves):
        cards, detail = memory.found.path_cards[step], memory.found.path_detail[step]
        if detail == TAKE:
            move[0], move[1], move[2] = -1, -1, cards
        else:
            move[0], move[1], move[2] = detail >> 6, detail & 63, cards & ~bit(detail >> 6) | bit(detail & 63)


@kernel
def _descend(
    memory: Record, table: Array, pages: Array, options: Array, node_limit: int, by_cover: bool
) -> int:
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    path, found, budget = memory.path, memory.found, memory.budget
    path.board[0] = slots.cards
    depth, entering = int64(0), True
    while depth >= 0:
        board, page = path.board[depth], pages[depth]
        if not board:
            found.length = depth
            return WON
        if entering:
            entering = False
            if known_lost(table, board, lister.by_lines):
                depth -= 1
                continue
            budget.nodes += 1
            status = LOST if doomed_cards(deal, slots, budget, depth + 1, board) else FULL
            is_ending = lister.by_lines and size(board) <= _ENDING and deal.techniques & COVER != 0
            if status == FULL and (by_cover or is_ending) and not _must_take(deal, slots, board, depth + 1):
                status = find_cover(memory, table, pages, options, depth, node_limit)
            if status in (WON, STOPPED):
                return status
            path.untried[depth] = path.next_page[depth] = 0
            if status == FULL:
                _fill_page(memory, page, depth)
        elif not path.untried[depth] and path.next_page[depth]:
            _fill_page(memory, page, depth)
        if must_stop(budget):
            return STOPPED
        if path.untried[depth]:
            if budget.nodes > node_limit:
                return STOPPED
            best_to_end(page, path.untried[depth])
            path.untried[depth] -= 1
            budget.work += 10 + (path.untried[depth] >> 1)
            path.board[depth + 1] = page[path.untried[depth], A]
            found.path_cards[depth] = board & ~path.board[depth + 1]
            found.path_detail[depth] = page[path.untried[depth], DETAIL]
            depth += 1
            entering = True
        elif not path.next_page[depth]:
            remember_lost(table, board, lister.by_lines)
            depth -= 1
    return LOST


@kernel
def _must_take(deal: Read, slots: Read, board: Mask, level: int) -> bool:
    """Exact cover waits until a shift is possible.

    On a full board it would meet countless covers that fail only for want of a first move, and such
    failures cannot be stored.
    """
    is_full = size(board) == deal.files * deal.ranks and not deal.overlay
    return bool(is_full or (deal.forced and slots.standing[level]))


@kernel
def _fill_page(memory: Record, page: Array, depth: int) -> None:
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    order, path, budget = memory.order, memory.path, memory.budget
    board, level = path.board[depth], depth + 1
    if deal.techniques & ORDERING and depth % _RECOUNT == 0:
        count_ways(slots, order, budget, level)
    # In the first round most nodes need one move, so listing them all can wait.
    is_hasty = deal.techniques & ORDERING and budget.nodes <= _FIRST_ALLOWANCE and not deal.forced
    if is_hasty and not path.next_page[depth]:
        rows, path.next_page[depth] = list_likely(slots, order, budget, level, board, page), _FROM_THE_START
    else:
        lister.skip = max(0, path.next_page[depth])
        list_moves(deal, slots, lister, budget, level, board, page)
        rows = max(0, lister.listed)
        path.next_page[depth] = lister.skip + rows if rows == len(page) else 0
        lister.skip = 0
    if deal.forced and slots.standing[level] and deal.techniques & TAKES_COMMUTE:
        rows = _keep_one_tangle(board, page, rows)
    score_moves(deal, order, budget, board, page, rows)
    path.untried[depth] = rows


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
