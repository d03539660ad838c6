"""Logic puzzles: their grades, certificates and series, and a user's own positions."""

import copy
import json
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest

from generators.logic import ladder_of
from generators.logic.grading import LONGEST_TRIAL
from generators.recipes import recipe_of
from opencards import (
    OptionError,
    PositionError,
    Puzzle,
    analyse,
    certify,
    collection,
    daily,
    deal,
    generate,
    verify,
)
from puzzles.collection import certificates
from puzzles.grades import GRADES
from solver.games.game52.reasoning import Reasoner52
from solver.games.game65.reasoning import Reasoner65
from solver.reasoning import CONTRADICTION, Deduction, chain, engine

# Series are promised for ever. If one of these changes, the change needs a new version: never edit the file.
SERIES = (Path(__file__).parents[1] / "data/logic-1.jsonl").read_text("utf-8").splitlines()
PINNED = [json.loads(line) for line in SERIES]
both_games = pytest.mark.parametrize("game", [65, 52])


def problems(record):
    return " ".join(verify(record).problems)


@pytest.mark.slow
@both_games
@pytest.mark.parametrize("grade", GRADES)
def test_the_collection_keeps_the_promises_of_its_grade(game, grade):
    puzzles = collection(game, grade, method="logic")
    assert len({recipe_of(game).likeness(puzzle.position) for puzzle in puzzles}) == 20
    assert problems(puzzles[0]) == ""
    for puzzle in puzzles:
        counted, ladder, again = (
            analyse(puzzle.position),
            ladder_of(puzzle.position),
            certify(puzzle.position),
        )
        assert counted.unique or counted.pairings == 1
        assert (again.grade, again.logic) == (grade, puzzle.logic)
        assert puzzle.logic.level == ladder.CEILINGS[grade].level
        assert puzzle.par > 3
        assert puzzle.players["careful"] < 1
        trials = [step["steps"] for step in puzzle.logic.steps if "steps" in step]
        assert len(trials) in {"expert": [1], "master": range(2, 6)}.get(grade, [0])
        assert all(len(trial) <= LONGEST_TRIAL and all(s["level"] < 4 for s in trial) for trial in trials)
        if game == 52:
            assert 4 * sum(not move.lifts for move in puzzle.moves) <= puzzle.par


@both_games
def test_harder_is_deeper(game):
    grades = [collection(game, grade, method="logic") for grade in GRADES]
    depths = [median(puzzle.logic.depth for puzzle in puzzles) for puzzles in grades]
    assert depths == sorted(depths)
    for lower, upper in pairwise(grades):
        assert max(puzzle.logic.effort for puzzle in lower) < min(puzzle.logic.effort for puzzle in upper)


@pytest.mark.slow
@pytest.mark.parametrize("record", PINNED, ids=lambda record: f"{record['game']}-{record['grade']}")
def test_series_seeds_and_stored_certificates_never_change(record):
    assert problems(record) == ""  # which makes the puzzle again
    assert Puzzle.from_json(record).to_json() == record


@pytest.mark.parametrize(("game", "reasoner"), [(65, Reasoner65), (52, Reasoner52)])
def test_changes_to_explain_leave_a_series_alone(game, reasoner, monkeypatch):
    before, released = daily("2027-03-04", game, series="x").to_json(), reasoner.deductions

    def with_a_new_rule(self, known, level):
        yield Deduction("insight", level, 0, CONTRADICTION, None)
        yield from (each._replace(size=-each.size) for each in released(self, known, level))

    monkeypatch.setattr(reasoner, "deductions", with_a_new_rule)
    monkeypatch.setattr(chain, "cut", None)
    monkeypatch.setattr(engine, "Thinker", None)
    assert daily("2027-03-04", game, series="x").to_json() == before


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
        ("65:1R2R3R/4R5R6R", "takes a guess"),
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
