"""Measure logic puzzles. Time is CPU time on one core, once the kernels are loaded.

python -m benchmarks.logic         time and variety, over a run of each grade
python -m benchmarks.logic year    the same, over the daily puzzles of 2027
python -m benchmarks.logic grades  the bundled puzzles: simulated players, one solution, and symmetries
python -m benchmarks.logic full    full deals, one from each seed
python -m benchmarks.logic hints   the hints that lead through the bundled puzzles
"""

import argparse
import datetime
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, compress, cycle, islice
from statistics import median

import opencards
from benchmarks.measure import median_and_most, print_heading, print_row, with_seconds
from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from puzzles.grades import GRADES
from tests.support.model_players import CONSULTED, UNSEEN, effort, spearman
from tests.support.reasoning import follow_hints, image_of, most_words, takes_four

_IMAGES = 1000


def is_sound(puzzle: Puzzle) -> bool:
    counted = opencards.analyse(puzzle.position)
    return bool(counted.unique or counted.pairings == 1) and opencards.verify(puzzle.to_json()).valid


def variety(game: int, seconds: Mapping[Puzzle, float]) -> None:
    print_heading(f"game {game}", "puzzles", "ms", "most ms", "shapes", "pars", "take four", "points")
    for grade in GRADES:
        made = [puzzle for puzzle in seconds if puzzle.grade == grade]
        times = median_and_most([seconds[puzzle] for puzzle in made])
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


def full(game: int, count: int) -> None:
    deals = (next(opencards.generate(game, seed=seed, full=True)) for seed in range(1, count + 1))
    made = dict(with_seconds(deals))
    sound = sum(opencards.verify(puzzle.to_json()).valid for puzzle in made)
    times = f"{median(made.values()):.1f} s each, the slowest {max(made.values()):.1f} s"
    print(f"game {game}: {sound} of {count} full deals verified, {times}")


def hints(game: int, count: int) -> None:
    """A move is searched if some choice of it had no reason. `follow_hints` fails if a hint allows a loss."""
    print_heading(f"game {game}", "moves", "searched", "median steps", "most", "most cells", "most words")
    for grade in GRADES:
        puzzles = opencards.collection(game, grade)[:count]
        moves = [steps for puzzle in puzzles for steps in follow_hints(puzzle.position, random.Random(0))]
        searched = sum(any(step.rule == "searched" for step in steps) for steps in moves)
        counts, steps = list(map(len, moves)), list(chain(*moves))
        sizes = max(len(step.focus) for step in steps), max(map(most_words, steps))
        print_row(grade, len(moves), searched, f"{median(counts):g}", max(counts), *sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["run", "year", "grades", "full", "hints"], nargs="?", default="run")
    parser.add_argument("--games", type=int, nargs="+", default=[65, 52])
    parser.add_argument("--series", default="opencards", help="for `year`")
    parser.add_argument("--seed", type=int, default=1, help="for `run`")
    parser.add_argument("--count", type=int, default=20, help="puzzles of each grade, or full deals")
    asked = parser.parse_args()
    for game in asked.games:
        next(opencards.generate(game, "medium"))
        match asked.part:
            case "run":
                runs = (opencards.generate(game, each, count=asked.count, seed=asked.seed) for each in GRADES)
                variety(game, dict(with_seconds(chain.from_iterable(runs))))
            case "year":
                days = (datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(365))
                year = (opencards.daily(day, game, series=asked.series) for day in days)
                variety(game, dict(with_seconds(year)))
            case "grades":
                efforts(game, opencards.collection(game))
                soundness(opencards.collection(game))
            case "full":
                full(game, asked.count)
            case "hints":
                hints(game, asked.count)


if __name__ == "__main__":
    main()
