"""What lets a browser install a site, and play it offline."""

import datetime
import json
from collections.abc import Mapping
from hashlib import sha256

from opencards.web.page import INDEX, STATIC, about, language_of
from opencards.web.settings import Edition
from opencards.web.site.days import Day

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
