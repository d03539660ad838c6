"""Daily play in Chromium, on the server and on the exported site."""

import datetime
import json
import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import opencards
from generators.daily import daily
from opencards.web.site import export_site
from puzzles.board import cell_names
from tests.web.hosting import hosting
from tests.web.player import TITLE, TODAY, on_the_page

WON = {65: "Board cleared!", 52: "Every card is home!"}
SAMPLE = Path(__file__).with_name("storage-1.json")


def lost_game(position):
    chance = random.Random(1)
    while True:
        now, moves = position, []
        while legal := list(now.legal_moves()):
            moves.append(chance.choice(legal))
            now = now.play(moves[-1])
        if not now.is_solved:
            return moves


def figure(player, name):
    return player.page.locator(".figures div", has_text=name).locator("dd")


@pytest.mark.parametrize("game", [65, 52])
def test_win_by_clicking_with_a_reload_on_the_way(visit, host, game):
    puzzle = daily(TODAY, game, method="luck")
    player = visit(host, permissions=["clipboard-read", "clipboard-write"]).open()
    player.page.locator(f'a[href="#/daily/{game}/{TODAY}"]').last.click()
    middle = player.play(puzzle.position, puzzle.moves[:2])
    player.open(f"daily/{game}/{TODAY}").sees(middle)
    player.tap("restart")
    player.sees(puzzle.position)
    player.tap("redo", "redo")
    player.play(middle, puzzle.moves[2:])
    expect(player.page.get_by_role("dialog")).to_contain_text(WON[game])

    player.tap("share")
    expect(player.page.get_by_role("dialog")).to_contain_text("Copied")
    *result, link = player.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert link == f"{host}#/daily/{game}/{TODAY}/" + re.sub(r"\.$", "%2E", puzzle.code)
    assert f"{puzzle.par} moves ⭐ · 💡 0 · ↩️ 1" in result[-1]
    assert not re.search(r"\b([a-h][1-8]|[1-8]0?[RYGB])\b", " ".join(result))

    expect(figure(player.open(), "Day streak")).to_have_text("1")
    expect(player.open(f"archive/{game}").page.locator("a.day.won")).to_have_text("2")


@pytest.mark.parametrize("game", [65, 52])
def test_lose_undo_go_back_and_take_a_hint(visit, host, game):
    start = daily(TODAY, game, method="luck").position
    moves = lost_game(start)
    positions = start.replay(moves)
    player = visit(host).open(f"daily/{game}")
    player.play(start, moves)
    player.reads("No moves are left" if game == 65 else "The stock is out")
    player.tap("undo")
    player.sees(positions[-2])
    player.tap("redo", "check")
    player.reads("can no longer be won")

    player.tap("rewind")
    player.reads("From here you can win")
    last = [position for position in positions if opencards.solve(position).verdict == "solvable"][-1]
    player.sees(last)

    player.tap("hint")
    player.see_the_move()
    expect(player.message).to_have_class("message hint")
    shown = {spot for spot in player.marked("hinted") if ":" not in spot}
    hinted = [move for move in last.legal_moves() if cells_of(move) == shown]
    assert any(opencards.solve(last.play(move)).verdict == "solvable" for move in hinted)


def cells_of(move):
    if isinstance(move, opencards.Move65):
        return set(cell_names(move.group))
    return set(cell_names({move.target, *(cell for lift in move.lifts for cell in lift)} - {None}))


@pytest.mark.parametrize(
    ("zone", "before", "after"),
    [
        ("Pacific/Auckland", "2027-03-02T10:59:00Z", "2027-03-02T11:01:00Z"),
        ("America/Los_Angeles", "2027-03-03T07:59:00Z", "2027-03-03T08:01:00Z"),
    ],
)
def test_midnight_is_the_players_own(visit, host, zone, before, after):
    puzzle = daily(TODAY, 65, method="luck")
    player = visit(host, before, timezone_id=zone).open("daily/65/2027-03-03")
    expect(player.page.locator("h1")).to_have_text("Not yet")
    middle = player.open("daily/65").play(puzzle.position, puzzle.moves[:1])
    player.set_clock(after)
    expect(player.page.locator("#banner")).to_contain_text("A new day has begun")
    player.play(middle, puzzle.moves[1:])
    expect(figure(player, "Day streak")).to_have_text("1")
    expect(player.open().page.locator(".hero")).to_contain_text("3 March")
    player.open("daily/65").sees(daily("2027-03-03", 65, method="luck").position)


def test_a_site_without_todays_puzzle_offers_the_latest(visit, site):
    player = visit(site, "2027-03-03T23:59:00Z").open()
    expect(player.page.locator("h1")).to_have_text("Today\u2019s puzzles")
    player.set_clock("2027-03-04T00:00:01Z")
    expect(player.page.locator(".hero")).to_contain_text("No puzzle for today yet")
    expect(player.page.locator(".hero")).to_contain_text("latest, from 3 March")
    player.open("daily/52").tap("daily.latest")
    player.reads("You drew")
    player.sees(daily("2027-03-03", 52, method="luck").position)
    expect(player.open("editor").page.locator("h1")).to_have_text("Not on this site")


def test_the_solution_plays_itself_and_costs_the_streak(visit, site):
    puzzle = daily(TODAY, 65, method="luck")
    player = visit(site, reduced_motion="no-preference").open("daily/65")
    player.tap("solution", "reveal")
    player.reads("Move 2 of")
    assert len(player.cards()) < len(puzzle.position.grid.cards())
    player.tap("close")
    player.play(puzzle.position, puzzle.moves)
    expect(figure(player, "Day streak")).to_have_text("0")


def test_markup_in_the_title_stays_text(visit, host):
    page = visit(host).open().page
    assert page.title() == page.locator(".brand").text_content() == TITLE
    assert page.locator("b, img[src=x]").count() == 0


def with_storage(player, text):
    player.open("learn").page.evaluate("text => localStorage.setItem('opencards', text)", text)
    player.page.reload()
    return player


def test_storage_of_format_1_is_still_read(visit, server):
    player = with_storage(visit(server), SAMPLE.read_text()).open()
    assert player.page.locator(".figures dd").all_text_contents() == ["2", "2", "3"]
    assert player.page.locator("html").get_attribute("lang") == "ru"
    player.tap("language")
    expect(player.page.locator("h1")).to_contain_text("Today")
    player.open("play/65:4R4G../..../2B6B8B4B").sees(opencards.parse("65:4R4G../..../...4B"))
    player.tap("redo")
    player.reads("Board cleared!")

    with_storage(player, SAMPLE.with_stem("storage-1-timed").read_text()).open("statistics")
    expect(player.page.locator('[data-grade="easy"]').first).to_contain_text("1:02:05")
    player.open("play/65:4R4G../..../2B6B8B4B")
    expect(player.page.get_by_role("timer")).to_contain_text("2:0")
    expect(player.control("a3")).to_have_accessible_name("a3, red 4, group B")


def test_storage_that_is_newer_or_damaged_is_not_destroyed(visit, site):
    puzzle = daily(TODAY, 65, method="luck")
    player = with_storage(visit(site), "{broken").open("daily/65")
    assert player.page.evaluate("localStorage['opencards.unreadable']") == "{broken"

    first = puzzle.moves[0].to_json()
    record = {"code": puzzle.code, "moves": [first, first, None], "made": 3}
    state = {"format": 1, "settings": {}, "tutorials": {}, "games": {f"daily/65/{TODAY}": record, "x": None}}
    with_storage(player, json.dumps(state)).open("daily/65").sees(puzzle.position.play(puzzle.moves[0]))

    with_storage(player, '{"format": 3}').page.reload()
    expect(player.page.locator("#banner")).to_contain_text("newer version")
    player.open("daily/65").play(puzzle.position, puzzle.moves[:1])
    assert player.page.evaluate("localStorage.opencards") == '{"format": 3}'


@pytest.mark.parametrize("secure", [True, False])
def test_games_stored_under_the_name_of_a_series_carry_over(visit, tmp_path, secure):
    """The site is of format 1, and is exported again after a gap. Another site shares its storage."""
    name, folder = "violet anchor 42", tmp_path / "cards"
    shutil.copytree(Path(__file__).parents[1] / "data/site-1/series", folder)
    export_site(folder, [datetime.date(2027, 5, 3)], series=name, lang="en")
    (folder / "sw.js").write_text("")  # The worker would hide requests from the test.
    start = opencards.parse(json.loads((folder / f"api/series/65/{TODAY}.json").read_text())["code"])
    move = opencards.solve(start).moves[0]
    won = json.loads(SAMPLE.read_text())["games"]["daily/65/2027-03-01"]
    games = {
        f"daily/65/2027-03-01/{name}": won,
        f"daily/65/{TODAY}/{name}": {"code": start.code, "moves": [move.to_json()], "made": 1},
        f"daily/52/{TODAY}/another": {"code": "52:10R.,stock=1Y", "moves": []},
    }
    with hosting(tmp_path) as url:
        player = visit(f"{url}cards/")
        if not secure:
            player.page.add_init_script("delete Crypto.prototype.subtle")
        with_storage(player, json.dumps({"format": 1, "settings": {}, "tutorials": {}, "games": games}))
        player.open(f"series/65/{TODAY}").sees(start.play(move))
        expect(figure(player.open(), "Day streak")).to_have_text("1")
        expect(player.open("archive").page.locator("a.day.won")).to_have_text("1")
        kept = player.page.evaluate("localStorage.opencards")
        assert (name in kept, f"daily/52/{TODAY}/another" in kept) == (False, True)

        # The day's own hints use messages that are gone, so the export has put fresh ones beside it.
        player.open(f"series/65/{TODAY}").tap("hint", "hint.next")
        player.reads(on_the_page(opencards.hint(start.play(move), level=2).all_steps[0].text))

        player.set_clock("2027-04-10T12:00:00Z")
        expect(player.open().page.locator(".hero")).to_contain_text("latest, from 2 March")
