"""Writing the page and a run of daily puzzles as static files."""

import datetime
import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from opencards import __version__
from opencards.web.page import CONFIG, GAMES, INDEX, STATIC, config, index_page
from opencards.web.settings import TITLE, Edition
from opencards.web.shipping import lesson_files
from opencards.web.site.days import Day
from opencards.web.site.feed import FEED, address_of, feed
from opencards.web.site.folder import Folder
from opencards.web.site.offline import MANIFEST, WORKER, manifest, worker
from puzzles.errors import OptionError
from puzzles.language import LANGUAGES, catalogue, say


def dates_around(today: datetime.date, days: int, ahead: int = 0) -> list[datetime.date]:
    """The `days` dates that end with `today`, and `ahead` more."""
    try:
        return [today + datetime.timedelta(offset) for offset in range(1 - days, ahead + 1)]
    except OverflowError:
        raise OptionError(say("site.calendar", today=today)) from None


def export_site(
    out: Path,
    dates: list[datetime.date],
    title: str = TITLE,
    advance: Callable[[int], object] = bool,
    *,
    series: str | None = None,
    lang: str | None = None,
    url: str | None = None,
    today: datetime.date | None = None,
) -> int:
    """Gives the number of puzzles that had to be made.

    A visitor who comes meanwhile finds a working site: puzzles are written before the list of them.
    """
    edition, today = Edition(title, series, lang), today or dates[-1]
    edition.check()
    url = None if url is None else address_of(url)
    days = [Day(date, game, series) for date in dates for game in GAMES]
    # A day that was made for another series, or by another release, must be made again.
    stamp = sha256(json.dumps([__version__, series]).encode()).hexdigest()[:12]
    folder, made = Folder(out, stamp), 0
    for day in days:
        if not folder.keep(day.path):
            folder.write(day.path, json.dumps(day.made()).encode())
            made += 1
        advance(1)

    page = dict(_page_files())
    page[CONFIG] = json.dumps(
        config(edition, server=False, first=str(dates[0]), last=str(dates[-1]))
    ).encode()
    page[MANIFEST] = manifest(edition)
    page[INDEX] = index_page(edition, offline=True, url=url).encode()
    last = {WORKER: worker(page, days, today, stamp)} | (
        {FEED: feed(edition, url, days, today)} if url else {}
    )
    for name, content in (page | last).items():
        folder.write(name, content)
    folder.remove_the_rest()
    return made


def _page_files() -> Iterator[tuple[str, bytes]]:
    for source in sorted(STATIC.rglob("*")):
        if source.is_file() and source.name != INDEX:
            yield source.relative_to(STATIC.parent).as_posix(), source.read_bytes()
    for path, lessons in lesson_files():
        yield path, json.dumps(lessons).encode()
    for lang in LANGUAGES:
        yield f"language/{lang}.json", json.dumps(catalogue(lang), ensure_ascii=False).encode()
