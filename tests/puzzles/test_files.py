import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from puzzles.errors import OptionError
from puzzles.files import FileSet, check_writable, protecting, write_atomically


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def folder():
    return {path.name: path.read_text() for path in Path().iterdir() if path.is_file()}


def test_a_set_changes_together():
    for name in "ab":
        Path(name).write_text("old")
    with FileSet() as files:
        files.write("a", "new")
        files.remove("b")
        files.write("c", "new")
        assert {name: text for name, text in folder().items() if name[0] != "."} == {"a": "old", "b": "old"}
    assert folder() == {"a": "new", "c": "new"}


def test_a_set_is_put_back_if_its_last_file_cannot_be_replaced():
    for name in "ab":
        Path(name).write_text("old")
    with pytest.raises((OSError, OptionError), match="last"), FileSet() as files:
        files.write("a", "new")
        files.remove("b")
        files.write("c", "new")
        files.write("last", "new")
        Path("last").mkdir()
    assert folder() == {"a": "old", "b": "old"}


def test_one_name_cannot_serve_two_files_of_a_set():
    with pytest.raises(OptionError, match="two outputs"), FileSet() as files:
        files.write("a", "first")
        files.write("./a", "second")
    assert not folder()


@pytest.mark.parametrize("name", ["deal", "sub/../deal", "symbolic", "hard"])
def test_an_input_is_not_replaced_under_any_name(name):
    Path("deal").write_text("mine")
    Path("sub").mkdir()
    Path("symbolic").symlink_to("deal")
    os.link("deal", "hard")
    with protecting("deal", "missing", None), pytest.raises(OptionError, match="an input"):
        write_atomically(name, "new")
    assert set(folder().values()) == {"mine"}
    write_atomically(name, "new")


def test_the_next_run_clears_our_stale_drafts_and_nothing_else():
    script = "import os, puzzles.files as f; f.FileSet().write('a', 'half'); os._exit(0)"
    root = str(Path(__file__).parents[2])
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": root}, check=True)
    assert list(folder().values()) == ["half"]
    Path(".b.0a1b2c3d.part").write_text("a draft of the first release")
    mine = dict.fromkeys(["film.part", ".b.part", ".notes.0a1b2c3d.part"], "mine")
    for name in mine:
        Path(name).write_text("mine")
    write_atomically("b", "new")
    assert folder() == mine | {"b": "new"}


@pytest.mark.skipif(sys.platform == "win32", reason="it kills a process group")
def test_a_kill_between_two_renames_does_not_split_a_set():
    script = (
        "import puzzles.files as f\n"
        "with f.FileSet() as files:\n"
        "    for number in range(300): files.write(str(number), 'new')"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, start_new_session=True) as run:
        while not Path("0").exists() and run.poll() is None:
            pass
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
    deadline = time.monotonic() + 10
    while not Path("299").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert folder() == dict.fromkeys(map(str, range(300)), "new")


def test_windows_refuses_at_once_a_file_that_is_held_open(monkeypatch):
    Path("book.pdf").write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", Mock(side_effect=PermissionError))
        patch.setattr("puzzles.files.sys", Mock(platform="win32"))
        with pytest.raises(OptionError, match="open in another program"):
            check_writable("book.pdf")
