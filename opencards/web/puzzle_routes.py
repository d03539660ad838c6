"""Daily puzzles, new ones of any grade, random deals and the lessons."""

import secrets
import time
from functools import lru_cache, partial

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field

from generators.daily import daily
from generators.deals import deal
from generators.generate import generate
from opencards.web.lessons import lessons_of
from opencards.web.page import GAMES, without_solution
from opencards.web.queues import Queues, while_connected
from opencards.web.settings import SOLVE_MEGABYTES, Settings
from opencards.web.tables import needs_table
from puzzles.errors import OptionError
from puzzles.games.registry import DEFAULT_GAME, kind_of, read_options
from puzzles.language import say
from puzzles.position import Json
from solver.limits import WORK_PER_SECOND, Limits
from solver.solve import solve_briefly

_SEEDS = 10**9
_DEALS_AT_A_TIME = 20  # then a search for a winnable deal goes to the back of its queue
_WORK_PER_DEAL = WORK_PER_SECOND // 50  # a deal that takes longer is passed over


class DealBody(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    game: int = DEFAULT_GAME
    size: str = "8x8"
    options: dict[str, str] = {}
    winnable: bool = False
    seed: int = Field(default_factory=lambda: secrets.randbelow(_SEEDS))

    def first_fit(self, seeds: range) -> Json | None:
        read_options(kind_of(self.game, self.options), self.options)  # no other argument of `deal` gets in
        for seed in seeds:
            position = deal(self.game, seed, size=self.size, cards=None, **self.options)
            if needs_table(position):
                raise OptionError(say("page.error.notOpen"))
            limits = Limits(None, SOLVE_MEGABYTES, _WORK_PER_DEAL)
            if not self.winnable or solve_briefly(position, limits).verdict == "solvable":
                return {"code": position.code, "seed": seed}
        return None


def routes(settings: Settings, queues: Queues) -> APIRouter:
    router = APIRouter()

    @router.get("/daily/{game}/{date}.json")
    async def daily_puzzle(game: int, date: str) -> Json:
        """The puzzle of a date, YYYY-MM-DD, without its solution."""
        _check_game(game)
        return await queues.puzzles.run(lambda: _daily(date, game))

    @router.get("/series/{game}/{date}.json")
    async def series_puzzle(game: int, date: str) -> Json:
        """The same from this server's logic series."""
        _check_game(game)
        if settings.series is None:
            raise HTTPException(404)
        return await queues.puzzles.run(lambda: _daily(date, game, settings.series))

    @router.get("/lessons/{game}.json")
    async def lessons(game: int) -> Json:
        """The positions of a game's lessons, in order."""
        _check_game(game)
        return lessons_of(game)

    @router.get("/puzzle")
    async def new_puzzle(game: int = DEFAULT_GAME, grade: str = "medium", seed: int | None = None) -> Json:
        """A certified puzzle, without its solution. The seed is random unless given."""
        _check_game(game)
        chosen = secrets.randbelow(_SEEDS) if seed is None else seed
        return await queues.puzzles.run(lambda: _generated(game, grade, chosen))

    @router.post("/deal")
    async def random_deal(body: DealBody, request: Request) -> Json:
        """The deal of a seed or, if it must be winnable, of the first seed from there that is proved so."""
        _check_game(body.game)
        return await while_connected(request, find_deal(body))

    async def find_deal(body: DealBody) -> Json:
        deadline, first = time.monotonic() + settings.time_limit, body.seed
        while time.monotonic() < deadline:
            seeds = range(first, first := first + _DEALS_AT_A_TIME)
            if found := await queues.puzzles.run(partial(body.first_fit, seeds)):
                return found
        return {"code": None, "seed": None}

    return router


def _check_game(game: int) -> None:
    if game not in GAMES:
        raise OptionError(f"game {game} has no puzzles: choose from {', '.join(map(str, GAMES))}")


@lru_cache(maxsize=1024)
def _daily(date: str, game: int, series: str | None = None) -> Json:
    return without_solution(daily(date, game, series=series, method="luck" if series is None else "logic"))


@lru_cache(maxsize=1024)
def _generated(game: int, grade: str, seed: int) -> Json:
    [puzzle] = generate(game, grade, count=1, seed=seed, method="luck")
    return without_solution(puzzle)
