"""Checking any record that a command printed."""

from collections.abc import Mapping
from typing import Any

from generators.certificates import check_certificate
from generators.puzzle import is_certificate
from opencards.play.game_record import KIND as GAME
from opencards.play.game_record import check_game
from puzzles.calls import public
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits
from solver.verification.explanations import check_explanation, is_explanation
from solver.verification.report import Verification
from solver.verification.results import check_result


@public
def verify(
    record: Any, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> Verification:
    """Check a result, an explanation, a puzzle or a game, or its JSON as a dict.

    A win is replayed, a witness checked, and a loss proved again. A puzzle is counted and made again.

    >>> opencards.verify(opencards.collection(65, "easy")[0]).valid
    True
    """
    limits = Limits(time_limit, memory_limit)
    data = record.to_json() if hasattr(record, "to_json") else record
    if not isinstance(data, Mapping):
        return Verification([f"a record is one JSON object or dict, not {type(data).__name__}"])
    if (
        "moves" not in data
        and "generator" not in data
        and data.keys() & {"luck", "move", "first_losing_move"}
    ):
        return Verification(
            ["the output of analyse, hint and review is not a record that can be checked: run it again"]
        )
    if data.get("kind") == GAME:
        return check_game(data)
    if is_certificate(data):
        return check_certificate(data, limits)
    return (check_explanation if is_explanation(data) else check_result)(data, limits)
