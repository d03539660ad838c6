"""The computer's play in the games for two: `python -m benchmarks.duels PART`, in one process.

Times are CPU time, so that a busy machine changes them little.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import pairwise

from benchmarks.measure import milliseconds, print_heading, print_row, timed
from generators.deals import deal
from generators.generate import generate
from opencards.play.matches import Match, match
from puzzles.games.duels.referee import Duel
from puzzles.grades import GRADES
from puzzles.seeds import Stream
from solver.analysis.intervals import share_interval
from solver.games.duels.backend import solve_duel
from solver.games.duels.players import LEVELS, PLAYERS, think
from solver.limits import Limits


def _score(wins: int, result: Match) -> str:
    return f"{(wins + result.draws / 2) / result.games:.1%}"


def _record(result: Match) -> str:
    return f"{result.wins[0]}-{result.draws}-{result.wins[1]}"


def strength(numbers: list[int], games: int) -> None:
    print_heading("game", "against random", "wins", "against greedy", "score")
    for game in numbers:
        random, greedy = (match(game, ["bot", other], games=games) for other in ("random", "greedy"))
        share = f"{random.wins[0] / games:.1%}"
        print_row(game, _record(random), share, _record(greedy), _score(greedy.wins[0], greedy))


def seats(numbers: list[int], games: int) -> None:
    print_heading("game", "south wins", "draws", "north wins", "south's score", "share of wins, 95% interval")
    for game in numbers:
        result = match(game, ["bot2", "bot2"], games=games)
        south, north = result.seat_wins
        low, high = share_interval(south, 0, south + north)
        print_row(game, south, result.draws, north, _score(south, result), f"{low:.0%} to {high:.0%}")


def ladder(numbers: list[int], games: int) -> None:
    pairs = list(pairwise(["greedy", "bot1", "bot2", "bot3"]))
    print_heading("game", *(f"{upper} against {lower}" for lower, upper in pairs))
    for game in numbers:
        print_row(game, *(_record(match(game, [upper, lower], games=games)) for lower, upper in pairs))


def _openings(game: int, count: int) -> Iterator[Duel]:
    """Positions from 4 to 13 turns into games between weak bots."""
    for seed in range(count):
        position, stream = deal(game, seed), Stream(seed)
        assert isinstance(position, Duel)
        for _ in range(4 + seed % 10):
            position = position.play(PLAYERS["bot2"](position, stream.next()))
        if position.outcome == "playing":
            yield position


def speed(numbers: list[int], games: int) -> None:
    titles = ("`bot`: ms", "plies", "`bot5`: ms", "plies", "million nodes a second")
    print_heading("game", *titles, "`solve` at the start: moves", "seconds", "million nodes a second")
    for game in numbers:
        cells: list[object] = []
        for name, count in (("bot", 40), ("bot5", 5)):
            runs = [timed(think, position, 0, LEVELS[name]) for position in _openings(game, count)]
            thoughts, seconds = [thought for thought, _ in runs], sum(took for _, took in runs)
            depth = sum(thought.depth for thought in thoughts) / len(thoughts)
            cells += [milliseconds(seconds / len(thoughts)), f"{depth:.1f}"]
        cells.append(f"{sum(thought.nodes for thought in thoughts) / seconds / 1e6:.1f}")
        start = deal(game, 0)
        assert isinstance(start, Duel)
        solve_duel(start, Limits(None), 1)  # to load the kernel
        result, seconds = timed(solve_duel, start, Limits(None))
        print_row(game, *cells, result.looked_ahead, f"{seconds:.1f}", f"{result.nodes / seconds / 1e6:.1f}")


def puzzles(numbers: list[int], games: int) -> None:
    print_heading("game", *GRADES)
    next(generate(1, "easy"))  # to load the kernels
    for game in numbers:
        print_row(game, *(f"{timed(list, generate(game, grade, count=5))[1] / 5:.2f}" for grade in GRADES))


PARTS: dict[str, Callable[[list[int], int], None]] = {
    part.__name__: part for part in (strength, seats, ladder, speed, puzzles)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--game", type=int, choices=(1, 4, 18, 48), action="append", help="all by default")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments.game or [1, 4, 18, 48], arguments.games)
