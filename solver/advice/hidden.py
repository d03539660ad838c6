"""Advice where cards are hidden: whether a win is still possible, its chance, and the moves in order.

All of it stops on counts of work, so a position always gets the same advice unless the clock runs out first.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean
from typing import Annotated, Any, Literal, NamedTuple

from puzzles.errors import PositionError, checked_language
from puzzles.language import say, translated
from puzzles.position import Position
from puzzles.records import INLINE, MOVES, NOT_IN_JSON, Key, as_json
from puzzles.seeds import Stream
from solver.abilities import CompiledRollouts, HiddenCards
from solver.analysis.blind import BlindChance, Chances, Loss, Rate, chance_in_words, range_in_words
from solver.analysis.intervals import Interval, mean_interval
from solver.kernels.chance import SCORE, SQUARES, WINS
from solver.limits import Limits
from solver.players.blind import COUNT_WORK, Trials
from solver.result import Hint, Result
from solver.solve import solve_briefly


class _Effort(NamedTuple):
    """The work allowed for a proof of a loss, for an exact count, and for rates over random deals."""

    proof: int
    counting: int
    rates: int


_FOR_A_TURN = _Effort(15_000_000, COUNT_WORK, 100_000_000)  # With the rollouts, this is under a second.
_FOR_A_VERDICT = _Effort(100_000_000, 2_000_000_000, 300_000_000)
_ROLLOUTS = 20_000  # These are for all moves together.
_MOST_SAMPLES = 10_000
_BATCH = 25  # So many samples lie between two looks at the clock.
_DRAWS = 32  # With no card drawn yet, a score is the mean over so many random draws.
_SHOWN = 8
_WORTH_SAYING = 0.7  # That a chance is under a higher bound than this is no news.
_LEAST_FAULT = 0.01  # A move is at fault if it gives away this part of the chance,
_LEAST_POINTS = 0.25  # or this much of the score.
_CHANCE = Key(holds=float, write=lambda chance: float(f"{chance:.15g}"))
_SCORE = Key(holds=float, write=partial(round, ndigits=3))


@dataclass(frozen=True, repr=False)
class BlindResult(Result):
    """The answer for a position with unknown cards. `unsolvable` means that every order of them loses.

    `win_possible` says whether some order wins, and is None if that was not decided.
    """

    why: Annotated[str, NOT_IN_JSON] = field(kw_only=True)
    odds: Annotated[BlindChance, INLINE] = field(kw_only=True)
    win_possible: bool | None = field(kw_only=True)

    @property
    def reason(self) -> str:
        return self.why

    @property
    def blind_chance(self) -> float | None:
        """The exact chance of best play, if it was counted."""
        return self.odds.chance

    @property
    def blind_bounds(self) -> Interval:
        """That chance lies between these, at 95%."""
        return self.odds.bounds

    @property
    def summary(self) -> str:
        if self.verdict != "unknown":
            return self.headline
        return say("blind.summary", verdict=self.headline, chance=range_in_words(self.blind_bounds))

    def notes(self) -> list[str]:
        return [] if self.verdict == "unsolvable" else self.prospects()

    def prospects(self) -> list[str]:
        """Whether a win is possible, and how likely it is."""
        odds, rate = self.odds, self.odds.player
        if self.verdict == "unsolvable":
            return [say("blind.outlook.lost", reason=self.why)]
        if self.position.players > 1:
            return [say("blind.outlook.several", chance=range_in_words(rate.interval))] if rate else []
        if odds.chance == 1:
            return [say("blind.outlook.won" if self.position.is_solved else "blind.outlook.certain")]
        lines: list[str] = [say("blind.outlook.possible" if self.win_possible else "blind.outlook.undecided")]
        if odds.bounds[0] > 0 or odds.bounds[1] < _WORTH_SAYING:
            key = "blind.outlook.range" if odds.chance is None else "blind.outlook.exact"
            lines.append(say(key, chance=range_in_words(odds.bounds)))
        # Where the upper bound rests on a few solved deals, it says less than quick play does.
        if rate and rate.games > (odds.all_seeing.games if odds.all_seeing else 0):
            lines.append(say("blind.outlook.quick_play", chance=range_in_words(rate.interval)))
        return lines


class Estimate(NamedTuple):
    """How the mover's games ended after a move, with quick blind play by all. The intervals are of 95%.

    Where the chance of best play was counted, `chance` is that, and its interval is that one point.
    """

    move: Annotated[Any, MOVES]
    chance: Annotated[float, _CHANCE]
    chance_interval: Annotated[Interval, _CHANCE]
    score: Annotated[float, _SCORE]
    score_interval: Annotated[Interval, _SCORE]


class Fault(NamedTuple):
    """What was wrong with a move, by what the player could know. `text` also names a `better` one."""

    kind: Literal["threw_away", "lower_chance", "lower_score"]
    text: str
    better: Any


@dataclass(frozen=True)
class Advice(Hint):
    """The hint of a closed game. `ranking` has the best move first, and is empty if the solver answered.

    Each move was played on in so many `samples`. `score` is the mean final score after the best one.
    """

    DERIVED = (*Hint.DERIVED, "exact", "win_possible", "chance", "bounds", "outlook")

    ranking: Annotated[tuple[Estimate, ...], Key(holds=dict, write=as_json)] = ()
    samples: int = 0
    ranked_by: Literal["chance", "score"] = "score"
    score: Annotated[float | None, _SCORE] = None

    @property
    def move(self) -> Annotated[Any, MOVES]:
        """The best move, even in a lost game. None if the game is over, or a card is yet to be named."""
        return self.ranking[0].move if self.ranking else self.choice or super().move

    @property
    def exact(self) -> bool:
        """Whether the chances were counted, so that the first move is perfect play."""
        return bool(self.chance) and bool(self.ranking)

    @property
    def win_possible(self) -> bool | None:
        """Whether some order of the unknown cards can be won. None if that was not decided."""
        if isinstance(self.result, BlindResult):
            return self.result.win_possible
        return None if self.verdict == "unknown" else self.verdict == "solvable"

    @property
    def chance(self) -> Annotated[float | None, Key("blind_chance")]:
        """The exact chance of best play, if it was counted."""
        return self.result.blind_chance if isinstance(self.result, BlindResult) else None

    @property
    def bounds(self) -> Annotated[Interval, Key("blind_bounds")]:
        """That chance lies between these, at 95%. Both are 0 only if the game is lost for certain."""
        return self.result.blind_bounds if isinstance(self.result, BlindResult) else (0.0, 1.0)

    @property
    def outlook(self) -> list[str]:
        """In sentences: whether a win is possible, its chance, and the score to play for."""
        if not isinstance(self.result, BlindResult):
            has_looked = self.result.moves and self.result.position.view().has_unknown_cards
            return [say("blind.outlook.looked")] if has_looked else []
        lines = self.result.prospects()
        if self.score is not None and self.chance != 1:
            lines.append(say("blind.outlook.score", score=self.score, name=self.result.position.score_name))
        return lines

    @property
    def text(self) -> str:
        if self.move is not None or not isinstance(self.result, BlindResult):
            return super().text
        return say("blind.outlook.draw" if self.result.position.outcome == "playing" else "rules.game_over")

    def left_out(self) -> Collection[str]:
        ranked = ("ranked_by", "samples", "exact") * (not self.ranking)
        blind = ("blind_chance", "blind_bounds", "score", "outlook") * (
            not isinstance(self.result, BlindResult)
        )
        return (*super().left_out(), *ranked, *blind)

    def as_text(self, lang: str = "en") -> str:
        lines = [self.text, *self.outlook]
        if len(self.ranking) > 1:
            lines += [say("blind.ranking.heading", count=self.samples)]
            lines += [self._row(place, each) for place, each in enumerate(self.ranking[:_SHOWN], 1)]
        if rest := self.ranking[_SHOWN:]:
            lines.append(say("blind.ranking.rest", count=len(rest)))
        return "\n".join(translated(line, checked_language(lang)) for line in lines)

    def _row(self, place: int, estimate: Estimate) -> str:
        position, (least, most) = self.result.position, estimate.score_interval
        chance: str = say("blind.ranking.chance", chance=range_in_words(estimate.chance_interval))
        if not estimate.chance:
            chance = "" if self.verdict == "unsolvable" else say("blind.ranking.loses")
        elif not self.exact:
            chance = say("blind.ranking.rate", chance=range_in_words(estimate.chance_interval))
        figures = {"score": estimate.score, "least": least, "most": most, "chance": chance}
        move = position.describe(estimate.move)
        return say("blind.ranking.row", place=place, move=move, name=position.score_name, **figures)

    def fault(self, move: Any) -> Fault | None:
        """What can be shown to be wrong with a move. A difference that may be noise is no fault."""
        position, played = self.result.position, next((e for e in self.ranking if e.move == move), None)
        if played is None or played is (best := self.ranking[0]):
            return None
        said = partial(say, better=position.describe(best.move))
        if self.win_possible and not played.chance:
            return Fault("threw_away", said("blind.fault.threw_away"), best.move)
        if played.chance_interval[1] < best.chance_interval[0] * (1 - _LEAST_FAULT):
            key = "blind.fault.lower_chance" if self.exact else "blind.fault.lower_rate"
            chance = chance_in_words(played.chance) if played.chance_interval[0] else None
            chance = chance or range_in_words(played.chance_interval)
            return Fault(
                "lower_chance", said(key, chance=chance, best=chance_in_words(best.chance)), best.move
            )
        worse, better = (played, best) if position.more_is_better else (best, played)
        if self.ranked_by == "score" and better.score_interval[0] - worse.score_interval[1] > _LEAST_POINTS:
            text = said(
                "blind.fault.lower_score", score=played.score, best=best.score, name=position.score_name
            )
            return Fault("lower_score", text, best.move)
        return None


def advise(position: Position, limits: Limits | None = None) -> Advice:
    """Advice for a closed game, from only what its player sees."""
    return advice_on(position.view(), limits or Limits())


def lost_for_certain(position: Position, limits: Limits | None = None) -> BlindResult | None:
    """The proof that a closed solitaire is lost, from only what its player sees, if a quick one is found."""
    return _lost(position.view(), (limits or Limits()).share(work=_FOR_A_TURN.proof))


def solve_blind(position: Position, limits: Limits) -> BlindResult:
    """A solitaire with unknown cards. If none is in a stock, it is answered only if every order loses."""
    if lost := _lost(position, limits.share(0.3, _FOR_A_VERDICT.proof)):
        return lost
    if None not in position.piles.get("stock", ()):
        raise PositionError(say("solver.unknown_cards"))
    result = _ranking(position, limits, _FOR_A_VERDICT).result
    assert isinstance(result, BlindResult)
    return result


def advice_on(position: Position, limits: Limits) -> Advice:
    """Unlike `advise`, it keeps the face-down cards that the position names."""
    lost = _lost(position, limits.share(0.3, _FOR_A_TURN.proof))
    advice = _ranking(position, limits, _FOR_A_TURN, lost)
    if advice.ranking or position.outcome != "playing":
        return advice
    judge = HiddenCards.required(position)
    if moves := judge.candidates(position):
        return replace(advice, choice=max(moves, key=partial(judge.gain, position)))
    return replace(advice, score=_score_before_a_draw(position, judge, limits))


def _lost(position: Position, limits: Limits) -> BlindResult | None:
    if position.players > 1 or position.is_solved:
        return None
    loss = HiddenCards.required(position).loss(position, limits)
    if not loss and not position.has_unknown_cards:
        solved = solve_briefly(position, limits)
        loss = Loss(solved.reason or "", solved.witness) if solved.verdict == "unsolvable" else None
    return _result(position, BlindChance(0.0), False, limits, loss) if loss else None


def _result(
    position: Position, odds: BlindChance, possible: bool | None, limits: Limits, loss: Loss | None = None
) -> BlindResult:
    if odds.chance == 0:
        loss = loss or Loss(say("results.no_win_in_any_order"))
    why = loss.reason if loss else say("blind.unknown" if position.players == 1 else "blind.several")
    return BlindResult(
        position,
        "unsolvable" if loss else "solvable" if position.is_solved else "unknown",
        (),
        loss.witness if loss else None,
        None,
        "any-order" if odds.chance is not None else "sampler",
        odds.states or 0,
        limits.elapsed,
        why=why,
        odds=odds,
        win_possible=possible,
    )


def advised_move(position: Position, limits: Limits) -> Any:
    """The move that `advise` gives. It is far quicker, as it leaves the chance of a win unmeasured."""
    lost = _lost(position, limits.share(0.3, _FOR_A_TURN.proof))
    moves, tallies, _, chances = _try_moves(position, limits, _FOR_A_TURN, lost)
    return moves[_ranked_rows(position, chances, tallies)[0]] if moves else advice_on(position, limits).move


def _try_moves(
    position: Position, limits: Limits, effort: _Effort, lost: BlindResult | None
) -> tuple[list[Any], list[Any], int, Chances | None]:
    """The moves, their sums over so many rollouts, and their chances if the game can tell."""
    judge = HiddenCards.required(position)
    moves = judge.candidates(position) if CompiledRollouts.of(position) else []
    tallies, samples = _rolled_out(position, moves, _ROLLOUTS, limits.share(0.3))
    if lost:
        return moves, tallies, samples, Chances([0.0] * max(1, len(moves)), exact=True)
    return moves, tallies, samples, judge.chances(position, moves, limits.share(0.7, effort.counting))


def _ranking(position: Position, limits: Limits, effort: _Effort, lost: BlindResult | None = None) -> Advice:
    """The moves in order, with the chance of a win: counted if that is in reach, and else sampled."""
    moves, tallies, samples, chances = _try_moves(position, limits, effort, lost)
    odds, after = BlindChance(None), list[BlindChance]()
    if chances and chances.exact:
        odds = BlindChance(max(chances.after))
    elif position.players == 1:
        odds, *after = HiddenCards.required(position).rates(position, moves, limits.share(work=effort.rates))
    rates = [each.player for each in after if each.player] or [Rate(row[WINS], samples) for row in tallies]
    rows = _ranked_rows(position, chances, tallies)
    ranking = tuple(
        _estimate(moves[row], rates[row], _proved(chances, row), tallies[row], samples) for row in rows
    )
    if rows and odds.chance is None:
        odds = replace(odds, player=rates[rows[0]] if after else _rate_of(position, ranking[0].move, limits))
    result = lost or _result(position, odds, _is_possible(position, odds, limits), limits)
    by_chance = position.players > 1 or (chances and any(chances.merits))
    return Advice(
        result, ranking, samples, "chance" if by_chance else "score", ranking[0].score if ranking else None
    )


def _ranked_rows(position: Position, chances: Chances | None, tallies: list[Any]) -> list[int]:
    """The score settles a tie. Alone, blind wins are too rare for rollouts to tell moves apart."""
    merits = chances.merits if chances else [row[WINS] * (position.players > 1) for row in tallies]
    sign = 1 if position.more_is_better else -1
    return sorted(range(len(tallies)), key=lambda row: (-merits[row], -sign * tallies[row][SCORE]))


def _proved(chances: Chances | None, row: int) -> float | None:
    """A move's chance if it is certain. A guess of 0 is a proof too."""
    return chances.after[row] if chances and (chances.exact or not chances.after[row]) else None


def _estimate(move: Any, rate: Rate, proved: float | None, tally: Any, samples: int) -> Estimate:
    chance, interval = (rate.share, rate.interval) if proved is None else (proved, (proved, proved))
    scores = mean_interval(tally[SCORE], tally[SQUARES], samples)
    return Estimate(move, chance, interval, tally[SCORE] / samples, scores)


def _rate_of(position: Position, move: Any, limits: Limits) -> Rate:
    """It is measured afresh, because the best of many moves has had more than its share of luck."""
    (tally,), samples = _rolled_out(position, [move], _ROLLOUTS // 4, limits.share(0.3), seed=1)
    return Rate(tally[WINS], samples)


def _is_possible(position: Position, odds: BlindChance, limits: Limits) -> bool | None:
    """One order that wins is a proof."""
    if odds.chance is not None:
        return odds.chance > 0
    if any(rate and rate.wins for rate in (odds.player, odds.all_seeing)):
        return True
    judge, limits = HiddenCards.required(position), limits.share(work=_FOR_A_TURN.proof)
    return (position.players == 1 and judge.can_be_won(position, limits)) or None


def _rolled_out(
    position: Position, moves: list[Any], most: int, limits: Limits, seed: int = 0
) -> tuple[list[Any], int]:
    """Each move's sums, and the number of samples."""
    if not moves:
        return [], 0
    trials, samples = Trials(position, moves, seed), 0
    for _ in range(math.ceil(min(_MOST_SAMPLES, most / len(moves)) / _BATCH)):
        trials.run(range(len(moves)), _BATCH)
        samples += _BATCH
        if not limits.remaining:
            break
    return trials.tally.tolist(), samples


def _score_before_a_draw(position: Position, judge: HiddenCards, limits: Limits) -> float | None:
    scores, stream = list[float](), Stream(0)
    while len(scores) < _DRAWS and position.players == 1 and (deal := judge.sample(position, stream)):
        tallies, samples = _rolled_out(
            deal.view(), judge.candidates(deal.view()), _ROLLOUTS // _DRAWS, limits
        )
        scores.append(max(tally[SCORE] for tally in tallies) / samples)
    return fmean(scores) if scores else None
