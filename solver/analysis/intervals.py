"""Confidence intervals. Those for surveys count each undecided deal against either bound."""

import math

Interval = tuple[float, float]

CONFIDENCE = 0.95
NORMAL = 1.959964


def share_interval(sure: float, undecided: float, deals: int, confidence: float = CONFIDENCE) -> Interval:
    """The Clopper-Pearson interval, which never covers less than it claims, even near 0 or 1."""
    from scipy.special import betaincinv

    tail, possible = (1 - confidence) / 2, sure + undecided
    low = betaincinv(sure, deals - sure + 1, tail) if sure else 0.0
    high = betaincinv(possible + 1, deals - possible, 1 - tail) if possible < deals else 1.0
    return float(low), float(high)


def difference_interval(gained: tuple[int, int], lost: tuple[int, int], deals: int) -> Interval:
    """For a share gained less a share lost on the same deals, each given as (sure, undecided).

    Each of the two intervals may miss half as often, so both hold together as often as is claimed.
    """
    confidence = (1 + CONFIDENCE) / 2
    gain, loss = share_interval(*gained, deals, confidence), share_interval(*lost, deals, confidence)
    return gain[0] - loss[1], gain[1] - loss[0]


def mean_interval(total: int, squares: int, games: int, errors: float = NORMAL) -> Interval:
    """The mean of two or more scores, give or take so many standard `errors`."""
    reach = errors * math.sqrt((games * squares - total**2) / (games - 1)) / games
    return total / games - reach, total / games + reach
