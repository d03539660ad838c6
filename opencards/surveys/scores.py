"""The scores of players in a survey, beside those of a solver that sees every card."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from opencards.surveys.plan import SOLVER_SCORES, Case
from opencards.surveys.rows import Cells
from puzzles.position import Json
from puzzles.words import counted
from solver.analysis.intervals import CONFIDENCE, Interval, mean_interval, share_interval

SOLVER = "all-seeing"


@dataclass
class Scores:
    """The sums from which a win rate, a mean score and their intervals follow."""

    games: int = 0
    wins: int = 0
    total: int = 0
    squares: int = 0

    def add(self, score: int, won: bool) -> None:
        self.games += 1
        self.wins += won
        self.total += score
        self.squares += score**2

    @property
    def mean(self) -> float:
        return self.total / max(1, self.games)

    @property
    def mean_interval(self) -> Interval | None:
        """Student's. One game gives none."""
        from scipy.special import stdtrit

        if self.games < 2:
            return None
        errors = float(stdtrit(self.games - 1, (1 + CONFIDENCE) / 2))
        return mean_interval(self.total, self.squares, self.games, errors)


class _Played(NamedTuple):
    scores: list[int]  # by player
    best: int  # the solver's score
    bound: int  # no play scores better


@dataclass
class PlayerStats:
    """How players did. `solver` has the best scores that were found, and `bound` the best not ruled out."""

    case: Case
    seed: int
    players: dict[str, Scores]
    solver: Scores = field(default_factory=Scores)
    bound: Scores = field(default_factory=Scores)
    unproved: int = 0  # deals whose best score a limit left open

    def add(self, played: _Played, perfect: int) -> None:
        tallies = [*self.players.values(), self.solver, self.bound]
        for tally, score in zip(tallies, [*played.scores, played.best, played.bound], strict=True):
            tally.add(score, score == perfect)
        self.unproved += played.best != played.bound

    def add_rows(self, cells: Cells, rows: slice) -> None:
        names = [*SOLVER_SCORES, *(f"score_{name}" for name in self.players)]
        for perfect, best, bound, *scores in zip(*(cells[name][rows] for name in names), strict=True):
            self.add(_Played(scores, best, bound), perfect)

    @property
    def score_name(self) -> str:
        return "score" if self.case.cards is None else self.case.deal(0).score_name

    @property
    def deals(self) -> int:
        return self.solver.games

    @property
    def unknown(self) -> int:
        return self.bound.wins - self.solver.wins

    def _figures(self, reached: Scores, possible: Scores) -> Json:
        """What a limit left open counts against either end of an interval."""
        ends = [end for scores in (reached, possible) for end in scores.mean_interval or ()]
        cards = math.inf
        if self.case.cards is not None:
            start = self.case.deal(0)
            cards = len(start.stacks) + sum(map(len, start.piles.values()))
        return {
            "wins": reached.wins,
            "win_rate": reached.wins / max(1, self.deals),
            "win_interval": list(share_interval(reached.wins, possible.wins - reached.wins, self.deals)),
            "mean_score": reached.mean,
            "score_interval": [max(0.0, min(ends)), min(float(cards), max(ends))] if ends else None,
        }

    def to_json(self) -> Json:
        solver = self._figures(self.solver, self.bound)
        return {
            **self.case._asdict(),
            "seed": self.seed,
            "deals": self.deals,
            "solvable": self.solver.wins,
            "unsolvable": self.deals - self.bound.wins,
            "unknown": self.unknown,
            "interval": solver["win_interval"],
            "solver": solver | {"unproved_scores": self.unproved},
            "players": [{"name": name, **self._figures(each, each)} for name, each in self.players.items()],
        }

    @property
    def table(self) -> list[Json]:
        """The figures of each player, and last those of the solver."""
        data = self.to_json()
        return [*data["players"], {"name": SOLVER, **data["solver"]}]

    def __str__(self) -> str:
        score, width = self.score_name, max(len(name) + 2 for name in [SOLVER, *self.players])
        lines = [
            f"{self.case}: {counted(self.deals, 'deal')}"
            + f", seed {self.seed}" * (self.case.cards is not None),
            "",
            f"{'player':<{width}}{'wins':>7}{'share':>8}  {'95% interval':<18}{score:>10}  95% interval",
        ]
        for row in self.table:
            shares = "{:.1%} to {:.1%}".format(*row["win_interval"])
            scores = "{:.2f} to {:.2f}".format(*row["score_interval"]) if row["score_interval"] else "-"
            lines.append(
                f"{row['name']:<{width}}{row['wins']:>7,}{row['win_rate']:>8.1%}  {shares:<18}"
                f"{row['mean_score']:>10.2f}  {scores}"
            )
        if self.unproved:
            lines += [
                "",
                f"The solver's limit left the best score of {counted(self.unproved, 'deal')} open, and the "
                f"verdict of {self.unknown:,}. Its intervals allow for that.",
            ]
        return "\n".join(lines)
