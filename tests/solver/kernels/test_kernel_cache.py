"""What the cache of kernels is keyed on, and what happens when it is damaged."""

import os
import subprocess
import sys
from types import ModuleType

import numba
import pytest

from solver.kernels import cache
from solver.kernels.jit import entry, kernel

DAMAGE = {
    "emptied": lambda own, other: b"",
    "cut": lambda own, other: own[: len(own) // 2],
    "zeroed block": lambda own, other: own[:600] + bytes(512) + own[1112:],
    "one bit": lambda own, other: own[:900] + bytes([own[900] ^ 1]) + own[901:],
    "swapped": lambda own, other: other,
}


def doubled(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENCARDS_CACHE_DIR", str(tmp_path / "chosen"))
    monkeypatch.setattr(cache.platformdirs, "user_cache_dir", lambda _: tmp_path / "usual")
    monkeypatch.setattr(cache, "_folders", cache._folders.__wrapped__)
    return tmp_path / "chosen"


def answers_and_hits():
    dispatcher = entry(doubled)
    return dispatcher(0.25), dispatcher.compile((numba.int64,))(3), dispatcher.stats.cache_hits.total()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_again_and_mended(folder, damage):
    assert answers_and_hits() == (0.5, 6, 0)
    first, second = folder.iterdir()
    first.write_bytes(DAMAGE[damage](first.read_bytes(), second.read_bytes()))
    assert [answers_and_hits(), answers_and_hits()] == [(0.5, 6, 1), (0.5, 6, 2)]


def test_a_read_only_cache_is_used_and_new_kernels_go_elsewhere(folder, monkeypatch):
    entry(doubled)(0.25)
    monkeypatch.setattr(
        cache, "_is_writable", lambda place, real=cache._is_writable: place != folder and real(place)
    )
    assert [answers_and_hits(), answers_and_hits()] == [(0.5, 6, 1), (0.5, 6, 2)]
    assert len(list(folder.iterdir())) == 1


def test_only_old_versions_of_the_same_kernel_are_removed(folder):
    entry(doubled)(0.25)
    (current,) = folder.iterdir()
    recent, old, other = (
        folder / f"{__name__}.{name}-0.kernel" for name in ("doubled-1", "doubled-2", "f-2")
    )
    for path in (current, recent, old, other):
        path.touch()
        os.utime(path, None if path == recent else (0, 0))
    answers_and_hits()
    assert [path.exists() for path in (current, recent, old, other)] == [True, True, False, True]


CALLED = """
import enum, numpy
UNUSED, STEP, TABLE, PAIR = 0, 1, numpy.arange(2000), (3, 4)
class Mode(enum.IntEnum):
    FAST = 5
def make(factor):
    return kernel(lambda number: number * factor)
scaled = make(6)
@kernel
def step(number, more=7):
    # A comment.
    return scaled(number) + more + STEP + TABLE[number] + PAIR[0] + Mode.FAST
"""


def version_after(old, new):
    called = ModuleType("called")
    called.kernel = kernel
    exec(CALLED.replace(old, new), vars(called))
    return cache.version_of(entry(lambda number: called.step(number)))


@pytest.mark.parametrize(
    "edit",
    [
        ("0, 1,", "0, 2,"),
        ("(2000)", "(2000) ^ (numpy.arange(2000) == 1000)"),
        ("(3, 4)", "(2, 4)"),
        ("= 5", "= 4"),
        ("(6)", "(5)"),
        ("=7", "=6"),
        ("* factor", "+ factor"),
        ("+ STEP", "- STEP"),
    ],
)
def test_the_version_follows_all_that_a_kernel_uses_from_another_module(edit):
    assert version_after(*edit) != version_after("", "")


@pytest.mark.parametrize("edit", [("0, 1,", "9, 1,"), ("# A comment.", "# Two\n    # lines.")])
def test_the_version_follows_nothing_else(edit):
    assert version_after(*edit) == version_after("", "")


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
