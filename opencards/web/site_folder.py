"""A site's folder, and its ledger of what was written there."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from opencards.web.page import CONFIG
from opencards.web.series import series_id
from opencards.web.settings import TITLE
from puzzles.errors import InputError, OptionError
from puzzles.files import FileSet, clear_stale_drafts
from puzzles.language import say
from puzzles.notation import parse_code
from puzzles.records import Json, Record

LEDGER, LOCK, FEED = ".opencards", ".opencards.lock", "feed.xml"
_DAY = re.compile(
    r"api/(daily|series|easy|hints/series|hints/easy)/(?P<game>65|52)/(?P<date>\d{4}-\d\d-\d\d)\.json"
)
_LINE_OF_FORMAT_1 = re.compile(r"^([0-9a-f]{12}) ([0-9a-f]{32}) (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Ledger(Record):
    """It is published with the site, so it holds no secret."""

    FORMAT = 2

    series: str | None  # its id; None for puzzles graded by luck
    title: str = TITLE
    lang: str | None = None
    url: str | None = None
    # Each published puzzle by its file, so that a lost file comes back without any generator.
    # It is None if the file was lost before this ledger was begun.
    days: dict[str, Json | None] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # the digest of each file as it was written
    name_is_public: bool = False  # whether the site has ever given away the series' name


class SiteFolder:
    """It replaces or deletes a file only if the file is as it was written."""

    def __init__(self, out: Path, series: str | None) -> None:
        """`series` is the name of a new site's series, or None for puzzles graded by luck."""
        self.out = out
        self._pending: dict[str, bytes] = {}
        config = self._config()
        # A site of format 1 published its series' name, and had no list of days.
        self.published_name: str | None = None if "days" in config else config.get("series")
        text = (self.read(LEDGER) or b"").decode(errors="replace")
        if text.startswith("opencards site, format 1") or _LINE_OF_FORMAT_1.match(text.lstrip()):
            self.ledger = self._from_format_1(_LINE_OF_FORMAT_1.findall(text), config, series)
        elif text:
            try:
                self.ledger = Ledger.from_json(json.loads(text))
            except (InputError, ValueError):
                raise OptionError(say("site.ledger"), source=str(out / LEDGER)) from None
        elif config:
            self.ledger = self._from_files(config)
        else:
            self.ledger = Ledger(_id_of(series))

    def read(self, name: str) -> bytes | None:
        try:
            return (self.out / name).read_bytes()
        except FileNotFoundError:
            return None

    def is_intact(self, name: str) -> bool:
        content = self.read(name)
        return content is not None and _digest(content) == self.ledger.files.get(name)

    def check_replaceable(self, contents: Mapping[str, bytes]) -> None:
        """A file that was only cut short may be written again, as that loses nothing."""
        others = [
            name
            for name, content in contents.items()
            if os.path.lexists(self.out / name)
            and not self.is_intact(name)
            and (found := self.read(name)) != content
            and not (name in self.ledger.files and found is not None and content.startswith(found))
        ]
        if others:
            raise OptionError(say("site.foreign", names=others), source=str(self.out))

    def add_day(self, name: str, puzzle: Json, content: bytes) -> None:
        """It is written by the next `save`. A damaged day is replaced only by the same puzzle."""
        if not self.ledger.days.get(name) and _digest(content) != self.ledger.files.get(name):
            self.check_replaceable({name: content})
        self.ledger.days[name] = puzzle
        self._pending[name] = content

    def save(self, page: Mapping[str, bytes] | None = None) -> None:
        """Write the days that were added and the ledger, all or none. A `page` replaces all other files."""
        contents, stale = self._pending | dict(page or {}), []
        files = self.ledger.files | {name: _digest(content) for name, content in contents.items()}
        if page:
            self.check_replaceable(page)
            kept = page.keys() | self.ledger.days.keys()
            stale = [self.out / name for name in files.keys() - kept if self._is_ours(name)]
            files = {name: files[name] for name in kept}
        ledger = replace(self.ledger, files=dict(sorted(files.items())))
        contents[LEDGER] = json.dumps(ledger.to_json(), indent=1).encode()
        with FileSet() as changes:
            for name, content in contents.items():
                if self.read(name) != content:  # An untouched file need not be uploaded again.
                    (self.out / name).parent.mkdir(parents=True, exist_ok=True)
                    changes.write(self.out / name, content)
            for path in stale:
                changes.remove(path)
        self.ledger, self._pending = ledger, {}
        for folder in {(self.out / name).parent for name in files} if page else ():
            clear_stale_drafts(folder)
        for path in stale:
            with suppress(OSError):
                os.removedirs(path.parent)  # This goes up only as far as the folders are empty.

    def _is_ours(self, name: str) -> bool:
        return (self.out / name).resolve().is_relative_to(self.out.resolve()) and self.is_intact(name)

    def _config(self) -> Json:
        with suppress(ValueError):
            found = json.loads(self.read(CONFIG) or b"")
            if isinstance(found, dict) and found.get("product") == "opencards":
                return found
        return {}

    def _from_format_1(self, lines: list[tuple[str, str, str]], config: Json, series: str | None) -> Ledger:
        """A line has a stamp of the series, a digest and a name. A stopped run left several for one file."""
        stamps = {stamp for stamp, _, _ in lines}
        if not config:
            if lines and not stamps & {_stamp(series), _stamp(None)}:
                raise OptionError(say("site.other_series"), source=str(self.out))
            config = {"series": series if _stamp(series) in stamps else None}
        files, days = {}, {}
        for stamp, digest, name in lines:
            intact = digest == _digest(self.read(name) or b"")
            if intact or name not in files:
                files[name] = digest
            if _DAY.fullmatch(name) and stamp == _stamp(config["series"]):
                days[name] = self._puzzle_in(name) if intact else None
        address = FEED in files and re.search(rb"<id>(http.*?)</id>", self.read(FEED) or b"")
        url = address[1].decode().replace("&amp;", "&") if address else None
        title = config.get("title", TITLE)
        return Ledger(_id_of(config["series"]), title, config.get("language"), url, days, files)

    def _from_files(self, config: Json) -> Ledger:
        """A copy of a site may lack the ledger, which is hidden. Its days are still published."""
        series = config["series"] if "days" in config else _id_of(self.published_name)
        kinds = ("series" if series else "daily", "easy", "hints")
        paths = (path for kind in kinds for path in self.out.glob(f"api/{kind}/**/*.json"))
        names = (path.relative_to(self.out).as_posix() for path in paths)
        days: dict[str, Json | None] = {name: each for name in names if (each := self._puzzle_in(name))}
        files = {name: _digest(self.read(name) or b"") for name in [CONFIG, *days]}
        return Ledger(series, config.get("title", TITLE), config.get("language"), None, days, files)

    def _puzzle_in(self, name: str) -> Json | None:
        with suppress(InputError, ValueError, KeyError, TypeError):
            data = json.loads(self.read(name) or b"")
            if (day := _DAY.fullmatch(name)) and data["date"] == day["date"]:
                parse_code(data["code"])
                return {key: data[key] for key in ("format", "date", "game", "grade", "code", "par")}
        return None


def _id_of(series: str | None) -> str | None:
    return None if series is None else series_id(series)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def _stamp(series: str | None) -> str:
    """As the one release that wrote format 1 made it."""
    return sha256(json.dumps(["0.2.0", series]).encode()).hexdigest()[:12]
