"""The computer players of the games with hidden cards."""

import math
from collections.abc import Callable
from itertools import islice
from typing import Any

from puzzles.errors import OptionError, PositionError
from puzzles.games.game52.closed import Closed52
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Move65
from puzzles.seeds import Stream
from solver.kernels.tally import VALUE
from solver.players.trials import WHOLE_GAME, Trials

Closed = Closed65 | Closed52

_MOST_LISTED = 2000  # a board rich in lines has too many clusters to list
_MOST_REMOVALS = 64
_ROLLOUTS = {65: 2000, 52: 2000}  # for one move
# Among several players of game 65, a move's effect fades in a few turns and the rest is only noise.
_HORIZON = 4
_SHORT_PER_WHOLE = 8


def candidates(position: Closed) -> list[Any]:
    """The legal moves; of very many takes and shifts, the largest."""
    moves: list[Any] = list(islice(position.legal_moves(), _MOST_LISTED))
    if not moves and isinstance(position, Closed52) and position.stock:
        raise PositionError("the top card of the stock is not known: write it into the position", "stock")
    removals = sorted((move for move in moves if isinstance(move, Move65)), key=lambda m: -_gain(position, m))
    return removals[:_MOST_REMOVALS] + [move for move in moves if not isinstance(move, Move65)]


def _gain(position: Closed, move: Any) -> int:
    """What a move is worth at once."""
    if isinstance(position, Closed65):
        return sum(bool(position.grid.at[cell]) for cell in move.group) if isinstance(move, Move65) else 0
    # Alone, a card must be lifted to get home. Among several, a lifted card may end in the hand.
    return (move.lift is not None) * (1 if position.players == 1 else -1)


def _choices(seen: Closed) -> list[Any]:
    if moves := candidates(seen):
        return moves
    raise OptionError("the game is over, so there is no move to choose")


def greedy(seen: Closed, seed: int) -> Any:
    """The move that gains most at once. Chance settles a tie, and so the card to turn."""
    return max(Stream(seed).shuffled(_choices(seen)), key=lambda move: _gain(seen, move))


def sampler(seen: Closed, seed: int) -> Any:
    """The move whose rollouts end best. Each round drops the worse half, to spend more on the rest."""
    stream = Stream(seed)
    moves = _choices(seen)
    if len(moves) == 1:
        return moves[0]
    several = seen.game == Closed65.game and seen.players > 1
    trials = Trials(seen, moves, stream.next(), _HORIZON if several else WHOLE_GAME)
    rounds = math.ceil(math.log2(len(moves)))
    rollouts = _ROLLOUTS[seen.game] * (_SHORT_PER_WHOLE if several else 1)
    rows = list(range(len(moves)))
    while len(rows) > 1:
        trials.run(rows, max(1, rollouts // (rounds * len(rows))))
        rows = sorted(rows, key=lambda row: -trials.tally[row, VALUE])[: (len(rows) + 1) // 2]
    return moves[rows[0]]


PLAYERS: dict[str, Callable[[Any, int], Any]] = {"greedy": greedy, "sampler": sampler, "bot": sampler}
