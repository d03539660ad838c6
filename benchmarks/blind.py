"""Game 52 with the stock unseen: python -m benchmarks.blind speed|survey|price|strength|home [--deals N]"""

import argparse
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import Any

import numpy as np

from benchmarks.measure import median_and_most, peak_megabytes, print_heading, print_row, timed
from generators.deals import deal
from opencards import stats
from opencards.surveys.chunks import SOLVABLE, UNKNOWN
from puzzles.seeds import Stream
from solver.analysis.intervals import NORMAL
from solver.games.game52.chances import Blind52, chances_after, sampled_deal
from solver.games.game52.workspace import Space52
from solver.limits import Limits
from solver.players.blind import COUNT_WORK
from solver.players.roster import choose_move
from solver.solve import solve

FIRST_SEED = 10**10  # that of `stats --seed 1`
LIMITS = Limits(None, 64)
SEEN_DEALS = 200_000
GAMES = 16  # of `bot`, on each layout


def unseen(ranks: int, number: int, **rules: Any) -> Any:
    position: Any = deal(52, FIRST_SEED + number, size=(8, ranks), face="stock", **rules)
    return replace(position, stock=(None,) * len(position.stock))


def chance(position: Any) -> float:
    counted = Blind52.reused(position).chances([position], Limits(None))
    assert counted, position.code
    return counted[0]


def every_layout(position: Any) -> Iterator[Any]:
    cards = position.grid.cards()
    for order in permutations(cards.values()):
        yield replace(position, grid=position.grid.changed(dict(zip(cards, order, strict=True))))


def dealt(space: Space52, seed: int, count: int, at_home: int = 0) -> Any:
    deals = np.zeros((count, 3, 8, 8), np.uint8)
    space.deal_into(deals, seed, 0, {"at-home": str(at_home)})
    return deals


def solvable_and_won(seed: int, deals: int, end: str, at_home: int = 0) -> tuple[list[int], int]:
    """The seeds of the solvable full deals, and how many of those the bot's guesses win without counting."""
    space = Space52.reused(deal(52, 0, end=end))
    rows, _ = space.survey_all(dealt(space, seed, deals, at_home), LIMITS, LIMITS.work)
    assert UNKNOWN not in rows["verdict"]
    seeds, won = (seed + np.flatnonzero(rows["verdict"] == SOLVABLE)).tolist(), 0
    for each in seeds:
        position: Any = deal(52, each, face="stock", end=end, at_home=at_home)
        rate = Blind52.reused(position).rates([position], 1, LIMITS)[0].player
        won += rate.wins if rate else 0
    return seeds, won


def _mean(values: Sequence[float], scale: int = 1) -> str:
    margin = NORMAL * statistics.stdev(values) / math.sqrt(len(values))
    return f"{scale * statistics.fmean(values):.1f} ± {scale * margin:.1f}"


def speed(deals: int) -> None:
    chance(unseen(1, 0))
    print_heading("ranks", "rules", "deals", "median states", "median ms", "slowest ms", "peak MB so far")
    cases: list[tuple[int, dict[str, str], int]] = [
        (2, {}, deals),
        (3, {}, deals),
        (3, {"end": "stock"}, deals),
        (3, {"end": "stock", "chain": "yes"}, deals // 4),
        (4, {}, deals // 8),
    ]
    for ranks, rules, count in cases:
        seconds, states = [], []
        for position in (unseen(ranks, number, **rules) for number in range(count)):
            seconds.append(timed(chance, position)[1])
            states.append(Blind52.reused(position).nodes)
        times = median_and_most(seconds)
        print_row(ranks, rules, count, f"{statistics.median_low(states):,}", *times, peak_megabytes())


def price(deals: int) -> None:
    """Over every layout of one rank or two, and over a sample of three."""
    print_heading("ranks", "end", "stock seen, %", "unseen, best play, %")
    for end in ("hand", "stock"):
        start: Any = deal(52, 0, size=(8, 1), end=end)
        every_deal = [
            replace(each, stock=order) for each in every_layout(start) for order in permutations(start.stock)
        ]
        seen = [f"{100 * statistics.fmean(solve(each).verdict == 'solvable' for each in every_deal):.3f}"]
        for ranks in (2, 3):
            data = stats(52, SEEN_DEALS, seed=1, size=f"8x{ranks}", end=end).to_json()
            low, high = data["interval"]
            seen.append(f"{100 * data['solvable'] / SEEN_DEALS:.2f} ± {50 * (high - low):.2f}")
        for ranks in (1, 2):
            best = statistics.fmean(map(chance, every_layout(unseen(ranks, 0, end=end))))
            print_row(ranks, end, seen[ranks - 1], f"{100 * best:.3f}")
        print_row(
            3, end, seen[2], _mean([chance(unseen(3, number, end=end)) for number in range(deals)], 100)
        )


def survey(deals: int) -> None:
    print_heading("deals", "solvable", "won by `bot`", "deals a second of CPU")
    settings: dict[str, Any] = {"by_the_book": True, "players": ["bot"], "wins_only": True}
    stats(52, 20, at_home=12, **settings)  # It loads the kernels.
    done, seconds = timed(stats, 52, deals, seed=1, **settings)
    print_row(f"{deals:,}", done.solvable, done.cases[0].players["bot"].wins, f"{deals / seconds:,.0f}")


def home(deals: int) -> None:
    """`greedy` is far slower, so it plays a tenth of the deals."""
    print_heading("end", "at home", "all-seeing, %", "the bot's guesses, %", "`greedy`, %")
    for end, at_home in product(("stock", "hand"), (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18)):
        seeds, won = solvable_and_won(FIRST_SEED, deals, end, at_home)
        rules: dict[str, Any] = {"face": "stock", "end": end, "at_home": at_home}
        played = stats(52, deals // 10, 1, players=["greedy"], wins_only=True, **rules)
        greedy = played.cases[0].players["greedy"]
        shares = len(seeds) / deals, won / deals, greedy.wins / greedy.games
        print_row(end, at_home, *(f"{100 * share:.1f}" for share in shares))


def strength(layouts: int) -> None:
    """On four ranks. The chance that `bot` gives away in a game is, on average, its gap to best play."""
    print_heading("end", "layouts", "games", "best play, %", "`bot`, as % of that")
    for end in ("hand", "stock"):
        best, gaps = np.transpose([_best_and_gap(unseen(4, number, end=end)) for number in range(layouts)])
        part = gaps.sum() / best.sum()
        margin = NORMAL * np.std(gaps - part * best, ddof=1) / best.mean() / math.sqrt(layouts)
        share = f"{100 * (1 - part):.1f} ± {100 * margin:.1f}"
        print_row(end, layouts, layouts * GAMES, _mean(best, 100), share)


def _best_and_gap(start: Any) -> tuple[float, float]:
    turns = [turn for game in range(GAMES) for turn in _guessed_turns(start, game)]
    roots = list({each for turn in turns for each in turn} | {start})
    counted = dict(zip(roots, Blind52.reused(start).chances(roots, Limits(None)) or [], strict=True))
    given_away = sum(max(map(counted.__getitem__, turn)) - counted[turn[0]] for turn in turns)
    return counted[start], given_away / GAMES


def _guessed_turns(start: Any, seed: int) -> Iterator[list[Any]]:
    """For each choice until `bot` counts, the position that it chose, and then all that it could have."""
    position = sampled_deal(start, Stream(seed), lucky=False)
    while position.outcome == "playing":
        moves = list(position.legal_moves())
        chances = chances_after(position.view(), moves, Limits(None, work=COUNT_WORK))
        if chances and chances.exact:
            return
        chosen = position.play(choose_move(position, "bot", seed))
        after = [chosen, *map(position.play, moves)]
        yield [replace(each, stock=(None,) * len(each.stock)) for each in after]
        position = chosen


if __name__ == "__main__":
    tables = {
        "speed": (speed, 40),
        "survey": (survey, 20_000),
        "price": (price, 500),
        "strength": (strength, 24),
        "home": (home, 3000),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--deals", type=int)
    arguments = parser.parse_args()
    table, usual = tables[arguments.table]
    table(arguments.deals or usual)
