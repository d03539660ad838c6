"""What a survey has counted, and its tables. The counts are whole, so the order of adding cannot matter."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import ne
from typing import Annotated, Any, NamedTuple

import numpy as np

from opencards.surveys.chunks import REASONS, SOLVABLE, UNKNOWN, UNSOLVABLE, Cells, Rows
from opencards.surveys.plan import MOST_DEALS, SOLVER_SCORES, Case, Plan
from puzzles.grades import GRADES, grade_of
from puzzles.records import NOT_IN_JSON, Json, Record
from puzzles.words import counted
from solver.analysis.intervals import CONFIDENCE, Interval, difference_interval, mean_interval, share_interval

_STAGE_GROWTH = 8


@dataclass
class Scores:
    """One player's `games` and `wins`, with the `total` of the scores and that of their `squares`.

    So many of the games were `scored`: all of them, or none if only wins are counted.
    """

    games: int = 0
    wins: int = 0
    total: int = 0
    squares: int = 0
    scored: int = 0

    def add(self, won: Any, scores: Sequence[int | None]) -> None:
        known = np.array([score for score in scores if score is not None], int)
        self.games += len(won)
        self.wins += int(np.sum(won))
        self.scored += len(known)
        self.total += int(known.sum())
        self.squares += int((known**2).sum())

    @property
    def mean(self) -> float | None:
        """The mean score, or None if there are no scores."""
        return self.total / self.scored if self.scored else None

    @property
    def mean_interval(self) -> Interval | None:
        """Student's interval of the mean, or None for fewer than two scores."""
        from scipy.special import stdtrit

        if self.scored < 2:
            return None
        errors = float(stdtrit(self.games - 1, (1 + CONFIDENCE) / 2))
        return mean_interval(self.total, self.squares, self.games, errors)


@dataclass
class Tally(Record):
    """The results of one `case`: how many deals are `solvable`, `unsolvable` and `unknown`.

    The referee has `replayed` so many wins. If players were measured, `players` has the `Scores` of each by
    name, `solver` the best that were found with every card seen, and `bound` the best not ruled out.
    """

    DERIVED = ("deals", "share", "interval", "counted", "mean_nodes")

    case: Annotated[Case, NOT_IN_JSON]
    seed: Annotated[int, NOT_IN_JSON] = 0
    solvable: int = 0
    unsolvable: int = 0
    unknown: int = 0
    replayed: int = 0
    most_nodes: int = 0
    total_nodes: Annotated[int, NOT_IN_JSON] = 0
    players: dict[str, Scores] = field(init=False, default_factory=dict)
    solver: Scores = field(init=False, default_factory=Scores)
    bound: Scores = field(init=False, default_factory=Scores)
    unproved: int = field(init=False, default=0)  # A limit left the best score of so many deals open.
    _counts: dict[str, Counter[Any]] = field(
        init=False, repr=False, default_factory=lambda: defaultdict(Counter)
    )

    def add(self, rows: Rows) -> None:
        won, lost = (rows[rows["verdict"] == verdict] for verdict in (SOLVABLE, UNSOLVABLE))
        self.solvable += len(won)
        self.unsolvable += len(lost)
        self.unknown += len(rows) - len(won) - len(lost)
        self.replayed += int(won["replayed"].sum())
        self.total_nodes += int(rows["nodes"].sum())
        self.most_nodes = max(self.most_nodes, int(rows["nodes"].max()))
        graded = won[won["luck"] > 0]
        for name, values in {
            "nodes": 1 << np.frexp(rows["nodes"])[1].astype(np.int64) >> 1,
            "length": won["length"],
            "reason": lost["reason"],
            "par": graded["par"],
            "luck": np.floor(np.log10(graded["luck"])).astype(int),
            "grade": [list(GRADES).index(str(grade_of(luck))) for luck in graded["luck"].tolist()],
        }.items():
            distinct, counts = np.unique(values, return_counts=True)
            self._counts[name].update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))

    def add_scores(self, rows: Rows, columns: Cells) -> None:
        _, best, bound = (columns[name] for name in SOLVER_SCORES)
        self.solver.add(rows["verdict"] == SOLVABLE, best)
        self.bound.add(rows["verdict"] != UNSOLVABLE, bound)
        self.unproved += sum(map(ne, best, bound))
        for name, scores in self.players.items():
            scores.add(columns[f"won_{name}"], columns[f"score_{name}"])

    @property
    def deals(self) -> int:
        """The number of deals so far."""
        return self.solvable + self.unsolvable + self.unknown

    @property
    def share(self) -> float:
        """The share of the deals that are proved solvable."""
        return self.solvable / max(1, self.deals)

    @property
    def interval(self) -> Interval:
        """The 95% interval of the share. Undecided deals count against both of its ends."""
        return share_interval(self.solvable, self.unknown, self.deals)

    @property
    def mean_nodes(self) -> float:
        """The mean size of a deal's search."""
        return self.total_nodes / max(1, self.deals)

    @property
    def distributions(self) -> dict[str, dict[Any, int]]:
        """Deals by `nodes` (rounded down to a power of 2), `length`, `reason`, `par`, `luck` and `grade`."""
        labels: dict[str, Any] = {"nodes": int, "length": int, "reason": REASONS.__getitem__, "par": int}
        labels |= {"luck": lambda power: float(f"1e{power}"), "grade": list(GRADES).__getitem__}
        return {
            name: {label(value): count for value, count in sorted(self._counts.get(name, {}).items())}
            for name, label in labels.items()
        }

    @property
    def counted(self) -> int:
        """The solvable deals whose `par` and `luck` are known."""
        return sum(self.distributions["par"].values())

    @property
    def score_name(self) -> str:
        return "score" if self.case.cards is None else self.case.deal(0).score_name

    @property
    def table(self) -> list[Json]:
        """The figures of each player, and last those of the solver."""
        rows = [(name, scores, scores) for name, scores in self.players.items()]
        return [self._figures(*row) for row in (*rows, ("all-seeing", self.solver, self.bound))]

    def _figures(self, name: str, reached: Scores, possible: Scores) -> Json:
        ends = [end for scores in (reached, possible) for end in scores.mean_interval or ()]
        cards = math.inf
        if self.case.cards is not None:
            start = self.case.deal(0)
            cards = len(start.stacks) + sum(map(len, start.piles.values()))
        return {
            "name": name,
            "wins": reached.wins,
            "win_rate": reached.wins / max(1, self.deals),
            "win_interval": list(share_interval(reached.wins, possible.wins - reached.wins, self.deals)),
            "mean_score": reached.mean,
            "score_interval": [max(0.0, min(ends)), min(float(cards), max(ends))] if ends else None,
        }

    def to_json(self, lang: str = "en") -> Json:
        """As one of `cases` in the output of `stats --json`."""
        data = self.case.to_json() | super().to_json(lang)
        data["distributions"] = {
            name: {str(value): count for value, count in counts.items()}
            for name, counts in self.distributions.items()
        }
        if self.solver.games:
            *players, solver = self.table
            del solver["name"]
            solver["unproved_scores"] = self.unproved
            data |= {"seed": self.seed, "solver": solver, "players": players}
        return data

    def __str__(self) -> str:
        title = f"{self.case}: {counted(self.deals, 'deal')}"
        return f"{title}\n\n{players_table([self]) if self.solver.games else share_table([self])}"


@dataclass
class Comparison(Record):
    """The rules of `case` against those of `base`, on the same `deals`.

    So many deals are `gained` and `lost` by the change. `perhaps_gained` and `perhaps_lost` are undecided.
    """

    DERIVED = ("difference", "interval")

    base: Case
    case: Case
    deals: int = 0
    gained: int = 0
    lost: int = 0
    perhaps_gained: int = 0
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
        """The change in the share of solvable deals."""
        return (self.gained - self.lost) / max(1, self.deals)

    @property
    def interval(self) -> Interval:
        """The 95% interval of the difference."""
        gained, lost = (self.gained, self.perhaps_gained), (self.lost, self.perhaps_lost)
        return difference_interval(gained, lost, self.deals)


@dataclass(repr=False)
class Counts:
    plan: Plan
    target: int  # With a precision, this is where the present stage ends.
    source: str | None = field(compare=False)  # It names the deals, if they were given.
    cases: list[Tally] = field(init=False)
    comparisons: list[Comparison] = field(init=False)

    def __post_init__(self) -> None:
        plan = self.plan
        self.cases = [Tally(case, plan.seed or 0) for case in plan.cases]
        self.comparisons = [Comparison(plan.cases[base], plan.cases[other]) for base, other in plan.pairs]
        for tally in self.cases:
            tally.players = {str(name): Scores() for name in plan.players or ()}

    def add(self, rows: Rows, columns: Cells) -> None:
        for number, tally in enumerate(self.cases):
            tally.add(rows[:, number])
            if names := self.plan.score_columns:
                own = {name: columns[name][number :: len(self.cases)] for name in names}
                tally.add_scores(rows[:, number], own)
        for (base, other), comparison in zip(self.plan.pairs, self.comparisons, strict=True):
            comparison.add(rows[:, base], rows[:, other])

    @property
    def players(self) -> list[Tally]:
        return [] if self.plan.players is None else self.cases

    @property
    def deals(self) -> int:
        """The number of deals so far."""
        return self.cases[0].deals

    @property
    def complete(self) -> bool:
        """Whether the survey has all its deals, or has reached its precision."""
        return self.deals >= self.target and self.next_target() == self.deals

    def next_target(self) -> int:
        # The deals that a precision needs depend on the share, so the survey grows in stages. The end of
        # each follows from the counts at the end of the last, never from the clock or the number of jobs.
        precision, done = self.plan.precision, self.deals
        if not precision or done < self.target:
            return self.target
        # More deals cannot close the gap that undecided ones leave, so only the error of sampling counts.
        wins = [each.solvable + undecided for each in self.cases for undecided in (0, each.unknown)]
        if all(_margin(count / done, done) <= precision for count in wins):
            return done
        return min(max(self.deals_expected(), done + 1), _STAGE_GROWTH * done, MOST_DEALS)

    def deals_expected(self) -> int:
        # This is enough for any share that is still plausible. The nearer to a half, the more it takes.
        if not self.plan.precision:
            return self.target
        shares = (min(max(0.5, low), high) for low, high in (each.interval for each in self.cases))
        return max(deals_for(share, self.plan.precision) for share in shares)


def _margin(share: float, deals: int) -> float:
    low, high = share_interval(share * deals, 0, deals)
    return max(share - low, high - share)


def deals_for(share: float, precision: float) -> int:
    return bisect_left(range(MOST_DEALS), True, 1, key=lambda deals: _margin(share, deals) <= precision)


class TextTable(NamedTuple):
    """The first column holds names, and the others numbers."""

    heads: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        lines = [self.heads, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        return "\n".join(
            "  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in lines
        )


def percentages(value: float, interval: Interval, sign: str = "") -> tuple[str, str]:
    """A share and its interval, to two digits of the interval's width. The bounds are rounded outwards."""
    low, high = interval
    places = max(1, 1 - math.floor(math.log10(100 * (high - low))))
    scale = 10 ** (places + 2)
    shown = (value, math.floor(low * scale) / scale, math.ceil(high * scale) / scale)
    middle, lower, upper = (f"{share:{sign}.{places}%}" for share in shown)
    return middle, f"{lower} to {upper}"


def short_name(tally: Tally, among: Sequence[Tally]) -> str:
    is_one_shape = len({each.case.shape for each in among}) == 1
    return tally.case.rules_name if is_one_shape else tally.case.name.removesuffix(", default rules")


def share_table(tallies: Sequence[Tally]) -> TextTable:
    table = TextTable(["case", "solvable", "unsolvable", "unknown", "share", "95% interval"], [])
    for each in tallies:
        counts = (f"{count:,}" for count in (each.solvable, each.unsolvable, each.unknown))
        table.rows.append([each.case.name, *counts, *percentages(each.share, each.interval)])
    return table


def comparison_table(comparisons: Sequence[Comparison]) -> TextTable:
    base = comparisons[0].base.rules_name
    table = TextTable([f"against {base}", "deals gained", "deals lost", "change", "95% interval"], [])
    for each in comparisons:
        change = percentages(each.difference, each.interval, "+")
        table.rows.append([each.case.name, f"{each.gained:,}", f"{each.lost:,}", *change])
    return table


def players_table(tallies: Sequence[Tally]) -> TextTable:
    score_heads = [tallies[0].score_name, "95% interval"] if tallies[0].solver.scored else []
    table = TextTable(["player", "wins", "share", "95% interval", *score_heads], [])
    for each in tallies:
        for row in each.table:
            name = f"{short_name(each, tallies)}: {row['name']}" if len(tallies) > 1 else row["name"]
            cells = [name, f"{row['wins']:,}", *percentages(row["win_rate"], row["win_interval"])]
            if score_heads:
                scores = "{:.2f} to {:.2f}".format(*row["score_interval"]) if row["score_interval"] else "-"
                cells += [f"{row['mean_score']:.2f}", scores]
            table.rows.append(cells)
    return table
