"""With no flags you get a logic puzzle, and a grade by luck says that it is one."""

import json
import sys

import pytest

import opencards


def test_the_default_is_a_logic_puzzle_of_the_series_opencards(cli):
    printed = [
        cli(*command).stdout for command in (["generate"], ["daily", "--json", "--date", "2027-03-01"])
    ]
    made, of_the_day = map(json.loads, printed)
    assert (made["method"], made["unique"], of_the_day["series"]) == ("logic", True, "opencards")
    assert opencards.verify(made).valid
    assert of_the_day == opencards.daily("2027-03-01", series="opencards").to_json()
    assert {puzzle.method for puzzle in opencards.collection()} == {"logic"}


@pytest.mark.parametrize("flags", [["--cards", 6], ["--game", 52, "--chain", "yes"]])
def test_luck_serves_where_logic_cannot_and_says_so(cli, flags):
    by_default, by_luck = (
        cli("generate", "--grade", "easy", *flags, *more) for more in ([], ["--method", "luck"])
    )
    assert by_default.stdout == by_luck.stdout != ""
    assert ("by luck" in by_default.stderr, "by luck" in by_luck.stderr) == (True, False)
    assert cli("generate", *flags, "--method", "logic").exit_code == 2


def test_a_grade_by_luck_says_so(cli):
    by_luck, by_logic = (opencards.collection(65, "easy", method=each)[0] for each in ("luck", "logic"))
    assert ("easy by luck" in str(by_luck), "by luck" in str(by_logic)) == (True, False)
    assert "grade by luck" in cli("analyse", by_luck.code).stdout
    assert "by luck" not in str(next(opencards.generate(4, "easy")))


def test_a_series_cannot_be_by_luck():
    with pytest.raises(opencards.OptionError, match="a series holds logic puzzles"):
        opencards.daily(series="mine", method="luck")


def test_a_terminal_shows_the_board_and_keeps_the_solution_back(cli, monkeypatch):
    (puzzle,) = opencards.generate(65, "easy")
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda self: self is sys.stdout)
    monkeypatch.setenv("NO_COLOR", "1")
    assert puzzle.as_text() in (shown := cli("generate", "--grade", "easy").stdout)
    assert not any(secret in shown for secret in [*puzzle.steps, '"moves"'])
    assert puzzle.steps[0] in cli("generate", "--grade", "easy", "--format", "text").stdout
    assert json.loads(cli("generate", "--grade", "easy", "--json").stdout) == puzzle.to_json()
