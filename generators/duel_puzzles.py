"""A run of certified puzzles of a game for two, no two alike."""

import itertools
from collections.abc import Generator

from generators.duel_certificates import check_duel_certificate, is_duel_certificate
from generators.duel_finder import puzzle_at
from generators.duel_puzzle import DuelPuzzle
from generators.duel_request import DuelRequest
from puzzles.errors import OptionError, quoted
from puzzles.words import counted
from solver.defaults import MEMORY_LIMIT
from solver.limits import Limits

__all__ = ["DuelPuzzle", "check_duel_certificate", "generate_duel_puzzles", "is_duel_certificate"]

_MOST_MISSES = 500  # games in a row that may hold no new puzzle


def generate_duel_puzzles(
    game: int,
    grade: str | None,
    *,
    count: int = 1,
    seed: int = 0,
    moves: int | None = None,
    **options: str | bool,
) -> Generator[DuelPuzzle, None, None]:
    """`count` puzzles of `grade`, or of so many `moves`. A longer run starts with those of a shorter one.

    A request that cannot be met is an `OptionError` that says what to change.
    """
    if type(count) is not int or count < 0:
        raise OptionError(f"count must be a whole number from 0 up, not {quoted(count)}")
    return _puzzles(DuelRequest.checked(game, grade, moves, seed, options), count)


def _puzzles(request: DuelRequest, count: int) -> Generator[DuelPuzzle, None, None]:
    codes: set[str] = set()
    indexes, misses = itertools.count(), 0
    while len(codes) < count:
        puzzle = puzzle_at(request, next(indexes), Limits(None, MEMORY_LIMIT))
        if puzzle and puzzle.code not in codes:
            codes.add(puzzle.code)
            misses = 0
            yield puzzle
        elif (misses := misses + 1) == _MOST_MISSES:
            changes = [f"leave out {name}={value}" for name, value in request.options]
            raise OptionError(
                f"found {counted(len(codes), f'{request.grade} puzzle')}, and then none in {misses} games: "
                + ", or ".join([*changes, "pick another grade"])
            )
