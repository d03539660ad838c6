"""Listing the moves of game 65 from its slots, each exactly once.

A row's A is the board after the move, and its DETAIL is 64 * source + target, or TAKE.
"""

from solver.kernels.bits import Mask, first, first_bit, size, without_first
from solver.kernels.deal import Fields, Read, Written, words
from solver.kernels.jit import Array, kernel
from solver.kernels.pages import add_move, start_page

TAKE = -1
# Looking ahead, the lister gives what any later board could allow, and not only what this one does:
# every such move, or of the clusters only the largest for each shift.
EVERY_MOVE, LARGEST_MOVES = 1, 2

FIELDS: Fields = {
    "lister": [
        *words("ahead"),  # 0, or one of the two values above
        *words("by_lines"),  # list single lines and no clusters, as the rules or a search may ask
        *words("triples", 192),
        *words("cluster kept", 64),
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
        if add_move(lister, budget, page, after | target, 0, detail):
            return True
        if not deal.overlay:
            return False
    return add_move(lister, budget, page, after, 0, detail)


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
    """The cluster moves of the slots from `start` to `end`, which have one target.

    A longer line is a chain of lines of three, so clusters are built from those alone.
    """
    target = slots.target[level, start]
    standing = in_lines = 0
    for slot in range(slots.standing[level]):
        fixed = slots.fixed[level, slot]
        if size(fixed) == 3 and not fixed & target:
            lister.triples[standing] = fixed
            standing += 1
            in_lines |= fixed
    if not target:
        # Each take is listed under its lowest cell.
        while in_lines:
            anchor = first_bit(in_lines)
            whole = _hanging_on(lister, budget, standing, anchor, in_lines)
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
        triples, whole = standing, target
        for slot in range(start, end):
            if slots.fits[level, slot] & source and size(slots.fixed[level, slot]) == 2:
                lister.triples[triples] = slots.fixed[level, slot] | target
                whole |= lister.triples[triples]
                triples += 1
        if whole & in_lines:
            whole = _hanging_on(lister, budget, triples, target, ~source)
        if _add_parts(deal, lister, budget, page, board, triples, target, whole, source, target):
            return True
    return False


@kernel
def _only_largest(deal: Read, lister: Read) -> bool:
    return bool(lister.ahead == LARGEST_MOVES or (deal.forced and not lister.ahead))


@kernel
def _hanging_on(lister: Read, budget: Written, triples: int, anchor: Mask, within: Mask) -> Mask:
    """The largest cluster inside `within` that holds `anchor`; `anchor` alone if there is none."""
    cells, before = anchor, 0
    while cells != before:
        before = cells
        budget.work += 2 + triples
        for index in range(triples):
            triple = lister.triples[index]
            if triple & cells and not triple & ~within:
                cells |= triple
    return cells


@kernel
def _add_parts(
    deal: Read,
    lister: Written,
    budget: Written,
    page: Array,
    board: Mask,
    triples: int,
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
    if _add(deal, lister, budget, page, board, whole, source, target):
        return True
    if _only_largest(deal, lister):
        return False
    depth = 0
    lister.cluster[0], lister.kept[0] = whole, anchor
    while depth >= 0:
        cluster, kept = lister.cluster[depth], lister.kept[depth]
        if cluster == kept or size(cluster) == 3:
            depth -= 1
            continue
        left_out = first_bit(cluster & ~kept)
        lister.kept[depth] |= left_out
        part = _hanging_on(lister, budget, triples, anchor, cluster & ~left_out)
        if part != anchor and not kept & ~part:
            if _add(deal, lister, budget, page, board, part, source, target):
                return True
            depth += 1
            lister.cluster[depth], lister.kept[depth] = part, kept
    return False
