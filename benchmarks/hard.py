"""Deciding every deal of the hard regions with `auto`."""

import argparse
from collections import Counter
from typing import Any

from benchmarks.measure import print_heading, print_row
from generators.deals import deal
from puzzles.files import write_atomically
from solver.solve import solve
from tests.support import DATA

SLOWEST = DATA / "slowest.txt"
REGIONS: dict[str, dict[str, Any]] = {
    "8x4, `crossing=single`": {"size": "8x4", "crossing": "single"},
    "8x4": {"size": "8x4"},
    "24 cards on 8x8, `crossing=single`": {"cards": 24, "crossing": "single"},
    "24 cards on 8x8": {"cards": 24},
    "full, `removal=forced`": {"removal": "forced"},
    "full, `removal=forced`, `crossing=single`": {"removal": "forced", "crossing": "single"},
}
_KEPT = 12


def decide_regions(deals: int) -> list[str]:
    """Returns the codes of the slowest deals."""
    times = []
    print_heading("game 65", "solvable", "unsolvable", "unknown", "left to CP-SAT", "slowest, s")
    for name, settings in REGIONS.items():
        results = [solve(deal(65, seed, **settings)) for seed in range(deals)]
        verdicts = Counter(result.verdict for result in results)
        print_row(
            name,
            *(f"{verdicts[verdict]:,}" for verdict in ("solvable", "unsolvable", "unknown")),
            sum(result.engine == "cpsat" for result in results),
            f"{max(result.seconds for result in results):.2f}",
        )
        times += [(result.seconds, result.code) for result in results]
    return [code for _, code in sorted(times, reverse=True)[:_KEPT]]


def count_the_tail(deals: int) -> None:
    results = (solve(deal(65, seed, size="8x4", crossing="single"), time_limit=1) for seed in range(deals))
    undecided = sum(result.verdict == "unknown" for result in results)
    print(f"\n8x4, `crossing=single`, 1 s a deal: {undecided} of {deals:,} undecided")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--keep", action="store_true", help=f"write the slowest deals to {SLOWEST.name}")
    arguments = parser.parse_args()
    slowest = decide_regions(arguments.deals)
    count_the_tail(10 * arguments.deals)
    if arguments.keep:
        write_atomically(SLOWEST, "".join(f"{code}\n" for code in slowest))


if __name__ == "__main__":
    main()
