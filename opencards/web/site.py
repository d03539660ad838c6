"""Writing the page and its daily puzzles as static files."""

import datetime
import json
import re
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from generators.daily import WEEK, daily
from opencards import __version__
from opencards.web.page import (
    CONFIG,
    GAMES,
    INDEX,
    STATIC,
    about,
    config,
    index_page,
    language_of,
    without_solution,
)
from opencards.web.reasons import lesson_files, series_file, shipped
from opencards.web.settings import TITLE, Edition
from opencards.web.site_folder import Folder
from puzzles.errors import OptionError, quoted
from puzzles.language import LANGUAGES, catalogue, say, translated
from puzzles.position import Json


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
        puzzle = daily(
            self.date, self.game, series=self.series, method="luck" if self.series is None else "logic"
        )
        return without_solution(puzzle) if self.series is None else shipped(puzzle)


FEED = "feed.xml"
_DAYS = 30
_HOST = re.compile(r"([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d+)?", re.IGNORECASE)


def address_of(url: str) -> str:
    """The address of the site's folder, in ASCII, with its last slash."""
    try:
        scheme, host, path, query, fragment = urlsplit(url.strip())
        if scheme in ("http", "https") and _HOST.fullmatch(host) and not query and not fragment:
            folder = quote(re.sub(r"/index\.html$", "", path).rstrip("/"), safe="/%:@!$&()*+,;=")
            return f"{scheme}://{host.encode('idna').decode()}{folder}/"
    except ValueError:
        pass
    raise OptionError(say("site.url", url=quoted(url)))


def feed(edition: Edition, url: str, days: list[Day], today: datetime.date) -> bytes:
    """An entry for each recent puzzle. Those ahead are left out, as the page would not open them yet."""
    lang = language_of(edition)
    root = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": lang})
    _add(root, id=url, title=edition.title, subtitle=about(edition), updated=_moment(today))
    _add(root, icon=f"{url}static/art/icon-192.png")
    _add(SubElement(root, "author"), name=edition.title)
    SubElement(root, "link", href=url)
    SubElement(root, "link", rel="self", type="application/atom+xml", href=url + FEED)
    recent = (day for day in days if 0 <= (today - day.date).days < _DAYS)
    for day in sorted(recent, key=lambda day: day.date, reverse=True):
        title = say("site.entry", game=day.game, date=day.date, grade=day.grade)
        entry = SubElement(root, "entry")
        _add(
            entry, id=uuid5(NAMESPACE_URL, ascii([url, day.series, day.route])).urn, updated=_moment(day.date)
        )
        _add(entry, title=translated(title, lang), summary=translated(say(f"page.pitch.{day.game}"), lang))
        SubElement(entry, "link", href=f"{url}#/{day.route}")
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def _moment(date: datetime.date) -> str:
    return f"{date}T00:00:00Z"


MANIFEST, WORKER = "manifest.json", "sw.js"
_DAYS_BACK, _DAYS_AHEAD = 14, 31  # fetched beforehand; any other day is kept once it is opened
_PAPER = "#f6f1e7"


def manifest(edition: Edition) -> bytes:
    """Its addresses are relative, so that they hold under any path."""
    icons = [
        {"src": f"static/art/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    names = {"name": edition.title, "description": about(edition), "lang": language_of(edition)}
    look = {"display": "standalone", "background_color": _PAPER, "theme_color": _PAPER, "icons": icons}
    return json.dumps({**names, "start_url": "./", "scope": "./", **look}).encode()


def worker(page: Mapping[str, bytes], days: list[Day], today: datetime.date, stamp: str) -> bytes:
    """It lies beside the index, as it can answer only for its own folder.

    A browser fetches the files again when this text changes, so it holds a digest of them. When the `stamp`
    changes, it drops the days that it kept.
    """
    files = ["./" if name == INDEX else name for name in page if not name.endswith("preview.png")]
    near = [day.path for day in days if -_DAYS_BACK < (day.date - today).days <= _DAYS_AHEAD]
    site = {"digest": sha256(b"".join(page.values())).hexdigest()[:16], "stamp": stamp, "files": files + near}
    return f"self.site = {json.dumps(site)};\n\n".encode() + (STATIC / "offline/keeper.js").read_bytes()
