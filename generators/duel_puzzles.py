"""A run of certified puzzles of a game for two, no two alike."""

import itertools
from collections.abc import Generator
from contextlib import closing
from functools import partial

from generators.duel_finder import puzzle_at
from generators.duel_puzzle import DuelPuzzle
from generators.duel_request import DuelRequest
from generators.generate import check_run
from puzzles.errors import OptionError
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
    codes: set[str] = set()
    misses = 0
    with closing(ordered_map(partial(_puzzle_at, request), itertools.count(), min(jobs, count))) as results:
        for puzzle in results:
            if puzzle and puzzle.code not in codes:
                codes.add(puzzle.code)
                misses = 0
                yield puzzle
                if len(codes) == count:
                    return
            elif (misses := misses + 1) == _MOST_MISSES:
                found = counted(len(codes), f"{request.grade} puzzle")
                changes = [f"leave out {name}={value}" for name, value in request.options]
                advice = ", or ".join([*changes, "pick another grade"])
                raise OptionError(f"found {found}, and then none in {misses} games: {advice}")


def _puzzle_at(request: DuelRequest, index: int) -> DuelPuzzle | None:
    return puzzle_at(request, index, Limits(None, MEMORY_LIMIT))
