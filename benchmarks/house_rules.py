"""How soon full deals of game 65 are decided under house rules, given as options and as Python variants."""

import argparse
from collections import Counter
from collections.abc import Sequence
from typing import Any

import opencards
from benchmarks.measure import median_and_most, print_heading, print_row, timed


@opencards.register
class NoRuns(opencards.Position65):
    game = "noruns"

    def is_line(self, cards: Sequence[opencards.Card]) -> bool:
        is_alike = len({card.suit for card in cards}) == 1 or len({card.value for card in cards}) == 1
        return is_alike and len(cards) >= 3


@opencards.register
class LongLines(opencards.Position65):
    game = "longlines"

    def is_line(self, cards: Sequence[opencards.Card]) -> bool:
        return len(cards) >= 4 and super().is_line(cards)


RULES: dict[str, dict[str, Any]] = {
    "no runs, as an option": {"game": "65", "lines": "suit+value"},
    "no runs, in Python": {"game": "noruns"},
    "lines of four, as an option": {"game": "65", "shortest_line": "4"},
    "lines of four, in Python": {"game": "longlines"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--crossing", default="all")
    arguments = parser.parse_args()
    for engine in ("dfs", "cpsat"):  # Start-up is left out.
        opencards.solve("65:1R2R3R", engine=engine)
    print_heading("rules", "solvable", "unsolvable", "decided in 1 s", "median ms", "slowest ms")
    for name, rules in RULES.items():
        verdicts, seconds = Counter[str](), []
        for seed in range(arguments.deals):
            position = opencards.deal(seed=seed, crossing=arguments.crossing, **rules)
            result, took = timed(opencards.solve, position)
            verdicts[result.verdict] += 1
            seconds.append(took)
        counts = verdicts["solvable"], verdicts["unsolvable"], sum(each < 1 for each in seconds)
        print_row(name, *counts, *median_and_most(seconds))


if __name__ == "__main__":
    main()
