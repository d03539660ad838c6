"""The first run, the cache of kernels, and a machine that gets in the way."""

import json
import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

import opencards
from puzzles.files import atomic_writer

COMMAND = [sys.executable, "-m", "opencards"]
ROOT = Path(opencards.__file__).parents[1]
SMALL = {"65:1B1G.1G/2R1Y3R./.3G4G2Y": 37, "52:10R.10Y.10B.10G.,stock=1Y1B1G1R": 2}
LOAD_BOTH = """
import sys, opencards
from solver.kernels.counting import list_states
print([opencards.analyse(opencards.parse(code)).sequences for code in sys.argv[1:]])
symbols = {compiled.fndesc.mangled_name for compiled in list_states.overloads.values()}
print(len(symbols), sum(list_states.stats.cache_hits.values()))
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs bash, ulimit and /dev/full")


@pytest.mark.slow
def test_two_first_runs_at_once_say_that_they_compile_and_share_a_cache(tmp_path):
    env = os.environ | {"OPENCARDS_CACHE_DIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": env}
    for process, sequences in zip(
        [subprocess.Popen([*COMMAND, "analyse", code, "--json"], **pipes) for code in SMALL],
        SMALL.values(),
        strict=True,
    ):
        out, messages = process.communicate(timeout=300)
        assert (json.loads(out)["sequences"], "Compiling" in messages) == (sequences, True)
    later = subprocess.run([sys.executable, "-c", LOAD_BOTH, *SMALL], check=True, **pipes)
    assert later.stdout == "[37, 2]\n2 2\n"
    assert not list((ROOT / "solver").rglob("*.kernel"))


def shell(script, folder, **env):
    """`oc` is the command."""
    prefix = 'set -o pipefail; oc() { "$0" -m opencards "$@"; }; '
    arguments = ["bash", "-c", prefix + script, sys.executable]
    return subprocess.run(
        arguments, cwd=folder, capture_output=True, text=True, timeout=300, env=os.environ | env
    )


@pytest.mark.slow
@on_linux
def test_a_cache_that_cannot_be_written_does_not_stop_a_run(tmp_path):
    done = shell(
        f"ulimit -f 1; oc analyse {list(SMALL)[1]} --json", tmp_path, OPENCARDS_CACHE_DIR=str(tmp_path)
    )
    assert json.loads(done.stdout)["sequences"] == 2


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("oc --help > /dev/full", 2),
        ("oc show nofile 2> /dev/full", 2),
        ("oc show --x 2> /dev/full", 2),
        ("oc deal >&-", 0),
    ],
)
def test_a_stream_that_cannot_be_written_never_gives_the_status_of_a_loss(tmp_path, script, status):
    done = shell(script, tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


@on_linux
def test_a_closed_pipe(tmp_path):
    done = shell("oc deal --count 100000 | head -1", tmp_path)
    assert (done.returncode, done.stderr, done.stdout.count("\n")) == (141, "", 1)


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("oc deal > /dev/full", "No space left on device"),
        ("ulimit -f 1; oc show --seed 1 --out deal.png", "deal.png: File too large"),
        ("oc show --seed 1 --out deal.png/x.png", "deal.png/x.png: Not a directory"),
    ],
)
def test_a_write_that_fails_leaves_the_old_file(tmp_path, script, cause):
    (tmp_path / "deal.png").write_text("old")
    done = shell(script, tmp_path)
    assert (done.returncode, done.stderr) == (2, f"Error: {cause}\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"deal.png": "old"}


def test_ctrl_c_while_writing_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_writer(tmp_path / "out") as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_two_writers_do_not_mix(tmp_path):
    with atomic_writer(tmp_path / "out") as first, atomic_writer(tmp_path / "out") as second:
        first.write(b"first")
        second.write(b"2")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


@on_linux
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755, 0o444])
def test_a_replaced_file_keeps_its_permissions_and_is_never_more_open(tmp_path, mode):
    (tmp_path / "out").touch()
    (tmp_path / "out").chmod(mode)
    (tmp_path / "link").symlink_to("out")
    with atomic_writer(tmp_path / "link") as stream:
        assert os.fstat(stream.fileno()).st_mode & 0o777 == mode
        stream.write(b"new")
    assert ((tmp_path / "out").read_text(), (tmp_path / "out").stat().st_mode & 0o777) == ("new", mode)


def test_help_loads_nothing_heavy():
    script = (
        "import sys, opencards.cli; print({'numba', 'numpy', 'ortools', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("minor", "system", "cause"),
    [
        (10, "linux-x86_64", "3.11 to 3.14, and this is 3.10"),
        (11, "linux-x86_64", ""),
        (14, "linux-x86_64", ""),
        (15, "linux-x86_64", "3.11 to 3.14, and this is 3.15"),
        (13, "macosx-10.13-universal2", ""),
        (14, "macosx-10.15-universal2", "Intel Mac"),
        (13, "win-arm64", "x64 Python"),
    ],
)
def test_run_py_names_what_cannot_be_installed(monkeypatch, minor, system, cause):
    why_not_here = runpy.run_path(str(ROOT / "run.py"))["why_not_here"]
    with monkeypatch.context() as patch:
        patch.setattr("sysconfig.get_platform", lambda: system)
        patch.setattr("platform.machine", lambda: "x86_64")
        patch.setattr(sys, "version_info", (3, minor, 0))
        said = why_not_here()
    assert cause in said and bool(said) == bool(cause)
    admitted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert (f"3.{minor}" in SpecifierSet(admitted)) == ("3.11 to 3.14" not in said)
