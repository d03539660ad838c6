"""Estimates for positions that are too large to count: from random playouts, and from sweeps."""

import math
from collections.abc import Iterator
from itertools import islice
from statistics import fmean, stdev
from typing import Literal, NamedTuple

import numpy as np

from puzzles.position import Position
from puzzles.seeds import Stream
from solver.abilities import CompiledSearch
from solver.analysis.intervals import Interval, share_interval
from solver.defaults import LONGEST_GAME
from solver.engines.dfs import loaded
from solver.kernels.bits import signed
from solver.kernels.counting import LAYER, ROOM, play_at_random, sweep
from solver.kernels.deal import WON
from solver.kernels.space import new_pages
from solver.limits import Limits
from solver.players.roster import random_player

# --- An estimate of `luck` from seeded playouts.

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
    if not CompiledSearch.of(position):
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
        game, left = position, LONGEST_GAME if position.players == 1 else math.inf
        while game.outcome == "playing" and left and limits.remaining:
            game, left = game.play(random_player(game, stream.next())), left - 1
        if game.outcome != "playing" or not left:
            played += 1
            wins += position.turn in game.winners
    return Sample(None if first_moves == _MOST_COUNTED else first_moves, played, wins)


# --- Estimates of `luck` and `sequences` from independent sweeps: see `solver.kernels.counting`.

Figure = Literal["luck", "sequences"]

LAYER_WORK = 400_000  # each layer of a sweep gets about this much, so cheap layers are wide
_LAYERS = 129  # no distance is greater
_PAGE = 1 << 12
_NARROWEST, _PILOT_WIDTH = 2, 8
_LEAST_WORK = 400  # of a state
_FEWEST_SWEEPS, _ENOUGH_SWEEPS, _MOST_SWEEPS = 8, 30, {"luck": 200, "sequences": 60}
_NEAR_ENOUGH = 1.15  # the upper end of an interval over its lower end
_SEED = 1
_LEAST_REACH = 0.01  # for what is too rare to show in any sweep


class Estimate(NamedTuple):
    value: float
    interval: Interval
    playouts: int  # the states in each sweep's widest layer, summed


def estimate(
    position: Position, figure: Figure, limits: Limits, layer_work: int = LAYER_WORK
) -> Estimate | None:
    """None if the limits allow too few sweeps, or too few of them reach a win."""
    if not CompiledSearch.of(position):
        return None
    results, playouts, found = [], 0, None
    for result, widest in _sweeps(position, figure, limits, layer_work):
        results.append(result)
        playouts += widest
        if np.count_nonzero(results) >= _FEWEST_SWEEPS:
            low, high = _interval(results)
            found = Estimate(fmean(results), (low, high), playouts)
            if len(results) >= _ENOUGH_SWEEPS and high < _NEAR_ENOUGH * low:
                break
    if found and figure == "luck":
        return Estimate(min(found.value, 1.0), (min(low, 1.0), min(high, 1.0)), found.playouts)
    return found


def _sweeps(
    position: Position, figure: Figure, limits: Limits, layer_work: int
) -> Iterator[tuple[float, int]]:
    """A narrow first sweep, which is not reported, tells what a state of each layer costs."""
    widest = min(layer_work // _LEAST_WORK, int(limits.megabytes * 2**20) // (_LAYERS * ROOM * 32))
    layers, room = np.zeros(_LAYERS, LAYER), ROOM * max(widest, _PILOT_WIDTH)
    arrays = (layers, np.empty((_LAYERS, room, 2), np.int64), np.empty((_LAYERS, room)), new_pages(_PAGE))
    workspace, stream = loaded(position), Stream(_SEED)
    layers["width"] = _PILOT_WIDTH
    for number in range(1 + _MOST_SWEEPS[figure]):
        seed = signed(stream.next())
        if (
            not limits.remaining
            or workspace.run(sweep, *arrays, figure == "luck", seed, limits=limits) != WON
        ):
            return
        if number:
            yield float(layers["threshold"][0]), int(layers["visited"].max())
        else:
            widths = layer_work * (layers["visited"] + 1) // (layers["work"] + 1)
            layers["width"] = np.maximum(np.minimum(widths, widest), _NARROWEST)


def _interval(results: list[float]) -> Interval:
    """Student's, for the logarithm of the mean, and stretched upwards.

    The results are skewed: now and then one is far above the rest, and a sample that lacks such a one is
    both too low and too sure. The stretch is what log-normal results of this spread need.
    """
    from scipy.special import stdtrit

    mean, count = fmean(results), len(results)
    spread = stdev(results) / mean
    reach = stdtrit(count - 1, (1 + CONFIDENCE) / 2) * spread / math.sqrt(count)
    stretch = min(1.05 + 0.75 * spread, 2.3)
    return mean * math.exp(-reach - _LEAST_REACH), mean * math.exp(stretch * reach + _LEAST_REACH)
