"""One daily puzzle of a site: its file, and its address on the page."""

import datetime
from typing import NamedTuple

from generators.daily import WEEK, daily
from opencards.web.page import without_solution
from opencards.web.shipping import series_file, shipped
from puzzles.position import Json


class Day(NamedTuple):
    date: datetime.date
    game: int
    series: str | None

    @property
    def route(self) -> str:
        """What follows "#/"."""
        return f"{'daily' if self.series is None else 'series'}/{self.game}/{self.date}"

    @property
    def path(self) -> str:
        return f"api/{self.route}.json" if self.series is None else series_file(self.game, self.date)

    @property
    def grade(self) -> str:
        return WEEK[self.date.weekday()]

    def made(self) -> Json:
        puzzle = daily(self.date, self.game, series=self.series)
        return without_solution(puzzle) if self.series is None else shipped(puzzle)
