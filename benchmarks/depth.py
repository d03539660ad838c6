"""The deep questions of game 65: the shortest win, exact figures, and estimates with their intervals."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice, product
from statistics import median, quantiles
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar, get_args
from unittest.mock import patch

from benchmarks.measure import print_heading, print_row
from generators.deals import deal
from puzzles.position import Position
from solver.analysis.estimates import LAYER_WORK, Estimate, Figure, estimate
from solver.analysis.study import analyse
from solver.limits import Limits, clock
from solver.parallel import ordered_map
from solver.solve import solve
from tests.support.positions import MIXES_65

T = TypeVar("T")
# Narrow sweeps make a small position as hard to estimate as a large one.
NARROW = list(product(get_args(Figure), (LAYER_WORK // 100, LAYER_WORK // 20)))


class Trial(NamedTuple):
    seeds: range
    seconds: float
    options: dict[str, Any]
    jobs: int

    def deals(self) -> Iterator[Position]:
        return (deal(65, seed, **self.options) for seed in self.seeds)


def clocked(call: Callable[[Position], T], position: Position) -> tuple[T, float]:
    started = clock()
    return call(position), clock() - started


def answered(call: Callable[[Position], T], positions: Iterable[Position], jobs: int) -> tuple[list[T], str]:
    """The answers, and the median and the most seconds. Ctrl-C reports on the deals so far."""
    answers, seconds = [], []
    with suppress(KeyboardInterrupt):
        for answer, took in ordered_map(partial(clocked, call), positions, jobs):
            answers.append(answer)
            seconds.append(took)
            print(f"deal {len(answers)}: {seconds[-1]:.2f} s", file=sys.stderr)
    return answers, f"{median(seconds):.2f}, {max(seconds):.1f}"


def tally(values: Iterable[int]) -> str:
    return "; ".join(f"{value}: {times}" for value, times in sorted(Counter(values).items()))


def par(trial: Trial) -> None:
    results, took = answered(
        partial(solve, shortest=True, time_limit=trial.seconds), trial.deals(), trial.jobs
    )
    wins = [each for each in results if each.verdict == "solvable"]
    print_heading("solvable", "proved", "median and most s", "by par", "by gap")
    print_row(
        len(wins),
        sum(each.shortest for each in wins),
        took,
        tally(len(each.moves) for each in wins if each.shortest),
        tally(len(each.moves) - (each.lower_bound or 0) for each in wins),
    )


def figures(trial: Trial) -> None:
    found, took = answered(partial(analyse, time_limit=trial.seconds), trial.deals(), trial.jobs)
    sampled = [each.luck_interval for each in found if each.luck_interval]
    spreads = [high / low if low else float("inf") for low, high in sampled]
    print_heading("deals", "exact", "`par` and `unique`", "estimated", "luck's spread", "median and most s")
    print_row(
        len(found),
        sum(each.exact for each in found),
        sum(each.exact or None not in (each.par, each.unique) for each in found),
        sum(each.sequences_interval is not None for each in found),
        f"{median(spreads):.2f}" if spreads else "",
        took,
    )


def sequences_of(seconds: float, position: Position) -> Estimate | None:
    return estimate(position, "sequences", Limits(seconds))


def counts(trial: Trial) -> None:
    answers, _ = answered(partial(sequences_of, trial.seconds), trial.deals(), trial.jobs)
    found = list(filter(None, answers))
    values = [each.value for each in found]
    print_heading("deals", "estimated", "least", "quartiles", "most", "median spread")
    print_row(
        len(answers),
        len(found),
        f"{min(values):.1e}",
        ", ".join(f"{value:.1e}" for value in quantiles(values)),
        f"{max(values):.1e}",
        f"{median(each.interval[1] / each.interval[0] for each in found):.1f}",
    )


def intervals(seconds: float, position: Position) -> list[Any]:
    """Those of the narrow sweeps, each as a multiple of the exact figure."""
    exact = analyse(position)
    found = ((figure, estimate(position, figure, Limits(seconds), work)) for figure, work in NARROW)
    return [each and [end / getattr(exact, figure) for end in each.interval] for figure, each in found]


def coverage(trial: Trial) -> None:
    """Under every mix of options."""
    seeds = trial.seeds
    deals = (deal(65, seed, size="6x4", cards=22, **MIXES_65[seed % 8]) for seed in count(seeds.start))
    solvable = (each for each in deals if solve(each).verdict == "solvable")
    answers = answered(partial(intervals, trial.seconds), list(islice(solvable, len(seeds))), trial.jobs)[0]
    print_heading("figure", "work a layer", "intervals", "too low", "too high", "median spread")
    for (figure, work), column in zip(NARROW, zip(*answers, strict=True), strict=True):
        given = list(filter(None, column))
        print_row(
            figure,
            f"{work:,}",
            f"{len(given)} of {len(column)}",
            sum(high < 1 for _, high in given),
            sum(low > 1 for low, _ in given),
            f"{median(high / low for low, high in given):.2f}",
        )


def main() -> None:
    jobs = {job.__name__: job for job in (par, figures, counts, coverage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("options", nargs="*", metavar="KEY=VALUE", help="of the deal, such as size=6x6")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    pairs = (each.split("=") for each in arguments.options)
    options = {key: int(value) if value.isdigit() else value for key, value in pairs}
    seeds = range(arguments.seed, arguments.seed + arguments.deals)
    analyse(deal(65, 0), time_limit=1)  # Start-up is left out.
    solve(deal(65, 0), shortest=True, time_limit=1)
    # The limits count seconds of CPU here, so that a busy machine gives the same figures.
    with patch("solver.limits.time", SimpleNamespace(monotonic=time.process_time)):
        jobs[arguments.job](Trial(seeds, arguments.seconds, options, arguments.jobs))


if __name__ == "__main__":
    main()
