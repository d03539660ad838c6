"""Daily puzzles, new ones of any grade, random deals and the lessons."""

import datetime
import secrets
import time
from functools import lru_cache, partial

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field

from generators.daily import daily
from generators.dates import read_date
from generators.deals import deal
from generators.generate import generate
from opencards.web.lessons import lessons_of
from opencards.web.page import GAMES, without_solution
from opencards.web.queues import Queues, while_connected
from opencards.web.series import easy_puzzle, is_given_away
from opencards.web.settings import SERIES, SOLVE_MEGABYTES, Settings
from opencards.web.store import GameStore
from opencards.web.tables import game_named, needs_table
from puzzles.errors import OptionError, quoted
from puzzles.games.registry import DEFAULT_GAME, kind_of, read_options
from puzzles.language import say
from puzzles.position import GameName, Json
from solver.limits import WORK_PER_SECOND, Limits
from solver.solve import solve_briefly

_SEEDS = 10**9
_DEALS_AT_A_TIME = 20  # then a search for a winnable deal goes to the back of its queue
_WORK_PER_DEAL = WORK_PER_SECOND // 50  # a deal that takes longer is passed over


class DealBody(BaseModel, extra="forbid", strict=True):
    game: int | str = DEFAULT_GAME
    size: str | None = None
    options: dict[str, str] = {}
    winnable: bool = False
    seed: int = Field(default_factory=lambda: secrets.randbelow(_SEEDS))

    def first_fit(self, seeds: range) -> Json | None:
        game = game_named(self.game)
        read_options(kind_of(game, self.options), self.options)  # No other argument of `deal` gets in.
        for seed in seeds:
            position = deal(game, seed, size=self.size, cards=None, **self.options)
            if needs_table(position):
                raise OptionError(say("page.error.notOpen"))
            limits = Limits(None, SOLVE_MEGABYTES, _WORK_PER_DEAL)
            if not self.winnable or solve_briefly(position, limits).verdict == "solvable":
                return {"code": position.code, "seed": seed}
        return None


def routes(settings: Settings, queues: Queues, store: GameStore) -> APIRouter:
    router = APIRouter()
    secret, since = "", ""
    if settings.series is not None and is_given_away(settings.series, settings.title, *settings.hosts):
        secret, since = store.secret(_latest_date())

    @router.get("/daily/{game}/{date}.json")
    async def daily_puzzle(game: str, date: str) -> Json:
        """The puzzle of a date, YYYY-MM-DD, that is graded by luck, without its solution."""
        return await queues.puzzles.run(lambda: _daily(date, game_named(game), None))

    def series_on(day: datetime.date) -> str | None:
        """A publisher's own series has no day that is still to come."""
        if settings.series not in (None, SERIES) and day.isoformat() > _latest_date():
            raise HTTPException(404)
        # The days that could be shared before there was a secret keep their puzzles.
        extra = secret if day.isoformat() > since else ""
        return None if settings.series is None else settings.series + extra

    @router.get("/series/{game}/{date}.json")
    async def series_puzzle(game: str, date: str) -> Json:
        """The same from this server's logic series. A publisher's own has no day that is still to come."""
        day = read_date(date)
        if (series := series_on(day)) is None:
            raise HTTPException(404)
        return await queues.puzzles.run(lambda: _daily(day.isoformat(), game_named(game), series))

    @router.get("/easy/{game}/{date}.json")
    async def easy_daily(game: str, date: str) -> Json:
        """The easy logic puzzle that is offered beside that one."""
        day = read_date(date)
        series = series_on(day)
        return await queues.puzzles.run(lambda: _easy(day, game_named(game), series))

    @router.get("/lessons/{game}.json")
    async def lessons(game: str) -> Json:
        """The positions of a game's lessons, in order."""
        if (number := game_named(game)) not in GAMES:
            raise OptionError(say("site.no_lessons", game=quoted(game), games=GAMES))
        return {"lessons": lessons_of(int(number))}

    @router.get("/puzzle")
    async def new_puzzle(
        game: str = str(DEFAULT_GAME), grade: str = "medium", seed: int | None = None, method: str = "luck"
    ) -> Json:
        """A certified puzzle, without its solution. The seed is random unless given."""
        chosen = secrets.randbelow(_SEEDS) if seed is None else seed
        return await queues.puzzles.run(lambda: _generated(game_named(game), grade, chosen, method))

    @router.post("/deal")
    async def random_deal(body: DealBody, request: Request) -> Json:
        """The deal of a seed or, if it must be winnable, of the first seed from there that is proved so."""
        return await while_connected(request, find_deal(body))

    async def find_deal(body: DealBody) -> Json:
        deadline, first = time.monotonic() + settings.time_limit, body.seed
        while time.monotonic() < deadline:
            seeds = range(first, first := first + _DEALS_AT_A_TIME)
            if found := await queues.puzzles.run(partial(body.first_fit, seeds)):
                return found
        return {"code": None, "seed": None}

    return router


def _latest_date() -> str:
    """Today's date where the day begins first, 14 hours ahead of UTC."""
    return datetime.datetime.now(datetime.timezone(datetime.timedelta(hours=14))).date().isoformat()


@lru_cache(maxsize=1024)
def _daily(date: str, game: GameName, series: str | None) -> Json:
    return without_solution(daily(date, game, series=series, method="luck" if series is None else "logic"))


@lru_cache(maxsize=1024)
def _easy(date: datetime.date, game: GameName, series: str | None) -> Json:
    return without_solution(easy_puzzle(date, game, series))


@lru_cache(maxsize=1024)
def _generated(game: GameName, grade: str, seed: int, method: str) -> Json:
    [puzzle] = generate(game, grade, count=1, seed=seed, method=method)
    return without_solution(puzzle) | {"method": method}
