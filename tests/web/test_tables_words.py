"""Every kind of message at a table, as it is read in Chromium in both languages."""
# ruff: noqa: RUF001, E501  (Russian is meant, and each message has one line)

import re

import pytest

from opencards.web.tables import play_move, step_of
from puzzles.language import catalogue
from tests.web.test_tables_api import CROWNS, HOMES, LINE, REFUSED, duel, step, take
from tests.web.test_tables_page import AT_REST

pytestmark = pytest.mark.slow

LOCALES = {"en": "en-GB", "ru": "ru-RU"}
SHIFT = "65:3R3G.x7Y/x8Y5B3Bx1R,face=down"
COVER = "65:3R3G8Bx7Y/x8Y5B3Bx1R,face=down,turned=c1,overlay=yes"
KEEP = "52:x10G10Yx10R...x10B.,stock=1Y1B1G1R,face=down"
ZEROS = f"{HOMES},players=2,scoring=values-with-zeros"
SEEN = "52:10G.10R.10B.10Y.,stock=1Y1B1G1R,face=stock"
LEAVE = f"{LINE},turned=a2,players=2,removal=optional"
STACKS = duel(48, ["s2R..n20G....", "......s1Bn30B"])
HEMMED_IN = duel(48, ["s2Rn30G......", "n30Bn40Y......", "...n20G...."], ",suits=YYGBBGYR")
DECOYS, TWO_KINGS, STALLING = (CROWNS + rest for rest in ("yes", "both", "yes,quiet=99"))
TURNED = f"{SHIFT},turned=c1,players=2"
WON, LOST = "65:3R3Gx3B,face=down", "65:3R3Gx4B,face=down"
CAPTURE = duel(4, ["s3Rn20Rn40G.....", "n40R......."])


def read(player, selector):
    """The text on show, with each card's picture spelt as in a code."""
    spelt = """(element) => {
      const copy = element.cloneNode(true);
      for (const chip of copy.querySelectorAll(".chip")) chip.append(/suit-(.)/.exec(chip.className)[1]);
      for (const block of copy.querySelectorAll("p, .chip, .news, small")) block.append(" ");
      copy.querySelector(".verdict")?.append(" /");
      return copy.textContent;
    }"""
    text = " ".join(player.page.locator(selector).first.evaluate(spelt).split())
    return re.sub(r" (?=[.,:])", "", text)


def seated(player, code):
    """People have every seat, so that nothing moves by itself."""
    players = player.page.request.post(f"{player.url}api/identify", data={"position": code}).json()["players"]
    body = {"position": code, "seats": ["human"] * players}
    return player.open(f"table/{player.page.request.post(f'{player.url}api/tables', data=body).json()['id']}")


def tap(player, keys):
    for key in keys.split():
        player.tap_quickly(key)
        player.page.wait_for_selector(AT_REST)


HINTS = [
    (CAPTURE, step("a1", "b1"), "Move 3R from a1 to b1.", "Переложите 3R с a1 на b1."),
    (CAPTURE, step("h3", "h4"), "Move the king from h3 to h4.", "Переложите короля с h3 на h4."),
    (HEMMED_IN, step(None, None), "Pass.", "Пропустите ход."),
    (SHIFT, {"turn": "d1"}, "Turn over the card on d1.", "Откройте карту на d1."),
    (LEAVE, {"turn": None}, "Leave the card where it lies.", "Оставьте карту на месте."),
    (LINE, take("a2 b2 c2 d2"), "Take 3R 3G 3B 3Y.", "Снимите 3R 3G 3B 3Y."),
    (
        COVER,
        take("a2 b2 c2", "c1", "c2"),
        "Move 3B from c1 to c2. It lands on 8B, which goes too. Take 3R 3G 3B.",
        "Переложите 3B с c1 на c2. Она ляжет на 8B, и та уйдёт тоже. Снимите 3R 3G 3B.",
    ),
    (
        HOMES,
        {"card": "1Y", "to": "b1", "turn": "a1"},
        "Put 1Y on b1. Turn over the card on a1.",
        "Положите 1Y на b1. Откройте карту на a1.",
    ),
    (
        SEEN,
        {"card": "1Y", "to": "b1", "turn": "a1"},
        "Put 1Y on b1. Lift the card on a1.",
        "Положите 1Y на b1. Поднимите карту с a1.",
    ),
    (KEEP, {"card": "1Y", "to": None, "turn": None}, "Take 1Y into your hand.", "Возьмите 1Y в руку."),
]


@pytest.mark.parametrize("lang", LOCALES)
def test_a_hint_is_a_sentence(visit, server, monkeypatch, lang):
    player = visit(server, locale=LOCALES[lang])

    def hint_at(code, move, **proved):
        def advise(game, _):
            return step_of(game.position.view(), game.position.parse_move(move)) | proved

        monkeypatch.setattr("opencards.web.table_routes.advise", advise)
        tap(seated(player, code), "hint")
        return read(player, ".advice p")

    for code, move, english, russian in HINTS:
        assert hint_at(code, move) == {"en": english, "ru": russian}[lang]
    verdicts = [hint_at(*HINTS[0][:2], **{key: 2}).partition(". ")[2] for key in ("wins_in", "loses_in")]
    assert (
        verdicts
        == {
            "en": ["It wins in 2 moves.", "With best play, the other side still wins in 2 moves."],
            "ru": ["Это победа в 2 хода.", "Но при точной игре соперник победит в 2 хода."],
        }[lang]
    )


# A position and what is tapped, and then in each language the last line of the log and the message.
PLAYS = """
CAPTURE a1
  | South to move. Choose a marked cell.
  | Ходит Юг. Выберите отмеченную клетку.
CAPTURE c1
  | Pick one of your own cards first.
  | Сначала выберите свою карту.
CAPTURE a1 b1
  South: 3R from a1 to b1, take 2R | South captures 2R. North to move.
  Юг: 3R с a1 на b1, взятие 2R | Юг берёт 2R. Ходит Север.
CAPTURE h3 h4
  South: king from h3 to h4 | North to move.
  Юг: король с h3 на h4 | Ходит Север.
DECOYS b7 c8
  South: 5R from b7 to c8, that was the decoy | South captures the decoy. The other crown is the king. North to move.
  Юг: 5R с b7 на c8, это был двойник | Юг берёт двойника. Оставшаяся корона — король. Ходит Север.
TWO_KINGS b7 c8
  South: 5R from b7 to c8, king captured | South captures one of the two kings. North to move.
  Юг: 5R с b7 на c8, король взят | Юг берёт одного из двух королей. Ходит Север.
DECOYS b7 a8
  South: 5R from b7 to a8, king captured | South wins / The king is captured.
  Юг: 5R с b7 на a8, король взят | Побеждает Юг / Король взят.
STALLING b7 b6
  South: 5R from b7 to b6 | A draw / A position came up three times, or 100 moves went by with no card removed or covered.
  Юг: 5R с b7 на b6 | Ничья / Позиция повторилась трижды, или за 100 ходов не снята и не накрыта ни одна карта.
STACKS a1 d1
  South: 2R from a1 to d1, on top of 2G | South covers 2G. North to move.
  Юг: 2R с a1 на d1, поверх 2G | Юг накрывает 2G. Ходит Север.
STACKS a1 d1 d1
  South: 2R from a1 to d1, on top of 2G | The stack, from the top: 2R South 2G North
  Юг: 2R с a1 на d1, поверх 2G | Стопка сверху вниз: 2R Юг 2G Север
STACKS resign
  | Resign for South, and lose this game?
  | Юг сдаёт партию?
STACKS a1 d1 resign resign.yes
  North: resign | South wins / North resigned.
  Север: партия сдана | Побеждает Юг / Север сдался.
HEMMED_IN
  | South to move. You have no move, and must pass.
  | Ходит Юг. Ходить нечем, придётся пропустить ход.
HEMMED_IN pass
  South: pass | North to move.
  Юг: пропуск хода | Ходит Север.
SHIFT d1
  turn d1 — 1R | You turned 1R. You can turn the next card.
  открыта карта на d1 — 1R | Открылась 1R. Можно открыть следующую.
TURNED c2
  Player 1: 3B from c1 to c2, take 3R 3G 3B | Player 1 takes 3R 3G 3B. Player 2 to move. Turn over any card.
  Игрок 1: 3B с c1 на c2, взятие 3R 3G 3B | Игрок 1 снимает 3R 3G 3B. Ходит Игрок 2. Откройте любую карту.
COVER
  | You turned 3B. It makes a line on any lit cell. You can turn the next card.
  | Открылась 3B. Она составит линию на любой подсвеченной клетке. Можно открыть следующую.
COVER c2
  3B from c1 to c2, on top of 8B, take 3R 3G 3B | Turn over any card.
  3B с c1 на c2, поверх 8B, взятие 3R 3G 3B | Откройте любую карту.
LEAVE
  | Player 1 to move. You turned 3R. There is a line to take.
  | Ходит Игрок 1. Открылась 3R. На поле есть готовая линия.
LEAVE leave
  Player 1: leave the card | Player 2 to move. There is a line to take. Turn over any card.
  Игрок 1: карта остаётся на месте | Ходит Игрок 2. На поле есть готовая линия. Откройте любую карту.
WON c1 takeLine
  take 3R 3G 3B | Board cleared! /
  взятие 3R 3G 3B | Поле очищено! /
LOST c1
  turn c1 — 4B | Game over / No moves are left, and cards remain. 3 cards left.
  открыта карта на c1 — 4B | Игра окончена / Ходов больше нет, а карты остались. Осталось 3 карты.
HOMES b1
  | Now turn one of the marked neighbours.
  | Теперь откройте одну из отмеченных соседних карт.
HOMES b1 a1
  1Y to b1, lift a1 — 1G | You lifted 1G. Put it on a lit home.
  1Y на b1, подъём с a1 — 1G | Поднята 1G. Положите её в подсвеченный дом.
ZEROS b1 a1
  Player 1: 1Y to b1, lift a1 — 10G | Player 1 to move. You lifted 10G. Put it on a lit home.
  Игрок 1: 1Y на b1, подъём с a1 — 10G | Ходит Игрок 1. Поднята 10G. Положите её в подсвеченный дом.
ZEROS b1 a1 f1
  Player 1: 10G to f1 | Player 2 to move. You drew 1B. Put it on a lit home.
  Игрок 1: 10G на f1 | Ходит Игрок 2. Из колоды пришла 1B. Положите её в подсвеченный дом.
KEEP
  | You drew 1Y, and both its homes are taken.
  | Из колоды пришла 1Y, но оба её дома заняты.
KEEP toHand
  1Y into the hand | You drew 1B. Put it on a lit home.
  1Y в руку | Из колоды пришла 1B. Положите её в подсвеченный дом.
""".strip().splitlines()


@pytest.mark.parametrize("lang", LOCALES)
def test_moves_news_prompts_and_results(visit, server, lang):
    player = visit(server, locale=LOCALES[lang])
    for play, english, russian in zip(PLAYS[::3], PLAYS[1::3], PLAYS[2::3], strict=True):
        name, _, keys = play.partition(" ")
        tap(seated(player, globals()[name]), keys)
        log = read(player, ".log li") if player.page.locator(".log li").count() else ""
        message = read(player, ".message > p").removesuffix(f" {catalogue(lang)['page.prompt.pick']}")
        assert f"{log} | {message}".strip() == {"en": english, "ru": russian}[lang].strip()


@pytest.mark.parametrize("lang", LOCALES)
def test_each_refusal_names_its_cards_and_cells(visit, server, monkeypatch, lang):
    """The page seldom sends an illegal move, so here the request for a hint makes one."""
    player, said = visit(server, locale=LOCALES[lang]), {}
    for key, (code, move) in REFUSED.items():
        seated(player, code)
        monkeypatch.setattr(
            "opencards.web.table_routes.advise", lambda game, _, move=move: play_move(game, move)
        )
        tap(player, "hint")
        said[key] = read(player, ".message.bad > p")
        assert re.fullmatch(r"[\w ,:’]+(\. [\w ,:]+)?\.", said[key]), said[key]
        assert bool(re.search("[a-z]{3}", said[key])) == (lang == "en"), said[key]
    player.forgive_refusals()
    assert len(set(said.values())) == len(said)
    assert [said[key] for key in ("notBeaten", "homes", "lift")] == {
        "en": [
            "2R does not beat 3R: within one suit, a lower card never captures a higher one.",
            "1Y can go only to a free home: b1.",
            "Lift a neighbour of the card just placed. You can lift from a1 or c1.",
        ],
        "ru": [
            "2R не бьёт 3R: младшая карта никогда не бьёт старшую своей масти.",
            "1Y идёт только в свободный дом: b1.",
            "Поднимите карту рядом с только что положенной. На выбор: a1 или c1.",
        ],
    }[lang]
