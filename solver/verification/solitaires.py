"""Testing the claims of a solitaire's result: its verdict, its length and its best score."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from puzzles.errors import InputError, RecordError, quoted
from puzzles.language import say
from puzzles.position import Position
from puzzles.records import value_in
from puzzles.witness import Witness
from solver.engines.portfolio import try_to_beat
from solver.limits import Limits
from solver.verification.fields import read_moves, winning_moves
from solver.verification.report import Verification


def check_claims(record: Mapping[str, Any], position: Position, limits: Limits, report: Verification) -> None:
    verdict, moves, witness = record["verdict"], record.get("moves"), record.get("witness")
    bound = record.get("lower_bound", 0)
    if verdict != "solvable" and moves:
        raise RecordError(say("claims.stray_win", verdict=verdict))
    if verdict != "unsolvable" and witness is not None:
        raise RecordError(say("claims.stray_witness", verdict=verdict))
    if verdict == "solvable":
        length, report.checked_by = len(winning_moves(position, moves)), report.checked_by or "replay"
        if bound > length:
            raise RecordError(say("claims.bound_above_win", text=quoted(bound), count=length))
        _check_bound(position, length if record.get("shortest") else bound, limits, report)
        for key, stricter in position.stricter_readings().items():
            _check_reading(record, key, stricter, limits, report)
    elif verdict == "unknown":
        _check_bound(position, bound, limits, report)
    elif witness is not None:
        _check_witness(position, witness)
        report.checked_by = report.checked_by or "witness"
    elif report.checked_by is None:  # The steps of an explanation may have proved it already.
        _prove_loss(position, record.get("engine"), limits, report)
    if any(str(key).startswith("best_") for key in record) and report.valid:
        _check_best_score(record, position, limits, report)


def _check_reading(
    record: Mapping[str, Any], key: str, stricter: Position, limits: Limits, report: Verification
) -> None:
    """`key` says whether the game is also won by stricter rules. Null claims nothing."""
    if record.get(key) is None:
        return
    claimed = value_in(record, key, bool)
    with suppress(InputError):
        winning_moves(stricter, record["moves"])
        if not claimed:
            report.problems.append(say("claims.wrong_reading", key=key))
        return
    found = try_to_beat(stricter, 1, record.get("engine"), limits)
    if not found.is_settled:
        report.unproved.append(say("claims.unproved", limit=found.limit))
    elif claimed != (found.verdict == "solvable"):
        report.problems.append(say("claims.wrong_reading", key=key))


def _check_witness(position: Position, written: Any) -> None:
    claimed = Witness.from_json(written)
    actual = position.witness(set(claimed.cells))
    if actual is None:
        raise RecordError(say("claims.weak_witness"))
    if actual != claimed:
        raise RecordError(say("claims.other_witness", reason=position.explain(actual)))


def _prove_loss(position: Position, claimed_by: object, limits: Limits, report: Verification) -> None:
    found = try_to_beat(position, 1, claimed_by, limits)
    if not found.is_settled:
        report.unproved.append(say("claims.loss_unproved", limit=found.limit))
        return
    report.checked_by = found.engine
    if found.verdict == "solvable":
        report.problems.append(say("claims.has_win", engine=found.engine))


def _check_bound(position: Position, bound: int, limits: Limits, report: Verification) -> None:
    if bound <= 1:
        return
    if not position.is_open_solitaire:
        raise RecordError(say("claims.foreign_key", key="shortest", verdict="solvable"))
    from solver.engines.shortest import shorter_win

    shorter = shorter_win(position, limits, bound)
    report.checked_by = report.checked_by or shorter.engine
    if shorter.verdict == "solvable":
        length = len(shorter.moves or ())
        report.problems.append(say("claims.shorter_win", bound=bound, length=length))
    elif shorter.verdict == "unknown":
        report.unproved.append(say("claims.bound_unproved", bound=bound, limit=shorter.limit))


def _check_best_score(
    record: Mapping[str, Any], position: Position, limits: Limits, report: Verification
) -> None:
    """Replay the best play, and prove its bound again. The verdict has been checked already."""
    score, proved = value_in(record, "best_score", int), value_in(record, "best_score_proved", bool)
    *earlier, end = position.replay(read_moves(position, record.get("best_moves"), "best_moves"))
    if end.outcome == "playing" and end not in earlier:
        raise RecordError(say("claims.best_unfinished"))
    if score != end.scores[0]:
        raise RecordError(say("claims.other_score", text=quoted(score), score=end.scores[0]))
    report.checked_by = report.checked_by or "replay"
    bound = record.get("best_score_bound", score if proved else None)
    least = score if proved else position.perfect_score
    if bound is None or not min(least, score) <= bound <= max(least, score):
        raise RecordError(say("claims.score_bound", text=quoted(bound)))
    floor = abs(bound - position.perfect_score)
    if floor <= (record.get("verdict") == "unsolvable"):
        return
    found = try_to_beat(position, floor, record.get("best_score_engine"), limits)
    if found.best < floor:
        report.problems.append(
            say("claims.better_score", bound=bound, engine=found.engine, score=position.score_at(found.best))
        )
    elif not found.is_settled:
        report.unproved.append(say("claims.score_unproved", limit=found.limit))
