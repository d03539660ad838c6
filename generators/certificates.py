"""Checking a certificate. Nothing in it is believed: the position is counted again, and made again."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from generators.certify import certify, puzzle_at
from generators.counting import count_of
from generators.daily import daily_request, first_puzzle
from generators.puzzle import Puzzle
from puzzles.errors import InputError, RecordError, quoted
from puzzles.grades import grade_of
from solver.limits import Limits
from solver.verification.fields import winning_moves
from solver.verification.report import Verification

_ROUNDING = 1e-12  # relative: releases may add up a chance in different orders


class _OutOfTimeError(Exception):
    pass


def is_certificate(record: Mapping[str, Any]) -> bool:
    """Any one mark is enough, so that removing a key cannot pass the rest off as a plain result."""
    return "generator" in record or ("moves" in record and any(key in record for key in ("grade", "luck")))


def check_certificate(record: Mapping[str, Any], limits: Limits, *, remake: bool = True) -> Verification:
    """Without `remake` it takes milliseconds, but the seed, the index and the date go unchecked."""
    report = Verification(checked_by="recount")
    try:
        claimed = Puzzle.from_json(record)
        winning_moves(claimed.position, record["moves"])
        report.problems += _false_figures(record, claimed)
        if remake and not report.problems:
            _check_origin(claimed, limits)
    except InputError as error:
        report.problems.append(str(error))
    except _OutOfTimeError:
        report.unproved.append("the puzzle was not made again from its seed: the time limit was reached")
    return report


def _false_figures(record: Mapping[str, Any], claimed: Puzzle) -> Iterator[str]:
    count = count_of(claimed.position)
    if count is None:
        raise RecordError("the position is larger than any that the generator counts")
    actual = certify(count, claimed.request, claimed.index).to_json()
    actual["grade"] = grade_of(count.luck)
    if record["moves"] != actual.pop("moves"):
        yield "the moves win, but are not the solution that the generator gives"
    pairs = [(f"players.{name}", record["players"][name], value) for name, value in actual["players"].items()]
    pairs += [(key, record.get(key), value) for key, value in actual.items() if key != "players"]
    for key, stated, value in pairs:
        if not _agree(stated, value):
            yield f"{key} is {value!r}, not {quoted(stated)}"


def _agree(stated: Any, value: Any) -> bool:
    if isinstance(value, float):
        # Some JSON writers turn 1.0 into 1. The range keeps a huge integer from overflowing.
        return 0 <= stated <= 2 and math.isclose(stated, value, rel_tol=_ROUNDING)
    return type(stated) is type(value) and stated == value


def _check_origin(claimed: Puzzle, limits: Limits) -> None:
    """The generator emits only what meets the grade's standard, so this checks that too."""

    def watch_clock() -> None:
        if not limits.remaining:
            raise _OutOfTimeError

    if claimed.date is None:
        made = puzzle_at(claimed.request, claimed.index, watch_clock)
        origin = f"seed {claimed.request.seed} and index {quoted(claimed.index)}"
    else:
        made = first_puzzle(daily_request(claimed.date, claimed.game), watch_clock)
        origin = claimed.date
    if made is None or made.position != claimed.position:
        raise RecordError(f"this is not the puzzle that the generator makes for {origin}")
    if (made.request, made.index) != (claimed.request, claimed.index):
        raise RecordError(f"the seed, the index or what was asked is not that of {origin}")
