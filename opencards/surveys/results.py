"""What a survey found, and the forms in which it can be had."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opencards.surveys.counts import Counts
from opencards.surveys.rows import Batch
from opencards.surveys.wording import as_text
from puzzles.errors import OptionError
from puzzles.files import write_atomically
from puzzles.language import say
from puzzles.position import Json, Position
from solver.analysis.intervals import CONFIDENCE

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from opencards.surveys.store import Record

FORMAT = 1


class Survey(Counts):
    """What `stats` found. `cases` has a tally for each shape and set of rules; the counts are the first's.

    If players were measured, `players` has their `PlayerStats` for each case.
    """

    _kept: list[Batch] | None = None  # the rows, if there is no folder

    @classmethod
    def stored(cls, folder: Path, record: "Record") -> "Survey":
        from opencards.surveys.store import read_tables
        from opencards.surveys.tables import as_rows

        survey = cls(record.plan, record.target, record.source, folder)
        for table in read_tables(folder, record.plan):
            scores = {name: table[name].to_pylist() for name in record.plan.score_columns}
            survey.add(as_rows(table, len(survey.cases)), scores)
        return survey

    def rows(self) -> Any:
        """A pyarrow table with a row for each deal and case. `.to_pandas()` makes it a DataFrame."""
        import pyarrow

        from opencards.surveys.tables import schema_of

        return pyarrow.concat_tables([schema_of(self.plan).empty_table(), *self._tables()])

    def position(self, row: Json) -> Position:
        """The deal of a row."""
        from puzzles.notation import parse_code

        if not self.plan.codes:
            return self.plan.cases[row["case"]].deal(row["seed"])
        if not isinstance(row["code"], str):
            raise OptionError(say("surveys.no_code"))
        return parse_code(row["code"])

    def save_csv(self, path: str | Path) -> None:
        from opencards.surveys.store import write_csv

        write_csv(self._tables(), self.plan, path)

    def save_report(self, path: str | Path) -> None:
        """One HTML file that needs no other, and no network."""
        from opencards.surveys.report import as_html

        write_atomically(path, as_html(self).encode(errors="replace"))

    def plots(self) -> dict[str, "Figure"]:
        """The report's plots by name."""
        from opencards.surveys.plots import plots_of

        return plots_of(self)

    def _tables(self) -> Iterable[Any]:
        from opencards.surveys.store import read_tables
        from opencards.surveys.tables import as_table

        if self.folder is not None:
            return read_tables(self.folder, self.plan)
        if self._kept is None:
            raise OptionError(say("surveys.no_rows"))
        return [as_table(self.plan, self._kept)] if self._kept else []

    def to_json(self) -> Json:
        cases = [tally.to_json() for tally in self.cases]
        for case, scores in zip(cases, self.players, strict=False):
            case |= scores.to_json()
        return {
            "format": FORMAT,
            **cases[0],
            "confidence": CONFIDENCE,
            "complete": self.complete,
            "settings": self.plan.to_json(),
            "cases": cases,
            "comparisons": [each.to_json() for each in self.comparisons],
        }

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"<Survey of {self.deals:,} deals, {self.solvable:,} solvable>"

    def _repr_html_(self) -> str:
        from opencards.surveys.report import as_html

        return as_html(self, fragment=True)
