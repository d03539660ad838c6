"""The price of not knowing: computer players on seeded closed deals, beside a solver that sees every card."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from scipy.special import stdtrit

from generators.deals import Size, card_count, deal
from opencards.play.game_record import Game
from opencards.progress import progress as progress_bar
from opencards.surveys.plan import EFFORT, Case, Plan, check_whole
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.games.registry import game_numbered
from puzzles.language import say
from puzzles.position import GameName, Json, Position
from puzzles.words import counted
from solver.defaults import MEMORY_LIMIT
from solver.engines.findings import ANY_PLAY, Findings
from solver.engines.portfolio import ask
from solver.intervals import CONFIDENCE, Interval, mean_interval, share_interval
from solver.limits import WORK_PER_SECOND, Limits
from solver.parallel import ordered_map
from solver.players.roster import player_named

_MOST_JOBS = 1024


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
        return self.total / self.games

    @property
    def mean_interval(self) -> Interval | None:
        """Student's. One game gives none."""
        if self.games == 1:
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

    @property
    def deals(self) -> int:
        return self.solver.games

    @property
    def unknown(self) -> int:
        return self.bound.wins - self.solver.wins

    def _figures(self, reached: Scores, possible: Scores) -> Json:
        """What a limit left open counts against either end of an interval."""
        ends = [end for scores in (reached, possible) for end in scores.mean_interval or ()]
        start = self.case.deal(0)
        cards = len(start.stacks) + sum(map(len, start.piles.values()))
        return {
            "wins": reached.wins,
            "win_rate": reached.wins / self.deals,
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

    def __str__(self) -> str:
        data, score = self.to_json(), self.case.deal(0).score_name
        lines = [
            f"{self.case}: {counted(self.deals, 'deal')}, seed {self.seed}",
            "",
            f"{'player':<12}{'wins':>7}{'share':>8}  {'95% interval':<18}{score:>10}  95% interval",
        ]
        for row in [*data["players"], {"name": "all-seeing", **data["solver"]}]:
            shares = "{:.1%} to {:.1%}".format(*row["win_interval"])
            scores = "{:.2f} to {:.2f}".format(*row["score_interval"]) if row["score_interval"] else "-"
            lines.append(
                f"{row['name']:<12}{row['wins']:>7,}{row['win_rate']:>8.1%}  {shares:<18}"
                f"{row['mean_score']:>10.2f}  {scores}"
            )
        if self.unproved:
            lines += [
                "",
                f"The solver's limit left the best score of {counted(self.unproved, 'deal')} open, and the "
                f"verdict of {self.unknown:,}. Its intervals allow for that.",
            ]
        return "\n".join(lines)


@public
def player_stats(
    game: GameName,
    players: Sequence[str],
    *,
    deals: int,
    seed: int = 0,
    size: Size | None = None,
    cards: int | None = None,
    jobs: int = 1,
    progress: bool | Callable[[int], object] | None = None,
    **options: str | bool,
) -> PlayerStats:
    """Each player plays each deal alone. The deals are those of `stats` with this seed, face down by default.

    `progress` is True for a bar on standard error, or a function to call with each number of deals done.
    The result does not depend on `jobs`.

    >>> opencards.player_stats(52, ["random"], deals=5, size="8x1").players["random"].games
    5
    """
    game_numbered(game)
    check_whole("jobs", jobs, _MOST_JOBS)
    settings: dict[str, Any] = {"face": "down", **options}
    example = deal(game, seed, size=size, cards=cards, **settings)
    if not example.IS_CLOSED:
        raise OptionError(say("surveys.not_hidden"))
    shape = f"{example.grid.files}x{example.grid.ranks}"
    case = Case(example.game, shape, card_count(example.game, example.grid, cards), example.changed_options)
    first_seed = Plan((case,), seed, deals, None, False, EFFORT, None).first_seed
    names = tuple(dict.fromkeys(players.split(",") if isinstance(players, str) else players))
    for name in names:
        player_named(name, example)
    play, stats = partial(_play, case, names), PlayerStats(case, seed, {name: Scores() for name in names})
    perfect = example.perfect_score
    stats.add(play(first_seed), perfect)  # here, so that the workers need not each compile
    with (
        progress_bar("deal", deals) as show,
        closing(ordered_map(play, range(first_seed + 1, first_seed + deals), jobs)) as results,
    ):
        advance = progress if callable(progress) else show if progress else int
        advance(1)
        for played in results:
            stats.add(played, perfect)
            advance(1)
    return stats


def _play(case: Case, names: tuple[str, ...], seed: int) -> _Played:
    start = case.deal(seed)
    found = ask("auto", start, Limits(None, MEMORY_LIMIT, int(EFFORT * WORK_PER_SECOND)), Findings(ANY_PLAY))
    scores = [_final_score(start, name, seed) for name in names]
    return _Played(scores, start.score_at(found.best), start.score_at(found.floor))


def _final_score(start: Position, name: str, seed: int) -> int:
    game = Game(start, (name,), seed)
    while game.position.outcome == "playing":
        game.play(game.computer_move())
    return game.position.scores[0]
