"""Writing the page and a run of daily puzzles as static files."""

import datetime
import json
from collections.abc import Callable
from pathlib import Path

from generators.daily import daily
from opencards.web.page import CONFIG, GAMES, INDEX, STATIC, config, index_page, without_solution
from opencards.web.settings import TITLE, check_title
from puzzles.errors import OptionError
from puzzles.files import write_atomically
from puzzles.language import LANGUAGES, catalogue

_PUZZLE_FILES = "api/daily/[0-9]*/????-??-??.json"


def dates_around(today: datetime.date, days: int, ahead: int = 0) -> list[datetime.date]:
    """The `days` dates that end with `today`, and `ahead` more."""
    try:
        return [today + datetime.timedelta(offset) for offset in range(1 - days, ahead + 1)]
    except OverflowError:
        raise OptionError(f"those days around {today} run off the calendar") from None


def export_site(
    out: Path, dates: list[datetime.date], title: str = TITLE, advance: Callable[[int], object] = bool
) -> None:
    """A visitor who comes meanwhile finds a working site: puzzles are written before the list of them."""
    check_title(title)
    _check_folder(out)
    written = set()
    for date in dates:
        for game in GAMES:
            path = out / f"api/daily/{game}/{date}.json"
            _write(path, json.dumps(without_solution(daily(date, game))))
            written.add(path)
            advance(1)
    for source in sorted(STATIC.rglob("*")):
        if source.is_file() and source.name != INDEX:
            _write(out / source.relative_to(STATIC.parent), source.read_bytes())
    for lang in LANGUAGES:
        _write(out / f"language/{lang}.json", json.dumps(catalogue(lang), ensure_ascii=False))
    _write(out / CONFIG, json.dumps(config(title, server=False, first=str(dates[0]), last=str(dates[-1]))))
    _write(out / INDEX, index_page(title))
    # An earlier run may have looked further ahead than this one.
    for path in set(out.glob(_PUZZLE_FILES)) - written:
        path.unlink()


def _check_folder(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise OptionError("this is a file, and the site needs a folder", source=str(out))
    for name in (INDEX, CONFIG):
        if (out / name).exists() and not _is_our_site(out):
            raise OptionError(f"its {name} belongs to another site: choose another folder", source=str(out))


def _is_our_site(out: Path) -> bool:
    try:
        found = json.loads((out / CONFIG).read_bytes())
    except (FileNotFoundError, ValueError):
        return False
    return isinstance(found, dict) and found.get("product") == "opencards"


def _write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
