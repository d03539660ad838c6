"""Measure the generator on one core, in CPU time, and print the tables of Speed and Grades in docs/.

python -m benchmarks.generation grades   time and player models for each grade, and how many pass `verify`
python -m benchmarks.generation referee  the easy and medium ones against plain exhaustive search
python -m benchmarks.generation random   the gain over drawing random deals until one will do
python -m benchmarks.generation daily    a year of daily puzzles
"""

import argparse
import datetime
import itertools
import json
import math
import time
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import mean, median

from benchmarks.measure import print_heading, print_row, with_seconds
from generators.daily import daily
from generators.deals import deal
from generators.generate import generate, puzzles_for
from generators.puzzle import PLAYERS
from generators.recipes import recipe_of
from generators.recipes.solitaire import SolitaireRecipe
from generators.request import Request
from opencards.verification import verify
from puzzles.games.registry import GAMES
from puzzles.grades import GRADES
from puzzles.position import GameName, Position
from puzzles.seeds import Stream

SEED = 2027
YEAR = 2027
# Beside the usual requests, some that a publisher may make and that few random deals meet.
DEMANDING = [
    Request(65, "master", SEED, unique=True),
    Request(65, "hard", SEED, size="8x8"),
    Request(52, "easy", SEED, size="8x5"),
    Request(52, "master", SEED, options=(("chain", "yes"),)),
]


def grades(games: list[GameName], count: int) -> None:
    print_heading("game", "grade", "median s", "mean s", "slowest s", "par", "luck", *PLAYERS, "valid")
    for game, grade in itertools.product(games, GRADES):
        puzzles, seconds = zip(
            *with_seconds(generate(game, grade, count=count, seed=SEED, method="luck")), strict=True
        )
        times = (f"{figure(seconds):.3f}" for figure in (median, mean, max))
        par, luck = median(each.par for each in puzzles), mean(each.luck for each in puzzles)
        chances = (f"{mean(each.players[name] for each in puzzles):.2%}" for name in PLAYERS)
        valid = sum(verify(json.loads(json.dumps(each.to_json()))).valid for each in puzzles)
        print_row(game, grade, *times, f"{par:g}", f"{luck:.4%}", *chances, f"{valid} of {count}")


def against_referee(games: list[GameName], count: int) -> None:
    print_heading("game", "grade", "same luck, sequences and par")
    for game, grade in itertools.product(games, ["easy", "medium"]):
        same = 0
        for puzzle in generate(game, grade, count=count, seed=SEED, method="luck"):
            luck, sequences, par = _plain_count(puzzle.position)
            is_same = (sequences, par) == (puzzle.sequences, puzzle.par)
            same += is_same and math.isclose(luck, puzzle.luck or 0)
            _plain_count.cache_clear()
        print_row(game, grade, f"{same} of {count}")


@cache
def _plain_count(position: Position) -> tuple[float, int, float]:
    after = [_plain_count(position.play(move)) for move in position.legal_moves()]
    if not after:
        return (1.0, 1, 0) if position.is_solved else (0.0, 0, math.inf)
    lucks, sequences, pars = zip(*after, strict=True)
    return sum(lucks) / len(after), sum(sequences), 1 + min(pars)


def against_random(games: list[GameName], only_grade: str | None, seconds: float) -> None:
    """Each method gets the same time, the same sizes, the same test and the same quick check for a loss."""
    print_heading("request", "generator", "random deals", "gain")
    usual = [Request(game, grade, SEED) for game in games for grade in GRADES]
    for request in usual + [each for each in DEMANDING if each.game in games]:
        if only_grade not in (None, request.grade):
            continue
        searched, search_time = _hits((True for _ in puzzles_for(request, 10**9)), seconds)
        drawn, draw_time = _hits(_random_deals(request), seconds)
        gain = f"{'' if drawn else 'over '}{searched / search_time * draw_time / max(1, drawn):.1f}"
        asked = [request.size or "", "unique" * request.unique, *map("=".join, request.options)]
        name = " ".join(filter(None, [str(request.game), request.grade, *asked]))
        print_row(name, f"{searched} in {search_time:.1f} s", f"{drawn} in {draw_time:.1f} s", gain)


def _random_deals(request: Request) -> Iterator[bool]:
    stream, recipe = Stream(SEED), recipe_of(request.game)
    assert isinstance(recipe, SolitaireRecipe)
    while True:
        board, cards = recipe.shape(request, stream)
        size = (board.files, board.ranks)
        position = deal(request.game, stream.next(), size=size, cards=cards, **dict(request.options))
        count = None if recipe.is_lost(position) else recipe.count(position)
        yield count is not None and not recipe.shortfall(count, request)


def _hits(tries: Iterable[bool], seconds: float) -> tuple[int, float]:
    hits, started = 0, time.process_time()
    for hit in tries:
        hits += hit
        if time.process_time() - started > seconds:
            break
    return hits, time.process_time() - started


def year(games: list[GameName]) -> None:
    print_heading("game", "days", "unlike", "retried", "median s", "slowest s", "slowest day")
    days = [datetime.date(YEAR, 1, 1) + datetime.timedelta(days) for days in range(365)]
    for game in games:
        puzzles, seconds = zip(*with_seconds(daily(day, game, method="luck") for day in days), strict=True)
        unlike = len({recipe_of(game).likeness(puzzle.position) for puzzle in puzzles})
        retried, slowest = sum(puzzle.index > 0 for puzzle in puzzles), days[seconds.index(max(seconds))]
        print_row(game, len(days), unlike, retried, f"{median(seconds):.3f}", f"{max(seconds):.2f}", slowest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=["grades", "referee", "random", "daily"])
    parser.add_argument("--game", type=int, choices=list(GAMES))
    parser.add_argument("--grade", choices=list(GRADES), help="for `random`")
    parser.add_argument("--count", type=int, default=100, help="puzzles of each grade")
    parser.add_argument("--seconds", type=float, default=8, help="for each method and request of `random`")
    arguments = parser.parse_args()
    games = [arguments.game] if arguments.game else list(GAMES)
    for game in games:
        next(generate(game, "medium", method="luck"))  # loads the kernels
    match arguments.table:
        case "grades":
            grades(games, arguments.count)
        case "referee":
            against_referee(games, arguments.count)
        case "random":
            against_random(games, arguments.grade, arguments.seconds)
        case "daily":
            year(games)


if __name__ == "__main__":
    main()
