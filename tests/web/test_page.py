"""The rest of the page in Chromium: gestures, refusals, tutorials, the editor and the languages."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import opencards
from generators.generate import generate
from opencards.web.page import STATIC
from puzzles.cards import SUITS
from puzzles.language import FIELD, LANGUAGES, catalogue, say, translated
from tests.support.positions import MIXES_65, rich_boards

# Every row is a run, and every column has one value.
RICH = "65:" + "/".join("".join(f"{value}{suit}" for value in range(1, 9)) for suit in SUITS * 2)


def test_targets_light_up_and_an_illegal_move_says_why(visit, server):
    player = visit(server).open("play/65:3R3G.8Y/..3B.")
    player.tap("c1")
    assert player.marked("target") == {"c2"}
    player.tap("a1")
    player.reads("no two others line up with a1")
    player.drag("d2", "c2")
    player.reads("makes no line on c2")
    player.drag("c1", "a2")
    player.reads("There is a card on a2 already")
    player.drag("c1", "c2")
    assert player.cards() == {"d2": "yellow 8"}

    player.open("play/52:10G.10R.10B1G10Y1R,stock=1Y1B").tap("d1")
    player.reads("are b1 and g1")
    player.tap("stock:1")
    player.reads("drawn in order")
    player.drag("stock:0", "b1")
    assert player.marked("movable") == {"a1", "c1"}
    player.tap("e1")
    player.reads("That card is home")
    player.drag("c1", "a1")
    player.reads("There is a card on a1 already")
    player.tap("undo")
    assert "b1" not in player.cards()
    player.tap("b1")
    player.control("a1").drag_to(player.page.get_by_role("group", name="Hand"), steps=9)
    expect(player.control("hand:0")).to_have_accessible_name("Hand 1, green 1")


def test_the_player_chooses_among_astronomically_many_clusters(visit, server):
    player = visit(server).open(f"play/{RICH}")
    player.tap("d8", "takeLine")
    assert len(player.marked("chosen")) == 64
    player.tap("a1", "h8", "take")
    assert set(player.cards()) == {"a1", "h8"}

    player.open("play/65:4R4G../..../2B6B8B4B").tap("b1", "b1", "b1")
    player.reads("not a line")
    assert player.page.locator(".option").count() == 3
    player.page.locator(".option", has_text=re.compile("^268$")).click()
    player.tap("take")
    assert set(player.cards()) == {"a3", "b3", "d1"}


def test_sorted_decks_get_an_answer(visit, server):
    player = visit(server)
    for number, options in enumerate(MIXES_65[1::2]):
        position = rich_boards(options)[number]
        player.open(f"play/{position.code}").tap("check")
        player.reads("can still be won")
        player.tap("hint")
        player.see_the_move()
        expect(player.page.locator(".spot.hinted").first).to_be_visible()
        player.play(position, [next(position.legal_moves())])
    player.open(f"editor/{position.code}").tap("editor.solve")
    player.reads("This deal can be won")


def test_rule_options_can_be_played(visit, server):
    player = visit(server)
    chained = (opencards.deal(52, seed, size="8x2", chain=True) for seed in range(100))
    results = [next(r for r in map(opencards.solve, chained) if any(len(move.lifts) > 1 for move in r.moves))]
    results.append(opencards.solve(opencards.parse("65:6R1G6B/6Y..,overlay=yes")))
    for result in results:
        player.open(f"play/{result.code}").play(result.position, result.moves)
        expect(player.page.get_by_role("dialog")).to_be_visible()


def test_a_game_by_keyboard_alone(visit, server):
    player = visit(server).open("play/65:3R3G./..3B")
    keys = player.page.keyboard
    for _ in range(12):
        if not player.page.locator(".spot:focus").count():
            keys.press("Tab")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter", "ArrowUp"):
        keys.press(key)
    expect(player.page.locator(":focus")).to_have_attribute("aria-label", "c2, empty, the card can go here")
    keys.press("Space")
    expect(player.page.get_by_role("dialog")).to_be_visible()
    keys.press("Escape")
    keys.press("u")
    assert len(player.cards()) == 3


def test_a_new_puzzle_of_a_grade(visit, server):
    player = visit(server)
    player.page.add_init_script("Math.random = () => 0.5")
    player.open("new/52")
    player.tap("easy")
    expect(player.page.locator(".heading")).to_contain_text("No. 500000000")
    player.sees(next(generate(52, "easy", seed=500_000_000, method="logic")).position)
    expect(player.page.locator(".heading")).not_to_contain_text("by luck")

    # A link that names no method keeps the puzzle that it has always had.
    player.open("puzzle/52/easy/7").sees(next(generate(52, "easy", seed=7, method="luck")).position)
    expect(player.page.locator(".heading")).to_contain_text("Easy by luck")


def test_a_deal_clicked_into_the_editor(visit, server):
    player = visit(server).open("editor")
    player.tap("3R", "3G", "editor.gap", "8Y", "c1", "3B", "editor.solve")
    player.reads("on d8 can be in no line")
    assert player.marked("stuck") == {"d8"}
    player.open("editor").tap("d8", "editor.gap", "editor.solve")
    player.reads("This deal can be won")
    expect(player.page.locator(".steps li")).to_contain_text(["from c1 to c8"])
    player.tap("next")
    assert player.cards() == {}

    player.tap("close", "52")
    player.control("ranks").select_option("1")
    player.tap("1G", "1R", "1B", "1Y", "1Y", "editor.solve")
    player.reads("3 cards are missing")
    expect(player.control("1Y")).to_be_disabled()
    player.tap("1B", "1G", "1R", "editor.play")
    player.reads("You drew")
    assert player.page.url.endswith("#/play/52:10G.10R.10B.10Y.,stock=1Y1B1G1R")


def test_a_deal_pasted_into_the_editor(visit, server):
    player = visit(server).open("editor")
    box = player.page.get_by_label("Or paste a code")
    box.fill("3R 3G .\n.  .  3Q")
    player.tap("editor.read")
    expect(player.page.get_by_role("alert")).to_contain_text("line 2")
    player.forgive_refusals()

    box.fill("game: 52\nstock: 1Y\n10G . 10R 1B 10B 1G 10Y 1R")
    player.tap("editor.read")
    player.reads("can be lifted only from")
    assert (player.marked("stuck"), player.marked("lifter")) == ({"a1", "c1"}, {"b1"})


def test_markup_in_a_code_stays_text(visit, server):
    player = visit(server).open("play/" + quote("65:3R,<img><b>x</b>"))
    expect(player.page.locator(".detail")).to_contain_text("<img><b>x</b>")
    assert player.page.locator("main b, main img").count() == 0
    player.forgive_refusals()


def test_every_view_fits_a_phone_in_russian(visit, server):
    player = visit(server, locale="ru-RU", color_scheme="dark")
    routes = ["", "daily/65", "daily/52", "archive", "learn/65/4", "learn/52/3", "new", "editor", "no-such"]
    routes += ["statistics", "learn/65/12", "learn/52/home", "games", "easy/52", "archive/easy/65"]
    routes += [f"setup/{game}" for game in (65, 52, 1, 4, 18, 48)]
    for route in [*routes, f"play/{RICH}", f"editor/{opencards.deal(52, 1).code}"]:
        page = player.open(route).page
        assert page.evaluate("document.documentElement.scrollWidth") == 360, route
        assert not re.search(r"\b(?!Enter|Safari)[A-Za-z]{4}", page.locator("main").inner_text()), route
    assert page.locator("html").get_attribute("data-theme") == "dark"
    player.tap("theme")
    assert player.open("").page.locator("html").get_attribute("data-theme") == "light"


def test_every_key_in_the_scripts_has_a_text():
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    used = re.findall(r'\b(?:t|phrase|button|link)\("([\w.]+)"', source)
    used += re.findall(
        r'"((?:backup|games|illegal|prompt|advice|error|storage|step|ask|why|did|end|tally|turn)\.\w+)"',
        source,
    )
    assert len(used) > 100
    assert {f"page.{key}" for key in used} - catalogue("en").keys() == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_renders_every_message_as_python_does(visit, site, lang):
    def sample(forms, count):
        """A value that suits every form in which a template shows it."""
        if forms & {"and", "or", "row", "commas"}:
            return ["a1", say("words.line", line=2), "{c3}"][: count % 4]
        if any(form and form[0] != "@" for form in forms):
            return count
        if table := max(forms)[1:]:
            return next((key.split(".")[-1] for key in texts if key.startswith(f"{table}.")), "none")
        return ["7Y", say("words.moves", count=count), ["x", "y", "z"]][count % 3]

    texts, messages = catalogue(lang), []
    for key, template in catalogue("en").items():
        fields = FIELD.findall(template + texts[key])
        forms = {name: {form for other, form in fields if other == name} for name, _ in fields}
        for count in (1, 2, 11, 21, 1021):
            messages.append(say(key, **{name: sample(forms[name], count) for name in forms}))
    render = """async (messages) => {
      const { told } = await import("./static/board/card.js");
      const { h } = await import("./static/dom.js");
      return JSON.parse(messages).map((message) => h("p", {}, told(message)).textContent);
    }"""
    shown = (
        visit(site, locale=lang)
        .open()
        .page.evaluate(render, json.dumps([each.to_json() for each in messages]))
    )
    assert shown == [translated(message, lang).replace("7Y", "7") for message in messages]


def test_a_finger_can_drag(visit, server):
    player = visit(server, has_touch=True, is_mobile=True).open("play/65:3R3G.8Y/..3B.")
    touch = player.page.context.new_cdp_session(player.page)
    start, end = (player.control(cell).bounding_box() for cell in ("c1", "c2"))
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {axis: 30 + start[axis] + share * (end[axis] - start[axis]) for axis in "xy"}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    player.reads("No moves are left")


def test_a_language_that_does_not_load_leaves_words_on_the_page(visit, site):
    player = visit(site)
    player.page.route("**/ru.json", lambda route: route.fulfill(status=503))
    player.open("learn").tap("language")
    expect(player.page.locator("main:not([aria-busy]) h1")).to_have_text("Take a line")
    player.page.reload()
    expect(player.page.get_by_role("alert")).to_contain_text("did not load")
    player.forgive_refusals(503)
