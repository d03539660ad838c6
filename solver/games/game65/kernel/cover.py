"""Game 65 as exact cover: choose which cards leave together first, and the order afterwards.

A move that has its cards can only be held up by other cards still being there: one on its target or,
under forced removal, ones that would enlarge it. So a set of moves that holds each card once is a win
exactly when playing whichever is legal, again and again, plays them all. Searching sets visits each
win once and not once for each order, and can branch on the card with the fewest ways out.

Under forced removal this search needs a board on which no line stands.
"""

import numpy as np

from solver.games.game65.kernel.moves import EVERY_MOVE, TAKE, list_moves
from solver.games.game65.kernel.ordering import add_ways, score_moves
from solver.games.game65.kernel.slots import LEVELS
from solver.kernels.bits import Mask, bit, first, int64, size, without_first
from solver.kernels.deal import FULL, LOST, STOPPED, WON, must_stop
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import DETAIL, A, best_to_end, swap_rows
from solver.kernels.table import known_lost, remember_lost

MAX_OPTIONS = 1 << 15
_NO_COVER = 2  # added to the table's second word: these cards have no cover, whatever the order

FIELDS = [
    *((name, np.int64, LEVELS) for name in ("board", "untried", "options", "by_order", "order")),
    ("path_cards", np.int64, LEVELS),
    ("path_detail", np.int64, LEVELS),
    ("chosen", np.int64, (LEVELS, 2)),
]


@kernel
def find_cover(deal: Record, table: Array, pages: Array, options: Array, start: int, node_limit: int) -> int:
    """Decide `deal.board[start]`, whose slots are at level `start + 1`. FULL if it has too many moves."""
    board = deal.board[start]
    deal.ahead = EVERY_MOVE
    list_moves(deal, start + 1, board, options)
    deal.ahead = 0
    if must_stop(deal):
        return STOPPED
    if deal.listed == len(options):
        return FULL
    for row in range(deal.listed):
        options[row, A] = board & ~options[row, A]
    deal.options[start] = deal.listed
    depth, entering = start, True
    while True:
        if entering:
            deal.nodes += 1
            if deal.nodes > node_limit or must_stop(deal):
                return STOPPED
            status = _enter(deal, table, pages[depth], options, start, depth)
            if status != LOST:
                return status
        entering = deal.untried[depth] > 0
        if entering:
            page = pages[depth]
            best_to_end(page, deal.untried[depth])
            deal.untried[depth] -= 1
            deal.board[depth + 1] = page[deal.untried[depth], A]
            deal.chosen[depth, 0] = deal.board[depth] & ~deal.board[depth + 1]
            deal.chosen[depth, 1] = page[deal.untried[depth], DETAIL]
            depth += 1
        elif depth == start:
            return LOST
        else:
            # A failure that came from the order depends on the moves chosen above, so it is not stored.
            if deal.by_order[depth]:
                deal.by_order[depth - 1] = 1
            else:
                remember_lost(deal, table, deal.board[depth], _NO_COVER + deal.single)
            depth -= 1


@kernel
def _enter(deal: Record, table: Array, page: Array, options: Array, start: int, depth: int) -> int:
    """Set up a node. LOST stands for "not won yet": `deal.untried` has what is left to try."""
    rest = deal.board[depth]
    deal.untried[depth] = deal.by_order[depth] = 0
    if known_lost(deal, table, rest, _NO_COVER + deal.single):
        return LOST
    # The options that still fit are swapped to the front, so the nodes above keep theirs.
    alive = covered = 0
    for row in range(deal.options[depth]):
        if not options[row, A] & ~rest:
            covered |= options[row, A]
            swap_rows(options, row, alive)
            alive += 1
    deal.work += 40 + deal.options[depth] + 6 * alive
    deal.options[depth + 1] = alive
    if covered != rest:
        return LOST
    if not _put_in_order(deal, start, depth) or not _can_start(deal, options, start, depth):
        deal.by_order[depth] = 1
        return LOST
    if not rest:
        for step in range(start, depth):
            deal.path_cards[step] = deal.chosen[deal.order[step], 0]
            deal.path_detail[step] = deal.chosen[deal.order[step], 1]
        deal.length = depth
        return WON
    rarest = _rarest_card(deal, options, alive, rest)
    if deal.ways[rarest] > len(page):
        return FULL
    for row in range(alive):
        if options[row, A] & bit(rarest):
            page[deal.untried[depth], A] = rest & ~options[row, A]
            page[deal.untried[depth], DETAIL] = options[row, DETAIL]
            deal.untried[depth] += 1
    score_moves(deal, rest, page, deal.untried[depth])
    return LOST


@kernel
def _rarest_card(deal: Record, options: Array, alive: int, cards: Mask) -> int:
    for cell in range(64):
        deal.ways[cell] = 0
    for row in range(alive):
        add_ways(deal, options[row, A], int64(1))
    rarest = first(cards)
    while cards:
        if deal.ways[first(cards)] < deal.ways[rarest]:
            rarest = first(cards)
        cards = without_first(cards)
    return rarest


@kernel
def _waits_for(cards: Mask, detail: int) -> Mask:
    """The target of a move, unless the move covers it."""
    return 0 if detail == TAKE else bit(detail & 63) & ~cards


@kernel
def _put_in_order(deal: Record, start: int, depth: int) -> bool:
    """Whether the chosen moves could all be played if every other card were gone. Fills `deal.order`."""
    board = deal.board[start] & ~deal.board[depth]
    played, before = start, -1
    while played != before:
        before = played
        for step in range(start, depth):
            cards, detail = deal.chosen[step, 0], deal.chosen[step, 1]
            if not cards & board or _waits_for(cards, detail) & board:
                continue
            if deal.forced and _can_be_enlarged(deal, start + 1, board, cards, detail):
                continue
            board &= ~cards
            deal.order[played] = step
            played += 1
    return played == depth


@kernel
def _can_be_enlarged(deal: Record, level: int, board: Mask, cards: Mask, detail: int) -> bool:
    source, target = bit(detail >> 6), bit(detail & 63)
    line = cards & ~(source | target)
    deal.work += deal.slots[level] >> 1
    for slot in range(deal.slots[level]):
        fixed = deal.fixed[level, slot]
        if deal.target[level, slot] == target and deal.fits[level, slot] & source and not fixed & ~board:
            larger = size(fixed & line) == size(line) if deal.single else True
            if larger and fixed & ~line:
                return True
    return False


@kernel
def _can_start(deal: Record, options: Array, start: int, depth: int) -> bool:
    """The deadlock rule of `doomed_cards`, over the chosen moves and the options that are left."""
    stuck, before = deal.board[start], 0
    while stuck and stuck != before:
        before = stuck
        for step in range(start, depth):
            if not _waits_for(deal.chosen[step, 0], deal.chosen[step, 1]) & stuck:
                stuck &= ~deal.chosen[step, 0]
        for row in range(deal.options[depth + 1]):
            if not _waits_for(options[row, A], options[row, DETAIL]) & stuck:
                stuck &= ~options[row, A]
        deal.work += deal.options[depth + 1]
    return not stuck
