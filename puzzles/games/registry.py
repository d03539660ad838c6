"""The table of games, and of what they register besides their rules."""

import re
from collections.abc import Callable, Iterable, Mapping
from inspect import isabstract, isfunction, signature
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.closed import ClosedGame
from puzzles.games.duels.capture import Game1, Game4
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.game48 import Game48
from puzzles.games.duels.referee import Duel
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from puzzles.games.game65.closed import Closed65
from puzzles.games.game65.referee import Position65
from puzzles.games.solitaire import OpenSolitaire
from puzzles.language import say
from puzzles.options import Option, choice, option_name
from puzzles.position import GameName, Position, rules_of

T = TypeVar("T")
Kind = TypeVar("Kind", bound=type[Position])
OptionValues = Mapping[str, str | int]

DEFAULT_GAME = 65
BY_THE_BOOK = "by_the_book"
# `register` fills these, so read them when they are needed and keep no copy.
EVERY_KIND: list[type[Position]] = []
GAMES: dict[GameName, type[OpenSolitaire[Any]]] = {}  # the open solitaires
CLOSED_GAMES: dict[GameName, type[ClosedGame[Any]]] = {}
DUELS: dict[GameName, type[Duel]] = {}
NUMBERS: list[GameName] = []
ALL_OPTIONS: dict[str, Option] = {}  # of the open solitaires

_FAMILIES: dict[type, dict[GameName, Any]] = {OpenSolitaire: GAMES, ClosedGame: CLOSED_GAMES, Duel: DUELS}
_OPTION_NAME = re.compile("(?!(game|format|title|seed|size|cards|rules)$)[a-z][a-z0-9]*(-[a-z0-9]+)*")
BOOK_SWITCH = choice(BY_THE_BOOK, ("no", "yes"), "whether to play by the options of the rule book")
_BY_NAME: dict[str, type[Position]] = {}


def register(kind: Kind) -> Kind:
    """Add a game, so that every function and command knows it by its `game`. Use it as a decorator.

    >>> @opencards.register
    ... class Sets(opencards.Position65):
    ...     game = "sets"
    ...
    ...     def is_line(self, cards):
    ...         return len({card.value for card in cards}) == 1 and super().is_line(cards)
    >>> [opencards.solve(code).verdict for code in ("sets:3R3G3B", "sets:1R2R3R")]
    ['solvable', 'unsolvable']
    """
    family = next((each for each in _FAMILIES if isinstance(kind, type) and issubclass(kind, each)), None)
    if family is None:
        raise OptionError(say("rules.register.family", kind=quoted(kind)))
    name, table = vars(kind).get("game"), _FAMILIES[family]
    if not re.fullmatch(
        "[1-9][0-9]{0,5}" if type(name) is int else "[a-z]{3}[a-z0-9]{0,17}", str(name or "")
    ):
        raise OptionError(say("rules.register.name", kind=kind.__name__))
    _check_members(kind, family)
    for option in (*kind.OPTIONS, *kind.DEAL_OPTIONS):
        if not isinstance(option, Option) or not _OPTION_NAME.fullmatch(str(option.name)):
            shown = quoted(getattr(option, "name", option))
            raise OptionError(say("calls.rules.option", kind=kind.__name__, option=shown))
    older = table.get(kind.game) or (None if kind.IS_CLOSED else _BY_NAME.get(str(name)))
    if older is not None:
        # A notebook's cell may run again.
        if (older.__module__, older.__qualname__) != (kind.__module__, kind.__qualname__):
            raise OptionError(say("rules.register.taken", game=name, kind=older.__name__))
        EVERY_KIND.remove(older)
    EVERY_KIND.append(kind)
    table[kind.game] = kind
    if not kind.IS_CLOSED:
        _BY_NAME[str(name)] = kind
        NUMBERS[:] = [each.game for each in _BY_NAME.values()]
    ALL_OPTIONS.update({option.name: option for game in reversed(GAMES.values()) for option in game.OPTIONS})
    return kind


def _check_members(kind: type[Position], family: type) -> None:
    if isabstract(kind):
        missing = sorted(kind.__abstractmethods__)
        raise OptionError(say("rules.register.abstract", kind=kind.__name__, methods=missing))
    # A method in place of a property is always true, so `is_solved` would give wrong verdicts.
    inherited = {name: member for base in reversed(family.__mro__) for name, member in vars(base).items()}
    for name, member in vars(kind).items():
        decorator = type(inherited.get(name))
        if isfunction(member) and decorator in (property, classmethod, staticmethod):
            takes_self = next(iter(signature(member).parameters), None) == "self"
            if not (decorator is staticmethod and takes_self):
                raise OptionError(
                    say("calls.rules.decorator", kind=kind.__name__, name=name, decorator=decorator.__name__)
                )


for _kind in (Position65, Position52, Closed65, Closed52, Game1, Game4, Game18, Game48):
    register(_kind)


class PerGame(Generic[T]):
    """An optional part of a game, such as its back end. A class, or "module:Class" until it is first needed.

    What is entered for a family, such as `Duel`, serves every game of it. What is entered for one game serves
    its subclasses only while they change no rule. `parent` may allow for more: it gives the game whose part
    is right for a class.
    """

    def __init__(
        self, entries: Mapping[type, type[T] | str], parent: Callable[[Any], type] = rules_of
    ) -> None:
        self._entries, self._parent = dict(entries), parent
        self._found: dict[type, T] = {}

    def add(self, kind: type[Position], part: type[T] | str) -> None:
        self._entries[kind] = part
        self._found.clear()

    def of(self, kind: type[Position]) -> T:
        if kind not in self._found:
            bases, own = kind.__mro__, kind.__mro__.index(self._parent(kind))
            serving = [*bases[: own + 1], *(base for base in bases[own:] if not hasattr(base, "game"))]
            part = next(self._entries[base] for base in serving if base in self._entries)
            self._found[kind] = (resolve_name(part) if isinstance(part, str) else part)()
        return self._found[kind]


def game_numbered(number: GameName) -> type[OpenSolitaire[Any]]:
    """The open solitaire with this number or name."""
    kind = kind_of(number, {})
    if kind.game not in GAMES:
        raise OptionError(say("rules.not_solitaire", games=list(GAMES), game=number))
    return GAMES[kind.game]


def kind_of(number: GameName, options: OptionValues, hidden: bool = False) -> type[Position]:
    """The class of a game. A solitaire is closed by `face`, by several `players` or by `hidden` cards."""
    kind = _BY_NAME.get(str(number).lower())
    if kind is None:
        raise OptionError(say("rules.unknown_game", game=quoted(number), games=list(_BY_NAME)))
    closed = hidden or str(options.get("players", 1)) != "1"
    if "face" in options:
        closed = str(options["face"]).lower() != "up"
    return CLOSED_GAMES.get(kind.game, kind) if closed else kind


def with_book_options(
    game: GameName, options: OptionValues, written: OptionValues | None = None
) -> dict[str, str | int]:
    """`options`, with the game's `BOOK_OPTIONS` in place of `by_the_book`. One that is given by name wins.

    `written` are the keys of a position's own text.
    """
    given = dict(options)
    if BOOK_SWITCH.read(option_text(given.pop(BY_THE_BOOK, False))) == "no":
        return given
    book = dict(kind_of(game, {}).BOOK_OPTIONS)
    if kind_of(game, {**(written or {}), **given}).IS_CLOSED:
        book.pop("face", None)  # The book has the closed games too, so their cards stay face down.
    return {**book, **given}


def check_stock_in_view(options: OptionValues) -> None:
    """Call this before refusing a closed game, since a hidden stock has a remedy that others lack."""
    if str(options.get("face")).lower() == "stock":
        raise OptionError(say("calls.stock_in_view"))


def keys_of(kinds: Iterable[type[Position]]) -> list[str]:
    return list(
        dict.fromkeys(key for kind in kinds for key in (*(o.name for o in kind.OPTIONS), *kind.PILES))
    )


def option_named(game: type[Position], name: str) -> Option:
    for option in game.OPTIONS:
        if option.name == option_name(name):
            return option
    name = option_name(name)
    dealt_so = [kind.game for kind in EVERY_KIND if any(each.name == name for each in kind.DEAL_OPTIONS)]
    if game.game in dealt_so:
        raise OptionError(say("rules.already_dealt", name=name))
    if name == "players" and 1 not in game.SEATS:
        raise OptionError(say("rules.for_two", game=game.game))
    if (closed := CLOSED_GAMES.get(game.game)) and name in keys_of([closed]):
        raise OptionError(say("rules.closed_option", name=name, game=game.game))
    if others := list(
        dict.fromkeys([kind.game for kind in EVERY_KIND if name in keys_of([kind])] + dealt_so)
    ):
        raise OptionError(say("rules.foreign_option", name=name, games=others, game=game.game))
    known = keys_of(kind for kind in EVERY_KIND if kind.game == game.game)
    raise OptionError(
        say("rules.unknown_option", name=quoted(name), advice=suggestion(name, ["game", *known]))
    )


def read_options(game: type[Position], values: OptionValues) -> dict[str, str]:
    """Canonical values for these options. True and False stand for yes and no."""
    if game.BOOK_OPTIONS and not game.IS_CLOSED:
        check_stock_in_view(values)
    options = {}
    for name, value in values.items():
        text = option_text(value)
        if not _is_implied(game, name, text.lower()):
            option = option_named(game, name)
            options[option.name] = option.read(text)
    return options


def option_text(value: str | int) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _is_implied(game: type[Position], name: str, value: str) -> bool:
    implied = {"face": "up", "players": str(game.SEATS[0]), "turn": "1" if 1 in game.SEATS else None}
    return not game.IS_CLOSED and implied.get(name) == value
