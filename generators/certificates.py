"""Checking a certificate. Nothing in it is believed: each claim is worked out again."""

from collections.abc import Mapping
from typing import Any

from generators.daily import daily_request, first_puzzle
from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from generators.request import LOGIC_VERSION
from puzzles.board import SIDE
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
        if claimed.method == "luck":
            recipe.completed(claimed.request)
        recipe.check(claimed, limits, report)
        if report.valid and claimed.method == "luck":
            _make_again(claimed, limits)
        elif report.valid and claimed.generator == LOGIC_VERSION:
            _check_request(claimed)
    except InputError as error:
        report.problems.append(str(error))
    except LimitReachedError as error:
        report.unproved.append(say("generators.not_made_again", limit=error.limit))
    return report


def _make_again(claimed: Puzzle, limits: Limits) -> None:
    """A recipe gives only what meets the grade's standard, so this checks that too."""
    if claimed.date is None:
        made = recipe_of(claimed.game).puzzle_at(claimed.request, claimed.index or 0, limits)
        origin: str = say("generators.origin", seed=claimed.seed, index=quoted(claimed.index))
    else:
        request = daily_request(claimed.date, claimed.game, claimed.series, claimed.method)
        made, origin = first_puzzle(request, limits), claimed.date
    if made is None or (made.position, made.moves) != (claimed.position, claimed.moves):
        raise RecordError(say("generators.other_puzzle", origin=origin))
    if (made.request, made.index) != (claimed.request, claimed.index):
        raise RecordError(say("generators.other_request", origin=origin))


def _check_request(claimed: Puzzle) -> None:
    """As much of a puzzle's origin as can be checked without its generator."""
    grid, asked = claimed.position.grid, claimed.asked
    technique = claimed.logic.technique if claimed.logic else None
    parts = (asked.size, grid.size), (asked.cards, len(grid.cards())), (asked.technique, technique)
    if any(wanted not in (None, found) for wanted, found in parts) or (
        asked.full and len(grid.cells()) < SIDE**2
    ):
        raise RecordError(say("logic.not_as_asked"))
    if claimed.date is not None and claimed.request != daily_request(
        claimed.date, claimed.game, claimed.series, "logic"
    ):
        raise RecordError(say("generators.other_request", origin=claimed.date))
