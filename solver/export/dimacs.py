"""A CP-SAT model as DIMACS CNF.

An integer has a variable for each "at least v", as in the order encoding of Tamura and others. A Boolean
is an integer from 0 to 1, so it has just one.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, combinations
from math import isqrt

from ortools.sat.python import cp_model

Clause = Sequence[int]
Term = tuple[int, int]  # a coefficient, and the index of an integer


class Numbering:
    """The variables of the CNF that stand for those of a model. They are numbered from 1, in its order."""

    def __init__(self, model: cp_model.CpModel) -> None:
        self.names = [variable.name for variable in model.proto.variables]
        self.ranges = [range(low, high + 1) for low, high in (each.domain for each in model.proto.variables)]
        self.starts = list(accumulate((len(values) - 1 for values in self.ranges), initial=1))

    def at_least(self, index: int, value: int) -> int:
        return self.starts[index] + value - self.ranges[index][0] - 1

    def meanings(self) -> Iterator[str]:
        for index, (name, values) in enumerate(zip(self.names, self.ranges, strict=True)):
            is_boolean = values == range(2) and not name.startswith("time")  # a time may be 0 or 1 too
            for value in values[1:]:
                yield f"{self.at_least(index, value)} {name}" + f" >= {value}" * (not is_boolean)

    def values(self, true: Collection[int]) -> list[int]:
        """The model's solution, if just these variables are true."""
        return [
            values[sum(number in true for number in range(start, start + len(values) - 1))]
            for start, values in zip(self.starts, self.ranges, strict=False)
        ]


class Cnf(Numbering):
    """It knows clauses, implications, "at most one", "exactly one" and short linear constraints."""

    def __init__(self, model: cp_model.CpModel) -> None:
        super().__init__(model)
        self.count = self.starts[-1] - 1
        self.clauses: list[str] = []
        for index, values in enumerate(self.ranges):
            for value in values[2:]:
                self._add([-self.at_least(index, value), self.at_least(index, value - 1)])
        for constraint in model.proto.constraints:
            unless = [-literal for literal in self._literals(constraint.enforcement_literal)]
            for clause in self._clauses_of(constraint):
                self._add([*unless, *clause])

    def lines(self) -> Iterator[str]:
        yield from (f"c var {meaning}" for meaning in self.meanings())
        yield f"c Variables from {self.starts[-1]} on are auxiliary."
        yield f"p cnf {self.count} {len(self.clauses)}"
        yield from self.clauses

    def _add(self, clause: Clause) -> None:
        literals = clause or [-self._true]  # not every solver reads an empty clause
        self.clauses.append(f"{' '.join(map(str, literals))} 0")

    @cached_property
    def _true(self) -> int:
        self._add(always := self._new_variables(1))
        return always[0]

    def _new_variables(self, count: int) -> range:
        self.count += count
        return range(self.count - count + 1, self.count + 1)

    def _literals(self, references: Sequence[int]) -> list[int]:
        return [self._holds(each) if each >= 0 else -self._holds(~each) for each in references]

    def _holds(self, index: int) -> int:
        """OR-Tools writes True and False as integers with one value, which have no variable here."""
        values = self.ranges[index]
        return self.starts[index] if len(values) > 1 else self._true if values[0] else -self._true

    def _clauses_of(self, constraint: cp_model.cmh.ConstraintProto) -> Iterator[Clause]:
        if constraint.has_bool_or():
            yield self._literals(constraint.bool_or.literals)
        elif constraint.has_bool_and():
            yield from ([literal] for literal in self._literals(constraint.bool_and.literals))
        elif constraint.has_at_most_one():
            yield from self._at_most_one(self._literals(constraint.at_most_one.literals))
        elif constraint.has_exactly_one():
            yield (literals := self._literals(constraint.exactly_one.literals))
            yield from self._at_most_one(literals)
        elif constraint.has_linear():
            low, high = constraint.linear.domain
            terms = list(zip(constraint.linear.coeffs, constraint.linear.vars, strict=True))
            yield from self._at_most(terms, high)
            yield from self._at_most([(-factor, index) for factor, index in terms], -low)
        else:
            raise NotImplementedError(f"there is no CNF for the constraint {constraint}")

    def _at_most_one(self, literals: Sequence[int]) -> Iterator[Clause]:
        """Many are laid out in a square, of which one row and one column may be used: Chen's encoding."""
        if len(literals) <= 6:
            yield from ([-one, -other] for one, other in combinations(literals, 2))
            return
        side = isqrt(len(literals) - 1) + 1
        rows, columns = self._new_variables(side), self._new_variables(side)
        for place, literal in enumerate(literals):
            yield -literal, rows[place // side]
            yield -literal, columns[place % side]
        yield from self._at_most_one(rows)
        yield from self._at_most_one(columns)

    def _at_most(self, terms: list[Term], bound: int) -> Iterator[Clause]:
        """For each value that the first term may reach, the rest must keep within what is left."""
        if bound >= sum(max(a * self.ranges[index][0], a * self.ranges[index][-1]) for a, index in terms):
            return
        if not terms:
            yield []
            return
        (factor, index), *rest = terms
        values = self.ranges[index] if factor > 0 else self.ranges[index][::-1]
        for value in values:
            short_of = -self.at_least(index, value) if factor > 0 else self.at_least(index, value + 1)
            for clause in self._at_most(rest, bound - factor * value):
                yield clause if value == values[0] else [short_of, *clause]
                if not clause:
                    return  # that rules out the further values too
