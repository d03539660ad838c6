"""The features that games register: functions of a position, which a survey can add to its rows."""

from collections.abc import Callable
from typing import Any

from puzzles.calls import public
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.referee import Position65
from puzzles.games.own_functions import Function, OwnFunction, name_of
from puzzles.games.plugins import OWN_FUNCTIONS
from puzzles.games.registry import kind_of
from puzzles.position import GameName, Position
from solver.games.game52 import features as game52
from solver.games.game65 import features as game65

FEATURES: dict[type, dict[str, Function]] = {
    Position65: {"standing_lines": game65.standing_lines, "fewest_ways": game65.fewest_ways},
    Position52: {"astray": game52.astray, "fewest_ways": game52.fewest_ways},
}


def features_of(kind: type) -> dict[str, Function]:
    """A variant has those of its parent too."""
    return {name: each for base in reversed(kind.__mro__) for name, each in FEATURES.get(base, {}).items()}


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
