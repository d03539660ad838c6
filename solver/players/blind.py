"""The computer players of the games with hidden cards. They try moves on random deals of the unseen cards."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from puzzles.position import Position
from puzzles.seeds import Stream
from solver.abilities import CompiledRollouts, HiddenCards
from solver.kernels.bits import signed
from solver.kernels.chance import VALUE
from solver.limits import Limits

WHOLE_GAME = 64  # as a horizon, in turns


class Trials:
    """The sums of the rollouts of some moves. It uses this thread's workspace until the next one is made."""

    def __init__(
        self, position: Position, moves: Sequence[Any], seed: int, horizon: int = WHOLE_GAME
    ) -> None:
        self.workspace = CompiledRollouts.required(position).rollouts.reused(position)
        self.workspace.propose(position, moves, horizon)
        self.workspace.memory["trial"]["stream"]["state"] = signed(seed)
        self.tally = np.zeros((len(moves), 4), np.int64)

    def run(self, rows: Sequence[int], samples: int) -> None:
        """Try the moves with these numbers, all on the same new samples."""
        self.workspace.roll_out(np.array(rows, np.int64), self.tally, samples)


_ROLLOUTS = 2000  # for one move
_SHORT_PER_WHOLE = 8
COUNT_WORK = 75_000_000  # for one move, of `bot` or of advice; in game 52 it counts twelve astray cards


def greedy(backend: HiddenCards, seen: Position, seed: int) -> Any:
    """The move that gains most at once. Chance settles a tie, and so the card to turn."""
    return max(Stream(seed).shuffled(backend.candidates(seen)), key=lambda move: backend.gain(seen, move))


def sampler(backend: HiddenCards, seen: Position, seed: int) -> Any:
    """The move whose rollouts end best."""
    return _best_sampled(seen, backend.candidates(seen), backend.horizon(seen), seed)


def bot(backend: HiddenCards, seen: Position, seed: int) -> Any:
    """The move with the best chance of a win, where the game can tell. Rollouts settle a tie."""
    moves, limits = backend.candidates(seen), Limits(None, work=COUNT_WORK)
    if len(moves) > 1 and (chances := backend.chances(seen, moves, limits)):
        best = max(merits := chances.merits)
        moves = list(compress(moves, (each == best for each in merits)))
    return _best_sampled(seen, moves, backend.horizon(seen), seed)


def _best_sampled(seen: Position, moves: list[Any], horizon: int | None, seed: int) -> Any:
    """Each round drops the worse half, to spend more on the rest."""
    if len(moves) == 1:
        return moves[0]
    trials = Trials(seen, moves, Stream(seed).next(), horizon or WHOLE_GAME)
    rounds, rollouts = math.ceil(math.log2(len(moves))), _ROLLOUTS * (_SHORT_PER_WHOLE if horizon else 1)
    rows = list(range(len(moves)))
    while len(rows) > 1:
        trials.run(rows, max(1, rollouts // (rounds * len(rows))))
        rows = sorted(rows, key=lambda row: -trials.tally[row, VALUE])[: (len(rows) + 1) // 2]
    return moves[rows[0]]
