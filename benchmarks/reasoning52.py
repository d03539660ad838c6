"""Reasoning about game 52: whether it is sound, how often it is complete, and how long its chains are."""

import argparse
import resource
import time
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from statistics import median, quantiles

from puzzles.games.game52.referee import Position52
from solver.games.game52.reasoning import Reasoner52
from solver.reasoning import reason
from tests.support.soundness52 import lost_deals, puzzles, rejected, soundness


def report(title: str, positions: Iterable[Position52]) -> None:
    """How many get a complete explanation that the checker accepts. Only level 5 has a nested trial."""
    levels: Counter[int] = Counter()
    lengths, seconds = [], []
    for position in positions:
        started = time.process_time()
        chain = reason(Reasoner52(position))
        _ = chain.steps  # the words are timed too
        seconds.append(time.process_time() - started)
        if problem := rejected(chain):
            raise SystemExit(f"{position.code}: {problem}")
        if chain.complete:
            levels[chain.level] += 1
            lengths.append(chain.length)
    print(
        f"{title}: {len(lengths)} of {len(seconds)} explained; by level {dict(sorted(levels.items()))}; "
        f"steps: median {median(lengths):g}, 90% {quantiles(lengths, n=10)[-1]:.0f}, most {max(lengths)}; "
        f"ms: median {1000 * median(seconds):.1f}, most {1000 * max(seconds):.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("sound", "lost", "puzzles"))
    parser.add_argument("count", type=int, help="positions, lost full deals, or puzzles of each size")
    parser.add_argument("--seed", type=int, default=0, help="the first seed of `sound`")
    args = parser.parse_args()
    if args.part == "sound":
        kinds, rules, found = soundness(range(args.seed, args.seed + args.count))
        print(dict(kinds), dict(rules), *found, f"{len(found)} faults", sep="\n")
        raise SystemExit(bool(found))
    if args.part == "lost":
        report("lost full deals", islice(lost_deals(), args.count))
    else:
        for ranks in range(2, 6):
            report(f"one pairing on 8x{ranks}", islice(puzzles(ranks), args.count))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB, with the solver's")


if __name__ == "__main__":
    main()
