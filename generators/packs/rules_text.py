"""The rules as a reader needs them on paper: from the catalogue, or else the class's docstring."""

import json
from functools import cache, partial
from inspect import getdoc
from itertools import count, takewhile
from typing import NamedTuple

from puzzles.language import catalogue, say
from puzzles.position import Json, Position, rules_of

texts = cache(partial(catalogue, "en"))


class RulesText(NamedTuple):
    name: str
    title: str  # the name with the game's number
    paragraphs: list[tuple[str | None, str]]  # each with its heading
    credit: str = ""
    move: tuple[str, Json] | None = None  # a code, and a move to show on it
    puzzle: str | None = None  # the code of one to solve as an example


def rules_name(position: Position) -> str:
    """That under which the catalogue may have the game's rules. A variant does not get its parent's."""
    return str(getattr(rules_of(type(position)), "game", None))


def rules_text(position: Position) -> RulesText:
    key, known = f"booklet.rules.{rules_name(position)}", texts()
    if f"{key}.name" not in known:
        name = say("booklet.game", game=position.game)
        return RulesText(name, name, [(None, " ".join((getdoc(type(position)) or "").split()))])
    parts = takewhile(lambda part: f"{part}.text" in known, (f"{key}.{number}" for number in count(1)))
    code = known.get(f"{key}.example.code")
    return RulesText(
        name := say(f"{key}.name"),
        say("booklet.named_game", name=name, game=position.game),
        [(say(f"{part}.heading"), say(f"{part}.text")) for part in parts],
        say("booklet.credit"),
        (code, json.loads(known[f"{key}.example.move"])) if code else None,
        known.get(f"{key}.example.puzzle"),
    )


def changed_rules(position: Position) -> dict[str, str]:
    """For each rule that is not at its default, its mark and what it changes."""
    changed, marked = position.changed_options, {}
    for name, _, _, meaning, _, is_rule in position.OPTIONS:
        if is_rule and name in changed:
            mark = say("booklet.other_suits") if name == "suits" else f"{name}={changed[name]}"
            is_told = position.players == 1 and f"booklet.variant.{name}" in texts()
            marked[mark] = say(f"booklet.variant.{name}") if is_told else meaning
    return marked
