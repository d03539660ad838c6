"""The wait for advice at a real table: python -m benchmarks.table [--deals N]

Each deal is played by the advice, with its cards named as they come up. A turn's time is CPU time, and covers
all that the player waits for: the proof of a loss, the whole turn and the outlook.
"""

import argparse
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.measure import median_and_most, print_heading, print_row
from generators.deals import deal
from opencards.play.game_record import HUMAN, Game
from puzzles.games.unknown_cards import cards_by_spot, with_cards
from puzzles.position import Position
from solver.advice.best_move import advised_turn
from solver.advice.hidden import lost_for_certain

FIRST_SEED = 6355
GAMES: list[tuple[int, dict[str, Any]]] = [
    (52, {"face": "stock", "end": "stock"}),
    (52, {"face": "stock", "end": "hand"}),
    (52, {"face": "down"}),
    (65, {"face": "down"}),
]


def turn_times(real: Position) -> Iterator[float]:
    cards, shown = cards_by_spot(real), cards_by_spot(real.view())
    hidden = [spot for spot in cards if isinstance(spot, int) or not shown[spot]]
    game = Game(with_cards(real, dict.fromkeys(hidden)), (HUMAN,))
    while game.outcome == "playing":
        if spot := game.needed():
            game.name(spot, str(cards[spot]))
            continue
        started, seen = time.process_time(), game.position.view()
        lost_for_certain(seen)
        game.begin(advised_turn(seen)[0])
        yield time.process_time() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3)
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().deals)
    print_heading("game", "rules", "turns", "median ms", "slowest ms", "over a second")
    for number, rules in GAMES:
        list(turn_times(deal(number, 0, size="8x2", **rules)))  # This loads the kernels.
        times = [each for seed in seeds for each in turn_times(deal(number, seed, **rules))]
        name = ",".join(map("=".join, rules.items()))
        print_row(number, name, len(times), *median_and_most(times), sum(each > 1 for each in times))
