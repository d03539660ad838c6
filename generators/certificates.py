"""Checking a certificate. Nothing in it is believed: it is worked out again, and made again."""

from collections.abc import Mapping
from typing import Any

from generators.daily import daily_request, first_puzzle
from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from puzzles.errors import InputError, RecordError, quoted
from puzzles.language import say
from solver.limits import LimitReachedError, Limits
from solver.verification.report import Verification


def check_certificate(record: Mapping[str, Any], limits: Limits) -> Verification:
    """The report on a puzzle of any game."""
    report = Verification()
    try:
        claimed = Puzzle.from_json(record)
        recipe = recipe_of(claimed.game, claimed.method)
        if claimed.seed is not None:
            recipe.completed(claimed.request)
        recipe.check(claimed, limits, report)
        # A logic puzzle stands on what it states, so that its generator can be replaced.
        if report.valid and claimed.logic is None:
            _check_origin(claimed, limits)
    except InputError as error:
        report.problems.append(str(error))
    except LimitReachedError as error:
        report.unproved.append(say("generators.not_made_again", limit=error.limit))
    return report


def _check_origin(claimed: Puzzle, limits: Limits) -> None:
    """A recipe gives only what meets the grade's standard, so this checks that too."""
    if claimed.date is None:
        made = recipe_of(claimed.game, claimed.method).puzzle_at(claimed.request, claimed.index or 0, limits)
        origin: str = say("generators.origin", seed=claimed.request.seed, index=quoted(claimed.index))
    else:
        request = daily_request(claimed.date, claimed.game, claimed.series, claimed.method)
        made, origin = first_puzzle(request, limits), claimed.date
    if made is None or (made.position, made.moves) != (claimed.position, claimed.moves):
        raise RecordError(say("generators.other_puzzle", origin=origin))
    if (made.request, made.index) != (claimed.request, claimed.index):
        raise RecordError(say("generators.other_request", origin=origin))
