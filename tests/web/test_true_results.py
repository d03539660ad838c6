"""What the page shows is so: solutions, the editor's verdicts, the count of help, and the rules in brief."""

import pytest
from playwright.sync_api import expect

import opencards
from generators.daily import daily
from tests.web.player import TODAY
from tests.web.test_daily_play import lost_game
from tests.web.test_tables_page import settled

REPLAY = """async (code) => {
  const { codeOf, readCode } = await import("./static/rules/code.js");
  const { replay } = await import("./static/rules/games.js");
  const { solve } = await import("./static/search/oracle.js");
  const { moves } = await solve(readCode(code));
  return [moves, replay(readCode(code), moves).map(codeOf)];
}"""
CROSS = ". 3Y .\n3R 3G 3B\n. 30R ."  # it is won only by taking both lines at once


def test_the_servers_solutions_keep_stock_and_hand_right(visit, server):
    player, twins = visit(server).open("learn"), 0
    deals = [opencards.deal(52, seed, size="8x3", chain=seed % 2 == 0) for seed in range(40)]
    for start in [opencards.deal(52, 58), *deals]:
        data, codes = player.page.evaluate(REPLAY, start.code)
        moves = list(map(start.parse_move, data))
        positions = start.replay(moves)
        assert codes == [position.code for position in positions]
        pairs = zip(positions, moves, strict=False)
        twins += sum(move.card not in position.playable_cards() for position, move in pairs)
    assert twins, "no solution named a card in hand by its twin"

    player.open(f"editor/{opencards.deal(52, 58).code}").tap("editor.solve")
    player.page.locator(".steps button").last.click()
    player.tap("next")
    assert player.page.locator(".rack .spot").count() == 0


def test_the_editor_solves_pasted_text_in_the_chosen_game_with_the_ticked_options(visit, server):
    player = visit(server).open("editor/65:3R3G./..3B")
    box = player.page.get_by_label("Or paste a code")
    player.control("crossing").select_option("single")
    for text in (CROSS, opencards.parse(CROSS).code):
        box.fill(text)
        player.tap("editor.solve")
        player.reads("cannot be won")
        expect(box).to_have_value(opencards.parse(CROSS, crossing="single").code)

    box.fill("3R 3Q")
    player.tap("editor.solve")
    expect(player.page.get_by_role("alert")).to_contain_text("3Q")
    expect(player.message).not_to_contain_text("won")
    player.forgive_refusals()

    player.tap("52")
    player.control("chain").select_option("yes")
    box.fill("stock: 1R\nhand: 10G\n10R 1Y 10Y . 1B 1G 10B .")
    player.tap("editor.solve")
    player.reads("This deal can be won")


def test_help_counts_once_for_each_thing_that_it_tells(visit, site):
    start, player = daily(TODAY, 65, method="luck").position, visit(site).open("daily/65")

    def hints_after(key, words):
        player.tap(key)
        player.reads(words)
        return player.page.evaluate("JSON.parse(localStorage.opencards)")["games"][f"daily/65/{TODAY}"][
            "hints"
        ]

    assert [hints_after("check", "can still be won") for _ in range(2)] == [1, 1]
    assert hints_after("hint", "Look at") == 2
    player.open("daily/65")
    assert (hints_after("hint", "Look at"), hints_after("check", "can still be won")) == (2, 2)
    player.play(start, lost_game(start))
    assert hints_after("rewind", "From here you can win") == 3


@pytest.mark.parametrize(
    ("game", "option", "value", "before", "after"),
    [
        (48, "giveaway", "yes", "higher score wins", "by the lower score"),
        (4, "kings", "capture", "a king captures nothing", "a king captures any card"),
        (18, "range", "any", "one cell in any direction", "any distance"),
    ],
)
def test_the_rules_in_brief_follow_the_options(visit, server, game, option, value, before, after):
    player = visit(server).open(f"setup/{game}")
    brief = player.page.locator(".brief")
    expect(brief).to_contain_text(before)
    player.control(option).select_option(value)
    expect(brief).to_contain_text(after)
    player.tap("setup.start")
    settled(player)
    expect(brief).to_contain_text(after)
    expect(brief).not_to_contain_text(before)


def test_a_hint_for_the_second_card_in_hand_can_be_followed(visit, server):
    code = "52:x10G.x10R.x10B.x10Y.,stock=1B1R,hand=1G1Y,face=down"
    player = visit(server).open(f"play/{code}")
    state = settled(player)
    move = state["moves"][-1]
    assert state["hands"][0].index(move["card"]) == 1
    step = {"move": move, "piece": {"card": move["card"]}, "removed": {}}
    player.page.route("**/hint", lambda route: route.fulfill(json=step))
    player.tap("hint")
    player.reads("Put 1 on b1. Turn over the card on c1.")
    assert player.marked("selected") == {"hand0:1"}
    player.page.reload()  # the home alone says which card is meant
    settled(player)
    player.tap(move["to"], move["turn"])
    assert settled(player)["recent"][0]["move"] == move
