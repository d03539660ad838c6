"""The parts of a position, still as text, each with the line that it came from."""

from dataclasses import dataclass, field

from puzzles.board import SIDE
from puzzles.errors import OptionError, quoted
from puzzles.language import say

LineNumber = int | None
Row = tuple[str, LineNumber]

_RUSSIAN_KEYS = {"игра": "game", "колода": "stock", "рука": "hand", "название": "title"}


def key_name(text: str) -> str:
    name = text.strip().lower()
    return _RUSSIAN_KEYS.get(name, name)


@dataclass
class Draft:
    rows: list[Row] = field(default_factory=list)  # highest rank first
    keys: dict[str, tuple[str, LineNumber]] = field(default_factory=dict)
    titles: list[Row] = field(default_factory=list)  # no part of the position, but they must not belie it

    def add_key(self, name: str, value: str, line: LineNumber) -> None:
        name = key_name(name)
        if name in self.keys:
            raise OptionError(say("reading.twice", text=quoted(name)), line=line)
        self.keys[name] = (value.strip(), line)

    def line_of(self, where: int | str | None) -> LineNumber:
        """The line of a cell or of a key."""
        if isinstance(where, int):
            return self.rows[-1 - where // SIDE][1]
        return self.keys[where][1] if where in self.keys else None
