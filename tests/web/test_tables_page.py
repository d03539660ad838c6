"""Games that the server keeps, played in Chromium."""

import json
import random
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import opencards
from opencards.play.game_record import Game
from opencards.web.refusals import REASONS
from opencards.web.tables import offers
from puzzles.language import catalogue
from tests.web.conftest import PATIENCE
from tests.web.test_tables_api import HOMES, LINE, duel

AT_REST = 'main:not([aria-busy]) .served[data-waiting="false"]:not([aria-busy])'
# Playwright's own waiting polls, which over a whole game takes longer than the play.
APPEARS = """([selector, patience]) => new Promise((resolve, reject) => {
  const look = () => document.querySelector(selector) && resolve(observer.disconnect());
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(reject, patience, `no ${selector}`);
  look();
})"""


@pytest.fixture(autouse=True)
def short_hints(monkeypatch):
    monkeypatch.setattr("opencards.web.table_routes.HINT_SECONDS", 0.1)


def settled(player):
    """The server's state, once the page waits for a person."""
    player.page.evaluate(APPEARS, [AT_REST, PATIENCE])
    return player.page.request.get(player.page.url.replace("#/table", "api/tables")).json()


def seed_deals(player, seed):
    def seeded(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"seed": seed}))

    player.page.route("**/api/tables", seeded, times=1)


def click_move(player, state, move):
    if "take" in move:
        player.tap_quickly(move["to"] or "takeLine")
        if chosen := player.marked("chosen"):
            player.tap_quickly(*sorted(chosen ^ set(move["take"])), "take")
    elif "from" in move:
        player.tap_quickly(*([move["from"], move["to"]] if move["from"] else ["pass"]))
    elif state["game"] == 65:
        player.tap_quickly(move["turn"] or "leave")
    else:
        hand, target = state["hands"][state["turn"]], move.get("to") or move.get("lift_to")
        if move.get("card") in hand and target:
            player.tap_quickly(f"hand{state['turn']}:{hand.index(move['card'])}")
        player.tap_quickly(target or "toHand")
        if sum(each | {"turn": None} == move | {"turn": None} for each in state["moves"]) > 1:
            player.tap_quickly(move["turn"])


def next_move(state, chance):
    """The king walks into danger, and other cards land on what they can, so that a game is soon over."""

    def appeal(move):
        if "take" in move or not move.get("from"):
            return "take" in move
        ahead = (int(move["to"][1]) - int(move["from"][1])) * (1 - 2 * state["turn"])
        if state["cells"][move["from"]][0]["down"]:
            return 99 * ahead
        target = state["cells"].get(move["to"])
        return 999 if target and target[0]["down"] else 9 * bool(target) + ahead

    return max(chance.sample(state["moves"], len(state["moves"])), key=appeal)


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        (65, {"players": "1", "size": "4x4", "removal": "optional"}),
        (65, {"players": "3", "size": "4x4", "seat1": "human", "seat2": "greedy"}),
        (52, {"size": "8x2", "face": "stock"}),
        (52, {"size": "8x2", "chain": "yes", "scoring": "values-with-zeros"}),
        (1, {"seat1": "bot2", "decoys": "yes", "range": "any"}),
        (4, {"seat1": "human", "range": "any", "kings": "capture"}),
        (18, {"seat0": "bot2", "seat1": "human", "range": "any", "overlay": "both"}),
        (48, {"seat1": "bot2", "giveaway": "yes"}),
    ],
)
def test_a_game_by_clicking_with_a_hint_an_undo_and_a_reload(visit, server, game, choices):
    player, chance = visit(server), random.Random(1)
    seed_deals(player, 3)
    player.open("new").tap(f"game{game}")
    for key, value in choices.items():
        player.control(key).select_option(value)
    player.tap("setup.start")
    state, start = settled(player), player.cards()
    assert all(state["options"].get(key, value) == value for key, value in choices.items())

    player.tap("hint")
    expect(player.page.locator(".advice p")).to_have_text(re.compile(r"^(Move|Put|Turn over) [\w ]+\."))
    assert player.marked("hinted")
    click_move(player, state, state["moves"][0])
    assert settled(player)["made"] > state["made"]
    after = player.cards()
    player.page.reload()
    settled(player)
    assert player.cards() == after != start
    if state["options"].get("face") == "down":
        expect(player.control("undo")).to_be_disabled()
    else:
        player.tap("undo")
        settled(player)
        assert player.cards() == start
    state = settled(player)

    while state["outcome"] == "playing":
        click_move(player, state, move := next_move(state, chance))
        state = settled(player)
        assert state["recent"][0]["move"] == move
        assert player.cards().keys() == {cell for cell, stack in state["cells"].items() if stack[0]["card"]}
    expect(player.page.locator(".verdict")).to_be_visible()
    assert player.page.locator(".seats .winner").count() == len(state["winners"]) * (len(state["seats"]) > 1)
    with player.page.expect_download() as download:
        player.tap("record")
    assert len(Game.from_json(json.loads(download.value.path().read_text())).moves) == state["made"]
    assert player.page.evaluate("JSON.parse(localStorage.opencards)")["tables"][state["id"]]["isOver"]
    player.tap("again")
    expect(player.page.locator('.served[data-result="playing"]')).to_be_visible()


def test_a_code_opens_and_leaves_the_address(visit, server):
    player = visit(server, reduced_motion="no-preference")
    player.open(f"play/{quote(duel(4, ['s2Rn30Rn20G.....']))}")
    assert re.search("#/table/[0-9a-f]{32}$", player.page.url)
    expect(player.control("b1")).to_have_accessible_name("b1, red 3, North, yellow cell")
    player.tap("a1")
    assert player.marked("target") == {"a2", "b2"}
    player.tap("b1")
    player.reads("does not beat")
    player.forgive_refusals()
    player.drag("h2", "h3")
    reply = settled(player)["recent"][1]["move"]
    assert player.marked("last") == set(reply.values())
    expect(player.page.locator(".log li").first).to_contain_text(f"from {reply['from']} to {reply['to']}")


def test_closed_games_by_keyboard_and_by_dragging(visit, server):
    player = visit(server).open("play/65:3R3G.x7Y/x8Y5Bx3Bx1R,face=down")
    player.control("b1").focus()
    player.page.keyboard.press("ArrowRight")
    player.page.keyboard.press("Enter")
    player.reads("It makes a line on any lit cell")
    player.drag("c1", "c2")
    settled(player)
    assert player.cards() == {"b1": "blue 5"}
    player.page.keyboard.press("u")
    player.reads("You turned")

    player.open(f"play/{HOMES}").drag("stock:0", "b1")
    assert player.marked("movable") == {"a1", "c1"}
    player.tap("a1")
    player.reads("You lifted")
    player.drag("a1", "f1")
    settled(player)
    assert player.cards() == {"b1": "yellow 1", "f1": "green 1"}


def test_leaving_passing_and_resigning(visit, server):
    player = visit(server).open("setup/65")
    player.control("seat1").select_option("human")
    player.control("code").fill(f"{LINE},turned=a2,players=2,removal=optional")
    player.tap("setup.start", "leave")
    player.reads("Player 2 to move")
    assert settled(player)["recent"][0]["move"] == {"turn": None}

    hemmed_in = duel(48, ["s2Rn30G......", "n30Bn40Y......", "...n20G...."], ",suits=YYGBBGYR")
    player.open(f"play/{hemmed_in}").tap("pass")
    assert settled(player)["recent"][0]["move"] == {"from": None, "to": None}

    player.open(f"play/{duel(48, ['s2R..n20G+s4B....'])}").tap("d1")
    expect(player.message.get_by_role("img").last).to_have_accessible_name("blue 4")
    expect(player.message.locator("small")).to_have_text(["North", "South"])
    player.tap("resign", "resign.yes")
    player.reads("North wins")


def test_the_page_says_that_it_waits_and_recovers_from_a_lost_request(visit, server):
    player, held = visit(server), []
    player.page.route("**/computer", lambda route: held.append(route), times=1)
    player.open(f"play/{opencards.deal(4, 1).code}").tap("a2", "a3")
    player.reads("Still working")
    held[0].fulfill(status=503, json={"error": "busy"})
    player.reads("The server is busy")
    player.forgive_refusals(503)
    player.tap("retry")
    assert settled(player)["made"] == 2


def test_a_game_that_has_gone_and_a_bad_setup_are_explained_in_russian(visit, server):
    player = visit(server, locale="ru-RU").open("table/0123")
    expect(player.page.locator("h1")).to_have_text("Этой партии больше нет")
    player.forgive_refusals(410)
    player.open("setup/4").control("equal").select_option("none")
    player.tap("setup.start")
    expect(player.page.get_by_role("alert")).to_contain_text("разрешите бить королям")
    player.forgive_refusals()
    for position in (opencards.deal(52, 1, players="8"), opencards.deal(1, 1, decoys="yes")):
        page = player.open(f"play/{position.code}").page
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert not re.search("[A-Za-z]{4}", page.locator("main").inner_text().replace("Enter", ""))


@pytest.mark.slow
def test_captures_are_explained_and_announced_and_every_move_can_be_replayed(visit, server):
    rows = f"nx1B.nx1Y...../.s5R....../......../..n8Rn6G..../.s3Rs3G...../{'......../' * 2}sx1Rsx1G......"
    player = visit(server).open("setup/1")
    player.control("seat1").select_option("human")
    player.control("code").fill("65:3R3G3B")
    player.tap("setup.start")
    expect(player.page.get_by_role("alert")).to_contain_text("every card is face up")
    player.control("code").fill(f"1:{rows},decoys=yes")
    player.tap("setup.start")
    settled(player)
    start = player.cards()
    player.tap("b4", "c5")
    player.reads("a lower card never captures a higher one")
    player.tap("c4", "c5")
    player.reads("only on a green cell, and this is a yellow cell")
    player.forgive_refusals()
    for cells, news in (("b7 c8", "South captures the decoy"), ("c5 b4", "North captures")):
        player.tap_quickly(*cells.split())
        player.reads(news)
    now = player.cards()

    player.page.locator(".log button").last.click()
    player.reads("Move 1 of 2")
    assert player.cards() == start
    player.tap("next")
    player.reads("Move 2 of 2")
    player.page.reload()
    player.reads("Move 2 of 2")
    player.tap("close")
    state = settled(player)
    assert player.cards() == now

    elsewhere = {"revision": state["revision"]}  # No tab makes this request, so none tells of it.
    player.page.request.post(f"{server}api/tables/{state['id']}/undo", data=elsewhere)
    player.tap_quickly("a1", "a2")
    player.reads("moved on in another window")
    player.forgive_refusals(409)
    expect(player.page.locator(".log li")).to_have_count(1)

    player.tap("howToPlay")
    expect(player.page.locator('[data-example="lower"]')).to_contain_text("Not allowed")
    expect(player.open("setup/1").control("seat1")).to_have_value("human")
    player.tap("usual")
    expect(player.open("setup/1").control("seat1")).to_have_value("bot3")


def test_two_tabs_follow_one_game(phone, server):
    first = phone(server).open(f"play/{duel(48, ['s2R..n20G....', '......s1Bn30B'])}")
    second = first.another_tab().load(first.evaluate("() => location.hash"))
    first.tap("a1", "d1")
    for tab in (second, first):
        tab.reads("North: ", ".log")
        tab.reads("from a1 to d1", ".log")
        tab.page.wait_for_selector(AT_REST)
    first.forgive_refusals(409)  # If the computer is slow, both tabs ask for its move.
    assert first.cards() == second.cards()
    second.tap("undo")
    for tab in (second, first):
        tab.page.wait_for_selector(AT_REST + '[data-made="0"]')
    first.tap("hint")
    first.reads("Move ", ".advice p")
    second.tap("resign", "resign.yes")
    first.reads("South resigned")
    assert "Move " not in first.text(".message")


def test_the_seats_follow_a_pasted_code(visit, server):
    player = visit(server)
    for game, code, seats in [
        (65, f"{LINE},players=3,turn=2", ["sampler", "human", "sampler"]),
        (65, f"{LINE},shortest-line=4", ["human"]),
        (4, opencards.deal(4, 1).code + ",turn=2", ["bot3", "human"]),
    ]:
        player.open(f"setup/{game}").control("code").fill(code)
        expect(player.page.locator(".form")).to_contain_text("Everybody plays at this one device")
        player.tap("setup.start")
        assert (settled(player)["seats"], settled(player)["made"]) == (seats, 0)
    expect(player.open("setup/65").control("players")).to_have_value("2")
    player.control("code").fill(f"{LINE},shortest-line=4")
    expect(player.page.locator(".form .changed")).to_have_text("Cards in the shortest line: 4")
    expect(player.page.locator(".brief")).to_contain_text("A line is four or more cards")


def test_a_finished_game_is_listed_to_replay_and_share(visit, server):
    player = visit(server, permissions=["clipboard-read", "clipboard-write"])
    over = settled(player.open(f"play/{opencards.deal(48, 1).code}"))["id"]
    player.tap("resign", "resign.yes")
    player.reads("South resigned")
    begun = settled(player.open(f"play/{HOMES}"))["id"]
    rows = player.open("games").page.locator(".game")
    expect(rows).to_contain_text([re.compile("Blind homes.*Continue"), re.compile("Stacks.*Replay")])
    player.tap(f"share/{over}")
    expect(rows.last).to_contain_text("The link is copied")
    assert player.page.evaluate("navigator.clipboard.readText()") == f"{server}#/table/{over}"
    player.tap(over)
    player.reads("South: resign")
    player.open("games").tap(begun)
    player.reads("You drew")


def test_every_choice_and_reason_has_words():
    needed = {f"why.{reason.split()[0]}" for reason in REASONS.values()}
    for offer in offers():
        needed |= {f"player.{level}" for level in offer["levels"]}
        for option in offer["options"]:
            key = f"rule.{option['name']}"
            parts = {part for value in option["values"] or ["usual"] for part in value.split("+")}
            needed |= {key, *(f"{key}.{part}" for part in parts if option["name"] != "shortest-line")}
    assert {f"page.{key}" for key in needed} | REASONS.keys() <= catalogue("en").keys()


def test_the_static_site_leaves_them_out(visit, site):
    expect(visit(site).open("setup/1").page.locator("h1")).to_have_text("Not on this site")
