import json
import pickle
import re
from pathlib import Path

import pytest

from puzzles.cards import Card
from puzzles.errors import InputError, suggestion
from puzzles.language import FIELD, LANGUAGES, as_message, catalogue, say, translated

ROOT = Path(__file__).parents[2]
FORMS = {"en": 2, "ru": 3}


def test_a_message_is_its_english_and_keeps_its_parts():
    message = say("words.series", parts=[say("words.card_on", card=Card(3, "R"), cell="c2"), "x"])
    assert message == "3R on c2, x"
    assert translated(pickle.loads(pickle.dumps(message)), "ru") == "3R на c2, x"
    assert json.loads(json.dumps(message.to_json()))["values"]["parts"] == [
        {"key": "words.card_on", "values": {"card": "3R", "cell": "c2"}},
        "x",
    ]


@pytest.mark.parametrize(
    ("count", "russian"), [(1, "ход"), (3, "хода"), (5, "ходов"), (11, "ходов"), (21, "ход"), (112, "ходов")]
)
def test_plurals(count, russian):
    assert translated(say("words.moves", count=count), "ru") == f"{count} {russian}"
    assert say("words.moves", count=count).endswith("s") == (count != 1)


def test_the_users_text_is_never_a_template():
    assert translated(as_message("{count} {x:@words.suit}"), "ru") == "{count} {x:@words.suit}"


def test_an_error_names_its_place_in_either_language():
    error = InputError(suggestion("singel", ["single"]), line=3, source="deal.txt")
    assert str(error) == "deal.txt, line 3: did you mean 'single'?"
    assert error.message.key == "words.did_you_mean"
    assert translated(error.placed, "ru") == "deal.txt, строка 3: может быть, 'single'?"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_language_has_every_text_and_invents_no_value(lang):
    english, texts = catalogue("en"), catalogue(lang)
    assert english.keys() <= texts.keys()
    tables = {form[1:] for text in texts.values() for _, form in FIELD.findall(text) if form[:1] == "@"}
    for key, text in texts.items():
        assert key in english or key.removeprefix("ordinary.").rpartition(".")[0] in tables, key
        fields = FIELD.findall(text)
        assert {name for name, _ in fields} <= {name for name, _ in FIELD.findall(english.get(key, ""))}, key
        assert all(form.count("|") in (0, FORMS[lang] - 1) for _, form in fields), key


def test_every_key_in_the_code_has_a_text():
    sources = (
        path
        for top in ("puzzles", "solver", "generators", "opencards")
        for path in (ROOT / top).rglob("*.py")
    )
    keys = {
        key for path in sources for key in re.findall(r'\bsay\(\s*"(\w+\.[\w.]+)"', path.read_text("utf-8"))
    }
    assert "words.plain" in keys
    assert keys <= catalogue("en").keys()
