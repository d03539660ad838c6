"""The choices of a new game, and the game that they give."""

import secrets
from typing import Any

from pydantic import BaseModel, ConfigDict

from generators.deals import deal
from opencards.play.game_record import HUMAN, Game
from opencards.positions import parse
from opencards.web.games.lookup import HOSTS
from opencards.web.tables.store import Table
from puzzles.errors import OptionError, PositionError, quoted, suggestion
from puzzles.games.registry import CLOSED_GAMES, DUELS
from puzzles.language import say
from puzzles.options import PLAYERS, Option
from puzzles.pieces import UNKNOWN
from puzzles.position import GameName, Json, Position
from puzzles.seeds import SEEDS, Stream
from solver.players.roster import player_named


class SetupBody(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    game: int | None = None
    position: str | None = None  # in place of `game`, `options` and `size`
    options: dict[str, str] = {}
    size: str | None = None
    seats: list[str] | None = None
    seed: int | None = None


def _kinds() -> dict[GameName, type[Position]]:
    """Those that can be asked for by number. A game with a word for its name starts from a position."""
    return {game: kind for game, kind in {**CLOSED_GAMES, **DUELS}.items() if isinstance(game, int)}


def kind_numbered(game: int | None) -> type[Position]:
    kind = None if game is None else _kinds().get(game)
    if kind is None:
        raise OptionError(say("tables.no_game", games=list(_kinds())))
    return kind


def needs_table(position: Position) -> bool:
    """Any other hides nothing, and has nobody to play against."""
    return position.IS_CLOSED or position.players > 1


def rule_options(kind: type[Position]) -> list[Option]:
    """The options to choose among. The seats give the number of players."""
    return [option for option in kind.OPTIONS if option.is_rule and option != PLAYERS]


def offers() -> list[Json]:
    return [
        {
            "game": game,
            "players": list(kind.SEATS),
            "levels": HOSTS.of(kind).LEVELS,
            "sizes": HOSTS.of(kind).SIZES,
            "options": [_choices(option) for option in _offered(kind)],
        }
        for game, kind in _kinds().items()
    ]


def _offered(kind: type[Position]) -> list[Option]:
    return [*rule_options(kind), *kind.DEAL_OPTIONS]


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
    if not needs_table(start):
        raise OptionError(say("tables.no_table"))
    computer = HOSTS.of(type(start)).USUAL_LEVEL
    usual = [HUMAN if seat == start.turn else computer for seat in range(start.players)]
    seats = usual if body.seats is None else body.seats
    if len(seats) != start.players:
        raise OptionError(say("tables.seats", players=start.players, seats=len(seats)))
    for name in seats:
        if name != HUMAN:
            player_named(name, start)
    setup = body.model_dump(exclude={"position", "seed"}) if body.position is None else None
    return Table(Game(start, tuple(seats), players_seed), setup)


def _dealt(body: SetupBody, seed: int) -> Position:
    kind = kind_numbered(body.game)
    known = [option.name for option in _offered(kind)]
    for name in body.options:
        if name not in known:
            raise OptionError(
                say("tables.no_option", game=body.game, name=quoted(name), advice=suggestion(name, known))
            )
    options: dict[str, Any] = body.options
    if kind.IS_CLOSED:
        options = {"face": "down", "players": str(1 if body.seats is None else len(body.seats))} | options
    return deal(kind.game, seed, size=body.size, **options)


def _read(body: SetupBody, text: str) -> Position:
    if body.game is not None or body.options or body.size is not None:
        raise OptionError(say("tables.own_options"))
    position = parse(text)
    if HOSTS.of(type(position)).needs_every_face(position) and UNKNOWN in position.code:
        raise PositionError(say("tables.unknown_cards"))
    return position
