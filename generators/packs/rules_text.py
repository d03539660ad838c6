"""The rules as a reader needs them on paper: from the catalogue, or else the class's docstring."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from inspect import getdoc
from itertools import count, takewhile
from typing import Any, NamedTuple, cast

from generators.packs.typesetting import TEMPLATES
from puzzles.cards import Card, parse_card
from puzzles.games.game65.referee import LINE_OPTIONS
from puzzles.language import catalogue, say
from puzzles.lines import LineRule, gaps_on
from puzzles.notation import parse_code
from puzzles.position import Json, Position, rules_of

texts = cache(partial(catalogue, "en"))

# A row of each kind of line, and a run that wraps. Their beginnings show what a rule counts as a line.
_ROWS = ("2G 7G 4G 1G 5G", "5R 5Y 5B 5G 5R", "3R 4B 5Y 6G 7R", "7Y 8B 1R 2G 3Y")


class RulesText(NamedTuple):
    name: str
    title: str  # the name with the game's number
    paragraphs: list[tuple[str | None, str]]  # each with its heading
    credit: str = ""


def rules_name(position: Position) -> str:
    """That under which the catalogue may have the game's rules. A variant that changes only what a line is
    shares its parent's.
    """
    kind = type(position)
    return str(getattr(rules_of(kind) if position.why_by_reference() else kind.solved_as(), "game", None))


def is_variant(position: Position) -> bool:
    return rules_name(position) != str(getattr(rules_of(type(position)), "game", None))


def rules_text(position: Position) -> RulesText:
    """The rules under the position's own options."""
    key, own_words = f"booklet.rules.{rules_name(position)}", " ".join((getdoc(type(position)) or "").split())
    if f"{key}.name" not in texts():
        name = say("booklet.game", game=position.game)
        return RulesText(name, name, [(None, own_words), *_untold_options(position, key)])
    usual = cast(type[Position], position.solved_as()).OPTIONS
    values: Json = {option.name: option.default for option in usual} | position.options
    if rule := getattr(position, "line_rule", None):
        values["line"] = _line_in_words(rule, own_words)
    parts = takewhile(lambda part: f"{part}.text" in texts(), (f"{key}.{number}" for number in count(1)))
    paragraphs = [(say(f"{part}.heading"), say(f"{part}.text", **values)) for part in parts]
    name = say(f"{key}.name")
    title = say("booklet.named_game", name=name, game=position.game)
    return RulesText(name, title, [*paragraphs, *_untold_options(position, key)], say("booklet.credit"))


def changed_rules(position: Position) -> dict[str, str]:
    """The mark for a caption of each rule that is not at its default. Cells show their own suits."""
    rules = {option.name for option in position.OPTIONS if option.is_rule} - {"suits"}
    return {name: f"{name}={value}" for name, value in position.changed_options.items() if name in rules}


def _untold_options(position: Position, key: str) -> Iterator[tuple[str, str]]:
    """The changed rules for which the catalogue has no sentence."""
    marks, is_known = changed_rules(position), f"{key}.name" in texts()
    for option in position.OPTIONS:
        is_told = (is_known and option in LINE_OPTIONS) or f"{key}.{option.name}.{option.default}" in texts()
        if option.name in marks and not is_told:
            yield say("booklet.marked", mark=marks[option.name]), option.meaning


def _line_in_words(rule: LineRule, own_words: str) -> str:
    """Under a rule of a variant's own, a part of a line may be no line."""
    kinds = [say(f"booklet.line.{kind}") for kind in rule.kinds]
    wrap = [say("booklet.line.wrap" if rule.wrap else "booklet.line.no_wrap")] * ("run" in rule.kinds)
    first = say("booklet.line.text", shortest=rule.shortest, kinds=kinds)
    last = say(f"booklet.line.{'own' if rule.own else 'parts'}", shortest=rule.shortest, words=own_words)
    return say("reasoning.sentences", texts=[first, *wrap, last])


def line_examples(position: Position) -> tuple[list[list[Card]], list[list[Card]]]:
    """Rows of cards that are lines, and rows that are not, as the rule itself judges them."""
    rule = getattr(position, "line_rule", None)
    if rule is None or f"booklet.rules.{rules_name(position)}.name" not in texts():
        return [], []
    lines, others = [], []
    for names in _ROWS:
        row = list(map(parse_card, names.split()))
        if length := next((length for length in (3, 4, 5) if rule(row[:length])), None):
            lines.append(row[:length])
        else:
            others.append(row[: rule.shortest])
    if not lines:  # A variant may have lines of quite another kind.
        cards = position.grid.cards()
        for line, target, sources in list(gaps_on(position.grid, rule))[:1]:
            lines.append([cards[sources[0] if cell == target else cell] for cell in line])
    return lines, others + [line[:-1] for line in lines[:1] if len(line) > 3 and not rule(line[:-1])]


def example_move(position: Position) -> tuple[Position, Any] | None:
    """A board with a move to show on it, which is legal under the position's rules."""
    if lines := line_examples(position)[0]:
        # The middle card of a line waits two ranks below its place, so that the arrow crosses no card.
        names = [f"{card.value}{card.suit}" for card in lines[0]]
        gap = len(names) // 2
        top = ["." if place == gap else name for place, name in enumerate(names)]
        bottom = [name if place == gap else "." for place, name in enumerate(names)]
        grid = parse_code(f"{position.game}:{''.join(top)}/{'.' * len(names)}/{''.join(bottom)}").grid
        board = replace(position, grid=grid)
        shifts = (move for move in board.legal_moves() if len(move.take) == len(names) and move.source == gap)
        return next(((board, move) for move in shifts), None)
    if shown := examples(position).get("move"):
        board = parse_code(shown["code"])
        return board, board.parse_move(shown["move"])
    return None


def examples(position: Position) -> Json:
    """Those that were chosen for the position's game."""
    return dict(tomllib.loads((TEMPLATES / "examples.toml").read_text("utf-8")).get(rules_name(position), {}))
