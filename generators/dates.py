"""Dates as people write them. One that could mean two days is refused."""

import datetime
import re
import unicodedata

from puzzles.errors import OptionError, quoted
from puzzles.language import say

Date = datetime.date | str

_ENGLISH = "january february march april may june july august september october november december"
_RUSSIAN = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
_GAP = r"[-./, \u2010-\u2015\u2212]+"
_PART = r"([0-9]{1,4}|[^\W\d_]{3,9})(?:st|nd|rd|th)?"
# A time has no zone here, because with one it could mean two days.
_TIME = r"(?:[t ](?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?)?"
_DATE = re.compile(rf"{_PART}{_GAP}{_PART}{_GAP}{_PART}(?: ?\u0433| года)?\.?{_TIME}")


def read_date(date: Date) -> datetime.date:
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)  # a datetime loses its time and zone
    days, fault = set(), ""
    for reading in _readings(date) if isinstance(date, str) else ():
        try:
            days.add(datetime.date(*reading))
        except ValueError as error:
            fault = str(error) if reading[1] <= 12 or not fault else fault
    if len(days) == 1:
        return days.pop()
    if days:
        fault = say("generators.date.two_days", days=sorted(days))
    raise OptionError(say("generators.date.bad", date=quoted(date), why=fault or say("generators.date.form")))


def _readings(text: str) -> list[tuple[int, int, int]]:
    """Each as year, month and day. The year has four digits, and stands first or last."""
    found = _DATE.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if not found:
        return []
    first, second, third = found.groups()
    if re.fullmatch(r"\d{4}", first):
        year, orders = first, [(second, third)]
    elif re.fullmatch(r"\d{4}", third):
        year, orders = third, [(second, first), (first, second)]
    else:
        return []
    return [
        (int(year), number, int(day))
        for month, day in orders
        if (number := _month(month)) is not None and re.fullmatch(r"\d\d?", day)
    ]


def _month(text: str) -> int | None:
    if text.isdigit():
        return int(text)
    names = f"{_ENGLISH} {_RUSSIAN}".split()
    return next((index % 12 + 1 for index, name in enumerate(names) if name.startswith(text)), None)
