"""What a survey has counted so far. Its texts, plots and report are made from this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from opencards.surveys.plan import Plan
from opencards.surveys.precision import next_stage
from opencards.surveys.rows import Cells, Rows
from opencards.surveys.scores import PlayerStats, Scores
from opencards.surveys.tally import Comparison, Tally
from solver.analysis.intervals import Interval


@dataclass(repr=False)
class Counts:
    plan: Plan
    target: int
    source: str | None = field(compare=False)  # where the deals came from, if not from a seed
    folder: Path | None = field(default=None, compare=False)
    cases: list[Tally] = field(init=False)
    comparisons: list[Comparison] = field(init=False)
    players: Sequence[PlayerStats] = field(init=False, default=())  # by case, if players were measured

    def __post_init__(self) -> None:
        cases = self.plan.cases
        self.cases = list(map(Tally, cases))
        self.comparisons = [Comparison(cases[base], cases[other]) for base, other in self.plan.pairs]
        if (names := self.plan.players) is not None:
            seed = self.plan.seed or 0
            self.players = [
                PlayerStats(case, seed, {str(name): Scores() for name in names}) for case in cases
            ]

    def add(self, rows: Rows, cells: Cells | None = None) -> None:
        for number, scores in enumerate(self.players):
            scores.add_rows(cells or {}, slice(number, None, len(self.cases)))
        for number, tally in enumerate(self.cases):
            tally.add(rows[:, number])
        for (base, other), comparison in zip(self.plan.pairs, self.comparisons, strict=True):
            comparison.add(rows[:, base], rows[:, other])

    @property
    def deals(self) -> int:
        return self.cases[0].deals

    @property
    def solvable(self) -> int:
        return self.cases[0].solvable

    @property
    def unsolvable(self) -> int:
        return self.cases[0].unsolvable

    @property
    def unknown(self) -> int:
        return self.cases[0].unknown

    @property
    def share(self) -> float:
        return self.cases[0].share

    @property
    def interval(self) -> Interval:
        return self.cases[0].interval

    @property
    def distributions(self) -> dict[str, dict[Any, int]]:
        return self.cases[0].distributions

    @property
    def complete(self) -> bool:
        precision = self.plan.precision
        return self.deals >= self.target and (
            not precision or next_stage(self.cases, precision) == self.deals
        )
