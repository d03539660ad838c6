"""The verdict for a closed solitaire, as a player who knew every card would find it."""

from puzzles.errors import OptionError, PositionError
from puzzles.position import Position
from solver.checking import Verification
from solver.defaults import Verdict
from solver.engines.findings import Findings
from solver.engines.shortfall import least_shortfall, try_to_beat
from solver.limits import Limits
from solver.result import Result


def _check_decidable(position: Position) -> None:
    if position.players > 1:
        raise OptionError("a game of several players has no verdict: use hint, which ranks the moves")
    if position.has_unknown_cards:
        raise PositionError(
            "a verdict needs every card, and some are unknown: use hint, which ranks the moves"
        )


def solve_closed(position: Position, limits: Limits) -> Result:
    _check_decidable(position)
    found = least_shortfall(position, Findings(best=1), limits)
    verdict: Verdict = "unknown" if not found.is_settled else "unsolvable" if found.best else "solvable"
    moves = tuple(found.moves or ())
    if verdict == "solvable" and not position.replay(moves)[-1].is_solved:
        raise AssertionError(f"the referee rejects the win of {found.engine} for {position.code}")
    limit = found.limit if verdict == "unknown" else None
    return Result(position, verdict, moves, None, limit, found.engine, found.nodes, limits.elapsed)


def prove_closed_loss(position: Position, claimed_by: object, limits: Limits, report: Verification) -> None:
    _check_decidable(position)
    found = try_to_beat(position, 1, claimed_by, limits)
    if not found.is_settled:
        report.unproved.append(f"the loss was not proved again: the {found.limit} limit was reached")
        return
    report.checked_by = found.engine
    if not found.best:
        report.problems.append(f"the verdict is unsolvable, but {found.engine} finds a win")
