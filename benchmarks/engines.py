"""Each engine, plain depth-first search and the yardstick on the same sets of deals."""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks import yardstick
from benchmarks.hard import SLOWEST
from benchmarks.measure import measure, milliseconds, print_heading, print_row
from generators.deals import deal
from puzzles.notation import parse_code
from solver.defaults import ENGINES
from solver.engines.dfs import depth_first
from solver.engines.portfolio import ask
from solver.kernels.deal import Technique
from solver.limits import Limits

SETS: dict[str, dict[str, Any]] = {
    "65 full, single": {"game": 65, "crossing": "single"},
    "65 8x4, single": {"game": 65, "size": "8x4", "crossing": "single"},
    "65 24 cards, single": {"game": 65, "cards": 24, "crossing": "single"},
    "65 full, forced": {"game": 65, "removal": "forced"},
    "52 full": {"game": 52},
}
PLAIN = "plain"  # the kernel with its table, but no pruning and no ordering

Timed = list[tuple[str, float]]


def time_engine(engine: str, codes: list[str], seconds: float) -> Timed:
    def timed(code: str) -> tuple[str, float]:
        position, limits = parse_code(code), Limits(seconds)
        answer = (
            depth_first(position, limits, Technique.TABLE)
            if engine == PLAIN
            else ask(engine, position, limits)
        )
        return answer.verdict, limits.elapsed

    if engine in ("auto", "cpsat") and seconds > 1:
        ask("cpsat", deal(65, 0, size="3x3"), Limits(None))  # its import is start-up
    timed(codes[0])
    return list(map(timed, codes))


def in_own_process(engine: str, codes: list[str], seconds: float, folder: Path) -> tuple[Timed, float]:
    """So that the peak of memory is this engine's alone."""
    source, out = folder / "codes.txt", folder / "times.json"
    source.write_text("\n".join(codes))
    command = [sys.executable, "-m", __spec__.name, "--one", engine, str(source), f"--seconds={seconds}"]
    megabytes = measure(command, out).megabytes
    return json.loads(out.read_text()), megabytes


def time_yardstick(program: Path, codes: list[str], folder: Path) -> tuple[Timed, float]:
    runs = [yardstick.run(program, [code]) for code in codes]
    slowest = codes[max(range(len(runs)), key=lambda index: runs[index].seconds)]
    # `sleep` keeps the input open, so that a quick run lasts long enough for its memory to be seen.
    feed = ["sh", "-c", '(echo "$1"; sleep 0.3) | "$0"', str(program), slowest]
    return [(run.verdicts[0], run.seconds) for run in runs], measure(feed, folder / "out.txt").megabytes


def compare(name: str, codes: list[str], seconds: float, folder: Path) -> None:
    results = {engine: in_own_process(engine, codes, seconds, folder) for engine in (*ENGINES, PLAIN)}
    game = parse_code(codes[0]).game
    if game == 52 or all(parse_code(code).changed_options == {"crossing": "single"} for code in codes):
        results["yardstick"] = time_yardstick(yardstick.build(int(game)), codes, folder)
    for index, code in enumerate(codes):
        if len({timed[index][0] for timed, _ in results.values()} - {"unknown"}) > 1:
            raise AssertionError(f"the engines disagree on {code}")
    for engine, (timed, megabytes) in results.items():
        times = [min(took, seconds) for _, took in timed]
        decided = sum(verdict != "unknown" and took <= seconds for verdict, took in timed) / len(timed)
        spread = (statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1])
        shown = ("limit" if each >= seconds else milliseconds(each) for each in spread)
        print_row(name, engine, f"{decided:.0%}", *shown, f"{megabytes:.0f}")
        name = ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument(
        "--seconds", type=float, default=1, help="the limit for a deal; 5 times that for the slowest"
    )
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one:
        engine, source = arguments.one
        print(json.dumps(time_engine(engine, Path(source).read_text().split(), arguments.seconds)))
        return
    print_heading("deals", "engine", "decided", "median, ms", "99th percentile, ms", "peak MB")
    with tempfile.TemporaryDirectory() as folder:
        for name, settings in SETS.items():
            codes = [deal(seed=seed, **settings).code for seed in range(arguments.deals)]
            compare(name, codes, arguments.seconds, Path(folder))
        slowest = [code for code in SLOWEST.read_text().split() if code.endswith(",crossing=single")]
        compare("the slowest, single", slowest, 5 * arguments.seconds, Path(folder))


if __name__ == "__main__":
    main()
