"""Intervals of 95% for what many sampled games show. They need no library, so that a hint starts quickly."""

import math

Interval = tuple[float, float]

NORMAL = 1.959964


def wilson_interval(wins: int, games: int) -> Interval:
    middle = wins + NORMAL**2 / 2
    reach = NORMAL * math.sqrt(wins * (games - wins) / games + NORMAL**2 / 4)
    low, high = ((middle + side * reach) / (games + NORMAL**2) for side in (-1, 1))
    return low if wins else 0.0, high if wins < games else 1.0


def mean_interval(total: int, squares: int, games: int, errors: float = NORMAL) -> Interval:
    """From the sums of two or more scores and of their squares: so many standard `errors` each way."""
    reach = errors * math.sqrt((games * squares - total**2) / (games - 1)) / games
    return total / games - reach, total / games + reach
