"""Games that bring no recipe of their own, and what the one pipeline gives to every game."""

import csv
import json
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

import generators.generate
import opencards
from opencards import InputError, Puzzle, generate, save_pack, verify

EXAMPLES = Path(__file__).parents[2] / "examples"
TWINS = """
import opencards

@opencards.register
class Twin(opencards.Position65):
    game = "twin"

@opencards.register
class Shuffled(opencards.Position52):
    '''Игра 52 по одним правилам.'''

    game = "shuffled"

    def legal_moves(self):
        return reversed(list(super().legal_moves()))
"""
# In a process of its own, so that no other test meets these games.
MAKE_AND_CHECK = """
import json, sys
from pathlib import Path
import opencards
exec(Path(sys.argv[1]).read_text("utf-8"))
for puzzle in (puzzles := list(opencards.generate(sys.argv[2], "medium", count=2, method="luck"))):
    record = puzzle.to_json()
    forged = [record | {"seed": 1}, record | {"first_moves": 99}]
    print(json.dumps(record | {"valid": [opencards.verify(each).valid for each in [record, *forged]]}))
opencards.save_pack(puzzles, sys.argv[3])
"""


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("fours", "a line needs four cards"),
        ("race", "the first to reach the far rank wins"),
        ("shuffled", "Игра 52 по одним правилам"),
        ("twin", "Remove every card"),
    ],
)
def test_a_users_game_gets_puzzles_that_verify_and_a_pdf_with_its_rules(tmp_path, game, rules):
    if not (source := EXAMPLES / f"{game}.py").exists():
        (source := tmp_path / "twins.py").write_text(TWINS, "utf-8")
    command = [sys.executable, "-c", MAKE_AND_CHECK, source, game, tmp_path / "pack.pdf"]
    records = list(map(json.loads, subprocess.check_output(command).splitlines()))
    assert [(each["game"], each["valid"]) for each in records] == [(game, [True, False, False])] * 2
    assert all(each.get("wins_in") == 2 or 0.01 < each["luck"] < 0.1 for each in records)
    assert rules in pdf_text(tmp_path / "pack.pdf")


def test_a_puzzle_for_two_is_a_puzzle():
    (puzzle,) = generate(4, "easy")
    assert [puzzle] == list(opencards.generate_duel_puzzles(4, None, moves=2))
    assert (isinstance(puzzle, Puzzle), puzzle.par, puzzle.date) == (True, None, None)
    copies = [Puzzle.from_json(puzzle.to_json()), pickle.loads(pickle.dumps(puzzle)), replace(puzzle)]
    assert {puzzle, *copies} == {puzzle}


@pytest.mark.slow
def test_one_pack_holds_solitaires_and_puzzles_for_two(cli):
    puzzles = [*generate(48, "easy", own=True), opencards.collection(52, "easy")[0], *generate(4, "easy")]
    save_pack(puzzles, "all.jsonl")
    for out in ("all.csv", "all.pdf"):
        assert cli("pack", "all.jsonl", "--out", out).exit_code == 0
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert [(row["code"], row["length"], row["par"]) for row in rows] == [
        (puzzles[0].code, "1", ""),
        (puzzles[1].code, "", str(puzzles[1].par)),
        (puzzles[2].code, "2", ""),
    ]
    text = pdf_text("all.pdf")
    assert all(words in text for words in ("Stacks (game 48)", "own=yes", "to move and win in 2 moves"))
    assert "turn=" not in text
    assert "is like that of all.jsonl, line 1" in cli("pack", "all.jsonl", "all.jsonl").stderr


def test_a_stopped_run_for_two_carries_on(cli, monkeypatch):
    run = ("generate", "--game", 4, "--grade", "easy", "--count", 3, "--jobs", 1)
    whole, real = cli(*run).stdout, generators.generate.puzzle_at
    last = json.loads(whole.splitlines()[-1])["index"]

    def stopped(request, index):
        if index == last:
            raise KeyboardInterrupt
        return real(request, index)

    with monkeypatch.context() as patch:
        patch.setattr(generators.generate, "puzzle_at", stopped)
        assert cli(*run, "--out", "pack.jsonl").exit_code == 130
    assert "Carrying on after the 2 puzzles" in cli(*run, "--out", "pack.jsonl").stderr
    assert Path("pack.jsonl").read_text() == whole


def test_numpy_integers_are_integers():
    (puzzle,) = generate(np.int64(65), "easy", count=np.int32(1), seed=np.uint8(3), cards=np.int64(9))
    assert [puzzle] == list(generate(65, "easy", seed=3, cards=9))
    assert verify(json.loads(json.dumps(puzzle.to_json())))


@pytest.mark.parametrize(
    "call",
    [
        lambda: generate(65, 3),
        lambda: generate(65, "easy", size=5),
        lambda: generate(65, "easy", moves=2),
        lambda: generate(4, "easy", cards=9),
        lambda: generate(4, None, moves="2"),
        lambda: opencards.daily(game=4),
        lambda: save_pack(["65:1R2R3R"], "pack.csv"),
    ],
)
def test_a_wrong_argument_is_an_input_error(cli, call):
    with pytest.raises(InputError):
        call()


@pytest.mark.slow
def test_a_game_whose_usual_board_is_too_large_to_count_still_gets_a_hard_puzzle():
    rules = Path(__file__).parents[1] / "contract" / "own_rules.py"
    command = [sys.executable, "-m", "opencards", "generate", "--rules", rules, "--game", "pairs"]
    printed = subprocess.check_output([*command, "--grade", "hard"])
    assert 0.001 < json.loads(printed)["luck"] < 0.01
    subprocess.run([*command[:3], "verify", "--rules", rules, "-"], input=printed, check=True)
