"""Game 65 as exact cover: choose which cards leave together first, and the order afterwards.

A move that has its cards can only be held up by other cards still being there: one on its target or,
under forced removal, ones that would enlarge it. So a set of moves that holds each card once is a win
exactly when playing whichever is legal, again and again, plays them all. Searching sets visits each
win once and not once for each order, and can branch on the card with the fewest ways out.

Under forced removal this search needs a board on which no line stands.
"""

from solver.games.game65.kernel.moves import EVERY_MOVE, TAKE, list_moves
from solver.games.game65.kernel.ordering import add_ways, score_moves
from solver.games.game65.kernel.slots import LEVELS
from solver.kernels.bits import Mask, bit, first, int64, size, without_first
from solver.kernels.deal import FULL, LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import DETAIL, A, best_to_end, swap_rows
from solver.kernels.table import known_lost, remember_lost

MAX_OPTIONS = 1 << 15
_NO_COVER = 2  # added to the table's second word: these cards have no cover, whatever the order

FIELDS: Fields = {
    "path": [*words("board untried options by_order sequence", LEVELS), *words("chosen", LEVELS, 2)],
    "found": words("path_cards path_detail", LEVELS),
}


@kernel
def find_cover(
    memory: Record, table: Array, pages: Array, options: Array, start: int, node_limit: int
) -> int:
    """Decide `path.board[start]`, whose slots are at level `start + 1`. FULL if it has too many moves."""
    lister, path, budget = memory.lister, memory.path, memory.budget
    board = path.board[start]
    lister.ahead = EVERY_MOVE
    list_moves(memory.deal, memory.slots, lister, budget, start + 1, board, options)
    lister.ahead = 0
    if must_stop(budget):
        return STOPPED
    if lister.listed == len(options):
        return FULL
    for row in range(lister.listed):
        options[row, A] = board & ~options[row, A]
    path.options[start] = lister.listed
    depth, entering = start, True
    while True:
        if entering:
            budget.nodes += 1
            if budget.nodes > node_limit or must_stop(budget):
                return STOPPED
            status = _enter(memory, table, pages[depth], options, start, depth)
            if status != LOST:
                return status
        entering = path.untried[depth] > 0
        if entering:
            page = pages[depth]
            best_to_end(page, path.untried[depth])
            path.untried[depth] -= 1
            path.board[depth + 1] = page[path.untried[depth], A]
            path.chosen[depth, 0] = path.board[depth] & ~path.board[depth + 1]
            path.chosen[depth, 1] = page[path.untried[depth], DETAIL]
            depth += 1
        elif depth == start:
            return LOST
        else:
            # A failure that came from the order depends on the moves chosen above, so it is not stored.
            if path.by_order[depth]:
                path.by_order[depth - 1] = 1
            else:
                remember_lost(table, path.board[depth], _NO_COVER + lister.by_lines)
            depth -= 1


@kernel
def _enter(memory: Record, table: Array, page: Array, options: Array, start: int, depth: int) -> int:
    """Set up a node. LOST stands for "not won yet": `path.untried` has what is left to try."""
    deal, lister, order = memory.deal, memory.lister, memory.order
    path, found, budget = memory.path, memory.found, memory.budget
    rest = path.board[depth]
    path.untried[depth] = path.by_order[depth] = 0
    if known_lost(table, rest, _NO_COVER + lister.by_lines):
        return LOST
    # The options that still fit are swapped to the front, so the nodes above keep theirs.
    alive = covered = 0
    for row in range(path.options[depth]):
        if not options[row, A] & ~rest:
            covered |= options[row, A]
            swap_rows(options, row, alive)
            alive += 1
    budget.work += 40 + path.options[depth] + 6 * alive
    path.options[depth + 1] = alive
    if covered != rest:
        return LOST
    in_order = _put_in_order(deal, memory.slots, lister, path, budget, start, depth)
    if not in_order or not _can_start(path, budget, options, start, depth):
        path.by_order[depth] = 1
        return LOST
    if not rest:
        for step in range(start, depth):
            found.path_cards[step] = path.chosen[path.sequence[step], 0]
            found.path_detail[step] = path.chosen[path.sequence[step], 1]
        found.length = depth
        return WON
    rarest = _rarest_card(order, options, alive, rest)
    if order.ways[rarest] > len(page):
        return FULL
    for row in range(alive):
        if options[row, A] & bit(rarest):
            page[path.untried[depth], A] = rest & ~options[row, A]
            page[path.untried[depth], DETAIL] = options[row, DETAIL]
            path.untried[depth] += 1
    score_moves(deal, order, budget, rest, page, path.untried[depth])
    return LOST


@kernel
def _rarest_card(order: Written, options: Array, alive: int, cards: Mask) -> int:
    for cell in range(64):
        order.ways[cell] = 0
    for row in range(alive):
        add_ways(order, options[row, A], int64(1))
    rarest = first(cards)
    while cards:
        if order.ways[first(cards)] < order.ways[rarest]:
            rarest = first(cards)
        cards = without_first(cards)
    return rarest


@kernel
def _waits_for(cards: Mask, detail: int) -> Mask:
    """The target of a move, unless the move covers it."""
    return 0 if detail == TAKE else bit(detail & 63) & ~cards


@kernel
def _put_in_order(
    deal: Read, slots: Read, lister: Read, path: Written, budget: Written, start: int, depth: int
) -> bool:
    """Whether the chosen moves could all be played if every other card were gone. Fills `path.sequence`."""
    board = path.board[start] & ~path.board[depth]
    played, before = start, -1
    while played != before:
        before = played
        for step in range(start, depth):
            cards, detail = path.chosen[step, 0], path.chosen[step, 1]
            if not cards & board or _waits_for(cards, detail) & board:
                continue
            if deal.forced and _can_be_enlarged(slots, lister, budget, start + 1, board, cards, detail):
                continue
            board &= ~cards
            path.sequence[played] = step
            played += 1
    return played == depth


@kernel
def _can_be_enlarged(
    slots: Read, lister: Read, budget: Written, level: int, board: Mask, cards: Mask, detail: int
) -> bool:
    source, target = bit(detail >> 6), bit(detail & 63)
    line = cards & ~(source | target)
    budget.work += slots.count[level] >> 1
    for slot in range(slots.count[level]):
        fixed = slots.fixed[level, slot]
        if slots.target[level, slot] == target and slots.fits[level, slot] & source and not fixed & ~board:
            larger = size(fixed & line) == size(line) if lister.by_lines else True
            if larger and fixed & ~line:
                return True
    return False


@kernel
def _can_start(path: Read, budget: Written, options: Array, start: int, depth: int) -> bool:
    """The deadlock rule of `doomed_cards`, over the chosen moves and the options that are left."""
    stuck, before = path.board[start], 0
    while stuck and stuck != before:
        before = stuck
        for step in range(start, depth):
            if not _waits_for(path.chosen[step, 0], path.chosen[step, 1]) & stuck:
                stuck &= ~path.chosen[step, 0]
        for row in range(path.options[depth + 1]):
            if not _waits_for(options[row, A], options[row, DETAIL]) & stuck:
                stuck &= ~options[row, A]
        budget.work += path.options[depth + 1]
    return not stuck
