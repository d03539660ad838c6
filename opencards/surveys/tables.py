"""Rows as Arrow tables, which is how they are stored."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from opencards.surveys.plan import Plan
from opencards.surveys.rows import COLUMNS, ENGINES, REASONS, ROW, SOLVABLE, VERDICTS, Batch, Rows
from puzzles.grades import grade_of

Table = Any

_TYPES = {
    "str": pa.string(),
    "small": pa.int16(),
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
}
_WORDS = {"verdict": VERDICTS, "reason": REASONS, "engine": ENGINES}


def schema_of(plan: Plan) -> Any:
    """A user's game may have a word or a large number for its name."""
    game = plan.cases[0].game or 0
    kind = "str" if isinstance(game, str) else "small" if game < 1 << 15 else "int"
    return pa.schema(
        {name: _TYPES[each] for name, each in (COLUMNS | {"game": kind} | plan.more_columns).items()}
    )


def as_table(plan: Plan, batches: Sequence[Batch]) -> Table:
    """Consecutive batches as one table, by deal and then by case."""
    schema = schema_of(plan)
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
    if not plan.codes:
        columns["seed"] = plan.first_seed + deal
    for name in ("game", "size", "cards"):
        columns[name] = pa.array([getattr(each, name) for each in plan.cases], schema.field(name).type).take(
            case
        )
    if codes := [each for batch in batches for each in batch.codes]:
        columns["line"], columns["code"] = zip(*codes, strict=True)
    for name in plan.more_columns:
        columns[name] = [cell for batch in batches for cell in batch.columns[name]]
    if plan.figures:
        columns["grade"] = list(map(grade_of, rows["luck"].tolist()))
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
