import datetime

import pytest

from generators.dates import read_date
from puzzles.errors import OptionError


@pytest.mark.parametrize(
    "text",
    ["25.12.2026", "12/25/2026", "25-12-2026", " 2026/12/25 ", "2026.12.25.", "25 Dec 2026",
     "December 25th, 2026", "25 декабря 2026 года", "2026\u201312\u201325",
     "2026-12-25 23:59:00"],
)  # fmt: skip
def test_spellings_of_one_day(text):
    assert read_date(text) == datetime.date(2026, 12, 25)


def test_a_day_is_read_rightly_or_refused_for_being_two():
    for day in (datetime.date(2028, 1, 1) + datetime.timedelta(days) for days in range(366)):
        assert read_date(f"{day.year}-{day.month}-{day.day}") == day
        for text in (f"{day:%d.%m.%Y}", f"{day.month}/{day.day}/{day.year}"):
            if day.day > 12 or day.day == day.month:
                assert read_date(text) == day
            else:
                with pytest.raises(OptionError, match=f"two days.*{day}"):
                    read_date(text)


@pytest.mark.parametrize(
    "text", ["25.12.26", "30.02.2027", "2026-25-12", "13.13.2026", "2026-12-25T23:00-05:00", "1 ju 2027", 7]
)
def test_bad_dates(text):
    with pytest.raises(OptionError, match="the date cannot be"):
        read_date(text)
