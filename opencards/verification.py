"""Checking any record that a command printed."""

from collections.abc import Mapping
from typing import Any

from generators.certificates import check_certificate, is_certificate
from solver.checking import Verification, check_result
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits


def verify(
    record: Any, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> Verification:
    """Check a result or a puzzle, or its JSON as a dict.

    A win is replayed, a witness checked, and a loss proved again. A puzzle is counted and made again.
    """
    limits = Limits(time_limit, memory_limit)
    data = record.to_json() if hasattr(record, "to_json") else record
    if not isinstance(data, Mapping):
        return Verification(["a record is a JSON object"])
    return (check_certificate if is_certificate(data) else check_result)(data, limits)
