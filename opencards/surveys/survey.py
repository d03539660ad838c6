"""Running a survey, and the functions that are built on one."""

import sys
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from generators.deals import Size
from opencards.progress import progress as progress_bar
from opencards.surveys import report, store
from opencards.surveys.chunks import Batch, Chunk, solve_chunk
from opencards.surveys.cluster import Solver, cluster
from opencards.surveys.columns import ANALYSIS, Wanted, listed, with_columns
from opencards.surveys.counts import Counts, Tally, deals_for
from opencards.surveys.deals import Given, given_array, given_codes
from opencards.surveys.fingerprint import fingerprint
from opencards.surveys.plan import (
    DEALS,
    EFFORT,
    PLAYED_DEALS,
    Changes,
    Plan,
    Sweep,
    check_whole,
    seeded_cases,
    sets_of_rules,
)
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.files import FileSet, protecting
from puzzles.games.own_functions import OwnFunction
from puzzles.games.plugins import own_games, path_of
from puzzles.games.registry import DEFAULT_GAME, kind_of, with_book_options
from puzzles.language import say
from puzzles.notation import parse_code, spells_position
from puzzles.position import GameName, Position
from puzzles.records import Json
from solver.analysis.intervals import CONFIDENCE
from solver.parallel import ordered_map
from solver.players.roster import BOT_VERSION, NameOrFunction, named_players, player_named, players_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Positions = str | Path | np.ndarray | Iterable[Position | str]
Progress = bool | Callable[[int], object]

_MOST_JOBS = 256
_CHUNK_SECONDS = 0.25
_CHUNK_ROWS = 1 << 14
_KEPT_ROWS = 1_000_000
_USUAL_PLAYERS = ("random", "greedy", "sampler")


class Survey(Counts):
    """What `stats` found for its `plan`. `cases` has a `Tally` for each case, and `comparisons` the pairs.

    `solvable`, `unsolvable`, `unknown`, `share`, `interval` and `distributions` are those of the first case.
    `folder` is where the rows are stored, if anywhere.
    """

    folder: Path | None = None
    _kept: list[Batch] | None = None  # These are the rows, if there is no folder.
    _codes_file: Path | None = None

    solvable = property(lambda self: self.cases[0].solvable)
    unsolvable = property(lambda self: self.cases[0].unsolvable)
    unknown = property(lambda self: self.cases[0].unknown)
    share = property(lambda self: self.cases[0].share)
    interval = property(lambda self: self.cases[0].interval)
    distributions = property(lambda self: self.cases[0].distributions)

    def rows(self) -> Any:
        """A pyarrow table with a row for each deal and case. `.to_pandas()` makes it a DataFrame."""
        import pyarrow

        return pyarrow.concat_tables([store.schema_of(self.plan).empty_table(), *self._tables()])

    def position(self, row: Json) -> Position:
        """The deal of a row."""
        if not self.plan.codes:
            return self.plan.cases[row["case"]].deal(row["seed"])
        if not isinstance(row["code"], str):
            raise OptionError(say("surveys.no_code"))
        return parse_code(row["code"])

    def save_csv(self, path: str | Path) -> None:
        """Write the rows as CSV. A file that the survey was read or made from is refused."""
        self.save(csv=path)

    def save_report(self, path: str | Path) -> None:
        """Write one HTML file with the tables and the plots, which needs no other file and no network."""
        self.save(html=path)

    def save(self, csv: str | Path | None = None, html: str | Path | None = None) -> None:
        # Both files change, or neither does.
        with protecting_survey(self.folder, self._codes_file), FileSet() as files:
            if csv is not None:
                with files.open(csv) as stream:
                    store.write_csv(self._tables, self.plan, stream)
            if html is not None:
                files.write(html, report.as_html(self).encode(errors="replace"))

    def plots(self) -> dict[str, "Figure"]:
        """The report's plots by name."""
        from opencards.surveys.plots import plots_of

        return plots_of(self)

    def to_json(self) -> Json:
        """What `stats --json` prints."""
        cases = [tally.to_json() for tally in self.cases]
        return {
            "format": 1,
            **cases[0],
            "confidence": CONFIDENCE,
            "complete": self.complete,
            "settings": self.plan.to_json(),
            "cases": cases,
            "comparisons": [each.to_json() for each in self.comparisons],
        }

    def _tables(self) -> Iterable[store.ArrowTable]:
        if self.folder is not None:
            return store.read_tables(self.folder, self.plan)
        if self._kept is None:
            raise OptionError(say("surveys.no_rows"))
        return [store.as_table(self.plan, self._kept)] if self._kept else []

    def _read(self, folder: Path) -> None:
        self.folder = folder.absolute()
        for table in store.read_tables(folder, self.plan):
            scores = {name: table[name].to_pylist() for name in self.plan.score_columns}
            self.add(store.as_rows(table, len(self.cases)), scores)

    def __str__(self) -> str:
        return report.as_text(self)

    def __repr__(self) -> str:
        return f"<Survey of {self.deals:,} deals, {self.solvable:,} solvable>"

    def _repr_html_(self) -> str:
        return report.as_html(self, fragment=True)


def protecting_survey(folder: Path | None, codes: Path | None = None) -> AbstractContextManager[Any]:
    """No output may replace the survey's own files, its codes, or a file of the user's functions."""
    stored = [folder / store.RECORD, *store.parts_of(folder)] if folder else []
    return protecting(codes, *stored, *map(path_of, list(sys.modules)))


@public
def stats(
    game: GameName | None = None,
    deals: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    size: Size | Iterable[Size] | None = None,
    cards: int | Iterable[int] | None = None,
    codes: Positions | None = None,
    compare: Changes = (),
    sweep: Sweep | None = None,
    figures: bool = False,
    columns: Wanted | str = (),
    players: Sequence[NameOrFunction] | None = None,
    wins_only: bool = False,
    effort: float = EFFORT,
    out: str | Path | None = None,
    keep_rows: bool | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = False,
    **options: str | int,
) -> Survey:
    """Solve many deals, from `seed` or from `codes` (a file, a list or an array), and count the results.

    `precision` picks the number of deals: 0.001 is 0.1% either way. Each of several sizes or numbers of cards
    is tried. `compare` lists changes of rules, such as "removal=forced", and `sweep` maps options to lists of
    values, to try every mix of them. `figures` adds par, luck and grade. `columns` adds to the rows: "code",
    "sequences", "rule", "features", functions of a position, or a dict of them by name. `players` also play
    each deal, a seeded one face down unless `face` says otherwise. `wins_only` leaves out their scores, which
    is far quicker. `effort` limits each engine's work on a deal, in units of roughly a second. The rows are
    stored in the folder `out`, and a survey that is already there resumes. Without `out` they stay in memory
    if there are at most a million, or as `keep_rows` says.

    >>> opencards.stats(52, deals=100, seed=1, size="8x2")
    <Survey of 100 deals, 47 solvable>
    """
    check_whole("jobs", jobs, _MOST_JOBS)
    if scheduler is not None and jobs != 1:
        raise OptionError(say("surveys.jobs_or_scheduler"))
    if codes is None:
        game = DEFAULT_GAME if game is None else game
        options = with_book_options(game, options)
        if players is not None and kind_of(game, {"face": "down"}).IS_CLOSED:
            options = {"face": "down", **options}
    elif any(each is not None for each in (deals, seed, precision, size, cards)):
        raise OptionError(say("surveys.codes_or_deals"))
    rules = sets_of_rules(game, options, compare, sweep)
    played = players is not None or any(each.get("face", "up") != "up" for each in rules)
    with ExitStack() as stack:
        given = None
        if codes is None:
            cases = seeded_cases(game or DEFAULT_GAME, size, cards, rules)
            deals = (PLAYED_DEALS if played else DEALS) if deals is None and precision is None else deals
            plan = Plan(cases, 0 if seed is None else seed, deals, precision, bool(figures), effort, None)
            examples = [case.deal(plan.first_seed) for case in cases]
        else:
            if isinstance(codes, np.ndarray) and (codes.ndim != 1 or codes.dtype.kind not in "OUT"):
                given = given_array(codes, game, rules)
            else:
                copy = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
                given = given_codes(codes, game, rules, played, copy)
            plan = Plan(given.cases, None, given.deals, None, bool(figures), effort, given.digest)
            examples = given.examples
        is_closed = any(each.IS_CLOSED for each in examples)
        if played or is_closed:
            names = _chosen_players(["bot"] if players is None and wins_only else players, examples)
            version = BOT_VERSION if is_closed and "bot" in names else None
            plan = replace(plan, players=names, wins_only=wins_only, bot_version=version)
        elif wins_only:
            raise OptionError(say("surveys.wins_of_players"))
        plan = with_columns(plan, columns, examples)
        target = deals_for(0.0, plan.precision) if plan.precision else plan.deals or 0
        survey = Survey(plan, target, given.name if given else None)
        survey._codes_file = Path(codes).absolute() if isinstance(codes, str | Path) else None
        solver = (
            partial(_solve_here, jobs=jobs) if scheduler is None else stack.enter_context(cluster(scheduler))
        )
        run = _Run(survey, given, solver, progress)
        if out is None:
            run.in_memory(keep_rows)
        else:
            run.in_folder(Path(out), examples)
        return survey


def _chosen_players(players: Sequence[NameOrFunction] | None, examples: list[Position]) -> tuple[str, ...]:
    if players is None:
        return tuple(name for name in _USUAL_PLAYERS if all(name in players_of(each) for each in examples))
    names = tuple(dict.fromkeys(named_players(players)))
    for name, example in product(names, examples):
        player_named(name, example)
    return names


def _solve_here(chunks: Iterable[Chunk], jobs: int) -> Generator[Batch, None, None]:
    """A brief try of one deal comes first, or each worker would compile, and the time left would be wrong."""
    chunks = iter(chunks)
    first = next(chunks)
    brief = replace(first.plan, cases=first.plan.cases[:1], effort=min(first.plan.effort, _CHUNK_SECONDS))
    if jobs == 1:  # What is added on request may be too slow to do twice.
        brief = replace(brief, figures=False, columns=(), players=None)
    solve_chunk(first._replace(plan=brief))
    return ordered_map(solve_chunk, chain([first], chunks), jobs)


@dataclass
class _Run:
    survey: Survey
    given: Given | None
    solver: Solver
    progress: Progress | None

    def in_memory(self, keep_rows: bool | None) -> None:
        survey = self.survey
        survey._kept = None if keep_rows is False else []
        while not survey.complete:
            survey.target = survey.next_target()
            if not keep_rows and survey.target * len(survey.cases) > _KEPT_ROWS:
                survey._kept = None
            self._run_stage(None if survey._kept is None else survey._kept.append)

    def in_folder(self, folder: Path, examples: list[Position]) -> None:
        survey, plan = self.survey, self.survey.plan
        own_rules = [kind for kind in own_games() if kind.game in {each.game for each in examples}]
        own_players = [each for each in plan.players or () if isinstance(each, OwnFunction)]
        functions = (each for by_game in plan.functions.values() for each in by_game.values())
        own_code = [*own_rules, *own_players, *(each for each in functions if isinstance(each, OwnFunction))]
        scores = (f"{what}_{name}" for name in own_players for what in ("score", "won"))
        own_columns = [*plan.functions, *scores]
        digest = fingerprint(own_code) if own_code else None
        new = store.SurveyRecord(store.FORMAT, plan, survey.target, survey.source)
        with store.writing(folder, new) as kept:
            survey.target, survey.source = kept.record.target, kept.record.source
            survey._read(folder)
            if survey.deals and (digest != kept.record.fingerprint or (own_code and digest is None)):
                self._check_stored_rows(store.schema_of(plan).names if own_rules else own_columns)
                kept.update_record(survey.target, digest)
            while not survey.complete:
                survey.target = survey.next_target()
                kept.update_record(survey.target, digest)
                self._run_stage(kept.add)

    def _run_stage(self, keep: Callable[[Batch], None] | None) -> None:
        survey = self.survey
        total = max(survey.target, survey.deals_expected())
        with self._batches(survey.deals, survey.target, total) as batches:
            for batch in batches:
                if keep:
                    keep(batch)
                survey.add(batch.rows, batch.columns)

    def _check_stored_rows(self, names: list[str]) -> None:
        """The user's code may have changed, so the stored rows count only if it gives them again."""
        survey = self.survey
        if self.progress is True:
            print(say("surveys.checking"), file=sys.stderr)
        stored = (row for table in survey._tables() for row in table.select(names).to_pylist())
        with self._batches(0, survey.deals, survey.deals) as batches:
            for batch in batches:
                table = store.as_table(survey.plan, [batch])
                rows = zip(table["deal"].to_pylist(), table.select(names).to_pylist(), stored, strict=False)
                for (deal, new, old), name in product(rows, names):
                    if repr(new[name]) != repr(old[name]):  # As values, two NaNs would differ.
                        cause = say("surveys.code_changed", deal=deal, name=name)
                        raise OptionError(cause, source=str(survey.folder))

    def _batches(self, first: int, end: int, total: int) -> AbstractContextManager[Iterator[Batch]]:
        """The results of these deals, from chunks whose size follows the speed so far."""
        plan, size = self.survey.plan, 1

        def chunks() -> Iterator[Chunk]:
            start = first
            while count := min(size, end - start):
                yield Chunk(plan, start, count, self.given.take(start, count) if self.given else None)
                start += count

        def batches() -> Generator[Batch, None, None]:
            nonlocal size
            seconds = 0.0
            bar: Any = nullcontext(self.progress or int)
            if self.progress is True:
                bar = progress_bar("deal", total, first)
            with closing(self.solver(chunks())) as solved, bar as advance:
                for batch in solved:
                    yield batch
                    advance(len(batch.rows))
                    seconds += batch.seconds
                    deals = batch.start + len(batch.rows) - first
                    fitting = int(deals / max(seconds, 1e-6) * _CHUNK_SECONDS)
                    size = max(1, min(2 * size, fitting, _CHUNK_ROWS // len(plan.cases)))

        return closing(batches())


@public
def open_survey(folder: str | Path) -> Survey:
    """The survey that `stats` stored in `folder`, as far as it has come.

    >>> _ = opencards.stats(52, deals=100, size="8x2", out="survey")
    >>> opencards.open_survey("survey").deals
    100
    """
    record = store.read_record(Path(folder))
    survey = Survey(record.plan, record.target, record.source)
    survey._read(Path(folder))
    return survey


@public
def player_stats(
    game: GameName, players: Sequence[NameOrFunction], *, deals: int, seed: int = 0, **settings: Any
) -> Tally:
    """The first case of `stats` with these players, who each play each deal alone, face down by default.

    A player is a name, a function from a view to a move, or FILE_OR_MODULE:NAME. `size`, `cards`, `jobs`,
    `progress` and the rule options are as for `stats`.

    >>> opencards.player_stats(52, ["random"], deals=5, size="8x1").players["random"].games
    5
    """
    return stats(game, deals, seed, players=players, keep_rows=False, **settings).cases[0]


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
    shown = ("verdict", "reason", "engine", "nodes", "length", "replayed")
    return _table(positions, shown, game=game, columns=columns, effort=effort, jobs=jobs, **options)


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
    if "compare" in settings or "sweep" in settings:
        raise OptionError(say("surveys.no_compare"))
    is_one = isinstance(positions, str) and spells_position(positions)
    survey = stats(codes=[str(positions)] if is_one else positions, keep_rows=True, **settings)
    has_codes = survey.plan.cases[0].game is None
    names = ["deal", *["code"] * has_codes, *shown, *survey.plan.more_columns]
    return survey.rows().select(list(dict.fromkeys(names)))
