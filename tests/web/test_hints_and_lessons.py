"""A newcomer's first week: the lessons, and the hints as they are shown."""

import datetime
import re

import pytest
from playwright.sync_api import expect

import opencards
from opencards.web.lessons import LESSONS
from opencards.web.site import export_site
from puzzles.language import catalogue
from tests.web.hosting import hosting
from tests.web.player import PAST, TITLE, TODAY, WebKitPlayer, on_the_page

pytestmark = pytest.mark.slow

WEEK = [PAST + datetime.timedelta(days) for days in range(7)]
GARBLED = re.compile(r"undefined|null|NaN|object|[{}@_]|^\W|\s[,.]|\s\s|[^.?!]$")
FOREIGN = {"en": re.compile("[\u0400-\u04ff]"), "ru": re.compile("[a-z]{2}")}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    root = tmp_path_factory.mktemp("week")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("opencards.web.reasons.MOST_POSITIONS", 60)  # Nobody loses here.
        export_site(root, WEEK, TITLE, lang="en")
    with hosting(root) as url:
        yield url


def test_a_week_of_dailies_is_won_on_hints_alone(phone, week):
    """The two engines take the languages in opposite turns, so each hint is read in both."""
    player = phone(week).open()
    lang, choices = "en", 0
    for number, date in enumerate(WEEK):
        if number or isinstance(player, WebKitPlayer):
            lang = "ru" if lang == "en" else "en"
            player.open().tap("language")
        texts = catalogue(lang)
        for game in (65, 52):
            for *reasons, move in player.open(f"series/{game}/{date}").follow_hints():
                for shown in [*reasons, move]:
                    assert not GARBLED.search(shown["text"]) and not FOREIGN[lang].search(shown["text"])
                    assert shown["width"] == 360
                said = " ".join(shown["text"] for shown in reasons)
                assert not re.search("search|перебор|поиск", said)
                assert len(reasons[0]["noted"]) <= 4
                assert move["title"] == texts["page.hint.move"]
                # The reasons alone settle each choice, such as the home of a lifted card.
                assert [cell for cell in move["chosen"] if cell not in said] == [], said
                choices += len(move["chosen"])
            player.reads(texts[f"page.won.{game}"], "dialog")
    assert choices > 40


@pytest.mark.parametrize("lesson", [LESSONS[65][-1], LESSONS[52][-1]], ids=lambda each: each.code[:2])
def test_each_press_goes_one_step_on_and_a_step_can_be_kept(visit, server, lesson):
    def drawn():
        return player.page.locator(".arrows > *, .spot[aria-label*=group]").count()

    steps = opencards.hint(opencards.parse(lesson.code), level=2).all_steps
    player = visit(server).open(f"play/{lesson.code}")
    assert " ".join(player.text(".tools").split()) == "Undo Redo Restart Pencil Hint Winnable? Solution"
    player.tap("hint")
    seen, kept = [], 0
    while not player.page.locator(".hinting").count():
        player.text(".advice p")
        seen.append(player.page.locator(".advice p").text_content())
        if player.page.locator('[data-key="hint.keep"][aria-disabled="false"]').count():
            kept = drawn()
            player.tap("hint.keep")
            player.reads("Kept")
        player.tap("hint")
    presses = iter(seen)
    assert seen[0] == on_the_page(steps[0].look)
    assert all(on_the_page(step.text) in presses for step in steps)
    player.tap("hint.back")
    player.reads(seen[-1])

    player.open(f"play/{lesson.code}")
    assert 0 < drawn() <= kept
    player.tap("pencil", "pencil.erase")
    assert drawn() == 0


@pytest.mark.parametrize("game", [65, 52])
def test_a_short_path_of_lessons_keeps_its_place_and_ends_at_todays_easy_puzzle(visit, site, game):
    player, titles = visit(site), []
    while not titles or player.page.locator('[data-key="learn.next"]').count():
        titles.append(player.open(f"learn/{game}").text("h1"))
        player.reads(f"Lesson {len(titles)} of", ".dots")
        player.follow_hints()
    assert 4 <= len(set(titles)) == len(titles) <= 7
    player.tap("learn.finish")
    player.reads("Warm-up · 2 March", ".heading")
    assert player.page.url.endswith(f"#/easy/{game}/{TODAY}")


def test_a_lesson_is_offered_when_its_technique_first_comes_up(visit, server):
    route = "play/" + next(each.code for each in LESSONS[52] if each.name == "home")
    player = visit(server).open(route)
    offer = player.page.locator('[href="#/learn/52/home"]')

    def offers():
        player.tap("hint")
        player.text(".advice p")
        while not (offer.count() or player.page.locator(".hinting").count()):
            player.tap("hint")
        return offer.count()

    assert offers()
    offer.click()
    expect(player.page.locator("h1")).to_have_text("Which home?")
    player.follow_hints()
    player.tap("learn.back")
    player.reads("Your own deal", ".heading")
    assert not offers()
