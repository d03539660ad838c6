"""No command loses a file of the user's, whether it ends well, meets a full disk or is killed."""

import errno
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click
import pytest
from click.testing import CliRunner

import opencards
from opencards.cli import commands
from opencards.commands.guard import OUTPUTS
from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc and sends SIGKILL")

DEAL, OTHER = "65:3R3G./..3B", "65:4B6G2B./6B.5Y8R/6R3G8Y4Y/.1Y.8B"
PUZZLES = "--game 65 --grade easy --jobs 1"
SURVEY = "stats --game 52 --size 8x2"


class Case(NamedTuple):
    old: str  # the run whose files are there already
    new: str  # the run that is stopped
    typed: str = ""
    reader: str = ""  # A run that keeps its progress may change the old files, if this still reads them.


CASES = [
    Case("show --seed 1 --out x.png", "show --seed 2 --out x.png"),
    Case(f"export {DEAL} --out x.cnf", f"export {OTHER} --out x.cnf"),
    Case(f"solve {DEAL} --order-graph x.svg", f"solve {OTHER} --order-graph x.svg"),
    Case(f"analyse {DEAL} --win-graph x.svg", "analyse 65:1R2R3R --win-graph x.svg"),
    Case(f"explain {OTHER} --out x.svg", "explain 65:1R2R3R/.../5G.. --out x.svg"),
    Case(f"explain {DEAL} --out x.html", f"explain {OTHER} --out x.html"),
    Case(f"generate {PUZZLES} --out x.jsonl", f"generate {PUZZLES} --seed 2 --count 2 --out x.jsonl"),
    Case("collection --grade easy --out x.csv", "collection --grade hard --out x.csv"),
    Case("pack two.jsonl --out x.pdf", "pack one.jsonl --out x.pdf"),
    Case("book --include two.jsonl --out x.pdf", "book --include one.jsonl --out x.pdf"),
    Case("board --size 8x1 --out x.pdf", "board --size 8x2 --out x.pdf"),
    Case("clip two.jsonl --out mine", "clip one.jsonl --out mine"),
    Case(
        "match --game 4 --games 1 --players random,random --record x",
        "match --game 4 --games 2 --players random,random --record x",
    ),
    Case(f"play {DEAL} --save x.json", f"play {DEAL} --save y.json", "", "replay x.json"),
    Case(f"play {DEAL} --save x.json", "play --resume x.json", "c1 c2\n", "replay x.json"),
    Case(
        f"{SURVEY} --deals 5 --csv x.csv --report x.html", f"{SURVEY} --deals 9 --csv x.csv --report x.html"
    ),
    Case(f"{SURVEY} --deals 5 --out x", f"{SURVEY} --deals 5 --seed 2 --out y"),
    Case("site --days 1 --date 2030-01-07 --out mine", "site --days 2 --date 2030-01-08 --out mine"),
]
# SQLite keeps the server's games whole, and tests/web holds it to that.
WRITES_ITS_DATABASE = {"serve"}
ONLY_PRINTS = {"certify", "daily", "deal", "decode", "hint", "replay", "review", "verify"}
INPUT_FLAGS = {"own_rules", "batch", "answer", "moves", "include", "exclude", "imprint", "codes", "stored"}

USERS_FILES = [
    *("notes.txt", "x.part", ".x.part", "x.bak", "x.pdf.jsonl", "x-99.svg", "x-notes.svg", "y.jsonl"),
    *("mine/notes.txt", "mine/puzzle-099.svg", "mine/CNAME", "mine/static/logo.svg", "mine/film.part"),
]

# Runs a command, and kills it when its nth file in this folder has been written but is not yet in place.
KILLED = """
import os, signal, sys
from opencards.cli import commands
left, sync = int(sys.argv[1]), os.fsync
def fsync(file):
    global left
    left -= os.readlink(f"/proc/self/fd/{file}").startswith(os.getcwd())
    return sync(file) if left else os.kill(os.getpid(), signal.SIGKILL)
os.fsync = fsync
if sys.argv[2] == "site":
    import opencards.web.site
    opencards.web.site._SAVE_SECONDS = 1e9
commands(sys.argv[2:])
"""


def run(line, typed=""):
    return CliRunner().invoke(commands, shlex.split(line), typed, catch_exceptions=False)


def in_own_process(script, line, **streams):
    arguments, environment = [sys.executable, "-c", script, *shlex.split(line)], {"PYTHONPATH": str(ROOT)}
    return subprocess.run(
        arguments, capture_output=True, env=os.environ | environment, check=False, **streams
    )


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def run_until_full(case, room):
    """The result, and how many files were written, on a disk that has room for that many."""
    written, sync = [], os.fsync

    def fsync(file):
        if str(Path(f"/proc/self/fd/{file}").readlink()).startswith(str(Path.cwd())):
            if len(written) == room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            written.append(file)
        sync(file)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        return run(case.new, case.typed), len(written)


@pytest.fixture
def users_files(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    for name in USERS_FILES:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"my {name}")
    puzzles = list(opencards.generate(65, "easy", count=3, method="logic"))
    opencards.save_pack(puzzles[:2], "two.jsonl")
    opencards.save_pack(puzzles[2:3], "one.jsonl")
    return files()


def test_every_writing_command_and_flag_has_a_case():
    context = click.Context(commands)
    lines = [shlex.split(case.new) for case in CASES]
    names = set(commands.list_commands(context))
    assert names == {line[0] for line in lines} | ONLY_PRINTS | WRITES_ITS_DATABASE
    for name in names - WRITES_ITS_DATABASE:
        tried = {word for line in lines if line[0] == name for word in line}
        for flag in commands.get_command(context, name).params:
            if flag.name in OUTPUTS:
                assert tried & set(flag.opts), f"{name} {flag.opts} has no case"
            elif flag.metavar in ("FILE", "DIR") or isinstance(flag.type, click.Path | click.File):
                assert flag.name in INPUT_FLAGS, f"add {name} {flag.opts} to guard.OUTPUTS, or to INPUT_FLAGS"


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=[case.new for case in CASES])
def test_a_full_disk_or_a_kill_loses_nothing(case, users_files, tmp_path, monkeypatch):
    monkeypatch.setattr("opencards.web.site._SAVE_SECONDS", 1e9)  # Or a slow run writes more files.
    assert run(case.old).exit_code == 0
    old = files()
    shutil.copytree(".", tmp_path / "old")

    def start_again():
        for path in Path().iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(tmp_path / "old", ".", dirs_exist_ok=True)

    def check_what_is_left():
        kept = users_files if case.reader else old
        assert [name for name, content in files().items() if kept.get(name, content) != content] == []
        assert kept.keys() <= files().keys()
        assert not case.reader or run(case.reader).exit_code == 0
        assert run(case.new, case.typed).exit_code == ended.exit_code
        assert files().keys() == new.keys()
        assert users_files.items() <= files().items()

    ended, count = run_until_full(case, room=None)
    new = files()
    assert ended.exit_code in (0, 1) and count and new != old, ended.stderr

    for room in {0, count - 1}:
        start_again()
        assert "No space left" in run_until_full(case, room)[0].output
        assert not [name for name in files().keys() - old.keys() if name.endswith(".part")]
        check_what_is_left()

    start_again()
    killed = in_own_process(KILLED, f"{count} {case.new}", input=case.typed.encode())
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    check_what_is_left()


@pytest.mark.parametrize(
    "line",
    [
        "show deal.txt --out link.txt",
        "export deal.txt --out mine/../deal.txt",
        "explain deal.txt --out link.txt",
        "solve deal.txt --order-graph deal.txt",
        "analyse deal.txt --win-graph deal.txt",
        "play deal.txt --save deal.txt",
        "stats --codes deal.txt --csv deal.txt",
        "stats --codes deal.txt --report link.txt",
        "pack one.jsonl two.jsonl --out two.jsonl",
        "book --include two.jsonl --out two.pdf",
        "book --exclude two.jsonl --count 2 --out two.pdf",
        "match --players no_games.py:player,bot --record no_games.py",
    ],
)
def test_no_command_replaces_its_input(users_files, line):
    Path("deal.txt").write_text(DEAL)
    Path("link.txt").symlink_to("deal.txt")
    Path("no_games.py").write_text("")
    before, result = files(), run(line)
    assert (result.exit_code, "is an input" in result.stderr) == (2, True)
    assert {name: content for name, content in files().items() if "__pycache__" not in name} == before


@pytest.mark.parametrize(
    ("line", "name"),
    [("show - --out", "deal.txt"), ("show --seed 1 --rules fours.py --format text --out", "fours.py")],
)
def test_standard_input_and_rules_are_inputs_too(users_files, line, name):
    Path("deal.txt").write_text(DEAL)
    shutil.copy(ROOT / "examples/fours.py", ".")
    before = Path(name).read_bytes()
    with Path("deal.txt").open() as deal:
        done = in_own_process("from opencards.cli import commands; commands()", f"{line} {name}", stdin=deal)
    assert (done.returncode, b"is an input" in done.stderr, Path(name).read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("book --include one.jsonl --out y.pdf", "y.jsonl"),
        ("book --include two.jsonl --out one.pdf", "one.jsonl"),
        ("clip one.jsonl --out mine", "mine/answer-001.svg"),
        (f"explain {OTHER} --out x.svg", "x-2.svg"),
        (f"generate {PUZZLES} --out x.jsonl", "x.jsonl.partial"),
    ],
)
@pytest.mark.parametrize("content", ["my notes", json.dumps({"format": 1}) + "\n"])
def test_a_file_that_only_has_a_name_like_ours_is_not_replaced(users_files, line, name, content):
    Path(name).write_text(content)
    before, result = files(), run(line)
    assert (result.exit_code, files() == before) == (2, True)
    assert f"{name}: this command did not write" in result.stderr


def test_a_book_replaces_its_own_certificates_until_they_are_edited(users_files):
    for pack in ("one.jsonl", "two.jsonl"):
        assert run(f"book --include {pack} --out x.pdf").exit_code == 0
    Path("x.jsonl").write_bytes(Path("x.jsonl").read_bytes() + users_files["one.jsonl"])
    assert run("book --include one.jsonl --out x.pdf").exit_code == 2


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
def test_a_folder_of_clippings_never_mixes_two_sets(users_files, format):
    def clip(flags):
        status = run(f"clip --format {format} --out column {flags}").exit_code
        return status, sorted(int(path.stem[-3:]) for path in Path("column").glob("puzzle-*"))

    assert clip("two.jsonl") == (0, [1, 2])
    assert clip("one.jsonl --first 2") == (2, [1, 2])
    assert clip("one.jsonl --first 3") == (0, [1, 2, 3])
    assert clip("one.jsonl") == (0, [1, 3])
    edited = Path(f"column/puzzle-001.{format}")
    edited.write_bytes(edited.read_bytes() + b"\n")
    assert clip("two.jsonl") == (2, [1, 3])
