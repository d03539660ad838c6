"""Checking an explanation: its steps by the game's plain checker, and a search's verdict as any other."""

from collections.abc import Mapping
from typing import Any

from puzzles.errors import InputError, RecordError, quoted
from puzzles.language import say
from puzzles.position import Position
from puzzles.records import COUNT, FLAG, LIST, TEXT, check_fields, field_in, list_of, one_of
from solver.abilities import Reasoning
from solver.advice.explanation import FORMAT, KIND
from solver.limits import Limits
from solver.verification.fields import position_in, winning_moves
from solver.verification.report import Verification
from solver.verification.results import check_result

_CONCLUSIONS = {"solvable": "solved", "unsolvable": "lost"}
_FIELDS = {"kind": one_of(KIND), "text": TEXT, "forced": list_of(list_of(TEXT)), "free": list_of(TEXT)}


def is_explanation(record: Mapping[str, Any]) -> bool:
    """Any one mark is enough, so that removing a key cannot pass the rest off as a plain result."""
    steps = record.get("steps")
    has_steps = isinstance(steps, list) and any(isinstance(step, Mapping) for step in steps)
    return record.get("kind") == KIND or "complete" in record or has_steps


def check_explanation(record: Mapping[str, Any], limits: Limits) -> Verification:
    try:
        position = position_in(record, FORMAT)
        check_fields(record, _FIELDS)
        _check_steps(record, position)
    except InputError as error:
        return Verification([str(error)])
    return Verification(checked_by="steps") if record["complete"] else check_result(record, limits)


def _check_steps(record: Mapping[str, Any], position: Position) -> None:
    rules, steps = Reasoning.of(position), field_in(record, "steps", LIST)
    complete, level = field_in(record, "complete", FLAG), field_in(record, "level", COUNT)
    verdict = field_in(record, "verdict", one_of(*_CONCLUSIONS, "unknown"))
    if not rules:
        if steps or complete or level or record.get("forced"):
            raise RecordError(say("advice.check.no_rules"))
        return
    if verdict == "solvable":
        winning_moves(position, record.get("moves"))
    elif record.get("moves") not in (None, []):
        raise RecordError(say("advice.check.moves", verdict=verdict))
    found = rules.checker(position).check(
        steps, record["moves"] if complete and verdict == "solvable" else None
    )
    if found.problem:
        raise RecordError(found.problem)
    if (complete or found.conclusion == "lost") and found.conclusion != _CONCLUSIONS.get(verdict, "nothing"):
        raise RecordError(say(f"advice.check.{found.conclusion or 'open'}", verdict=verdict))
    if level != found.level:
        raise RecordError(say("advice.check.level", level=found.level, stated=level))
    for group in record.get("forced", ()):
        if frozenset(group) not in found.forced:
            raise RecordError(say("advice.check.forced", cells=quoted(" ".join(group))))
