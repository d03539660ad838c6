"""What a survey finds out about each deal, as numpy records."""

from typing import Any, NamedTuple

import numpy as np

Rows = Any  # an array of ROW

# A row holds the index of each word. The kernels number the verdicts and the reasons in the same order.
VERDICTS = ("solvable", "unsolvable", "unknown")
REASONS = (None, "search", "stranded", "deadlock", "no-move", "crowded")
ENGINES = ("dfs", "cpsat", "reference")
SOLVABLE, UNSOLVABLE, UNKNOWN = range(3)

ROW = np.dtype(
    [
        ("nodes", np.int64),
        ("luck", np.float64),  # 0 unless the deal is solvable and was counted; `par` means nothing then
        *((name, np.int8) for name in ("verdict", "reason", "engine", "length", "par")),
        ("replayed", np.bool_),
    ],
    align=True,
)


class Batch(NamedTuple):
    """The results of consecutive deals from `start`. `rows` is by deal, then by case."""

    start: int
    rows: Rows
    codes: list[tuple[int, str]]  # from a file: each row's line and code
    seconds: float = 0.0
