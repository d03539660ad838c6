"""Witnesses, and `verify` on true and altered records."""

import json
import random
from itertools import combinations

import pytest

import opencards
from tests.support import DATA
from tests.support.exhaustive import verdict
from tests.support.positions import BEYOND_THE_KERNELS, position52, position65

WON_65 = "65:4G2Y3R./3R.5G./5R1Y.1B/.5Y1Y4Y"
WON_52 = "52:.20Y.20R.20B.20G/10R.10G.10Y.10B.,stock=1R1Y2B1B1G2G2Y2R"
STRANDED = "65:1R2R3R/.../5G.."
SEARCHED = "52:10G.10Y.10R.10B.,stock=1R1B1Y1G"


def record(code, **how):
    return json.loads(json.dumps(opencards.solve(opencards.parse(code), **how).to_json()))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (STRANDED, "5G on a1 can be in no line"),
        ("65:1R4R8G/2R5G7G", "no line stands, and no shift makes one"),
        ("65:1R2R3R/.../5R..,removal=forced", "after the compulsory takes, 5R on a1 can be in no line"),
        (SEARCHED, "every way to play was ruled out"),
    ],
)
def test_reasons(code, reason):
    assert opencards.solve(opencards.parse(code)).reason == reason


@pytest.mark.slow
def test_the_solver_finds_every_kind_of_witness():
    positions = [position65(seed, 12) for seed in range(600)] + [position52(seed, 4) for seed in range(900)]
    positions.append(opencards.deal(65, 337, size="4x3"))
    results = [result for result in map(opencards.solve, positions) if result.witness]
    assert {(result.position.game, result.witness.kind) for result in results} == {
        *((65, kind) for kind in ("stranded", "no-move", "deadlock")),
        *((52, kind) for kind in ("stranded", "crowded", "deadlock")),
    }
    assert all(opencards.verify(result).checked_by == "witness" for result in results)


@pytest.mark.slow
def test_no_set_of_cards_is_a_witness_against_a_position_that_can_be_won():
    chance = random.Random(1)
    for position in [position65(seed, 9) for seed in range(120)] + [
        position52(seed, 2) for seed in range(120)
    ]:
        if verdict(position) == "solvable":
            cells = list(position.grid.cards()) if position.game == 65 else position.astray()
            sets = [each for size in range(len(cells) + 1) for each in combinations(cells, size)]
            assert not any(map(position.witness, chance.sample(sets, min(40, len(sets))))), position


@pytest.mark.parametrize(
    ("code", "how", "checked_by"),
    [
        (WON_65, {"shortest": True}, "replay"),
        (WON_52, {}, "replay"),
        (STRANDED, {}, "witness"),
        (SEARCHED, {"engine": "dfs"}, "cpsat"),
        (SEARCHED, {"engine": "astar"}, "cpsat"),
        (SEARCHED, {"engine": "cpsat"}, "dfs"),
    ],
)
def test_true_records(code, how, checked_by):
    assert opencards.verify(record(code, **how)).to_json() == {
        "valid": True,
        "problems": [],
        "checked_by": checked_by,
    }


def test_stored_results_of_format_1():
    lines = (DATA / "results-1.jsonl").read_text().splitlines()
    assert [opencards.verify(json.loads(line)).valid for line in lines] == [True] * 5


@pytest.mark.parametrize(
    ("code", "change", "problem"),
    [
        (WON_65, lambda r: r["moves"].pop(), "do not win"),
        (WON_65, lambda r: r["moves"][0].update(to="h8"), "move 1 is illegal"),
        (WON_65, lambda r: r["moves"][1].update(take="a1"), "move 2"),
        (WON_65, lambda r: r.update(code=WON_65.replace("4G", "8B")), "is illegal"),
        (WON_65, lambda r: r.update(verdict="unsolvable"), "a win is given"),
        (WON_65, lambda r: r.update(verdict="unsolvable", moves=[]), "cpsat finds a win"),
        (WON_65, lambda r: r.update(verdict="unknown", moves=[]), "no limit is named"),
        (WON_65, lambda r: r.update(verdict=["solvable"]), '"verdict" cannot be'),
        (WON_65, lambda r: r.update(format=99), "unknown format"),
        (WON_65, lambda r: r.update(code=7), '"code" cannot be'),
        (WON_52, lambda r: r["moves"][0].update(card="2R"), "the card to play is 1R"),
        (WON_52, lambda r: r["moves"].append(r["moves"][0]), "the game is over"),
        (SEARCHED, lambda r: r.update(verdict="solvable", reason=None), "do not win"),
        (STRANDED, lambda r: r["witness"].update(cells=["a3"], cards=["1R"]), "does not show"),
        (STRANDED, lambda r: r["witness"].update(cards=["6G"]), "does not match"),
        (STRANDED, lambda r: r.update(code=STRANDED.replace("5G", "5R")), "does not show"),
        (STRANDED, lambda r: r.update(witness=[]), '"witness" cannot be'),
    ],
)
def test_altered_records(code, change, problem):
    data = record(code)
    change(data)
    report = opencards.verify(data)
    assert not report.valid
    assert problem in report.problems[0]


def test_a_false_claim_of_the_shortest():
    takes = [{"from": None, "to": None, "take": cells.split()} for cells in ("a1 b1 c1", "d1 e1 f1")]
    claim = {"code": "65:1R2R3R4R5R6R", "verdict": "solvable", "moves": takes}
    assert opencards.verify(claim).valid
    assert "but one has 1" in opencards.verify(claim | {"shortest": True}).problems[0]


def test_a_loss_that_cannot_be_proved_in_time_is_not_valid():
    claim = {"code": BEYOND_THE_KERNELS.code, "verdict": "unsolvable"}
    report = opencards.verify(claim, time_limit=0.02)
    assert (report.valid, report.problems, len(report.unproved)) == (False, [], 1)


def test_figures_that_are_not_checked_are_not_called_valid():
    assert not opencards.verify(opencards.analyse(STRANDED).to_json() | {"luck": 0.9}).valid
    scored = opencards.solve(STRANDED, best_score=True).to_json()
    assert opencards.verify(scored).valid
    del scored["best_score"]
    assert not opencards.verify(scored).valid


def stored_and_fresh_records():
    for path in sorted(DATA.glob("*-1.jsonl")):
        yield from map(json.loads, path.read_text().splitlines()[:3])
    yield record(STRANDED, best_score=True)
    yield record("4:nx10B......./s3R......./......../......../......../......../......../sx1R.......")


def with_one_wrong_type(value):
    """Each copy of a JSON value in which one part has a type that it never has."""
    if isinstance(value, dict):
        yield from (value | {key: wrong} for key in value for wrong in with_one_wrong_type(value[key]))
    elif isinstance(value, list):
        yield from ([wrong, *value[1:]] for first in value[:1] for wrong in with_one_wrong_type(first))
    if isinstance(value, bool):
        yield from (int(value), str(value))
    elif isinstance(value, int):
        yield from (bool(value), float(value), str(value))
    else:
        yield from (False, True, {"banana": 1} if not isinstance(value, dict) else "banana")


def test_a_wrong_type_in_any_field_is_a_problem():
    for data in stored_and_fresh_records():
        for wrong in with_one_wrong_type(data):
            assert opencards.verify(wrong).problems, wrong


def test_a_record_that_claims_nothing_is_said_to(cli, tmp_path):
    unknown = {"code": STRANDED, "verdict": "unknown", "limit": "time"}
    assert opencards.verify(unknown).claims_nothing
    assert '"limit" cannot be' in opencards.verify(unknown | {"limit": "banana"}).problems[0]
    assert opencards.verify(unknown | {"code": WON_65, "lower_bound": 3}).checked_by == "astar"
    assert "but one has 3" in opencards.verify(unknown | {"code": WON_65, "lower_bound": 10**30}).problems[0]
    (tmp_path / "one").write_text(json.dumps(unknown))
    (tmp_path / "two").write_text(json.dumps([unknown, record(STRANDED)]))
    assert cli("verify", "one").stdout.startswith("nothing to check: 1 record claims nothing")
    done = cli("verify", "two", "--json")
    data = json.loads(done.stdout)
    assert (done.exit_code, data["valid"], data["nothing_claimed"]) == (0, True, 1)
