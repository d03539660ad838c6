"""An estimate of `luck` from seeded playouts."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzles.position import Position
from puzzles.seeds import Stream
from solver.backend import backend_of
from solver.engines.dfs import loaded
from solver.intervals import share_interval
from solver.kernels.pages import new_pages
from solver.kernels.playouts import play_at_random
from solver.limits import Limits
from solver.players.roster import random_player

PLAYOUTS = 20_000
_PLAYOUTS_BY_RULES = 300  # the referee is some thousand times slower than a kernel
_MOST_COUNTED = 5000
CONFIDENCE = 0.999
_SEED = 1


class Sample(NamedTuple):
    first_moves: int | None  # None if there were too many to count
    playouts: int
    wins: int

    @property
    def interval(self) -> tuple[float, float]:
        return share_interval(self.wins, 0, self.playouts, CONFIDENCE)


def sample(position: Position, limits: Limits, playouts: int = PLAYOUTS) -> Sample:
    """As many of the playouts as the limits allow."""
    if backend_of(position).space is None:
        return _sample_by_rules(position, limits, min(playouts, _PLAYOUTS_BY_RULES))
    tally = np.zeros(3, np.int64)
    pages = new_pages(2, max(playouts, 1))
    loaded(position).run(play_at_random, pages, tally, playouts, _SEED, limits=limits)
    first_moves, played, wins = tally.tolist()
    return Sample(first_moves if first_moves >= 0 else None, played, wins)


def _sample_by_rules(position: Position, limits: Limits, playouts: int) -> Sample:
    """A win is one of the player to move."""
    first_moves = sum(1 for _ in islice(position.legal_moves(), _MOST_COUNTED))
    stream, played, wins = Stream(_SEED), 0, 0
    while played < playouts and limits.remaining:
        game = position
        while game.outcome == "playing" and limits.remaining:
            game = game.play(random_player(game, stream.next()))
        if game.outcome != "playing":
            played += 1
            wins += position.turn in game.winners
    return Sample(None if first_moves == _MOST_COUNTED else first_moves, played, wins)
