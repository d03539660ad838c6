"""Hold the reasoning of game 65 to exact search: python -m benchmarks.soundness65 [POSITIONS] [FIRST_SEED]

Search lists every win. Each deduction that any rule offers, inside trials too, must spare every win that
agrees with what it needs. The conclusion must be the true one, and the checker must accept the steps.
"""

import sys
from collections import Counter

from tests.support.soundness65 import audit, sample


def main(positions: int = 10_000, first_seed: int = 0) -> int:
    counts = sum((audit(sample(first_seed + n)) for n in range(positions)), Counter[str]())
    for name, count in sorted(counts.items()):
        print(f"{count:>9,}  {name}")
    return any(name.startswith("FAULT") for name in counts)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
