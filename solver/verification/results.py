"""Checking what `solve` and `explain` printed: the form and the steps here, and the verdict by the game."""

from collections.abc import Mapping
from typing import Any

from puzzles.deductions import Established
from puzzles.errors import InputError, RecordError, quoted
from puzzles.language import LANGUAGES, say, translated
from puzzles.position import Position
from puzzles.records import Count, check_types, value_in
from solver.abilities import Reasoning, Verifying
from solver.advice.explanation import KIND, Explanation
from solver.analysis.best_score import BestScore
from solver.defaults import Verdict
from solver.limits import Limits
from solver.reasoning import reason
from solver.verification.fields import position_in, winning_moves
from solver.verification.report import Verification
from solver.verification.solitaires import check_claims

_FORMAT = 1
_CONCLUSION_OF = {"solvable": "solved", "unsolvable": "lost"}


def is_explanation(record: Mapping[str, Any]) -> bool:
    """Any one mark is enough, so that removing a key cannot pass the rest off as a plain result."""
    steps = record.get("steps")
    has_steps = isinstance(steps, list) and any(isinstance(step, Mapping) for step in steps)
    return record.get("kind") == KIND or "complete" in record or has_steps


def check_result(record: Mapping[str, Any], limits: Limits) -> Verification:
    """The report on a result or an explanation, which may make every claim that a result does."""
    report = Verification()
    try:
        position = position_in(record, _FORMAT)
        _check_form(record, position)
        if is_explanation(record):
            _check_explanation(record, position, limits, report)
        check = check_claims if report.checked_by == "steps" else Verifying.required(position).check
        check(record, position, limits, report)
    except InputError as error:
        report.problems.append(str(error))
    return report


def _check_form(record: Mapping[str, Any], position: Position) -> None:
    verdict = value_in(record, "verdict", Verdict)
    check_types(BestScore, {key: value for key, value in record.items() if (key, value) != ("moves", None)})
    if record.get("shortest") and verdict != "solvable":
        raise RecordError(say("claims.no_shortest"))
    if verdict == "unknown" and not record.get("limit") and not position.has_unknown_cards:
        raise RecordError(say("claims.no_limit"))
    if verdict == "solvable" and record.get("reason") is not None:
        raise RecordError(say("claims.foreign_key", key="reason", verdict=verdict))
    readings = position.stricter_readings() if verdict == "solvable" else {}
    for key in record:
        if (
            (str(key).startswith(("lower_bound", "best_")) and not position.is_open_solitaire)
            or (str(key).startswith("blind_") and not position.has_unknown_cards)
            or (str(key).startswith("wins_with_") and key not in readings)
            or (key in ("wins_in", "loses_in", "gain", "looked_ahead") and position.players == 1)
        ):
            raise RecordError(say("claims.foreign_key", key=key, verdict=verdict))


def _check_explanation(
    record: Mapping[str, Any], position: Position, limits: Limits, report: Verification
) -> None:
    check_types(Explanation, record)
    found, verdict = _check_steps(record, position), record["verdict"]
    complete = value_in(record, "complete", bool)
    if (complete or found.conclusion == "lost") and found.conclusion != _CONCLUSION_OF.get(verdict, "none"):
        raise RecordError(say(f"claims.steps_end.{found.conclusion or 'open'}", verdict=verdict))
    if (level := value_in(record, "level", Count)) != found.level:
        raise RecordError(say("claims.level", level=found.level, stated=level))
    conclusions = _stated_conclusions(record)
    if (
        not complete
        and found.conclusion == _CONCLUSION_OF.get(verdict, "none")
        and "limit" not in conclusions
    ):
        raise RecordError(say("claims.bad_value", key="complete", text="false"))
    # Reasoning that ran out of work before its first step has settled nothing, and says no more than that.
    if "limit" in conclusions and not record["steps"] and record.get("forced") == []:
        found = Established(None, 0, free=found.free.union(*found.forced))
    if "forced" in record and sorted(map(sorted, record["forced"])) != sorted(map(sorted, found.forced)):
        raise RecordError(
            say("claims.forced", groups=sorted(" ".join(sorted(each)) for each in found.forced))
        )
    if "free" in record and sorted(record["free"]) != sorted(found.free):
        raise RecordError(say("claims.free", cells=sorted(found.free)))
    for conclusion in conclusions:
        if not _concludes(conclusion, found, record) or (
            conclusion == "several" and not _may_have_several(position, limits, report)
        ):
            raise RecordError(say("claims.conclusion", conclusion=quoted(conclusion)))
    if complete:
        report.checked_by = "steps"


def _check_steps(record: Mapping[str, Any], position: Position) -> Established:
    steps, rules = value_in(record, "steps", list), Reasoning.of(position)
    if rules is None:
        if steps or _stated_conclusions(record) - {"solvable", "unsolvable"}:
            raise RecordError(say("claims.no_rules"))
        return Established(None, 0)
    is_solution = record.get("complete") and record["verdict"] == "solvable"
    if is_solution:
        winning_moves(position, record.get("moves"))
    found = rules.checker(position).check(steps, record["moves"] if is_solution else None)
    if found.problem:
        raise RecordError(found.problem)
    return found


def _stated_conclusions(record: Mapping[str, Any]) -> set[str]:
    """Wording is free, but a text with one of our own closing sentences claims what that sentence says."""
    sentences = {
        **{name: say(f"reasoning.{name}") for name in ("lost", "solved", "several", "stuck", "limit")},
        **{name: say(f"advice.search.{name}", reason="") for name in ("solvable", "unsolvable")},
    }
    text = record.get("text", "")
    stated = {
        name
        for name, sentence in sentences.items()
        if any(translated(sentence, lang).rstrip(" .") in text for lang in LANGUAGES)
    }
    return stated | {record["conclusion"]} if record.get("conclusion") else stated


def _concludes(conclusion: str, found: Established, record: Mapping[str, Any]) -> bool:
    if conclusion in _CONCLUSION_OF:
        return bool(conclusion == record["verdict"])
    if conclusion in ("lost", "solved"):
        return conclusion == found.conclusion == _CONCLUSION_OF.get(record["verdict"])
    return not record["complete"] and (conclusion != "several" or record["verdict"] != "unsolvable")


def _may_have_several(position: Position, limits: Limits, report: Verification) -> bool:
    """The record has only one of the wins, so two are looked for again."""
    reasoner = Reasoning.required(position).reasoner(position)
    chain = reason(reasoner, time_limit=limits.seconds, stop_at_several=True)
    if not chain.complete and chain.conclusion != "several":
        report.unproved.append(say("claims.several_unproved"))
    return not chain.complete
