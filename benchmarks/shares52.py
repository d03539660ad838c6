"""How often full deals of game 52 are solvable: python -m benchmarks.shares52 astray|layouts [--deals N]

Wins come mostly from the rare deals with several cards at home. So the deals of a survey are sorted by that
number, a larger part of the rare kinds is played, and each kind's rate is weighted by its exact frequency.
"""

import argparse
import math
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np

from benchmarks.blind import FIRST_SEED, LIMITS, dealt
from benchmarks.measure import print_heading, print_row
from generators.deals import deal
from puzzles.suits import DEFAULT_SUITS
from solver.analysis.intervals import NORMAL, share_interval
from solver.games.game52.workspace import Space52
from solver.kernels.deal import WON
from solver.kernels.jit import Array

CARDS = 32
_BLOCK = 100_000
EVERY = (60, 30, 8, 3, 1, 1, 1)  # by cards at home, the last for any more: one deal in so many is played

Kinds = list[Array]  # by cards at home: 1 for each solvable deal, and 0 for each other


def frequencies() -> list[float]:
    """A shuffle has k cards at home as often as a permutation has k fixed points."""
    exact = [
        sum((-1) ** j / math.factorial(j) for j in range(CARDS - k + 1)) / math.factorial(k)
        for k in range(CARDS + 1)
    ]
    return [*exact[: len(EVERY) - 1], sum(exact[len(EVERY) - 1 :])]


def file_layouts() -> Iterator[str]:
    """Each suit has an odd file and an even one. Renaming suits or turning the board round is no change."""

    def renamed(suits: str) -> str:
        return suits.translate(str.maketrans("".join(dict.fromkeys(suits)), "RYGB"))

    every = {renamed("".join(map("".join, zip("RYGB", even, strict=True)))) for even in permutations("RYGB")}
    return (suits for suits in sorted(every) if suits <= renamed(suits[::-1]))


def seen(deals: int, **rules: Any) -> Kinds:
    """About so many deals."""
    example: Any = deal(52, 0, **rules)
    space, at_home = Space52.reused(example), np.reshape(example.homes.owner, (8, 8)) + 33
    total, passed = int(deals / np.dot(frequencies(), np.reciprocal(EVERY, dtype=float))), [0] * len(EVERY)
    kinds: list[list[bool]] = [[] for _ in EVERY]
    for start in range(0, total, _BLOCK):
        block = dealt(space, FIRST_SEED + start, min(_BLOCK, total - start))
        counts = np.minimum((block[:, 0] == at_home).sum((1, 2)), len(EVERY) - 1)
        for kind, every in enumerate(EVERY):
            own = block[counts == kind]
            rows, _ = space.survey_all(own[-passed[kind] % every :: every].copy(), LIMITS, LIMITS.work)
            kinds[kind] += (rows["verdict"] == WON).tolist()
            passed[kind] += len(own)
    return [np.array(wins, float) for wins in kinds]


def estimate(kinds: Kinds) -> tuple[float, float]:
    """The share of all deals, and its margin at 95% by the normal approximation."""
    weighted = list(zip(frequencies(), kinds, strict=True))
    variance = sum(weight**2 * wins.var(ddof=1) / len(wins) for weight, wins in weighted)
    return sum(weight * wins.mean() for weight, wins in weighted), NORMAL * math.sqrt(variance)


def _in_words(kinds: Kinds) -> str:
    share, margin = estimate(kinds)
    digits = max(0, 1 - math.floor(math.log10(100 * margin))) if margin else 0
    return f"{100 * share:.{digits}f} ± {100 * margin:.{digits}f}"


def astray(deals: int) -> None:
    kinds = seen(deals)
    print_heading("cards astray", "of all deals", "solved", "solvable", "share", "95% interval")
    for at_home, (weight, wins) in enumerate(zip(frequencies(), kinds, strict=True)):
        won, name = int(wins.sum()), f"{CARDS - at_home}{' or fewer' * (at_home == len(EVERY) - 1)}"
        interval = "{:.3g}% to {:.3g}%".format(*(100 * end for end in share_interval(won, 0, len(wins))))
        print_row(
            name, f"{100 * weight:.3g}%", f"{len(wins):,}", f"{won:,}", f"{100 * wins.mean():.3g}%", interval
        )
    print(f"\nall deals: {_in_words(kinds)}%")


def layouts(deals: int) -> None:
    print_heading("suits", "solvable, %", "with `end=stock`, %")
    for suits in sorted(file_layouts(), key=lambda suits: suits != DEFAULT_SUITS):
        print_row(f"`{suits}`", *(_in_words(seen(deals, suits=suits, end=end)) for end in ("hand", "stock")))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["astray", "layouts"])
    parser.add_argument("--deals", type=int, help="for each figure")
    arguments = parser.parse_args()
    table, usual = {"astray": (astray, 800_000), "layouts": (layouts, 24_000)}[arguments.table]
    table(arguments.deals or usual)
