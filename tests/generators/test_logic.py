"""Logic puzzles: their grades, certificates and series, and a user's own positions."""

import copy
import json
from pathlib import Path

import pytest

from opencards import (
    OptionError,
    PositionError,
    Puzzle,
    certify,
    daily,
    deal,
    generate,
    verify,
)
from puzzles.collection import certificates

# Series are promised for ever. If one of these changes, the change needs a new version: never edit the file.
SERIES = (Path(__file__).parents[1] / "data/logic-1.jsonl").read_text("utf-8").splitlines()
PINNED = [json.loads(line) for line in SERIES]
both_games = pytest.mark.parametrize("game", [65, 52])


def problems(record):
    return " ".join(verify(record).problems)


@pytest.mark.parametrize("record", PINNED, ids=lambda record: f"{record['game']}-{record['grade']}")
def test_a_stored_certificate_opens_and_passes_on_what_it_states(record):
    report = verify(record)
    assert report.valid
    assert "grade and the origin were not checked" in " ".join(report.unchecked)
    assert Puzzle.from_json(record).to_json() == record


@pytest.mark.slow
@both_games
def test_any_text_names_a_series_of_its_own(game):
    names = ["", " ", "None", "a", "A", "a\nb", "Вести", "\udc80", "caf\u00e9"]
    puzzles = [daily("2027-03-01", game, series=name) for name in names]
    assert len({puzzle.code for puzzle in puzzles}) == len(names)
    assert {(puzzle.grade, puzzle.method) for puzzle in puzzles} == {("easy", "logic")}
    assert daily("2027-03-01", game, series="cafe\u0301") == puzzles[-1]
    assert [problems(json.loads(json.dumps(puzzle.to_json()))) for puzzle in puzzles] == [""] * len(names)


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda r: r["logic"]["steps"].pop(), "do not lead"),
        (lambda r: r["logic"]["steps"].pop(0), "step"),
        (lambda r: r["logic"]["steps"][0].update(level=3), "step 1"),
        (lambda r: r["logic"]["steps"][0].update(claim={}), "step 1"),
        (lambda r: r["logic"].update(level=1), "logic.level"),
        (lambda r: r["logic"].update(effort=1), "logic.effort"),
        (lambda r: r["logic"].update(grading=2), "grading"),
        (lambda r: r["logic"].update(steps=7), "steps"),
        (lambda r: r.update(grade="easy"), "grade is"),
        (lambda r: r.update(method="luck"), "method"),
        (lambda r: r.update(method="magic"), "method"),
        (lambda r: r.update(pairings=2), "pairings"),
        (lambda r: r.update(seed=None, index=None), "seed"),
        (lambda r: r.pop("date"), "date"),
        (lambda r: r.pop("logic"), "logic"),
    ],
)
@both_games
def test_a_false_certificate_is_refused(game, spoil, word):
    record = copy.deepcopy(next(r for r in PINNED if (r["game"], r["grade"]) == (game, "medium")))
    spoil(record)
    assert word in problems(record)


@pytest.mark.parametrize(
    ("game", "asked"),
    [
        (65, {"crossing": "single", "removal": "forced"}),
        (65, {"overlay": "yes", "size": "5x5", "cards": 12}),
        (52, {"end": "stock"}),
        (52, {"suits": "RRYYGGBB"}),
    ],
)
def test_rule_options(game, asked):
    puzzle = next(generate(game, "medium", seed=1, method="logic", **asked))
    assert puzzle.position.changed_options.keys() == asked.keys() - {"size", "cards"}
    assert problems(puzzle) == ""


@pytest.mark.parametrize(
    ("game", "asked", "word"),
    [
        (52, {"chain": "yes"}, "no fixed time"),
        (52, {"size": "8x8"}, "ranks"),
        (65, {"cards": 9}, "12 to"),
        (65, {"size": "3x3"}, "cells"),
        (4, {}, "games 65 and 52"),
        (65, {"method": "logik"}, "logic"),
    ],
)
def test_a_request_that_reasoning_cannot_meet_is_refused(game, asked, word):
    with pytest.raises(OptionError, match=word):
        generate(game, "easy", **{"method": "logic", **asked})


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ("65:1R2G7B", "cannot be won"),
        ("65:.../...", "already solved"),
        ("65:1R2R3R4R5R6R", "more than one"),
        ("52:.20Y.10R.10B.20R/20B.10Y.10G.20G.,stock=1Y2Y1G2G2B2R1B1R", "more than one"),
        (deal(52, 1), "cannot be won"),
        (deal(65, 1, size="3x3", face="down"), "face up"),
    ],
)
def test_certify_says_why_a_position_is_no_logic_puzzle(position, why):
    with pytest.raises(PositionError, match=why):
        certify(position)


def test_a_users_positions_are_certified_verified_and_packed(cli):
    codes = [certificates(game, "hard", "logic")[0]["code"] for game in (65, 52)]
    Path("mine.txt").write_text("\n".join([*codes, "65:1R2G7B"]))
    batch = cli("certify", "--batch", "mine.txt")
    *good, bad = map(json.loads, batch.stdout.splitlines())
    assert [(each["grade"], each["seed"]) for each in good] == [("hard", None)] * 2
    assert (batch.exit_code, bad["line"]) == (2, 3)
    Path("mine.jsonl").write_text(batch.stdout)
    assert cli("verify", "mine.jsonl").exit_code == 0
    assert list(map(json.loads, cli("pack", "mine.jsonl").stdout.splitlines())) == good
    assert json.loads(cli("certify", codes[0]).stdout) == good[0]
    assert cli("certify", "65:1R2G7B").exit_code == 1
    assert "grade is" in problems(good[0] | {"grade": "master"})


def test_the_commands(cli):
    unseeded = cli("generate", "--method", "logic", "--grade", "easy")
    seeded = cli("generate", "--method", "logic", "--grade", "easy", "--seed", "0")
    assert unseeded.stdout == seeded.stdout
    assert ("seed 0" in unseeded.stderr, "seed 0" in seeded.stderr) == (True, False)
    assert json.loads(cli("daily", "--series", "x", "--date", "2027-03-01", "--json").stdout)["series"] == "x"
    assert cli("collection", "--method", "logic").stdout.count('"logic": {') == 200
    assert "logic" not in cli("collection", "--method", "luck").stdout
