"""Reading, playing and solving positions of the open solitaires."""

import threading
import time
from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict

from opencards.positions import parse
from opencards.web.queues import Queues, while_connected
from opencards.web.settings import SOLVE_MEGABYTES, Settings
from opencards.web.tables.setup import needs_table
from puzzles.errors import OptionError, PositionError
from puzzles.language import say
from puzzles.notation import parse_text
from puzzles.position import Json, Position
from solver.limits import UNLIMITED_WORK, WORK_PER_SECOND, Limits
from solver.result import Hint, Result
from solver.solve import solve_within

_QUICK_WORK = WORK_PER_SECOND // 20


class PositionBody(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    position: str  # a code, or the text of a position file

    def read(self) -> Position:
        return _open_solitaire(parse(self.position))


class TextBody(PositionBody):
    defaults: dict[str, str] = {}  # the game and the options of a grid that names none

    def read(self) -> Position:
        return _open_solitaire(parse_text(self.position, {}, self.defaults))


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


def routes(settings: Settings, queues: Queues) -> APIRouter:
    router = APIRouter()

    async def decide(body: SolveBody) -> Result:
        """Nearly every position takes milliseconds, so each gets a short try before it joins the long."""
        seconds = settings.time_limit if body.time_limit is None else body.time_limit
        if not 0 < seconds <= settings.time_limit:
            raise OptionError(f"time_limit must be above 0 and at most {settings.time_limit:g} seconds here")
        deadline, dropped = time.monotonic() + seconds, threading.Event()

        def limits(work: int = UNLIMITED_WORK) -> Limits:
            """Call this in the thread that searches: each thread has its own clock for limits."""
            left = max(1e-9, deadline - time.monotonic())
            return _WhileWanted(left, SOLVE_MEGABYTES, work, dropped=dropped)

        first = await queues.quick.run(lambda: solve_within(body.read(), limits(_QUICK_WORK), "dfs"))
        if first.verdict != "unknown" or time.monotonic() >= deadline:
            return first
        try:
            return await queues.searches.run(lambda: solve_within(first.position, limits()))
        finally:
            dropped.set()

    @router.post("/position")
    async def read_position(body: TextBody) -> Json:
        """Check a position, and give its code."""
        return await queues.quick.run(lambda: _summary(body.read()))

    @router.post("/identify")
    async def identify_position(body: PositionBody) -> Json:
        """The game of any position, and whether it is played at a table."""
        position = await queues.quick.run(lambda: parse(body.position))
        return {"game": position.game, "table": needs_table(position)}

    @router.post("/play")
    async def play_move(body: MoveBody) -> Json:
        """The position after a move, or why the move is illegal."""
        return await queues.quick.run(lambda: _played(body))

    @router.post("/solve")
    async def solve_position(body: SolveBody, request: Request) -> Json:
        """The verdict, with a win or the reason for the loss."""
        result = await while_connected(request, decide(body))
        return result.to_json() | {"steps": result.steps()}

    @router.post("/hint")
    async def give_hint(body: SolveBody, request: Request) -> Json:
        """A move that keeps the win, or word that there is none."""
        return Hint(await while_connected(request, decide(body))).to_json()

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
