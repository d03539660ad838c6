"""The editor and the viewer in Chromium: the rules in force, mistakes in pasted text, and the steps."""

import pytest
from playwright.sync_api import expect

import opencards
from opencards.web.tables import offers
from tests.web.test_tables_words import read

pytestmark = pytest.mark.slow

LAYOUT = "game: 52\n. 10Y . 20R . 20B . 10B\n20G . 10G . 20Y . 10R .\n"


def test_every_rule_in_force_stands_beside_the_verdict(visit, server):
    player = visit(server).open("editor/65:7R8G1B,crossing=single")
    rules = player.message.locator(".changed li")
    player.tap("editor.solve")
    player.reads("cannot be won")
    expect(rules).to_have_text(["One move takes: only one line"])
    player.control("wrap").select_option("yes")
    player.tap("editor.solve")
    player.reads("This deal can be won")
    expect(rules).to_have_text(["One move takes: only one line", "A run: may go round from 8 to 1"])

    player.tap("close", "editor.usual", "editor.clear", "1R", "2R", "3R")
    expect(rules).to_have_count(0)
    for name, value, words in (
        ("shortest-line", "4", "shortest line: 4"),
        ("lines", "value", "line: one value"),
    ):
        player.control(name).select_option(value)
        player.tap("editor.solve")
        player.reads("cannot be won")
        expect(rules).to_contain_text([words])
        player.tap("editor.usual")


def test_a_win_of_game_52_speaks_for_both_ends_of_play(visit, server):
    player = visit(server).open(f"editor/{opencards.deal(52, 58).code}")
    player.tap("editor.solve")
    player.reads("If play stops there, the deal is lost.")
    player.tap("close")
    player.control("end").select_option("stock")
    player.tap("editor.solve")
    player.reads("cannot be won")


def test_the_editor_offers_each_value_of_each_option(visit, server):
    player = visit(server).open("editor")
    for offer in offers()[:2]:
        player.tap(offer["game"])
        for option in offer["options"]:
            if option["values"] and option["name"] not in ("face", "scoring"):
                values = player.control(option["name"]).evaluate("(e) => [...e.options].map((o) => o.value)")
                assert values == option["values"]


def test_a_mistake_is_marked_where_it_is(visit, server):
    player = visit(server).open("editor")
    for text, marks in [
        ("# mine\n\n3R 3G\n4R 4G 4B\n5R 5G 5B", ["3R 3G"]),
        ("3R 3G 3B\n4R 4G\n5R 5G 5B", ["4R 4G"]),
        ("3R 3G\u20284R 4Q", ["4Q"]),
        ("3R 1G # not 3R\n3r 2G\n30R 4G", ["3R", "3r", "30R"]),
        ("65:3R3G3B/4R4G/5R5G5B", ["4R4G"]),
        (f"{LAYOUT}stock: 1R 2R 1G 2G\n1B 2B 1Y 7Y", ["7Y"]),
        (f"{LAYOUT}stock: 1R 2R 1G 2G\n1B 2B 1Y", ["stock: 1R 2R 1G 2G\n1B 2B 1Y"]),
    ]:
        player.page.get_by_label("Or paste a code").fill(text)
        player.tap("editor.read")
        expect(player.page.get_by_role("alert").locator("mark")).to_have_text(marks)
    player.forgive_refusals()


def test_the_viewers_words_keep_up_with_its_board(visit, server):
    deals = (opencards.deal(52, seed, size="8x2", chain=True) for seed in range(100))
    start = next(
        r for r in map(opencards.solve, deals) if any(len(move.lifts) > 2 for move in r.moves)
    ).position
    player = visit(server, reduced_motion="no-preference").open(f"editor/{start.code}")
    player.tap("editor.solve")
    player.reads("Move 1 of")
    steps = player.page.locator(".steps li").all_text_contents()
    assert max(step.count("Lift") for step in steps) == 1
    for step in steps:
        assert player.message.locator("p").last.text_content() == step
        if step.strip().startswith("Lift"):
            assert step.split(" from ")[1][:2] in player.cards()
        player.tap_quickly("next")
    player.reads("Every card is home")


def test_the_viewer_names_a_covered_card_and_explains_time(visit, server):
    player = visit(server).open("editor/65:6R1G6B/6Y..,overlay=yes")
    player.tap("editor.solve")
    player.reads("Move 1 of 1")
    assert read(player, ".steps li").endswith("It lands on 1G, which goes too.")
    player.open("editor/52:10G.10R.10B.10Y.,stock=1Y1B1G1R")
    expect(player.page.locator(".legend")).to_contain_text("is its time")
