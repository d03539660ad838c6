"""Picking the number of deals for a precision.

The deals needed depend on the share, so a survey grows in stages. Each stage's end follows from the
counts at the end of the one before, and never from the clock or the number of workers.
"""

from bisect import bisect_left
from collections.abc import Sequence

from opencards.surveys.plan import MOST_DEALS
from opencards.surveys.tally import Tally
from solver.analysis.intervals import share_interval

_GROWTH = 8


def first_stage(precision: float) -> int:
    """The fewest deals that any share could do with."""
    return _deals_for(0.0, precision)


def next_stage(tallies: Sequence[Tally], precision: float) -> int:
    """Where the next stage ends: at the deals already done, if they are enough."""
    done = tallies[0].deals
    # More deals cannot close the gap that undecided ones leave, so only the error of sampling counts.
    wins = [each.solvable + undecided for each in tallies for undecided in (0, each.unknown)]
    if all(_margin(count / done, done) <= precision for count in wins):
        return done
    return min(max(deals_needed(tallies, precision), done + 1), _GROWTH * done, MOST_DEALS)


def deals_needed(tallies: Sequence[Tally], precision: float) -> int:
    """Enough for any share that is still plausible. The nearer it is to a half, the more it takes."""
    shares = (min(max(0.5, low), high) for low, high in (each.interval for each in tallies))
    return max(_deals_for(share, precision) for share in shares)


def _margin(share: float, deals: int) -> float:
    low, high = share_interval(share * deals, 0, deals)
    return max(share - low, high - share)


def _deals_for(share: float, precision: float) -> int:
    return bisect_left(range(MOST_DEALS), True, 1, key=lambda deals: _margin(share, deals) <= precision)
