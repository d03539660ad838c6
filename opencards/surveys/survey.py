"""Running a survey, and opening a stored one."""

import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path

from generators.deals import Size
from opencards.progress import progress as progress_bar
from opencards.surveys.cases import code_cases, compared_rules, seeded_cases
from opencards.surveys.chunks import Chunk, load_kernels, solve_chunk
from opencards.surveys.cluster import Solver, cluster
from opencards.surveys.codes import CodeFile
from opencards.surveys.plan import DEALS, EFFORT, Plan, check_whole
from opencards.surveys.precision import deals_needed, first_stage, next_stage
from opencards.surveys.results import Survey
from opencards.surveys.rows import Batch
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.games.registry import DEFAULT_GAME, OptionValues
from puzzles.language import say
from puzzles.position import GameName
from solver.parallel import ordered_map

_MOST_JOBS = 256
_CHUNK_SECONDS = 0.25
_CHUNK_ROWS = 1 << 14


@public
def stats(
    game: GameName | None = None,
    deals: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    size: Size | Iterable[Size] | None = None,
    cards: int | Iterable[int] | None = None,
    codes: str | Path | None = None,
    compare: Iterable[str | OptionValues] | str = (),
    figures: bool = False,
    effort: float = EFFORT,
    out: str | Path | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
    **options: str | bool,
) -> Survey:
    """Solve many deals, from `seed` or from a file of `codes`, and count the results.

    `precision` picks the number of deals: 0.001 is 0.1% either way. Several sizes or numbers of cards make
    a sweep, and `compare` lists changes of rules, such as "removal=forced", to try on the same deals.
    `figures` adds par, luck and grade. `effort` limits each engine's work on a deal, in units of roughly a
    second. The rows are stored in the folder `out`, and a survey that is already there resumes.

    >>> opencards.stats(52, deals=100, seed=1, size="8x2")
    <Survey of 100 deals, 47 solvable>
    """
    check_whole("jobs", jobs, _MOST_JOBS)
    if scheduler is not None and jobs != 1:
        raise OptionError(say("surveys.jobs_or_scheduler"))
    rules = compared_rules(options, compare, game)
    with ExitStack() as stack:
        file = None
        if codes is None:
            cases = seeded_cases(DEFAULT_GAME if game is None else game, size, cards, rules)
            deals = DEALS if deals is None and precision is None else deals
            plan = Plan(cases, 0 if seed is None else seed, deals, precision, bool(figures), effort, None)
        elif any(given is not None for given in (deals, seed, precision, size, cards)):
            raise OptionError(say("surveys.codes_or_deals"))
        else:
            cases = code_cases(rules)
            copy = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
            file = CodeFile(codes, game, cases, copy)
            plan = Plan(cases, None, file.count, None, bool(figures), effort, file.digest)
        solver: Solver = partial(ordered_map, solve_chunk, jobs=jobs)
        if scheduler is not None:
            solver = stack.enter_context(cluster(scheduler, partial(print, file=sys.stderr)))
        survey = Survey(plan, plan.deals or first_stage(plan.precision or 0), file.name if file else None)
        store = None
        if out is not None:
            from opencards.surveys.store import Record, writing

            store = stack.enter_context(writing(Path(out), Record(plan, survey.target, survey.source, ())))
            survey = Survey.stored(Path(out), store.record)
        if scheduler is None and not survey.complete:
            load_kernels(plan)
        while not survey.complete:
            if plan.precision and survey.deals == survey.target:
                survey.target = next_stage(survey.cases, plan.precision)
            if store:
                store.aim_at(survey.target)
            _run_stage(survey, file, solver, store.add if store else lambda _: None, progress)
            if store:
                store.save()
        return survey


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
    survey: Survey, file: CodeFile | None, solver: Solver, keep: Callable[[Batch], None], progress: bool
) -> None:
    """Solve the deals up to the target, in chunks whose size follows the speed so far."""
    plan, first = survey.plan, survey.deals
    size, seconds = 1, 0.0

    def chunks() -> Iterator[Chunk]:
        lines = islice(file.lines() if file else (), first, None)
        start = first
        while count := min(size, survey.target - start):
            yield Chunk(plan, start, count, list(islice(lines, count)))
            start += count

    total = max(survey.target, deals_needed(survey.cases, plan.precision) if plan.precision else 0)
    bar = progress_bar("deal", total, first) if progress else nullcontext(lambda _: None)
    with bar as advance, closing(solver(chunks())) as batches:
        for batch in batches:
            keep(batch)
            survey.add(batch.rows)
            advance(len(batch.rows))
            seconds += batch.seconds
            rate = (survey.deals - first) / max(seconds, 1e-6)
            size = max(1, min(2 * size, int(rate * _CHUNK_SECONDS), _CHUNK_ROWS // len(plan.cases)))
