"""Packs in each format, and carrying on after a stop."""

import csv
import functools
import io
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

import generators.generate
from generators.generate import generate
from opencards import OptionError
from opencards.bundled import collection
from puzzles.files import locked

RUN = (
    "generate",
    "--method",
    "luck",
    "--game",
    52,
    "--grade",
    "hard",
    "--count",
    6,
    "--seed",
    2,
    "--jobs",
    1,
)


def test_generate_prints_json_lines_that_verify(cli):
    printed = cli(*RUN).stdout
    expected = [puzzle.to_json() for puzzle in generate(52, "hard", count=6, seed=2, method="luck")]
    assert list(map(json.loads, printed.splitlines())) == expected
    assert cli(*RUN, "--json").stdout == cli(*RUN, "--jobs", 2).stdout == printed
    assert cli(*RUN, "--json", "--out", "pack.jsonl").stdout == Path("pack.jsonl").read_text() == printed
    assert cli("verify", "pack.jsonl").exit_code == 0


def test_csv_has_a_row_for_each_puzzle(cli):
    rows = list(csv.DictReader(io.StringIO(cli("collection", "--grade", "easy", "--format", "csv").stdout)))
    for row, puzzle in zip(rows, collection(grade="easy"), strict=True):
        assert (row["code"], float(row["careful"])) == (puzzle.code, puzzle.players["careful"])
        assert row["solution"].split("; ") == puzzle.steps


@pytest.fixture
def searched(monkeypatch):
    """The indexes that are searched. The first search for index 4 is interrupted."""
    indexes, real = [], generators.generate.puzzle_at

    def watched(request, index):
        indexes.append(index)
        if indexes.count(4) == 1 and index == 4:
            raise KeyboardInterrupt
        return real(request, index)

    monkeypatch.setattr(generators.generate, "puzzle_at", watched)
    return indexes


def in_order(*numbers):
    return lambda text: "".join(text.splitlines(keepends=True)[number] for number in numbers)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "again"),
    [
        (lambda text: text, [4, 5]),
        (lambda text: text[:-20], [3, 4, 5]),
        (lambda text: text[:-1], [3, 4, 5]),
        (lambda text: text.replace('"par": ', '"par": 1'), [0, 1, 2, 3, 4, 5]),
        (lambda text: text.replace('"index": 3', '"index": 4'), [3, 4, 5]),
        (lambda text: re.sub(r', "seal": "\w+"', "", text), [0, 1, 2, 3, 4, 5]),  # as 0.1.0 wrote it
        (in_order(1, 2, 3), [0, 1, 2, 3, 4, 5]),
        (in_order(0, 1, 3), [2, 3, 4, 5]),
        (in_order(0, 1, 1, 2, 3), [2, 3, 4, 5]),
        (in_order(0, 2, 1, 3), [1, 2, 3, 4, 5]),
    ],
)
def test_a_stopped_run_carries_on_to_the_same_bytes(cli, searched, damage, again):
    assert cli(*RUN, "--out", "pack.pdf").exit_code == 130
    (journal,) = Path().iterdir()
    journal.write_text(damage(journal.read_text()))
    assert cli(*RUN, "--out", "pack.pdf").exit_code == 0
    assert searched[5:] == again
    assert not journal.exists()
    cli(*RUN, "--out", "whole.pdf")
    assert Path("pack.pdf").read_bytes() == Path("whole.pdf").read_bytes()


def test_another_request_does_not_take_over_a_stopped_run(cli, searched):
    cli(*RUN, "--out", "pack.csv")
    kept = Path("pack.csv.partial").read_bytes()
    result = cli(*RUN, "--seed", 3, "--out", "pack.csv")
    assert (result.exit_code, Path("pack.csv.partial").read_bytes()) == (2, kept)
    assert "another pack" in result.stderr


@pytest.mark.slow
def test_a_second_run_on_one_file_is_refused_until_the_first_is_killed(cli):
    endless = [*map(str, RUN), "--count", "100000", "--jobs", "2", "--out", "pack.jsonl"]
    partial = Path("pack.jsonl.partial")
    with subprocess.Popen([sys.executable, "-m", "opencards", *endless]) as first:
        try:
            while first.poll() is None and not (partial.exists() and partial.stat().st_size):
                time.sleep(0.02)
            for second in (RUN, ("generate", "--game", 1)):
                refused = cli(*second, "--out", partial.resolve().with_suffix(""))
                assert (refused.exit_code, "another run is writing" in refused.stderr) == (2, True)
        finally:
            first.kill()
    assert "Carrying on" in cli(*RUN, "--out", "pack.jsonl").stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"pack.jsonl": cli(*RUN).stdout}


def test_a_lock_parts_the_users_of_one_process_too(tmp_path):
    lock = functools.partial(locked, tmp_path / "lock", OptionError("in use"))
    for _ in range(2):
        with lock(), pytest.raises(OptionError, match="in use"), lock():
            pass
    assert not list(tmp_path.iterdir())


def test_pack_joins_files_but_refuses_a_false_or_repeated_puzzle(cli):
    for grade in ("easy", "hard"):
        cli("generate", "--grade", grade, "--count", 2, "--jobs", 1, "--out", f"{grade}.jsonl")
    easy, hard = Path("easy.jsonl").read_text(), Path("hard.jsonl").read_text()
    assert cli("pack", "easy.jsonl", "hard.jsonl").stdout == easy + hard
    assert "like that of easy.jsonl, line 1" in cli("pack", "easy.jsonl", "easy.jsonl").stderr
    Path("hard.jsonl").write_text(hard.replace('"hard"', '"master"'))
    result = cli("pack", "easy.jsonl", "hard.jsonl", "--out", "pack.pdf")
    assert (result.exit_code, Path("pack.pdf").exists()) == (2, False)
    assert "hard.jsonl, line 1: grade is 'hard', not 'master'" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--out", "pack.docx"], "end the name in"),
        (["--out", "nowhere/pack.pdf"], "No such file"),
        (["--out", "."], "Is a directory"),
        (["--title", "Mine"], "for a PDF"),
        (["--json", "--format", "csv"], "both want standard output"),
        (["--out", "pack.pdf", "--title", "x" * 81], "80 characters"),
    ],
)
def test_bad_flags_are_refused_before_any_search(cli, searched, flags, message):
    result = cli(*RUN, *flags)
    assert (result.exit_code, searched, list(Path().iterdir())) == (2, [], [])
    assert message in result.stderr
