"""A site installed from a host that caches, under a sub-path."""

import datetime
import io
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from generators.daily import daily
from opencards.web.page import STATIC
from opencards.web.site import export_site
from tests.web.hosting import CachingHost, hosting
from tests.web.player import TITLE, TODAY

pytestmark = pytest.mark.slow

TOMORROW = TODAY + datetime.timedelta(1)
TAKEN_OVER = """() => new Promise((resolve) => {
  navigator.serviceWorker.addEventListener("controllerchange", resolve);
  if (navigator.serviceWorker.controller) resolve();
})"""


@pytest.fixture
def installed(visit, tmp_path):
    """The host, the site's folder, and a player who has seen only its first view."""
    host, folder = CachingHost(), tmp_path / "games" / "cards"
    export_site(folder, [TODAY], TITLE, lang="en", method="luck")
    with hosting(tmp_path, host.handler()) as url:
        player = visit(f"{url}games/cards/", locale="ru").open()
        player.page.evaluate(TAKEN_OVER)
        yield host, folder, player
        host.woken.set()


def test_it_can_be_installed_and_plays_with_no_host(installed):
    host, folder, player = installed
    chromium = player.page.context.new_cdp_session(player.page)
    assert chromium.send("Page.getAppManifest")["errors"] == []
    manifest = player.page.request.get(f"{player.url}manifest.json").json()
    assert manifest["name"] == TITLE
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO((folder / icon["src"]).read_bytes()))
        assert icon["sizes"] == f"{picture.width}x{picture.height}"

    chromium.send("Network.clearBrowserCache")
    host.state, puzzle = "down", daily(TODAY, 52, method="luck")
    player.page.goto(f"{player.url}index.html?from=home#/daily/52/{TODAY}")
    player.tap("hint")
    player.see_the_move()
    player.play(puzzle.position, puzzle.moves)
    expect(player.page.get_by_role("dialog")).to_contain_text("Every card is home!")
    for host.state in ("failing", "silent"):
        player.open("daily/65").sees(daily(TODAY, 65, method="luck").position)


def test_a_new_export_shows_at_once_and_is_kept_for_offline(installed, tmp_path, monkeypatch):
    host, folder, player = installed
    player.set_clock(f"{TOMORROW}T12:00:00Z")
    expect(player.open("daily/65").page.locator("h1")).to_have_text("No puzzle for today yet")

    upgraded = shutil.copytree(STATIC, tmp_path / "release" / "static")
    with (upgraded / "dom.js").open("a") as module:
        module.write("\nwindow.upgraded = true;")
    monkeypatch.setattr("opencards.web.site.STATIC", upgraded)
    export_site(folder, [TOMORROW], "Renamed", lang="en")
    player.open("daily/65").sees(daily(TOMORROW, 65, method="luck").position)
    expect(player.page.locator(".brand")).to_have_text("Renamed")

    player.page.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
          await registration.update();
          if (registration.installing || registration.waiting) await changed;
        }"""
    )
    host.state = "down"
    player.open("daily/52").page.reload()
    player.page.wait_for_selector(".table")
    player.sees(daily(TOMORROW, 52, method="luck").position)
    assert player.page.evaluate("window.upgraded")
