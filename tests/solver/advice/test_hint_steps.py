"""A player who knows only what the steps of hints say, and plays as badly as they allow, must win."""

import json
import random
from itertools import pairwise

import pytest
from click.testing import CliRunner

import opencards
from opencards.cli import commands
from puzzles.grades import GRADES
from puzzles.language import translated
from tests.support import soundness52, soundness65
from tests.support.reasoning import follow_hints, most_words

# Every card's homes are empty when it is lifted here, and the wrong one loses.
TWO_HOMES = "52:.20R.10Y.20B.10G/20G.10B.10R.20Y.,stock=2Y2G2B1Y1B1G1R2R"


def rules_met(position):
    steps = [step for steps in follow_hints(position, random.Random(0)) for step in steps]
    for step in steps:
        assert len(step.focus) <= 4 and most_words(step) <= 55, step
        assert translated(step.look, "ru") != step.look
    return {step.rule for step in steps}


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("game", [65, 52])
def test_hints_alone_win_puzzles_and_never_fall_back_on_a_search(game, grade):
    for puzzle in opencards.collection(game, grade)[:2]:
        assert "searched" not in rules_met(puzzle.position), puzzle


@pytest.mark.slow
@pytest.mark.parametrize("sample", [soundness65.sample, soundness52.varied])
def test_hints_alone_win_any_solvable_deal_under_any_options(sample):
    solvable = [each for each in map(sample, range(40)) if opencards.solve(each).verdict == "solvable"]
    assert len(solvable) > 10
    for position in solvable:
        rules_met(position)


def test_a_hint_says_which_home_a_lifted_card_needs():
    position, reasons = opencards.parse(TWO_HOMES), []
    while not position.is_solved:
        advice = opencards.hint(position, level=3)
        reasons += [step.text for step in advice.steps if step.rule == "home"]
        position = position.play(advice.move)
    assert any("Put it on the dark one" in text and "has to stay empty" in text for text in reasons)


def test_a_hint_needs_no_argument_for_a_move_that_wins_at_once():
    (step,) = opencards.hint("65:3G.3R3B/..../..../.3Y..", level=3).steps
    assert step.text.startswith("One move wins") and len(step.marks[0].cells) == 4


def test_a_hint_tells_at_once_of_several_moves_that_strand_a_card():
    steps = opencards.hint("65:..8B../.4G.3B./7B.5G../.5Y.8G./5B7G4B..", level=3).steps
    assert all(one.look != other.look for one, other in pairwise(steps))
    assert any("5B, 4B and 7B, or 5B, 4B and 3B" in step.text for step in steps)


def test_levels_1_and_2_give_one_step_and_keep_the_move_back(cli):
    def asked(*flags):
        return json.loads(cli("hint", TWO_HOMES, "--json", *flags).stdout)

    count = asked("--level", 2)["step_count"]
    reasons = [asked("--level", 2, "--step", number) for number in range(1, count + 1)]
    assert count > 1 and [each["step"] for each in reasons] == list(range(1, count + 1))
    assert [each["text"] for each in reasons] == [step["text"] for step in asked("--level", 3)["steps"]]
    assert all(each["move"] is None and len(each["steps"]) == 1 for each in reasons)
    assert asked("--step", count + 5) == reasons[-1] and reasons[-1]["marks"]
    where = asked("--level", 1, "--step", count)
    assert (where["move"], where["steps"], where["marks"]) == (None, [], []) and 0 < len(where["cells"]) <= 4


def test_asking_again_in_play_goes_one_step_on():
    played = CliRunner().invoke(commands, ["play", TWO_HOMES], "hint 2\nhint 1\nhint 2\n").stdout
    assert (played.count("(Step 1 of"), played.count("(Step 2 of")) == (1, 2)


def is_true(mark, moves):
    """Whether a mark holds of the one solution."""
    kind, cells = mark.kind, mark.cells
    if kind in ("pair", "not_pair", "needed", "idle"):
        lifted = {move.target: move.lifts[0].source for move in moves if move.lifts}
        if kind in ("pair", "not_pair"):
            return (lifted.get(cells[0]) == cells[1]) == (kind == "pair")
        return lifted.keys() >= set(cells) if kind == "needed" else not lifted.keys() >= set(cells)
    groups = [move.group - {move.target} for move in moves]
    turns = [next(turn for turn, group in enumerate(groups) if cell in group) for cell in cells]
    truths = {
        "together": len(set(turns)) == 1,
        "apart": len(set(turns)) == 2,
        "before": turns[0] <= turns[-1],
        "not_group": set(cells) not in groups,
    }
    return truths[kind]


@pytest.mark.parametrize("game", [65, 52])
def test_a_mark_that_a_player_keeps_is_true(game):
    kinds = set()
    for puzzle in [*opencards.collection(game, "hard")[:6], *opencards.collection(game, "master")[:6]]:
        for step in opencards.hint(puzzle.position, level=2).all_steps:
            kept = [
                mark for mark in step.marks if not step.depth and mark.kind not in ("shift", "play", "land")
            ]
            assert all(is_true(mark, puzzle.moves) for mark in kept), step
            kinds.update(mark.kind for mark in kept)
    assert len(kinds) >= 3
