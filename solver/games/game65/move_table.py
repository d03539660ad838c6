"""Every move that a game of 65 could come to, as a table: see `solver.kernels.groups`."""

import numpy as np

from puzzles.games.game65.referee import Position65
from solver.games.game65.kernel.moves import EVERY_MOVE, LARGEST_MOVES, TAKE
from solver.games.game65.kernel.space import list_ahead
from solver.games.game65.kernel.workspace import Space65, move_of
from solver.games.game65.models.candidates import candidates
from solver.kernels.bits import mask_of
from solver.kernels.groups import MoveTable, move_table
from solver.kernels.pages import DETAIL, A, new_pages
from solver.limits import Limits

_MOST_MOVES = 1 << 22
_BYTES_PER_MOVE, _BYTES_PER_CANDIDATE = 160, 4000
_MOVES_PER_SECOND = 500_000  # sorting them cannot be stopped, so they must fit the time too


def every_move(position: Position65, limits: Limits) -> MoveTable | None:
    """None if they do not fit the limits."""
    if position.rules.removal == "forced":
        return _from_candidates(position, limits)
    return _from_kernel(position, limits, [(EVERY_MOVE, position.rules.crossing == "single")])


def likely_moves(position: Position65, limits: Limits) -> MoveTable | None:
    """A few thousand that hold a short win: the single lines, and the largest cluster of each shift.

    Every move lies within one of them.
    """
    if position.rules.removal == "forced" or position.rules.crossing == "single":
        return None
    return _from_kernel(position, limits, [(EVERY_MOVE, True), (LARGEST_MOVES, False)])


def _from_kernel(position: Position65, limits: Limits, listings: list[tuple[int, bool]]) -> MoveTable | None:
    """With optional removal, only a card on its target blocks a move."""
    workspace, board = Space65.reused(position), mask_of(position.grid.cards())
    in_time = (limits.remaining + 0.1) * _MOVES_PER_SECOND
    page, listed = new_pages(int(min(_MOST_MOVES, in_time, limits.megabytes * 2**20 / _BYTES_PER_MOVE))), 0
    for ahead, by_lines in listings:
        listed += list_ahead(workspace.memory, ahead, by_lines, page[listed:])
        if listed == len(page):
            return None
    groups, details = board & ~page[:listed, A], page[:listed, DETAIL].copy()
    blockers = np.where(details == TAKE, 0, 1 << (details & 63) & board & ~groups)
    return move_table(
        np.stack([groups, blockers], 1), lambda row: move_of(int(groups[row]), int(details[row]))
    )


def _from_candidates(position: Position65, limits: Limits) -> MoveTable | None:
    """The kernel does not list what would enlarge a move, but the constraint model does."""
    moves, masks = [], []
    for count, each in enumerate(candidates(position, position.rules.crossing == "single")):
        if count * _BYTES_PER_CANDIDATE > limits.megabytes * 2**20 or not limits.remaining:
            return None
        if not each.is_blocked_on(each.cards):
            moves.append(each.move)
            masks.append([mask_of(cards) for cards in (each.cards, *each.blockers)])
    rows = np.zeros((len(masks), max(map(len, masks), default=1)), np.int64)
    for row, filled in zip(rows, masks, strict=True):
        row[: len(filled)] = filled
    return move_table(rows, moves.__getitem__)
