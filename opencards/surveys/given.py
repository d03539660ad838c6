"""Deals that a user gives to a survey: a file of codes, a list, or an array.

Every deal is checked first, so that a bad one cannot end the survey hours later.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import numpy as np

from opencards.inputs import NumberedLine, code_blocks, name_of, naming
from opencards.surveys.arrays import Deals, check_registered, checked_deals, in_row, kind_in, position_in
from opencards.surveys.cases import code_cases, distinct
from opencards.surveys.plan import Case, Rules
from puzzles.errors import InputError, NotationError, OptionError
from puzzles.games.registry import BY_THE_BOOK, read_options, with_book_options
from puzzles.language import say
from puzzles.notation import as_position, parse_line
from puzzles.position import GameName, Position
from solver.abilities import CompiledSearch


class Given(ABC):
    name: str
    cases: tuple[Case, ...]
    count: int
    digest: str
    examples: list[Position]  # one of each kind

    @abstractmethod
    def reader(self, start: int) -> Callable[[int], Any]:
        """A function that gives so many more deals each time, as a chunk holds them."""


class Codes(Given):
    """They are copied to `copy`, because a pipe can be read only once and a file may change meanwhile."""

    def __init__(
        self,
        codes: str | Path | Iterable[Any],
        game: GameName | None,
        rules: list[Rules],
        copy: IO[str],
        played: bool,
    ) -> None:
        self.cases, self.count, self._copy = code_cases(rules), 0, copy
        self._digest, self._examples = hashlib.sha256(), dict[type, Position]()
        add = partial(self._add, game=game, played=played)
        if isinstance(codes, str | Path):
            self.name = Path(name_of(codes)).name
            with naming(codes):
                for number, entry in chain.from_iterable(code_blocks(codes)):
                    with naming(codes, number):
                        add(number, entry)
                if not self.count:
                    raise NotationError(say("surveys.no_codes"))
        else:
            self.name = "a list"
            for row, item in enumerate(codes):
                with in_row(row):
                    add(row + 1, _code_of(item))
        self.digest, self.examples = self._digest.hexdigest(), list(self._examples.values())

    def _add(self, number: int, entry: str | InputError, game: GameName | None, played: bool) -> None:
        if isinstance(entry, InputError):
            raise entry
        for case in self.cases:
            position = parse_line(entry, case.rules)
            may_be_closed = played or BY_THE_BOOK in case.rules
            if not position.is_open_solitaire and (not may_be_closed or position.players > 1):
                raise OptionError(say("surveys.not_open"))
            if position.IS_CLOSED and position.has_unknown_cards:
                raise OptionError(say("solver.unknown_cards"))
            if game not in (None, position.game):
                raise OptionError(say("surveys.other_game", game=game, other=position.game))
            self._examples.setdefault(type(position), position)
        self._copy.write(text := f"{number} {entry}\n")
        self._digest.update(text.encode())
        self.count += 1

    def reader(self, start: int) -> Callable[[int], list[NumberedLine]]:
        self._copy.seek(0)
        parts = (text.partition(" ") for text in islice(self._copy, start, None))
        lines = ((int(number), code.rstrip()) for number, _, code in parts)
        return lambda count: list(islice(lines, count))


def _code_of(item: Any) -> str:
    position = as_position(item.as_py() if hasattr(item, "as_py") else item)  # from a column of a table
    check_registered(position)
    return position.code


class DealArray(Given):
    name = "an array"

    def __init__(self, array: Any, game: GameName | None, rules: list[Rules]) -> None:
        kind = kind_in(array, game)
        self._deals = deals = checked_deals(array, kind)
        size = f"{deals.shape[3]}x{deals.shape[2]}"
        self.cases = distinct([Case(kind.game, size, None, _changed(kind, each)) for each in rules])
        self.count, self.digest = len(deals), hashlib.sha256(deals).hexdigest()
        for row in np.flatnonzero(~for_kernel(deals, kind)).tolist():
            for case in self.cases:
                position_in(deals, row, kind, case.rules)
        self.examples = [position_in(deals, 0, kind, case.rules) for case in self.cases if self.count]

    def reader(self, start: int) -> Callable[[int], Deals]:
        def read(count: int) -> Deals:
            nonlocal start
            start += count
            return self._deals[start - count : start]

        return read


def _changed(kind: type[Position], rules: Rules) -> Rules:
    values = read_options(kind, with_book_options(kind.game, rules))
    return {name: values[name] for name, default, *_ in kind.OPTIONS if values.get(name, default) != default}


def for_kernel(deals: Deals, kind: type[Position]) -> Any:
    """By row: whether the game's kernel vouches for it. The referee judges the others."""
    fit = np.zeros(len(deals), np.bool_)
    if search := CompiledSearch.of_game(kind):
        search.space.mark_sound(deals, fit)
    return fit
