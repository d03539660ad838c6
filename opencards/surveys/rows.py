"""What a survey finds out about each deal, as numpy records."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

Rows = Any  # an array of ROW
Cells = Mapping[str, Sequence[Any]]  # by column, then by deal and by case

# A row holds the index of each word. The kernels number the verdicts and the reasons in the same order.
VERDICTS = ("solvable", "unsolvable", "unknown")
REASONS = (None, "search", "stranded", "deadlock", "no-move", "crowded")
ENGINES = ("dfs", "cpsat", "reference")
SOLVABLE, UNSOLVABLE, UNKNOWN = range(3)

# The columns that every table of rows has, and the kind of each.
COLUMNS = {
    "deal": "int",
    "case": "small",
    "game": "small",
    "size": "str",
    "cards": "small",
    "rules": "str",
    "seed": "int",
    "line": "int",
    "code": "str",
    "verdict": "str",
    "reason": "str",
    "engine": "str",
    "nodes": "int",
    "length": "small",
    "replayed": "bool",
    "par": "small",
    "luck": "float",
    "grade": "str",
}

ROW = np.dtype(
    [
        ("nodes", np.int64),
        ("luck", np.float64),  # 0 unless the deal is solvable and was counted; `par` means nothing then
        ("length", np.int16),
        *((name, np.int8) for name in ("verdict", "reason", "engine", "par")),
        ("replayed", np.bool_),
    ],
    align=True,
)


class Batch(NamedTuple):
    """The results of consecutive deals from `start`. `rows` is by deal, then by case."""

    start: int
    rows: Rows
    codes: list[tuple[int, str]]  # from a file: each row's line and code
    seconds: float
    columns: Cells  # those of `Plan.more_columns`
