"""What a survey is asked to do: everything that its results depend on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from generators.deals import deal
from puzzles.errors import OptionError, quoted
from puzzles.language import say
from puzzles.position import GameName, Json, Position
from puzzles.seeds import Stream
from puzzles.words import counted

if TYPE_CHECKING:
    from solver.limits import Limits

Rules = dict[str, str]

DEALS = 10_000
PLAYED_DEALS = 100
EFFORT = 10.0
MOST_DEALS = 10**10
MOST_CASES = 1000
SOLVER_SCORES = ("perfect_score", "best_score", "bound_score")  # columns in a survey of players
_READABLE_SEEDS = 10**8
_SOLVING_MEGABYTES = 4096  # CP-SAT's memory is watched by the clock, so this is kept out of its reach
_PLAYED = {"score": "int", "won": "bool"}


class Case(NamedTuple):
    """One game, shape and set of rules. Codes bring their own games and shapes, an array its cards."""

    game: GameName | None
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
    codes: str | None  # the SHA-256 of the codes or the array that were given
    columns: tuple[tuple[str, str], ...] = ()  # the name and the kind of each that was asked for
    players: tuple[str, ...] | None = None  # None if no scores are wanted

    def __post_init__(self) -> None:
        if self.seed is not None:
            Stream(self.seed)
        if self.deals is not None and self.precision is not None:
            raise OptionError(say("surveys.deals_or_precision"))
        if self.precision is not None:
            _check_number("precision", self.precision, 1e-5, 0.5)
        elif self.deals != 0 or not self.codes:  # a list may be empty
            check_whole("deals", self.deals, MOST_DEALS)
        if clash := dict(self.columns).keys() & self.score_columns:
            raise OptionError(say("surveys.column_taken", name=str(min(clash))))
        _check_number("effort", self.effort, 1e-9, 1e6)
        if not 1 <= len(self.cases) <= MOST_CASES:
            raise OptionError(say("surveys.cases", most=MOST_CASES, count=len(self.cases)))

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

    @property
    def score_columns(self) -> dict[str, str]:
        if self.players is None:
            return {}
        each = ((f"{what}_{name}", kind) for name in self.players for what, kind in _PLAYED.items())
        return dict.fromkeys(SOLVER_SCORES, "int") | dict(each)

    @property
    def more_columns(self) -> dict[str, str]:
        """The kind of each column that the rows have on request."""
        return {str(name): kind for name, kind in self.columns} | self.score_columns

    def limits(self, megabytes: float = _SOLVING_MEGABYTES) -> "Limits":
        """For one deal."""
        from solver.limits import WORK_PER_SECOND, Limits  # it loads numba, which `--help` must not

        return Limits(None, megabytes, work=int(self.effort * WORK_PER_SECOND))

    def to_json(self) -> Json:
        """Without columns and players it is as in format 1."""
        data = vars(self) | {"cases": [case._asdict() for case in self.cases]}
        data |= {"columns": list(map(list, self.columns)), "players": list(self.players or ())}
        unused = {"columns": not self.columns, "players": self.players is None}
        return {name: value for name, value in data.items() if not unused.get(name)}

    @classmethod
    def from_json(cls, data: Json) -> "Plan":
        fields: Json = data | {"cases": tuple(Case(**case) for case in data["cases"])}
        fields["columns"] = tuple((name, kind) for name, kind in data.get("columns", ()))
        fields["players"] = tuple(data["players"]) if "players" in data else None
        return cls(**fields)


def check_whole(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise OptionError(say("surveys.whole", name=name, most=most, text=quoted(value)))


def _check_number(name: str, value: object, least: float, most: float) -> None:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise OptionError(
            say("surveys.number", name=name, least=f"{least:g}", most=f"{most:g}", text=quoted(value))
        )
