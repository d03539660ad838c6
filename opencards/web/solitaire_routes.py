"""Reading, playing, solving and explaining positions of the open solitaires."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel

from opencards.positions import parse
from opencards.web.queues import Queues, while_connected
from opencards.web.reasons import advice, explained
from opencards.web.settings import SOLVE_MEGABYTES, Settings
from opencards.web.tables import needs_table, rules_of
from puzzles.errors import OptionError, PositionError
from puzzles.language import say
from puzzles.notation import parse_text
from puzzles.position import Json, Position
from solver.advice.explanation import explain_within
from solver.analysis.best_score import with_best_score
from solver.limits import UNLIMITED_WORK, WORK_PER_SECOND, Limits
from solver.result import Hint, Result
from solver.solve import solve_briefly, solve_within, with_stricter_readings

_QUICK_WORK = WORK_PER_SECOND // 20
_NO_TIME = 1e-3  # seconds: too few to wait in another queue for


class PositionBody(BaseModel, extra="forbid", strict=True):
    position: str  # a code, or the text of a position file

    def read(self) -> Position:
        return _open_solitaire(parse(self.position))


class TextBody(PositionBody):
    defaults: dict[str, str] = {}  # the game and the options of a grid that names none

    def read(self) -> Position:
        position = parse_text(self.position, {}, self.defaults)
        is_layout = position.options.get("face") == "stock" and not any(position.piles["stock"])
        return position if is_layout else _open_solitaire(position)


class MoveBody(PositionBody):
    move: dict[str, Any]


class SolveBody(PositionBody):
    time_limit: float | None = None


@dataclass
class _WhileWanted(Limits):
    """Time is up as soon as nobody waits for the answer."""

    dropped: threading.Event = field(kw_only=True)

    @property
    def remaining(self) -> float:
        return 0.0 if self.dropped.is_set() else super().remaining

    def share(self, fraction: float = 1.0, work: int = UNLIMITED_WORK) -> Limits:
        return _WhileWanted(**vars(super().share(fraction, work)), dropped=self.dropped)


@contextmanager
def _allowance(body: SolveBody, settings: Settings) -> Iterator[Callable[..., Limits]]:
    """Gives `limits(work)` for one request. Call it in the thread that searches: each has its own clock."""
    seconds = settings.time_limit if body.time_limit is None else body.time_limit
    if not 0 < seconds <= settings.time_limit:
        raise OptionError(f"time_limit must be above 0 and at most {settings.time_limit:g} seconds here")
    deadline, dropped = time.monotonic() + seconds, threading.Event()

    def limits(work: int = UNLIMITED_WORK) -> Limits:
        return _WhileWanted(max(1e-9, deadline - time.monotonic()), SOLVE_MEGABYTES, work, dropped=dropped)

    try:
        yield limits
    finally:
        dropped.set()


def routes(settings: Settings, queues: Queues) -> APIRouter:
    router = APIRouter()

    async def decide(body: SolveBody, limits: Callable[..., Limits]) -> Result:
        """Nearly every position takes milliseconds, so each gets a short try before it joins the long."""
        first = await queues.quick.run(lambda: solve_briefly(body.read(), limits(_QUICK_WORK)))
        if first.verdict != "unknown" or (limits().seconds or 0) < _NO_TIME:
            return first
        return await queues.searches.run(lambda: solve_within(first.position, limits()))

    async def decided(body: SolveBody, request: Request) -> Result:
        with _allowance(body, settings) as limits:
            return await while_connected(request, decide(body, limits))

    async def studied(body: SolveBody, request: Request, study: Callable[[Result, Limits], Json]) -> Json:
        with _allowance(body, settings) as limits:
            result = await while_connected(request, decide(body, limits))
            return await while_connected(request, queues.searches.run(lambda: study(result, limits())))

    @router.post("/position")
    async def read_position(body: TextBody) -> Json:
        """Check a position, and give its code."""
        return await queues.quick.run(lambda: _summary(body.read()))

    @router.post("/identify")
    async def identify_position(body: PositionBody) -> Json:
        """The game, seats and rules of any position, and whether it is played at a table."""
        position = await queues.quick.run(lambda: parse(body.position))
        seats = {"players": position.players, "turn": position.turn}
        return {"game": position.game, "table": needs_table(position), **seats, "options": rules_of(position)}

    @router.post("/play")
    async def play_move(body: MoveBody) -> Json:
        """The position after a move, or why the move is illegal."""
        return await queues.quick.run(lambda: _played(body))

    @router.post("/solve")
    async def solve_position(body: SolveBody, request: Request) -> Json:
        """The verdict, with a win or the reason for the loss."""
        with _allowance(body, settings) as limits:
            first = await while_connected(request, decide(body, limits))
            result = await queues.quick.run(lambda: with_stricter_readings(first, limits(_QUICK_WORK)))
        return result.to_json() | {"steps": result.steps()}

    @router.post("/hint")
    async def give_hint(body: SolveBody, request: Request) -> Json:
        """A move that keeps the win, or word that there is none."""
        return Hint(await decided(body, request)).to_json()

    @router.post("/advice")
    async def give_advice(body: SolveBody, request: Request) -> Json:
        """A move that keeps the win and the reasoning that leads to it, or a short reason for the loss."""
        return await studied(body, request, advice)

    @router.post("/explain")
    async def explain_position(body: SolveBody, request: Request) -> Json:
        """The reasoning that decides the position, as far as it goes."""
        return await studied(
            body, request, lambda result, left: explained(explain_within(result.position, left))
        )

    @router.post("/best")
    async def best_score(body: SolveBody, request: Request) -> Json:
        """The verdict, with the best score and a play that makes it."""
        return await studied(body, request, lambda result, left: with_best_score(result, left).to_json())

    return router


def _open_solitaire(position: Position) -> Position:
    if needs_table(position):
        raise PositionError(say("page.error.notOpen"))
    return position


def _summary(position: Position) -> Json:
    return {"code": position.code, "game": position.game, "outcome": position.outcome}


def _played(body: MoveBody) -> Json:
    position = body.read()
    move = position.parse_move(body.move)
    return _summary(position.play(move)) | {"step": position.describe(move)}
