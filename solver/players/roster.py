"""Computer players. Each is a function of what a person at the table would see, and of a seed."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from puzzles.calls import public
from puzzles.errors import InputError, OptionError, quoted, suggestion
from puzzles.games.own_functions import OwnFunction, OwnFunctionError, name_of, own_function
from puzzles.games.plugins import OWN_FUNCTIONS
from puzzles.language import say
from puzzles.notation import as_position
from puzzles.position import Position
from puzzles.records import move_json
from puzzles.seeds import Stream
from solver.abilities import CompiledSearch
from solver.backend import Player, backend_of
from solver.engines.dfs import depth_first
from solver.kernels.deal import Technique
from solver.limits import Limits

# --- The model players that grade puzzles, as players of any open solitaire.
#
# `solver.analysis.figures` defines them, and counts the exact chance that each wins.

MOST_MOVES = 5000  # a board rich in lines has too many to list


def greedy(seen: Position, seed: int) -> Any:
    return min(Stream(seed).shuffled(list(_moves(seen))), key=lambda move: seen.play(move).shortfall)


def looking_ahead(furthest: int, seen: Position, seed: int) -> Any:
    """A random one of the moves that look safe so far ahead. If there is none, it looks less far."""
    moves = Stream(seed).shuffled(list(_moves(seen)))
    safe = (move for far in range(furthest, 0, -1) for move in moves if _looks_safe(seen.play(move), far))
    return next(safe, moves[0])


def _moves(position: Position) -> Iterator[Any]:
    return islice(position.legal_moves(), MOST_MOVES)


def _looks_safe(position: Position, far: int) -> bool:
    """Whether the move to `position` starts a win, or so many moves that are all careful."""
    if position.is_solved:
        return True
    if _has_stranded_card(position):
        return False
    return any(far == 1 or _looks_safe(position.play(move), far - 1) for move in _moves(position))


def _has_stranded_card(position: Position) -> bool:
    """Only a kernel can tell, so without one the answer is no."""
    if not CompiledSearch.of(position):
        return False
    return bool(depth_first(position, Limits(None, work=0), Technique.STRANDED).doomed)


MODELS: dict[str, Player] = {
    "greedy": greedy,
    "careful": partial(looking_ahead, 1),
    "lookahead2": partial(looking_ahead, 2),
    "lookahead3": partial(looking_ahead, 3),
}


# --- Finding a player by name, and users' own players.

F = TypeVar("F")
NameOrFunction = str | Callable[..., Any]

HUMAN = "human"
BOT_VERSION = 2  # Raise it when `bot` plays a closed game otherwise, so that no stored survey mixes the two.

_OUR_NAMES = re.compile(rf"{HUMAN}|random|sampler|bot\d?|{'|'.join(MODELS)}")
_REGISTERED: dict[str, OwnFunction] = {}


def random_player(seen: Position, seed: int) -> Any:
    moves = list(islice(seen.legal_moves(), MOST_MOVES))
    return moves[Stream(seed).below(len(moves))]


def solving_player(seen: Position, seed: int) -> Any:
    return backend_of(seen).hint(seen, Limits()).move or random_player(seen, seed)


def players_of(position: Position) -> Mapping[str, Player]:
    """Every game has a `random` player, and a `bot`, which is its best at an ordinary pace."""
    models = MODELS if position.is_open_solitaire else {}
    return {"random": random_player, **models, **backend_of(position).players()}


def player_named(name: str, position: Position) -> Player:
    """One of ours, a registered one, or one of `named_players`. It loads no file, whatever the name."""
    players = players_of(position)
    if own := name if isinstance(name, OwnFunction) else _REGISTERED.get(name):
        return lambda seen, seed: own(seen, **{"seed": seed} if _takes_seed(own.function) else {})
    if name in players:
        return players[name]
    if name in MODELS and position.players == 1:
        raise OptionError(say("own.plays_open", name=name))
    advice = suggestion(str(name), [*players, *_REGISTERED])
    raise OptionError(say("solver.no_player", game=position.game, name=quoted(name), advice=advice))


def _takes_seed(function: Callable[..., Any]) -> bool:
    with suppress(ValueError):  # a built-in function may have no signature
        return "seed" in inspect.signature(function).parameters
    return False


def named_players(players: Iterable[NameOrFunction] | str) -> tuple[str, ...]:
    """The players' names. A user's own player gets a unique name, which carries its function."""
    names: list[str] = []
    for given in players.split(",") if isinstance(players, str) else players:
        own = own_function(given) or _REGISTERED.get(str(given))
        if own is None:
            names.append(str(given))
            continue
        name = stem = _apart_from_ours(own)
        others = {each for each in names if getattr(each, "function", None) != own.function}
        for number in range(2, len(others) + 2):
            name = f"{stem}{number}" if name in others else name
        names.append(OwnFunction(name, own.function))
    return tuple(names)


def _apart_from_ours(name: str) -> str:
    return f"own_{name}" if _OUR_NAMES.fullmatch(name) else str(name)


def register_player(function: F) -> F:
    """Add a function from a view to a move, so that its name is a player's. Use it as a decorator.

    >>> @opencards.register_player
    ... def first_move(view):
    ...     return next(view.legal_moves())
    >>> opencards.choose_move("65:3R3G3B", "first_move")
    <Move65 take a1 b1 c1>
    """
    if not callable(function):
        raise OptionError(say("own.not_callable", value=quoted(function)))
    name = name_of(function).lower()
    if _OUR_NAMES.fullmatch(name):
        raise OptionError(say("own.name_taken", name=name))
    _REGISTERED[name] = OwnFunction(name, function)
    OWN_FUNCTIONS.append(function)
    return function


@public
def choose_move(position: Position | str, player: NameOrFunction = "bot", seed: int = 0) -> Any:
    """The move of a computer player, or of a function of your own, which is shown only `position.view()`.

    >>> opencards.choose_move("65:3R3G3B", "random", seed=1)
    <Move65 take a1 b1 c1>
    """
    position = as_position(position)
    if position.outcome != "playing":
        raise OptionError(say("solver.no_choice"))
    name = player if isinstance(player, str) else named_players([player])[0]
    move = player_named(name, position)(position.view(), seed)
    return _refereed(name, position, move) if isinstance(name, OwnFunction) or name in _REGISTERED else move


def _refereed(name: str, position: Position, move: Any) -> Any:
    """The move of a user's player, if it is legal."""
    who = {"name": str(name), "code": position.view().code}
    try:
        move = position.parse_move(move_json(move))
    except (ValueError, AttributeError, TypeError, LookupError):
        raise OwnFunctionError(say("own.no_move", value=quoted(move), **who)) from None
    try:
        position.play(move)
    except InputError as error:
        raise OwnFunctionError(say("own.illegal", move=str(move), cause=error.message, **who)) from None
    return move
