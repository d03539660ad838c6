"""What a survey is asked to do: everything that its results depend on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any

from generators.deals import Size, card_count, deal, empty_board
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.own_functions import Function
from puzzles.games.registry import (
    ALL_OPTIONS,
    BOOK_SWITCH,
    BY_THE_BOOK,
    CLOSED_GAMES,
    GAMES,
    OptionValues,
    game_numbered,
    option_text,
    with_book_options,
)
from puzzles.language import say
from puzzles.options import Option, option_name
from puzzles.position import GameName, Position
from puzzles.records import NOT_IN_JSON, OPTIONAL, Record
from puzzles.seeds import Stream
from puzzles.words import counted

if TYPE_CHECKING:
    from solver.limits import Limits

Rules = dict[str, str]
Changes = Iterable[str | OptionValues] | str
Sweep = Mapping[str, Iterable[str | bool | int]]

DEALS = 10_000
PLAYED_DEALS = 100
EFFORT = 10.0
MOST_DEALS = 10**10
MOST_CASES = 1000
SOLVER_SCORES = ("perfect_score", "best_score", "bound_score")
_READABLE_SEEDS = 10**8
_SOLVING_MEGABYTES = 4096  # CP-SAT's memory is checked by the clock, so a survey must never reach the limit.


@dataclass(frozen=True)
class Case(Record):
    """One `game`, `size`, number of `cards` and set of `rules`. What the given deals settle is None."""

    game: GameName | None
    size: str | None
    cards: int | None
    rules: Rules

    @property
    def shape(self) -> tuple[str | None, int | None]:
        return self.size, self.cards

    @property
    def is_full(self) -> bool:
        return self.game is not None and self.cards == card_count(self.game, empty_board(self.size), None)

    @property
    def rules_text(self) -> str:
        """The rules, written as a code ends."""
        return ",".join(f"{name}={value}" for name, value in self.rules.items())

    @property
    def rules_name(self) -> str:
        return self.rules_text or ("default rules" if self.size else "rules as written")

    @property
    def name(self) -> str:
        shape = "" if self.cards is None else f"{self.size}, {counted(self.cards, 'card')}, "
        return shape + self.rules_name

    def deal(self, seed: int) -> Position:
        """The deal of this case that has this seed."""
        assert self.game is not None
        return deal(self.game, seed, size=self.size, cards=self.cards, **self.rules)

    def __str__(self) -> str:
        return self.name if self.cards is None else f"game {self.game}, {self.name}"


@dataclass(frozen=True)
class Plan(Record):
    """The settings of a survey. Each of `cases` is tried on every deal.

    `seed`, `deals`, `precision`, `figures`, `effort`, `players` and `wins_only` are as `stats` takes them.
    `columns` has the name and the type of each added column, and `codes` the SHA-256 of any deals that were
    given. `bot_version` tells the bots of closed games apart; the first has none.
    """

    cases: tuple[Case, ...]
    seed: int | None
    deals: int | None
    precision: float | None
    figures: bool
    effort: float
    codes: str | None
    columns: Annotated[tuple[tuple[str, str], ...], OPTIONAL] = ()
    players: Annotated[tuple[str, ...] | None, OPTIONAL] = None
    wins_only: Annotated[bool, OPTIONAL] = False
    bot_version: Annotated[int | None, OPTIONAL] = None
    # The function of each feature or user's column, by game. They travel to the workers with the plan.
    functions: Annotated[dict[str, dict[GameName, Function]], NOT_IN_JSON] = field(
        default_factory=dict, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        if self.seed is not None:
            Stream(self.seed)
        if self.deals is not None and self.precision is not None:
            raise OptionError(say("surveys.deals_or_precision"))
        if self.precision is not None:
            _check_number("precision", self.precision, 1e-5, 0.5)
        elif self.deals != 0 or not self.codes:  # A list may be empty.
            check_whole("deals", self.deals, MOST_DEALS)
        if clash := dict(self.columns).keys() & self.score_columns:
            raise OptionError(say("surveys.column_taken", name=min(clash)))
        _check_number("effort", self.effort, 1e-9, 1e6)
        _check_cases(len(self.cases))
        names = list(map(str, self.cases))
        if twice := [name for name in names if names.count(name) > 1]:
            raise OptionError(say("surveys.same_case", name=twice[0]))

    @property
    def first_seed(self) -> int:
        """Deal i has this seed plus i, so deal 42 of survey 7 has the seed 70000000042."""
        assert self.seed is not None
        if self.seed < _READABLE_SEEDS:
            return self.seed * MOST_DEALS
        return (1 << 62) + (Stream(self.seed).next() >> 3)  # This is above all those, and fits an int64.

    @property
    def pairs(self) -> list[tuple[int, int]]:
        # Each case is compared with the first one that has the same deals.
        shapes = [case.shape for case in self.cases]
        return [(base, other) for other, base in enumerate(map(shapes.index, shapes)) if base != other]

    @property
    def score_columns(self) -> dict[str, str]:
        columns = dict.fromkeys(() if self.players is None else SOLVER_SCORES, "int")
        for name in self.players or ():
            columns |= {f"score_{name}": "int", f"won_{name}": "bool"}
        return columns

    @property
    def more_columns(self) -> dict[str, str]:
        """The type of each column that the rows have on request."""
        return dict(self.columns) | self.score_columns

    def limits(self, megabytes: float = _SOLVING_MEGABYTES) -> "Limits":
        from solver.limits import WORK_PER_SECOND, Limits  # It loads numba, which `--help` must not.

        return Limits(None, megabytes, work=int(self.effort * WORK_PER_SECOND))


def check_whole(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise OptionError(say("surveys.whole", name=name, most=most, text=quoted(value)))


def _check_number(name: str, value: object, least: float, most: float) -> None:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise OptionError(
            say("surveys.number", name=name, least=f"{least:g}", most=f"{most:g}", text=quoted(value))
        )


def _check_cases(count: int) -> None:
    if not 1 <= count <= MOST_CASES:
        raise OptionError(say("surveys.cases", most=MOST_CASES, count=count))


def options_of(game: GameName | None) -> dict[str, Option]:
    """Those of every solitaire, open or closed. Two games may each have one of a name, so its own win."""
    closed = {option.name: option for kind in CLOSED_GAMES.values() for option in kind.OPTIONS}
    dealing = {option.name: option for kind in GAMES.values() for option in kind.DEAL_OPTIONS}
    own = {option.name: option for option in game_numbered(game).OPTIONS} if game else {}
    return closed | dealing | ALL_OPTIONS | own | {BY_THE_BOOK: BOOK_SWITCH}


def sets_of_rules(
    game: GameName | None, options: OptionValues, compare: Changes = (), sweep: Sweep | None = None
) -> list[Rules]:
    """Each mix of the values in `sweep`: as it is, and then with each change in `compare`."""
    mixes: list[dict[str, Any]] = [dict(options)]
    for name, values in (sweep or {}).items():
        listed = values.split(",") if isinstance(values, str) else values
        mixes = [mix | {name: value} for mix, value in product(mixes, listed)]
        _check_cases(len(mixes))
    changes = list(map(_parse_change, [compare] if isinstance(compare, str | dict) else compare))
    return [_read_rules(game, {**mix, **change}) for mix in mixes for change in ({}, *changes)]


def _parse_change(change: str | OptionValues) -> OptionValues:
    if not isinstance(change, str):
        return change
    fields = [each.partition("=") for each in change.split(",")]
    if not all(equals for _, equals, _ in fields):
        raise OptionError(say("surveys.bad_change", text=quoted(change)))
    return {name.strip().lower(): value.strip() for name, _, value in fields}


def _read_rules(game: GameName | None, given: OptionValues) -> Rules:
    options, rules = options_of(game), {}
    # In a list of codes, each game has its own options from the book.
    for name, value in (given if game is None else with_book_options(game, given)).items():
        name = name if name in options else option_name(name)
        if name not in options:
            kinds = [game_numbered(game)] if game else GAMES.values()
            known = {each.name: each for kind in kinds for each in (*kind.OPTIONS, *kind.DEAL_OPTIONS)}
            advice = suggestion(name, known)
            raise OptionError(say("rules.unknown_option", name=quoted(name), advice=advice))
        rules[name] = options[name].read(option_text(value))
    return {name: value for name, value in rules.items() if (name, value) != (BY_THE_BOOK, "no")}


def seeded_cases(
    game: GameName,
    sizes: Size | Iterable[Size] | None,
    cards: int | Iterable[int] | None,
    rules: Sequence[Rules],
) -> tuple[Case, ...]:
    cases = []
    for (size, count), options in product(_shapes(sizes, cards), rules):
        example = deal(game, 0, size=size, cards=count, **options)
        if example.players > 1:
            raise OptionError(say("surveys.alone"))
        dealt = card_count(example.game, example.grid, count)
        shaping = {
            name: options[name]
            for name, usual, *_ in example.DEAL_OPTIONS
            if options.get(name, usual) != usual
        }
        cases.append(Case(example.game, size, dealt, example.changed_options | shaping))
    return tuple(cases)


def _shapes(sizes: Any, cards: Any) -> list[tuple[str, int | None]]:
    """Each size with each number of cards that it can hold."""
    is_pair = isinstance(sizes, tuple) and all(isinstance(side, int) for side in sizes)
    boards = map(empty_board, [sizes] if is_pair or isinstance(sizes, str | None) else sizes)
    cells = {f"{board.files}x{board.ranks}": len(board.cells()) for board in boards}
    counts = list(dict.fromkeys(cards)) if isinstance(cards, Iterable) else [cards]
    for count in counts:
        if cells and (count or 0) > max(cells.values()):
            raise OptionError(say("surveys.too_many_cards", count=count, sizes=list(cells)))
    return [(size, count) for size in cells for count in counts if (count or 0) <= cells[size]]
