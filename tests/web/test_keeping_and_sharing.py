"""Sharing a result, links that outlive a generator, the list of games, and a copy of progress."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import opencards
from generators.daily import daily
from tests.web.player import TODAY
from tests.web.test_daily_play import figure, lost_game, with_storage

SMALL = "65:4R.4G./..../2B6B8B4B"
# A browser on a desk has no share sheet, and no test may read WebKit's clipboard, so both are stood in for.
DEVICE = """([sheet, clipboard]) => {
  window.sent = [];
  const answer = (name, way) => way && (async (what) => {
    if (way !== "works") throw new DOMException("", way);
    sent.push([name, what.text ?? what]);
  });
  window.matchMedia = () => ({ matches: true });
  navigator.share = answer("sheet", sheet);
  const writeText = answer("clipboard", clipboard);
  Object.defineProperty(navigator, "clipboard", { value: writeText && { writeText }, configurable: true });
}"""


def test_a_result_is_shared_with_and_without_a_share_sheet(phone, site):
    player = phone(site).open(f"play/{SMALL}")
    player.follow_hints()
    player.reads("Board cleared!", "dialog")

    def shared(sheet, clipboard):
        player.evaluate(DEVICE, [sheet, clipboard])
        player.tap("share")
        return player.evaluate("() => sent")

    [[way, text]] = shared("works", "works")
    assert (way, text.splitlines()[-1], "✅ 2 moves · 💡 2" in text) == (
        "sheet",
        f"{site}#/play/{SMALL}",
        True,
    )
    assert shared("AbortError", "works") == []
    assert player.text("dialog").count("Copied") == 0
    assert shared("NotAllowedError", "works") == shared(None, "works") == [["clipboard", text]]
    player.reads("Copied", "dialog")
    assert shared(None, None) == []
    assert player.evaluate("() => document.querySelector('dialog textarea').value") == text


def test_every_review_is_counted_in_the_shared_text(visit, site):
    puzzle = daily(TODAY, 65, method="luck")
    player = visit(site).open("daily/65")
    player.play(puzzle.position, lost_game(puzzle.position))
    for _ in range(2):
        player.tap("review", "close")
    player.tap("restart")
    player.play(puzzle.position, puzzle.moves)
    player.evaluate(DEVICE, ["works", None])
    player.tap("share")
    assert "💡 2 " in player.evaluate("sent")[0][1]


def test_a_game_with_only_pencil_marks_is_begun_and_listed(visit, site):
    player = visit(site)
    player.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    player.open("daily/65")
    cell = next(iter(player.cards()))
    assert not player.evaluate("window.asked")
    player.tap("pencil", cell, "pencil.done")
    assert player.evaluate("window.asked")
    expect(player.open("archive").page.locator("a.day.begun")).to_have_text("2")
    player.open().tap("games.title")
    player.reads("2 March · Medium by luck", ".game")
    player.tap(f"daily/65/{TODAY}")
    expect(player.control(cell)).to_have_accessible_name(re.compile("group A"))


def test_links_and_games_outlive_the_generator(visit, host):
    """The small deal stands for what an earlier generator made for today."""
    start, player = opencards.parse(SMALL), visit(host)
    for route in (f"daily/65/{TODAY}", f"easy/65/{TODAY}", "puzzle/65/easy/7/logic"):
        player.open(f"{route}/{SMALL}").sees(start)

    first, last = opencards.solve(start).moves
    record = {"code": SMALL, "moves": [first.to_json()], "made": 1, "begun": str(TODAY)}
    state = {"format": 1, "settings": {}, "tutorials": {}, "games": {f"daily/65/{TODAY}": record}}
    with_storage(player, json.dumps(state)).open("daily/65").play(start.play(first), [last])
    expect(figure(player, "Day streak")).to_have_text("1")


def load_copy(player, content):
    with player.page.expect_file_chooser() as chooser:
        player.tap("backup.import")
    chooser.value.set_files({"name": "copy.json", "mimeType": "application/json", "buffer": content})


def test_a_copy_takes_progress_to_another_browser_and_replaces_nothing(visit, site):
    won, begun = (daily(TODAY, game, method="luck") for game in (65, 52))
    old = visit(site).open("daily/65")
    old.play(won.position, won.moves)
    middle = old.open("daily/52").play(begun.position, begun.moves[:2])
    with old.open("games").page.expect_download() as download:
        old.tap("backup.export")
    copy = download.value.path().read_bytes()

    new = visit(site).open("daily/65")
    other = next(move for move in won.position.legal_moves() if move != won.moves[0])
    attempt = new.play(won.position, [other])
    new.open("games")
    before = new.evaluate("localStorage.opencards")
    for content, words in [
        (copy[:-9], "damaged or cut short"),
        (b"\x89PNG", "not a copy of progress"),
        (b'{"format": 3, "games": {}}', "newer version"),
    ]:
        load_copy(new, content)
        new.reads(words, ".dealer")
    assert new.evaluate("localStorage.opencards") == before

    # The second time it has been through Notepad.
    for content in (copy, b"\xef\xbb\xbf" + copy + b"\r\n"):
        load_copy(new.open("games"), content)
        new.reads("The copy has 2 games", ".dealer")
        expect(new.page.locator(".game")).to_have_count(2)
    new.page.get_by_text("Another attempt").click()
    new.text(".grid")
    new.sees(attempt)
    new.open("daily/52").sees(middle)
    expect(figure(new.open(), "Day streak")).to_have_text("1")


@pytest.mark.parametrize(
    "sample", sorted(Path(__file__).parent.glob("storage-*.json")), ids=lambda path: path.stem
)
def test_stored_progress_of_every_format_opens_whole(visit, site, sample):
    def holds(now, was):
        if isinstance(was, dict):
            return all(holds(now[key], value) for key, value in was.items())
        return now == was

    was = json.loads(sample.read_text())
    player = with_storage(visit(site), sample.read_text()).open("games")
    now = json.loads(player.evaluate("localStorage.opencards"))
    if was["format"] == 1:
        was["lessons"] = {f"{game}/take": True for game in was.pop("tutorials")}
        for game in was["games"].values():
            game["pencil"] = [{"kind": "together", "cells": cells} for cells in game.get("pencil", [])]
    assert holds(now, was | {"format": 2})
