"""The rules as a reader of a printed pack needs them: from the catalogue, or else the class's docstring."""

import json
from functools import cache, partial
from inspect import getdoc
from itertools import count, takewhile
from typing import NamedTuple

from puzzles.language import catalogue, say
from puzzles.position import Json, Position, rules_of

_texts = cache(partial(catalogue, "en"))


class RulesText(NamedTuple):
    name: str
    paragraphs: list[tuple[str, str]]  # each with its heading
    credit: str = ""
    example: tuple[str, Json] | None = None  # a code and a move


def rules_text(position: Position) -> RulesText:
    game, texts = getattr(rules_of(type(position)), "game", None), _texts()
    if f"{(key := f'booklet.rules.{game}')}.name" not in texts:
        words = " ".join((getdoc(type(position)) or "").split())
        return RulesText(say("booklet.game", game=position.game), [(say("booklet.own_rules"), words)])
    parts = takewhile(lambda part: f"{part}.text" in texts, (f"{key}.{number}" for number in count(1)))
    paragraphs: list[tuple[str, str]] = [(say(f"{part}.heading"), say(f"{part}.text")) for part in parts]
    code = texts.get(f"{key}.example.code")
    example = (code, json.loads(texts[f"{key}.example.move"])) if code else None
    return RulesText(say(f"{key}.name"), paragraphs, say("booklet.credit"), example)


def changed_rules(position: Position) -> dict[str, tuple[str, str]]:
    """For each rule that is not at its default, its mark and what it changes."""
    changed = position.changed_options
    return {
        name: (
            say("booklet.other_suits") if name == "suits" else f"{name}={changed[name]}",
            _texts().get(f"booklet.variant.{name}", meaning) if position.players == 1 else meaning,
        )
        for name, _, _, meaning, _, is_rule in position.OPTIONS
        if is_rule and name in changed
    }
