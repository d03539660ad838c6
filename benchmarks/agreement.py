"""Whether the three engines agree, on seeded positions across the options."""

import argparse
from collections import Counter

from benchmarks.positions import position52, position65
from solver.defaults import Engine
from solver.solve import solve

_ENGINES: tuple[Engine, ...] = ("dfs", "astar", "cpsat")


def tally(seeds: range) -> Counter[str]:
    """The verdicts that all three gave. Anything else is counted under the position's code."""
    counts: Counter[str] = Counter()
    for seed in seeds:
        position = position52(seed // 3, most_ranks=5) if seed % 3 == 0 else position65(seed, most_cards=14)
        verdicts = {solve(position, engine=engine).verdict for engine in _ENGINES}
        counts[verdicts.pop() if len(verdicts) == 1 else position.code] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    counts = tally(range(parser.parse_args().positions))
    print(dict(counts))
    raise SystemExit(0 if counts.keys() <= {"solvable", "unsolvable"} else 1)


if __name__ == "__main__":
    main()
