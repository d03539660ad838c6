"""Check a chain of reasoning, step by step and with no search. Each game says what its rules allow.

A step is `{"rule", "level", "cells", "claim"}`. A trial has the rule "trial", and `"steps"` that lead from
its supposition to a contradiction. Words are not checked.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from puzzles.board import Cell, cell_names
from puzzles.errors import InputError, quoted
from puzzles.language import say
from puzzles.position import Json

K = TypeVar("K")  # what is known so far; it is never changed in place

_DEEPEST = 2  # a trial within a trial


class StepError(InputError):
    """A step that does not follow. The message says why."""


class Established(NamedTuple):
    """`conclusion` is None if the steps leave the position open, or if one is at fault."""

    conclusion: Literal["lost", "solved"] | None
    level: int
    problem: str | None = None  # "step 3.2: ..." is the second step inside the third
    forced: frozenset[frozenset[str]] = frozenset()  # the cells that go together in every win, by name
    free: frozenset[str] = frozenset()  # the cards that still have a choice


class Checker(ABC, Generic[K]):
    """A game's methods raise `StepError`, or any other `InputError`, at a claim that is wrong."""

    LEVELS: ClassVar[Mapping[str, int]]  # of each rule but "trial"
    TRIAL_LEVEL: ClassVar[int] = 4

    @abstractmethod
    def start(self) -> K: ...

    @abstractmethod
    def apply(self, known: K, rule: str, claim: Json) -> tuple[K | None, Collection[Cell]]:
        """What is known after the step, or None for a contradiction; and the cells that it must mark."""

    @abstractmethod
    def suppose(self, known: K, claim: Json) -> tuple[K, K, Collection[Cell]]:
        """What is known inside a trial, what is known once it has failed, and the cells that it must mark."""

    @abstractmethod
    def is_solution(self, known: K, moves: object) -> bool:
        """Whether one solution at most is left. If so, `moves` are JSON that must be it, unless None."""

    @abstractmethod
    def forced(self, known: K) -> Iterable[Iterable[Cell]]:
        """The groups of cells that go together in every win."""

    @abstractmethod
    def free(self, known: K) -> Iterable[Cell]:
        """The cards that still have a choice."""

    def check(self, steps: object, moves: object = None) -> Established:
        """What the steps establish. "solved" means that no win differs from `moves`, which do win."""
        try:
            known, level = self._walk(self.start(), steps, ())
            if known is None:
                return Established("lost", level)
            forced = frozenset(frozenset(cell_names(group)) for group in self.forced(known))
            free = frozenset(cell_names(self.free(known)))
            return Established(
                "solved" if self.is_solution(known, moves) else None, level, None, forced, free
            )
        except InputError as error:
            return Established(None, 0, error.message)

    def _walk(self, start: K, steps: object, outer: tuple[int, ...]) -> tuple[K | None, int]:
        if not isinstance(steps, list):
            raise _at(outer, say("claims.steps_list"))
        known: K | None = start
        highest = 0
        for number, step in enumerate(steps, 1):
            place = (*outer, number)
            if known is None:
                raise _at(place, say("claims.step_late"))
            if not isinstance(step, dict) or not isinstance(step.get("claim"), dict):
                raise _at(place, say("claims.step_shape"))
            if not isinstance(step.get("text", ""), str):
                raise _at(place, say("claims.step_text"))
            known, level, cells = self._step(known, step, place)
            if type(stated := step.get("level")) is not int or stated != level:
                raise _at(place, say("claims.step_level", level=level, stated=quoted(stated)))
            names, marked = cell_names(sorted(set(cells))), step.get("cells")
            if not isinstance(marked, list) or sorted(map(str, marked)) != sorted(names):
                raise _at(place, say("claims.step_cells", cells=" ".join(names)))
            highest = max(highest, level)
        return known, highest

    def _step(self, known: K, step: Json, place: tuple[int, ...]) -> tuple[K | None, int, Collection[Cell]]:
        rule = step.get("rule")
        try:
            if rule != "trial":
                if not isinstance(rule, str) or rule not in self.LEVELS:
                    raise StepError(say("claims.no_rule", rule=quoted(rule)))
                if "steps" in step:
                    raise StepError(say("claims.steps_inside"))
                after, cells = self.apply(known, rule, step["claim"])
                return after, self.LEVELS[rule], cells
            if len(place) > _DEEPEST:
                raise StepError(say("claims.too_deep"))
            supposed, after, cells = self.suppose(known, step["claim"])
        except InputError as error:
            raise _at(place, error.message) from None
        left, inner = self._walk(supposed, step.get("steps"), place)
        if left is not None:
            raise _at(place, say("claims.trial_open"))
        return after, max(self.TRIAL_LEVEL, inner + 1), cells


def _at(place: tuple[int, ...], cause: str) -> StepError:
    return StepError(say("claims.at_step", step=".".join(map(str, place)), cause=cause) if place else cause)
