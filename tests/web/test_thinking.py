"""What helps a player think, in Chromium: hints, reviews, pencil marks, lessons and a phone's screen."""

import re

import pytest
from playwright.sync_api import expect

import opencards
from puzzles.board import CELL_NAMES

pytestmark = pytest.mark.slow

NEEDED = "main :is(.frame, .message, .picker, .cursor, .selected, [data-key='editor.solve'])"
HIDDEN = """(needed) => [...document.querySelectorAll(needed)]
  .filter((each) => {
    const { top, bottom, left, right } = each.getBoundingClientRect();
    return top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
  }).map((each) => each.className)"""


def test_a_hint_under_chain_stays_and_shows_one_lift_at_a_time(visit, server):
    deals = (opencards.deal(52, seed, size="8x2", chain=True) for seed in range(100))
    start, move = next((p, m) for p in deals if (m := opencards.hint(p, level=3).move) and len(m.lifts) > 2)
    data = move.to_json()
    player = visit(server).open(f"play/{start.code}")
    player.tap("hint")
    player.see_the_move()
    player.tap(data["to"])
    for lift in [data, *data["chain"]]:
        player.reads(f"from {lift['lift']}")
        assert player.marked("hinted") == {lift["lift"], lift["lift_to"]} - {None}
        player.tap(lift["lift"])
        if lift["lift"] in player.marked("selected"):
            player.tap(lift["lift_to"])
    player.sees(start.play(move))


def test_pencil_marks_and_times(visit, server):
    def labelled(words):
        labels = player.page.locator(".grid .spot").evaluate_all("all => all.map(each => each.ariaLabel)")
        return {label[:2]: found[1] for label in labels if (found := re.search(words + r" (\w+)", label))}

    route = "play/65:4R4G../..../2B6B8B4B"
    player = visit(server).open(route)
    player.tap("pencil", "a1", "b1", "d1", "groupB", "d1", "a3", "a3", "pencil.erase")
    assert labelled("group") == {}
    player.tap("pencil.restore", "pencil.done")
    player.open(route)
    assert labelled("group") == {"a1": "A", "b1": "A", "d1": "B"}

    start = opencards.parse("52:.20R.10Y.20B.10G/20G.10B.10R.20Y.,stock=2Y2G2B1Y1B1G1R2R")
    player.open(f"play/{start.code}").tap("pencil", "a1", "b1", "b1", "c1", "pencil.done")
    assert labelled("paired with") == {"b1": "c1", "c1": "b1"}
    assert labelled("time") == {CELL_NAMES[cell]: str(time) for cell, time in start.times.items()}


def test_turns_with_no_choice_play_themselves_and_undo_passes_over_them(visit, server):
    start = opencards.parse("52:10G.10R.10B1G10Y1R,stock=1Y1B")
    player = visit(server).open(f"play/{start.code}")
    player.tap("auto")
    player.play(start, opencards.solve(start).moves[:1])
    expect(player.page.get_by_role("dialog")).to_be_visible()
    player.page.keyboard.press("Escape")
    player.tap("undo")
    player.sees(start)


def test_the_editor_reasons_out_a_lost_deal_and_points_at_a_mistake(visit, server):
    deals = (opencards.deal(52, seed, size="8x3") for seed in range(100))
    start = next(deal for deal in deals if opencards.solve(deal).verdict == "unsolvable")
    explanation, best = opencards.explain(start), opencards.solve(start, best_score=True)
    player = visit(server).open(f"editor/{start.code}")
    player.tap("editor.solve")
    player.reads(f"The best score: {best.best_score} of 24")
    player.tap("editor.why")
    assert player.marked("noted") == set(explanation.to_json()["steps"][0]["cells"])
    player.tap("close", "editor.bestPlay", "next")
    player.open("editor").reads("Move 2 of")

    player.tap("close", "deal.sized")
    player.reads("24 of 24")
    player.tap("editor.solve")
    player.reads("This deal can be won")

    player.tap("close", "65", "language")
    player.page.get_by_label("Или вставьте").fill("3R 3G .\n.  .  3Q")
    player.tap("editor.read")
    expect(player.page.get_by_role("alert").locator("mark")).to_have_text("3Q")
    assert not re.search("[a-z]{3}", player.page.get_by_role("alert").inner_text())
    player.forgive_refusals()


@pytest.mark.parametrize(("width", "height"), [(360, 640), (390, 720)])
def test_the_board_and_what_is_needed_next_share_a_phones_screen(visit, server, width, height):
    player = visit(server, viewport={"width": width, "height": height}, locale="ru-RU")
    deals = [opencards.deal(game, 1, **options) for game in (65, 52) for options in ({}, {"face": "down"})]
    deals += [
        opencards.deal(52, 1, face="down", players="4"),
        *(opencards.deal(game, 1) for game in (1, 4, 18, 48)),
    ]
    routes = [f"play/{deal.code}" for deal in deals] + [f"editor/{deal.code}" for deal in deals[:3:2]]
    for route in routes:
        player.open(route)
        if route.startswith("editor/52"):
            player.tap("stock:30")
        player.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert player.page.evaluate(HIDDEN, NEEDED) == [], route
        assert player.control("a1").bounding_box()["width"] >= (32 if "editor" in route else 36) - 0.1, route
