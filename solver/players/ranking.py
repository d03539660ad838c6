"""Hints for the games with hidden cards: a sure move where there is one, and otherwise a ranking."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, NamedTuple

from puzzles.language import say, translated
from puzzles.position import Position
from puzzles.records import MOVES, Key, as_json
from solver.analysis.intervals import Interval, mean_interval, wilson_interval
from solver.kernels.chance import SCORE, SQUARES, WINS
from solver.limits import Limits
from solver.players.blind import Chances, Trials
from solver.result import Hint, Result

_ROLLOUTS = 100_000  # for all moves together: about a second
_MOST_SAMPLES = 10_000
_BATCH = 25  # samples between two looks at the clock
_SHOWN = 8
_SAMPLER = "sampler"  # as the engine of a result that has no verdict
_CHANCE = Key(holds=float, write=partial(round, ndigits=15))
_SCORE = Key(holds=float, write=partial(round, ndigits=3))


class Estimate(NamedTuple):
    """How the mover's games ended after a move, with quick blind play by all. The intervals are of 95%.

    In an exact hint `chance` is that of best play instead, and its interval is that one point.
    """

    move: Annotated[Any, MOVES]
    chance: Annotated[float, _CHANCE]
    chance_interval: Annotated[Interval, _CHANCE]
    score: Annotated[float, _SCORE]
    score_interval: Annotated[Interval, _SCORE]


@dataclass(frozen=True)
class ClosedHint(Hint):
    """`ranking` has the best move first. It is empty if the solver gave the answer, or the game is over."""

    DERIVED = (*Hint.DERIVED, "ranked_by")

    ranking: Annotated[tuple[Estimate, ...], Key(holds=dict, write=as_json)] = ()
    samples: int = 0
    exact: bool = False  # whether the chances were counted, so that the first move is perfect play

    @property
    def move(self) -> Annotated[Any, MOVES]:
        return self.ranking[0].move if self.ranking else super().move

    @property
    def ranked_by(self) -> str:
        """Alone, a blind win is too rare for samples to tell moves apart."""
        return "score" if self.result.position.players == 1 and not self.exact else "chance"

    @property
    def reason(self) -> str | None:
        position = self.result.position
        if self.result.engine != _SAMPLER:
            return self.result.reason
        if not self.ranking:
            return say("rules.game_over")
        return say("results.ranking.unknown" if position.players == 1 else "results.ranking.several")

    def left_out(self) -> Collection[str]:
        return (*super().left_out(), *("ranked_by", "samples", "exact") * (not self.ranking))

    def as_text(self, lang: str = "en") -> str:
        position, lost = self.result.position, self.verdict == "unsolvable"
        if not self.ranking:
            return translated(self.reason, lang) if self.result.engine == _SAMPLER else super().as_text(lang)
        lines = [self.result.headline] * lost
        heading, row = (
            "results.ranking.heading",
            "results.ranking.score_row" if lost else "results.ranking.row",
        )
        if self.exact:
            heading, row = "blind.heading", "blind.row"
        lines += [position.describe(self.move), say(heading, count=self.samples)]
        for place, (move, chance, (low, high), score, (least, most)) in enumerate(self.ranking[:_SHOWN], 1):
            figures = {
                "score": score,
                "least": least,
                "most": most,
                "chance": chance,
                "percent": 100 * chance,
                "low": low,
                "high": high,
            }
            lines.append(
                say(row, place=place, move=position.describe(move), name=position.score_name, **figures)
            )
        if rest := self.ranking[_SHOWN:]:
            lines.append(say("results.ranking.rest", count=len(rest)))
        return "\n".join(translated(line, lang) for line in lines)


def ranked_hint(position: Position, moves: list[Any], chances: Chances | None, limits: Limits) -> ClosedHint:
    ranking, samples = _ranked(position, moves, limits)
    if chances:
        after = dict(zip(moves, chances.after, strict=True))
        if chances.exact:
            ranking = [
                each._replace(chance=after[each.move], chance_interval=(after[each.move],) * 2)
                for each in ranking
            ]
            ranking.sort(key=lambda each: -float(f"{each.chance:.12g}"))  # the score settles a tie
        ranking.sort(key=lambda each: not after[each.move])
    result = Result(position, "unknown", (), None, None, _SAMPLER, samples * len(ranking), limits.elapsed)
    return ClosedHint(result, tuple(ranking), samples, bool(chances and chances.exact))


def _ranked(position: Position, moves: list[Any], limits: Limits) -> tuple[list[Estimate], int]:
    if not moves:
        return [], 0
    trials, samples = Trials(position, moves, seed=0), 0
    for _ in range(math.ceil(min(_MOST_SAMPLES, _ROLLOUTS / len(moves)) / _BATCH)):
        trials.run(range(len(moves)), _BATCH)
        samples += _BATCH
        if not limits.remaining:
            break
    estimates = [
        Estimate(
            move,
            row[WINS] / samples,
            wilson_interval(row[WINS], samples),
            row[SCORE] / samples,
            mean_interval(row[SCORE], row[SQUARES], samples),
        )
        for move, row in zip(moves, trials.tally.tolist(), strict=True)
    ]
    alone = position.players == 1
    sign = 1 if position.more_is_better else -1
    estimates.sort(key=lambda each: (0 if alone else -each.chance, -sign * each.score, -each.chance))
    return estimates, samples
