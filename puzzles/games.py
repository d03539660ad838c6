"""The table of games."""

from collections.abc import Mapping

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.game52.referee import Position52
from puzzles.game65.referee import Position65
from puzzles.options import Option
from puzzles.position import Position

GAMES: dict[int, type[Position]] = {65: Position65, 52: Position52}
DEFAULT_GAME = 65
ALL_OPTIONS = {option.name: option for game in GAMES.values() for option in game.OPTIONS}

OptionValues = Mapping[str, str | bool]


def game_numbered(number: int | str) -> type[Position]:
    for game in GAMES.values():
        if str(game.game) == str(number):
            return game
    raise OptionError(f"unknown game {quoted(number)}: choose from {', '.join(map(str, GAMES))}")


def option_named(game: type[Position], name: str) -> Option:
    for option in game.OPTIONS:
        if option.name == name:
            return option
    for other in GAMES.values():
        if name in other.PILES or any(option.name == name for option in other.OPTIONS):
            raise OptionError(f"'{name}' belongs to game {other.game}, and this is game {game.game}")
    known = [option.name for option in game.OPTIONS] + [*game.PILES, "game"]
    raise OptionError(f"unknown option {quoted(name)}: {suggestion(name, known)}")


def read_options(game: type[Position], values: OptionValues) -> dict[str, str]:
    """Canonical values for these options. True and False stand for yes and no."""
    words = {True: "yes", False: "no"}
    return {
        name: option_named(game, name).read(words[value] if isinstance(value, bool) else str(value))
        for name, value in values.items()
    }
