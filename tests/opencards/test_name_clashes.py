"""A user's own `puzzles`, `solver` or `generators` beside their script."""

import pickle
import subprocess
import sys

import pytest

import opencards

CODE = "65:3R3G./..3B"
NEVER_RUN = 'raise SystemExit("a file of the user was run")'
USE = f"import opencards; opencards.parse('{CODE}'); opencards.Result; opencards.Puzzle"
SPAWN = f"""
if __name__ == "__main__":
    import types, opencards, solver.parallel
    solver.parallel.sys = types.SimpleNamespace(platform="darwin")
    print(*(each.code for each in solver.parallel.ordered_map(opencards.parse, ["{CODE}"], 2)))
"""


def run(folder, files, *arguments):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["{}.py", "{}/__init__.py", "{}/board.py"])
def test_the_users_files_are_not_run(tmp_path, shape):
    files = {shape.format(name): NEVER_RUN for name in ("puzzles", "solver", "generators")}
    (tmp_path / "kept").write_bytes(pickle.dumps(opencards.parse(CODE)))
    files["script.py"] = f"{USE}; import pickle; print(pickle.load(open('kept', 'rb')).code)"
    assert run(tmp_path, files, "script.py").stdout == f"{CODE}\n"
    assert "3B" in run(tmp_path, {}, "-m", "opencards", "show", CODE).stdout


def test_a_script_named_solver_can_spawn_workers(tmp_path):
    assert run(tmp_path, {"solver.py": SPAWN, "puzzles.py": NEVER_RUN}, "solver.py").stdout == f"{CODE}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "script"),
    [
        ("solver.py", f"import solver; {USE}"),
        ("solver.py", f"import opencards, solver; {USE}"),
        ("solver.py", f"{USE}; import solver"),
        ("solver.py", f"{USE}; from solver import result"),
        ("puzzles/board.py", f"{USE}; from puzzles.board import result"),
        ("generators/__init__.py", f"import generators; {USE}"),
    ],
)
def test_a_program_that_needs_both_is_told_which_file_to_rename(tmp_path, file, script):
    files = {file: "result = 1", **({"puzzles/__init__.py": ""} if file.startswith("puzzles") else {})}
    error = run(tmp_path, files, "-c", script).stderr.splitlines()[-1]
    assert error.startswith(f"ImportError: {tmp_path / file.split('/')[0]} has the name of")


@pytest.mark.parametrize("imports", ["generators, opencards", "opencards, generators"])
def test_the_user_keeps_a_name_that_we_do_not_need(tmp_path, imports):
    script = f"import {imports}; print(generators.mine, opencards.Card.__name__)"
    assert run(tmp_path, {"generators.py": "mine = 1"}, "-c", script).stdout == "1 Card\n"


def test_imports_are_left_alone_where_nothing_clashes(tmp_path):
    assert "built-in" in run(tmp_path, {}, "-c", "import opencards; print(__import__)").stdout
