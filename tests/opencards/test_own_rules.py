"""How users' games are found, and what they are told when one is broken."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.sandbox import EXAMPLES

FOURS, RACE = (str(EXAMPLES / name) for name in ("fours.py", "race.py"))
HEAD = "import opencards\n@opencards.register\nclass Mine(opencards.Position65):\n"


@pytest.mark.parametrize(
    "arguments",
    [("--rules", FOURS, "show"), ("show", "--rules", FOURS), ("--rules", RACE, "show", f"--rules={FOURS}")],
)
def test_the_flag_goes_anywhere(cli, arguments):
    assert cli("show", "fours:1R2R3R4R").exit_code == 2
    assert "game: fours" in cli(*arguments, "fours:1R2R3R4R").stdout


def test_the_variable_lists_files_and_their_options_become_flags(cli, monkeypatch):
    monkeypatch.setenv("OPENCARDS_RULES", os.pathsep.join([FOURS, RACE]))
    assert ",captures=any" in cli("deal", "--game", "race", "--captures", "any", "--rules", RACE).stdout
    assert "--captures lower|any" in cli("solve", "--help").stdout
    assert "race" in cli("deal", "--game", "fours", "--captures", "any").stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import opencards\nclass (", "mine.py, line 2: SyntaxError"),
        ("import opencards\n\nopencards.regster", "mine.py, line 3: AttributeError"),
        ("raise SystemExit(0)", "mine.py, line 1: SystemExit"),
        ("import opencards", "mine.py: it registers no game"),
        (HEAD + " pass", "mine.py, line 2: Mine needs a `game`"),
        (
            HEAD.replace("Position65", "BoardSolitaire") + " game = 'mine'",
            "Mine must define describe, legal_moves",
        ),
        (HEAD + " game = 'mine'\n def is_solved(self): pass", "write @property above Mine.is_solved"),
        (HEAD + " game = 'mine'\n def parse_move(data): pass", "write @staticmethod above Mine.parse_move"),
        (HEAD + " game = 65", "mine.py, line 2: game 65 is taken"),
        (HEAD + " game = 'mine'; OPTIONS = (opencards.choice('seed', ('a',), ''),)", "the option 'seed'"),
        (HEAD + " game = 'mine'\n def is_line(self, cards):\n  1 / 0", "mine.py, line 6: ZeroDivisionError"),
    ],
)
@pytest.mark.parametrize("source", [("mine:1R2R3R",), ("--batch", "codes.txt", "--jobs", 2)])
def test_a_fault_names_the_users_file_and_line(cli, text, cause, source):
    Path("mine.py").write_text(text)
    Path("codes.txt").write_text("mine:1R2R3R\n")
    result = cli("solve", "--rules", "mine.py", *source)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize("source", ["absent.py", "absent", ".", ""])
def test_rules_that_are_not_there(cli, source):
    assert cli("deal", "--rules", source).exit_code == 2


def run(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


def test_an_installed_package_adds_its_game_beside_a_broken_one(tmp_path):
    (tmp_path / "mine.py").write_text(HEAD.replace("@opencards.register\n", "") + " game = 'mine'")
    (tmp_path / "broken.py").write_text("\n1 / 0")
    (listing := tmp_path / "mine-1.dist-info").mkdir()
    (listing / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (listing / "entry_points.txt").write_text("[opencards.games]\nmine = mine:Mine\nother = broken\n")
    for ran in (
        run(tmp_path, "-m", "opencards", "show", "mine:1R2R3R", "--json"),
        run(tmp_path, "-c", "import opencards; print(opencards.parse('mine:1R2R3R').code)"),
        run(tmp_path, "-c", "import mine, opencards; print(opencards.parse('mine:1R2R3R').code)"),
    ):
        assert "mine:1R2R3R" in ran.stdout, ran.stderr
        assert "broken.py, line 2: ZeroDivisionError" in ran.stderr


def test_looking_for_installed_games_imports_nothing_slow(tmp_path):
    script = "import opencards, sys; opencards.parse; print('importlib.metadata' in sys.modules)"
    assert run(tmp_path, "-c", script).stdout == "False\n"
