"""The model players that grade puzzles, as players of any open solitaire.

`solver.analysis.player_models` defines them, and counts the exact chance that each wins.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from puzzles.position import Position
from puzzles.seeds import Stream
from solver.backend import Player, backend_of
from solver.defaults import MEMORY_LIMIT
from solver.engines.dfs import depth_first
from solver.kernels.deal import Technique
from solver.limits import Limits

MOST_MOVES = 5000  # a board rich in lines has too many to list


def greedy(seen: Position, seed: int) -> Any:
    return min(Stream(seed).shuffled(list(_moves(seen))), key=lambda move: seen.play(move).shortfall)


def looking_ahead(furthest: int, seen: Position, seed: int) -> Any:
    """The first move of a shuffle that passes is an even pick among them. If none does, it looks less far."""
    moves = Stream(seed).shuffled(list(_moves(seen)))
    safe = (move for far in range(furthest, 0, -1) for move in moves if _looks_safe(seen.play(move), far))
    return next(safe, moves[0])


def _moves(position: Position) -> Iterator[Any]:
    return islice(position.legal_moves(), MOST_MOVES)


def _looks_safe(position: Position, far: int) -> bool:
    """Whether the move to `position` starts a win, or so many moves that are all careful."""
    if position.is_solved:
        return True
    if _has_stranded_card(position):
        return False
    return any(far == 1 or _looks_safe(position.play(move), far - 1) for move in _moves(position))


def _has_stranded_card(position: Position) -> bool:
    """Only a game with a kernel knows of such cards."""
    if backend_of(position).space is None:
        return False
    return bool(depth_first(position, Limits(None, MEMORY_LIMIT, work=0), Technique.STRANDED).doomed)


MODELS: dict[str, Player] = {
    "greedy": greedy,
    "careful": partial(looking_ahead, 1),
    "lookahead2": partial(looking_ahead, 2),
    "lookahead3": partial(looking_ahead, 3),
}
