"""Listing the moves of game 65 from its slots, each exactly once.

A row's A is the board after the move, and its DETAIL is 64 * source + target, or TAKE.
"""

import numpy as np

from solver.kernels.bits import Mask, first, first_bit, size, without_first
from solver.kernels.jit import Array, Record, kernel
from solver.kernels.pages import add_move, start_page

TAKE = -1
# Looking ahead, the lister gives what any later board could allow, and not only what this one does:
# every such move, or of the clusters only the largest for each shift.
EVERY_MOVE, LARGEST_MOVES = 1, 2

FIELDS = [
    ("ahead", np.int64),  # 0, or one of the two values above
    ("triples", np.int64, 192),
    ("cluster", np.int64, 64),
    ("kept", np.int64, 64),
]


@kernel
def list_moves(deal: Record, level: int, board: Mask, page: Array) -> None:
    """The slots of `level` must have been narrowed to `board`."""
    start_page(deal)
    start = 0
    while start < deal.slots[level]:
        target = deal.target[level, start]
        end = start + 1
        while end < deal.slots[level] and deal.target[level, end] == target:
            end += 1
        if not target & board or deal.overlay or deal.ahead:
            if deal.single:
                ended = _add_lines(deal, level, board, page, start, end)
            else:
                ended = _add_clusters(deal, level, board, page, start, end)
            if ended or (deal.forced and not target and not deal.ahead):
                return
        start = end


@kernel
def _add(deal: Record, page: Array, board: Mask, cells: Mask, source: Mask, target: Mask) -> bool:
    after = board & ~(cells | source | target)
    detail = 64 * first(source) + first(target) if target else TAKE
    if deal.ahead and target & board:
        # A later board may have the target empty; with overlay, its card may also be covered.
        if add_move(deal, page, after | target, 0, detail):
            return True
        if not deal.overlay:
            return False
    return add_move(deal, page, after, 0, detail)


@kernel
def _add_lines(deal: Record, level: int, board: Mask, page: Array, start: int, end: int) -> bool:
    """The single-line moves of the slots from `start` to `end`, which have one target."""
    target = deal.target[level, start]
    for slot in range(start, end):
        fixed = deal.fixed[level, slot]
        sources = deal.fits[level, slot] if target else 1
        if deal.forced and not deal.ahead:
            for other in range(start, end):
                if other != slot and not fixed & ~deal.fixed[level, other]:
                    sources &= ~deal.fits[level, other] if target else 0
        while sources:
            if _add(deal, page, board, fixed, first_bit(sources) if target else 0, target):
                return True
            sources = without_first(sources)
    return False


@kernel
def _add_clusters(deal: Record, level: int, board: Mask, page: Array, start: int, end: int) -> bool:
    """The cluster moves of the slots from `start` to `end`, which have one target.

    A longer line is a chain of lines of three, so clusters are built from those alone.
    """
    target = deal.target[level, start]
    standing = in_lines = 0
    for slot in range(deal.standing[level]):
        fixed = deal.fixed[level, slot]
        if size(fixed) == 3 and not fixed & target:
            deal.triples[standing] = fixed
            standing += 1
            in_lines |= fixed
    if not target:
        # Each take is listed under its lowest cell.
        while in_lines:
            anchor = first_bit(in_lines)
            whole = _hanging_on(deal, standing, anchor, in_lines)
            if _add_parts(deal, page, board, standing, anchor, whole, target, target):
                return True
            in_lines &= ~whole if _only_largest(deal) else ~anchor
        return False
    sources = 0
    for slot in range(start, end):
        sources |= deal.fits[level, slot]
    while sources:
        source = first_bit(sources)
        sources = without_first(sources)
        triples, whole = standing, target
        for slot in range(start, end):
            if deal.fits[level, slot] & source and size(deal.fixed[level, slot]) == 2:
                deal.triples[triples] = deal.fixed[level, slot] | target
                whole |= deal.triples[triples]
                triples += 1
        if whole & in_lines:
            whole = _hanging_on(deal, triples, target, ~source)
        if _add_parts(deal, page, board, triples, target, whole, source, target):
            return True
    return False


@kernel
def _only_largest(deal: Record) -> bool:
    return bool(deal.ahead == LARGEST_MOVES or (deal.forced and not deal.ahead))


@kernel
def _hanging_on(deal: Record, triples: int, anchor: Mask, within: Mask) -> Mask:
    """The largest cluster inside `within` that holds `anchor`; `anchor` alone if there is none."""
    cells, before = anchor, 0
    while cells != before:
        before = cells
        deal.work += 2 + triples
        for index in range(triples):
            triple = deal.triples[index]
            if triple & cells and not triple & ~within:
                cells |= triple
    return cells


@kernel
def _add_parts(
    deal: Record,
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
    if _add(deal, page, board, whole, source, target):
        return True
    if _only_largest(deal):
        return False
    depth = 0
    deal.cluster[0], deal.kept[0] = whole, anchor
    while depth >= 0:
        cluster, kept = deal.cluster[depth], deal.kept[depth]
        if cluster == kept or size(cluster) == 3:
            depth -= 1
            continue
        left_out = first_bit(cluster & ~kept)
        deal.kept[depth] |= left_out
        part = _hanging_on(deal, triples, anchor, cluster & ~left_out)
        if part != anchor and not kept & ~part:
            if _add(deal, page, board, part, source, target):
                return True
            depth += 1
            deal.cluster[depth], deal.kept[depth] = part, kept
    return False
