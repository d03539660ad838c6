"""The arguments that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from generators.deals import deal
from opencards.positions import parse, read
from puzzles.games.armies import START
from puzzles.games.registry import DEFAULT_GAME, DUELS, EVERY_KIND, GAMES, NUMBERS
from puzzles.notation import spells_position
from puzzles.options import Option
from puzzles.position import Position
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT

Command = Callable[..., Any]


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
game_flag = click.option(
    "--game", type=click.Choice(list(GAMES)), help=f"The game.  [default: {DEFAULT_GAME}]"
)
any_game_flag = click.option(
    "--game", type=click.Choice(NUMBERS), help=f"The game.  [default: {DEFAULT_GAME}]"
)
shape_flags = stacked(
    click.option("--size", metavar="FxR", help="Files x ranks of a seeded deal, such as 5x5."),
    click.option("--cards", type=int, help="How many cards a seeded deal of game 65 has."),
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


def _flags_of(kinds: Iterable[type[Position]], *more: Option, but: str = "") -> Callable[[Command], Command]:
    """Adds a flag for each rule option of these games, and passes on those that were given as `rules`."""
    meanings: dict[str, list[tuple[int | None, Option]]] = {}
    for game, option in [
        *((kind.game, o) for kind in kinds for o in kind.OPTIONS),
        *((None, o) for o in more),
    ]:
        if option.is_rule and option.name != but:
            meanings.setdefault(option.name, []).append((game, option))

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            given = {name: arguments.pop(name) for name in meanings}
            return command(
                rules={name: value for name, value in given.items() if value is not None}, **arguments
            )

        return stacked(*(_flag(name, uses) for name, uses in meanings.items()))(gathered)

    return decorate


def _flag(name: str, uses: list[tuple[int | None, Option]]) -> Callable[[Command], Command]:
    games = ", ".join(dict.fromkeys(str(game) for game, _ in uses if game))
    values = dict.fromkeys(value for _, option in uses for value in option.values.split("|"))
    return click.option(
        f"--{name}", metavar="|".join(values), help=f"Game {games or 'for two'}: {uses[0][1].meaning}."
    )


def rule_flags(command: Command) -> Command:
    """The options of the open solitaires."""
    return _flags_of(GAMES.values())(command)


def every_rule_flag(but: str = "") -> Callable[[Command], Command]:
    """The options of every game, less one whose name a command needs for itself."""
    return _flags_of(EVERY_KIND, START, but=but)


@dataclass(frozen=True)
class Source:
    """The ways in which the command line can name a position."""

    text: str | None
    game: int | None
    seed: int | None
    size: str | None
    cards: int | None
    rules: dict[str, str]

    @property
    def is_given(self) -> bool:
        return any(part is not None for part in (self.text, self.game, self.seed, self.size, self.cards))

    def position(self) -> Position:
        if self.text is None:
            if self.seed is None and self.game not in DUELS:
                raise click.UsageError("give a position: a file, - for standard input, a code, or --seed N")
            return deal(
                self.game or DEFAULT_GAME, self.seed or 0, size=self.size, cards=self.cards, **self.rules
            )
        if (self.seed, self.size, self.cards) != (None, None, None):
            raise click.UsageError(
                "--seed, --size and --cards make a deal, so they cannot go with a POSITION"
            )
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
