"""Checking a record that `solve` printed. Nothing in it is believed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from puzzles.errors import InputError, NotationError, RecordError, quoted
from puzzles.games.duel import Duel
from puzzles.games.solitaire import OpenSolitaire
from puzzles.notation import parse_code
from puzzles.position import Json, Position
from puzzles.records import AMOUNT, COUNT, FLAG, INTEGER, TEXT, check_fields, one_of, or_null
from puzzles.witness import Witness
from solver.limits import Limits
from solver.result import FORMAT
from solver.solve import ask

# A loss is proved again by the first of these that did not claim it and that reaches a verdict.
# CP-SAT leads because it shares no move logic with the other two.
_PROVERS = ("cpsat", "dfs", "astar")

LIMIT = or_null(one_of("time", "memory", "work", "size"))
NO_CLAIM = "the verdict is unknown and nothing else is claimed, so nothing was checked"
_RESULT_FIELDS = {
    "reason": or_null(TEXT),
    "limit": LIMIT,
    "engine": TEXT,
    "nodes": COUNT,
    "seconds": AMOUNT,
    "shortest": FLAG,
    "lower_bound": COUNT,
}
_WITNESS_FIELDS = {"kind": TEXT, "after_compulsory_takes": FLAG}


@dataclass
class Verification:
    """`problems` are claims that are false, `unproved` those that a limit kept from being checked."""

    problems: list[str] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)
    checked_by: str | None = None  # "replay", "witness", or the engine that proved a loss again

    @property
    def valid(self) -> bool:
        return not self.problems and not self.unproved

    @property
    def claims_nothing(self) -> bool:
        """An honest `unknown` is valid, although there was nothing in it to check."""
        return self.valid and self.checked_by is None

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> Json:
        data = {"valid": self.valid, "problems": self.problems + self.unproved, "checked_by": self.checked_by}
        return data | ({"note": NO_CLAIM} if self.claims_nothing else {})


def check_result(record: Mapping[str, Any], limits: Limits) -> Verification:
    report = Verification()
    try:
        position = position_in(record, FORMAT)
        check_fields(record, _RESULT_FIELDS)
        if not isinstance(record.get("moves"), list | None):
            raise RecordError('there is no list of "moves"')
        if record.get("shortest") and record.get("verdict") != "solvable":
            raise RecordError("a win is said to be the shortest, but none is given")
        if isinstance(position, Duel):
            from solver.duels.checking import check_duel

            return check_duel(record, position, limits)
        verdict, moves, witness = record.get("verdict"), record.get("moves"), record.get("witness")
        if verdict not in ("solvable", "unsolvable", "unknown"):
            raise RecordError(f"the verdict cannot be {quoted(verdict)}")
        if verdict != "solvable" and moves:
            raise RecordError(f"the verdict is {verdict}, but a win is given")
        if verdict != "unsolvable" and witness is not None:
            raise RecordError(f"the verdict is {verdict}, but a witness of a loss is given")
        if verdict == "solvable":
            length = len(winning_moves(position, moves))
            report.checked_by = "replay"
            _check_length(position, record, length, limits, report)
        elif verdict == "unknown":
            if not record.get("limit"):
                raise RecordError("the verdict is unknown, but no limit is named that stopped the search")
            _check_bound(position, record.get("lower_bound", 0), limits, report)
        elif witness is not None:
            _check_witness(position, witness)
            report.checked_by = "witness"
        elif not isinstance(position, OpenSolitaire):
            from solver.engines.closed import prove_closed_loss

            prove_closed_loss(position, record.get("engine"), limits, report)
        else:
            _prove_loss(position, record.get("engine"), limits, report)
        if any(str(key).startswith("best_") for key in record) and report.valid:
            from solver.best_score import check_best_score

            check_best_score(record, position, limits, report)
    except InputError as error:
        report.problems.append(str(error))
    return report


def position_in(record: Mapping[str, Any], newest_format: int) -> Position:
    check_fields(record, {"format": INTEGER})
    if record.get("format", 1) not in range(1, newest_format + 1):
        raise RecordError(f"unknown format {quoted(record['format'])}: the newest known is {newest_format}")
    code = record.get("code")
    if not isinstance(code, str):
        raise RecordError('there is no "code" of a position')
    return parse_code(code)


def read_moves(position: Position, written: Any, key: str = "moves") -> list[Any]:
    """The moves that JSON lists, legal or not."""
    if not isinstance(written, list):
        raise RecordError(f'there is no list of "{key}"')
    moves = []
    for number, data in enumerate(written, 1):
        try:
            if not isinstance(data, Mapping):
                raise NotationError("a move is a JSON object")
            moves.append(position.parse_move(data))
            _check_move_types(data, moves[-1].to_json())
        except NotationError as error:
            raise NotationError(f"move {number}: {error}") from None
    return moves


def _check_move_types(stated: Mapping[str, Any], read: Mapping[str, Any]) -> None:
    """A referee may take 0, false or "" for null."""
    for key, value in stated.items():
        if value is not None and type(value) is not type(read.get(key, [])):
            raise NotationError(f'"{key}" cannot be {quoted(value)}')


def winning_moves(position: Position, written: Any) -> list[Any]:
    """The moves that JSON lists, or an `InputError` unless they win."""
    moves = read_moves(position, written)
    if not position.replay(moves)[-1].is_solved:
        raise RecordError("the moves are legal, but do not win the game")
    return moves


def _check_witness(position: Position, written: Any) -> None:
    claimed = Witness.from_json(written)
    check_fields(written, _WITNESS_FIELDS)
    actual = position.witness(set(claimed.cells))
    if actual is None:
        raise RecordError("the witness does not show that the position is lost")
    if actual != claimed:
        raise RecordError(f"the witness does not match the board, where {position.explain(actual)}")


def _prove_loss(position: Position, claimed_by: object, limits: Limits, report: Verification) -> None:
    provers = [engine for engine in _PROVERS if engine != claimed_by]
    for engine in provers:
        answer = ask(engine, position, limits if engine == provers[-1] else limits.share(0.75))
        if answer.verdict != "unknown":
            report.checked_by = engine
            if answer.verdict == "solvable":
                report.problems.append(f"the verdict is unsolvable, but {engine} finds a win")
            return
    report.unproved.append(f"the loss was not proved again: the {answer.limit} limit was reached")


def _check_length(
    position: Position, record: Mapping[str, Any], length: int, limits: Limits, report: Verification
) -> None:
    """The claims of `--shortest`."""
    bound = record.get("lower_bound", 0)
    if bound > length:
        raise RecordError(f"the lower bound cannot be {quoted(bound)}: the win has {length} moves")
    _check_bound(position, length if record.get("shortest") else bound, limits, report)


def _check_bound(position: Position, bound: int, limits: Limits, report: Verification) -> None:
    if bound <= 1:
        return
    if not isinstance(position, OpenSolitaire):
        raise RecordError("a lower bound is for the open solitaires")
    from solver.engines.astar import astar
    from solver.kernels.best_first import NEVER

    shorter = astar(position, limits, to_beat=min(bound, NEVER))
    report.checked_by = report.checked_by or "astar"
    if shorter.verdict == "solvable":
        report.problems.append(
            f"no win is said to be shorter than {bound} moves, but one has {shorter.lower_bound}"
        )
    elif shorter.verdict == "unknown":
        report.unproved.append(
            f"the bound of {bound} moves was not proved: the {shorter.limit} limit was reached"
        )
