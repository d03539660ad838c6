"""The one search for puzzles: start from a few candidates, and keep the small changes that do no harm.

It stops on a count of effort, which is the same on every machine, and never on the clock.
"""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from puzzles.seeds import Stream
from solver.limits import LimitReachedError, Limits

_TIE = 1e-9  # This is far above any rounding error, so that equal shortfalls compare alike everywhere.


class Rating(NamedTuple):
    """What a candidate is worth, and the effort that it took to find that out."""

    shortfall: float  # It is 0 for a puzzle, and infinite for a candidate that is not worth climbing from.
    effort: int
    kept: Any = None  # The search changes this next, or returns it if it is a puzzle.


class Budget(NamedTuple):
    """The best of `starts` fresh candidates is changed until `patience` changes bring no new best."""

    effort: int
    starts: int
    patience: int


def climb(
    fresh: Callable[[], Any],
    changed: Callable[[Any], Any],
    rate: Callable[[Any], Rating],
    budget: Budget,
    stream: Stream,
    limits: Limits,
) -> Any:
    """What was kept of the first candidate with no shortfall, or None if the budget runs out."""
    current, held, best = None, inf, inf
    effort = starts = stale = 0
    while effort < budget.effort:
        if not limits.remaining:
            raise LimitReachedError("time")
        if stale > budget.patience:
            current, held, best, starts, stale = None, inf, inf, 0, 0
        if current is None or starts < budget.starts:
            candidate, slack = fresh(), 0.0
        else:
            candidate, stale = changed(current), stale + 1
            # Now and then a step for the worse is kept, to get out of a dip.
            slack = 0.0 if stream.below(4) else stream.below(100) / 256
        rating = rate(candidate)
        if not rating.shortfall:
            return rating.kept
        effort, starts = effort + rating.effort, starts + (rating.shortfall < inf)
        if rating.shortfall < held + slack + _TIE:
            current, held = rating.kept, rating.shortfall
        if rating.shortfall < best - _TIE:
            best, stale = rating.shortfall, 0
    return None
