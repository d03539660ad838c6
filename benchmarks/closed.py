"""The games with hidden cards, and best scores: python -m benchmarks.closed alone|seats|verdicts|scores"""

import argparse
import statistics
from typing import Any, get_args

from benchmarks.measure import median_and_most, milliseconds, print_heading, print_row, timed
from generators.deals import deal
from opencards.play.matches import match
from opencards.surveys.survey import player_stats
from opencards.verification import verify
from solver.analysis.best_score import BestScore
from solver.analysis.intervals import share_interval
from solver.defaults import Verdict
from solver.solve import solve

Cases = list[tuple[int, dict[str, Any]]]

SEED = 1
ALONE: Cases = [(65, {"face": "down"}), (52, {"face": "down"}), (52, {"face": "stock"})]
SEATS: Cases = [(65, {}), (52, {}), (52, {"scoring": "values"})]
VERDICTS: Cases = [
    (65, {"face": "down"}),
    (65, {"face": "down", "crossing": "single"}),
    (65, {"face": "down", "size": "5x5"}),
    (65, {"face": "down", "cards": 24}),
    (52, {"face": "down"}),
    (52, {"face": "down", "chain": "yes"}),
]
SCORES: Cases = [
    (52, {}),
    (65, {"size": "4x4"}),
    (65, {"cards": 24}),
    (65, {"size": "8x4", "crossing": "single", "removal": "forced"}),
]


def _name(game: int, options: dict[str, Any]) -> str:
    return " ".join([str(game), *(f"{name}={value}" for name, value in options.items())])


def _share(count: int, games: int) -> str:
    low, high = share_interval(count, 0, games)
    return f"{count / games:.1%} ({low:.1%} to {high:.1%})"


def alone(games: int, only: int | None) -> None:
    print_heading("game", "player", "wins", "mean score")
    for game, options in _chosen(ALONE, only):
        data = player_stats(
            game, ["random", "greedy", "sampler"], deals=games, seed=SEED, **options
        ).to_json()
        for row in [*data["players"], {"name": "all-seeing", **data["solver"]}]:
            wins = "{:.1%} ({:.1%} to {:.1%})".format(row["win_rate"], *row["win_interval"])
            score = "{:.2f} ({:.2f} to {:.2f})".format(row["mean_score"], *row["score_interval"])
            print_row(_name(game, options), row["name"], wins, score)


def seats(games: int, only: int | None) -> None:
    print_heading("game", "sampler wins", "greedy wins", "draws", "mean scores", "wins by seat", "ms a game")
    for game, options in _chosen(SEATS, only):
        match(game, ["sampler", "greedy"], games=1, **options)
        result, seconds = timed(match, game, ["sampler", "greedy"], games=games, seed=SEED, **options)
        print_row(
            _name(game, options),
            *(_share(wins, games) for wins in result.wins),
            result.draws,
            " to ".join(f"{total / games:.1f}" for total in result.total_scores),
            " to ".join(map(str, result.seat_wins)),
            milliseconds(seconds / games),
        )


def verdicts(games: int, only: int | None) -> None:
    print_heading("deals", "solvable", "unsolvable", "unknown", "median ms", "slowest ms")
    for game, options in _chosen(VERDICTS, only):
        results, seconds = _solved(game, options, games, best_score=False)
        found = [result.verdict for result in results]
        print_row(_name(game, options), *map(found.count, get_args(Verdict)), *median_and_most(seconds))


def scores(games: int, only: int | None) -> None:
    print_heading("deals", "lost", "proved", "verified", "mean best score", "median ms", "slowest ms")
    for game, options in _chosen(SCORES, only):
        results, seconds = _solved(game, options, games, best_score=True)
        lost: list[BestScore] = [result for result in results if result.verdict != "solvable"]
        print_row(
            _name(game, options),
            len(lost),
            sum(result.best_score_proved for result in lost),
            sum(verify(result, time_limit=10).valid for result in lost),
            f"{statistics.mean(result.best_score for result in lost):.2f}" if lost else "-",
            *median_and_most(
                [each for each, result in zip(seconds, results, strict=True) if result in lost] or seconds
            ),
        )


def _solved(
    game: int, options: dict[str, Any], deals: int, best_score: bool
) -> tuple[list[Any], list[float]]:
    """The results for the seeds from 0 on, within 10 seconds each, and their processor time."""
    positions = (deal(game, seed, **options) for seed in [0, *range(deals)])  # The first loads the kernels.
    _, *runs = (timed(solve, each, best_score=best_score, time_limit=10) for each in positions)
    return [result for result, _ in runs], [seconds for _, seconds in runs]


def _chosen(cases: Cases, only: int | None) -> Cases:
    return [case for case in cases if only in (None, case[0])]


def main() -> None:
    tables = {table.__name__: table for table in (alone, seats, verdicts, scores)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--game", type=int, choices=(65, 52), help="only the rows of this game")
    arguments = parser.parse_args()
    tables[arguments.table](arguments.games, arguments.game)


if __name__ == "__main__":
    main()
