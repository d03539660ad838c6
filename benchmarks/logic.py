"""Logic puzzles: how fast they are made, and whether their grades hold: python -m benchmarks.logic

Time is CPU time on one core, once the kernels are loaded. Times and efforts are medians.
"""

import argparse
import datetime
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, cycle, islice
from statistics import median

import opencards
from benchmarks.measure import milliseconds, print_heading, print_row
from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from puzzles.grades import GRADES
from tests.support.model_players import CONSULTED, UNSEEN, effort, spearman
from tests.support.reasoning import image_of, takes_four

_IMAGES = 1000


def timed(puzzles: Iterable[Puzzle]) -> Iterator[tuple[Puzzle, float]]:
    started = time.process_time()
    for puzzle in puzzles:
        yield puzzle, time.process_time() - started
        started = time.process_time()


def is_sound(puzzle: Puzzle) -> bool:
    counted = opencards.analyse(puzzle.position)
    return bool(counted.unique or counted.pairings == 1) and opencards.verify(puzzle.to_json()).valid


def variety(game: int, seconds: Mapping[Puzzle, float]) -> None:
    print_heading(f"game {game}", "puzzles", "ms", "most ms", "shapes", "pars", "take four", "points")
    for grade in GRADES:
        made = [puzzle for puzzle in seconds if puzzle.grade == grade]
        times = [milliseconds(figure(map(seconds.__getitem__, made))) for figure in (median, max)]
        shapes, pars = {each.position.grid.size for each in made}, {each.par for each in made}
        fours = sum(map(takes_four, made)) if made[0].position.REMOVES_GROUPS else "-"
        points = Counter(each.logic.technique for each in made if each.logic)
        listed = ", ".join(f"{name} {count}" for name, count in points.most_common())
        print_row(grade, len(made), *times, len(shapes), len(pars), fours, listed)
    different = {recipe_of(game).likeness(puzzle.position) for puzzle in seconds}
    print(f"\n{len(different)} are different")


def soundness(puzzles: Sequence[Puzzle]) -> None:
    print(f"\n{sum(map(is_sound, puzzles))} of {len(puzzles)} have one solution and pass verify")
    chance, tried = random.Random(0), islice(cycle(puzzles), _IMAGES)
    changed = sum(opencards.certify(image_of(each.position, chance)).grade != each.grade for each in tried)
    print(f"{changed} of {_IMAGES} mirrored, turned and renamed images got another grade")


def efforts(game: int, puzzles: Sequence[Puzzle]) -> None:
    print_heading("player", "consulted", *GRADES, "Spearman")
    ranks = [list(GRADES).index(puzzle.grade) for puzzle in puzzles]
    for name, player in (CONSULTED[game] | UNSEEN[game]).items():
        found = [effort(player, puzzle.position) for puzzle in puzzles]
        medians = [median(compress(found, (each.grade == grade for each in puzzles))) for grade in GRADES]
        consulted = "yes" if name in CONSULTED[game] else "no"
        print_row(name, consulted, *(f"{each:,.0f}" for each in medians), f"{spearman(ranks, found):.2f}")


def full(game: int, count: int, seed: int) -> None:
    made = dict(timed(opencards.generate(game, count=count, seed=seed, full=True)))
    sound = sum(opencards.verify(puzzle.to_json()).valid for puzzle in made)
    times = f"{median(made.values()):.1f} s each, the slowest {max(made.values()):.1f} s"
    print(f"game {game}: {sound} of {count} full deals verified, {times}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[65, 52])
    parser.add_argument("--count", type=int, default=100, help="of each grade")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verify", action="store_true", help="verify each, and grade its images")
    parser.add_argument("--full", action="store_true", help="make full deals instead")
    parser.add_argument("--year", metavar="SERIES", help="make a year of this series instead")
    asked = parser.parse_args()
    for game in asked.games:
        next(opencards.generate(game, "easy", method="logic"))
        if asked.full:
            full(game, asked.count, asked.seed)
            continue
        days = (datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(365))
        year = (opencards.daily(day, game, series=asked.year) for day in days)
        runs = (opencards.generate(game, grade, count=asked.count, seed=asked.seed) for grade in GRADES)
        seconds = dict(timed(chain.from_iterable(runs) if asked.year is None else year))
        variety(game, seconds)
        efforts(game, list(seconds))
        if asked.verify:
            soundness(list(seconds))


if __name__ == "__main__":
    main()
