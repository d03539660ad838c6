"""Counts over the rows of a survey. All are whole numbers, so the order of adding cannot matter."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from opencards.surveys.plan import Case
from opencards.surveys.rows import REASONS, SOLVABLE, UNKNOWN, UNSOLVABLE, Rows
from puzzles.grades import GRADES, grade_of
from puzzles.position import Json
from solver.analysis.intervals import Interval, difference_interval, share_interval


def _counted(values: Any) -> dict[int, int]:
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))


@dataclass
class Tally:
    """The results of one case."""

    case: Case
    solvable: int = 0
    unsolvable: int = 0
    unknown: int = 0
    replayed: int = 0
    total_nodes: int = 0
    most_nodes: int = 0
    _counts: dict[str, Counter[Any]] = field(default_factory=dict, repr=False)

    def add(self, rows: Rows) -> None:
        won, lost = (rows[rows["verdict"] == verdict] for verdict in (SOLVABLE, UNSOLVABLE))
        self.solvable += len(won)
        self.unsolvable += len(lost)
        self.unknown += len(rows) - len(won) - len(lost)
        self.replayed += int(won["replayed"].sum())
        self.total_nodes += int(rows["nodes"].sum())
        self.most_nodes = max(self.most_nodes, int(rows["nodes"].max()))
        counted = won[won["luck"] > 0]
        binary_digits = np.frexp(rows["nodes"])[1].astype(np.int64)
        found: dict[str, dict[Any, int]] = {
            "nodes": _counted(1 << binary_digits >> 1),
            "length": _counted(won["length"]),
            "reason": {REASONS[reason]: count for reason, count in _counted(lost["reason"]).items()},
            "par": _counted(counted["par"]),
            "luck": _counted(np.floor(np.log10(counted["luck"])).astype(int)),
            "grade": Counter(map(grade_of, counted["luck"].tolist())),
        }
        for name, counts in found.items():
            self._counts.setdefault(name, Counter()).update(counts)

    @property
    def deals(self) -> int:
        return self.solvable + self.unsolvable + self.unknown

    @property
    def share(self) -> float:
        """Of the deals that are proved solvable."""
        return self.solvable / max(1, self.deals)

    @property
    def interval(self) -> Interval:
        return share_interval(self.solvable, self.unknown, self.deals)

    @property
    def mean_nodes(self) -> float:
        return self.total_nodes / max(1, self.deals)

    @property
    def distributions(self) -> dict[str, dict[Any, int]]:
        """Deals by value. `nodes` is rounded down to a power of 2, and `luck` to a power of 10."""
        found = {name: dict(sorted(counts.items())) for name, counts in self._counts.items()}
        return {
            **{name: found.get(name, {}) for name in ("nodes", "length", "reason", "par")},
            "luck": {float(f"1e{power}"): count for power, count in found.get("luck", {}).items()},
            "grade": {grade: found["grade"][grade] for grade in GRADES if grade in found.get("grade", ())},
        }

    @property
    def counted(self) -> int:
        """The solvable deals whose `par` and `luck` are known."""
        return sum(self.distributions["par"].values())

    def to_json(self) -> Json:
        keys = "deals solvable unsolvable unknown share interval replayed counted mean_nodes most_nodes"
        distributions = {
            name: {str(value): count for value, count in counts.items()}
            for name, counts in self.distributions.items()
        }
        return (
            self.case._asdict()
            | {key: getattr(self, key) for key in keys.split()}
            | {"distributions": distributions}
        )


@dataclass
class Comparison:
    """The rules of `case` against those of `base`, on the same deals."""

    base: Case
    case: Case
    deals: int = 0
    gained: int = 0  # lost under `base` and won under `case`
    lost: int = 0
    perhaps_gained: int = 0  # undecided under one of them, or both
    perhaps_lost: int = 0

    def add(self, base_rows: Rows, rows: Rows) -> None:
        before, after = base_rows["verdict"], rows["verdict"]
        undecided = (before == UNKNOWN) | (after == UNKNOWN)
        better = (before != SOLVABLE) & (after != UNSOLVABLE)
        worse = (before != UNSOLVABLE) & (after != SOLVABLE)
        self.deals += len(rows)
        self.gained += int((better & ~undecided).sum())
        self.lost += int((worse & ~undecided).sum())
        self.perhaps_gained += int((better & undecided).sum())
        self.perhaps_lost += int((worse & undecided).sum())

    @property
    def difference(self) -> float:
        return (self.gained - self.lost) / max(1, self.deals)

    @property
    def interval(self) -> Interval:
        gained, lost = (self.gained, self.perhaps_gained), (self.lost, self.perhaps_lost)
        return difference_interval(gained, lost, self.deals)

    def to_json(self) -> Json:
        cases = {"base": self.base._asdict(), "case": self.case._asdict()}
        return vars(self) | cases | {"difference": self.difference, "interval": self.interval}
