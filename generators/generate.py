"""A run of certified puzzles, no two alike; and a user's own position as a puzzle."""

import itertools
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, cast

from generators.deals import Size
from generators.puzzle import Puzzle
from generators.recipes import recipe_of, request_for
from generators.recipes.logic import LogicRecipe
from generators.request import Request
from puzzles.calls import public
from puzzles.errors import OptionError, PositionError, check_at_least
from puzzles.games.registry import OptionValues, check_stock_in_view
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import GameName, Position
from solver.limits import Limits
from solver.parallel import ordered_map

# It is told which search for the next puzzle is starting, and how many there may be.
OnSearch = Callable[[int, int], None]


def _unwatched(number: int, most: int) -> None:
    pass


@public
def generate(
    game: GameName,
    grade: str | None = None,
    *,
    count: int = 1,
    seed: int = 0,
    size: Size | None = None,
    cards: int | None = None,
    unique: bool = False,
    moves: int | None = None,
    method: str | None = None,
    technique: str | None = None,
    full: bool = False,
    jobs: int = 1,
    **options: str | bool,
) -> Generator[Puzzle, None, None]:
    """`count` puzzles of `grade`. A longer run starts with those of a shorter one, whatever the `jobs`.

    They are logic puzzles wherever logic can serve the request: each has one solution, needs no guess, and is
    graded by its reasoning. Otherwise, or with `method="luck"`, they are graded by luck: see `Puzzle.method`.
    `technique` asks for logic puzzles whose point is that rule, and `full` for deals of both decks on the
    whole board. `size`, `cards` and `unique` are for a solitaire. In a game for two, `moves` is the puzzle's
    length. A request that cannot be met is an `OptionError` that says what to change.

    >>> [puzzle.grade for puzzle in opencards.generate(65, "easy", count=2, seed=7)]
    ['easy', 'easy']
    """
    check_at_least("count", count, 0)
    check_at_least("jobs", jobs, 1)
    shape: dict[str, Any] = {"size": size, "cards": cards, "unique": unique, "length": moves}
    request = best_request(game, grade, seed, options, method, technique=technique, full=full, **shape)
    return puzzles_for(request, count, jobs)


generate_duel_puzzles = generate  # `generate` serves every game.


@public
def certify(position: Position | str) -> Puzzle:
    """The position as a graded logic puzzle, or a `PositionError` that says why it is none.

    >>> opencards.certify("65:1R2R./..3R").grade
    'easy'
    """
    position = as_position(position)
    recipe = cast(LogicRecipe, recipe_of(position.game, "logic"))
    if not position.is_open_solitaire:
        check_stock_in_view(position.options)
        raise PositionError(say("logic.not.open"))
    request = Request.checked(position.game, "easy", None, position.options)
    return recipe.graded(position, replace(request, method="logic"), 0)


def best_request(
    game: GameName,
    grade: str | None,
    seed: int,
    options: OptionValues,
    method: str | None,
    on_search: OnSearch = _unwatched,
    **parts: Any,
) -> Request:
    """The request by `method`. If that is None, it is by logic wherever logic can serve, and else by luck."""
    if method is None and (parts.get("technique") is not None or parts.get("full")):
        method = "logic"
    if method is None:
        with suppress(OptionError):
            request = request_for(game, grade, seed, options, "logic", **parts)
            recipe = recipe_of(game, "logic")
            if recipe.is_usual(request):
                return request
            # Only a search can tell whether an unusual board or rule leaves room for such a puzzle.
            for index in range(recipe.MISSES_AT_FIRST):
                on_search(index + 1, recipe.MISSES_AT_FIRST)
                if puzzle_at(request, index):
                    return request
    return request_for(game, grade, seed, options, "luck" if method is None else method, **parts)


def puzzles_for(
    request: Request, count: int, jobs: int = 1, made: Sequence[Puzzle] = (), on_search: OnSearch = _unwatched
) -> Generator[Puzzle, None, None]:
    """The puzzles that follow those already `made`, until there are `count` in all."""
    if len(made) >= count:
        return
    recipe = recipe_of(request.game, request.method)
    indexes = itertools.count((made[-1].index or 0) + 1 if made else 0)
    if (jobs := min(jobs, count - len(made))) > 1:
        recipe.prepare(request)
    seen, found, misses = {recipe.likeness(puzzle.position) for puzzle in made}, len(made), 0
    most = recipe.MISSES_LATER if found else recipe.MISSES_AT_FIRST
    on_search(1, most)
    with closing(ordered_map(partial(puzzle_at, request), indexes, jobs)) as tries:
        for puzzle in tries:
            if puzzle and (likeness := recipe.likeness(puzzle.position)) not in seen:
                seen.add(likeness)
                found, misses, most = found + 1, 0, recipe.MISSES_LATER
                yield puzzle
                if found == count:
                    return
            elif (misses := misses + 1) == most:
                raise OptionError(recipe.why_not(request, found))
            else:
                on_search(misses + 1, most)


@lru_cache(LogicRecipe.MISSES_AT_FIRST)  # The searches that chose the method are the first of the run.
def puzzle_at(request: Request, index: int) -> Puzzle | None:
    return recipe_of(request.game, request.method).puzzle_at(request, index, Limits(None))
