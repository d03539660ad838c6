"""How often full deals of game 52 can be won: python -m benchmarks.shares52 astray|layouts [--deals N]

Wins come mostly from the rare deals with several cards at home. So the deals of a survey are sorted by that
number, a larger part of the rare kinds is played, and each kind's rate is weighted by its exact frequency.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from benchmarks.measure import print_heading, print_row
from generators.deals import deal
from puzzles.suits import DEFAULT_SUITS
from solver.analysis.intervals import NORMAL, share_interval
from solver.games.game52.chances import Blind52
from solver.games.game52.search import deal_cards
from solver.games.game52.workspace import Space52
from solver.kernels.bits import bit
from solver.kernels.deal import NO_FACE, WON
from solver.kernels.jit import Array, Record, entry
from solver.limits import Limits

CARDS = 32
FIRST_SEED = 10**10  # that of `stats --seed 1`
EVERY = (60, 30, 8, 3, 1, 1, 1)  # by cards at home, the last for any more: one deal in so many is played
GAMES = 300  # of the blind player, on each layout of cards
LIMITS = Limits(None, 64)

Kinds = list[tuple[Array, Array]]  # by cards at home: the seeds played, and the share of wins of each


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


@entry
def _count_at_home(memory: Record, seed: int, counts: Array) -> None:
    for index in range(len(counts)):
        deal_cards(memory, seed + index)
        for cell in range(64):
            face = memory.deal.face[cell]
            counts[index] += face != NO_FACE and memory.deal.homes[face] & bit(cell) != 0


def _played(play: Callable[[int], float], deals: int, **rules: Any) -> Kinds:
    """About so many deals."""
    counts = np.zeros(int(deals / np.dot(frequencies(), np.reciprocal(EVERY, dtype=float))), np.int8)
    _count_at_home(Space52.reused(deal(52, 0, **rules)).memory, FIRST_SEED, counts)
    counts = np.minimum(counts, len(EVERY) - 1)
    chosen = [FIRST_SEED + np.flatnonzero(counts == kind)[::every] for kind, every in enumerate(EVERY)]
    return [(seeds, np.array(list(map(play, seeds.tolist())), float)) for seeds in chosen]


def seen(deals: int, **rules: Any) -> Kinds:
    space = Space52.reused(deal(52, 0, **rules))

    def is_solvable(seed: int) -> bool:
        deal_cards(space.memory, seed)
        return space.search(LIMITS) == WON

    return _played(is_solvable, deals, **rules)


def unseen(deals: int, **rules: Any) -> Kinds:
    def share_won(seed: int) -> float:
        position: Any = deal(52, seed, face="stock", **rules)
        position = replace(position, stock=(None,) * CARDS)
        return (
            rate.wins if (rate := Blind52.reused(position).rates([position], GAMES, LIMITS)[0].player) else 0
        ) / GAMES

    return _played(share_won, deals, **rules)


def estimate(kinds: Kinds) -> tuple[float, float]:
    """The share of all deals, and its margin at 95% by the normal approximation."""
    weighted = [(weight, wins) for weight, (_, wins) in zip(frequencies(), kinds, strict=True)]
    variance = sum(weight**2 * wins.var(ddof=1) / len(wins) for weight, wins in weighted)
    return sum(weight * wins.mean() for weight, wins in weighted), NORMAL * math.sqrt(variance)


def _in_words(kinds: Kinds) -> str:
    share, margin = estimate(kinds)
    digits = max(0, 1 - math.floor(math.log10(100 * margin))) if margin else 0
    return f"{100 * share:.{digits}f} ± {100 * margin:.{digits}f}"


def astray(deals: int) -> None:
    kinds = seen(deals)
    print_heading("cards astray", "of all deals", "solved", "solvable", "share", "95% interval")
    for at_home, (weight, (_, wins)) in enumerate(zip(frequencies(), kinds, strict=True)):
        won, name = int(wins.sum()), f"{CARDS - at_home}{' or fewer' * (at_home == len(EVERY) - 1)}"
        interval = "{:.3g}% to {:.3g}%".format(*(100 * end for end in share_interval(won, 0, len(wins))))
        print_row(
            name, f"{100 * weight:.3g}%", f"{len(wins):,}", f"{won:,}", f"{100 * wins.mean():.3g}%", interval
        )
    print(f"\nall deals: {_in_words(kinds)}%")
    print_heading("end", "stock seen, %", "unseen, quick player, %")
    print_row("hand", _in_words(kinds), _in_words(unseen(deals // 300)))
    print_row("stock", _in_words(seen(deals // 4, end="stock")), _in_words(unseen(deals // 300, end="stock")))


def layouts(deals: int) -> None:
    print_heading("suits", "seen, %", "unseen, %", "seen, `end=stock`, %", "unseen, `end=stock`, %")
    for suits in sorted(file_layouts(), key=lambda suits: suits != DEFAULT_SUITS):
        cells = [
            _in_words(kinds)
            for end in ("hand", "stock")
            for kinds in (seen(deals, suits=suits, end=end), unseen(deals // 40, suits=suits, end=end))
        ]
        print_row(f"`{suits}`", *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["astray", "layouts"])
    parser.add_argument("--deals", type=int, help="for each figure with the stock seen")
    arguments = parser.parse_args()
    table, usual = {"astray": (astray, 800_000), "layouts": (layouts, 24_000)}[arguments.table]
    table(arguments.deals or usual)
