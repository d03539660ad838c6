"""Branch and bound for the fewest cards left in game 65, restarted with a growing allowance of nodes."""

from solver.games.game65.kernel.moves import list_moves
from solver.games.game65.kernel.ordering import count_ways, score_moves
from solver.games.game65.kernel.slots import LEVELS, doomed_cards, list_slots
from solver.games.game65.kernel.turning import can_be_turned, drop_closed_slots
from solver.kernels.bits import int64, size
from solver.kernels.deal import LINES_FIRST, LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.pages import DETAIL, A, best_to_end
from solver.kernels.table import clear_table, known_lost, remember_lost

PAGE = 2048
FIELDS: Fields = {
    "path": words("board detail untried next_page", LEVELS),
    "found": [*words("best floor"), *words("best_cards best_detail", LEVELS)],
}

_FIRST_ALLOWANCE = 30
_LINES_FIRST_ALLOWANCE = 3000


@entry
def search(memory: Record, table: Array, pages: Array, to_beat: int, floor: int) -> int:
    """Look for play that leaves fewer than `to_beat` cards, given that none leaves fewer than `floor`.

    Unless it is STOPPED, no play leaves fewer than `found.best`.
    """
    deal, slots, lister, found, budget = memory.deal, memory.slots, memory.lister, memory.found, memory.budget
    budget.nodes = memory.order.noise.state = lister.skip = lister.sampling = lister.ahead = found.length = 0
    found.best = to_beat
    clear_table(table, deal.techniques)
    list_slots(deal, slots, budget)
    if deal.closed:
        drop_closed_slots(deal, slots)
    found.floor = max(floor, size(doomed_cards(deal, slots, budget, int64(1), slots.cards)))
    # With optional removal each line is a cluster. Lines are far fewer, and mostly do as well.
    lines_first = not deal.single and not deal.forced and deal.techniques & LINES_FIRST != 0
    allowance = _FIRST_ALLOWANCE
    while found.best > found.floor:
        lister.by_lines = deal.single or lines_first
        status = _descend(memory, table, pages, budget.nodes + allowance)
        if status == LOST and not lines_first:
            return LOST
        if status == STOPPED and must_stop(budget):
            return STOPPED
        lines_first = lines_first and status != LOST and allowance < _LINES_FIRST_ALLOWANCE
        allowance += allowance // 6
    return WON


@kernel
def _descend(memory: Record, table: Array, pages: Array, node_limit: int) -> int:
    """The table holds boards that cannot beat `found.best`, which stays true because that only falls."""
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    path, found, budget = memory.path, memory.found, memory.budget
    path.board[0] = slots.cards
    depth, entering = int64(0), True
    while depth >= 0:
        board, page = path.board[depth], pages[depth]
        if entering:
            entering = False
            if size(board) < found.best:
                _keep_path(path, found, depth)
                if found.best <= found.floor:
                    return WON
            budget.nodes += 1
            # Doomed cards are left at the end of any play, so their number is a lower bound.
            if known_lost(table, board, lister.by_lines):
                depth -= 1
                continue
            path.untried[depth] = path.next_page[depth] = 0
            if size(doomed_cards(deal, slots, budget, depth + 1, board)) < found.best:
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
            after, detail = page[path.untried[depth], A], page[path.untried[depth], DETAIL]
            if not deal.closed or can_be_turned(
                deal, slots, budget, depth + 1, board, board & ~after, detail
            ):
                path.board[depth + 1], path.detail[depth] = after, detail
                depth += 1
                entering = True
        elif not path.next_page[depth]:
            remember_lost(table, board, lister.by_lines)
            depth -= 1
    return LOST


@kernel
def _keep_path(path: Read, found: Written, depth: int) -> None:
    found.best, found.length = size(path.board[depth]), depth
    for step in range(depth):
        found.best_cards[step] = path.board[step] & ~path.board[step + 1]
        found.best_detail[step] = path.detail[step]


@kernel
def _fill_page(memory: Record, page: Array, depth: int) -> None:
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    order, path, budget = memory.order, memory.path, memory.budget
    lister.skip = path.next_page[depth]
    list_moves(deal, slots, lister, budget, depth + 1, path.board[depth], page)
    rows = max(0, lister.listed)
    path.next_page[depth] = lister.skip + rows if rows == len(page) else 0
    lister.skip = 0
    count_ways(slots, order, budget, depth + 1)
    score_moves(deal, order, budget, path.board[depth], page, rows)
    path.untried[depth] = rows
