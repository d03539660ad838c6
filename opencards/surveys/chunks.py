"""Solving one chunk of a survey. The results depend only on the plan and on each deal's number."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from opencards.play.game_record import Game
from opencards.surveys.columns import Solved
from opencards.surveys.deals import for_kernel, position_in, seeded_deals
from opencards.surveys.plan import SOLVER_SCORES, Case, Plan
from puzzles.games.registry import game_numbered
from puzzles.notation import parse_line
from puzzles.position import Position
from solver.abilities import CompiledSearch
from solver.backend import backend_of
from solver.defaults import LONGEST_GAME
from solver.engines.dfs import loaded
from solver.engines.findings import ANY_PLAY, Findings, refereed
from solver.engines.portfolio import ask, quickest_engine
from solver.limits import Limits
from solver.result import Result
from solver.solve import solve_within

Rows = Any  # It is an array of ROW, by deal and then by case.
Cells = Mapping[str, Sequence[Any]]  # Each added column has a value for each row.

# A row holds the index of each word. The kernels number the verdicts and the reasons in the same order.
VERDICTS = ("solvable", "unsolvable", "unknown")
REASONS = (None, "search", "stranded", "deadlock", "no-move", "crowded")
ENGINES = ("dfs", "cpsat", "reference")
SOLVABLE, UNSOLVABLE, UNKNOWN = range(3)

ROW = np.dtype(
    [
        ("nodes", np.int64),
        ("luck", np.float64),  # It is 0, and `par` means nothing, unless the deal was counted.
        ("length", np.int16),
        *((name, np.int8) for name in ("verdict", "reason", "engine", "par")),
        ("replayed", np.bool_),
    ],
    align=True,
)

_KERNEL_WORK = 10_000_000  # A deal that needs more goes to `solve_within`, which Ctrl-C can stop.
_GIVING_UP_WORK = 200_000


class Chunk(NamedTuple):
    """Consecutive deals. `given` has their numbered codes or their array, unless they come from seeds."""

    plan: Plan
    start: int
    deals: int
    given: Any


class Batch(NamedTuple):
    """The results of a chunk."""

    start: int
    rows: Rows
    columns: Cells
    seconds: float


def solve_chunk(chunk: Chunk) -> Batch:
    started = time.monotonic()
    plan, has_codes = chunk.plan, isinstance(chunk.given, list)
    rows = np.zeros((len(plan.cases), chunk.deals), ROW)
    rows["verdict"] = UNKNOWN
    dealers = [_dealer(chunk, case) for case in plan.cases]
    for case, position_at, own in zip(plan.cases, dealers, rows, strict=True):
        open_at = partial(_opened_at, position_at)
        sampled = np.zeros(len(own), bool) if has_codes else _try_kernel(chunk, case, open_at, own)
        _solve_rest(plan, open_at, own, sampled)
    is_wanted = (rows["verdict"] == SOLVABLE) & plan.figures | bool(plan.more_columns)
    cells = [
        _more_cells(plan, dealers[case](place), rows[case, place], chunk.start + place)
        for place, case in np.argwhere(is_wanted.T).tolist()
    ]
    columns: dict[str, Sequence[Any]] = dict(zip(plan.more_columns, zip(*cells, strict=True), strict=False))
    if has_codes:
        columns["line"] = [line for line, _ in chunk.given for _ in dealers]
        columns["code"] = [position_at(place).code for place in range(chunk.deals) for position_at in dealers]
    return Batch(chunk.start, rows.T, columns, time.monotonic() - started)


def _dealer(chunk: Chunk, case: Case) -> Callable[[int], Position]:
    """The position at each place in the chunk."""
    if chunk.given is None:
        return lambda place: case.deal(chunk.plan.first_seed + chunk.start + place)
    if case.game is None:
        return [parse_line(code, case.rules) for _, code in chunk.given].__getitem__
    return partial(position_in, chunk.given, kind=game_numbered(case.game), rules=case.rules)


def _opened_at(position_at: Callable[[int], Position], place: int) -> Position:
    """The open games have by far the quicker search."""
    position = position_at(place)
    opened: Position = backend_of(position).opened(position)
    return opened


def _try_kernel(chunk: Chunk, case: Case, position_at: Callable[[int], Position], rows: Rows) -> Any:
    """Fill the rows that the game's kernel decides at a first try. Returns which wins to replay."""
    plan, deals = chunk.plan, chunk.given
    if deals is None:
        places = np.arange(len(rows))
    else:
        places = np.flatnonzero(for_kernel(deals, game_numbered(case.game or 0)))
    sampled = np.zeros(len(rows), bool)
    if not len(places) or not CompiledSearch.of(example := position_at(int(places[0]))):
        return sampled
    if deals is None:
        deals = seeded_deals(case, example, plan.first_seed + chunk.start, len(rows))
    workspace = loaded(example)
    found, _ = workspace.survey_all(deals[places], plan.limits(), _KERNEL_WORK)
    for name in found.dtype.names:
        rows[name][places] = found[name]
    sampled[places] = (found["verdict"] == SOLVABLE) & (
        (chunk.start + places) % workspace.replay_every() == 0
    )
    return sampled


def _solve_rest(plan: Plan, position_at: Callable[[int], Position], rows: Rows, sampled: Any) -> None:
    for place in np.flatnonzero(sampled | (rows["verdict"] == UNKNOWN)).tolist():
        position = position_at(place)
        if position.IS_CLOSED:
            continue  # The search for its best score gives the verdict too.
        result = solve_within(position, plan.limits())
        row, compared = rows[place], ["verdict", "nodes", "length"]
        by_kernel = row[compared].item()
        _fill(row, result, result.witness.kind if result.witness else "search")
        if sampled[place] and row[compared].item() != by_kernel:
            raise AssertionError(f"the survey's kernel and `solve` disagree about {position.code}")


def _fill(row: Any, found: Result | Findings, reason: str = "search") -> None:
    """The referee must have seen a win."""
    is_won = found.verdict == "solvable"
    row["verdict"], row["engine"] = VERDICTS.index(found.verdict), ENGINES.index(found.engine)
    row["nodes"], row["length"], row["replayed"] = found.nodes, len(found.moves or ()) * is_won, is_won
    row["reason"] = REASONS.index(reason if found.verdict == "unsolvable" else None)


def _more_cells(plan: Plan, position: Position, row: Any, number: int) -> list[Any]:
    """Add `par` and `luck` to the row if they are asked for, and return its cells in `more_columns`."""
    seed = number if plan.codes else plan.first_seed + number
    scores = [] if plan.players is None else (_wins if plan.wins_only else _scores)(plan, position, row, seed)
    deal = Solved(position, VERDICTS[row["verdict"]], plan)
    if plan.figures and deal.verdict == "solvable" and deal.analysis:
        row["luck"], row["par"] = deal.analysis.luck, deal.analysis.par
    cells = {name: deal.cell(name, kind) for name, kind in plan.columns}
    row["replayed"] |= bool(cells.get("moves"))
    return [*cells.values(), *scores]


def _scores(plan: Plan, start: Position, row: Any, seed: int) -> list[Any]:
    ends = [_played(start, name, seed) for name in plan.players or ()]
    found = Findings(0, 0)
    if row["verdict"] != SOLVABLE:
        found = ask("auto", start, plan.limits(), Findings(ANY_PLAY, int(row["verdict"] == UNSOLVABLE)))
        if found.moves is None:  # The effort ended before any play did.
            found = found._replace(best=max(1, _played(start, "random", seed).shortfall))
        else:
            refereed(start, found.moves, found.engine, found.best)
    if any(end.shortfall < found.floor for end in ends):
        raise AssertionError(f"a player beats the best score that the solver allows for {start.code}")
    if row["verdict"] == UNKNOWN:
        _fill(row, found)
    cells = [cell for end in ends for cell in (end.scores[0], end.is_solved)]
    return [start.perfect_score, start.score_at(found.best), start.score_at(found.floor), *cells]


def _wins(plan: Plan, start: Position, row: Any, seed: int) -> list[Any]:
    """The cells of `_scores`, without the scores. A game that the solver would lose is not played on."""
    if row["verdict"] == UNKNOWN:
        found = ask("auto", start, plan.limits())
        if found.verdict == "solvable":
            refereed(start, found.moves or (), found.engine, 0)
        _fill(row, found)
    brief = plan.limits().share(work=_GIVING_UP_WORK)
    won = [
        row["verdict"] != UNSOLVABLE and _played(start, name, seed, giving_up=brief).is_solved
        for name in plan.players or ()
    ]
    return [None] * len(SOLVER_SCORES) + [cell for is_won in won for cell in (None, bool(is_won))]


def _played(start: Position, name: str, seed: int, giving_up: Limits | None = None) -> Position:
    """With `giving_up`, the game ends once a search within those limits shows that it is lost."""
    game = Game(start, (name,), seed)
    while game.position.outcome == "playing" and len(game.moves) < LONGEST_GAME:
        game.play(game.computer_move())
        if giving_up and ask(quickest_engine(start), game.position, giving_up).verdict == "unsolvable":
            break
    return game.position
