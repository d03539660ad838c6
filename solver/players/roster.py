"""Computer players. Each is a function of what a person at the table would see, and of a seed."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from puzzles.calls import public
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from puzzles.seeds import Stream
from solver.backend import Player, backend_of
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT
from solver.limits import Limits

_MOST_MOVES = 5000  # a board rich in lines has too many to list


def random_player(seen: Position, seed: int) -> Any:
    moves = list(islice(seen.legal_moves(), _MOST_MOVES))
    return moves[Stream(seed).below(len(moves))]


def solving_player(seen: Position, seed: int) -> Any:
    return backend_of(seen).hint(seen, Limits(TIME_LIMIT, MEMORY_LIMIT)).move or random_player(seen, seed)


def players_of(position: Position) -> Mapping[str, Player]:
    """Every game has a `random` player, and a `bot`, which is its best at an ordinary pace."""
    return {"random": random_player, **backend_of(position).players()}


def player_named(name: str, position: Position) -> Player:
    players = players_of(position)
    if name not in players:
        raise OptionError(
            say(
                "solver.no_player",
                game=position.game,
                name=quoted(name),
                advice=suggestion(str(name), players),
            )
        )
    return players[name]


@public
def choose_move(position: Position | str, player: str = "bot", seed: int = 0) -> Any:
    """The move of a computer player, who is shown only `position.view()`.

    >>> opencards.choose_move("65:3R3G3B", "random", seed=1)
    <Move65 take a1 b1 c1>
    """
    position = as_position(position)
    if position.outcome != "playing":
        raise OptionError(say("solver.no_choice"))
    return player_named(player, position)(position.view(), seed)
