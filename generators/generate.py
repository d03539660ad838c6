"""A run of certified puzzles, no two alike."""

import itertools
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial

from generators.certify import puzzle_at
from generators.deals import Size
from generators.puzzle import Puzzle
from generators.request import Request
from generators.runs import check_run, new_puzzles
from generators.symmetry import likeness
from puzzles.words import counted
from solver.parallel import ordered_map

# Indexes in a row that may give no new puzzle. A request that has been met once earns more patience.
_MISSES_AT_FIRST, _MISSES_LATER = 3, 12


def generate(
    game: int,
    grade: str,
    *,
    count: int = 1,
    seed: int = 0,
    size: Size | None = None,
    cards: int | None = None,
    unique: bool = False,
    jobs: int = 1,
    **options: str | bool,
) -> Generator[Puzzle, None, None]:
    """`count` puzzles of `grade`. A longer run starts with those of a shorter one, whatever the `jobs`.

    A request that cannot be met is an `OptionError` that says what to change.
    """
    check_run(count, jobs)
    return puzzles_for(Request.checked(game, grade, seed, size, cards, unique, options), count, jobs)


def puzzles_for(
    request: Request, count: int, jobs: int = 1, made: Sequence[Puzzle] = ()
) -> Generator[Puzzle, None, None]:
    """The puzzles that follow those already `made`, until there are `count` in all."""
    if len(made) >= count:
        return
    indexes = itertools.count(made[-1].index + 1 if made else 0)
    if (jobs := min(jobs, count - len(made))) > 1:
        # Load the kernels once, rather than in every worker.
        puzzle_at(Request(request.game, "medium", 0), 0)
    with closing(ordered_map(partial(puzzle_at, request), indexes, jobs)) as results:
        yield from new_puzzles(
            results,
            count,
            key=lambda puzzle: likeness(puzzle.position),
            patience=lambda found: _MISSES_LATER if found else _MISSES_AT_FIRST,
            why_not=partial(_why_not, request),
            made=made,
        )


def _why_not(request: Request, found: int) -> str:
    noun = f"{request.grade} puzzle"
    if found:
        return f"found only {counted(found, noun)} of this kind: ask for fewer, or {request.advice}"
    return f"found no {noun} of this kind: {request.advice}"
