"""Run opencards from this checkout, with nothing installed but Python 3.11 to 3.14.

    python3 run.py solve --game 65 --seed 1    any opencards command
    python3 run.py test                        the tests, on two cores; or give arguments for pytest
    python3 run.py quick                       the tests that are not marked slow
    python3 run.py lint                        ruff, mypy, the check of import directions, and oxlint

The first use makes a virtual environment in .venv and installs what the job needs.
"""

from __future__ import annotations  # An old Python must get as far as the message about it.

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
IN_PARALLEL = ["-n", "2", "--dist", "worksteal"]
OXLINT = ["npx", "--yes", "oxlint@1.89.0", "--deny-warnings", "opencards/web/static"]
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], OXLINT)


def why_not_here() -> str:
    """Where a library has no wheel, pip would try for minutes to build it, and then fail obscurely."""
    version, system = sys.version_info[:2], sysconfig.get_platform()
    if not (3, 11) <= version <= (3, 14):
        return f"opencards needs Python 3.11 to 3.14, and this is {version[0]}.{version[1]}."
    if sys.maxsize < 2**32:
        return "opencards needs a 64-bit Python."
    if system == "win-arm64":
        return "OR-Tools has no build for Python on Windows ARM64. Use the x64 Python, which runs there too."
    if system.startswith("macosx") and platform.machine() == "x86_64" and version > (3, 13):
        return "on an Intel Mac, numba has no build for this Python. Use Python 3.11 to 3.13."
    if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or ""):
        return "numba and OR-Tools have no builds for musl, as in Alpine Linux. Use a Linux with glibc."
    return ""


def install(*extras: str) -> None:
    """Install the project with these extras, unless that was done for this pyproject.toml."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:12]
    stamps = [VENV / f"installed-{digest}-{part}" for part in ("opencards", *extras)]
    if all(stamp.exists() for stamp in stamps):
        return
    # A .venv that exists may have been made by another Python.
    if not (PROGRAMS / "pip").exists() and (cause := why_not_here()):
        print(f"Error: {cause}", file=sys.stderr)
        sys.exit(2)
    print("Installing into .venv. This happens once, and takes a minute or two.", file=sys.stderr)
    wanted = f".[{','.join(extras)}]" if extras else "."
    steps = [] if (PROGRAMS / "pip").exists() else [[sys.executable, "-m", "venv", str(VENV)]]
    steps.append(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--prefer-binary", "-e", wanted]
    )
    if not sys.dont_write_bytecode:
        steps[-1].append("--no-compile")  # Python will compile just the modules that are used
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            print(f"Error: this step of the set-up failed: {' '.join(step)}", file=sys.stderr)
            sys.exit(2)
    for stamp in stamps:
        stamp.touch()


def main(arguments: list[str]) -> int:
    if arguments == ["quick"]:
        arguments = ["test", *IN_PARALLEL, "-m", "not slow"]
    if arguments[:1] == ["test"]:
        install("test")
        return subprocess.call([PYTHON, "-m", "pytest", *(arguments[1:] or IN_PARALLEL)], cwd=ROOT)
    if arguments == ["lint"]:
        install("test", "lint")
        os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"  # oxlint looks for node
        return max(subprocess.call([str(PROGRAMS / name), *rest], cwd=ROOT) for name, *rest in LINTERS)
    install()
    command = [str(PROGRAMS / "opencards"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals go straight to the command
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
