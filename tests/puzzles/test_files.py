import os
import subprocess
import sys
from pathlib import Path

import pytest

from puzzles.errors import OptionError
from puzzles.files import FileSet, protecting, write_atomically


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
