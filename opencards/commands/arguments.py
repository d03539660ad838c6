"""The arguments that several commands share."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from generators.deals import deal
from puzzles.games.registry import DEFAULT_GAME, EVERY_KIND, GAMES, NUMBERS, kind_of
from puzzles.language import LANGUAGES
from puzzles.notation import spells_position
from puzzles.options import Option
from puzzles.position import GameName, Position
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT

Command = Callable[..., Any]


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


class GameChoice(click.Choice[GameName]):
    """One of the games that the table holds when the flag is read."""

    def __init__(self, games: Collection[GameName]) -> None:
        self._games, self.case_sensitive = games, False

    @property
    def choices(self) -> tuple[GameName, ...]:  # type: ignore[override]
        return tuple(self._games)


lang_flag = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    expose_value=False,
    callback=lambda context, _, lang: context.meta.update(lang=lang),
    help="The language of the text for a player.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
game_flag = click.option("--game", type=GameChoice(GAMES), help=f"The game.  [default: {DEFAULT_GAME}]")
any_game_flag = click.option("--game", type=GameChoice(NUMBERS), help=f"The game.  [default: {DEFAULT_GAME}]")
shape_flags = stacked(
    click.option("--size", metavar="FxR", help="Files x ranks of a seeded deal, such as 5x5."),
    click.option("--cards", type=int, help="How many cards a seeded deal has, where the game lets it vary."),
)
limit_flags = stacked(
    click.option(
        "--time-limit",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        default=TIME_LIMIT,
        show_default=True,
        help="The most time for one position.",
    ),
    click.option(
        "--memory-limit",
        type=click.FloatRange(1, 2**20),
        metavar="MB",
        default=MEMORY_LIMIT,
        show_default=True,
        help="The most memory for an engine's tables.",
    ),
)
batch_flags = stacked(
    click.option("--batch", metavar="FILE", help="Answer a file of codes, one a line; - is standard input."),
    click.option(
        "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes for a batch.  [default: 1]"
    ),
)


class RuleFlag(click.Option):
    """An option of one or more games."""


def _rule_flags(kinds: Iterable[type[Position]], dealing: bool, but: str) -> list[RuleFlag]:
    uses: dict[str, list[tuple[GameName, Option]]] = {}
    for kind in kinds:
        for option in (*kind.OPTIONS, *kind.DEAL_OPTIONS * dealing):
            if option.is_rule and option.name != but:
                uses.setdefault(option.name, []).append((kind.game, option))
    book = RuleFlag(
        ["--by-the-book"],
        is_flag=True,
        flag_value="yes",
        default=None,
        help="Use the rule book's own options. Game 52: --face stock --end stock.",
    )
    return [book] + [
        RuleFlag(
            [f"--{name}"],
            metavar="|".join({value: 0 for _, option in each for value in option.values.split("|")}),
            help=f"Game {', '.join({str(game): 0 for game, _ in each})}: {each[0][1].meaning}.",
        )
        for name, each in uses.items()
    ]


def _flags_of(kinds: Iterable[type[Position]], dealing: bool, but: str = "") -> Callable[[Command], Command]:
    """Adds a flag for each rule option of these games, and passes on those that were given as `rules`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            flags = (
                flag for flag in click.get_current_context().command.params if isinstance(flag, RuleFlag)
            )
            given = {flag.name: arguments.pop(str(flag.name)) for flag in flags}
            return command(
                rules={name: value for name, value in given.items() if value is not None}, **arguments
            )

        notes = vars(gathered)
        notes["rule_flags"] = partial(_rule_flags, kinds, dealing, but)
        notes.setdefault("__click_params__", []).extend(reversed(notes["rule_flags"]()))
        return gathered

    return decorate


def renew_rule_flags(command: click.Command) -> None:
    """Take in the games that were registered since it was defined. Its own flags keep their names."""
    if flags := getattr(command.callback, "rule_flags", None):
        place = [isinstance(flag, RuleFlag) for flag in command.params].index(True)
        command.params = [flag for flag in command.params if not isinstance(flag, RuleFlag)]
        taken = {word.lstrip("-") for flag in command.params for word in (str(flag.name), *flag.opts)}
        command.params[place:place] = [flag for flag in flags() if flag.name not in taken]


def rule_flags(command: Command) -> Command:
    """The options of the open solitaires."""
    return _flags_of(GAMES.values(), dealing=False)(command)


def every_rule_flag(but: str = "") -> Callable[[Command], Command]:
    """The options of every game, less one whose name a command needs for itself."""
    return _flags_of(EVERY_KIND, dealing=True, but=but)


@dataclass(frozen=True)
class Source:
    """The ways in which the command line can name a position."""

    text: str | None
    game: GameName | None
    seed: int | None
    size: str | None
    cards: int | None
    rules: dict[str, str]

    @property
    def is_given(self) -> bool:
        return any(part is not None for part in (self.text, self.game, self.seed, self.size, self.cards))

    @property
    def has_fixed_start(self) -> bool:
        """A game that needs two players starts as its rules say, with or without a seed."""
        return 1 not in kind_of(self.game or DEFAULT_GAME, {}).SEATS

    @property
    def is_spelt(self) -> bool:
        """Whether the text is a position itself, and not the name of a file."""
        return self.text is not None and _is_no_file(self.text)

    def position(self) -> Position:
        if self.text is None:
            if self.seed is None and not self.has_fixed_start:
                raise click.UsageError("give a position: a file, - for standard input, a code, or --seed N")
            return deal(
                self.game or DEFAULT_GAME, self.seed or 0, size=self.size, cards=self.cards, **self.rules
            )
        if (self.seed, self.size, self.cards) != (None, None, None):
            raise click.UsageError(
                "--seed, --size and --cards make a deal, so they cannot go with a POSITION"
            )
        from opencards.positions import parse, read

        position = parse(self.text, **self.rules) if _is_no_file(self.text) else read(self.text, **self.rules)
        if self.game not in (None, position.game):
            raise click.UsageError(f"--game is {self.game}, but the position is of game {position.game}")
        return position


def _is_no_file(text: str) -> bool:
    try:
        return spells_position(text) and not Path(text).is_file()
    except OSError:  # too long to be a file's name
        return True


def position_argument(but: str = "") -> Callable[[Command], Command]:
    """Adds POSITION and the flags of a seeded deal and of the rules, and passes them on as `source`."""

    def gather(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            parts = [arguments.pop(name) for name in ("position", "game", "seed", "size", "cards", "rules")]
            return command(source=Source(*parts), **arguments)

        return gathered

    return stacked(
        click.argument("position", required=False),
        any_game_flag,
        click.option("--seed", type=int, help="Deal the position from this seed."),
        shape_flags,
        every_rule_flag(but),
        gather,
    )
