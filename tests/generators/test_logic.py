"""Logic puzzles: their grades, certificates and series, and a user's own positions."""

import copy
import json
import random
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pytest

from generators.grading import every_step
from generators.puzzle import SHORT_TRIAL
from generators.recipes import recipe_of
from opencards import (
    OptionError,
    Position65,
    PositionError,
    Puzzle,
    analyse,
    certify,
    collection,
    daily,
    deal,
    generate,
    hint,
    register,
    verify,
)
from puzzles.collection import certificates
from puzzles.grades import GRADES
from tests.support.model_players import CONSULTED, UNSEEN, effort, spearman
from tests.support.reasoning import image_of, takes_four


def stored(grading):
    """Every later release must read these files, so never edit them."""
    text = (Path(__file__).parents[1] / f"data/logic-{grading}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


both_games = pytest.mark.parametrize("game", [65, 52])


def problems(record):
    return " ".join(verify(record).problems)


@pytest.mark.slow
@both_games
@pytest.mark.parametrize("grade", GRADES)
def test_the_collection_keeps_the_promises_of_its_grade(game, grade):
    puzzles, recipe = collection(game, grade), recipe_of(game, "logic")
    assert len({recipe.likeness(puzzle.position) for puzzle in puzzles}) == 20
    assert analyse(puzzles[0].position).unique or analyse(puzzles[0].position).pairings == 1
    for puzzle in puzzles:
        logic = puzzle.logic
        assert problems(puzzle.to_json()) == ""
        assert logic.technique in {step["rule"] for step in every_step(logic.steps)}
        assert all(len(step.get("steps", ())) <= SHORT_TRIAL for step in logic.steps)
        for name, band in recipe.SCALE.bands.items():
            assert band[grade][0] <= logic.players[name] <= band[grade][1]
    assert all(one.logic.technique != other.logic.technique for one, other in pairwise(puzzles))


@pytest.mark.parametrize("grade", GRADES)
def test_the_boards_of_game_65_vary(grade):
    puzzles = collection(65, grade)
    sizes = [puzzle.position.grid.size for puzzle in puzzles]
    assert len(set(sizes)) >= 3
    assert all(one != other for one, other in pairwise(sizes))
    if grade != "easy":
        assert len({puzzle.par for puzzle in puzzles}) >= 3
        assert sum(map(takes_four, puzzles)) >= 12
        assert any(len(move.take) == 5 for puzzle in puzzles for move in puzzle.moves)
        assert any(card.zero for puzzle in puzzles for card in puzzle.position.grid.cards().values())


@both_games
def test_neighbouring_days_differ(game):
    for one, other in pairwise(daily(f"2027-03-0{day}", game) for day in range(1, 6)):
        assert one.logic.technique != other.logic.technique
        assert game == 52 or one.position.grid.size != other.position.grid.size


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (65, "scarcest card first"),
        (65, "any card first"),
        (52, "backs up when lifters run short"),
        (52, "starts again after a loss"),
    ],
)
def test_the_efforts_of_simulated_players_rank_the_grades(game, name):
    player, puzzles = (CONSULTED[game] | UNSEEN[game])[name], collection(game)[::2]
    ranks = [list(GRADES).index(puzzle.grade) for puzzle in puzzles]
    assert spearman(ranks, [effort(player, puzzle.position) for puzzle in puzzles]) >= 0.9


@both_games
def test_no_symmetry_changes_a_grade(game):
    chance = random.Random(0)
    for puzzle in collection(game)[::7]:
        image = certify(image_of(puzzle.position, chance))
        assert image.grade == puzzle.grade
        assert image.logic.players == pytest.approx(puzzle.logic.players)


def test_a_board_and_its_mirror_are_both_certified():
    rows = ".2G6G1G1Y/.2Y3R5Y7R/7B.8G5G./4R5R.6Y2R".split("/")  # noqa: SIM905
    assert certify("65:" + "/".join(rows)).grade == certify("65:" + "/".join(rows[::-1])).grade == "expert"


@pytest.mark.parametrize("grading", [1, 2])
def test_stored_certificates_open_print_and_pass_on_what_they_state(grading):
    for record in stored(grading):
        report, puzzle = verify(record), Puzzle.from_json(record)
        assert report.valid
        assert ("grade and the origin were not checked" in " ".join(report.unchecked)) == (grading == 1)
        assert puzzle.to_json() == record
        assert record["code"] in puzzle.as_text(solution=True)


@pytest.mark.parametrize(
    ("game", "technique", "grade"),
    [(65, "blocked", "easy"), (65, "partners", "medium"), (52, "spoilt", "easy"), (52, "costly", "medium")],
)
def test_a_technique_can_be_asked_for(game, technique, grade, cli):
    record = json.loads(cli("generate", "--game", game, "--technique", technique.title(), "--seed", 3).stdout)
    assert (record["grade"], record["logic"]["technique"]) == (grade, technique)
    assert problems(record) == ""
    record["asked"]["technique"] = "trial"
    assert "asked" in problems(record)


@pytest.mark.slow
def test_a_full_deal_of_game_52_has_one_pairing():
    puzzle = next(generate(52, full=True, seed=3, end="stock"))
    assert (puzzle.position.grid.size, puzzle.position.options["end"]) == ("8x8", "stock")
    assert analyse(puzzle.position).pairings == 1
    assert puzzle.reasoning.complete
    assert problems(puzzle.to_json()) == ""


@pytest.mark.slow
def test_a_full_deal_of_game_65_has_its_par_proved():
    puzzle = next(generate(65, full=True, seed=3))
    assert (len(puzzle.position.grid.cards()), len(puzzle.moves)) == (64, puzzle.par)
    assert puzzle.certified == ("win", "par")
    assert "par is" in problems(puzzle.to_json() | {"par": puzzle.par - 1})
    position = puzzle.position
    for move in range(puzzle.par):
        position = position.play(hint(position, level=3 if move > 5 else None).move)
    assert position.is_solved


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
        (lambda r: r["logic"].update(grading=3), "grading"),
        (lambda r: r["logic"].update(technique="trial"), "logic.technique"),
        (lambda r: r["logic"]["players"].update(backtracking=1.0), "logic.players"),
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
    record = copy.deepcopy(next(r for r in stored(2) if (r["game"], r["grade"]) == (game, "medium")))
    spoil(record)
    assert word in problems(record)


@pytest.mark.parametrize(
    ("game", "asked"),
    [
        (65, {"crossing": "single", "removal": "forced"}),
        (65, {"overlay": "yes", "size": "5x5", "cards": 12}),
        (65, {"lines": "suit+value"}),
        (65, {"shortest_line": "4", "wrap": "yes"}),
        (52, {"end": "stock"}),
        (52, {"suits": "RRYYGGBB"}),
    ],
)
def test_rule_options(game, asked):
    puzzle = next(generate(game, "medium", seed=1, method="logic", **asked))
    assert len(puzzle.position.changed_options) == len(asked.keys() - {"size", "cards"})
    assert problems(puzzle) == ""


def test_a_variant_in_python_has_logic_puzzles():
    @dataclass(frozen=True, repr=False)
    class Evens(Position65):
        game = "evens"

        def is_line(self, cards):
            steps = {one.value - other.value for one, other in pairwise(cards)}
            return len(cards) >= 3 and (steps in ({2}, {-2}) or len({card.suit for card in cards}) == 1)

    register(Evens)
    puzzle = next(generate("evens", "medium", seed=1))
    assert (puzzle.method, puzzle.grade) == ("logic", "medium")
    assert analyse(puzzle.position).unique
    assert problems(puzzle.to_json()) == ""
    assert "Key technique" in puzzle.as_text(solution=True)


@pytest.mark.parametrize(
    ("game", "asked", "word"),
    [
        (52, {"chain": "yes"}, "no fixed time"),
        (52, {"size": "8x8"}, "ranks"),
        (65, {"cards": 9}, "12 to"),
        (65, {"size": "3x3"}, "cells"),
        (65, {"technique": "partner"}, "partners"),
        (65, {"technique": "partners"}, "medium"),
        (65, {"technique": "blocked", "method": "luck"}, "by luck"),
        (65, {"full": True}, "whole board"),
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
