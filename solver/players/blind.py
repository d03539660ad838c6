"""The computer players of the games with hidden cards."""

import math
from typing import Any, Protocol

from puzzles.position import Position
from puzzles.seeds import Stream
from solver.kernels.tally import VALUE
from solver.players.trials import WHOLE_GAME, Trials

_ROLLOUTS = 2000  # for one move
_SHORT_PER_WHOLE = 8


class Judge(Protocol):
    """What the players ask of a game's back end."""

    def candidates(self, position: Any) -> list[Any]: ...
    def gain(self, position: Any, move: Any) -> int: ...
    def horizon(self, position: Any) -> int | None: ...


def greedy(backend: Judge, seen: Position, seed: int) -> Any:
    """The move that gains most at once. Chance settles a tie, and so the card to turn."""
    return max(Stream(seed).shuffled(backend.candidates(seen)), key=lambda move: backend.gain(seen, move))


def sampler(backend: Judge, seen: Position, seed: int) -> Any:
    """The move whose rollouts end best. Each round drops the worse half, to spend more on the rest."""
    moves, horizon = backend.candidates(seen), backend.horizon(seen)
    if len(moves) == 1:
        return moves[0]
    trials = Trials(seen, moves, Stream(seed).next(), horizon or WHOLE_GAME)
    rounds, rollouts = math.ceil(math.log2(len(moves))), _ROLLOUTS * (_SHORT_PER_WHOLE if horizon else 1)
    rows = list(range(len(moves)))
    while len(rows) > 1:
        trials.run(rows, max(1, rollouts // (rounds * len(rows))))
        rows = sorted(rows, key=lambda row: -trials.tally[row, VALUE])[: (len(rows) + 1) // 2]
    return moves[rows[0]]
