"""Checking the certificate of a puzzle for two. It is proved again, and made again from its seed."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from generators.duel_finder import is_obvious, puzzle_at
from generators.duel_puzzle import FORMAT, DuelPuzzle
from generators.duel_request import VERSION, DuelRequest
from puzzles.errors import InputError, RecordError, quoted
from puzzles.games.duel import Duel
from puzzles.games.registry import DUELS, option_named
from puzzles.records import INTEGER, TEXT, field_in
from solver.games.duels.claims import best_play_proof, line_in, prove
from solver.games.duels.proofs import Prover, plies_of
from solver.limits import LimitReachedError, Limits
from solver.verification.fields import position_in
from solver.verification.report import Verification


def is_duel_certificate(record: Mapping[str, Any]) -> bool:
    """Any one mark is enough, so that removing a key cannot pass the rest off as a plain result."""
    game = str(record.get("code")).partition(":")[0].strip()
    marks = {"generator", "grade", "length", "start", "index", "winning_first_moves"}
    return game in map(str, DUELS) and not marks.isdisjoint(record)


def check_duel_certificate(record: Mapping[str, Any], limits: Limits) -> Verification:
    report = Verification()
    try:
        claimed = _read(record)
        _prove(claimed, limits, report)
        if report.valid and puzzle_at(claimed.request, claimed.index, limits) != claimed:
            origin = f"seed {claimed.request.seed} and index {quoted(claimed.index)}"
            raise RecordError(f"this is not the puzzle that the generator makes for {origin}")
    except InputError as error:
        report.problems.append(str(error))
    except LimitReachedError as error:
        report.unproved.append(f"the puzzle was not made again: the {error.limit} limit was reached")
    return report


def _read(record: Mapping[str, Any]) -> DuelPuzzle:
    position = position_in(record, FORMAT)
    if not isinstance(position, Duel):
        raise RecordError(f"game {position.game} is not a game for two")
    if field_in(record, "generator", INTEGER) != VERSION:
        raise RecordError(f"unknown generator {quoted(record['generator'])}: the newest known is {VERSION}")
    rules = {
        name: value for name, value in position.options.items() if option_named(type(position), name).is_rule
    }
    request = DuelRequest.checked(
        position.game,
        field_in(record, "grade", TEXT),
        field_in(record, "length", INTEGER),
        field_in(record, "seed", INTEGER),
        rules | {"start": field_in(record, "start", TEXT)},
    )
    claimed = DuelPuzzle(
        position,
        tuple(line_in(record, position)),
        field_in(record, "gain", INTEGER) if position.game == 48 else None,
        sum(1 for _ in position.legal_moves()),
        request,
        field_in(record, "index", INTEGER),
    )
    for key, value in claimed.to_json().items():
        stated = record.get(key)
        if key not in ("code", "moves") and (type(stated) is not type(value) or stated != value):
            raise RecordError(f"{key} is {value!r}, not {quoted(stated)}")
    if not claimed.moves:
        raise RecordError("a puzzle has a solution of at least one move")
    return claimed


def _prove(claimed: DuelPuzzle, limits: Limits, report: Verification) -> None:
    position, plies = claimed.position, plies_of(claimed.position, claimed.length)
    best_play = best_play_proof(position, claimed.length, claimed.gain, claimed.moves)
    value = 1 if claimed.gain is None else position.lead_of(position.mover) + claimed.gain

    def proof(prover: Prover) -> None:
        best_play(prover)
        for move in islice(prover.moves_reaching(value, plies), 2):
            if move != claimed.moves[0]:
                raise RecordError(f"the first move is not the only one: {position.describe(move)} is as good")

    prove(position, position.mover, plies, proof, limits, report)
    wanted = claimed.request.standard.obvious
    if wanted not in (None, is_obvious(position, claimed.moves[0])):
        raise RecordError(f"the first move of a {claimed.grade} puzzle is {'' if wanted else 'not '}obvious")
