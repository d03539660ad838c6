"""What a survey is asked to do: everything that its results depend on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from generators.deals import Size, card_count, deal, empty_board
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games import ALL_OPTIONS, OptionValues, game_numbered
from puzzles.position import Json, Position
from puzzles.seeds import Stream
from puzzles.words import counted

Rules = dict[str, str]

DEALS = 10_000
EFFORT = 10.0
MOST_DEALS = 10**10
MOST_CASES = 1000
_READABLE_SEEDS = 10**8


class Case(NamedTuple):
    """One game, shape and set of rules. A file of codes brings its own games and shapes."""

    game: int | None
    size: str | None
    cards: int | None
    rules: Rules

    @property
    def shape(self) -> tuple[str | None, int | None]:
        return self.size, self.cards

    @property
    def rules_text(self) -> str:
        """As a code ends."""
        return ",".join(f"{name}={value}" for name, value in self.rules.items())

    @property
    def rules_name(self) -> str:
        return self.rules_text or ("default rules" if self.size else "rules as written")

    def deal(self, seed: int) -> Position:
        assert self.game is not None
        return deal(self.game, seed, size=self.size, cards=self.cards, **self.rules)

    def __str__(self) -> str:
        if self.cards is None:
            return self.rules_name
        return f"game {self.game}, {self.size}, {counted(self.cards, 'card')}, {self.rules_name}"


@dataclass(frozen=True)
class Plan:
    """Every case is tried on every deal. One of `deals` and `precision` is None."""

    cases: tuple[Case, ...]
    seed: int | None
    deals: int | None
    precision: float | None
    figures: bool
    effort: float
    codes: str | None  # the SHA-256 of a file's codes

    def __post_init__(self) -> None:
        if self.seed is not None:
            Stream(self.seed)
        if self.deals is not None and self.precision is not None:
            raise OptionError("the precision picks the number of deals, so give only one of the two")
        if self.precision is None:
            check_whole("the number of deals", self.deals, MOST_DEALS)
        else:
            _check_number("the precision", self.precision, 1e-5, 0.5)
        _check_number("the effort", self.effort, 1e-9, 1e6)
        if not 1 <= len(self.cases) <= MOST_CASES:
            raise OptionError(f"a survey has 1 to {MOST_CASES:,} cases, not {len(self.cases):,}")

    @property
    def first_seed(self) -> int:
        """Deal i has this seed plus i, so deal 42 of survey 7 has the seed 70000000042."""
        assert self.seed is not None
        if self.seed < _READABLE_SEEDS:
            return self.seed * MOST_DEALS
        return (1 << 62) + (Stream(self.seed).next() >> 3)  # above all those, and still a signed word

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The cases to compare: each with the first one that has the same deals."""
        shapes = [case.shape for case in self.cases]
        firsts = map(shapes.index, shapes)
        return [(base, other) for other, base in enumerate(firsts) if base != other]

    def to_json(self) -> Json:
        return vars(self) | {"cases": [case._asdict() for case in self.cases]}

    @classmethod
    def from_json(cls, data: Json) -> "Plan":
        fields: Json = data | {"cases": tuple(Case(**case) for case in data["cases"])}
        return cls(**fields)


def check_whole(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise OptionError(f"{name} must be a whole number from 1 to {most:,}, not {quoted(value)}")


def _check_number(name: str, value: object, least: float, most: float) -> None:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise OptionError(f"{name} must be from {least:g} to {most:g}, not {quoted(value)}")


def seeded_cases(
    game: int, sizes: Size | Iterable[Size] | None, cards: int | Iterable[int] | None, rules: list[Rules]
) -> tuple[Case, ...]:
    game_numbered(game)
    cases = []
    for size, count in _shapes(sizes, cards):
        for options in rules:
            example = deal(game, 0, size=size, cards=count, **options)
            dealt = card_count(example.game, example.grid, count)
            cases.append(Case(example.game, size, dealt, example.changed_options))
    return _distinct(cases)


def code_cases(rules: list[Rules]) -> tuple[Case, ...]:
    return _distinct([Case(None, None, None, dict(sorted(each.items()))) for each in rules])


def _read(option: tuple[str, str | bool]) -> tuple[str, str]:
    name, value = option
    if name not in ALL_OPTIONS:
        raise OptionError(f"unknown option {quoted(name)}: {suggestion(name, ALL_OPTIONS)}")
    return name, ALL_OPTIONS[name].read(("no", "yes")[value] if isinstance(value, bool) else str(value))


def compared_rules(options: OptionValues, compare: Iterable[str | OptionValues] | str) -> list[Rules]:
    """The survey's own rules, then those with each change, which may be written as a code ends."""
    changes = [compare] if isinstance(compare, str | dict) else compare
    rules = [options, *({**options, **_parsed(change)} for change in changes)]
    return [dict(map(_read, each.items())) for each in rules]


def _parsed(change: str | OptionValues) -> OptionValues:
    if not isinstance(change, str):
        return change
    fields = [field.partition("=") for field in change.split(",")]
    if not all(equals for _, equals, _ in fields):
        raise OptionError(f"cannot compare with {quoted(change)}: write name=value, such as removal=forced")
    return {name.strip().lower(): value.strip() for name, _, value in fields}


def _shapes(sizes: Any, cards: Any) -> list[tuple[str, int | None]]:
    """Each size with each number of cards that it can hold."""
    is_pair = isinstance(sizes, tuple) and all(isinstance(side, int) for side in sizes)
    boards = map(empty_board, [sizes] if is_pair or isinstance(sizes, str | None) else sizes)
    cells = {f"{board.files}x{board.ranks}": len(board.cells()) for board in boards}
    counts = list(dict.fromkeys(cards)) if isinstance(cards, Iterable) else [cards]
    for count in counts:
        if isinstance(count, bool) or not isinstance(count, int | None):
            raise OptionError(f"a number of cards must be a whole number, not {quoted(count)}")
        if cells and (count or 0) > max(cells.values()):
            raise OptionError(f"{count} cards do not fit a board of {' or '.join(cells)}")
    return [(size, count) for size in cells for count in counts if (count or 0) <= cells[size]]


def _distinct(cases: Sequence[Case]) -> tuple[Case, ...]:
    seen = set()
    for name in map(str, cases):
        if name in seen:
            raise OptionError(f"a comparison must change the rules, but this case comes twice: {name}")
        seen.add(name)
    return tuple(cases)
