"""The arguments that several commands share, and their sections in a command's --help."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from generators.deals import deal
from opencards.commands.guard import guarded
from puzzles.faces import FACES, faces_in_use
from puzzles.games.plugins import own_games
from puzzles.games.registry import DEFAULT_GAME, EVERY_KIND, GAMES, NUMBERS, game_numbered, kind_of
from puzzles.language import LANGUAGES
from puzzles.notation import spells_position
from puzzles.options import Option
from puzzles.position import GameName, Position
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT

Command = Callable[..., Any]

OWN, DEAL, LIMITS, RULES, GENERAL = SECTIONS = (
    "Options",
    "A seeded deal, in place of POSITION",
    "Limits and batches",
    "Rule options",
    "General",
)


class Flag(click.Option):
    """A flag that --help lists in a section, after those of the command itself."""

    def __init__(self, *names: Any, section: str = OWN, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.section = section


_flag = partial(click.option, cls=Flag)


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def names_in(text: str) -> tuple[str, ...]:
    """A flag's names, between commas or spaces. FILE_OR_MODULE:NAME keeps its spaces and its capitals."""
    parts = (part.strip() for part in text.split(","))
    return tuple(name for part in parts for name in ([part] if ":" in part else part.lower().split()))


class GameChoice(click.Choice[GameName]):
    """One of the games that the table holds when the flag is read."""

    def __init__(self, games: Collection[GameName]) -> None:
        self._games, self.case_sensitive = games, False

    @property
    def choices(self) -> tuple[GameName, ...]:  # type: ignore[override]
        return tuple(self._games)

    def convert(self, value: Any, flag: click.Parameter | None, context: click.Context | None) -> GameName:
        if self._games is GAMES and str(value).lower() in map(str, NUMBERS):
            game_numbered(value)  # It says that a game for two is no solitaire.
        return super().convert(value, flag, context)


def _all_cores_unless_given(context: click.Context, flag: click.Parameter, jobs: int | None) -> int:
    from solver.parallel import available_cores

    return jobs or available_cores()


all_cores_flag = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    callback=_all_cores_unless_given,
    help="Processes.  [default: all cores]",
)
faces_flag = _flag(
    "--faces",
    section=GENERAL,
    type=click.Choice(FACES, case_sensitive=False),
    default="book",
    show_default=True,
    expose_value=False,
    callback=lambda context, _, faces: context.find_root().with_resource(
        faces_in_use(ordinary=faces == "ordinary")
    ),
    help="Show cards in the book's suits, or in hearts, diamonds, clubs and spades.",
)
_lang_flag = _flag(
    "--lang",
    section=GENERAL,
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    expose_value=False,
    callback=lambda context, _, lang: context.meta.update(lang=lang),
    help="The language of the text for a player.",
)
lang_flag = stacked(_lang_flag, faces_flag)
json_flag = _flag("--json", "as_json", section=GENERAL, is_flag=True, help="Print JSON and nothing else.")
game_flag = click.option("--game", type=GameChoice(GAMES), help=f"The game.  [default: {DEFAULT_GAME}]")
_any_game_flag = partial(
    _flag, "--game", type=GameChoice(NUMBERS), help=f"The game.  [default: {DEFAULT_GAME}]"
)
_size_flag = partial(_flag, "--size", metavar="FxR", help="Files x ranks of a seeded deal, such as 5x5.")
_cards_flag = partial(
    _flag, "--cards", type=int, help="How many cards a seeded deal has, where the game lets it vary."
)
any_game_flag = _any_game_flag()
shape_flags = stacked(_size_flag(), _cards_flag())
limit_flags = stacked(
    _flag(
        "--time-limit",
        section=LIMITS,
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        default=TIME_LIMIT,
        show_default=True,
        help="The most time for one position.",
    ),
    _flag(
        "--memory-limit",
        section=LIMITS,
        type=click.FloatRange(1, 2**20),
        metavar="MB",
        default=MEMORY_LIMIT,
        show_default=True,
        help="The most memory for an engine's tables.",
    ),
)
batch_flags = stacked(
    _flag(
        "--batch",
        section=LIMITS,
        metavar="FILE",
        help="Answer a file of codes, one a line; - is standard input.",
    ),
    _flag(
        "--jobs",
        section=LIMITS,
        type=click.IntRange(1, 256),
        metavar="N",
        help="Processes for a batch.  [default: 1]",
    ),
)


class RuleFlag(Flag):
    """An option of one or more games. The command gets those that were given as `rules`."""


RuleOptions = list[tuple[type[Position], Option]]


def _takes_rules(options: Callable[[], RuleOptions]) -> Callable[[Command], Command]:
    """`options` is called when the command is chosen, since `--rules` may have added games by then."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            flags = click.get_current_context().command.params
            given = {flag.name: arguments.pop(str(flag.name)) for flag in flags if isinstance(flag, RuleFlag)}
            return command(
                rules={name: value for name, value in given.items() if value is not None}, **arguments
            )

        vars(gathered)["rule_options"] = options
        return gathered

    return decorate


def rule_flags(command: Command) -> Command:
    """Adds the options of the open solitaires."""
    return _takes_rules(
        lambda: [(kind, option) for kind in GAMES.values() for option in (*kind.OPTIONS, *kind.DEAL_OPTIONS)]
    )(command)


def every_rule_flag() -> Callable[[Command], Command]:
    """Adds the options of every game. A command's own flag of the same name, such as --players, wins."""
    return _takes_rules(
        lambda: [(kind, option) for kind in EVERY_KIND for option in (*kind.OPTIONS, *kind.DEAL_OPTIONS)]
    )


class SectionedCommand(click.Command):
    """A command with a flag for each rule option, whose --help starts with its own flags."""

    def __init__(self, defined: click.Command, rules_flag: click.Option) -> None:
        super().__init__(
            defined.name,
            callback=defined.callback and guarded(defined.callback),
            params=[*defined.params],
            help=defined.help,
            epilog=defined.epilog,
        )
        taken = {word.lstrip("-") for flag in self.params for word in (str(flag.name), *flag.opts)}
        options: RuleOptions = getattr(self.callback, "rule_options", list)()
        self._options = [
            (kind, option) for kind, option in options if option.is_rule and option.name not in taken
        ]
        self._own_flags = set(self.params)
        self.params += [*self._rule_flags(), rules_flag]

    def _rule_flags(self) -> Iterator[Flag]:
        if not self._options:
            return
        yield RuleFlag(
            ["--by-the-book"],
            section=RULES,
            is_flag=True,
            flag_value="yes",
            default=None,
            help="Play by the rule book. In game 52 that is --face stock --end stock.",
        )
        # Ours are many, so they are only named. Whoever loads a game wants to see its options.
        ours = {option.name for kind, option in self._options if kind not in own_games()}
        for name, option in {option.name: option for _, option in self._options}.items():
            yield RuleFlag(
                [f"--{name}"], section=RULES, metavar=option.values, help=option.meaning, hidden=name in ours
            )
        names = dict.fromkeys(f"--{option.name}" for _, option in self._options if option.name in ours)
        yield Flag(
            ["--help-rules"],
            section=RULES,
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=self._describe_rules,
            help=f"Describe each game's flags: {', '.join(names)}.",
        )

    def _describe_rules(self, context: click.Context, _: click.Parameter, wanted: bool) -> None:
        if not wanted:
            return
        games: dict[GameName, dict[str, Option]] = {}
        for kind, option in self._options:
            games.setdefault(kind.game, {}).setdefault(option.name, option)
        formatter = context.make_formatter()
        formatter.write_text("The first value of each option is its default.")
        for game, options in games.items():
            with formatter.section(f"Game {game}"):
                formatter.write_dl(
                    [(f"--{name} {each.values}", each.meaning) for name, each in options.items()]
                )
        click.echo(formatter.getvalue(), nl=False)
        context.exit()

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in SECTIONS}
        for flag in self.get_params(context):
            if isinstance(flag, click.Option) and (row := flag.get_help_record(context)):
                sections[getattr(flag, "section", OWN if flag in self._own_flags else GENERAL)].append(row)
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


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

        return (parse if self.is_spelt else read)(self.text, game=self.game, **self.rules)


def _is_no_file(text: str) -> bool:
    try:
        return spells_position(text) and not Path(text).is_file()
    except OSError:  # too long to be a file's name
        return True


def position_argument() -> Callable[[Command], Command]:
    """Adds POSITION and the flags of a seeded deal and of the rules, and passes them on as `source`."""

    def gather(command: Command) -> Command:
        @wraps(command)
        def gathered(**arguments: Any) -> Any:
            parts = [arguments.pop(name) for name in ("position", "game", "seed", "size", "cards", "rules")]
            return command(source=Source(*parts), **arguments)

        return gathered

    return stacked(
        click.argument("position", required=False),
        _any_game_flag(section=DEAL),
        _flag("--seed", section=DEAL, type=int, help="Deal the position from this seed."),
        _size_flag(section=DEAL),
        _cards_flag(section=DEAL),
        every_rule_flag(),
        gather,
    )
