"""Which variants of game 65 change only what a line is, and the lines that their deals can come to.

The engines list a deal's lines once. That is right if a line depends on nothing but its faces and their
order. So a variant's `is_line` is asked about every stretch of the deal while the board and the cards' zeros
are hidden from it. If it never reaches for them, it gives the same answers on every later board.
"""

from copy import copy
from dataclasses import fields, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, NoReturn

from puzzles.cards import Card
from puzzles.language import say
from puzzles.lines import Gap, Line, gaps_on, lines_among
from puzzles.position import Position, is_rule_member


@cache
def other_changes(kind: type[Position], parent: type[Position]) -> list[str]:
    """What a variant changes besides `is_line`. Helpers, options and defaults of its own do no harm."""
    own = (name for base in kind.__mro__[: kind.__mro__.index(parent)] for name in vars(base))
    changed = {
        name for name in own if is_rule_member(name) and (name.startswith("__") or hasattr(parent, name))
    }
    changed |= {field.name for field in fields(kind)} - {field.name for field in fields(parent)}
    readers = {option.name: option.read for option in parent.OPTIONS}
    changed |= {
        option.name for option in kind.OPTIONS if readers.get(option.name, option.read) != option.read
    }
    return sorted(changed - {"is_line", "OPTIONS", "Rules"})


class Foreseen(NamedTuple):
    standing: list[Line]
    gaps: list[Gap]
    obstacle: str | None = None  # why the lines cannot be listed beforehand


def foreseen(position: Any) -> Foreseen:
    """Every line that stands or that a shift could make, at any time in the game."""
    # An equal position that is made later asks again, since a variant's author may have changed a constant.
    return _foreseen(id(position), position)


@lru_cache(maxsize=16)
def _foreseen(_: int, position: Any) -> Foreseen:
    grid, rule = position.grid, position.line_rule
    if rule.own is not None:
        blind = copy(position)
        vars(blind)["grid"] = _Hidden("board")
        rule = replace(rule, own=blind.is_line)
        cards = grid.cards().items()
        grid = grid.changed({cell: _face_of(card) for cell, card in cards})
    try:
        return Foreseen(lines_among(grid.cards(), rule), list(gaps_on(grid, rule)))
    except _Looked as looked:
        return Foreseen([], [], say(f"game65.variant.{looked}"))


class _Looked(BaseException):
    """It is no `Exception`, so that a variant's own handlers let it pass."""


class _Hidden:
    """Stands for a value, and raises at any use of it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def _look(self, *_: object) -> NoReturn:
        raise _Looked(self.name)

    __getattr__ = __bool__ = __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __hash__ = _look
    __index__ = __repr__ = __iter__ = __getitem__ = __add__ = __radd__ = _look


class _Face(Card):
    @property
    def zero(self) -> NoReturn:
        raise _Looked("zero")


def _face_of(card: Card) -> Card:
    # Each has a zero of its own, or Python would find twins equal without comparing them.
    zero: Any = _Hidden("zero")
    return _Face(card.value, card.suit, zero)
