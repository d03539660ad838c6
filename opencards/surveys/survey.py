"""Running a survey, and opening a stored one."""

import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from generators.deals import Size
from opencards.progress import progress as progress_bar
from opencards.surveys.cases import compared_rules, seeded_cases
from opencards.surveys.chunks import Chunk, solve_chunk
from opencards.surveys.cluster import Solver, cluster
from opencards.surveys.columns import Wanted, chosen_columns
from opencards.surveys.given import Codes, DealArray, Given
from opencards.surveys.plan import DEALS, EFFORT, PLAYED_DEALS, Plan, check_whole
from opencards.surveys.precision import deals_needed, first_stage, next_stage
from opencards.surveys.results import Survey
from opencards.surveys.rows import Batch
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.games.registry import DEFAULT_GAME, OptionValues, kind_of, with_book_options
from puzzles.language import say
from puzzles.position import GameName, Position
from solver.engines.dfs import prepare
from solver.parallel import ordered_map
from solver.players.roster import NameOrFunction, named_players, player_named, players_of

MOST_JOBS = 256
_CHUNK_SECONDS = 0.25
_CHUNK_ROWS = 1 << 14
_KEPT_ROWS = 1_000_000
_USUAL_PLAYERS = ("random", "greedy", "sampler")


@public
def stats(
    game: GameName | None = None,
    deals: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    size: Size | Iterable[Size] | None = None,
    cards: int | Iterable[int] | None = None,
    codes: str | Path | np.ndarray | Iterable[Position | str] | None = None,
    compare: Iterable[str | OptionValues] | str = (),
    figures: bool = False,
    columns: Wanted | str = (),
    players: Sequence[NameOrFunction] | None = None,
    effort: float = EFFORT,
    out: str | Path | None = None,
    keep_rows: bool | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool | Callable[[int], object] = False,
    **options: str | bool,
) -> Survey:
    """Solve many deals, from `seed` or from `codes` (a file, a list or an array), and count the results.

    `precision` picks the number of deals: 0.001 is 0.1% either way. Several sizes or numbers of cards make
    a sweep, and `compare` lists changes of rules, such as "removal=forced", to try on the same deals.
    `figures` adds par, luck and grade. `columns` adds to the rows: "code", "sequences", "rule", "features",
    functions of a position, or a dict of them by name. `players` also play each deal, a seeded one face
    down unless `face` says otherwise. `effort` limits each engine's work on a deal, in units of roughly a
    second. The rows are stored in the folder `out`, and a survey that is already there resumes. Without
    `out` they stay in memory if there are at most a million, or as `keep_rows` says.

    >>> opencards.stats(52, deals=100, seed=1, size="8x2")
    <Survey of 100 deals, 47 solvable>
    """
    check_whole("jobs", jobs, MOST_JOBS)
    if scheduler is not None and jobs != 1:
        raise OptionError(say("surveys.jobs_or_scheduler"))
    if codes is None:
        game = DEFAULT_GAME if game is None else game
        options = with_book_options(game, options)
        if players is not None and kind_of(game, {"face": "down"}).IS_CLOSED:
            options = {"face": "down", **options}
    elif any(each is not None for each in (deals, seed, precision, size, cards)):
        raise OptionError(say("surveys.codes_or_deals"))
    rules = compared_rules(options, compare, game)
    played = players is not None or any(each.get("face", "up") != "up" for each in rules)
    with ExitStack() as stack:
        given: Given | None = None
        if codes is None:
            cases = seeded_cases(game or DEFAULT_GAME, size, cards, rules)
            deals = (PLAYED_DEALS if played else DEALS) if deals is None and precision is None else deals
            plan = Plan(cases, 0 if seed is None else seed, deals, precision, bool(figures), effort, None)
            examples = [case.deal(plan.first_seed) for case in cases]
        else:
            if isinstance(codes, np.ndarray) and (codes.ndim != 1 or codes.dtype.kind not in "OUT"):
                given = DealArray(codes, game, rules)
            else:
                copy = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
                given = Codes(codes, game, rules, copy, played)
            plan = Plan(given.cases, None, given.count, None, bool(figures), effort, given.digest)
            examples = given.examples
            played = played or any(each.IS_CLOSED for each in examples)
        names = _chosen_players(players, examples) if played else None
        plan = replace(plan, columns=chosen_columns(columns, examples), players=names)
        solver: Solver = partial(ordered_map, solve_chunk, jobs=jobs)
        if scheduler is not None:
            solver = stack.enter_context(cluster(scheduler, partial(print, file=sys.stderr)))
        target = first_stage(plan.precision) if plan.precision else plan.deals or 0
        survey = Survey(plan, target, given.name if given else None)
        keep, store = partial(_keep, survey, keep_rows), None
        if out is not None:
            from opencards.surveys.store import Record, writing

            store = stack.enter_context(writing(Path(out), Record(plan, survey.target, survey.source, ())))
            survey = Survey.stored(Path(out), store.record)
        elif keep_rows is not False:
            survey._kept = []
        if scheduler is None and not survey.complete:
            _load_kernels(plan if jobs > 1 else replace(plan, figures=False, columns=(), players=None), given)
        while not survey.complete:
            if plan.precision and survey.deals == survey.target:
                survey.target = next_stage(survey.cases, plan.precision)
            if store:
                store.aim_at(survey.target)
            _run_stage(survey, given, solver, store.add if store else keep, progress)
            if store:
                store.save()
        return survey


def _chosen_players(players: Sequence[NameOrFunction] | None, examples: list[Position]) -> tuple[str, ...]:
    if players is None:
        return tuple(name for name in _USUAL_PLAYERS if all(name in players_of(each) for each in examples))
    names = tuple(dict.fromkeys(named_players(players)))
    for name, example in product(names, examples):
        player_named(name, example)
    return names


def _keep(survey: Survey, always: bool | None, batch: Batch) -> None:
    if not always and survey.target * len(survey.cases) > _KEPT_ROWS:
        survey._kept = None
    if survey._kept is not None:
        survey._kept.append(batch)


def _load_kernels(plan: Plan, given: Given | None) -> None:
    """Compile or load them once: each worker would do it, and the progress bar would time it."""
    prepare()
    brief = replace(plan, cases=plan.cases[:1], effort=min(plan.effort, _CHUNK_SECONDS))
    solve_chunk(Chunk(brief, 0, 1, given.reader(0)(1) if given else None))


@public
def open_survey(folder: str | Path) -> Survey:
    """The survey that `stats` stored in `folder`, as far as it has come.

    >>> _ = opencards.stats(52, deals=100, size="8x2", out="survey")
    >>> opencards.open_survey("survey").deals
    100
    """
    from opencards.surveys.store import read_record

    return Survey.stored(Path(folder), read_record(Path(folder)))


def _run_stage(
    survey: Survey,
    given: Given | None,
    solver: Solver,
    keep: Callable[[Batch], None],
    progress: bool | Callable[[int], object],
) -> None:
    """Solve the deals up to the target, in chunks whose size follows the speed so far."""
    plan, first = survey.plan, survey.deals
    size, seconds = 1, 0.0

    def chunks() -> Iterator[Chunk]:
        read = given.reader(first) if given else lambda _: None
        start = first
        while count := min(size, survey.target - start):
            yield Chunk(plan, start, count, read(count))
            start += count

    total = max(survey.target, deals_needed(survey.cases, plan.precision) if plan.precision else 0)
    bar = progress_bar("deal", total, first) if progress is True else nullcontext(progress or int)
    with bar as advance, closing(solver(chunks())) as batches:
        for batch in batches:
            keep(batch)
            survey.add(batch.rows, batch.columns)
            advance(len(batch.rows))
            seconds += batch.seconds
            rate = (survey.deals - first) / max(seconds, 1e-6)
            size = max(1, min(2 * size, int(rate * _CHUNK_SECONDS), _CHUNK_ROWS // len(plan.cases)))
