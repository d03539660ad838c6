"""Building and running the C++ baselines in `yardsticks/`."""

import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

_SOURCES = Path(__file__).with_name("yardsticks")
_BUILT = tempfile.TemporaryDirectory()
_TIME_LIMIT = 600


class Run(NamedTuple):
    verdicts: list[str]
    seconds: float  # by the program's own clock, so without its start-up


def build(game: int, runs: bool = True) -> Path:
    program = Path(_BUILT.name) / f"game{game}-{runs}"
    if not program.exists():
        flags = ["-O3", "-march=native", "-std=c++17", f"-DKINDS={15 if runs else 3}"]
        subprocess.run(["g++", *flags, _SOURCES / f"game{game}.cpp", "-o", program], check=True)
    return program


def run(program: Path, codes: list[str]) -> Run:
    done = subprocess.run(
        [program], input="\n".join(codes), capture_output=True, text=True, check=True, timeout=_TIME_LIMIT
    )
    milliseconds_each = float(done.stderr.split()[0])
    return Run([line.split()[0] for line in done.stdout.splitlines()], milliseconds_each * len(codes) / 1000)
