"""`verify` accepts a certificate as it was printed, and nothing else."""

import json
from pathlib import Path

import pytest

from generators.daily import daily
from generators.generate import generate
from generators.puzzle import PLAYERS, Puzzle
from opencards import verify
from puzzles.collection import certificates

SAMPLE = Path(__file__).parents[1] / "data" / "certificates-1.jsonl"
ODD_VALUES = [None, True, -1, 10**400, 1.5, float("nan"), float("inf"), "", "x", [], [None], [{}], {}]


@pytest.fixture(params=["generated 65", "generated 52", "daily 65", "daily 52"])
def record(request):
    origin, game = request.param.split()
    puzzle = (
        daily("2027-03-04", int(game), method="luck")
        if origin == "daily"
        else next(generate(int(game), "hard", seed=9, method="luck"))
    )
    return json.loads(json.dumps(puzzle.to_json()))


def test_certificates_of_format_1_stay_valid(cli):
    result = cli("verify", SAMPLE, "--json")
    assert json.loads(result.stdout)["problems"] == []
    assert json.loads(result.stdout)["checked_by"] == {"recount": 8}


def test_a_certificate_reads_back_and_may_carry_a_publishers_own_keys(record):
    assert Puzzle.from_json(record).to_json() == record
    assert verify(record | {"title": "Number one"})


def test_every_changed_claim_is_rejected(record):
    counts = [name for name in record if type(record[name]) is int]
    changes = [{name: record[name] + 1} for name in counts]
    changes += [{"grade": grade} for grade in ("easy", "medium", "expert", "master")]
    changes += [{"luck": record["luck"] * (1 + 1e-9)}, {"unique": not record["unique"]}, {"exact": False}]
    changes += [{"players": record["players"] | {name: record["players"][name] + 1e-9}} for name in PLAYERS]
    changes += [{"asked": record["asked"] | change} for change in ({"size": "8x3"}, {"unique": True})]
    changes += [{"date": "2027-03-11"}, {"date": "2027-03-05"}, {"game": 117 - record["game"]}]
    changes += [{"moves": record["moves"][:-1]}, {"moves": record["moves"][::-1]}]
    changes += [{"code": record["code"] + ",face=down"}]
    for change in changes:
        assert verify(record | change).problems, change


def test_a_changed_card_is_rejected_even_if_every_figure_holds():
    record = certificates(65, "medium")[0]
    renamed = record | {"code": record["code"].translate(str.maketrans("RY", "YR"))}
    assert verify(renamed).problems == [
        "this is not the puzzle that the generator makes for seed 1 and index 0"
    ]


def test_other_moves_are_rejected_even_if_they_win():
    reordered = (each | {"moves": each["moves"][::-1]} for each in certificates(65, "easy"))
    wins = [
        each
        for each in reordered
        if verify({"verdict": "solvable", **{k: each[k] for k in ("code", "moves")}})
    ]
    assert wins
    assert all("not the solution" in verify(each).problems[0] for each in wins)


@pytest.mark.slow
def test_a_missing_key_or_odd_value_is_a_problem_and_never_a_crash(record):
    for key, original in record.items():
        assert verify({name: value for name, value in record.items() if name != key}).problems, key
        changes = list(ODD_VALUES)
        if isinstance(original, dict):
            changes += [original | {name: value} for name in original for value in ODD_VALUES]
        for value in changes:
            if json.dumps(value) not in (
                json.dumps(original),
                json.dumps(record["asked"] | {"unique": True}),
            ):
                assert verify(record | {key: value}).problems, (key, value)


def test_a_forged_grade_cannot_pass_as_a_plain_result(record):
    assert not verify({"verdict": "solvable", "grade": "master", **{k: record[k] for k in ("code", "moves")}})


def test_a_time_limit_leaves_the_seed_unproved(record):
    report = verify(record, time_limit=1e-9)
    assert (report.valid, report.problems, len(report.unproved)) == (False, [], 1)
