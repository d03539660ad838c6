"""The exported site in WebKit, the engine of Safari."""

import datetime
import os
import shutil
import subprocess

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from generators.daily import daily
from opencards.web.site import export_site
from tests.web.hosting import hosting
from tests.web.player import TITLE, Player

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]

DATE = datetime.date(2025, 3, 3)  # a past Monday, as this browser's clock cannot be set
WON = {65: "Board cleared!", 52: "Every card is home!"}


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing = pytest.fail if os.environ.get("OPENCARDS_REQUIRE_BROWSER") else pytest.skip
        missing("this test needs WebKit and a screen for it: apt-get install webkit2gtk-driver xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(tmp_path_factory.mktemp("home")),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | settings)
            with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class WebKitPlayer(Player):
    """The same person, through WebDriver."""

    def __init__(self, driver):
        self.page, self.driver = self, driver

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def wait_for_selector(self, selector):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: self._find(selector))[-1]

    def tap_quickly(self, *keys):
        for key in keys:
            self._find(f'main [data-key="{key}"]')[0].click()

    def _find(self, selector):
        return self.driver.find_elements("css selector", selector)


def test_a_daily_of_each_game_is_won_with_a_hint_and_a_reload(webkit, tmp_path):
    export_site(tmp_path / "cards", [DATE], TITLE, series="test", lang="en")
    player = WebKitPlayer(webkit)
    with hosting(tmp_path) as url:
        for game, won in WON.items():
            puzzle = daily(DATE, game, series="test")
            webkit.get("about:blank")
            webkit.get(f"{url}cards/#/series/{game}/{DATE}")
            player.wait_for_selector('[data-key="hint"]').click()
            player.wait_for_selector(".advice .tool")
            middle = player.play(puzzle.position, puzzle.moves[:2])
            webkit.refresh()
            player.play(middle, puzzle.moves[2:])
            assert won in player.wait_for_selector("dialog[open]").get_property("textContent")
