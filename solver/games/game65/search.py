"""The compiled search of open game 65. `search` is where it starts.

In order: exact cover; the depth-first search that uses it; the game's states, for A* and counting; and
surveys of many deals.
"""

import numpy as np

from solver.games.game65.moves import (
    EVERY_MOVE,
    LARGEST_MOVES,
    LEVELS,
    TAKE,
    count_ways,
    doomed_cards,
    list_likely,
    list_moves,
    list_slots,
    narrow,
    score_moves,
    try_best,
    turn_page,
)
from solver.kernels.bits import Mask, add_to_cells, bit, first, int64, size, without_first
from solver.kernels.chance import STREAM, scramble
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
    Written,
    must_stop,
    words,
)
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.space import DETAIL, SCORE, A, B, swap_rows
from solver.kernels.survey import (
    DEADLOCK,
    LOADING,
    NO_MOVE,
    SEARCH,
    SLICE,
    STRANDED,
    face_bit,
    face_of,
    shuffle_new_deck,
)
from solver.kernels.table import clear_table, known_lost, remember_lost

# --- Exact cover: choose which cards leave together first, and the order afterwards.
#
# A move that has its cards can only be held up by other cards still being there: one on its target or,
# under forced removal, ones that would enlarge it. So a set of moves that holds each card once is a win
# exactly when playing whichever is legal, again and again, plays them all. Searching sets visits each
# win once and not once for each order. An *option* is a set of cards, with all the moves that remove it.
#
# A node branches on the options of the card that has the fewest or, if they are fewer, on those that could
# be played next. A win has one of either kind. Once an option has failed, its siblings go on without it.
#
# Any part of a win is a win on a board of only its cards. So a node is lost if the cards that it has left
# are a lost board, and this search shares its table with the one in the order of play.
#
# Under forced removal this search needs a board on which no line stands.

MAX_OPTIONS = 1 << 15
_STACK = 4 * MAX_OPTIONS
# Exact cover reuses the columns of the list of moves. The moves of an option form a linked list through
# _NEXT, which ends with _NONE. The first move stands for the option, and its _TARGETS are the cells of which
# one must be empty before the option can be played. They are 0 if some move of the option needs no empty
# cell.
_CARDS, _NEXT, _TARGETS = A, B, SCORE
_NONE = -1

COVER_FIELDS: Fields = {
    "path": [
        *words("chosen", LEVELS),
        *words("unplayed", LEVELS),  # the board after playing as many of the chosen options as are legal
        # `is_partial` says that a node has been denied some options that its cards allow. `by_order` says
        # that it may have failed only for that, or for the order of play. Such a failure must not go in the
        # table.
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
            place = try_best(path, pages[depth], depth)
            path.chosen[depth] = cover.option[place]
            cover.cards[place] = -1  # a mask of all 64 cards fits no smaller board, so this drops the option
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
    # `cover.index` is a hash table from a set of cards to its first move, and is at most half full.
    options, places = 0, 2
    while places < 2 * count:
        places *= 2
    for place in range(places):
        cover.index[place] = _NONE
    for move in range(count):
        cards = moves[move, _CARDS] = board & ~moves[move, A]
        target = _waits_for(cards, moves[move, DETAIL])
        place = scramble(cards) & (places - 1)
        while cover.index[place] != _NONE and moves[cover.index[place], _CARDS] != cards:
            place = (place + 1) & (places - 1)
        option = cover.index[place]
        if option == _NONE:
            cover.index[place] = cover.option[options] = move
            cover.cards[options], moves[move, _TARGETS], moves[move, _NEXT] = cards, target, _NONE
            options += 1
        else:
            moves[move, _NEXT], moves[option, _NEXT] = moves[option, _NEXT], move
            # An option waits for an empty target only if every one of its moves does.
            if target and moves[option, _TARGETS]:
                moves[option, _TARGETS] |= target
            else:
                moves[option, _TARGETS] = 0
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
        path.by_order[depth] = 1  # the chosen options block each other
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
    """List the options of the rarest card or, if they are fewer, those that can be played next."""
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
        if by_play:
            is_branch = _is_free(moves[cover.option[place], _TARGETS], unplayed)
        else:
            is_branch = cards & bit(rarest) != 0
        if is_branch:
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


# --- Depth-first search, restarted with a growing allowance of nodes.
#
# A bad early move can hide a win behind a huge lost subtree; a restart leaves it, and the table keeps
# what was proved. Rounds that try moves in the order of play take turns with rounds of exact cover.

# `witness_board` has the cards that remain when the argument of the witness starts.
SEARCH_FIELDS: Fields = {"found": words("witness_board")}
_FROM_THE_START = -1  # as `next_page`: only the likely moves have been listed so far

# In nodes. Most full deals are won in the first round.
_FIRST_ALLOWANCE = 200
_FIRST_COVER_ROUND = 3
_LINES_FIRST_ALLOWANCE = 1000
_ENDING = 32  # with so few cards, exact cover by single lines is worth its set-up in every round
_RECOUNT = 6  # the cards' ways change slowly, so they are counted only once in so many moves


@entry
def search(memory: Record, table: Array, pages: Array, options: Array) -> int:
    deal, slots, lister, found, budget = memory.deal, memory.slots, memory.lister, memory.found, memory.budget
    budget.nodes = memory.order.noise.state = lister.skip = lister.sampling = lister.ahead = 0
    clear_table(table, deal.techniques)
    list_slots(deal, slots, budget)
    found.witness = doomed_cards(deal, slots, budget, 1, slots.cards)
    found.witness_board = slots.cards
    if not found.witness and deal.forced and not deal.single:
        for slot in range(slots.standing[0]):  # Every game starts by taking these.
            found.witness_board &= ~slots.fixed[0, slot]
        found.witness = doomed_cards(deal, slots, budget, 1, found.witness_board)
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
        cover_allowance += 3 * cover_allowance if by_cover else 0  # a restart costs exact cover more
        rounds += 1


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
            # FULL stands for "not decided", as when exact cover has no room.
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
            found.path_detail[depth] = try_best(path, page, depth)
            found.path_cards[depth] = board & ~path.board[depth + 1]
            budget.work += 10 + (path.untried[depth] >> 1)
            depth += 1
            entering = True
        elif not path.next_page[depth]:
            remember_lost(table, board, lister.by_lines)
            depth -= 1
    return LOST


@kernel
def _must_take(deal: Read, slots: Read, board: Mask, level: int) -> bool:
    """Whether the next move must be a take. Exact cover waits until a shift is possible.

    On a full board it would meet countless covers that fail only for want of a first move, and such
    failures cannot be stored.
    """
    is_full = size(board) == deal.files * deal.ranks and not deal.overlay
    return bool(is_full or (deal.forced and slots.standing[level]))


@kernel
def _fill_page(memory: Record, page: Array, depth: int) -> None:
    deal, slots, order, path, budget = memory.deal, memory.slots, memory.order, memory.path, memory.budget
    board, level = path.board[depth], depth + 1
    if deal.techniques & ORDERING and depth % _RECOUNT == 0:
        count_ways(slots, order, budget, level)
    # In the first round most nodes need one move, so listing them all can wait.
    is_first_round = deal.techniques & ORDERING and budget.nodes <= _FIRST_ALLOWANCE and not deal.forced
    if is_first_round and not path.next_page[depth]:
        rows, path.next_page[depth] = list_likely(slots, order, budget, level, board, page), _FROM_THE_START
    else:
        rows = turn_page(memory, page, depth)
    if deal.forced and slots.standing[level] and deal.techniques & TAKES_COMMUTE:
        rows = _keep_connected_takes(board, page, rows)
    score_moves(deal, order, budget, board, page, rows)
    path.untried[depth] = rows


@kernel
def _keep_connected_takes(board: Mask, page: Array, rows: int) -> int:
    """Keep only the takes that are connected to the first one, and return their number.

    Under forced removal, every standing line must be broken before the first shift, so a win makes one
    of these takes before it. Takes elsewhere share no card with these lines, and neither allow nor
    enlarge them, so that take may as well come first.
    """
    connected, kept, before = board & ~page[0, A], 0, -1
    while kept != before:
        before = kept
        for row in range(kept, rows):
            if board & ~page[row, A] & connected:
                connected |= board & ~page[row, A]
                swap_rows(page, row, kept)
                kept += 1
    return kept


# --- Game 65 as a space of states: see `solver.kernels.space`. A state is the board, and 0.

_WHOLE_MOVE = 1 << 20


@kernel
def start(memory: Record) -> tuple[int, int]:
    deal, slots, lister = memory.deal, memory.slots, memory.lister
    lister.ahead, lister.by_lines = 0, deal.single
    list_slots(deal, slots, memory.budget)
    return slots.cards, int64(0)


@kernel
def visit(memory: Record, a: int, b: int) -> bool:
    return doomed_cards(memory.deal, memory.slots, memory.budget, 1, a) != 0


@kernel
def visit_child(memory: Record, a: int, b: int) -> bool:
    return doomed_cards(memory.deal, memory.slots, memory.budget, 2, a) != 0


@kernel
def expand(memory: Record, a: int, b: int, page: Array) -> None:
    list_moves(memory.deal, memory.slots, memory.lister, memory.budget, 1, a, page)


@kernel
def distance(memory: Record, a: int, b: int) -> int:
    return size(a)


@kernel
def fewest_moves(memory: Record, a: int, b: int, scratch: Array) -> int:
    """A lower bound on the moves to a win.

    Let each move share a cost of 1 equally among the cards that it removes, so that a win's length is
    the sum of all cards' shares. Any later move lies within one that the lister gives when it looks
    ahead, so a card's share is at least 1 over the size of the largest of those that holds it. Rounding
    each share down keeps the sum a lower bound, and a length is a whole number, so the sum rounds up.
    """
    lister, order = memory.lister, memory.order
    lister.ahead = LARGEST_MOVES
    list_moves(memory.deal, memory.slots, lister, memory.budget, 1, a, scratch)
    lister.ahead = 0
    if lister.listed == len(scratch):
        return min(1, size(a))
    for cell in range(64):
        order.ways[cell] = 3
    for row in range(lister.listed):
        cards = a & ~scratch[row, A]
        removed = size(cards)
        while cards and removed > 3:
            order.ways[first(cards)] = max(order.ways[first(cards)], removed)
            cards = without_first(cards)
    shares = 0
    while a:
        shares += _WHOLE_MOVE // order.ways[first(a)]
        a = without_first(a)
    return (shares + _WHOLE_MOVE - 1) // _WHOLE_MOVE


@entry
def list_ahead(memory: Record, ahead: int, by_lines: bool, page: Array) -> int:
    """For Python's side: the moves that any later board could allow, until the page is full."""
    lister = memory.lister
    lister.skip = lister.sampling = 0
    a, b = start(memory)
    visit(memory, a, b)
    lister.ahead, lister.by_lines = ahead, by_lines
    expand(memory, a, b, page)
    lister.ahead = 0
    return STOPPED if must_stop(memory.budget) else FULL if lister.listed == len(page) else WON


# --- Dealing and searching many deals of game 65: see `solver.kernels.survey`.

SURVEY_FIELDS: Fields = {"dealer": [("stream", STREAM), ("deck", np.uint8, 64), ("cells", np.uint8, 64)]}


@entry
def deal_into(memory: Record, deals: Array, seed: int, cards: int) -> None:
    dealer, files, cells = memory.dealer, deals.shape[3], deals.shape[2] * deals.shape[3]
    for row in range(len(deals)):
        dealer.stream.state = seed + row
        shuffle_new_deck(dealer.stream, dealer.deck, 64)
        if cards < cells:
            shuffle_new_deck(dealer.stream, dealer.cells, cells)
        for place in range(cards):
            cell = int64(dealer.cells[place]) if cards < cells else place
            deals[row, 0, cell // files, cell % files] = dealer.deck[place] + 1


@entry
def mark_valid(deals: Array, valid: Array) -> None:
    """Any board will do that has no third copy of a card."""
    for row in range(len(deals)):
        once = twice = thrice = 0
        for rank in range(deals.shape[2]):
            for file in range(deals.shape[3]):
                face = face_bit(deals[row, 0, rank, file])
                once, twice, thrice = once | face, twice | once & face, thrice | twice & face
        valid[row] = not thrice


@kernel
def _load(deal: Written, deals: Array, row: int) -> None:
    for rank in range(deal.ranks):
        for file in range(deal.files):
            deal.face[8 * rank + file] = face_of(deals[row, 0, rank, file])


@entry
def survey(
    memory: Record, table: Array, pages: Array, options: Array, deals: Array, rows: Array, wins: Array
) -> int:
    found, budget = memory.found, memory.budget
    done = work = 0
    while done < len(rows) and work < SLICE:
        _load(memory.deal, deals, done)
        budget.work = 0
        status = search(memory, table, pages, options)
        row = rows[done]
        row.verdict, row.nodes = status, budget.nodes
        if status == WON:
            row.length = found.length
            _write_win(found, wins[done])
        elif status == LOST:
            row.reason = _reason(memory.deal, memory.slots, found, budget)
        work += budget.work + LOADING
        done += 1
    return done


@kernel
def _write_win(found: Read, win: Array) -> None:
    """Each move has two words: its DETAIL, and the cells that it takes."""
    win[0] = 2 * found.length
    for move in range(found.length):
        take, detail = found.path_cards[move], found.path_detail[move]
        if detail != TAKE:
            take = take & ~bit(detail >> 6) | bit(detail & 63)
        win[1 + 2 * move], win[2 + 2 * move] = detail, take


@kernel
def _reason(deal: Read, slots: Written, found: Read, budget: Written) -> int:
    """The kind of witness that `solve` gives for a lost deal."""
    board, doomed = found.witness_board, found.witness
    if not doomed:
        return SEARCH
    if size(doomed) == 1 or narrow(deal, slots, budget, 1, board):
        return STRANDED
    return NO_MOVE if doomed == board else DEADLOCK
