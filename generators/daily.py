"""The puzzle of a calendar date. It depends on the date and the game, and on nothing else."""

import datetime
import re
from collections.abc import Callable
from dataclasses import replace

from generators.certify import puzzle_at
from generators.puzzle import Puzzle
from generators.request import Request
from puzzles.errors import OptionError, quoted
from puzzles.games import DEFAULT_GAME

WEEK = ("easy", "medium", "medium", "hard", "hard", "expert", "master")  # from Monday

Date = datetime.date | str


def daily(date: Date | None = None, game: int = DEFAULT_GAME) -> Puzzle:
    """The puzzle of `date`, a date or YYYY-MM-DD. The default is today's, by the local clock."""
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


def read_date(date: Date) -> datetime.date:
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)  # a datetime loses its time and zone
    if not isinstance(date, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", date, re.ASCII):
        raise OptionError(f"the date cannot be {quoted(date)}: write it as YYYY-MM-DD, such as 2027-01-31")
    try:
        return datetime.date.fromisoformat(date)
    except ValueError as error:
        raise OptionError(f"the date cannot be {quoted(date)}: {error}") from None
