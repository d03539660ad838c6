"""Game 52 with the stock unseen: python -m benchmarks.blind speed|price|players [--deals N]"""

import argparse
import math
import resource
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

from benchmarks.measure import milliseconds, print_heading, print_row
from generators.deals import deal
from opencards import stats
from opencards.play.game_record import Game
from solver.analysis.intervals import NORMAL
from solver.games.game52.chances import Blind52, chances_after
from solver.limits import Limits
from solver.solve import solve

FIRST_SEED = 10**10  # that of `stats --seed 1`
SEEN_DEALS = 200_000


def unseen(ranks: int, number: int, **rules: Any) -> Any:
    position: Any = deal(52, FIRST_SEED + number, size=(8, ranks), face="stock", **rules)
    return replace(position, stock=(None,) * len(position.stock))


def chance(position: Any) -> float:
    counted = Blind52.reused(position).chances([position], Limits(None, 1024))
    assert counted, position.code
    return counted[0]


def every_layout(position: Any) -> Iterator[Any]:
    cards = position.grid.cards()
    for order in permutations(cards.values()):
        yield replace(position, grid=position.grid.changed(dict(zip(cards, order, strict=True))))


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
            started = time.process_time()
            chance(position)
            seconds.append(time.process_time() - started)
            states.append(Blind52.reused(position).nodes)
        times = map(milliseconds, (statistics.median(seconds), max(seconds)))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print_row(ranks, rules, count, f"{statistics.median_low(states):,}", *times, peak)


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
            survey = stats(52, SEEN_DEALS, seed=1, size=f"8x{ranks}", end=end).to_json()
            low, high = survey["interval"]
            seen.append(f"{100 * survey['solvable'] / SEEN_DEALS:.2f} ± {50 * (high - low):.2f}")
        for ranks in (1, 2):
            best = statistics.fmean(map(chance, every_layout(unseen(ranks, 0, end=end))))
            print_row(ranks, end, seen[ranks - 1], f"{100 * best:.3f}")
        print_row(
            3, end, seen[2], _mean([chance(unseen(3, number, end=end)) for number in range(deals)], 100)
        )


def players(deals: int) -> None:
    """Wins are too few to tell the two apart, so on three ranks each move is judged by the exact count."""
    print_heading("ranks", "deals", "wins", "chance given away, points", "`bot`'s gain in cards at home")
    for ranks, count in ((3, deals), (4, deals), (8, deals // 2)):
        old, new = ([_game(ranks, number, name) for number in range(count)] for name in ("sampler", "bot"))
        wins = [str(sum(game.position.is_solved for game in games)) for games in (old, new)]
        wasted = [_mean(list(map(_given_away, games)), 100) for games in (old, new) if ranks == 3]
        gains = [b.position.scores[0] - a.position.scores[0] for a, b in zip(old, new, strict=True)]
        print_row(ranks, count, " and ".join(wins), " and ".join(wasted), _mean(gains))


def _game(ranks: int, number: int, player: str) -> Game:
    game = Game(deal(52, FIRST_SEED + number, size=(8, ranks), face="stock"), (player,), number)
    while game.position.outcome == "playing":
        game.play(game.computer_move())
    return game


def _given_away(game: Game) -> float:
    """Its mean is how much less often the player wins than best play does."""
    lost = 0.0
    for position, move in zip(game.start.replay(game.moves), game.moves, strict=False):
        seen: Any = position.view()
        moves = list(seen.legal_moves())
        if len(moves) > 1 and (counted := chances_after(seen, moves, Limits(None, 1024))):
            lost += max(counted.after) - counted.after[moves.index(move)]
    return lost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["speed", "price", "players"])
    parser.add_argument("--deals", type=int)
    arguments = parser.parse_args()
    table, usual = {"speed": (speed, 40), "price": (price, 500), "players": (players, 120)}[arguments.table]
    table(arguments.deals or usual)
