"""A survey's folder: the record of its settings, and its rows in Parquet files.

Rows are stored in order, and each file appears whole or not at all. So whenever a survey is killed, the
folder holds exactly the deals before some number, and that is where it resumes.
"""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from opencards import __version__
from opencards.surveys.cases import compared_rules
from opencards.surveys.plan import MOST_DEALS, Plan, check_whole
from opencards.surveys.rows import COLUMNS, Batch
from opencards.surveys.tables import Table, as_table, schema_of
from puzzles.errors import InputError, OptionError, RecordError, quoted
from puzzles.files import atomic_writer, locked, write_atomically
from puzzles.language import say

FORMAT = 2  # a survey that format 1 can hold is written in that, so that the first release reads it
RECORD, PARTS, _LOCK = "survey.json", "deals", ".lock"

_PART_ROWS = 1 << 16
_SAVE_SECONDS = 0.5, 30.0  # the least and the most between files; within that, a tenth of the time so far
_COUNTING_UP = ("deal", "seed", "line")


class Record(NamedTuple):
    plan: Plan
    target: int  # the deals to do; with a precision, those of the present stage
    source: str | None  # the name of the file of codes
    releases: tuple[str, ...]  # of opencards, that wrote rows


def _format_of(plan: Plan) -> int:
    has_array = plan.codes and plan.cases[0].game
    return FORMAT if plan.more_columns or has_array else 1


def read_record(folder: Path) -> Record:
    path = folder / RECORD
    if not path.is_file():
        raise RecordError(say("surveys.no_survey", record=RECORD), source=str(folder))
    try:
        data = json.loads(path.read_bytes())
        if data["format"] not in (1, FORMAT):
            raise RecordError(say("reading.format", text=quoted(data["format"]), format=FORMAT))
        check_whole("target", data["target"], MOST_DEALS)
        plan = Plan.from_json(data["settings"])
        if plan.deals not in (None, data["target"]):
            raise RecordError(say("surveys.bad_target", deals=plan.deals))
        schema_of(plan)
        for case in plan.cases:
            compared_rules(case.rules, (), case.game)
            if not plan.codes:
                case.deal(plan.first_seed)
        return Record(
            plan, data["target"], data["source"] and str(data["source"]), tuple(map(str, data["releases"]))
        )
    except InputError as error:
        raise RecordError(error.cause, source=str(path)) from None
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, RecursionError) as error:
        raise RecordError(say("surveys.bad_record", text=quoted(error)), source=str(path)) from None


def read_tables(folder: Path, plan: Plan) -> Iterator[Table]:
    """Each file's rows in turn, checked to follow on from those before."""
    done, cases = 0, len(plan.cases)
    for path in sorted((folder / PARTS).glob("[0-9]*.parquet")):
        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as part:
                table = part.read(use_threads=False)
        except (pa.ArrowException, OSError, ValueError):
            cause = say("surveys.bad_part")
            raise RecordError(cause, source=str(path)) from None
        if _settings_of(table) != plan.to_json() or not table.schema.equals(schema_of(plan)):
            raise RecordError(say("surveys.foreign_part", record=RECORD), source=str(path))
        deals = np.arange(done, done + len(table) // cases).repeat(cases)
        if not len(table) or not np.array_equal(table["deal"].to_numpy(), deals):
            cause = say("surveys.gap", done=done)
            raise RecordError(cause, source=str(path))
        done += len(table) // cases
        yield table


def _settings_of(table: Table) -> object:
    try:
        return json.loads(table.schema.metadata[b"opencards"])["settings"]
    except (ValueError, LookupError, TypeError):
        return None


def write_csv(tables: Iterable[Table], plan: Plan, path: str | Path) -> None:
    """A user's text that a spreadsheet would run as a formula gets an apostrophe in front."""
    texts = [name for name, kind in plan.more_columns.items() if kind == "str"]
    with atomic_writer(path) as stream, pyarrow.csv.CSVWriter(stream, schema_of(plan)) as writer:
        for table in tables:
            for name in texts:
                safe = pc.replace_substring_regex(table[name], r"^([-=+@\t\r])", r"'\1")
                table = table.set_column(table.column_names.index(name), name, safe)
            writer.write_table(table)


class Store:
    """The writer of a folder. `writing` makes one."""

    def __init__(self, folder: Path, record: Record) -> None:
        self.folder, self.record = folder, record
        self._waiting: list[Batch] = []
        self._started = self._saved = time.monotonic()

    def aim_at(self, target: int) -> None:
        """Note where the stage that starts now will end."""
        releases = tuple(dict.fromkeys([*self.record.releases, __version__]))
        self.record = self.record._replace(target=target, releases=releases)
        plan, _, source, _ = self.record
        data = {
            "format": _format_of(plan),
            "settings": plan.to_json(),
            "target": target,
            "source": source,
            "releases": releases,
        }
        write_atomically(self.folder / RECORD, json.dumps(data, indent=1) + "\n")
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
        plan, batches = self.record.plan, self._waiting
        about = json.dumps({"format": _format_of(plan), "settings": plan.to_json()})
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
def writing(folder: Path, new: Record) -> Iterator[Store]:
    """The store for a new survey, or for the one in `folder` if it has the same settings."""
    if not (folder / RECORD).exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise OptionError(say("surveys.not_empty"), source=str(folder))
    folder.mkdir(parents=True, exist_ok=True)
    refusal = OptionError(say("surveys.locked"), source=str(folder))
    with locked(folder / _LOCK, refusal):
        store = Store(folder, read_record(folder) if (folder / RECORD).exists() else new)
        _check_same(store.record.plan, new.plan, folder)
        store.record = store.record._replace(plan=new.plan)  # only this one carries the users' functions
        for draft in (folder / PARTS).glob(".*.part"):
            draft.unlink()
        try:
            yield store
        finally:
            store.save()


def _check_same(stored: Plan, asked: Plan, folder: Path) -> None:
    def shown(plan: Plan, name: str) -> str:
        value = getattr(plan, name)
        if name == "columns":
            value = tuple(f"{column} ({kind})" for column, kind in value)
        if isinstance(value, tuple):
            return f"[{'; '.join(map(str, value))}]"
        return "none" if value is None else str(value)

    changes = [
        "other codes" if name == "codes" else f"{name} {shown(stored, name)}, not {shown(asked, name)}"
        for name in vars(stored)
        if getattr(stored, name) != getattr(asked, name)
    ]
    if changes:
        cause = say("surveys.other_settings", changes="; ".join(changes))
        raise OptionError(cause, source=str(folder))
