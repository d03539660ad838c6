"""Checking any record that a command printed."""

from collections.abc import Mapping
from typing import Any

from generators.certificates import check_certificate
from generators.puzzle import is_certificate
from opencards.play.game_record import KIND as GAME
from opencards.play.game_record import check_game
from puzzles.calls import public
from puzzles.errors import quoted
from puzzles.language import say
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits
from solver.verification.report import Verification
from solver.verification.results import check_result, is_explanation

# These keys state facts about a position. A record with one that its own kind does not check is refused.
_OF_GAMES = {"outcome", "winners", "scores"}
_OF_EXPLANATIONS = {"complete", "conclusion", "forced", "free"}
_OF_RESULTS = {
    *("verdict", "witness", "shortest", "lower_bound", "wins_with_last_card"),
    *("best_score", "best_moves", "best_score_proved", "best_score_bound"),
    *("wins_in", "loses_in", "gain", "looked_ahead"),
}
_OF_PUZZLES = {
    *("luck", "par", "sequences", "unique", "pairings", "logic"),
    *("first_moves", "winning_first_moves", "earliest_loss", "latest_loss"),
}
_OF_PUZZLES_FOR_TWO = {"wins_in", "gain", "first_moves", "winning_first_moves"}


@public
def verify(
    record: Any, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> Verification:
    """Check a result, an explanation, a puzzle or a game, or its JSON as a dict.

    A win is replayed, a witness checked, and a loss proved again. A puzzle is counted and graded again.

    >>> opencards.verify(opencards.collection(65, "easy")[0]).valid
    True
    """
    limits = Limits(time_limit, memory_limit)
    data = record.to_json() if hasattr(record, "to_json") else record
    if not isinstance(data, Mapping):
        return Verification([say("records.no_object", text=quoted(data))])
    if not data.keys() & {"moves", "generator"} and data.keys() & {"luck", "move", "first_losing_move"}:
        return Verification([say("claims.unchecked")])
    if data.get("kind") == GAME:
        report, checked = check_game(data), _OF_GAMES
    elif is_certificate(data):
        report = check_certificate(data, limits)
        checked = _OF_PUZZLES_FOR_TWO if "length" in data else _OF_PUZZLES
    else:
        report = check_result(data, limits)
        checked = _OF_RESULTS | _OF_EXPLANATIONS if is_explanation(data) else _OF_RESULTS
    unchecked = data.keys() & (_OF_GAMES | _OF_PUZZLES | _OF_RESULTS | _OF_EXPLANATIONS) - checked
    report.problems += [say("claims.other_kind", key=key) for key in sorted(unchecked)]
    return report
