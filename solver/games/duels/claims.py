"""Checking what `solve` said of a game for two. Nothing is believed: each claim is proved again."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from puzzles.errors import RecordError, quoted
from puzzles.games.duels.referee import RESIGN, Duel, Step
from puzzles.language import say
from puzzles.records import check_types
from solver.games.duels.proofs import MOST_MOVES, Prover, Proving, RefereeProver, hardest_case, plies_of
from solver.games.duels.result import DuelResult
from solver.limits import LimitReachedError, Limits
from solver.verification.fields import read_moves
from solver.verification.report import Verification

Proof = Callable[[Prover], None]  # it raises a `RecordError` if the claim is false

_MOST_LINES_FOR_THE_REFEREE, _MOST_MOVES_FOR_THE_REFEREE = 1500, 20_000


def check_claims(record: Mapping[str, Any], position: Duel, limits: Limits, report: Verification) -> None:
    verdict = record["verdict"]
    check_types(DuelResult, {key: value for key, value in record.items() if key != "moves"})
    within, ahead = number_in(record, "within", 1), number_in(record, "looked_ahead", 0) or 0
    if within is not None and ahead > within:
        raise RecordError(say("claims.looks_too_far", count=ahead, within=within))
    if position.outcome != "playing":
        _check_finished_game(record, position)
        report.checked_by = "referee"
    elif verdict == "solvable":
        _check_best_play(record, position, limits, report)
    else:
        _refuse(record, "moves", "wins_in", "gain", "witness")
        if verdict == "unknown":
            _refuse(record, "loses_in")
        if position.WON_ON_SCORE:
            _refuse(record, "looked_ahead")
            if verdict == "unsolvable":
                raise RecordError(say("claims.has_best_move", game=position.game))
        else:
            _check_no_win(record, position, limits, report)


def number_in(record: Mapping[str, Any], key: str, least: int, most: int = MOST_MOVES) -> int | None:
    number = record.get(key)
    if number is not None and not least <= number <= most:
        raise RecordError(say("claims.bad_value", key=key, text=quoted(number)))
    return number


def _refuse(record: Mapping[str, Any], *keys: str) -> None:
    for key in keys:
        value = record.get(key)
        if value not in (None, []) and not (key == "looked_ahead" and value == 0):
            raise RecordError(say("claims.foreign_key", key=key, verdict=record["verdict"]))


def _check_finished_game(record: Mapping[str, Any], position: Duel) -> None:
    won = position.winners == (position.mover,)
    expected = ("solvable", 0) if won else ("unsolvable", None)
    if (record["verdict"], number_in(record, "wins_in", 0)) != expected:
        raise RecordError(say("claims.has_won" if won else "claims.has_not_won"))
    _refuse(record, "moves", "loses_in", "gain", "witness")


def _check_best_play(record: Mapping[str, Any], position: Duel, limits: Limits, report: Verification) -> None:
    _refuse(record, "loses_in", "witness", "wins_in" if position.WON_ON_SCORE else "gain")
    key = "looked_ahead" if position.WON_ON_SCORE else "wins_in"
    moves, within = number_in(record, key, 1), record.get("within")
    if moves is None:
        raise RecordError(say("claims.no_length", key=key))
    if record.get("looked_ahead", moves) != moves:
        raise RecordError(say("claims.looks_ahead", moves=moves, count=moves))
    if within is not None and (moves != within if position.WON_ON_SCORE else moves > within):
        raise RecordError(say("claims.beyond_within", key=key, count=moves, within=within))
    proof = best_play_proof(position, moves, record.get("gain"), line_in(record, position))
    prove(position, position.mover, plies_of(position, moves), proof, limits, report)


def _check_no_win(record: Mapping[str, Any], position: Duel, limits: Limits, report: Verification) -> None:
    loses_in, ahead = number_in(record, "loses_in", 1), record.get("looked_ahead") or 0
    if loses_in is not None:
        prove(position, 1 - position.mover, 2 * loses_in, _length_proof(2 * loses_in), limits, report)
        return
    if record["verdict"] == "unsolvable":
        ahead = record.get("within")
        if ahead is None:
            raise RecordError(say("claims.no_horizon"))

    def proof(prover: Prover) -> None:
        # From the shortest up, because a deep search can take long to come upon a short win.
        for moves in range(1, ahead + 1):
            if prover.wins_within(plies_of(position, moves)):
                raise RecordError(say("claims.win_within", count=ahead, moves=moves))

    if ahead:
        prove(position, position.mover, plies_of(position, ahead), proof, limits, report)


def line_in(record: Mapping[str, Any], position: Duel) -> list[Step]:
    line = read_moves(position, record.get("moves"))
    if RESIGN in line:
        raise RecordError(say("claims.resigning"))
    return line


def _length_proof(plies: int) -> Proof:
    def proof(prover: Prover) -> None:
        for fewer in range(2 - plies % 2, plies, 2):
            if prover.wins_within(fewer):
                raise RecordError(say("claims.quicker", count=(fewer + 1) // 2))
        if not prover.wins_within(plies):
            raise RecordError(say("claims.not_forced", count=(plies + 1) // 2))

    return proof


def best_play_proof(position: Duel, moves: int, gain: object, line: Sequence[Step]) -> Proof:
    """Replay the line at once, and return the proof that neither side can do better."""
    plies, kings, side = plies_of(position, moves), not position.WON_ON_SCORE, position.mover
    end = hardest_case(position, line).replay(line)[-1]
    may_end_early = end.outcome != "playing" and (
        not kings or len(line) == plies - 1
    )  # by the loser's own move
    if len(line) > plies or (len(line) < plies and not may_end_early):
        raise RecordError(say("claims.line_length", count=plies, stated=len(line)))
    if kings and end.winners != (side,):
        raise RecordError(say("claims.no_win"))
    value = 1 if kings else end.lead_of(side)
    if not kings and (type(gain) is not int or gain != value - position.lead_of(side)):
        raise RecordError(say("claims.line_gain", gain=value - position.lead_of(side), stated=quoted(gain)))

    def proof(prover: Prover) -> None:
        if kings:
            _length_proof(plies)(prover)
        elif (best := prover.value(plies)) != value:
            raise RecordError(say("claims.best_gain", gain=best - position.lead_of(side), stated=gain))
        with ExitStack() as played:
            for done, move in enumerate(line):
                if not prover.is_best_play(move, value, plies - done, kings):
                    raise RecordError(
                        say("claims.weak_defence" if done % 2 else "claims.weak_play", number=done + 1)
                    )
                played.enter_context(prover.after(move))

    return proof


def prove(
    position: Duel, attacker: int, plies: int, proof: Proof, limits: Limits, report: Verification
) -> None:
    """Run a proof with the referee if it looks small enough, and else with the kernel."""
    width = sum(1 for _ in position.legal_moves())
    # One side needs all its moves tried and the other mostly one, but game 48 takes more to refute a move.
    lines = width ** (plies if position.WON_ON_SCORE else plies // 2)
    best = Proving.required(position).prover
    provers: list[Callable[[Duel, int, Limits], Prover]] = [best]
    if lines <= _MOST_LINES_FOR_THE_REFEREE and best is not RefereeProver:
        provers.insert(0, partial(RefereeProver, budget=_MOST_MOVES_FOR_THE_REFEREE))
    for make in provers:
        prover = make(position, attacker, limits)
        try:
            report.checked_by = prover.name
            return proof(prover)
        except LimitReachedError as error:
            limit = error.limit
    report.checked_by = None
    report.unproved.append(say("claims.unproved", limit=limit))
    return None
