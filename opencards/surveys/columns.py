"""The columns that a survey's rows hold on request: ours, a game's features, and users' functions."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from inspect import signature
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from opencards.surveys.plan import Plan
from opencards.surveys.rows import COLUMNS, SOLVABLE, UNSOLVABLE
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.own_functions import Function, OwnFunction, OwnFunctionError, own_function
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.position import Position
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

ALL_FEATURES = "features"
ANALYSIS = ("exact", "sequences", "unique", "pairings", "first_moves", "winning_first_moves")

_COUNTING_MEGABYTES = 256
_REASONING_PER_EFFORT = 1_000_000  # its work is in microseconds, roughly
_FITS: dict[str, Any] = {"int": Integral, "float": Real | np.bool_, "bool": bool | np.bool_, "str": str}
_PLAIN: dict[str, Callable[[Any], Any]] = {"int": int, "float": float, "bool": bool, "str": str}


class Solved:
    """A deal with its row. What several columns need is worked out once."""

    def __init__(self, position: Position, row: Any, plan: Plan) -> None:
        self.position, self.row, self.plan = position, row, plan

    @cached_property
    def analysis(self) -> Analysis | None:
        """None unless every state fits the limits."""
        position, limits = self.position, self.plan.limits(_COUNTING_MEGABYTES)
        if not position.is_open_solitaire or not (graph := state_graph(position, limits)):
            return None
        figures, pairing = figures_of(graph), Pairing.of(position)
        is_wanted = "pairings" in dict(self.plan.columns)
        pairings = count_pairings(graph, figures, pairing, limits) if pairing and is_wanted else None
        return replace(exact_analysis(position, graph, figures), pairings=pairings)

    @cached_property
    def refutation(self) -> tuple[str | None, int | None]:
        """Of a lost deal: the rule and the level of the hardest step, or of the last among equals."""
        if self.row["verdict"] != UNSOLVABLE:
            return None, None
        work = min(WORK, int(self.plan.effort * _REASONING_PER_EFFORT))
        chain = reasoned(self.position, self.plan.limits(), work)
        if chain and chain.conclusion == "solved":
            raise AssertionError(f"the survey calls {self.position.code} unsolvable, but reasoning wins it")
        if not chain or chain.conclusion != "lost":
            return "search", None
        hardest = max((link.deduction for link in reversed(chain.links)), key=lambda step: step.level)
        return hardest.rule, hardest.level

    def figure(self, name: str) -> Any:
        is_none = (
            name in ("sequences", "pairings", "winning_first_moves") and self.row["verdict"] == UNSOLVABLE
        )
        if is_none and (name != "pairings" or Pairing.of(self.position)):
            return 0
        return getattr(self.analysis, name, None)

    def moves(self) -> str | None:
        if self.row["verdict"] != SOLVABLE:
            return None
        result = solve_within(self.position, self.plan.limits())
        self.row["replayed"] |= result.verdict == "solvable"
        return (
            json.dumps([move_json(move) for move in result.moves]) if result.verdict == "solvable" else None
        )


class _Column(NamedTuple):
    kind: str
    value: Callable[[Solved], Any]


# `sequences` outgrows any whole number that a DataFrame has.
_FIGURES = {"sequences": "float", "unique": "bool"} | dict.fromkeys(ANALYSIS[3:], "int")
_OURS = {
    "code": _Column("str", lambda deal: deal.position.code),
    "moves": _Column("str", Solved.moves),
    "rule": _Column("str", lambda deal: deal.refutation[0]),
    "level": _Column("int", lambda deal: deal.refutation[1]),
    "exact": _Column("bool", lambda deal: deal.analysis is not None),
    **{name: _Column(kind, partial(Solved.figure, name=name)) for name, kind in _FIGURES.items()},
}


def chosen_columns(wanted: Wanted | str, examples: Sequence[Position]) -> tuple[tuple[str, str], ...]:
    """The name and the kind of each. The name of a user's function carries the function."""
    features: dict[str, set[Function]] = {}
    examples = list(map(_face_up, examples)) if wanted else ()
    for example in examples:
        for name, function in features_of(type(example)).items():
            features.setdefault(name, set()).add(function)
    columns: dict[str, str] = {}
    for name in _names(wanted, features):
        if not isinstance(name, OwnFunction) and name in _OURS and name not in features:
            columns[name] = _OURS[name].kind
            continue
        if name in COLUMNS and not isinstance(name, OwnFunction) and name not in features:
            raise OptionError(say("surveys.column_always", name=name))
        if name in _OURS or name in COLUMNS or (isinstance(name, OwnFunction) and name in columns):
            raise OptionError(say("surveys.column_taken", name=str(name)))
        if not isinstance(name, OwnFunction) and name not in features:
            advice = suggestion(name, [*_OURS, ALL_FEATURES, *features])
            raise OptionError(say("surveys.no_column", name=quoted(name), advice=advice))
        function, *others = [name] if isinstance(name, OwnFunction) else features[name]
        everywhere = not others and all(name in features_of(type(each)) for each in examples)
        # A worker may not have registered it, so it travels with its name.
        key = function if isinstance(function, OwnFunction) and everywhere else name
        columns[key] = _kind_of(key, function, examples)
    return tuple(columns.items())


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


def _kind_of(name: str, function: Function, examples: Sequence[Position]) -> str:
    """By its annotation, or else by its first value. A whole number may be followed by a fraction."""
    try:
        hint = signature(getattr(function, "function", function)).return_annotation
    except ValueError:
        hint = None
    annotated = re.fullmatch(r"(int|float|bool|str)( \| None)?", getattr(hint, "__name__", None) or str(hint))
    if annotated:
        return annotated[1]
    first = next((value for each in examples if (value := _raw_value(name, each)) is not None), None)
    return next((kind for kind in ("bool", "str") if isinstance(first, _FITS[kind])), "float")


def _face_up(position: Position) -> Position:
    return parse_code(position.code, {"face": "up"}) if position.IS_CLOSED else position


def _raw_value(name: str, position: Position) -> Any:
    function = name if isinstance(name, OwnFunction) else features_of(type(position)).get(name)
    return function(position) if function else None


def cells_of(deal: Solved) -> Iterator[Any]:
    """Its value in each of the plan's columns."""
    for name, kind in deal.plan.columns:
        value = _OURS[name].value(deal) if name in _OURS else _raw_value(name, _face_up(deal.position))
        if value is not None and not (
            isinstance(value, _FITS[kind]) and (kind != "int" or abs(int(value)) < 2**63)
        ):
            fault = {"name": str(name), "value": quoted(value), "kind": kind, "code": deal.position.code}
            raise OwnFunctionError(say("own.wrong_kind", **fault))
        yield None if value is None else _PLAIN[kind](value)
