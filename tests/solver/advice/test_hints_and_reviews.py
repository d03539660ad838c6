import json
import random

import pytest
from click.testing import CliRunner

import opencards
from opencards.cli import commands
from tests.support.exhaustive import verdict
from tests.support.positions import position52, position65

TRAP = "65:1R2R3R4R/...5R/...6R"  # taking the whole row strands two cards


def test_the_hint_command(cli):
    plain, staged = (json.loads(cli("hint", TRAP, "--json", *more).stdout) for more in ([], ["--level", 1]))
    assert "text" not in plain
    assert staged["text"].startswith("Look at") and staged["cells"]
    lost = cli("hint", "65:1R2R3R/.../5G..", "--level", 2, "--lang", "ru")
    assert lost.exit_code == 1 and "выиграть нельзя" in lost.stdout
    assert cli("hint", "--game", 4, "--level", 1, "--time-limit", 0.2).exit_code == 0
    for wrong in ({"level": 4}, {"step": 0}):
        with pytest.raises(opencards.OptionError):
            opencards.hint(TRAP, **wrong)


@pytest.mark.parametrize("engine", ["dfs", "astar", "cpsat", "reference"])
def test_no_shift_is_given_where_a_take_does_the_same(engine):
    assert str(opencards.solve("65:1R2R3R.", engine=engine).moves[0]) == "take a1 b1 c1"
    for seed in range(60):
        result = opencards.solve(position65(seed, 10), engine=engine, best_score=True)
        played = result.positions()
        for before, move, after in zip(played, result.shown_moves, played[1:], strict=False):
            assert move.source is None or after not in map(before.play, before.takes())


def test_a_review_finds_the_first_move_that_lost():
    blunders = 0
    for seed in range(80):
        start, chance = (position65(seed, 10) if seed % 2 else position52(seed, 2)), random.Random(seed)
        game = opencards.Game(start, ("human",))
        while moves := list(game.position.legal_moves()):
            game.play(chance.choice(moves))
        lost = [index for index, position in enumerate(game.positions) if verdict(position) == "unsolvable"]
        found = opencards.review(game)
        assert found.first_losing_move == (lost[0] or None if lost else None)
        if found.first_losing_move:
            blunders += 1
            assert verdict(game.positions[lost[0] - 1].play(found.better)) == "solvable"
            assert found.best_score == opencards.solve(game.positions[lost[0]], best_score=True).best_score
    assert blunders > 5


def test_a_review_of_typed_moves_and_of_a_saved_game(cli, tmp_path):
    (tmp_path / "moves.txt").write_text("# my game\n1. a3 b3 c3 d3\n")
    typed = cli("review", TRAP, "--moves", "moves.txt")
    assert typed.exit_code == 0
    assert "Move 1 lost the game" in typed.stdout and "2 cards left" in typed.stdout
    played = CliRunner().invoke(
        commands, ["play", TRAP, "--save", "game.json"], "hint 1\na3 b3 c3 d3\nreview\n"
    )
    assert "Look at" in played.stdout and "Type review" in played.stdout and typed.stdout in played.stdout
    saved = json.loads(cli("review", "game.json", "--json").stdout)
    assert (saved["first_losing_move"], saved["best_score"]) == (1, 2)
    assert cli("review", TRAP).exit_code == 2


@pytest.mark.parametrize(
    ("moves", "cause"), [("\na3", "more than one move"), ("\nz9", "z9"), ("\na1 a2", "no legal move")]
)
def test_a_bad_typed_move_is_blamed_on_its_line(cli, tmp_path, moves, cause):
    (tmp_path / "moves.txt").write_text(moves)
    refused = cli("review", TRAP, "--moves", "moves.txt")
    assert refused.exit_code == 2
    assert "moves.txt, line 2" in refused.stderr and cause in refused.stderr
