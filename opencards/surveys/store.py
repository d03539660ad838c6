"""A survey's rows as Arrow tables, and its folder: a record of the settings, and the rows in Parquet files.

Rows are stored in order, and each file appears whole or not at all. So whenever a survey is killed, the
folder holds exactly the deals before some number, and that is where it resumes.

pyarrow is imported only when it is needed, because workers start more slowly once it is loaded.
"""

import codecs
import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import numpy as np

from opencards import __version__
from opencards.surveys.chunks import ENGINES, REASONS, ROW, SOLVABLE, VERDICTS, Batch, Rows
from opencards.surveys.columns import COLUMNS
from opencards.surveys.plan import MOST_DEALS, Plan, check_whole, sets_of_rules
from puzzles.errors import InputError, OptionError, RecordError, quoted
from puzzles.files import atomic_writer, clear_stale_drafts, locked, write_atomically
from puzzles.grades import grade_of
from puzzles.language import say
from puzzles.records import OPTIONAL, Key, Record

ArrowTable = Any

FORMAT = 3  # Format 2 has no `wins_only` or `bot_version`, and format 1 no added columns, players or arrays.
RECORD, PARTS, _LOCK = "survey.json", "deals", ".lock"

_PART_ROWS = 1 << 16
_SAVE_SECONDS = 0.5, 30.0  # Within these bounds, a file is due after a tenth of the time so far.
_COUNTING_UP = ("deal", "seed", "line")
_TYPES = {"str": "string", "small": "int16", "int": "int64", "float": "float64", "bool": "bool"}
_WORDS = {"verdict": VERDICTS, "reason": REASONS, "engine": ENGINES}


def schema_of(plan: Plan) -> Any:
    import pyarrow as pa

    game = plan.cases[0].game or 0  # A user's game may have a word or a large number for its name.
    kinds = COLUMNS | {"game": "str" if isinstance(game, str) else "small" if game < 1 << 15 else "int"}
    return pa.schema({name: _TYPES[kind] for name, kind in (kinds | plan.more_columns).items()})


def as_table(plan: Plan, batches: Sequence[Batch]) -> ArrowTable:
    """Consecutive batches as one table, by deal and then by case."""
    import pyarrow as pa

    schema = schema_of(plan)
    rows = np.concatenate([batch.rows.ravel() for batch in batches])
    deal, case = np.divmod(np.arange(len(rows)), len(plan.cases))
    deal += batches[0].start
    columns = {
        "deal": deal,
        "case": case,
        "rules": pa.array([each.rules_text for each in plan.cases]).take(case),
        "length": pa.array(rows["length"], mask=rows["verdict"] != SOLVABLE),
        **{name: rows[name] for name in ("nodes", "replayed")},
        **{name: pa.array(rows[name], mask=rows["luck"] == 0) for name in ("par", "luck")},
        **{name: pa.array(words).take(rows[name]) for name, words in _WORDS.items()},
        **{name: [cell for each in batches for cell in each.columns[name]] for name in batches[0].columns},
    }
    for name in ("game", "size", "cards"):
        values = [getattr(each, name) for each in plan.cases]
        columns[name] = pa.array(values, schema.field(name).type).take(case)
    if not plan.codes:
        columns["seed"] = plan.first_seed + deal
    if plan.figures:
        columns["grade"] = list(map(grade_of, rows["luck"].tolist()))
    return pa.table(
        [columns.get(each.name, pa.nulls(len(rows), each.type)) for each in schema], schema=schema
    )


def as_rows(table: ArrowTable, cases: int) -> Rows:
    import pyarrow as pa
    import pyarrow.compute as pc

    rows = np.zeros(len(table), ROW)
    for name, words in _WORDS.items():
        rows[name] = pc.index_in(table[name], pa.array(words)).fill_null(0).to_numpy()
    for name in ("nodes", "length", "par", "luck"):
        rows[name] = table[name].fill_null(0).to_numpy()
    rows["replayed"] = table["replayed"].to_numpy()
    return rows.reshape(-1, cases)


def write_csv(tables: Callable[[], Iterable[ArrowTable]], plan: Plan, stream: BinaryIO) -> None:
    import pyarrow.compute as pc
    from pyarrow.csv import CSVWriter

    schema = schema_of(plan)
    texts = [name for name, kind in plan.more_columns.items() if kind == "str"]
    is_ascii = "".join(schema.names).isascii() and not any(
        pc.any(pc.invert(pc.string_is_ascii(table[name]))).as_py()
        for table in tables()
        for name in ("rules", "code", *texts)
    )
    if not is_ascii:  # Excel needs this mark to read UTF-8, but some programs trip on it.
        stream.write(codecs.BOM_UTF8)
    with CSVWriter(stream, schema) as writer:
        for table in tables():
            for name in texts:  # A spreadsheet must not run a user's text as a formula.
                safe = pc.replace_substring_regex(table[name], r"^([-=+@\t\r])", r"'\1")
                table = table.set_column(table.column_names.index(name), name, safe)
            writer.write_table(table)


@dataclass(frozen=True)
class SurveyRecord(Record):
    """The content of `survey.json`, which docs/study/surveys.md describes."""

    format: int
    plan: Annotated[Plan, Key("settings")]
    target: int
    source: str | None
    releases: tuple[str, ...] = ()
    fingerprint: Annotated[str | None, OPTIONAL] = None


def read_record(folder: Path) -> SurveyRecord:
    path = folder / RECORD
    if not path.is_file():
        raise RecordError(say("surveys.no_survey", record=RECORD), source=str(folder))
    try:
        data = json.loads(path.read_bytes())
        if data["format"] not in range(1, FORMAT + 1):
            raise RecordError(say("surveys.format", stated=quoted(data["format"]), known=FORMAT))
        record = SurveyRecord.from_json(data)
        plan = record.plan
        check_whole("target", record.target, MOST_DEALS)
        if plan.deals not in (None, record.target):
            raise RecordError(say("surveys.bad_target", deals=plan.deals))
        schema_of(plan)
        for case in plan.cases:
            sets_of_rules(case.game, case.rules)
            if not plan.codes:
                case.deal(plan.first_seed)
    except InputError as error:
        raise RecordError(error.cause, source=str(path)) from None
    except (ValueError, LookupError, TypeError, AssertionError, RecursionError) as error:
        raise RecordError(say("surveys.bad_record", text=quoted(error)), source=str(path)) from None
    return record


def parts_of(folder: Path) -> list[Path]:
    return sorted((folder / PARTS).glob("[0-9]*.parquet"))


def read_tables(folder: Path, plan: Plan) -> Iterator[ArrowTable]:
    """Each file's rows in turn, checked to follow on from those before."""
    done, cases = 0, len(plan.cases)
    for path in parts_of(folder):
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as part:
                table = part.read(use_threads=False)
            settings = json.loads(table.schema.metadata[b"opencards"])["settings"]
        except (pa.ArrowException, OSError, ValueError, LookupError, TypeError):
            raise RecordError(say("surveys.bad_part"), source=str(path)) from None
        if settings != plan.to_json() or not table.schema.equals(schema_of(plan)):
            raise RecordError(say("surveys.foreign_part", record=RECORD), source=str(path))
        deals = np.arange(done, done + len(table) // cases).repeat(cases)
        if not len(table) or not np.array_equal(table["deal"].to_numpy(), deals):
            raise RecordError(say("surveys.gap", done=done), source=str(path))
        done += len(table) // cases
        yield table


class Store:
    """The writer of a folder. `writing` makes one."""

    def __init__(self, folder: Path, record: SurveyRecord) -> None:
        self.folder, self.record = folder, record
        self._waiting: list[Batch] = []
        self._started = self._saved = time.monotonic()

    def update_record(self, target: int, fingerprint: str | None) -> None:
        releases = tuple(dict.fromkeys([*self.record.releases, __version__]))
        record = replace(
            self.record, format=FORMAT, target=target, releases=releases, fingerprint=fingerprint
        )
        write_atomically(self.folder / RECORD, json.dumps(record.to_json(), indent=1) + "\n")
        (self.folder / PARTS).mkdir(exist_ok=True)

    def add(self, batch: Batch) -> None:
        self._waiting.append(batch)
        now = time.monotonic()
        is_due = now - self._saved > np.clip((now - self._started) / 10, *_SAVE_SECONDS)
        if is_due or sum(each.rows.size for each in self._waiting) >= _PART_ROWS:
            self.save()

    def save(self) -> None:
        if not self._waiting:
            return
        import pyarrow.parquet as pq

        plan, batches = self.record.plan, self._waiting
        about = json.dumps({"format": FORMAT, "settings": plan.to_json()})
        with atomic_writer(self.folder / PARTS / f"{batches[0].start:010}.parquet") as stream:
            pq.write_table(
                as_table(plan, batches).replace_schema_metadata({"opencards": about}),
                stream,
                compression="zstd",
                use_dictionary=[name for name in COLUMNS if name not in _COUNTING_UP],
                column_encoding=dict.fromkeys(_COUNTING_UP, "DELTA_BINARY_PACKED"),
                write_page_checksum=True,
            )
        self._waiting, self._saved = [], time.monotonic()


@contextmanager
def writing(folder: Path, new: SurveyRecord) -> Iterator[Store]:
    """The store for a new survey, or for the one in `folder` if it has the same settings."""
    has_users_file = (folder / _LOCK).is_file() and (folder / _LOCK).stat().st_size
    if has_users_file or (not (folder / RECORD).exists() and (folder.is_file() or any(folder.glob("[!.]*")))):
        raise OptionError(say("surveys.not_empty"), source=str(folder))
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / _LOCK, OptionError(say("surveys.locked"), source=str(folder))):
        store = Store(folder, read_record(folder) if (folder / RECORD).exists() else new)
        if changes := _changes(store.record.plan, new.plan):
            raise OptionError(say("surveys.other_settings", changes="; ".join(changes)), source=str(folder))
        if store.record.plan.bot_version != new.plan.bot_version:
            raise OptionError(say("surveys.other_bot"), source=str(folder))
        for place in (folder, folder / PARTS):
            clear_stale_drafts(place)
        try:
            yield store
        finally:
            store.save()


def _changes(stored: Plan, asked: Plan) -> list[str]:
    def shown(plan: Plan, name: str) -> str:
        value = getattr(plan, name)
        if name == "columns":
            value = tuple(f"{column} ({kind})" for column, kind in value)
        if isinstance(value, tuple):
            return f"[{'; '.join(map(str, value))}]"
        return "none" if value is None else str(value)

    return [
        "other codes" if name == "codes" else f"{name} {shown(stored, name)}, not {shown(asked, name)}"
        for name in vars(stored)
        if name not in ("functions", "bot_version") and getattr(stored, name) != getattr(asked, name)
    ]
