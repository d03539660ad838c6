"""Computer players. Each is a function of what a person at the table would see, and of a seed."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.duel import Duel
from puzzles.games.solitaire import OpenSolitaire
from puzzles.position import Position
from puzzles.seeds import Stream

Player = Callable[[Any, int], Any]  # from a view and a seed to a legal move

_MOST_MOVES = 5000  # a board rich in lines has too many to list


def random_player(seen: Position, seed: int) -> Any:
    moves = list(islice(seen.legal_moves(), _MOST_MOVES))
    return moves[Stream(seed).below(len(moves))]


def _solving_player(seen: Position, seed: int) -> Any:
    from solver.solve import hint

    return hint(seen).move or random_player(seen, seed)


def players_of(position: Position) -> Mapping[str, Player]:
    """Every game has a `random` player, and a `bot`, which is its best at an ordinary pace."""
    if isinstance(position, OpenSolitaire):
        return {"random": random_player, "bot": _solving_player}
    if isinstance(position, Duel):
        from solver.games.duels.players import PLAYERS as DUEL_PLAYERS

        return {"random": random_player, **DUEL_PLAYERS}
    from solver.players.blind import PLAYERS as CLOSED_PLAYERS

    return {"random": random_player, **CLOSED_PLAYERS}


def player_named(name: str, position: Position) -> Player:
    players = players_of(position)
    if name not in players:
        raise OptionError(f"game {position.game} has no player {quoted(name)}: {suggestion(name, players)}")
    return players[name]


def choose_move(position: Position, player: str = "bot", seed: int = 0) -> Any:
    """The move of a computer player, who is shown only `position.view()`."""
    if position.outcome != "playing":
        raise OptionError("the game is over, so there is no move to choose")
    return player_named(player, position)(position.view(), seed)
