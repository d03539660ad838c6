"""A person at the page: what they tap, and what they see."""

import datetime
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import expect
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from puzzles.board import CELL_NAMES, cell_names
from puzzles.games.game65.referee import Move65

TODAY = datetime.date(2027, 3, 2)  # a Tuesday, so the puzzles are small but can be lost
PAST = datetime.date(2025, 3, 3)  # a Monday that has come in every browser
NOON = "2027-03-02T12:00:00Z"
TITLE = '<b>Cards</b> & </title><img src=x> "co"'
_CENTRE = """key => {
  const element = document.querySelector(`main [data-key="${key}"]`);
  element.scrollIntoView({ block: "nearest" });
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_FOLLOW_HINTS = Path(__file__).with_name("follow_hints.js").read_text()
_SUITS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}


def on_the_page(text):
    """A card's suit is a picture there, and the zero of the second deck is left off."""
    return re.sub(r"\b([1-8])0?[RYGB]\b", r"\1", text)


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.message = page.locator(".message")
        self.errors = []  # the page's security policy makes one of any load from elsewhere
        page.on(
            "console", lambda entry: entry.type in ("error", "warning") and self.errors.append(entry.text)
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, route=""):
        return self.load(f"#/{route}")

    def load(self, address):
        # The old view is emptied, so that nothing is read from it while the new one loads.
        self.page.evaluate("document.querySelector('main')?.replaceChildren()")
        if self.page.url == self.url + address:
            self.page.reload()
        else:
            self.page.goto(self.url + address)
        self.page.wait_for_selector("main:not([aria-busy]) h1")
        return self

    def another_tab(self):
        return Player(self.page.context.new_page(), self.url)

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def text(self, selector):
        """What is written there, once it is on the page."""
        self.page.wait_for_selector(selector)
        return self.evaluate("selector => document.querySelector(selector).innerText", selector)

    def set_clock(self, moment):
        self.page.clock.set_fixed_time(datetime.datetime.fromisoformat(moment))

    def forgive_refusals(self, status=400):
        """Chromium logs each refusal, even one that the page explains."""
        self.errors[:] = [error for error in self.errors if f"status of {status}" not in error]

    def control(self, key):
        return self.page.locator(f'[data-key="{key}"]').last

    def tap(self, *keys):
        for key in keys:
            self.control(key).click()

    def tap_quickly(self, *keys):
        """Within a move nothing loads, so there is no need to wait for the page to settle."""
        for key in keys:
            self.page.mouse.click(*self.page.evaluate(_CENTRE, key))

    def drag(self, source, target):
        self.control(source).hover()
        self.page.mouse.down()
        box = self.control(target).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up()

    def see_the_move(self):
        """Go through the stages of a hint that has been asked for."""
        self.page.wait_for_selector(".advice .tool")
        while not self.page.locator(".hinting").count():
            self.tap("hint")

    def follow_hints(self):
        moves = []
        while more := self.evaluate(f"() => (\n{_FOLLOW_HINTS})()"):
            moves += more
        return moves

    def marked(self, mark):
        return set(self._of_all(f".spot.{mark}", "data-spot"))

    def _of_all(self, selector, attribute):
        read = "([selector, name]) => [...document.querySelectorAll(selector)].map(e => e.getAttribute(name))"
        return self.page.evaluate(read, [selector, attribute])

    def reads(self, text, selector=".message"):
        expect(self.page.locator(selector)).to_contain_text(text)

    def cards(self):
        """Each cell's card, as a screen reader is told it."""
        labels = self._of_all(".grid .spot", "aria-label")
        return dict(found.groups() for label in labels if (found := re.match(r"(\w\d), (\w+ \d)", label)))

    def sees(self, position):
        cards = position.grid.cards().items()
        assert self.cards() == {CELL_NAMES[cell]: f"{_SUITS[card.suit]} {card.value}" for cell, card in cards}

    def play(self, position, moves):
        """Tap these moves in, and compare the board with the referee's after each."""
        self.page.wait_for_selector("main:not([aria-busy]) .table")
        for move in moves:
            (self._play65 if isinstance(move, Move65) else self._play52)(position, move)
            position = position.play(move)
            self.sees(position)
        return position

    def _play65(self, _, move):
        take = cell_names(sorted(move.take))
        self.tap_quickly(*([take[0]] * 2 if move.source is None else cell_names([move.source, move.target])))
        if chosen := self.marked("chosen"):
            self.tap_quickly(*sorted(chosen ^ set(take)), "take")

    def _play52(self, position, move):
        if move.card in position.hand and move.target is not None:
            self.tap_quickly(f"hand:{position.hand.index(move.card)}")
        self.tap_quickly("toHand" if move.target is None else CELL_NAMES[move.target])
        for source, target in move.lifts:
            self.tap_quickly(CELL_NAMES[source])
            if CELL_NAMES[source] in self.marked("selected"):
                self.tap_quickly(CELL_NAMES[target])


class WebKitPlayer(Player):
    """The same person in the engine of Safari, whose clock cannot be set. It is its own `page`."""

    def __init__(self, driver, url):
        driver.switch_to.window(driver.window_handles[0])
        driver.switch_to.new_window("tab")
        self.page, self.url, self.errors = self, url, []
        self._driver, self._tab = driver, driver.current_window_handle

    @property
    def driver(self):
        if self._driver.current_window_handle != self._tab:
            self._driver.switch_to.window(self._tab)
        return self._driver

    def load(self, address):
        self.driver.get("about:blank")
        self.driver.get(self.url + address)
        self.wait_for_selector("main:not([aria-busy]) h1")
        return self

    def another_tab(self):
        return WebKitPlayer(self._driver, self.url)

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def wait_for_selector(self, selector):
        return self._wait(lambda: self.driver.find_elements("css selector", selector))[-1]

    def tap(self, *keys):
        for key in keys:
            self._wait(lambda key=key: self.wait_for_selector(f'[data-key="{key}"]').click() is None)

    tap_quickly = tap

    def reads(self, text, selector=".message"):
        with suppress(TimeoutException):
            self._wait(lambda: text in self.text(selector))
        assert text in self.text(selector)

    def _wait(self, found):
        """The page may draw an element again between its being found and its being used."""
        return WebDriverWait(self.driver, 60, 0.05, [StaleElementReferenceException]).until(lambda _: found())
