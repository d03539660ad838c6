"""The companion for real cards, on a phone and through its routes."""

import pytest
from playwright.sync_api import expect

import opencards
from opencards.play.game_record import Game
from puzzles.games.unknown_cards import cards_by_spot
from tests.web.conftest import PATIENCE
from tests.web.test_tables_api import api, ask, opened, short_hints  # noqa: F401
from tests.web.test_tables_page import APPEARS

AT_REST = "main:not([aria-busy]) .served:not([aria-busy]) .message:not(.waiting)"
SMALL = "52:10B.10R.10Y.10G.,face=stock"


def faces_of(position):
    return {spot: str(card._replace(zero=False)) for spot, card in cards_by_spot(position).items()}


def tap(player, *keys):
    """These are not counted as clicks in one place, so none is taken for half of a double tap."""
    for key in keys:
        player.control(key).dispatch_event("click")
        player.page.evaluate(APPEARS, [AT_REST, PATIENCE])


def table_of(player, route=""):
    return player.page.request.get(player.page.url.replace("#/table", "api/tables") + route).json()


def fits_the_screen(player):
    box, page = player.message.bounding_box(), player.page
    top = page.locator(".frame").bounding_box()["y"]
    return top >= 0 and box["y"] + box["height"] <= 700 and page.evaluate("document.body.scrollWidth") <= 360


def play_out(player, real):
    """Follow the advice, and check that the page shows what lies on the real table."""
    while (state := table_of(player))["outcome"] == "playing":
        assert fits_the_screen(player)
        tap(player, faces_of(real)[spot] if (spot := state["real"]["needed"]) else "real.done")
    record = table_of(player, "/record")
    end = real.replay(Game.from_json(record).moves)[-1]
    player.sees(end)
    assert (end.outcome, list(end.scores)) == (state["outcome"], state["scores"])
    assert opencards.verify(record).valid


@pytest.mark.slow
def test_a_whole_deal_is_played_on_a_phone_with_a_mistyped_card_corrected(visit, server):
    real = opencards.deal(52, 6355, face="stock", end="stock")
    faces = faces_of(real)
    layout = [faces[cell] for rank in "87654321" for file in "abcdefgh" if (cell := file + rank) in faces]
    player = visit(server).open("new")
    player.tap("real52")
    player.reads("0 of 32 cards")
    player.tap_quickly(*layout[:9], layout[0])  # A card that lies on the board already is not taken.
    player.page.reload()
    player.reads("9 of 32 cards")
    player.tap_quickly(*layout[9:], "editor.play")
    player.reads("Draw card 1 of the stock")
    player.sees(real)

    assert [faces[place] for place in (1, 2, 3, 4)] == ["8G", "1Y", "3G", "4R"]
    player.control("8G").dblclick()  # The second click lands where Done appears.
    player.reads("A win is still possible. With best play the chance of a win is")
    player.reads("put 8 on c8, then lift")
    assert {"c8", "stock:0"} <= player.marked("hinted")
    tap(player, "c8", "c7", "d1")  # Any other legal move may be made.
    tap(player, "1Y", "real.done", "4R", "real.done")  # The third card was really 3G.
    tap(player, "4R")
    player.reads("No unseen 4 is left")
    tap(player, "real.correct")
    assert player.marked("selected") == {"drawn:2"}
    tap(player, "3G")
    expect(player.page.locator(".news")).to_contain_text(
        "Corrected: 3 as card 3 of the stock, not 4. 1 move was taken back"
    )
    player.page.reload()
    player.reads("put 3 on f3")
    play_out(player, real)
    player.reads("Enter a new layout")


@pytest.mark.slow
def test_closed_game_65_is_played_with_ordinary_packs_in_russian(visit, server):
    real = opencards.deal(65, 3, face="down", size="4x4")
    player = visit(server, locale="ru").open("new")
    player.tap("real65")
    player.control("size").select_option("4x4")
    player.tap("setup.start")
    player.page.wait_for_selector(AT_REST)
    tap(player, "b2")
    player.reads("Какая это карта?")
    player.page.reload()
    player.reads("Какая это карта?")
    tap(player, "1G")
    player.tap("ordinary")
    expect(player.control("b2")).to_have_text("A")
    assert "трефовая" in player.control("b2").get_attribute("aria-label")
    player.tap("ordinary")
    expect(player.control("b2")).to_have_text("1")
    player.page.evaluate("scrollTo(0, 0)")
    tap(player, "real.correct", faces_of(real)["b2"])
    expect(player.page.locator(".news")).to_contain_text("Исправлено")
    player.sees = lambda position: None  # It reads the English labels.
    play_out(player, real)


def test_a_layout_with_no_stock_is_offered_to_real_cards_and_reviewed(visit, server):
    player = visit(server).open("editor/52:10B.10R.10Y.10G.,stock=1R1Y1G1B")
    player.tap("editor.clear", "1B", "1R", "1Y", "1G", "editor.solve", "editor.unseen", "editor.play")
    player.reads("Draw card 1 of the stock")
    tap(player, "1G", "real.done", "review")
    player.reads("no move was at fault")


def test_a_layout_that_is_pasted_into_the_usual_editor_is_played_with_real_cards(visit, server):
    player = visit(server).open("editor")
    player.page.fill("#deal", SMALL)
    player.tap("editor.read")
    player.reads("Draw card 1 of the stock")


def test_cards_are_named_corrected_and_taken_back(api):  # noqa: F811
    state = opened(api, position=SMALL)
    assert (state["real"]["needed"], state["real"]["unseen"]) == (1, ["1R", "1Y", "1G", "1B"])
    for action, body, cause in [
        ("hint", {}, "first name the card"),
        ("card", {"spot": 2, "card": "1G"}, "no card has been given as card 2"),
        ("card", {"spot": "z9", "card": "1G"}, "no card has been given"),
        ("card", {"spot": 1, "card": "5G"}, "5G"),
        ("card", {"spot": 1, "card": "<b>"}, "unknown card"),
        ("undo", {}, "no move to undo"),
    ]:
        refusal = ask(api, state, action, **body)
        assert (refusal.status_code, cause in refusal.json()["error"]) == (400, True), refusal.text
    state = ask(api, state, "card", spot=1, card="1G").json()
    assert ask(api, state | {"revision": 0}, "card", spot=1, card="1R").status_code == 409
    state = ask(api, state, "move", move=ask(api, state, "hint").json()["whole"]).json()
    assert (state["made"], state["real"]["needed"]) == (2, 2)
    state = ask(api, state, "card", spot="a1", card="1R").json()  # Two cards of the layout change places.
    assert [state["real"]["dealt"][cell] for cell in ("a1", "c1")] == ["10R", "10B"]
    while state["can_undo"]:
        state = ask(api, state, "undo").json()
    assert (state["made"], state["real"]["named"]) == (0, [])


def test_the_computers_move_waits_for_its_card(api):  # noqa: F811
    state = opened(api, game=65, size="3x3", seats=["greedy", "human"], real=True)
    state = ask(api, state, "computer").json()
    assert (state["made"], ask(api, state, "computer").status_code) == (0, 400)
    state = ask(api, state, "card", spot=(cell := state["real"]["needed"]), card="7B").json()
    assert (state["made"], state["cells"][cell][0]["card"]) == (1, "7B")


def test_a_deal_of_the_servers_takes_no_card_and_gives_no_review(api):  # noqa: F811
    state = opened(api, game=52, size="8x2")
    assert state["real"] is None
    for refusal in ask(api, state, "card", spot=2, card="1R"), ask(api, state, "review"):
        assert "only for a game with real cards" in refusal.json()["error"]
