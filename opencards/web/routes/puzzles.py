"""Daily puzzles, and new ones of any grade."""

import secrets
from functools import lru_cache

from fastapi import APIRouter

from generators.daily import daily
from generators.generate import generate
from opencards.web.page import GAMES, without_solution
from opencards.web.queues import Queues
from opencards.web.settings import Settings
from puzzles.errors import OptionError
from puzzles.games.registry import DEFAULT_GAME
from puzzles.position import Json


def routes(settings: Settings, queues: Queues) -> APIRouter:
    router = APIRouter()

    @router.get("/daily/{game}/{date}.json")
    async def daily_puzzle(game: int, date: str) -> Json:
        """The puzzle of a date, YYYY-MM-DD, without its solution."""
        _check_game(game)
        return await queues.puzzles.run(lambda: _daily(date, game))

    @router.get("/puzzle")
    async def new_puzzle(game: int = DEFAULT_GAME, grade: str = "medium", seed: int | None = None) -> Json:
        """A certified puzzle, without its solution. The seed is random unless given."""
        _check_game(game)
        chosen = secrets.randbelow(10**9) if seed is None else seed
        return await queues.puzzles.run(lambda: _generated(game, grade, chosen))

    return router


def _check_game(game: int) -> None:
    if game not in GAMES:
        raise OptionError(f"game {game} has no puzzles: choose from {', '.join(map(str, GAMES))}")


@lru_cache(maxsize=1024)
def _daily(date: str, game: int) -> Json:
    return without_solution(daily(date, game))


@lru_cache(maxsize=1024)
def _generated(game: int, grade: str, seed: int) -> Json:
    [puzzle] = generate(game, grade, count=1, seed=seed)
    return without_solution(puzzle)
