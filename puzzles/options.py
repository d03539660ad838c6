"""Rule options: their names, their values, and the reading of both."""

from collections.abc import Callable
from typing import NamedTuple

from puzzles.errors import OptionError, quoted, suggestion


class Option(NamedTuple):
    name: str
    default: str
    values: str  # for help texts, such as "all|single"
    meaning: str
    read: Callable[[str], str]  # the user's text to the canonical value, or an OptionError


def choice(name: str, values: tuple[str, ...], meaning: str) -> Option:
    """An option with a fixed list of values, of which the first is the default."""

    def read(text: str) -> str:
        value = text.lower()
        if value not in values:
            raise OptionError(f"{name} cannot be {quoted(text)}: {suggestion(value, values)}")
        return value

    return Option(name, values[0], "|".join(values), meaning, read)
