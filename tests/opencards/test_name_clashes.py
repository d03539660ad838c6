"""A user's own `puzzles`, `solver` or `generators` beside their script."""

import subprocess
import sys

import pytest

from tests.contract.sandbox import EXAMPLES

CODE = "65:3R3G./..3B"
NEVER_RUN = 'raise SystemExit("a file of the user was run")'
USE = f"import opencards; opencards.parse('{CODE}'); opencards.Result; opencards.Puzzle"
WITH_WORKERS = """
if __name__ == "__main__":
    import opencards
    print(opencards.match(65, ["random", "random"], games=2, size="3x3", jobs=2).games)
"""


def run(folder, files, *arguments):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["{}.py", "{}/__init__.py", "{}/board.py"])
def test_the_command_runs_beside_the_users_files(tmp_path, shape):
    files = {shape.format(name): NEVER_RUN for name in ("puzzles", "solver", "generators")}
    files["codes.txt"] = f"{CODE}\nfours:1R2R3R\n"
    command = ("solve", "--batch", "codes.txt", "--jobs", "2", "--rules", EXAMPLES / "fours.py")
    ran = run(tmp_path, files, "-m", "opencards", *command)
    assert (ran.returncode, "1 solvable, 1 unsolvable" in ran.stderr) == (0, True), ran.stderr


def test_rules_in_a_file_with_one_of_our_names(tmp_path):
    files = {"puzzles.py": (EXAMPLES / "fours.py").read_text()}
    assert (
        "fours" in run(tmp_path, files, "-m", "opencards", "show", "fours:1R", "--rules", "puzzles.py").stdout
    )
    assert "puzzles.py" in run(tmp_path, files, "-m", "opencards", "deal", "--rules", "puzzles").stderr


@pytest.mark.slow
def test_a_script_named_solver_beside_a_folder_of_puzzles_can_start_workers(tmp_path):
    ran = run(tmp_path, {"solver.py": WITH_WORKERS, "puzzles/monday.txt": CODE}, "solver.py")
    assert ran.stdout == "2\n", ran.stderr


@pytest.mark.parametrize(
    ("file", "script"),
    [
        ("solver.py", f"import solver; {USE}"),
        ("solver.py", f"{USE}; import solver"),
        ("puzzles/__init__.py", "from opencards import parse"),
        ("generators/__init__.py", f"import generators; {USE}"),
    ],
)
def test_a_script_is_told_which_file_to_rename(tmp_path, file, script):
    error = run(tmp_path, {file: "mine = 1"}, "-c", script).stderr.splitlines()[-1]
    assert error.startswith(f"ImportError: {tmp_path / file.split('/')[0]} has the name of")


def test_importing_opencards_replaces_nothing(tmp_path):
    script = "import opencards, solver; print(solver.mine, __import__)"
    assert run(tmp_path, {"solver.py": "mine = 1"}, "-c", script).stdout.startswith("1 <built-in")
