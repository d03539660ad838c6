"""Rows as Arrow tables, which is how they are stored."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from opencards.surveys.plan import Plan
from opencards.surveys.rows import ENGINES, REASONS, ROW, SOLVABLE, VERDICTS, Batch, Rows
from puzzles.grades import grade_of

Table = Any

_TEXT, _SMALL, _LARGE = pa.string(), pa.int16(), pa.int64()
SCHEMA = pa.schema(
    {
        "deal": _LARGE,
        "case": _SMALL,
        "game": _SMALL,
        "size": _TEXT,
        "cards": _SMALL,
        "rules": _TEXT,
        "seed": _LARGE,
        "line": _LARGE,
        "code": _TEXT,
        "verdict": _TEXT,
        "reason": _TEXT,
        "engine": _TEXT,
        "nodes": _LARGE,
        "length": _SMALL,
        "replayed": pa.bool_(),
        "par": _SMALL,
        "luck": pa.float64(),
        "grade": _TEXT,
    }
)
_WORDS = {"verdict": VERDICTS, "reason": REASONS, "engine": ENGINES}


def schema_of(plan: Plan) -> Any:
    """A user's game may have a word or a large number for its name."""
    game = plan.cases[0].game or 0
    kind = _TEXT if isinstance(game, str) else _SMALL if game < 1 << 15 else _LARGE
    return SCHEMA.set(SCHEMA.names.index("game"), pa.field("game", kind))


def as_table(plan: Plan, batches: Sequence[Batch]) -> Table:
    """Consecutive batches as one table, by deal and then by case."""
    rows = np.concatenate([batch.rows.ravel() for batch in batches])
    deal, case = np.divmod(np.arange(len(rows)), len(plan.cases))
    deal += batches[0].start
    not_counted = rows["luck"] == 0
    columns = {
        "deal": deal,
        "case": case,
        "rules": pa.array([each.rules_text for each in plan.cases]).take(case),
        "nodes": rows["nodes"],
        "length": pa.array(rows["length"], mask=rows["verdict"] != SOLVABLE),
        "replayed": rows["replayed"],
        "par": pa.array(rows["par"], mask=not_counted),
        "luck": pa.array(rows["luck"], mask=not_counted),
        **{name: pa.array(words).take(rows[name]) for name, words in _WORDS.items()},
    }
    if plan.codes:
        columns["line"], columns["code"] = zip(
            *(each for batch in batches for each in batch.codes), strict=True
        )
    else:
        columns["seed"] = plan.first_seed + deal
        for name in ("game", "size", "cards"):
            columns[name] = pa.array([getattr(each, name) for each in plan.cases]).take(case)
    if plan.figures:
        columns["grade"] = list(map(grade_of, rows["luck"].tolist()))
    schema = schema_of(plan)
    return pa.table(
        [columns.get(each.name, pa.nulls(len(rows), each.type)) for each in schema], schema=schema
    )


def as_rows(table: Table, cases: int) -> Rows:
    """The results in a table of `as_table`, by deal and then by case."""
    rows = np.zeros(len(table), ROW)
    for name, words in _WORDS.items():
        rows[name] = pc.index_in(table[name], pa.array(words)).fill_null(0).to_numpy()
    for name in ("nodes", "length", "par", "luck"):
        rows[name] = table[name].fill_null(0).to_numpy()
    rows["replayed"] = table["replayed"].to_numpy()
    return rows.reshape(-1, cases)
