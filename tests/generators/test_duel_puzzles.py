"""Certified puzzles of the games for two."""

import json
from pathlib import Path

import pytest

from generators.certificates import check_certificate
from generators.generate import generate
from generators.puzzle import is_certificate
from generators.recipes import recipe_of
from puzzles.errors import OptionError
from puzzles.notation import parse_code
from solver.games.duels.backend import solve_duel
from solver.limits import Limits
from tests.support.duel_samples import best_lead, wins

NO_LIMITS = Limits(None, 16)
SAMPLES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/duel-puzzles-1.jsonl").read_text().splitlines()
]


def sample(game, grade):
    return next(record for record in SAMPLES if (record["game"], record["grade"]) == (game, grade))


@pytest.mark.slow
@pytest.mark.parametrize("record", SAMPLES, ids=lambda record: f"{record['game']}-{record['grade']}")
def test_old_certificates_pass_and_their_seeds_keep_their_puzzles(record):
    assert is_certificate(record)
    report = check_certificate(record, NO_LIMITS)
    assert report.valid, report.problems


@pytest.mark.slow
def test_a_run_is_seeded_and_starts_with_a_shorter_one():
    run = list(generate(1, "medium", count=3))
    assert run[0].to_json() == sample(1, "medium")
    assert len({puzzle.code for puzzle in run}) == 3
    assert list(generate(1, "medium", count=3, jobs=2)) == run
    assert next(generate(1, "medium", seed=1)).code not in {puzzle.code for puzzle in run}


@pytest.mark.parametrize("game", [1, 4, 18])
def test_the_referee_finds_exactly_one_winning_first_move(game):
    (puzzle,) = generate(game, "easy", seed=5)
    position = parse_code(puzzle.code)
    assert not wins(position, position.mover, 1)
    winning = [move for move in position.legal_moves() if wins(position.play(move), position.mover, 2)]
    assert winning == [puzzle.moves[0]]
    assert puzzle.summary.endswith("to move and win in 2 moves")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"own": True}, {"giveaway": True}])
def test_the_referee_finds_exactly_one_best_first_move(options):
    (puzzle,) = generate(48, "easy", seed=5, **options)
    position, side = parse_code(puzzle.code), puzzle.position.mover
    gains = {
        move: best_lead(position.play(move), side, 1) - position.lead_of(side)
        for move in position.legal_moves()
    }
    assert gains.pop(puzzle.moves[0]) == puzzle.gain > max(0, *gains.values())


@pytest.mark.parametrize("game", [1, 48])
def test_a_hard_puzzle_hides_its_first_move_and_solve_agrees(game):
    for grade in ("medium", "hard"):
        (puzzle,) = generate(game, grade, seed=2)
        assert recipe_of(game).is_obvious(puzzle.position, puzzle.moves[0]) == (grade == "medium")
        assert solve_duel(puzzle.position, NO_LIMITS, puzzle.length).moves == puzzle.moves


def test_a_puzzle_does_not_tell_which_card_is_the_king():
    (puzzle,) = generate(1, None, moves=2, decoys="yes")
    assert puzzle.position == puzzle.position.view() and "xx" in puzzle.code
    assert puzzle.grade == "easy" and puzzle.as_text(solution=True).endswith("captures the king")


@pytest.mark.parametrize(
    ("game", "grade", "change", "problem"),
    [
        (1, "medium", {"grade": "hard"}, "not obvious"),
        (1, "medium", {"grade": "master"}, "medium or hard"),
        (1, "medium", {"wins_in": 2}, "wins_in is 3"),
        (1, "medium", {"seed": 1}, "not the puzzle"),
        (1, "medium", {"index": 999}, "not the puzzle"),
        (1, "medium", {"start": "random"}, "not the puzzle"),
        (1, "medium", {"game": 4}, "game is 1"),
        (1, "medium", {"first_moves": 2}, "first_moves is"),
        (1, "medium", {"winning_first_moves": True}, "cannot be True"),
        (1, "medium", {"generator": 2}, "generator is 1"),
        (1, "medium", {"generator": 3}, "unknown generator"),
        (1, "medium", {"format": 2}, "only format 1"),
        (1, "medium", {"moves": []}, "at least one move"),
        (1, "medium", {"seed": None}, "cannot be"),
        (1, "medium", {"code": "65:3R3G3B"}, "take"),
        (48, "hard", {"gain": 30}, "the line gains"),
    ],
)
def test_a_false_certificate_fails(game, grade, change, problem):
    assert problem in " ".join(check_certificate(sample(game, grade) | change, NO_LIMITS).problems)


def test_a_second_winning_move_is_found():
    position = parse_code(
        "1:nx1B......./......../.s2Y....../......../......../......../.......n2G/sx1R......."
    )
    result = solve_duel(position, NO_LIMITS, 2).to_json()
    claims = {key: result[key] for key in ("code", "moves")} | {"first_moves": len([*position.legal_moves()])}
    assert "not the only one" in check_certificate(sample(1, "easy") | claims, NO_LIMITS).problems[0]


def test_a_check_that_runs_out_of_time_is_not_valid():
    report = check_certificate(sample(1, "medium"), Limits(1e-9, 16))
    assert (report.valid, report.problems) == (False, [])


@pytest.mark.parametrize(
    ("game", "grade", "more", "message"),
    [
        (1, "eazy", {}, "did you mean 'easy'"),
        (1, "easy", {"moves": 3}, "medium or hard"),
        (48, None, {"moves": 5}, "1 to 4 moves"),
        (1, "easy", {"count": -1}, "count"),
        (1, "easy", {"seed": -1}, "seed"),
        (1, "easy", {"turn": "2"}, "leave it out"),
        (1, "easy", {"own": "yes"}, "game 48"),
    ],
)
def test_a_bad_request_is_refused_at_once(game, grade, more, message):
    with pytest.raises(OptionError, match=message):
        generate(game, grade, **more)


def test_a_request_that_finds_nothing_says_what_to_change(monkeypatch):
    for patience in ("MISSES_AT_FIRST", "MISSES_LATER"):
        monkeypatch.setattr(recipe_of(48), patience, 1)
    with pytest.raises(OptionError, match="leave out own=yes"):
        list(generate(48, "hard", count=50, own=True))
