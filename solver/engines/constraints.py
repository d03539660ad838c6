"""Running CP-SAT with one worker and within limits on time, work and memory."""

from collections.abc import Callable
from typing import Any, NamedTuple

import psutil
from ortools.sat.python import cp_model

from solver.limits import WORK_PER_SECOND, LimitReachedError, Limits, interruptibly

Values = Callable[[Any], int]  # from a variable to its value in a solution


class WholeModel(NamedTuple):
    """A model with named variables that has a solution exactly when the position has a win."""

    model: cp_model.CpModel
    moves: Callable[[Values], list[Any]]
    notes: list[str]  # what the names mean


class Session:
    """The building and solving of the models of one position, which share its limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.branches = 0
        self._effort_left = limits.work / WORK_PER_SECOND  # in CP-SAT's deterministic seconds
        self._process = psutil.Process()
        self._memory_at_start = self._process.memory_info().rss

    def check_time(self) -> None:
        if not self.limits.remaining:
            raise LimitReachedError("time")

    def _out_of_memory(self) -> bool:
        # CP-SAT's own `max_memory_in_mb` covers only a part of its search, so the process is watched.
        return bool(self._process.memory_info().rss - self._memory_at_start > self.limits.megabytes * 2**20)

    def solve(self, model: cp_model.CpModel) -> cp_model.CpSolver | None:
        """The solver with a solution, or None if it proved that there is none."""
        self.check_time()
        if self._effort_left <= 0:
            raise LimitReachedError("work")
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        # One worker repeats its answers, and leaves the other cores to the other jobs of a batch.
        parameters.num_workers = 1
        # The hard losses are shortages of lines, which the linear relaxation of the cover sees early.
        parameters.linearization_level = 2
        # On models this small, simplifying first costs more than it saves.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = parameters.symmetry_level = 0
        parameters.max_time_in_seconds = self.limits.remaining
        parameters.max_deterministic_time = self._effort_left
        parameters.catch_sigint_signal = False
        overflowed = False

        def is_due() -> bool:
            nonlocal overflowed
            overflowed = self._out_of_memory()
            return overflowed or not self.limits.remaining

        status = interruptibly(lambda: solver.solve(model), solver.stop_search, is_due)
        self.branches += solver.num_branches
        self._effort_left -= solver.deterministic_time
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return solver
        if status == cp_model.INFEASIBLE:
            return None
        if status == cp_model.MODEL_INVALID:
            raise AssertionError(f"invalid model: {model.validate()}")
        raise LimitReachedError("memory" if overflowed else "work" if self._effort_left <= 0 else "time")
