"""Full deals beside the yardstick: the search alone, the whole batch command, two jobs, and start-up."""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

from benchmarks import yardstick
from benchmarks.measure import OPENCARDS, measure, milliseconds, print_heading, print_row
from generators.deals import deal
from puzzles.position import Position
from solver.dfs import prepare
from solver.limits import Limits
from solver.workspaces import loaded

# The yardstick of game 65 plays `crossing=single` whatever the code says; its wins hold for the default too.
SETS: tuple[tuple[str, int, int, dict[str, str]], ...] = (
    ("65", 65, 10_000, {}),
    ("65 `crossing=single`", 65, 10_000, {"crossing": "single"}),
    ("52", 52, 100_000, {}),
)


def search_seconds(positions: list[Position]) -> float:
    limits = Limits(None, 64)
    started = time.perf_counter()
    for position in positions:
        loaded(position).search(limits)
    return time.perf_counter() - started


def batch(codes: list[str], jobs: int, folder: Path) -> tuple[float, float, list[str]]:
    """Seconds beyond those of a batch of one line, peak megabytes, and the verdicts."""
    source, out = folder / "codes.txt", folder / "out.jsonl"
    usages = []
    for lines in (codes[:1], codes):
        source.write_text("\n".join(lines))
        usages.append(
            measure([OPENCARDS, "solve", "--batch", str(source), "--json", "--jobs", str(jobs)], out)
        )
    verdicts = [json.loads(line)["verdict"] for line in out.read_text().splitlines()]
    return usages[1].seconds - usages[0].seconds, usages[1].megabytes, verdicts


def compare(sources: Path, folder: Path, scale: float) -> None:
    print_heading(
        "game", "deals", "unknown", "yardstick, ms a deal", "search", "batch", "2 jobs", "MB, 1 job and 2"
    )
    for name, game, count, options in SETS:
        positions = [deal(game, seed, size=None, cards=None, **options) for seed in range(int(count * scale))]
        codes = [position.code for position in positions]
        baseline = yardstick.run(yardstick.build(sources, game), codes)
        search = search_seconds(positions)
        one, one_megabytes, verdicts = batch(codes, 1, folder)
        two, two_megabytes, again = batch(codes, 2, folder)
        if not verdicts == again == baseline.verdicts:
            raise AssertionError(f"the verdicts differ for game {name}")
        print_row(
            name,
            f"{len(codes):,}",
            verdicts.count("unknown"),
            milliseconds(baseline.seconds / len(codes)),
            *(f"{ratio:.2f}x" for ratio in (search / baseline.seconds, one / baseline.seconds, one / two)),
            f"{one_megabytes:.0f}, {two_megabytes:.0f}",
        )


def start_up(folder: Path) -> None:
    env, out = os.environ | {"OPENCARDS_CACHE_DIR": str(folder / "cache")}, folder / "out.txt"
    solve = [OPENCARDS, "solve", "--seed", "1"]
    print_heading("command", "seconds")
    print_row("first `solve`, compiling", f"{measure(solve, out, env).seconds:.1f}")
    for name, command in (("`solve`", solve), ("`--help`", [OPENCARDS, "--help"])):
        print_row(name, f"{sorted(measure(command, out, env).seconds for _ in range(5))[2]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--yardstick", type=Path, required=True, help="the folder of game65.cpp and game52.cpp"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    arguments = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        compare(arguments.yardstick, Path(folder), arguments.scale)
        start_up(Path(folder))


if __name__ == "__main__":
    main()
