"""Rule options: their names, their values, and the reading of both."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from puzzles.board import CELL_NAMES, parse_cell
from puzzles.calls import public
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.language import say


class Option(NamedTuple):
    """A rule that can be changed, with its `name`, `default` and `meaning`.

    Make one with `choice` or `whole_number`. In a game's `OPTIONS`, it is a key of codes and files, and a
    flag.
    """

    name: str
    default: str
    values: str  # for help texts, such as "all|single"
    meaning: str
    read: Callable[[str], str]  # the user's text to the canonical value, or an OptionError
    is_rule: bool = True  # false for a key that records the state of play, and so is no flag


@public
def choice(name: str, values: tuple[str, ...], meaning: str) -> Option:
    """An option with a fixed list of values, of which the first is the default.

    >>> opencards.choice("edges", ("no", "yes"), "whether lines go round the edge").default
    'no'
    """

    def read(text: str) -> str:
        value = text.lower()
        if value not in values:
            raise OptionError(
                say("rules.option_value", name=name, text=quoted(text), advice=suggestion(value, values))
            )
        return value

    return Option(name, values[0], "|".join(values), meaning, read)


@public
def whole_number(name: str, values: range, meaning: str, *, is_rule: bool = True) -> Option:
    """An option whose default is the first of its values.

    >>> opencards.whole_number("least", range(3, 9), "how many cards a line needs").read("4")
    '4'
    """

    def read(text: str) -> str:
        if text not in map(str, values):
            raise OptionError(
                say("rules.option_number", name=name, text=quoted(text), least=values[0], most=values[-1])
            )
        return text

    return Option(name, str(values[0]), "N", meaning, read, is_rule)


def some_of(name: str, values: tuple[str, ...], meaning: str) -> Option:
    """An option that lists one or more of its values, joined by plus signs. The default is all of them."""
    one = choice(name, values, meaning)

    def read(text: str) -> str:
        # A link turns a plus sign into a space.
        words = re.findall(r"[^+,\s]+", text.lower()) or [text]
        given = {one.read(word[:-1] if word in [f"{value}s" for value in values] else word) for word in words}
        return "+".join(value for value in values if value in given)

    return Option(name, "+".join(values), "+".join(values), meaning, read)


def option_name(keyword: str) -> str:
    """Python writes `shortest_line` for the option shortest-line."""
    return keyword.replace("_", "-")


def rule_fields(options: Mapping[str, str]) -> dict[str, str]:
    """The other way round: the same values, by the names that Python can take."""
    return {name.replace("-", "_"): value for name, value in options.items()}


def _read_turned(text: str) -> str:
    return text and CELL_NAMES[parse_cell(text)]


MOST_PLAYERS = 8
PLAYERS = whole_number("players", range(1, MOST_PLAYERS + 1), "how many play a closed game")
TURN = whole_number("turn", range(1, MOST_PLAYERS + 1), "whose move it is", is_rule=False)
TURNED = Option("turned", "", "CELL", "the card that has just been turned", _read_turned, is_rule=False)


def per_player(name: str) -> tuple[str, ...]:
    """The keys of a pile that each player has: hand, hand2, hand3 and so on."""
    return (name, *(f"{name}{player}" for player in range(2, MOST_PLAYERS + 1)))
