"""Game 65 as exact cover: choose which cards leave together first, and the order afterwards.

A move that has its cards can only be held up by other cards still being there: one on its target or,
under forced removal, ones that would enlarge it. So a set of moves that holds each card once is a win
exactly when playing whichever is legal, again and again, plays them all. Searching sets visits each
win once and not once for each order. An *option* is a set of cards, with all the moves that remove it.

A node branches on the options of the card that has the fewest or, if they are fewer, on those that could
be played next. A win has one of either kind. Once an option has failed, its siblings go on without it.

Any part of a win is a win on a board of only its cards. So a node is lost if the cards that it has left
are a lost board, and this search shares its table with the one in the order of play.

Under forced removal this search needs a board on which no line stands.
"""

import numpy as np

from solver.games.game65.kernel.moves import EVERY_MOVE, TAKE, list_moves
from solver.games.game65.kernel.ordering import score_moves
from solver.games.game65.kernel.slots import LEVELS
from solver.kernels.bits import Mask, add_to_cells, bit, first, int64, size, without_first
from solver.kernels.chance import scramble
from solver.kernels.deal import FULL, LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import DETAIL, SCORE, A, B, best_to_end
from solver.kernels.table import known_lost, remember_lost

MAX_OPTIONS = 1 << 15
_STACK = 4 * MAX_OPTIONS
# In the list of moves. An option is known by its first move, which has its TARGETS: one of them must be
# empty, or there are none and it waits for nothing. NEXT is its next move, or _NONE.
_CARDS, _NEXT, _TARGETS = A, B, SCORE
_NONE = -1

FIELDS: Fields = {
    "path": [
        *words("board untried chosen", LEVELS),
        *words("unplayed", LEVELS),  # the board once those of the chosen options that can be played are
        # Whether a node goes without options that its cards allow; whether it failed only for that or
        # for the order, which the table cannot hold.
        *words("is_partial by_order", LEVELS),
    ],
    # A stack with the options of each node, and where each node's part ends.
    "cover": [
        *words("cards option", _STACK),
        *words("top", LEVELS + 2),
        ("index", np.int32, 2 * MAX_OPTIONS),
    ],
    "found": words("path_cards path_detail", LEVELS),
}


@kernel
def find_cover(memory: Record, table: Array, pages: Array, moves: Array, start: int, node_limit: int) -> int:
    """Decide `path.board[start]`, whose slots are at level `start + 1`. FULL if it has too many moves."""
    lister, path, cover, budget = memory.lister, memory.path, memory.cover, memory.budget
    lister.ahead = EVERY_MOVE
    list_moves(memory.deal, memory.slots, lister, budget, start + 1, path.board[start], moves)
    lister.ahead = 0
    if must_stop(budget):
        return STOPPED
    if lister.listed == len(moves):
        return FULL
    cover.top[start] = 0
    cover.top[start + 1] = _gather_options(cover, budget, moves, lister.listed, path.board[start])
    path.is_partial[start] = 0
    depth, entering = start, True
    while True:
        if entering:
            budget.nodes += 1
            if budget.nodes > node_limit or must_stop(budget):
                return STOPPED
            status = _enter(memory, table, pages[depth], moves, start, depth)
            if status != LOST:
                return status
        entering = path.untried[depth] > 0
        if entering:
            page = pages[depth]
            best_to_end(page, path.untried[depth])
            path.untried[depth] -= 1
            path.board[depth + 1], place = page[path.untried[depth], A], page[path.untried[depth], DETAIL]
            path.chosen[depth] = cover.option[place]
            cover.cards[place] = -1  # no board below has all these
            depth += 1
        elif depth == start:
            return LOST
        else:
            # No win has the chosen options. If they can all be played, the board that they leave is lost.
            if path.by_order[depth] and path.unplayed[depth] != path.board[depth]:
                path.by_order[depth - 1] = 1
            elif path.unplayed[depth]:
                remember_lost(table, path.board[depth], lister.by_lines)
            depth -= 1


@kernel
def _gather_options(cover: Written, budget: Written, moves: Array, count: int, board: Mask) -> int:
    """Link the moves that remove the same cards, stack the options, and return their number."""
    options, places = 0, 2
    while places < 2 * count:
        places *= 2
    for place in range(places):
        cover.index[place] = _NONE
    for move in range(count):
        cards = moves[move, _CARDS] = board & ~moves[move, A]
        target = _waits_for(cards, moves[move, DETAIL])
        place = scramble(cards) & places - 1
        while cover.index[place] != _NONE and moves[cover.index[place], _CARDS] != cards:
            place = place + 1 & places - 1
        option = cover.index[place]
        if option == _NONE:
            cover.index[place] = cover.option[options] = move
            cover.cards[options], moves[move, _TARGETS], moves[move, _NEXT] = cards, target, _NONE
            options += 1
        else:
            moves[move, _NEXT], moves[option, _NEXT] = moves[option, _NEXT], move
            moves[option, _TARGETS] = moves[option, _TARGETS] and target and moves[option, _TARGETS] | target
    budget.work += 5 * count
    return options


@kernel
def _enter(memory: Record, table: Array, page: Array, moves: Array, start: int, depth: int) -> int:
    """Set up a node. LOST stands for "not won yet": `path.untried` has what is left to try."""
    path, cover, budget = memory.path, memory.cover, memory.budget
    rest = path.board[depth]
    path.untried[depth] = path.unplayed[depth] = 0  # most nodes fail at once, and are not worth storing
    path.by_order[depth] = path.is_partial[depth]
    if 2 * cover.top[depth + 1] - cover.top[depth] >= _STACK:
        return FULL
    if _keep_fitting(cover, budget, depth, rest) != rest:
        return LOST
    if known_lost(table, rest, memory.lister.by_lines):
        path.by_order[depth] = 0
        return LOST
    unplayed = _play_chosen(memory, moves, start, depth, path.board[start])
    if not unplayed:
        memory.found.length = depth
        return WON
    if unplayed != rest and _play_chosen(memory, moves, start, depth, path.board[start] & ~rest):
        path.by_order[depth] = 1  # they hold each other up
        return LOST
    path.unplayed[depth] = unplayed
    return _list_branches(memory, page, moves, depth, unplayed)


@kernel
def _keep_fitting(cover: Written, budget: Written, depth: int, rest: Mask) -> Mask:
    """Stack the options of the node above that `rest` has the cards for, and return their cards."""
    top, covered = np.uint64(cover.top[depth + 1]), 0  # unsigned, or numba checks each index for a sign
    for place in range(np.uint64(cover.top[depth]), top):
        cards = cover.cards[place]
        cover.cards[top], cover.option[top] = cards, cover.option[place]
        fits = int64(cards & ~rest == 0)
        covered |= cards & -fits
        top += np.uint64(fits)
    cover.top[depth + 2] = top
    budget.work += 20 + (cover.top[depth + 1] - cover.top[depth] >> 1)
    return covered


@kernel
def _list_branches(memory: Record, page: Array, moves: Array, depth: int, unplayed: Mask) -> int:
    order, path, cover, budget = memory.order, memory.path, memory.cover, memory.budget
    rest, places = path.board[depth], range(cover.top[depth + 1], cover.top[depth + 2])
    for cell in range(64):
        order.ways[cell] = 0
    playable = 0
    for place in places:
        add_to_cells(order.ways, cover.cards[place], 1)
        playable += _is_free(moves[cover.option[place], _TARGETS], unplayed)
    rarest, cards = first(rest), rest
    while cards:
        rarest = first(cards) if order.ways[first(cards)] < order.ways[rarest] else rarest
        cards = without_first(cards)
    by_play = playable < order.ways[rarest]
    if (playable if by_play else order.ways[rarest]) > len(page):
        return FULL
    path.by_order[depth] |= by_play
    path.is_partial[depth + 1] = path.by_order[depth]
    for place in places:
        cards = cover.cards[place]
        if _is_free(moves[cover.option[place], _TARGETS], unplayed) if by_play else cards & bit(rarest) != 0:
            page[path.untried[depth], A], page[path.untried[depth], DETAIL] = rest & ~cards, place
            path.untried[depth] += 1
    budget.work += 60 + 3 * len(places)
    score_moves(memory.deal, order, budget, rest, page, path.untried[depth])
    return LOST


@kernel
def _waits_for(cards: Mask, detail: int) -> Mask:
    """The target of a move, unless the move covers it."""
    return 0 if detail == TAKE else bit(detail & 63) & ~cards


@kernel
def _is_free(targets: Mask, board: Mask) -> bool:
    return (targets == 0) | (targets & ~board != 0)


@kernel
def _play_chosen(memory: Record, moves: Array, start: int, depth: int, board: Mask) -> Mask:
    """Play what can be played of the chosen options, note that in `found`, and return what is left."""
    deal, slots, lister, found, budget = memory.deal, memory.slots, memory.lister, memory.found, memory.budget
    played, before = start, -1
    while played != before:
        before = played
        for step in range(start, depth):
            move = memory.path.chosen[step]
            cards = moves[move, _CARDS]
            if not cards & board or not _is_free(moves[move, _TARGETS], board):
                continue
            while move != _NONE:
                detail = moves[move, DETAIL]
                if not _waits_for(cards, detail) & board and not (
                    deal.forced and _can_be_enlarged(slots, lister, budget, start + 1, board, cards, detail)
                ):
                    board &= ~cards
                    found.path_cards[played], found.path_detail[played] = cards, detail
                    played += 1
                    break
                move = moves[move, _NEXT]
    return board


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
