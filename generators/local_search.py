"""Finding a position that meets a grade's standard, by keeping small changes that bring it no further off.

Effort is counted in candidates and their states. Both are the same in every release and on every machine,
which neither seconds nor a kernel's own counters are.
"""

from collections.abc import Callable
from math import inf, log

from generators.counting import MOST_STATES, Count, count_of, is_lost
from generators.proposals import fresh, nudged
from generators.request import Request
from generators.standards import shortfall
from puzzles.position import Position
from puzzles.seeds import Stream

_EFFORT = 8_000_000  # a few seconds
_CANDIDATE_EFFORT = 200
_OVERSIZE_EFFORT = 4 * MOST_STATES
_HANDY_STATES = 2000  # the search leans away from larger graphs, whose neighbours are slow to count too
_STARTS = 4  # winnable ones, of which the best is climbed from
_PATIENCE = 300  # changes without a new best, before starting afresh
_TIE = 1e-9  # far above any rounding error, so that equal shortfalls compare alike everywhere


def search(request: Request, index: int, on_step: Callable[[], object] = bool) -> Count | None:
    """The puzzle of this request and index, or None if there is none. `on_step` may raise to stop it."""
    stream = request.stream(index)
    board, cards = request.shape(stream)
    current: Position | None = None
    held = best = inf
    effort = starts = stale = 0
    while effort < _EFFORT:
        on_step()
        if stale > _PATIENCE:
            current, held, best, starts, stale = None, inf, inf, 0, 0
        if current is None or starts < _STARTS:
            candidate, slack = fresh(request.game, board, cards, dict(request.options), stream), 0.0
        else:
            candidate, slack = nudged(current, stream), _slack(stream)
            stale += 1
        effort += _CANDIDATE_EFFORT
        if is_lost(candidate):
            continue
        count = count_of(candidate)
        if count is None:
            effort += _OVERSIZE_EFFORT
        if count is None or not count.luck:
            continue
        effort += count.states
        starts += 1
        missed = shortfall(count, request.grade, request.unique)
        if not missed:
            return count
        missed += log(max(1.0, count.states / _HANDY_STATES))
        if missed < held + slack + _TIE:
            current, held = candidate, missed
        if missed < best - _TIE:
            best, stale = missed, 0
    return None


def _slack(stream: Stream) -> float:
    """Now and then a step for the worse is kept, to get out of a dip."""
    return 0.0 if stream.below(4) else stream.below(100) / 256
