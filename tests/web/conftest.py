import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from opencards.web.app import create_app
from opencards.web.settings import Settings
from opencards.web.site import dates_around, export_site
from solver.engines.dfs import prepare
from tests.web.hosting import hosting, serving
from tests.web.player import NOON, TITLE, TODAY, Player

_LEAN = ["--disable-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials"]
PATIENCE = 60_000  # milliseconds; it only ends a test that has failed already


@pytest.fixture(scope="package")
def browser():
    """It closes with this package, because its event loop would upset other tests."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        missing = pytest.fail if os.environ.get("OPENCARDS_REQUIRE_BROWSER") else pytest.skip
        missing("the browser tests need Chromium on PATH: apt-get install chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=_LEAN)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def server():
    prepare()
    with serving(create_app(Settings(TITLE, time_limit=60))) as url:
        yield url


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """Yesterday, today and tomorrow, under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    export_site(root / "games" / "cards", dates_around(TODAY, 2, 1), TITLE, method="luck")
    (root / "games" / "cards" / "sw.js").write_text("")  # the worker would hide requests from the tests
    with hosting(root) as url:
        yield f"{url}games/cards/"


@pytest.fixture(params=["server", "site"])
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser):
    """Gives a new player on a phone. The test fails if their console shows an error."""
    players = []

    def arrive(url, moment=NOON, **options):
        usual = {"viewport": {"width": 360, "height": 700}, "timezone_id": "UTC", "locale": "en-GB"}
        context = contexts.enter_context(
            browser.new_context(**usual | {"reduced_motion": "reduce"} | options)
        )
        context.set_default_timeout(PATIENCE)
        players.append(Player(context.new_page(), url))
        players[-1].set_clock(moment)
        return players[-1]

    with ExitStack() as contexts:
        yield arrive
    assert [error for player in players for error in player.errors] == []
