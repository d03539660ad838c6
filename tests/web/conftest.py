import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from opencards.web.app import create_app
from opencards.web.settings import Settings
from opencards.web.site import dates_around, export_site
from solver.engines.dfs import prepare
from tests.web.hosting import hosting, serving
from tests.web.player import NOON, TITLE, TODAY, Player, WebKitPlayer

_LEAN = ["--disable-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials"]
PATIENCE = 60_000  # milliseconds; it only ends a test that has failed already


def _missing(advice):
    (pytest.fail if os.environ.get("OPENCARDS_REQUIRE_BROWSER") else pytest.skip)(advice)


@pytest.fixture(scope="package")
def browser():
    """It closes with this package, because its event loop would upset other tests."""
    names = "chromium-headless-shell", "chromium", "chromium-browser"  # The first takes half the time.
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        _missing("the browser tests need Chromium on PATH: apt-get install chromium-headless-shell")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=_LEAN)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def webkit(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        _missing("this test needs WebKit and a screen for it: apt-get install webkit2gtk-driver xvfb")
    home = tmp_path_factory.mktemp("home")
    for version in ("3.0", "4.0"):  # With its usual margins, the toolbar keeps the window wider than a phone.
        (styles := home / f".config/gtk-{version}").mkdir(parents=True)
        (styles / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(home),
                "XDG_CONFIG_HOME": str(home / ".config"),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | settings)
            with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
                driver.set_window_size(360, 770)
                driver.set_script_timeout(PATIENCE / 1000)
                yield driver
        finally:
            screen.terminate()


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


@pytest.fixture(
    params=[
        "chromium",
        pytest.param(
            "webkit",
            marks=[pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")],
        ),
    ]
)
def phone(request):
    """Gives a new player in each engine, 360 px wide. WebKit keeps the real date, so these play past days."""
    if request.param == "chromium":
        yield request.getfixturevalue("visit")
        return
    driver = request.getfixturevalue("webkit")

    def arrive(url):
        player = WebKitPlayer(driver, url)
        driver.get(f"{url}static/icon.svg")
        assert player.evaluate("() => (localStorage.clear(), innerWidth)") == 360
        return player

    yield arrive
    for tab in driver.window_handles[1:]:
        driver.switch_to.window(tab)
        driver.close()
