"""The search for a win of few moves, in a game whose moves remove groups of cards.

A win is a partition of the cards into groups, so this is branch and bound with a linear relaxation.
"""

from collections.abc import Callable
from enum import IntFlag
from typing import Any, NamedTuple

import numpy as np

from solver.kernels.bits import Mask, bit, first, int64, without_first
from solver.kernels.chance import scramble
from solver.kernels.deal import LOST, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel

# --- The table of every move that a game could come to.
#
# A row is a move: the mask of its cards, then its blockers, then 0. The move is legal exactly when all its
# cards are on the board and no blocker is there whole. Rows of one group are neighbours, and a row of zeros
# ends the table.


class MoveTable(NamedTuple):
    rows: Array
    move: Callable[[int], Any]  # by row


def move_table(rows: Array, move: Callable[[int], Any]) -> MoveTable:
    """From rows in any order, which need no 0 at their end."""
    order = np.argsort(rows[:, 0], kind="stable")
    padded = np.zeros((len(rows) + 1, rows.shape[1] + 1), np.int64)
    padded[:-1, :-1] = rows[order]
    return MoveTable(padded, lambda row: move(int(order[row])))


class Prices(NamedTuple):
    """Which moves a table must have. A move's price is that of its cards, plus `if_legal` if it is legal now.

    With no `step`, it must have all whose price is above `floor`. A `step` thins the parts of a cluster: each
    one listed raises the floor by it, but not past its own price, so the part of highest price is listed.
    """

    cards: Array  # by cell
    if_legal: float
    floor: float
    step: float


@kernel
def is_blocked(rows: Array, row: int, board: Mask) -> bool:
    column = 1
    while rows[row, column] & ~board:
        column += 1
    return bool(rows[row, column] != 0)


@kernel
def free_row(rows: Array, row: int, board: Mask) -> int:
    """A move that removes the group of this row, or -1 if all are blocked."""
    group = rows[row, 0]
    while rows[row, 0] == group:
        if not is_blocked(rows, row, board):
            return row
        row += 1
    return -1


# --- Prices for the cards, by which the fewest groups that hold them all can be bounded.
#
# The best prices are the dual of the linear relaxation, in which a group may be used in part. The dual
# simplex method finds them. A search asks some ten thousand times a second, each time a few pivots away from
# its last answer, which is why no library does it. Nothing is proved here: a poor price only prunes less.
#
# Each card must be held once. One more constraint, NEXT, says that at least one of the groups is legal now.
# It is all that the relaxation knows of the order of play, and on a full deal it is worth about one move.

MOST_GROUPS = 21  # of 64 cards
DEPTHS = MOST_GROUPS + 3
NEXT, _ROWS = 64, 65
_WIDTH = 68  # whole vectors of the processor
# The rows of `costs`, which has a column for each group. IS_NEXT is 1 if the group is legal now, and else 0.
REDUCED, SLOPE, IS_NEXT = range(3)

SIMPLEX_FIELDS: Fields = {
    "simplex": [
        # A column of the basis is a group and its entry under NEXT. The surplus of NEXT is no cards and -1.
        # With no cards and 0, it is a column that may not be used.
        *words("basis is_next", DEPTHS, _ROWS),
        *words("board", DEPTHS),  # on which the groups of NEXT are legal
        ("inverse", float, (DEPTHS, _ROWS, _WIDTH)),
        ("price", float, (DEPTHS, _WIDTH)),
        ("use", float, _ROWS),  # of each column of the basis
        ("column", float, _ROWS),
        ("sums", float, (8, 256)),
    ]
}

_TINY = 1e-7
_MOST_PIVOTS = 2000
_PAUSE, _FEW_GROUPS = 0.2, 400
_HIGHEST_PRICE, ROUNDING = 1000, 1e-6  # sums of such prices are off by less than a hundredth of this
_SURPLUS = -2  # in place of a group's index


@kernel
def _clear_prices(simplex: Written, board: Mask) -> None:
    simplex.board[0] = board
    for row in range(_ROWS):
        simplex.basis[0, row] = simplex.is_next[0, row] = simplex.price[0, row] = 0
        for cell in range(_WIDTH):
            simplex.inverse[0, row, cell] = row == cell


@kernel
def _copy_to_child(simplex: Written, depth: int) -> None:
    simplex.board[depth + 1] = simplex.board[depth]
    for row in range(_ROWS):
        simplex.basis[depth + 1, row] = simplex.basis[depth, row]
        simplex.is_next[depth + 1, row] = simplex.is_next[depth, row]
        simplex.price[depth + 1, row] = simplex.price[depth, row]
        source, copy = simplex.inverse[depth, row], simplex.inverse[depth + 1, row]
        for cell in range(_WIDTH):
            copy[cell] = source[cell]


@kernel
def _move_on(simplex: Written, depth: int, board: Mask) -> None:
    """More groups are legal on a new board. They would be priced too high, so NEXT starts again from 0."""
    if board != simplex.board[depth] and simplex.price[depth, NEXT] > _TINY:
        simplex.price[depth, NEXT] = 0
        for row in range(_ROWS):
            if simplex.is_next[depth, row] > 0:
                simplex.basis[depth, row] = simplex.is_next[depth, row] = 0
    simplex.board[depth] = board


@kernel
def tabulate(simplex: Written, values: Array) -> None:
    """Prepare `total` for a value on each cell, a byte of cells at a time."""
    for byte in range(8):
        sums = simplex.sums[byte]
        sums[0] = 0.0
        for place in range(8):
            value, upper = values[8 * byte + place], sums[1 << place :]
            for lower in range(1 << place):
                upper[lower] = sums[lower] + value


@kernel
def total(simplex: Read, cards: Mask) -> float:
    found = 0.0
    for byte in range(8):
        found += simplex.sums[byte, cards >> 8 * byte & 255]
    return found


@kernel
def raise_prices(
    simplex: Written, budget: Written, depth: int, groups: Array, costs: Array, cards: Mask, enough: int
) -> bool:
    """Improve the prices until they are optimal, or until the cards are worth more than `enough`.

    Returns True if it paused, having come so near to `enough` that many groups can be dropped.
    """
    basis, is_next = simplex.basis[depth], simplex.is_next[depth]
    inverse, price = simplex.inverse[depth], simplex.price[depth]
    use, reduced, slope, legal = simplex.use, costs[REDUCED], costs[SLOPE], costs[IS_NEXT]
    tabulate(simplex, price)
    worth = total(simplex, cards) + price[NEXT]
    for index in range(len(groups)):
        # Slightly different costs break ties, on which the simplex method could cycle.
        cost = 1 - (scramble(groups[index]) & 0xFFFF) * 1e-9
        reduced[index] = cost - total(simplex, groups[index]) - price[NEXT] * legal[index]
    _multiply(inverse, cards, 1, use)
    for row in range(_ROWS):
        if basis[row] & ~cards:
            basis[row] = is_next[row] = 0
    pause_at = worth + _PAUSE * abs(enough - worth) if len(groups) > _FEW_GROUPS else np.inf
    for _ in range(_MOST_PIVOTS):
        if worth > pause_at + 0.01:
            return True
        budget.work += 2500 + 2 * len(groups)
        row = _worst_row(basis, is_next, inverse, use)
        if row < 0 or must_stop(budget):
            break
        sign = 1.0 if use[row] > 0 else -1.0
        tabulate(simplex, inverse[row])
        of_next = inverse[row, NEXT]
        entering, step = -1, (enough + 0.01 - worth) / abs(use[row])
        if max(price[NEXT], 0.0) + _TINY < -step * sign * of_next:
            entering, step = _SURPLUS, (max(price[NEXT], 0.0) + _TINY) / (-sign * of_next)
        for index in range(len(groups)):
            slope[index] = sign * (total(simplex, groups[index]) + of_next * legal[index])
            if max(reduced[index], 0.0) + _TINY < step * slope[index]:
                entering, step = index, (max(reduced[index], 0.0) + _TINY) / slope[index]
        if entering == _SURPLUS:
            step, basis[row], is_next[row] = max(price[NEXT], 0.0) / (-sign * of_next), 0, -1
        elif entering >= 0:
            step = max(reduced[entering], 0.0) / slope[entering]
            basis[row], is_next[row] = groups[entering], legal[entering]
        for cell in range(_ROWS):
            price[cell] += sign * step * inverse[row, cell]
        if entering == -1:
            break
        worth += step * abs(use[row])
        for index in range(len(groups)):
            reduced[index] -= step * slope[index]
        _multiply(inverse, basis[row], is_next[row], simplex.column)
        _pivot(inverse, use, simplex.column, row)
    return False


@kernel
def _multiply(inverse: Array, cards: Mask, is_next: int, product: Array) -> None:
    for row in range(_ROWS):
        product[row] = inverse[row, NEXT] * is_next
    while cards:
        for row in range(_ROWS):
            product[row] += inverse[row, first(cards)]
        cards = without_first(cards)


@kernel
def _worst_row(basis: Array, is_next: Array, inverse: Array, use: Array) -> int:
    """The use that is furthest from what is allowed, by the steepest edge. -1 if all are allowed."""
    worst, steepest = -1, 0.0
    for row in range(_ROWS):
        if use[row] < -_TINY or (use[row] > _TINY and not basis[row] and not is_next[row]):
            a = b = c = d = 0.0
            for cell in range(0, _WIDTH, 4):
                a += inverse[row, cell] ** 2
                b += inverse[row, cell + 1] ** 2
                c += inverse[row, cell + 2] ** 2
                d += inverse[row, cell + 3] ** 2
            if use[row] ** 2 > steepest * (a + b + c + d):
                worst, steepest = row, use[row] ** 2 / (a + b + c + d)
    return worst


@kernel
def _pivot(inverse: Array, use: Array, column: Array, row: int) -> None:
    pivot, scale = inverse[row], 1 / column[row]
    use[row] *= scale
    for cell in range(_WIDTH):
        pivot[cell] *= scale
    for other in range(_ROWS):
        factor, changed = column[other], inverse[other]
        if other != row and abs(factor) > 1e-12:
            use[other] -= factor * use[row]
            for cell in range(_WIDTH):
                changed[cell] -= factor * pivot[cell]


@kernel
def _tabulate_safely(simplex: Written, depth: int, safe: Array) -> None:
    """Copy the prices within the range in which they prove a bound, and prepare `total` for them."""
    for cell in range(_ROWS):
        price = simplex.price[depth, cell]
        safe[cell] = price if abs(price) < _HIGHEST_PRICE else 0.0
    safe[NEXT] = max(safe[NEXT], 0.0)
    tabulate(simplex, safe)


@entry
def price_start(memory: Record, groups: Array, costs: Array) -> int:
    """Find the prices of level 0 for these `groups`, and copy them to `path.price`."""
    cards, simplex = memory.deal.cards, memory.simplex
    _clear_prices(simplex, cards)
    while raise_prices(simplex, memory.budget, 0, groups, costs, cards, DEPTHS):
        pass
    _tabulate_safely(simplex, 0, memory.path.price)
    return STOPPED if must_stop(memory.budget) else WON


@entry
def reduce_costs(memory: Record, rows: Array, price: Array, reduced: Array) -> None:
    tabulate(memory.simplex, price)
    for row in range(len(reduced)):
        reduced[row] = 1 - total(memory.simplex, rows[row, 0]) - price[NEXT] * (rows[row, 1] == 0)


# --- Branch and bound for a win of few moves, over that table.
#
# Removing cards never blocks a move. So groups that hold each card once are a win exactly when playing
# whichever is legal, again and again, plays them all. A node picks a group, and tries first with it and
# then without it, so no set of groups comes twice.
#
# The options of a node are the first `path.options[depth]` columns of `options`. Those that its child keeps
# are swapped to the front, so the nodes above keep theirs.


class Pruning(IntFlag):
    """Each can be switched off, which must never change an answer."""

    PRICES = 1
    CYCLES = 2
    NEXT_MOVE = 4
    ALL = 7


PRICES, CYCLES, NEXT_MOVE = map(int, Pruning)
GROUP, ROW = range(2)  # of an option: its cards, and their first row in the table

PARTITION_FIELDS: Fields = {
    "deal": words("cards seed"),
    "path": [*words("rest options chosen", DEPTHS), *words("ways", 64), ("price", float, _WIDTH)],
    "found": words("rows", DEPTHS),
}


@entry
def find_partition(memory: Record, rows: Array, every: Array, options: Array, costs: Array, most: int) -> int:
    """Look for a win of `most` moves or fewer. `every` has an option for each group of the table.

    It starts from the prices of `price_start` and keeps them, so a node's are at the level `depth + 1`.
    """
    deal, path, simplex = memory.deal, memory.path, memory.simplex
    found, budget = memory.found, memory.budget
    for index in range(every.shape[1]):
        options[GROUP, index], options[ROW, index] = every[GROUP, index], every[ROW, index]
    _copy_to_child(simplex, 0)
    path.rest[0], path.options[0] = deal.cards, every.shape[1]
    depth = budget.nodes = int64(0)
    while 0 <= depth <= most:
        budget.nodes += 1
        rest, groups = path.rest[depth], options[GROUP, : path.options[depth]]
        # Chosen moves that block each other when every other card is gone do so on any board.
        if (deal.techniques & CYCLES or not rest) and _play(path, found, rows, depth, deal.cards & ~rest):
            depth -= 1
            continue
        if not rest:
            found.length = depth
            return WON
        # Here every chosen move is played or blocked, so a win needs one of the options that are legal.
        board = _play(path, found, rows, depth, deal.cards)
        for index in range(len(groups)):
            is_legal = not deal.techniques & NEXT_MOVE or free_row(rows, options[ROW, index], board) >= 0
            costs[IS_NEXT, index] = is_legal
        _move_on(simplex, depth + 1, board)
        is_rising = True
        while is_rising:
            groups = options[GROUP, : path.options[depth]]
            is_rising = deal.techniques & PRICES != 0 and raise_prices(
                simplex, budget, depth + 1, groups, costs, rest, most - depth
            )
            budget.work += 3000 + 10 * len(groups)
            if must_stop(budget):
                return STOPPED
            _drop_by_reduced_cost(path, simplex, options, costs, depth, most - depth)
        choice = _choose(deal, path, simplex, options, costs, depth, board)
        if choice >= 0:
            _take(path, simplex, options, depth, choice)
        depth += 1 if choice >= 0 else -1
    return LOST


@kernel
def _play(path: Read, found: Written, rows: Array, depth: int, board: Mask) -> Mask:
    """The board after as many of the chosen moves as can be played. They are left in `found.rows`."""
    played, before = 0, -1
    while played != before:
        before = played
        for chosen in path.chosen[:depth]:
            row = free_row(rows, chosen, board) if rows[chosen, 0] & board else -1
            if row >= 0:
                board &= ~rows[row, 0]
                found.rows[played] = row
                played += 1
    return board


@kernel
def _drop_by_reduced_cost(
    path: Written, simplex: Written, options: Array, costs: Array, depth: int, most: int
) -> None:
    """Reduced-cost fixing: drop the options that are in no win of the rest in `most` moves or fewer.

    Give the cards any prices, and being legal now any price of 0 or more. Call 1 less a group's price its
    reduced cost. A win holds each card once and has a legal group, so the number of its groups is at least
    the sum of all the prices plus the groups' reduced costs. Those of the other groups are no lower than
    `least`, which leaves only so much to spare for any one.
    """
    _tabulate_safely(simplex, depth + 1, path.price)
    reduced, legal, least = costs[REDUCED], costs[IS_NEXT], 0.0
    for index in range(path.options[depth]):
        reduced[index] = 1 - total(simplex, options[GROUP, index]) - path.price[NEXT] * legal[index]
        least = min(least, reduced[index])
    spare = most - total(simplex, path.rest[depth]) - path.price[NEXT] - (most - 1) * least + ROUNDING
    kept = 0
    for index in range(path.options[depth] if most else 0):
        if reduced[index] <= spare:
            _swap(options, index, kept)
            reduced[kept], legal[kept] = reduced[index], legal[index]
            kept += 1
    path.options[depth] = kept


@kernel
def _choose(
    deal: Read, path: Written, simplex: Read, options: Array, costs: Array, depth: int, board: Mask
) -> int:
    """The option to branch on, or -1 if there is none.

    A win needs one of the options of the rarest card, and one of those that are legal now. This takes the
    most promising of the smaller set, with noise from the seed, so that another search takes another path.
    """
    rarest, legal, free = _rarest_card(path, options, depth), costs[IS_NEXT], 0.0
    for index in range(path.options[depth]):
        free += legal[index]
    # The prices know little of the order, so it is worth settling early.
    by_play = free < path.ways[rarest] * (4 if board == deal.cards else 2)
    best, highest = -1, 0.0
    for index in range(path.options[depth]):
        group = options[GROUP, index]
        if legal[index] > 0 if by_play else group & bit(rarest) != 0:
            promise = -costs[REDUCED, index]
            for row in range(_ROWS if promise > -1e-3 else 0):
                if simplex.basis[depth + 1, row] == group:
                    promise = simplex.use[row] * (1 + (scramble(group ^ deal.seed) & 255) / 256)
            if best < 0 or promise > highest:
                best, highest = index, promise
    return best


@kernel
def _rarest_card(path: Written, options: Array, depth: int) -> int:
    for cell in range(64):
        path.ways[cell] = 0
    for cards in options[GROUP, : path.options[depth]]:
        while cards:
            path.ways[first(cards)] += 1
            cards = without_first(cards)
    cards = path.rest[depth]
    rarest = first(cards)
    while cards:
        if path.ways[first(cards)] < path.ways[rarest]:
            rarest = first(cards)
        cards = without_first(cards)
    return rarest


@kernel
def _take(path: Written, simplex: Written, options: Array, depth: int, choice: int) -> None:
    """Set up the child that has this option. The node goes on without it."""
    group, path.chosen[depth] = options[GROUP, choice], options[ROW, choice]
    path.options[depth] -= 1
    _swap(options, choice, path.options[depth])
    for row in range(_ROWS):
        if simplex.basis[depth + 1, row] == group:
            simplex.basis[depth + 1, row] = simplex.is_next[depth + 1, row] = 0
    _copy_to_child(simplex, depth + 1)
    kept = 0
    for index in range(path.options[depth]):
        if not options[GROUP, index] & group:
            _swap(options, index, kept)
            kept += 1
    path.rest[depth + 1], path.options[depth + 1] = path.rest[depth] & ~group, kept


@kernel
def _swap(options: Array, one: int, other: int) -> None:
    for part in range(2):
        options[part, one], options[part, other] = options[part, other], options[part, one]
