"""A site installed from a host that caches, under a sub-path."""

import datetime
import io
import json
import shutil

import pytest
from PIL import Image

from generators.daily import daily
from opencards.web.page import STATIC
from opencards.web.site import export_site
from tests.web.hosting import CachingHost, hosting
from tests.web.player import PAST, TITLE

pytestmark = pytest.mark.slow

TAKEN_OVER = """() => new Promise((resolve) => {
  navigator.serviceWorker.addEventListener("controllerchange", () => resolve());
  if (navigator.serviceWorker.controller) resolve();
})"""
UPDATED = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  await registration.update();
  if (registration.installing || registration.waiting) await changed;
}"""


@pytest.fixture
def installed(phone, tmp_path):
    """The host, the site's folder, and a player who has seen only its first view."""
    host, folder = CachingHost(), tmp_path / "games" / "cards"
    export_site(folder, [PAST], TITLE, lang="en", method="luck")
    with hosting(tmp_path, host.handler()) as url:
        player = phone(f"{url}games/cards/").open()
        player.evaluate(TAKEN_OVER)
        yield host, folder, player
        host.woken.set()


def test_it_can_be_installed_and_plays_whatever_becomes_of_the_host(installed):
    host, folder, player = installed
    manifest = json.loads((folder / "manifest.json").read_text())
    assert (manifest["name"], manifest["display"]) == (TITLE, "standalone")
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO((folder / icon["src"]).read_bytes()))
        assert icon["sizes"] == f"{picture.width}x{picture.height}"
    if hasattr(player.page, "context"):  # Only Chromium can be asked for its opinion.
        chromium = player.page.context.new_cdp_session(player.page)
        assert chromium.send("Page.getAppManifest")["errors"] == []
        chromium.send("Network.clearBrowserCache")

    # The placeholder comes first, so that the others would show a copy that it had spoilt.
    for host.state in ("placeholder", 403, 404, 429, 503, "down"):
        player.load(f"index.html?from={host.state}#/daily/65/{PAST}")
        player.sees(daily(PAST, 65, method="luck").position)
    for edition in ("daily", "easy"):
        player.open(f"{edition}/52/{PAST}").follow_hints()
        player.reads("Every card is home!", "dialog")
    host.state = "silent"
    assert player.load("?again#/learn/52/home").text("h1") == "Which home?"


def test_a_new_export_shows_at_once_and_is_kept_for_offline(installed, tmp_path, monkeypatch):
    host, folder, player = installed
    later = PAST + datetime.timedelta(7)
    assert player.open(f"daily/65/{later}").text("h1") == "No puzzle for that day"

    upgraded = shutil.copytree(STATIC, tmp_path / "release" / "static")
    with (upgraded / "dom.js").open("a") as module:
        module.write("\nwindow.upgraded = true;")
    monkeypatch.setattr("opencards.web.site.STATIC", upgraded)
    export_site(folder, [later], "Renamed", lang="en")
    player.open(f"daily/65/{later}").sees(daily(later, 65, method="luck").position)
    assert player.evaluate("() => document.title").endswith("Renamed")

    player.evaluate(UPDATED)
    host.state = "down"
    player.load(f"?again#/daily/52/{later}").sees(daily(later, 52, method="luck").position)
    assert player.evaluate("() => window.upgraded")
