"""How often reasoning explains a position, in how many steps, and how fast: python -m benchmarks.reasoning

Time is CPU time on one core, from the position to its steps in words. Steps include those inside trials.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from itertools import count, islice
from statistics import median
from typing import Any

from benchmarks.measure import median_and_most, peak_megabytes, print_heading, print_row
from generators.deals import deal
from generators.generate import generate
from puzzles.grades import GRADES
from puzzles.position import Position
from solver.abilities import Reasoning
from solver.reasoning import reason
from solver.solve import solve
from tests.support import soundness52
from tests.support.positions import MIXES_65, rich_boards
from tests.support.reasoning import json_of


def lost(game: int, deals: int, **shape: Any) -> Iterator[Position]:
    dealt = (deal(game, seed, **shape) for seed in count())
    return islice((position for position in dealt if solve(position).verdict == "unsolvable"), deals)


def one_solution(grade: str, puzzles: int) -> Iterator[Position]:
    return (
        puzzle.position for puzzle in generate(65, grade, count=puzzles, seed=1, unique=True, method="luck")
    )


def report(title: str, positions: Iterable[Position]) -> None:
    seconds, lengths, flat, nested = [], [], 0, 0
    for position in positions:
        started = time.process_time()
        chain = reason(Reasoning.required(position).reasoner(position))
        json_of(chain)
        seconds.append(time.process_time() - started)
        lengths.append(chain.length)
        flat += chain.complete and not chain.nested
        nested += chain.complete and chain.nested
    times = median_and_most(seconds)
    print_row(title, len(seconds), flat, nested, f"{median(lengths):g}", max(lengths), *times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["lost65", "puzzles", "game52", "rich"])
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--puzzles", type=int, default=40, help="of each grade or size")
    asked = parser.parse_args()
    print_heading(
        "positions", "count", "complete", "only by nesting", "median steps", "most", "median ms", "most ms"
    )
    if "lost65" in asked.parts:
        report("65, lost on 4x4", lost(65, asked.deals, size=(4, 4)))
        report("65, lost with 24 cards on 8x8", lost(65, asked.deals, cards=24))
    if "puzzles" in asked.parts:
        for grade in GRADES:
            report(f"65, one solution, {grade}", one_solution(grade, asked.puzzles))
    if "game52" in asked.parts:
        report("52, lost full deals", lost(52, asked.deals))
        for ranks in range(2, 6):
            report(f"52, one solution on 8x{ranks}", islice(soundness52.puzzles(ranks), asked.puzzles))
    if "rich" in asked.parts:
        report("65, sorted boards", (board for options in MIXES_65 for board in rich_boards(options)))
        mixes: list[Any] = MIXES_65 * 2
        report("65, full deals", (deal(65, seed, **options) for seed, options in enumerate(mixes)))
    print(f"\nPeak memory: {peak_megabytes()} MB")


if __name__ == "__main__":
    main()
