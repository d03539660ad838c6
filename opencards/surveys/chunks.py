"""Solving one chunk of a survey. The results depend only on the plan and on each deal's number."""

import time
from typing import Any, NamedTuple

import numpy as np

from opencards.inputs import NumberedLine
from opencards.surveys.plan import Case, Plan
from opencards.surveys.rows import ENGINES, REASONS, ROW, SOLVABLE, UNKNOWN, VERDICTS, Batch, Rows
from puzzles.games.registry import DEFAULT_GAME, kind_of
from puzzles.notation import parse_line
from puzzles.position import Position
from solver.backend import BACKENDS, backend_of
from solver.engines.dfs import loaded
from solver.limits import WORK_PER_SECOND, Limits
from solver.solve import solve_within

_KERNEL_WORK = 10_000_000  # for one deal; what needs more goes to `solve_within`, which Ctrl-C can stop
_SOLVING_MEGABYTES = 4096  # CP-SAT's memory is watched by the clock, so this is kept out of its reach
_COUNTING_MEGABYTES = 256


class Chunk(NamedTuple):
    plan: Plan
    start: int
    deals: int
    lines: list[NumberedLine]  # the codes, if they come from a file


def solve_chunk(chunk: Chunk) -> Batch:
    started = time.monotonic()
    plan, codes = chunk.plan, []
    rows = np.zeros((len(plan.cases), chunk.deals), ROW)
    if plan.codes:
        for place, (line, code) in enumerate(chunk.lines):
            for number, case in enumerate(plan.cases):
                position = parse_line(code, case.rules)
                rows[number, place] = _solved(position, plan)
                _count(position, plan, rows[number, place])
                codes.append((line, position.code))
    else:
        for number, case in enumerate(plan.cases):
            _solve_seeded(plan, case, chunk.start, rows[number])
    return Batch(chunk.start, rows.T, codes, time.monotonic() - started)


def load_kernels(plan: Plan) -> None:
    """Compile or load them once, before there are workers that would each do it."""
    case = plan.cases[0]
    space = BACKENDS.of(kind_of(case.game or DEFAULT_GAME, {})).space
    if space is None:
        return
    if not plan.codes:
        _run_kernel(plan, case, 0, np.zeros(1, ROW))
    position = parse_line(space.EXAMPLE)
    _count(position, plan, _solved(position, plan))


def _limits(plan: Plan, megabytes: float = _SOLVING_MEGABYTES) -> Limits:
    return Limits(None, megabytes, work=int(plan.effort * WORK_PER_SECOND))


def _solve_seeded(plan: Plan, case: Case, start: int, rows: Rows) -> None:
    seed = plan.first_seed + start
    if backend_of(case.deal(0)).space is None:
        rows["verdict"], sampled = UNKNOWN, np.zeros(len(rows), bool)
    else:
        _run_kernel(plan, case, seed, rows)
        every = loaded(case.deal(0)).replay_every()
        sampled = (rows["verdict"] == SOLVABLE) & ((start + np.arange(len(rows))) % every == 0)
    for place in np.flatnonzero(sampled | (rows["verdict"] == UNKNOWN)).tolist():
        position = case.deal(seed + place)
        row = _solved(position, plan)
        if sampled[place] and any(row[name] != rows[place][name] for name in ("verdict", "nodes", "length")):
            raise AssertionError(f"the survey's kernel and `solve` disagree about {position.code}")
        rows[place] = row
    if plan.figures:
        for place in np.flatnonzero(rows["verdict"] == SOLVABLE).tolist():
            _count(case.deal(seed + place), plan, rows[place])


def _run_kernel(plan: Plan, case: Case, seed: int, rows: Rows) -> None:
    limits, workspace = _limits(plan), loaded(case.deal(0))
    budget, table = workspace.budget, workspace.table(limits)
    budget["stop"], budget["work_limit"] = 0, min(limits.work, _KERNEL_WORK)
    done = 0
    while done < len(rows):
        done += workspace.survey(table, case.cards or 0, seed + done, rows[done:])


def _solved(position: Position, plan: Plan) -> Any:
    """The row from every engine in turn, with any win replayed by the referee."""
    result = solve_within(position, _limits(plan))
    row = np.zeros(1, ROW)[0]
    row["verdict"], row["engine"] = VERDICTS.index(result.verdict), ENGINES.index(result.engine)
    row["nodes"], row["length"], row["replayed"] = (
        result.nodes,
        len(result.moves),
        result.verdict == "solvable",
    )
    if result.verdict == "unsolvable":
        row["reason"] = REASONS.index(result.witness.kind if result.witness else "search")
    return row


def _count(position: Position, plan: Plan, row: Any) -> None:
    """Add `par` and `luck`, if they are asked for and every state fits the limits."""
    if not plan.figures or row["verdict"] != SOLVABLE:
        return
    from solver.analysis.figures import PAR, figures_of
    from solver.analysis.state_graph import state_graph

    if graph := state_graph(position, _limits(plan, _COUNTING_MEGABYTES)):
        figures = figures_of(graph)
        row["luck"], row["par"] = figures.luck[0], figures.lengths[0, PAR]
