"""One daily puzzle of a site: its file, and its address on the page."""

import datetime
from typing import NamedTuple

from generators.daily import WEEK, daily
from opencards.web.page import without_solution
from puzzles.position import Json


class Day(NamedTuple):
    date: datetime.date
    game: int
    series: str | None

    @property
    def route(self) -> str:
        """What follows "#/"."""
        return f"daily/{self.game}/{self.date}"

    @property
    def path(self) -> str:
        return f"api/{self.route}.json"

    @property
    def grade(self) -> str:
        return WEEK[self.date.weekday()]

    def shipped(self) -> Json:
        return without_solution(daily(self.date, self.game))
