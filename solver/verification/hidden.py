"""Testing the claims of a result whose position has unknown cards: a loss in any order, or a chance."""

import math
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from puzzles.errors import RecordError, quoted
from puzzles.language import say
from puzzles.position import Position
from puzzles.records import value_in
from puzzles.witness import Witness
from solver.abilities import HiddenCards
from solver.advice.hidden import solve_blind
from solver.analysis.blind import BlindChance, Rate, range_in_words
from solver.analysis.intervals import Interval, share_interval
from solver.limits import Limits
from solver.verification.report import Verification

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_SURE = 0.999999  # An estimate is called false only with this confidence.


def check_blind_claims(
    record: Mapping[str, Any], position: Position, limits: Limits, report: Verification
) -> None:
    verdict, witness = record["verdict"], record.get("witness")
    if record.get("moves"):
        raise RecordError(say("claims.stray_win", verdict=verdict))
    claims = _claimed_ranges(record)
    if witness is not None:
        if verdict != "unsolvable":
            raise RecordError(say("claims.stray_witness", verdict=verdict))
        claimed = Witness.from_json(witness)
        if HiddenCards.required(position).witness(position, claimed.cells) != claimed:
            raise RecordError(say("claims.weak_witness"))
    if verdict == "unknown" and not claims:
        return
    found = solve_blind(position, limits)
    report.checked_by = found.engine if witness is None else "witness"
    if verdict == "unsolvable" and found.win_possible:
        report.problems.append(say("claims.has_win", engine=found.engine))
    elif verdict == "unsolvable" and found.verdict != verdict:
        report.unproved.append(say("claims.loss_unproved", limit=limits.reached))
    for key, claim in claims.items():
        _check_range(key, claim, found.odds, report)


def _claimed_ranges(record: Mapping[str, Any]) -> dict[str, Interval]:
    claims = {}
    if record.get("blind_chance") is not None:
        claims["blind_chance"] = (value_in(record, "blind_chance", _Share),) * 2
    if "blind_bounds" in record:
        claims["blind_bounds"] = value_in(record, "blind_bounds", tuple[_Share, _Share])
    return claims


def _check_range(key: str, claim: Interval, odds: BlindChance, report: Verification) -> None:
    """A claim holds if it is as wide as what was found, and is false if the chance surely lies outside it."""
    (low, high), (least, most), chance = claim, odds.bounds, range_in_words(odds.bounds)
    if _at_most(low, least) and _at_most(most, high):
        return
    if odds.chance is None:
        least, most = _surely(odds.player)[0], _surely(odds.all_seeing)[1]
    if low <= high and _at_most(low, most) and _at_most(least, high):
        report.unproved.append(say("claims.chance_unproved", key=key, chance=chance))
    else:
        text = quoted(low if low == high else list(claim))
        report.problems.append(say("claims.wrong_chance", key=key, text=text, chance=chance))


def _surely(rate: Rate | None) -> Interval:
    return share_interval(rate.wins, rate.undecided, rate.games, _SURE) if rate else (0.0, 1.0)


def _at_most(one: float, other: float) -> bool:
    return one <= other or math.isclose(one, other)
