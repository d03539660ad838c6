"""A site's Atom feed (RFC 4287)."""

import datetime
import re
from urllib.parse import quote, urlsplit
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from opencards.web.page import about, language_of
from opencards.web.settings import Edition
from opencards.web.site.days import Day
from puzzles.errors import OptionError, quoted
from puzzles.language import say, translated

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
