"""A run of certified puzzles of a game for two, no two alike."""

import itertools
from collections.abc import Generator
from contextlib import closing
from functools import partial

from generators.duel_finder import puzzle_at
from generators.duel_puzzle import DuelPuzzle
from generators.duel_request import DuelRequest
from generators.runs import check_run, new_puzzles
from puzzles.words import counted
from solver.defaults import MEMORY_LIMIT
from solver.limits import Limits
from solver.parallel import ordered_map

_MOST_MISSES = 500  # games in a row that may hold no new puzzle


def generate_duel_puzzles(
    game: int,
    grade: str | None,
    *,
    count: int = 1,
    seed: int = 0,
    moves: int | None = None,
    jobs: int = 1,
    **options: str | bool,
) -> Generator[DuelPuzzle, None, None]:
    """`count` puzzles of `grade`, or of so many `moves`. A longer run starts with those of a shorter one.

    A request that cannot be met is an `OptionError` that says what to change.
    """
    check_run(count, jobs)
    return _puzzles(DuelRequest.checked(game, grade, moves, seed, options), count, jobs)


def _puzzles(request: DuelRequest, count: int, jobs: int) -> Generator[DuelPuzzle, None, None]:
    if not count:
        return
    with closing(ordered_map(partial(_puzzle_at, request), itertools.count(), min(jobs, count))) as results:
        yield from new_puzzles(
            results,
            count,
            key=lambda puzzle: puzzle.code,
            patience=lambda _: _MOST_MISSES,
            why_not=partial(_why_not, request),
        )


def _why_not(request: DuelRequest, found: int) -> str:
    puzzles = counted(found, f"{request.grade} puzzle")
    changes = [f"leave out {name}={value}" for name, value in request.options]
    advice = ", or ".join([*changes, "pick another grade"])
    return f"found {puzzles}, and then none in {_MOST_MISSES} games: {advice}"


def _puzzle_at(request: DuelRequest, index: int) -> DuelPuzzle | None:
    return puzzle_at(request, index, Limits(None, MEMORY_LIMIT))
