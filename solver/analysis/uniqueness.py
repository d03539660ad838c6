"""Whether every win removes the same groups of cards, by search, where the states are too many to list."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from puzzles.board import Cell
from puzzles.position import Position
from solver.limits import Limits
from solver.solve import solve_within


def is_only_win(position: Position, win: Sequence[Any], limits: Limits) -> bool | None:
    """None if a limit left it open.

    Another win starts with some of this one's groups, and then removes one that is not. Late positions are
    tried first, since they are the quickest to decide.
    """
    waiting = list(position.replay(win))
    groups, seen, is_sure = {_removed(*step) for step in pairwise(waiting)}, set(waiting), True
    while waiting:
        before = waiting.pop()
        for move in before.legal_moves():
            if not limits.remaining:
                return None
            after = before.play(move)
            if _removed(before, after) in groups:
                waiting += {after} - seen
                seen.add(after)
            elif (verdict := solve_within(after, limits.share(0.25)).verdict) == "solvable":
                return False
            else:
                is_sure &= verdict == "unsolvable"
    return True if is_sure else None


def _removed(before: Position, after: Position) -> frozenset[Cell]:
    return frozenset(before.grid.cards().keys() - after.grid.cards().keys())
