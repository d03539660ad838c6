"""What the cache of kernels is keyed on, and what happens when it is damaged."""

import os
import subprocess
import sys

import numba
import pytest

from solver.kernels import cache
from solver.kernels.jit import OPTIONS

DAMAGE = {
    "emptied": lambda own, other: b"",
    "cut": lambda own, other: own[: len(own) // 2],
    "zeroed block": lambda own, other: own[:600] + bytes(512) + own[1112:],
    "one bit": lambda own, other: own[:900] + bytes([own[900] ^ 1]) + own[901:],
    "swapped": lambda own, other: other,
}


def doubled(number):
    return 2 * number


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_again_and_mended(tmp_path, damage):
    def answers_and_hits():
        dispatcher = numba.njit(**OPTIONS)(doubled)
        dispatcher._cache = cache._SealedFiles(tmp_path, doubled)
        return dispatcher(0.25), dispatcher.compile((numba.int64,))(3), dispatcher.stats.cache_hits.total()

    assert answers_and_hits() == (0.5, 6, 0)
    first, second = tmp_path.iterdir()
    first.write_bytes(DAMAGE[damage](first.read_bytes(), second.read_bytes()))
    assert [answers_and_hits(), answers_and_hits()] == [(0.5, 6, 1), (0.5, 6, 2)]


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("from solver.called import step", "solver/called.py"),
        ("from solver import (\n    called,\n)", "solver/called.py"),
        ("import puzzles.board", "puzzles/board.py"),
        ("from puzzles.board import SIDE", "puzzles/__init__.py"),
        ("def f():\n    from puzzles import board", "puzzles/board.py"),
        ("", "solver/__init__.py"),
    ],
)
def test_the_cache_follows_the_text_of_what_is_imported_and_not_its_place_or_age(
    tmp_path, monkeypatch, line, changed
):
    monkeypatch.setattr(cache, "_base_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(cache, "_read", cache._read.__wrapped__)
    folders = []
    for checkout, source in enumerate(["step = 1", "step = 2", "step = 1"]):
        root = tmp_path / str(checkout)
        monkeypatch.setattr(cache, "_ROOT", root)
        for name, text in {"puzzles/board.py": "", "solver/caller.py": line, changed: source}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
            os.utime(root / name, (checkout, checkout))
        folders.append(cache._folder_for.__wrapped__("solver.caller"))
    assert folders[0] == folders[2] != folders[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "module", ["solver.kernels.graph", "solver.games.duels.kernel.exact", "solver.games.game65.kernel.survey"]
)
def test_the_key_covers_every_module_that_python_loads(module):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {name for name in loaded if name.split(".")[0] in ("puzzles", "solver", "generators", "opencards")}
    assert module in ours <= set(cache._sources_of(module))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["-m", "opencards", "solve", "65:1B1G.1G/2R1Y3R./.3G4G2Y"], 2),
        (["-c", "import opencards as oc; oc.analyse(oc.parse('65:1B1G.1G/2R1Y3R./.3G4G2Y'))"], 1),
    ],
)
def test_running_without_the_compiler_is_refused(arguments, status):
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == status
    assert "Error: NUMBA_DISABLE_JIT is set" in done.stderr.splitlines()[-1]
