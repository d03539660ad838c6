"""Choosing engines: one by name, several in turn for an answer, or another for a second proof."""

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.language import say
from puzzles.position import Position
from solver.abilities import CompiledScore, CompiledSearch, ConstraintModel
from solver.defaults import ENGINES, Engine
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
    if engine == "dfs":
        is_verdict = known.best == 1 and (CompiledSearch.of(position) or not CompiledScore.of(position))
        found = depth_first(position, limits) if is_verdict else least_shortfall(position, known, limits)
    elif engine == "astar":
        from solver.engines.shortest import astar

        found = astar(position, limits, greedy=True)
    elif engine == "cpsat":
        from solver.engines.cpsat import cpsat

        found = cpsat(position, limits, known)
    elif engine == "reference":
        from solver.engines.reference import search

        found = search(position, limits, known)
    else:
        advice = suggestion(str(engine), ENGINES)
        raise OptionError(say("solver.unknown_engine", engine=quoted(engine), advice=advice))
    return found.after(known)


def _able_engines(position: Position, known: Findings) -> list[Engine]:
    """Those that can say whether `known.best` can be beaten, in the order in which a second proof tries them.

    CP-SAT leads because it shares no move logic with the kernels.
    """
    engines: list[Engine] = ["cpsat"] if ConstraintModel.of(position) else []
    if known.best == 1 and CompiledSearch.of(position):
        return [*engines, "dfs", "astar"]
    return [*engines, "dfs" if CompiledScore.of(position) else "reference"]


def quickest_engine(position: Position) -> Engine:
    """The engine for a verdict that costs least to start."""
    return "dfs" if CompiledSearch.of(position) or CompiledScore.of(position) else "reference"


def _in_turn(position: Position, limits: Limits, known: Findings) -> Findings:
    """The kernel takes what is easy, CP-SAT what it leaves, and the kernel goes on if CP-SAT gives up."""
    engines = _able_engines(position, known)
    if not {"dfs", "cpsat"}.issubset(engines):
        return ask(engines[0], position, limits, known)
    is_verdict = known.best == 1 and CompiledSearch.of(position)
    known = ask("dfs", position, limits.share(work=_VERDICT_WORK if is_verdict else _SCORE_WORK), known)
    for engine, share in (("cpsat", 0.75), ("dfs", 1.0)):
        if not known.is_settled and limits.remaining:
            known = ask(engine, position, limits.share(share), known)
    return known


def try_to_beat(position: Position, shortfall: int, claimed_by: object, limits: Limits) -> Findings:
    """Test the claim that no play ends below `shortfall`, by another engine than its own if one can."""
    known = Findings(shortfall, shortfall - 1)
    able = _able_engines(position, known)
    others = [engine for engine in able if engine != claimed_by]
    *first, last = [*others[:1], str(claimed_by)] if claimed_by in able else others
    for engine in first:
        if (known := ask(engine, position, limits.share(0.75), known)).is_settled:
            return known
    return ask(last, position, limits, known)
