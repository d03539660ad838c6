"""The puzzle of a calendar date. It depends on the date and the game, and on nothing else."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from generators.certify import puzzle_at
from generators.dates import Date, read_date
from generators.puzzle import Puzzle
from generators.request import Request
from puzzles.games.registry import DEFAULT_GAME

WEEK = ("easy", "medium", "medium", "hard", "hard", "expert", "master")  # from Monday


def daily(date: Date | None = None, game: int = DEFAULT_GAME) -> Puzzle:
    """The puzzle of `date`, such as "2027-01-31". The default is today's, by the local clock."""
    return first_puzzle(daily_request(datetime.date.today() if date is None else date, game))


def daily_request(date: Date, game: int) -> Request:
    day = read_date(date)
    seed = 10_000 * day.year + 100 * day.month + day.day
    return replace(Request.checked(game, WEEK[day.weekday()], seed), date=day.isoformat())


def first_puzzle(request: Request, on_step: Callable[[], object] = bool) -> Puzzle:
    """At the usual sizes a search hardly ever fails, and a day must have a puzzle even then."""
    index = 0
    while (puzzle := puzzle_at(request, index, on_step)) is None:
        index += 1
    return puzzle
