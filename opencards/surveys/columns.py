"""The columns of a survey's rows. On request they hold our figures, features and users' functions."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from inspect import signature
from numbers import Integral, Real
from typing import Any

import numpy as np

from opencards.surveys.plan import Plan
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.own_functions import Function, OwnFunction, OwnFunctionError, own_function
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.position import GameName, Position
from puzzles.records import move_json
from solver.abilities import Pairing
from solver.advice.explanation import reasoned
from solver.analysis.features import features_of
from solver.analysis.figures import count_pairings, figures_of
from solver.analysis.report import Analysis
from solver.analysis.state_graph import state_graph
from solver.analysis.study import exact_analysis
from solver.reasoning.engine import WORK
from solver.solve import solve_within

Wanted = Iterable[str | Callable[..., Any] | Mapping[str, Callable[..., Any]]]

# The columns that every table of rows has, and the type of each.
COLUMNS = {
    "deal": "int",
    "case": "small",
    "game": "small",
    "size": "str",
    "cards": "small",
    "rules": "str",
    "seed": "int",
    "line": "int",
    "code": "str",
    "verdict": "str",
    "reason": "str",
    "engine": "str",
    "nodes": "int",
    "length": "small",
    "replayed": "bool",
    "par": "small",
    "luck": "float",
    "grade": "str",
}
# These are added on request. `sequences` outgrows any integer that a DataFrame has.
_FIGURES = {"sequences": "float", "unique": "bool"}
_FIGURES |= dict.fromkeys(("pairings", "first_moves", "winning_first_moves"), "int")
_OURS = {"code": "str", "moves": "str", "rule": "str", "level": "int", "exact": "bool", **_FIGURES}
ANALYSIS = ("exact", *_FIGURES)
ALL_FEATURES = "features"

_COUNTING_MEGABYTES = 256
_REASONING_PER_EFFORT = 1_000_000  # Its work is in microseconds, roughly.
_FITS: dict[str, Any] = {"int": Integral, "float": Real | np.bool_, "bool": bool | np.bool_, "str": str}
_PLAIN: dict[str, Callable[[Any], Any]] = {"int": int, "float": float, "bool": bool, "str": str}


class Solved:
    """A deal with its verdict. What several columns need is worked out once."""

    def __init__(self, position: Position, verdict: str, plan: Plan) -> None:
        self.position, self.verdict, self.plan = position, verdict, plan

    @cached_property
    def analysis(self) -> Analysis | None:
        """None unless every state fits the limits."""
        position, limits = self.position, self.plan.limits(_COUNTING_MEGABYTES)
        if not position.is_open_solitaire or not (graph := state_graph(position, limits)):
            return None
        figures, pairing = figures_of(graph), Pairing.of(position)
        is_wanted = "pairings" in dict(self.plan.columns)
        pairings = count_pairings(graph, figures, limits) if pairing and is_wanted else None
        return replace(exact_analysis(position, graph, figures), pairings=pairings)

    @cached_property
    def refutation(self) -> tuple[str | None, int | None]:
        """Of a lost deal: the rule and the level of the hardest step, or of the last among equals."""
        if self.verdict != "unsolvable":
            return None, None
        work = min(WORK, int(self.plan.effort * _REASONING_PER_EFFORT))
        chain = reasoned(self.position, self.plan.limits(), work)
        if chain and chain.conclusion == "solved":
            raise AssertionError(f"the survey calls {self.position.code} unsolvable, but reasoning wins it")
        if not chain or chain.conclusion != "lost":
            return "search", None
        hardest = max((link.deduction for link in reversed(chain.links)), key=lambda step: step.level)
        return hardest.rule, hardest.level

    def cell(self, name: str, kind: str) -> Any:
        if name not in self.plan.functions:
            value = self._our_cell(name)
        else:
            position = _face_up(self.position)
            function = self.plan.functions[name].get(position.game)
            value = function(position) if function else None
        if value is None:
            return None
        if not isinstance(value, _FITS[kind]) or (kind == "int" and abs(int(value)) >= 2**63):
            fault = {"name": name, "value": quoted(value), "kind": kind, "code": self.position.code}
            raise OwnFunctionError(say("own.wrong_kind", **fault))
        return _PLAIN[kind](value)

    def _our_cell(self, name: str) -> Any:
        match name, self.verdict:
            case "code", _:
                return self.position.code
            case "moves", "solvable":
                moves = solve_within(self.position, self.plan.limits()).moves
                return json.dumps(list(map(move_json, moves))) if moves or self.position.is_solved else None
            case "moves", _:
                return None
            case "rule" | "level", _:
                return self.refutation[name == "level"]
            case "exact", _:
                return self.analysis is not None
            case "sequences" | "winning_first_moves", "unsolvable":
                return 0
            case "pairings", "unsolvable" if Pairing.of(self.position):
                return 0
        return getattr(self.analysis, name, None)


def with_columns(plan: Plan, wanted: Wanted | str, examples: Sequence[Position]) -> Plan:
    """The plan with these columns added. `examples` has a deal of each game in the survey."""
    examples = list(map(_face_up, examples)) if wanted else ()
    features: dict[str, dict[GameName, Function]] = {}
    for example in examples:
        for name, function in features_of(type(example)).items():
            features.setdefault(name, {})[example.game] = function
    kinds: dict[str, str] = {}
    functions: dict[str, dict[GameName, Function]] = {}
    for each in _names(wanted, features):
        name, is_own = str(each), isinstance(each, OwnFunction)
        if is_own or name in features:
            if name in _OURS or name in COLUMNS or (is_own and name in kinds):
                raise OptionError(say("surveys.column_taken", name=name))
            games = (example.game for example in examples)
            functions[name] = dict.fromkeys(games, each) if isinstance(each, OwnFunction) else features[name]
            kinds[name] = _kind_of(functions[name], examples)
        elif name in _OURS:
            kinds[name] = _OURS[name]
        elif name in COLUMNS:
            raise OptionError(say("surveys.column_always", name=name))
        else:
            advice = suggestion(name, [*_OURS, ALL_FEATURES, *features])
            raise OptionError(say("surveys.no_column", name=quoted(name), advice=advice))
    return replace(plan, columns=tuple(kinds.items()), functions=functions)


def listed(wanted: Wanted | str) -> list[Any]:
    if isinstance(wanted, str):
        return [name.strip() for name in wanted.split(",")]
    return [wanted] if isinstance(wanted, Mapping) else list(wanted)


def _names(wanted: Wanted | str, features: Iterable[str]) -> Iterator[str]:
    for each in listed(wanted):
        if isinstance(each, Mapping):
            for name, function in each.items():
                if not name.isidentifier() or not callable(function):
                    raise OptionError(say("surveys.bad_column", name=quoted(name)))
                yield OwnFunction(name, function)
        elif each == ALL_FEATURES:
            yield from features
        else:
            yield own_function(each) or str(each)


def _kind_of(functions: Mapping[GameName, Function], examples: Sequence[Position]) -> str:
    """By its annotation, or else by its first value. A whole number may be followed by a fraction."""
    for function in functions.values():
        with suppress(ValueError):  # A built-in function may have no signature.
            hint = signature(getattr(function, "function", function)).return_annotation
            text = getattr(hint, "__name__", None) or str(hint)
            if annotated := re.fullmatch(r"(int|float|bool|str)( \| None)?", text):
                return annotated[1]
    values = (functions[each.game](each) for each in examples if each.game in functions)
    first = next((value for value in values if value is not None), None)
    return next((kind for kind in ("bool", "str") if isinstance(first, _FITS[kind])), "float")


def _face_up(position: Position) -> Position:
    return parse_code(position.code, {"face": "up"}) if position.IS_CLOSED else position
