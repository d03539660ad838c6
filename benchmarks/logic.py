"""Logic puzzles: how fast they are made, and whether their grades hold: python -m benchmarks.logic

Time is CPU time on one core, once the kernels are loaded. Figures are medians, with the range where shown.
"""

import argparse
import datetime
import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from statistics import correlation, median

import opencards
from benchmarks.backtracker import effort
from benchmarks.measure import milliseconds, print_heading, print_row
from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from puzzles.grades import GRADES
from puzzles.position import Position
from solver.kernels.deal import Technique

PLAYERS: dict[str, Callable[[Position], float]] = {
    "random order": effort,
    "greedy order": partial(effort, greedy=True),
    "sees what the solver prunes": partial(effort, sight=Technique.ALL),
}


def timed(puzzles: Iterable[Puzzle]) -> Iterator[tuple[Puzzle, float]]:
    started = time.process_time()
    for puzzle in puzzles:
        yield puzzle, time.process_time() - started
        started = time.process_time()


def spread(values: Sequence[int]) -> str:
    return f"{median(values):g} ({min(values)}-{max(values)})"


def spearman(one: Sequence[float], other: Sequence[float]) -> float:
    return correlation(_ranked(one), _ranked(other))


def _ranked(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def is_sound(puzzle: Puzzle) -> bool:
    counted = opencards.analyse(puzzle.position)
    return bool(counted.unique or counted.pairings == 1) and opencards.verify(puzzle.to_json()).valid


def grades(game: int, count: int, seed: int, check: bool) -> None:
    print_heading(
        f"game {game}", "ms", "most ms", "steps", "depth", "effort", "trials", "backtracker", "sound"
    )
    ranks: list[int] = []
    efforts: dict[str, list[float]] = {name: [] for name in PLAYERS}
    for rank, grade in enumerate(GRADES):
        made = dict(timed(opencards.generate(game, grade, count=count, seed=seed, method="logic")))
        ranks += [rank] * count
        for name, player in PLAYERS.items():
            efforts[name] += [player(puzzle.position) for puzzle in made]
        rows = [(len(each.steps), each.depth, each.effort, each.trials) for p in made if (each := p.logic)]
        times = milliseconds(median(made.values())), milliseconds(max(made.values()))
        moves = f"{median(efforts['random order'][-count:]):.0f}"
        sound = sum(map(is_sound, made)) if check else "-"
        print_row(grade, *times, *map(spread, zip(*rows, strict=True)), moves, sound)
    for name, values in efforts.items():
        print(f"Spearman, backtracker ({name}): {spearman(ranks, values):.3f}")


def year(game: int, series: str) -> None:
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(365)]
    made = dict(timed(opencards.daily(day, game, series=series) for day in days))
    different = {recipe_of(game).likeness(puzzle.position) for puzzle in made}
    print(
        f"game {game}: {len(different)} different in {len(days)} days, the slowest {max(made.values()):.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[65, 52])
    parser.add_argument("--count", type=int, default=100, help="of each grade")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verify", action="store_true", help="verify each, and count its solutions")
    parser.add_argument("--year", metavar="SERIES", help="make a year of this series instead")
    asked = parser.parse_args()
    for game in asked.games:
        next(opencards.generate(game, "easy", method="logic"))
        if asked.year is None:
            grades(game, asked.count, asked.seed, asked.verify)
        else:
            year(game, asked.year)


if __name__ == "__main__":
    main()
