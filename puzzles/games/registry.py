"""The table of games."""

from collections.abc import Iterable, Mapping

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.capture.referee import Game1, Game4
from puzzles.games.duel import Duel
from puzzles.games.game18.referee import Game18
from puzzles.games.game48.referee import Game48
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Position65
from puzzles.options import Option
from puzzles.position import Position
from puzzles.words import listed

GAMES: dict[int, type[Position]] = {65: Position65, 52: Position52}  # the open solitaires
CLOSED_GAMES: dict[int, type[Position]] = {65: Closed65, 52: Closed52}
DUELS: dict[int, type[Duel]] = {1: Game1, 4: Game4, 18: Game18, 48: Game48}
EVERY_KIND: tuple[type[Position], ...] = (*GAMES.values(), *CLOSED_GAMES.values(), *DUELS.values())
NUMBERS = (*GAMES, *DUELS)
DEFAULT_GAME = 65
ALL_OPTIONS = {option.name: option for game in GAMES.values() for option in game.OPTIONS}

OptionValues = Mapping[str, str | bool]

_BY_NAME: dict[str, type[Position]] = {str(number): kind for number, kind in (*GAMES.items(), *DUELS.items())}


def game_numbered(number: int | str) -> type[Position]:
    """The open solitaire with this number."""
    kind = kind_of(number, {})
    if kind.game not in GAMES:
        raise OptionError(f"this is for the solitaires 65 and 52, and game {number} is for two")
    return kind


def kind_of(number: int | str, options: OptionValues, hidden: bool = False) -> type[Position]:
    """The class of a game. A solitaire is closed by `face`, by several `players` or by `hidden` cards."""
    kind = _BY_NAME.get(str(number))
    if kind is None:
        raise OptionError(f"unknown game {quoted(number)}: choose from {', '.join(_BY_NAME)}")
    closed = hidden or str(options.get("players", 1)) != "1"
    if "face" in options:
        closed = str(options["face"]).lower() != "up"
    return CLOSED_GAMES.get(kind.game, kind) if closed else kind


def keys_of(kinds: Iterable[type[Position]]) -> list[str]:
    return list(
        dict.fromkeys(key for kind in kinds for key in (*(o.name for o in kind.OPTIONS), *kind.PILES))
    )


def option_named(game: type[Position], name: str) -> Option:
    for option in game.OPTIONS:
        if option.name == name:
            return option
    if name == "start" and game in DUELS.values():
        raise OptionError("'start' is for a new deal, and this position has been dealt")
    if name == "players" and game in DUELS.values():
        raise OptionError(f"game {game.game} is for two players")
    if game in GAMES.values() and name in keys_of([CLOSED_GAMES[game.game]]):
        raise OptionError(f"'{name}' belongs to the closed game {game.game}: add face=down")
    if others := list(dict.fromkeys(str(other.game) for other in EVERY_KIND if name in keys_of([other]))):
        plural = "s" * (len(others) > 1)
        raise OptionError(f"'{name}' belongs to game{plural} {listed(others)}, and this is game {game.game}")
    known = keys_of(kind for kind in EVERY_KIND if kind.game == game.game)
    raise OptionError(f"unknown option {quoted(name)}: {suggestion(name, ['game', *known])}")


def read_options(game: type[Position], values: OptionValues) -> dict[str, str]:
    """Canonical values for these options. True and False stand for yes and no."""
    options = {}
    for name, value in values.items():
        text = ("no", "yes")[value] if isinstance(value, bool) else str(value)
        if (name, text.lower()) not in _GOES_WITHOUT_SAYING.get(game, ()):
            options[name] = option_named(game, name).read(text)
    return options


_GOES_WITHOUT_SAYING: dict[type[Position], tuple[tuple[str, str], ...]] = {
    **dict.fromkeys(GAMES.values(), (("face", "up"), ("players", "1"), ("turn", "1"))),
    **dict.fromkeys(DUELS.values(), (("face", "up"), ("players", "2"))),
}
