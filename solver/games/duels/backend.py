"""The back end of any game for two, and that of the four which have a kernel."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from puzzles.errors import OptionError, quoted
from puzzles.games.duels.referee import Duel, Step
from puzzles.language import say
from solver.abilities import Verifying
from solver.backend import Backend, Player, Question
from solver.engines.findings import refereed
from solver.games.duels.claims import check_claims
from solver.games.duels.players import LEVELS, PLAYERS, allowance, think
from solver.games.duels.proofs import (
    MOST_MOVES,
    KernelProver,
    Prover,
    Proving,
    RefereeProver,
    careful_player,
    greedy_player,
    hardest_case,
    plies_of,
)
from solver.games.duels.result import DuelHint, DuelResult
from solver.games.duels.search import WORK_PER_NODE
from solver.limits import LimitReachedError, Limits
from solver.result import Hint, Result
from solver.verification.report import Verification


class DuelBackend(Backend, Proving, Verifying):
    """Proofs and players by the referee alone."""

    ANSWERS = ("within", "shortest")  # a win is always the quickest

    prover: type[KernelProver | RefereeProver] = RefereeProver

    def check(self, record: Mapping[str, Any], position: Duel, limits: Limits, report: Verification) -> None:
        check_claims(record, position, limits, report)

    def solve(self, position: Duel, question: Question, limits: Limits) -> Result:
        return solve_duel(position, limits, question.within)

    def hint(self, position: Duel, limits: Limits) -> Hint:
        return hint_duel(position, limits, self.best_guess)

    def best_guess(self, position: Duel, limits: Limits) -> Step:
        return careful_player(position, 0)

    def players(self) -> Mapping[str, Player]:
        return {"greedy": greedy_player, "bot": careful_player}


class CompiledDuelBackend(DuelBackend):
    prover = KernelProver

    def best_guess(self, position: Duel, limits: Limits) -> Step:
        return think(position, 0, LEVELS["bot5"], limits).move

    def players(self) -> Mapping[str, Player]:
        return PLAYERS


# --- `solve` and `hint`.

# Where nobody says how far to look, each prover stops deepening after so many nodes.
_NODES_BY_DEFAULT = 8_000_000
_NODES_FOR_A_HINT = 2_000_000


def solve_duel(position: Duel, limits: Limits, within: int | None = None) -> DuelResult:
    """The quickest forced win of the player to move or, in game 48, the largest gain that can be forced."""
    if within is not None and (type(within) is not int or not 1 <= within <= MOST_MOVES):
        raise OptionError(say("solver.within", most=MOST_MOVES, text=quoted(within)))
    return _solve(position, limits, within, _NODES_BY_DEFAULT)


def hint_duel(position: Duel, limits: Limits, guess: Callable[[Duel, Limits], Step]) -> DuelHint:
    """It sees what a player sees, so it never gives a decoy away."""
    seen = position.view()
    if seen.outcome != "playing":
        return DuelHint(solve_duel(seen, limits))
    if seen.WON_ON_SCORE:  # the largest gain in a few moves is a worse guide than the bot's deeper look
        result = replace(_undecided(seen, None), limit="work")
    else:
        result = _solve(seen, limits.share(0.5), None, _NODES_FOR_A_HINT)
    return DuelHint(result, result.moves[0] if result.moves else guess(seen, limits))


def _undecided(position: Duel, within: int | None) -> DuelResult:
    return DuelResult(
        position,
        "unknown",
        (),
        None,
        None,
        Proving.required(position).prover.name,
        0,
        0.0,
        asked=position,
        within=within,
    )


def _solve(position: Duel, limits: Limits, within: int | None, nodes: int) -> DuelResult:
    result = _undecided(position, within)
    if position.outcome != "playing":
        won = position.winners == (position.mover,)
        return replace(result, verdict="solvable" if won else "unsolvable", wins_in=0 if won else None)
    deepening = limits if within else limits.share(work=allowance(position, nodes) * WORK_PER_NODE)
    sides = [position.mover] if within or position.WON_ON_SCORE else [position.mover, 1 - position.mover]
    deepening = replace(deepening, megabytes=max(1, limits.megabytes / len(sides)))
    provers: list[Prover] = [Proving.required(position).prover(position, side, deepening) for side in sides]
    if position.WON_ON_SCORE:
        result = _largest_gain(result, provers[0], limits)
    else:
        result = _quickest_win(result, provers, limits)
    if result.verdict == "solvable":
        result = replace(result, position=hardest_case(position, result.moves))
        _check_line(result)
    return replace(result, nodes=sum(prover.nodes for prover in provers), seconds=limits.elapsed)


def _quickest_win(result: DuelResult, provers: list[Prover], limits: Limits) -> DuelResult:
    """A second prover, if there is one, looks for a win of the other side, which settles the matter."""
    ours, *theirs = provers
    try:
        for moves in range(1, (result.within or MOST_MOVES) + 1):
            plies = plies_of(result.asked, moves)
            if ours.wins_within(plies):
                ours.limits = limits
                line = ours.line(1, plies, kings=True)
                return replace(result, verdict="solvable", moves=line, wins_in=moves, looked_ahead=moves)
            result = replace(result, looked_ahead=moves)
            if theirs and theirs[0].wins_within(plies + 1):
                return replace(result, verdict="unsolvable", loses_in=moves)
    except LimitReachedError as error:
        return replace(result, limit=error.limit)
    return replace(result, verdict="unsolvable") if result.within else replace(result, limit="depth")


def _largest_gain(result: DuelResult, prover: Prover, limits: Limits) -> DuelResult:
    position, deepening = result.asked, prover.limits
    try:
        # The shallower searches fill the table with good first moves.
        for moves in range(1, (result.within or MOST_MOVES) + 1):
            plies, prover.limits = plies_of(position, moves), deepening
            value = prover.value(plies)
            if result.within in (None, moves):
                prover.limits = limits
                line, gain = prover.line(value, plies, kings=False), value - position.lead_of(position.mover)
                result = replace(result, verdict="solvable", moves=line, gain=gain, looked_ahead=moves)
    except LimitReachedError as error:
        return replace(result, limit=error.limit)
    return result


def _check_line(result: DuelResult) -> None:
    position, end = result.asked, refereed(result.position, result.moves, result.engine)
    assert isinstance(end, Duel)
    gain = end.lead_of(position.mover) - position.lead_of(position.mover)
    if end.winners != (position.mover,) if result.gain is None else gain != result.gain:
        raise AssertionError(f"the line of {result.engine} for {position.code} does not end as claimed")
