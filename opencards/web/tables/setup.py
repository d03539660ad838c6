"""The choices of a new game, and the game that they give."""

import secrets
from typing import Any

from pydantic import BaseModel, ConfigDict

from generators.deals import deal
from opencards.game_record import HUMAN, Game
from opencards.positions import parse
from opencards.web.tables.store import Table
from puzzles.errors import OptionError, PositionError, quoted, suggestion
from puzzles.games.armies import START
from puzzles.games.duel import Duel
from puzzles.games.registry import CLOSED_GAMES, DUELS
from puzzles.games.solitaire import OpenSolitaire
from puzzles.options import MOST_PLAYERS, PLAYERS, Option
from puzzles.pieces import UNKNOWN
from puzzles.position import Json, Position
from puzzles.seeds import SEEDS, Stream
from solver.players.roster import player_named

_KINDS: dict[int, type[Position]] = {**CLOSED_GAMES, **DUELS}
_SIZES = {65: ["8x8", "7x7", "6x6", "5x5", "4x4"], 52: ["8x8", "8x6", "8x4", "8x2"]}
_DUEL_LEVELS = ["bot1", "bot2", "bot3", "bot4", "bot5"]
_CLOSED_LEVELS = ["random", "greedy", "sampler"]


class SetupBody(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    game: int | None = None
    position: str | None = None  # in place of `game`, `options` and `size`
    options: dict[str, str] = {}
    size: str | None = None
    seats: list[str] | None = None
    seed: int | None = None


def rules_of(game: int) -> list[Option]:
    """The options to choose among. The seats give the number of players."""
    return [option for option in _KINDS[game].OPTIONS if option.is_rule and option != PLAYERS]


def catalogue() -> list[Json]:
    return [_offer(game) for game in _KINDS]


def _offer(game: int) -> Json:
    duel = game in DUELS
    return {
        "game": game,
        "players": [2] if duel else list(range(1, MOST_PLAYERS + 1)),
        "levels": _DUEL_LEVELS if duel else _CLOSED_LEVELS,
        "sizes": _SIZES.get(game, []),
        "options": [_choices(option) for option in _offered(game)],
    }


def _offered(game: int) -> list[Option]:
    return rules_of(game) + [START] * (game in DUELS)


def _choices(option: Option) -> Json:
    """`values` is null for free text. With every card face up, a solitaire needs no table."""
    if "|" not in option.values:
        return {"name": option.name, "default": option.default, "values": None}
    values = [value for value in option.values.split("|") if value != "up"]
    default = option.default if option.default in values else values[0]
    return {"name": option.name, "default": default, "values": values}


def new_table(body: SetupBody) -> Table:
    seed = secrets.randbelow(SEEDS) if body.seed is None else body.seed
    # The computer's choices get a seed of their own, which says nothing of a random deal.
    players_seed = secrets.randbelow(SEEDS) if body.seed is None else Stream(seed).next()
    start = _dealt(body, seed) if body.position is None else _read(body, body.position)
    if isinstance(start, OpenSolitaire):
        raise OptionError("an open solitaire hides nothing, and needs no table: use /api/play")
    computer = "bot3" if isinstance(start, Duel) else "sampler"
    usual = [HUMAN if seat == start.turn else computer for seat in range(start.players)]
    seats = usual if body.seats is None else body.seats
    for name in seats:
        if name != HUMAN:
            player_named(name, start)
    setup = body.model_dump(exclude={"position", "seed"}) if body.position is None else None
    return Table(Game(start, tuple(seats), players_seed), setup)


def _dealt(body: SetupBody, seed: int) -> Position:
    if body.game not in _KINDS:
        raise OptionError(f"give a position, or a game: one of {', '.join(map(str, _KINDS))}")
    known = [option.name for option in _offered(body.game)]
    for name in body.options:
        if name not in known:
            raise OptionError(f"game {body.game} has no option {quoted(name)}: {suggestion(name, known)}")
    options: dict[str, Any] = body.options
    if body.game in CLOSED_GAMES:
        options = {"face": "down", "players": str(1 if body.seats is None else len(body.seats))} | options
    return deal(body.game, seed, size=body.size, **options)


def _read(body: SetupBody, text: str) -> Position:
    if body.game is not None or body.options or body.size is not None:
        raise OptionError("a position has its own game, options and size: leave them out")
    position = parse(text)
    faces_matter = not isinstance(position, Duel) or position.options.get("decoys") == "yes"
    if faces_matter and UNKNOWN in position.code:
        raise PositionError("the server must know every card to referee a game: write each in place of xx")
    return position
