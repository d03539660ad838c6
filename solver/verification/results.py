"""Checking a record that `solve` printed: its form here, and its claims by the game's back end."""

from collections.abc import Mapping
from typing import Any

from puzzles.errors import InputError, RecordError, quoted
from puzzles.language import say
from puzzles.records import AMOUNT, COUNT, FLAG, TEXT, check_fields, or_null
from solver.abilities import Verifying
from solver.limits import Limits
from solver.result import FORMAT
from solver.verification.fields import LIMIT, position_in
from solver.verification.report import Verification

_RESULT_FIELDS = {
    "reason": or_null(TEXT),
    "limit": LIMIT,
    "engine": TEXT,
    "nodes": COUNT,
    "seconds": AMOUNT,
    "shortest": FLAG,
    "lower_bound": COUNT,
}


def check_result(record: Mapping[str, Any], limits: Limits) -> Verification:
    report = Verification()
    try:
        position, verdict = position_in(record, FORMAT), record.get("verdict")
        check_fields(record, _RESULT_FIELDS)
        if not isinstance(record.get("moves"), list | None):
            raise RecordError(say("claims.no_moves"))
        if verdict not in ("solvable", "unsolvable", "unknown"):
            raise RecordError(say("claims.verdict", text=quoted(verdict)))
        if record.get("shortest") and verdict != "solvable":
            raise RecordError(say("claims.no_shortest"))
        if verdict == "unknown" and not record.get("limit"):
            raise RecordError(say("claims.no_limit"))
        Verifying.required(position).check(record, position, limits, report)
    except InputError as error:
        report.problems.append(str(error))
    return report
