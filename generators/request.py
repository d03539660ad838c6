"""What is asked of the generator. A game's recipe says whether it can be met."""

import hashlib
from dataclasses import dataclass
from typing import Any, Self

from generators.deals import empty_board
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.registry import (
    OptionValues,
    check_stock_in_view,
    kind_of,
    option_named,
    read_options,
    with_book_options,
)
from puzzles.grades import GRADES
from puzzles.language import say
from puzzles.position import GameName
from puzzles.seeds import Stream

# By luck, seeds and past dates keep their puzzles for ever, because `verify` makes them again.
VERSION = 1
# A logic puzzle is checked on what it states, so its generator may be replaced. That raises this number.
LOGIC_VERSION = 2


@dataclass(frozen=True)
class Request:
    """A request and an index name one puzzle, or none. `size` and `cards` are None if the recipe may pick."""

    game: GameName
    grade: str
    seed: int | None  # It is None if the position came from the user.
    size: str | None = None
    cards: int | None = None
    unique: bool = False
    options: tuple[tuple[str, str], ...] = ()  # the rules that are not at their default, sorted
    date: str | None = None  # of a daily puzzle
    length: int | None = None  # of a puzzle for two, in moves of one side
    start: str | None = None  # how the armies stood in the game that led to it
    method: str = "luck"
    series: str | None = None  # of a daily logic puzzle
    technique: str | None = None  # the rule that is to be the point of a logic puzzle
    full: bool = False  # both decks on the whole board

    @classmethod
    def checked(
        cls, game: GameName, grade: Any, seed: int | None, options: OptionValues, **parts: Any
    ) -> Self:
        """The request with these parts, or an `InputError` for one that is of no use in any game."""
        options = with_book_options(game, options)
        kind, rules, start = kind_of(game, {}), dict(options), None
        if not isinstance(grade, str) or grade not in GRADES:
            advice = suggestion(str(grade), GRADES)
            raise OptionError(say("generators.unknown_grade", grade=quoted(grade), advice=advice))
        if kind_of(game, options) is not kind:
            check_stock_in_view(options)
            raise OptionError(say("generators.closed"))
        Stream(seed or 0)
        for option in kind.DEAL_OPTIONS:
            if option.name == "start":
                start = option.read(str(rules.pop("start", option.default)))
        changed = []
        for name, value in sorted(read_options(kind, rules).items()):
            if not (option := option_named(kind, name)).is_rule:
                raise OptionError(say("generators.not_a_rule", name=name))
            changed += [(name, value)] * (value != option.default)
        if parts.get("size") is not None:
            parts["size"] = empty_board(parts["size"]).size
        return cls(kind.game, grade, seed, options=tuple(changed), start=start, **parts)

    @property
    def is_by_luck(self) -> bool:
        # A puzzle for two is graded by its length, whatever its method is called.
        return self.method == "luck" and self.length is None

    def stream(self, *parts: object) -> Stream:
        """A recipe names every part that it reads, so that requests that differ share no puzzle."""
        words = [*map(str, parts), *map("=".join, self.options)]
        return Stream(int.from_bytes(hashlib.sha256(" ".join(words).encode()).digest()[:8]))
