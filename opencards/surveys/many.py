"""Many positions at once: a table of answers for those that are given, and seeded deals as an array."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from generators.deals import Size
from opencards.surveys.arrays import as_given, planes_of
from opencards.surveys.cases import compared_rules, seeded_cases
from opencards.surveys.columns import ANALYSIS, Wanted, listed
from opencards.surveys.plan import EFFORT, Plan
from opencards.surveys.survey import stats
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.language import say
from puzzles.notation import spells_position
from puzzles.position import GameName, Position
from solver.abilities import CompiledSearch
from solver.engines.dfs import loaded

Positions = str | Path | np.ndarray | Iterable[Position | str]

_SOLVED = ("verdict", "reason", "engine", "nodes", "length", "replayed")


@public
def solve_many(
    positions: Positions,
    game: GameName | None = None,
    *,
    columns: Wanted | str = (),
    effort: float = EFFORT,
    jobs: int = 1,
    **options: str | bool,
) -> Any:
    """A pyarrow table with the verdict of each open solitaire, in order. `.to_pandas()` makes a DataFrame.

    `positions` are codes or positions, a file of codes, or an array of deals of `game`. `columns`, `effort`
    and `jobs` are as for `stats`. The referee replays every win, but of an array only a sample.

    >>> opencards.solve_many(["65:3R3G3B", "65:1R2G5B"])["verdict"].to_pylist()
    ['solvable', 'unsolvable']
    """
    return _table(positions, _SOLVED, game=game, columns=columns, effort=effort, jobs=jobs, **options)


@public
def analyse_many(
    positions: Positions,
    game: GameName | None = None,
    *,
    columns: Wanted | str = (),
    effort: float = EFFORT,
    jobs: int = 1,
    **options: str | bool,
) -> Any:
    """As `solve_many`, with the exact figures of `analyse`. What is too large to count is left empty.

    >>> opencards.analyse_many(["65:3R3G./..3B", "65:1R2G5B"])["luck"].to_pylist()
    [1.0, 0.0]
    """
    import pyarrow.compute as pc

    wanted = [*ANALYSIS, *listed(columns)]
    shown = ("verdict", "luck", "grade", "par")
    table = _table(
        positions, shown, game=game, columns=wanted, figures=True, effort=effort, jobs=jobs, **options
    )
    luck = pc.if_else(pc.equal(table["verdict"], "unsolvable"), 0.0, table["luck"])
    return table.set_column(table.column_names.index("luck"), "luck", luck)


def _table(positions: Positions, shown: tuple[str, ...], /, **settings: Any) -> Any:
    if "compare" in settings:
        raise OptionError(say("surveys.no_compare"))
    is_one = isinstance(positions, str) and spells_position(positions)
    survey = stats(codes=[str(positions)] if is_one else positions, keep_rows=True, **settings)
    has_codes = survey.plan.cases[0].game is None
    names = ["deal", *["code"] * has_codes, *shown, *survey.plan.more_columns]
    return survey.rows().select(list(dict.fromkeys(names)))


@public
def deal_many(
    game: GameName,
    deals: int,
    seed: int = 0,
    *,
    size: Size | None = None,
    cards: int | None = None,
    **options: str | bool,
) -> np.ndarray:
    """The deals of `stats` with this seed, as `to_array` would give them.

    >>> opencards.deal_many(52, 1000, seed=1, size="8x2").shape
    (1000, 3, 2, 8)
    """
    (case,) = cases = seeded_cases(game, size, cards, compared_rules(options, (), game))
    first = Plan(cases, seed, deals, None, False, EFFORT, None).first_seed
    example = case.deal(first)
    array = np.zeros((deals, *planes_of(example).shape), np.uint8)
    if CompiledSearch.of(example):
        loaded(example).deal_into(array, case.cards or 0, first)
    else:
        for row in range(deals):
            array[row] = planes_of(case.deal(first + row))
    return as_given(array)
