"""Writing the page and its daily puzzles as static files."""

import datetime
import json
import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from generators.daily import DEFAULT_SERIES, WEEK, daily
from generators.puzzle import Puzzle
from opencards.progress import progress
from opencards.web.lessons import lessons_of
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
from opencards.web.reasons import has_readable_advice, with_advice
from opencards.web.series import easy_puzzle, is_given_away, series_id
from opencards.web.settings import TITLE, Edition
from opencards.web.site_folder import FEED, LOCK, SiteFolder
from puzzles.errors import OptionError, quoted
from puzzles.files import locked
from puzzles.language import LANGUAGES, Message, catalogue, say, translated
from puzzles.position import Json
from solver.parallel import ordered_map

MANIFEST, WORKER = "manifest.json", "sw.js"
_SAVE_SECONDS = 2.0  # of work, which is all that a stopped run loses
_FEED_DAYS = 30
_OFFLINE_DAYS_BACK, _OFFLINE_DAYS_AHEAD = 14, 31  # Any other day is kept once it is opened.
_ATOM = "http://www.w3.org/2005/Atom"
_PAPER = "#f6f1e7"
_HOST = re.compile(r"([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d+)?", re.IGNORECASE)


class Day(NamedTuple):
    """One daily puzzle."""

    date: datetime.date
    game: int
    edition: str  # "series", "easy" for the one beside it, or "daily" if it is graded by luck

    @property
    def route(self) -> str:
        return f"{self.edition}/{self.game}/{self.date}"

    @property
    def path(self) -> str:
        return f"api/{self.route}.json"

    @property
    def hints_path(self) -> str:
        return f"api/hints/{self.route}.json"


class Exported(NamedTuple):
    days: list[Day]  # all that the site holds, in order, but for the easy puzzles beside them
    made: int
    notes: list[Message]  # for the publisher


def dates_around(today: datetime.date, days: int, ahead: int = 0) -> list[datetime.date]:
    """The `days` dates that end with `today`, and `ahead` more."""
    try:
        return [today + datetime.timedelta(offset) for offset in range(1 - days, ahead + 1)]
    except OverflowError:
        raise OptionError(say("site.calendar", today=today)) from None


def export_site(
    out: Path,
    dates: list[datetime.date],
    title: str | None = None,
    *,
    series: str | None = None,
    method: str | None = None,
    lang: str | None = None,
    url: str | None = None,
    today: datetime.date | None = None,
    jobs: int = 1,
) -> Exported:
    """Add the `dates` that the site lacks, and renew its page. A setting that is None stays as it was."""
    Edition(TITLE if title is None else title, lang=lang).check()
    settings = {"title": title, "lang": lang, "url": url and _address_of(url)}
    if series is not None and method == "luck":
        raise OptionError(say("logic.series_by_luck"))
    if out.exists() and not out.is_dir():
        raise OptionError(say("site.not_folder"), source=str(out))
    out.mkdir(parents=True, exist_ok=True)
    with locked(out / LOCK, OptionError(say("site.busy"), source=str(out))):
        folder = SiteFolder(out, DEFAULT_SERIES if series is None and method != "luck" else series)
        given: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
        ledger = folder.ledger = replace(folder.ledger, **given)
        name, notes = _series_name(folder, series, method)
        published = set(map(_date_of, ledger.days))
        edition = "series" if ledger.series else "daily"
        days = [Day(date, game, edition) for date in sorted({*dates, *published}) for game in GAMES]
        easy = [day._replace(edition="easy") for day in days]
        new = [day for day in days if not ledger.days.get(day.path)]
        if new and ledger.series and name is None:
            raise OptionError(say("site.name_needed"), source=str(out))

        today = today or dates[-1]
        page = _page(folder, days, today)
        unwritten = {day.path: b"" for day in days + easy if day.path not in ledger.days}
        folder.check_replaceable(page | {WORKER: _worker(folder, page, today)} | unwritten)
        # An old day can have its easy puzzle without the series' name, as the ledger keeps any puzzle.
        name = secrets.token_hex(16) if ledger.series and name is None else name
        _add_days(folder, days + easy, name, jobs)
        folder.save(page | {WORKER: _worker(folder, page, today)})
    return Exported(days, len(new), notes)


def _date_of(path: str) -> datetime.date:
    return datetime.date.fromisoformat(Path(path).stem)


def _series_name(
    folder: SiteFolder, series: str | None, method: str | None
) -> tuple[str | None, list[Message]]:
    """The name that new days are made from, if it is known, and what the publisher should be told of it."""
    ledger, source, notes = folder.ledger, str(folder.out), []
    wanted, held = "logic" if series is not None else method, "logic" if ledger.series else "luck"
    if wanted not in (None, held):
        raise OptionError(say(f"site.holds_{held}"), source=source)
    if series is not None and series_id(series) != ledger.series:
        raise OptionError(say("site.other_series"), source=source)
    if ledger.series == DEFAULT_SERIES:
        series = DEFAULT_SERIES
    elif series is None and (series := folder.published_name) is not None:
        notes.append(say("site.name_removed", name=repr(series)))
    was_public = ledger.name_is_public or folder.published_name not in (None, DEFAULT_SERIES)
    if series is not None and (was_public or is_given_away(series, ledger.title, ledger.url or "")):
        folder.ledger = replace(ledger, name_is_public=True)
        return series + secrets.token_hex(16), [*notes, say("site.name_public")]
    return series, notes


def _add_days(folder: SiteFolder, days: list[Day], series: str | None, jobs: int) -> None:
    """A day that was published comes back from the ledger, and is never made again."""

    @cache
    def is_whole(path: str) -> bool:
        return bool(folder.ledger.days.get(path)) and folder.is_intact(path)

    def is_readable(path: str) -> bool:
        return is_whole(path) and has_readable_advice(folder.read(path) or b"")

    # A published file is never changed, so fresh hints for an old day go into a file beside it.
    missing = [(day, day.path) for day in days if not is_whole(day.path)] + [
        (day, day.hints_path)
        for day in days
        if day.edition != "daily" and is_whole(day.path)
        if not is_readable(day.path) and not is_readable(day.hints_path)
    ]
    saved = time.monotonic()
    work = [(day, series, folder.ledger.days.get(day.path)) for day, _ in missing]
    made = ordered_map(_puzzle_and_file, work, max(1, min(jobs, len(work))))
    with closing(made), progress("puzzle", len(missing)) as advance:
        for (_, path), (puzzle, content) in zip(missing, made, strict=True):
            folder.add_day(path, puzzle, content)
            if time.monotonic() - saved > _SAVE_SECONDS:
                folder.save()
                saved = time.monotonic()
            advance(1)


def _puzzle_and_file(work: tuple[Day, str | None, Json | None]) -> tuple[Json, bytes]:
    day, series, published = work
    puzzle = published or without_solution(_puzzle_of(day, series))
    return puzzle, json.dumps(puzzle if day.edition == "daily" else with_advice(puzzle)).encode()


def _puzzle_of(day: Day, series: str | None) -> Puzzle:
    if day.edition == "easy":
        return easy_puzzle(day.date, day.game, series)
    return daily(day.date, day.game, series=series, method="luck" if day.edition == "daily" else "logic")


def _page(folder: SiteFolder, days: list[Day], today: datetime.date) -> dict[str, bytes]:
    """Every file but the puzzles and the service worker."""
    ledger, spans = folder.ledger, _spans([day.date for day in days])
    edition = Edition(ledger.title, ledger.series, ledger.lang)
    page = dict(_common_files())
    dates = {"first": spans[0][0], "last": spans[-1][1], "days": spans}
    page[CONFIG] = json.dumps(config(edition, server=False, **dates), default=str).encode()
    page[MANIFEST] = _manifest(edition)
    page[INDEX] = index_page(edition, offline=True, url=ledger.url).encode()
    if ledger.url:
        earlier = folder.read(FEED) if folder.is_intact(FEED) else None
        page[FEED] = _feed(edition, ledger.url, days, today, earlier)
    return page


def _spans(dates: list[datetime.date]) -> list[list[datetime.date]]:
    """The first and last date of each unbroken run."""
    spans = [[dates[0], dates[0]]]
    for date in dates:
        if (date - spans[-1][1]).days > 1:
            spans.append([date, date])
        spans[-1][1] = date
    return spans


def _common_files() -> Iterator[tuple[str, bytes]]:
    for source in sorted(STATIC.rglob("*")):
        if source.is_file() and source.name != INDEX:
            yield source.relative_to(STATIC.parent).as_posix(), source.read_bytes()
    for game in GAMES:
        lessons = list(map(with_advice, lessons_of(game)))
        yield f"api/lessons/{game}.json", json.dumps({"lessons": lessons}).encode()
    for lang in LANGUAGES:
        yield f"language/{lang}.json", json.dumps(catalogue(lang), ensure_ascii=False).encode()


def _manifest(edition: Edition) -> bytes:
    """Its addresses are relative, so that they hold under any path."""
    icons = [
        {"src": f"static/art/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    names = {"name": edition.title, "description": about(edition), "lang": language_of(edition)}
    look = {"display": "standalone", "background_color": _PAPER, "theme_color": _PAPER, "icons": icons}
    return json.dumps({**names, "start_url": "./", "scope": "./", **look}).encode()


def _worker(folder: SiteFolder, page: Mapping[str, bytes], today: datetime.date) -> bytes:
    """The service worker lies beside the index, as it can answer only for its own folder.

    A browser fetches the files again when this text changes, so it holds a digest of them. When the `stamp`
    changes, it drops the days that it kept.
    """
    kept = {name: content for name, content in page.items() if name != FEED}
    files = ["./" if name == INDEX else name for name in kept if not name.endswith("preview.png")]
    near = [
        path
        for path in sorted(folder.ledger.days)
        if -_OFFLINE_DAYS_BACK < (_date_of(path) - today).days <= _OFFLINE_DAYS_AHEAD
    ]
    digest = sha256(b"".join(kept.values())).hexdigest()[:16]
    site = {"digest": digest, "stamp": folder.ledger.series or "luck", "files": files + near}
    return f"self.site = {json.dumps(site)};\n\n".encode() + (STATIC / "offline/keeper.js").read_bytes()


def _address_of(url: str) -> str:
    """The address of the site's folder, in ASCII, with its last slash."""
    try:
        scheme, host, path, query, fragment = urlsplit(url.strip())
        if scheme in ("http", "https") and _HOST.fullmatch(host) and not query and not fragment:
            folder = quote(re.sub(r"/index\.html$", "", path).rstrip("/"), safe="/%:@!$&()*+,;=")
            return f"{scheme}://{host.encode('idna').decode()}{folder}/"
    except ValueError:
        pass
    raise OptionError(say("site.url", url=quoted(url)))


def _feed(edition: Edition, url: str, days: list[Day], today: datetime.date, earlier: bytes | None) -> bytes:
    """An Atom feed (RFC 4287) of recent puzzles. It has none ahead, as the page would not open them."""
    lang = language_of(edition)
    root = Element("feed", {"xmlns": _ATOM, "xml:lang": lang})
    _add(root, id=url, title=edition.title, subtitle=about(edition), updated=_midnight(today))
    _add(root, icon=f"{url}static/art/icon-192.png")
    _add(SubElement(root, "author"), name=edition.title)
    SubElement(root, "link", href=url)
    SubElement(root, "link", rel="self", type="application/atom+xml", href=url + FEED)
    # An entry keeps its id and its time, or feed readers would show it as new.
    known = {
        link.get("href"): {tag: entry.findtext(f"{{*}}{tag}", "") for tag in ("id", "updated")}
        for entry in fromstring(earlier or b"<feed/>").iterfind("{*}entry")
        for link in entry.iterfind("{*}link")
    }
    recent = (day for day in days if 0 <= (today - day.date).days < _FEED_DAYS)
    for day in sorted(recent, key=lambda day: day.date, reverse=True):
        grade = say(f"page.grade.{WEEK[day.date.weekday()]}")
        if day.edition == "daily":
            grade = say("page.byLuck", grade=grade)
        title = say("site.entry", game=day.game, date=day.date, grade=grade)
        entry, link = SubElement(root, "entry"), f"{url}#/{day.route}"
        entry_id = uuid5(NAMESPACE_URL, ascii([url, edition.series, day.route])).urn
        _add(entry, **known.get(link, {"id": entry_id, "updated": _midnight(day.date)}))
        _add(entry, title=translated(title, lang), summary=translated(say(f"page.pitch.{day.game}"), lang))
        SubElement(entry, "link", href=link)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def _midnight(date: datetime.date) -> str:
    """The start of a day by the publisher's clock, which also says what today is."""
    zone = datetime.datetime.now().astimezone().tzinfo
    return datetime.datetime.combine(date, datetime.time(), zone).isoformat().replace("+00:00", "Z")
