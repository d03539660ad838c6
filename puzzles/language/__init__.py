"""Messages: a key and its values, from which each language makes its sentence.

A language's catalogue is a folder of TOML files, and a key starts with the name of its file:
`say("rules.not_empty", cell="c2")` fills `not_empty` of `en/rules.toml`. The page reads the same templates.

    {cell}              the value; a list comes as "a, b and c", and a message in the same language
    {cells:or}          a list as "a, b or c"; `row` parts it with spaces, and `commas` with commas
    {count:card|cards}  the form for this number, or for a list's length; Russian has three
    {suit:@words.suit}  the text of the key "words.suit.R" if the value is R, and without one the value
    {count:,}           any other format is Python's
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self

from puzzles.faces import cards_shown, is_ordinary

LANGUAGES = ("en", "ru")
FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")

_FOLDER = Path(__file__).parent
_SEPARATORS = {"row": " ", "commas": ", "}


class Message(str):
    """The English sentence, which remembers what it was made from."""

    key: str
    values: Mapping[str, Any]

    def __new__(cls, key: str, values: Mapping[str, Any]) -> Self:
        message = super().__new__(cls, _filled(key, values, "en", False))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.key, self.values)

    def to_json(self) -> dict[str, Any]:
        return {"key": self.key, "values": {name: _as_json(value) for name, value in self.values.items()}}


def say(key: str, /, **values: Any) -> Message:
    """A value is a number, a text, a message, a list of those, or anything that prints itself, as a card."""
    return Message(key, values)


def as_message(text: str) -> Message:
    """A user's own game may give plain texts, which are the same in every language."""
    return text if isinstance(text, Message) else say("words.plain", text=text)


def translated(text: object, lang: str) -> str:
    """The text for a person: in this language, and with its cards in the faces in use."""
    return cards_shown(in_language(text, lang, is_ordinary()))


def in_language(text: object, lang: str, ordinary: bool = False) -> str:
    if isinstance(text, Message) and (lang != "en" or ordinary):
        return _filled(text.key, text.values, lang, ordinary)
    return str(text)


def catalogue(lang: str) -> dict[str, str]:
    """Every template of a language, by its key."""
    sections = (_section(path.stem, lang) for path in sorted((_FOLDER / lang).glob("*.toml")))
    return {key: template for section in sections for key, template in section.items()}


@cache
def _section(name: str, lang: str) -> dict[str, str]:
    return dict(_flattened(name, tomllib.loads((_FOLDER / lang / f"{name}.toml").read_text("utf-8"))))


def _flattened(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        key = f"{prefix}.{name}"
        yield from _flattened(key, entry) if isinstance(entry, dict) else [(key, entry)]


def _template(key: str, lang: str, ordinary: bool) -> str | None:
    replaced = ordinary and _section("ordinary", lang).get(f"ordinary.{key}")
    return replaced or _section(key.partition(".")[0], lang).get(key)


def _filled(key: str, values: Mapping[str, Any], lang: str, ordinary: bool) -> str:
    if (template := _template(key, lang, ordinary)) is None:
        raise KeyError(key)
    return FIELD.sub(lambda field: _shown(values[field[1]], field[2] or "", lang, ordinary), template)


def _shown(value: Any, form: str, lang: str, ordinary: bool) -> str:
    if "|" in form:
        return form.split("|")[_plural_form(len(value) if _is_list(value) else value, lang)]
    if form.startswith("@"):
        word = _template(f"{form[1:]}.{value}", lang, ordinary)
        return str(value) if word is None else word
    if not _is_list(value):
        return format(value, form) if form else in_language(value, lang, ordinary)
    items = [in_language(item, lang, ordinary) for item in value]
    if form in _SEPARATORS or len(items) < 2:
        return _SEPARATORS.get(form, "").join(items)
    return _filled(
        f"words.{form or 'and'}", {"first": ", ".join(items[:-1]), "last": items[-1]}, lang, ordinary
    )


def _plural_form(count: int, lang: str) -> int:
    if lang != "ru":
        return count != 1
    last = 0 if count % 100 // 10 == 1 else count % 10
    return 0 if last == 1 else 1 if 2 <= last <= 4 else 2


def _is_list(value: Any) -> bool:
    return type(value) in (list, tuple)  # a card is a tuple too


def _as_json(value: Any) -> Any:
    if isinstance(value, Message):
        return value.to_json()
    if _is_list(value):
        return list(map(_as_json, value))
    return value if isinstance(value, int | float) else str(value)
