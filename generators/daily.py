"""The puzzle of a calendar date. It depends on the date, the game and the series, and on nothing else."""

import datetime
from dataclasses import replace
from unicodedata import normalize

from generators.dates import Date, read_date
from generators.generate import best_request
from generators.puzzle import Puzzle
from generators.recipes import recipe_of
from generators.request import Request
from puzzles.calls import public
from puzzles.errors import OptionError
from puzzles.games.registry import DEFAULT_GAME, game_numbered
from puzzles.language import say
from puzzles.position import GameName
from solver.limits import Limits

WEEK = ("easy", "medium", "medium", "hard", "hard", "expert", "master")  # from Monday
DEFAULT_SERIES = "opencards"


@public
def daily(
    date: Date | None = None,
    game: GameName = DEFAULT_GAME,
    *,
    series: str | None = None,
    method: str | None = None,
) -> Puzzle:
    """The solitaire puzzle of `date`. The default is today's, by the local clock.

    It is a logic puzzle of the series "opencards", and any other text names a `series` of its own. With
    `method="luck"`, or in a game that has no logic puzzles, it is graded by luck and belongs to no series.

    >>> opencards.daily("2027-03-01", 52).grade
    'easy'
    """
    day = datetime.date.today() if date is None else date
    return first_puzzle(daily_request(day, game, series, method), Limits(None))


def daily_request(date: Date, game: GameName, series: str | None, method: str | None) -> Request:
    day = read_date(date)
    seed = 10_000 * day.year + 100 * day.month + day.day
    if series is not None and method == "luck":
        raise OptionError(say("logic.series_by_luck"))
    if series is not None and method is None:
        method = "logic"
    request = best_request(game_numbered(game).game, WEEK[day.weekday()], seed, {}, method)
    if request.method == "logic":
        series = series_name(series)
    return replace(request, date=day.isoformat(), series=series)


def series_name(series: str | None) -> str:
    """Keyboards and file systems differ in how they spell an accented letter."""
    return normalize("NFC", DEFAULT_SERIES if series is None else series)


def first_puzzle(request: Request, limits: Limits) -> Puzzle:
    """At the usual sizes a search hardly ever fails, and a day must have a puzzle even then."""
    recipe = recipe_of(request.game, request.method)
    for index in range(recipe.MISSES_LATER):
        if puzzle := recipe.puzzle_at(request, index, limits):
            return puzzle
    raise OptionError(recipe.why_not(request, 0))
