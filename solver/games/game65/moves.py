"""The compiled rules of game 65: its lines, the pruning rules, its moves, and the order to try them in.

This file and `search.py` share no move logic with the referee, so that each checks the other.
"""

import numpy as np

from solver.kernels.bits import Mask, add_to_cells, bit, first, first_bit, int64, size, without_first
from solver.kernels.chance import STREAM, random_bits
from solver.kernels.deal import DEADLOCK, NO_FACE, ORDERING, STRANDED, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.space import DETAIL, ROUGHLY, SCORE, A, add_move, best_to_end, start_page

# --- Slots: the lines that a deal of game 65 can ever make.
#
# A shifted card leaves at once, so no card is ever seen on a new cell and a state is just the mask of
# occupied cells. A slot is a line with one gap: the cards that are `fixed` in it, the `target` cell, and
# the cards that would fit there. A standing line is a slot with no target. Standing lines come first, and
# the rest are grouped by target. Level 0 has the slots of the whole deal, and each deeper level those that
# a later board still has the cards for.
#
# The search meets the line rule only here. It assumes that the faces and their order decide what a line is,
# and that a line has three cards or more. Only `_is_link` assumes more. The options are compiled, and the
# slots of a variant's `is_line` are `given` by Python.

LEVELS = 24  # a game has at most 21 moves
MAX_SLOTS = 3072  # a board of 8x8 has 2,842 stretches of 3 to 8 cells with a gap or none

PAGE = 2048  # the moves that a search lists at a time
# `by_suit`, `by_value` and `by_run` are -1 if that kind of line counts, and otherwise 0.
RULE_FIELDS: Fields = {"deal": words("single overlay shortest by_suit by_value by_run wrap")}
SLOT_FIELDS: Fields = {
    "deal": [*words("files ranks forced given"), ("face", np.uint8, 64)],
    "slots": [
        *words("cards"),
        *words("of_suit", 4),
        *words("of_value", 24),  # from index 8, so that a run can look past both ends
        *words("count standing", LEVELS),
        *words("fixed target fits", LEVELS, MAX_SLOTS),
    ],
}

_RIGHT = (1, 0, 1, -1)
_UP = (0, 1, 1, 1)


@kernel
def list_slots(deal: Read, slots: Written, budget: Written) -> None:
    """Fill level 0 from the faces on the board."""
    budget.work += 4000
    if deal.given:
        return
    slots.cards = 0
    for index in range(24):
        slots.of_suit[index & 3] = slots.of_value[index] = 0
    for cell in range(64):
        face = deal.face[cell]
        if face != NO_FACE:
            slots.cards |= bit(cell)
            slots.of_suit[face & 3] |= bit(cell)
            slots.of_value[8 + (face >> 2)] |= bit(cell)
    for index in range(8 if deal.wrap else 0):
        slots.of_value[index] = slots.of_value[16 + index] = slots.of_value[8 + index]
    slots.count[0] = 0
    for gapped in range(2):
        slots.standing[0] = slots.count[0]
        for rank in range(deal.ranks):
            for file in range(deal.files):
                for way in range(4):
                    _add_slots(deal, slots, file, rank, way, gapped)


@kernel
def _add_slots(deal: Read, slots: Written, file: int, rank: int, way: int, gapped: int) -> None:
    """The slots along one direction with their gap on this cell, or else the lines that start on it."""
    here = bit(8 * rank + file)
    # The cards that would give the line one suit, one value, a rising run or a falling run.
    before = (0, deal.by_suit, deal.by_value, deal.by_run, deal.by_run)
    for behind in range(8 if gapped else 1):
        if behind:
            before = _extended(deal, slots, before, file, rank, way, -behind)
        line = before
        for ahead in range(8):
            if ahead:
                line = _extended(deal, slots, line, file, rank, way, ahead)
            fixed, suit, value, rising, falling = line
            fits = suit | value | rising | falling
            if not fits:
                if not ahead:
                    return
                break
            fits &= ~(fixed | here) if gapped else here
            if fits and behind + ahead + 1 >= deal.shortest:
                slot = slots.count[0]
                slots.count[0] += 1
                slots.fixed[0, slot] = fixed if gapped else fixed | here
                slots.target[0, slot] = here if gapped else 0
                slots.fits[0, slot] = fits if gapped else 0


_Line = tuple[Mask, Mask, Mask, Mask, Mask]


@kernel
def _extended(deal: Read, slots: Read, line: _Line, file: int, rank: int, way: int, steps: int) -> _Line:
    x, y = file + steps * _RIGHT[way], rank + steps * _UP[way]
    if (x | y) & ~7 or deal.face[8 * y + x] == NO_FACE:
        return 0, 0, 0, 0, 0
    face = deal.face[8 * y + x]
    value = 8 + (face >> 2)
    return (
        line[0] | bit(8 * y + x),
        line[1] & slots.of_suit[face & 3],
        line[2] & slots.of_value[value],
        line[3] & slots.of_value[value - steps],
        line[4] & slots.of_value[value + steps],
    )


@kernel
def narrow(deal: Read, slots: Written, budget: Written, level: int, board: Mask) -> Mask:
    """Fill `level` with the slots of the level above that `board` can use. Returns the stranded cards."""
    kept, standing, usable = np.uint64(0), 0, 0  # unsigned, or numba checks each index for a sign
    coverable = board if deal.overlay else 0
    for slot in range(np.uint64(slots.count[level - 1])):
        fixed, target = slots.fixed[level - 1, slot], slots.target[level - 1, slot]
        fits = slots.fits[level - 1, slot] & board
        # Written without branches, which the processor could not predict.
        alive = int64(((fixed & ~board) == 0) & ((fits != 0) | (target == 0)))
        slots.fixed[level, kept], slots.target[level, kept], slots.fits[level, kept] = fixed, target, fits
        usable |= -alive & (fixed | fits | target & coverable)
        standing += alive & (target == 0)
        kept += np.uint64(alive)
    slots.count[level], slots.standing[level] = kept, standing
    budget.work += 20 + slots.count[level - 1]
    return board & ~usable


@kernel
def doomed_cards(deal: Read, slots: Written, budget: Written, level: int, board: Mask) -> Mask:
    """Narrow the slots to `board`, and return cards that no play can remove.

    Stranded: a card leaves as a fixed card of a line, as the card shifted into it, or covered on its
    target. A cluster is made of such lines. Later boards only have fewer slots, so a card that is in
    none now stays for ever.

    Deadlock: without overlay, a slot needs its target emptied first. Let every slot with an empty target
    empty all its cards at once, and repeat. By induction on the moves of any real game, every card that
    it removes is emptied here too.
    """
    stranded = narrow(deal, slots, budget, level, board)
    if stranded and deal.techniques & STRANDED:
        return stranded
    if deal.overlay or not deal.techniques & DEADLOCK:
        return 0
    stuck, before = board, 0
    while stuck != before:
        before = stuck
        for slot in range(slots.count[level]):
            if not slots.target[level, slot] & stuck:
                stuck &= ~(slots.fixed[level, slot] | slots.fits[level, slot])
                if not stuck:
                    return 0
    return stuck


# --- Listing the moves from the slots, each exactly once.
#
# A row's A is the board after the move, and its DETAIL is 64 * source + target, or TAKE.

TAKE = -1
# With `lister.ahead` the list has the moves that any later board could allow, not only those of this one.
# EVERY_MOVE lists them all, and LARGEST_MOVES only the largest cluster of each shift. PRICED_MOVES leaves out
# those whose price is under the lister's floor: see `Prices` in `solver.kernels.partition`.
EVERY_MOVE, LARGEST_MOVES, PRICED_MOVES = 1, 2, 3

LISTER_FIELDS: Fields = {
    "lister": [
        *words("ahead"),  # 0, or one of the three values above
        *words("by_lines"),  # list single lines and no clusters, as the rules or a search may ask
        *words("links", 640),
        *words("cluster kept", 64),
        ("price", float, 64),
        *((name, float) for name in ("if_legal", "first_floor", "floor", "step")),
    ]
}


@kernel
def list_moves(
    deal: Read, slots: Read, lister: Written, budget: Written, level: int, board: Mask, page: Array
) -> None:
    """The slots of `level` must have been narrowed to `board`."""
    start_page(lister)
    start = 0
    while start < slots.count[level]:
        target = slots.target[level, start]
        end = start + 1
        while end < slots.count[level] and slots.target[level, end] == target:
            end += 1
        if not target & board or deal.overlay or lister.ahead:
            if lister.by_lines:
                ended = _add_lines(deal, slots, lister, budget, level, board, page, start, end)
            else:
                ended = _add_clusters(deal, slots, lister, budget, level, board, page, start, end)
            if ended or (deal.forced and not target and not lister.ahead):
                return
        start = end


@kernel
def _add(
    deal: Read,
    lister: Written,
    budget: Written,
    page: Array,
    board: Mask,
    cells: Mask,
    source: Mask,
    target: Mask,
) -> bool:
    after = board & ~(cells | source | target)
    detail = 64 * first(source) + first(target) if target else TAKE
    if lister.ahead and target & board:
        # A later board may have the target empty; with overlay, its card may also be covered.
        is_wanted = _passes_floor(lister, cells & ~target | source, 0.0)
        if is_wanted and add_move(lister, budget, page, after | target, 0, detail):
            return True
        if not deal.overlay:
            return False
    is_wanted = _passes_floor(lister, board & ~after, lister.if_legal)
    return is_wanted and add_move(lister, budget, page, after, 0, detail)


@kernel
def _passes_floor(lister: Written, cards: Mask, extra: float) -> bool:
    if lister.ahead != PRICED_MOVES:
        return True
    price = extra + _highest_price(lister, cards, 0)
    if price <= lister.floor:
        return False
    lister.floor = min(lister.floor + lister.step, price + 1e-9)
    return True


@kernel
def _highest_price(lister: Read, sure: Mask, maybe: Mask) -> float:
    """The price of the `sure` cards, and of those among `maybe` that add to it."""
    price, cards = 0.0, sure | maybe
    while cards:
        price += max(lister.price[first(cards)], -np.inf if sure & first_bit(cards) else 0.0)
        cards = without_first(cards)
    return price


@kernel
def _cheapest(lister: Read, cards: Mask) -> Mask:
    """Once the cards with a price below 0 are kept or left out, `_highest_price` is a cluster's own."""
    cheapest = first(cards)
    while cards:
        cheapest = first(cards) if lister.price[first(cards)] < lister.price[cheapest] else cheapest
        cards = without_first(cards)
    return bit(cheapest)


@kernel
def _add_lines(
    deal: Read,
    slots: Read,
    lister: Written,
    budget: Written,
    level: int,
    board: Mask,
    page: Array,
    start: int,
    end: int,
) -> bool:
    """The single-line moves of the slots from `start` to `end`, which have one target."""
    target = slots.target[level, start]
    for slot in range(start, end):
        fixed = slots.fixed[level, slot]
        sources = slots.fits[level, slot] if target else 1
        if deal.forced and not lister.ahead:
            for other in range(start, end):
                if other != slot and not fixed & ~slots.fixed[level, other]:
                    sources &= ~slots.fits[level, other] if target else 0
        while sources:
            if _add(deal, lister, budget, page, board, fixed, first_bit(sources) if target else 0, target):
                return True
            sources = without_first(sources)
    return False


@kernel
def _add_clusters(
    deal: Read,
    slots: Read,
    lister: Written,
    budget: Written,
    level: int,
    board: Mask,
    page: Array,
    start: int,
    end: int,
) -> bool:
    """The cluster moves of the slots from `start` to `end`, which have one target."""
    target = slots.target[level, start]
    standing = in_lines = 0
    for slot in range(slots.standing[level]):
        fixed = slots.fixed[level, slot]
        if _is_link(deal, fixed) and not fixed & target:
            lister.links[standing] = fixed
            standing += 1
            in_lines |= fixed
    if not target:
        # Each take is listed under its lowest cell.
        while in_lines:
            anchor = first_bit(in_lines)
            whole = _largest_cluster(lister, budget, standing, anchor, in_lines)
            if _add_parts(deal, lister, budget, page, board, standing, anchor, whole, target, target):
                return True
            in_lines &= ~whole if _only_largest(deal, lister) else ~anchor
        return False
    sources = 0
    for slot in range(start, end):
        sources |= slots.fits[level, slot]
    while sources:
        source = first_bit(sources)
        sources = without_first(sources)
        links, whole = standing, target
        for slot in range(start, end):
            if slots.fits[level, slot] & source and _is_link(deal, slots.fixed[level, slot] | target):
                lister.links[links] = slots.fixed[level, slot] | target
                whole |= lister.links[links]
                links += 1
        if whole & in_lines:
            whole = _largest_cluster(lister, budget, links, target, ~source)
        if _add_parts(deal, lister, budget, page, board, links, target, whole, source, target):
            return True
    return False


@kernel
def _is_link(deal: Read, line: Mask) -> bool:
    """Whether clusters are built from this line.

    Under the options each part of a line is a line, so a longer one is a chain of the shortest. A variant may
    allow a line and forbid its parts, so all of its lines are links.
    """
    return bool(deal.given or size(line) == deal.shortest)


@kernel
def _only_largest(deal: Read, lister: Read) -> bool:
    return bool(lister.ahead == LARGEST_MOVES or (deal.forced and not lister.ahead))


@kernel
def _largest_cluster(lister: Read, budget: Written, links: int, anchor: Mask, within: Mask) -> Mask:
    """The largest cluster inside `within` that holds `anchor`; `anchor` alone if there is none."""
    cells, before = anchor, 0
    while cells != before:
        before = cells
        budget.work += 2 + links
        for index in range(links):
            link = lister.links[index]
            if link & cells and not link & ~within:
                cells |= link
    return cells


@kernel
def _add_parts(
    deal: Read,
    lister: Written,
    budget: Written,
    page: Array,
    board: Mask,
    links: int,
    anchor: Mask,
    whole: Mask,
    source: Mask,
    target: Mask,
) -> bool:
    """The cluster `whole`, then every smaller one that holds `anchor`.

    The smaller ones are split by the first cell that they leave out, so none comes twice and none need
    be remembered.
    """
    if whole == anchor:
        return False
    # A rough list takes only one part of a large cluster, and of a smaller one once the page is full.
    is_large = size(whole) > (10 if lister.listed > len(page) else 16)
    if lister.sampling == ROUGHLY and is_large and not _only_largest(deal, lister):
        part = _random_part(lister, budget, links, anchor, whole)
        ended, lister.stands_for = _add(deal, lister, budget, page, board, part, source, target), 1
        return ended
    lister.floor = lister.first_floor
    if _add(deal, lister, budget, page, board, whole, source, target):
        return True
    if _only_largest(deal, lister):
        return False
    depth, extra = 0, lister.if_legal if deal.overlay or not target & board else 0.0
    covered, is_priced = target & board if deal.overlay else 0, lister.ahead == PRICED_MOVES
    lister.cluster[0], lister.kept[0] = whole, anchor
    while depth >= 0:
        cluster, kept = lister.cluster[depth], lister.kept[depth]
        is_done = cluster == kept or size(cluster) == deal.shortest
        if is_priced and not is_done:
            if must_stop(budget):
                return True
            highest = _highest_price(lister, kept & ~target | source, cluster & ~kept | covered)
            is_done = extra + highest <= lister.floor
        if is_done:
            depth -= 1
            continue
        left_out = _cheapest(lister, cluster & ~kept) if is_priced else first_bit(cluster & ~kept)
        lister.kept[depth] |= left_out
        part = _largest_cluster(lister, budget, links, anchor, cluster & ~left_out)
        if part != anchor and not kept & ~part:
            if _add(deal, lister, budget, page, board, part, source, target):
                return True
            depth += 1
            lister.cluster[depth], lister.kept[depth] = part, kept
    return False


@kernel
def _random_part(lister: Written, budget: Written, links: int, anchor: Mask, cluster: Mask) -> Mask:
    """One of the clusters of `_add_parts`, by tossing a coin for each cell that could be left out."""
    kept = anchor
    while cluster != kept:
        left_out = first_bit(cluster & ~kept)
        part = _largest_cluster(lister, budget, links, anchor, cluster & ~left_out)
        if part != anchor and not kept & ~part:
            lister.stands_for *= 2
            cluster = part if random_bits(lister.sampler) & 1 else cluster
        kept |= left_out & cluster
    return cluster


# --- Move ordering: first the moves of the cards that have few other ways to leave.

ORDER_FIELDS: Fields = {"order": [("ways", np.uint16, 64), *words("rarity", 64), ("noise", STREAM)]}


@kernel
def count_ways(slots: Read, order: Written, budget: Written, level: int) -> None:
    """For each card, the number of single-line moves that would remove it."""
    for cell in range(64):
        order.ways[cell] = 0
    for slot in range(np.uint64(slots.count[level])):
        fits = slots.fits[level, slot]
        add_to_cells(order.ways, slots.fixed[level, slot], max(1, size(fits)))
        add_to_cells(order.ways, fits, 1)
    budget.work += 3 * slots.count[level]


@kernel
def list_likely(slots: Read, order: Read, budget: Written, level: int, board: Mask, page: Array) -> int:
    """With optional removal, a few legal moves: each open slot, with its card that has the fewest ways."""
    rows = 0
    for slot in range(np.uint64(min(slots.count[level], len(page)))):
        target, fits = slots.target[level, slot], slots.fits[level, slot]
        if target & board:
            continue
        after, detail, rarest = board & ~slots.fixed[level, slot], TAKE, 1 << 32
        while fits:  # the count and the cell are packed in one number, so `min` finds both
            rarest = min(rarest, int64(order.ways[first(fits)]) << 6 | first(fits))
            fits = without_first(fits)
        if target:
            after, detail = after & ~bit(rarest & 63), 64 * (rarest & 63) + first(target)
        page[rows, A], page[rows, DETAIL] = after, detail
        rows += 1
    budget.work += slots.count[level] + 4 * rows
    return rows


@kernel
def score_moves(deal: Read, order: Written, budget: Written, board: Mask, page: Array, rows: int) -> None:
    """Score by `order.ways`, with a little noise so that each restart takes a new path."""
    cards = board
    while cards:
        order.rarity[first(cards)] = int64(1e6 / (order.ways[first(cards)] + 0.1))
        cards = without_first(cards)
    for row in range(np.uint64(rows)):
        cards, rarity = board & ~page[row, A], 0
        for _ in range(3):  # every move removes three cards or more, and a fixed loop is faster
            rarity += order.rarity[first(cards) & 63]
            cards = without_first(cards)
        while cards:
            rarity += order.rarity[first(cards)]
            cards = without_first(cards)
        page[row, SCORE] = (
            rarity * (1024 + (random_bits(order.noise) & 255)) if deal.techniques & ORDERING else 0
        )
    budget.work += 40 + 4 * rows


# --- The path of a depth-first search, which has a board and a page of its moves at each depth.

# The first `untried` rows of a page are left. The next page starts at the move `next_page`, if that is not 0.
PATH_FIELDS: Fields = {"path": words("board untried next_page", LEVELS)}


@kernel
def turn_page(memory: Record, page: Array, depth: int) -> int:
    """List the next page of moves, and return their number."""
    lister, path = memory.lister, memory.path
    lister.skip = max(0, path.next_page[depth])
    list_moves(memory.deal, memory.slots, lister, memory.budget, depth + 1, path.board[depth], page)
    rows = max(0, int64(lister.listed))
    path.next_page[depth] = lister.skip + rows if rows == len(page) else 0
    lister.skip = 0
    return rows


@kernel
def try_best(path: Written, page: Array, depth: int) -> int:
    """Make the next board by the untried move with the highest score, and return its DETAIL."""
    best_to_end(page, path.untried[depth])
    path.untried[depth] -= 1
    path.board[depth + 1] = page[path.untried[depth], A]
    return int64(page[path.untried[depth], DETAIL])
