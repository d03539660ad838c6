"""A player's work outlives other tabs, reloads, slips of the finger and midnight."""

import time

import pytest
from playwright.sync_api import expect

import opencards
from generators.daily import daily
from tests.web.player import TODAY
from tests.web.test_tables_api import duel
from tests.web.test_tables_page import settled


def saved_daily(player):
    return player.page.evaluate("JSON.parse(localStorage.opencards)")["games"][f"daily/65/{TODAY}"]


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "frozen"])
def test_an_older_tab_keeps_what_a_newer_one_did(visit, site, hears):
    puzzle, older = daily(TODAY, 65, method="luck"), visit(site).open("daily/65")
    if not hears:
        older.page.evaluate("onstorage = null")
    newer = older.another_tab().open("daily/65")
    later = newer.play(puzzle.position, puzzle.moves[:2])
    newer.tap("hint")
    expect(newer.message).to_have_class("message hint")
    newer.tap("solution", "reveal", "close")
    if hears:
        expect(older.page.locator(".counts")).to_contain_text("Moves: 2")
        older.sees(later)
    older.tap("check")
    older.reads("can still be won")
    if not hears:
        source, target = (puzzle.moves[0].to_json()[end] for end in ("from", "to"))
        older.tap(source, target, "take")
        older.reads("moved on in another window")
        older.sees(later)
    record = saved_daily(older)
    assert (len(record["moves"]), record["revealed"], record["hints"]) == (2, True, 1 if hears else 2)


def test_full_storage_is_announced_at_once(visit, site):
    puzzle, player = daily(TODAY, 65, method="luck"), visit(site).open("daily/65")
    player.page.evaluate("""() => {
      for (let size = 1 << 23, n = 0; size; n++) {
        try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
      }
    }""")
    player.play(puzzle.position, puzzle.moves)
    expect(player.page.get_by_role("dialog")).to_contain_text("not saving your progress")
    expect(player.page.locator("#banner")).to_contain_text("not saving your progress")


def test_the_editor_loses_no_card(visit, server):
    player = visit(server).open("editor")
    box = player.page.get_by_label("Or paste a code")
    for side in ("files", "ranks"):
        expect(player.control(side)).to_have_value("8")
        player.control(side).select_option("4")
    player.tap(
        "1R", "3R", "5R", "4R", "c4", "editor.remove", "b4", "editor.insert", "2R", "editor.swap", "a1"
    )
    code = "65:1R2R.4R/..../..../3R..."
    expect(box).to_have_value(code)
    player.reads("4 cards")
    for ranks in "124":
        player.control("ranks").select_option(ranks)
    expect(box).to_have_value(code)
    player.tap("editor.clear", "52")
    player.control("ranks").select_option("3")
    player.tap("1G", "stock:0", "1B", "2B", "stock:0", "editor.insert", "3B")
    player.reads("4 of 24 cards")

    later = player.another_tab()
    player.page.close()
    box = later.open("editor").page.get_by_label("Or paste a code")
    expect(box).to_have_value("52:10G......./......../........,stock=3B1B2B")
    later.tap("65", "undo")
    expect(box).to_have_value(code)

    box.fill("3R 3G 3")
    later.open("editor")
    box.click()
    later.page.keyboard.type("B")
    expect(box).to_have_value("3R 3G 3B")


def test_the_editor_opens_a_draft_of_release_0_1(visit, server):
    player = visit(server).open("learn")
    player.page.evaluate("sessionStorage['opencards.editor'] = '65:3R3G./..3B'")
    player.open("learn")
    player.open("editor").sees(opencards.parse("65:3R3G./..3B"))


@pytest.mark.parametrize("finger", [False, True])
def test_the_second_half_of_a_double_tap_hits_nothing(visit, server, finger):
    """The first two cards of this stock have no free home, so the same button comes up twice."""
    player = visit(server, has_touch=finger).open(
        "play/52:2R20Y20G20R20B10Y2Y./1R1Y10G10B10R1G..,stock=2B2G1B"
    )
    box = player.control("toHand").bounding_box()
    point = box["x"] + 20, box["y"] + 20
    if finger:
        touch, now = player.page.context.new_cdp_session(player.page), time.time()
        for n, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [dict(zip("xy", point, strict=True))] * (kind == "touchStart")
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + n / 20}
            )
    else:
        player.page.mouse.dblclick(*point)
    expect(player.page.locator(".counts")).to_contain_text("Moves: 1")
    player.tap("undo")
    expect(player.page.locator(".counts")).to_contain_text("Moves: 0")


def test_a_double_tap_on_a_home_places_the_card_and_is_not_refused(visit, server):
    player = visit(server).open("play/52:10G.10R.10B1G10Y1R,stock=1Y1B")
    player.control("b1").dblclick()
    assert player.text(".message").strip() == "Now lift one of the astray neighbours."


def test_a_double_tap_on_undo_undoes_twice(visit, site):
    puzzle, player = daily(TODAY, 65, method="luck"), visit(site).open("daily/65")
    player.play(puzzle.position, puzzle.moves[:2])
    player.control("undo").dblclick()
    player.sees(puzzle.position)


def test_yesterdays_unfinished_game_is_offered_and_its_stake_is_named(visit, site):
    puzzle, player = daily(TODAY, 65, method="luck"), visit(site).open("daily/65")
    middle = player.play(puzzle.position, puzzle.moves[:1])
    player.set_clock("2027-03-03T00:05:00Z")
    player.open().tap("today.continue", "solution")
    player.reads("will not count towards your streak")
    player.sees(middle)
    player.tap("reveal", "close")
    assert player.open().page.locator(".unfinished").count() == 0


def test_a_new_export_is_picked_up(visit, site):
    player = visit(site)
    stale = player.page.request.get(f"{site}config.json").json()
    stale |= {"last": "2027-03-01", "days": [["2027-03-01", "2027-03-01"]]}
    player.page.route("**/config.json", lambda route: route.fulfill(json=stale))
    expect(player.open().page.locator("h1")).to_have_text("No puzzle for today yet")
    player.page.unroute("**/config.json")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.page.locator("h1")).to_contain_text("Today\u2019s puzzles")


def test_unfinished_games_are_listed_and_a_failed_download_says_so(visit, server):
    player = visit(server)
    first, second = (
        settled(player.open(f"play/{code}"))["id"]
        for code in (opencards.deal(4, 1).code, duel(48, ["s2R..n20G...."]))
    )
    player.open("new").tap(second, "resign", "resign.yes")
    player.page.route("**/record", lambda route: route.fulfill(status=410, json={"error": "gone"}))
    player.tap("record")
    player.reads("The record was not downloaded")
    player.forgive_refusals(410)
    expect(player.open("new").control(first)).to_contain_text("Short-deck battle")
    assert player.page.locator(f'[data-key="{second}"]').count() == 0
    expect(player.open("games").control(second)).to_contain_text("Replay")
    player.tap(second)
    player.reads("Move 1 of 1")
