"""The features that games register: functions of a position, which a survey can add to its rows."""

from collections.abc import Callable
from typing import Any

from puzzles.calls import public
from puzzles.games.own_functions import Function, OwnFunction, name_of
from puzzles.games.plugins import OWN_FUNCTIONS
from puzzles.games.registry import EVERY_KIND, kind_of
from puzzles.position import GameName, Position
from solver.abilities import Features

FEATURES: dict[type, dict[str, Function]] = {}  # those that users have registered


def features_of(kind: type) -> dict[str, Function]:
    """A variant has the features of its parent too."""
    found: dict[str, Function] = {}
    for base in reversed(kind.__mro__):
        if base in EVERY_KIND and (own := Features.of_game(base)):
            found |= own.features()
        found |= FEATURES.get(base, {})
    return found


@public
def register_feature(function: Callable[..., Any], game: GameName | None = None) -> Callable[..., Any]:
    """Add a function of a position to the features of one game, or as a decorator to those of all.

    >>> def first_drawn(position) -> int:
    ...     return position.stock[0].value
    >>> _ = opencards.register_feature(first_drawn, game=52)
    >>> opencards.solve_many(opencards.deal_many(52, 2), 52, columns="features").column_names[-3:]
    ['astray', 'fewest_ways', 'first_drawn']
    """
    name = name_of(function).lower()
    FEATURES.setdefault(Position if game is None else kind_of(game, {}), {})[name] = OwnFunction(
        name, function
    )
    OWN_FUNCTIONS.append(function)
    return function
