"""Asking the engines: by name, in turn for an answer, or apart for a second proof."""

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.language import say
from puzzles.position import Position
from solver.backend import backend_of
from solver.defaults import ENGINES
from solver.engines.dfs import depth_first, least_shortfall
from solver.engines.findings import Findings
from solver.limits import WORK_PER_SECOND, Limits

# The kernel's work before CP-SAT is asked. It decides the hard deals of 8x4 sooner than CP-SAT does, but
# for a best score its bound is weaker, so there it gets only the time that CP-SAT takes to start.
_VERDICT_WORK = 2 * WORK_PER_SECOND
_SCORE_WORK = WORK_PER_SECOND // 4
_VERDICT = Findings()


def ask(engine: str, position: Position, limits: Limits, known: Findings = _VERDICT) -> Findings:
    """Add one engine's findings to what is `known`. Each is imported when needed, to keep start-up short."""
    if engine == "auto":
        return _in_turn(position, limits, known)
    if engine not in (*backend_of(position).ENGINES, "reference"):
        if engine in ENGINES:
            raise OptionError(say("solver.no_such_engine", game=position.game, engine=engine))
        raise OptionError(
            say("solver.unknown_engine", engine=quoted(engine), advice=suggestion(str(engine), ENGINES))
        )
    if engine == "dfs":
        found = (
            depth_first(position, limits)
            if _is_verdict(position, known)
            else least_shortfall(position, known, limits)
        )
    elif engine == "astar":
        from solver.engines.shortest import astar

        found = astar(position, limits, greedy=True)
    elif engine == "cpsat":
        from solver.engines.cpsat import cpsat

        found = cpsat(position, limits, known)
    else:
        from solver.engines.reference import search

        found = search(position, limits, known)
    return found.after(known)


def _is_verdict(position: Position, known: Findings) -> bool:
    """Whether the quicker searches will do, which look for a win alone."""
    return known.best == 1 and backend_of(position).space is not None


def _in_turn(position: Position, limits: Limits, known: Findings) -> Findings:
    """The kernel for what is easy; CP-SAT for what it leaves; the kernel again if CP-SAT gives up."""
    engines = backend_of(position).ENGINES
    if not {"dfs", "cpsat"}.issubset(engines):
        return ask(engines[0], position, limits, known)
    known = ask(
        "dfs",
        position,
        limits.share(work=_VERDICT_WORK if _is_verdict(position, known) else _SCORE_WORK),
        known,
    )
    for engine, share in (("cpsat", 0.75), ("dfs", 1.0)):
        if not known.is_settled and limits.remaining:
            known = ask(engine, position, limits.share(share), known)
    return known


def try_to_beat(position: Position, shortfall: int, claimed_by: object, limits: Limits) -> Findings:
    """Test the claim that no play ends below `shortfall`. Its own engine tries last, if another cannot."""
    known = Findings(shortfall, shortfall - 1)
    able = [engine for engine in backend_of(position).ENGINES if engine != "astar" or shortfall == 1]
    others = [engine for engine in able if engine != claimed_by]
    *first, last = [*others[:1], str(claimed_by)] if claimed_by in able else others
    for engine in first:
        if (known := ask(engine, position, limits.share(0.75), known)).is_settled:
            return known
    return ask(last, position, limits, known)
