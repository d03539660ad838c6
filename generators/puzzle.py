"""A puzzle of any game. Its JSON is its certificate."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self, cast

from generators.request import LOGIC_VERSION, VERSION, Request
from puzzles.drawing.text import as_text
from puzzles.errors import RecordError, quoted
from puzzles.games.duels.referee import Duel
from puzzles.games.registry import DUELS
from puzzles.grades import grade_words
from puzzles.language import catalogue, say, translated
from puzzles.position import GameName, Json, Position
from puzzles.records import CODE, MOVES, OPTIONAL, Amount, Record, value_in
from solver.games.duels.proofs import hardest_case
from solver.reasoning import Chain, reason

TRIAL = 4  # This is the level of a trial.
SHORT_TRIAL = 6  # A trial of so many steps can still be followed in the head.
PLAYERS = ("greedy", "careful", "lookahead2", "lookahead3")

# These keys of a certificate belong to one family of games.
_OF_A_SOLITAIRE = "exact luck par sequences unique earliest_loss latest_loss players asked".split()  # noqa: SIM905
_OF_A_DUEL = ["length", "wins_in", "gain", "start"]


@dataclass(frozen=True, kw_only=True)
class Logic(Record):
    """The reasoning in a certificate, and all that its grade is counted from.

    `steps` are those of `explain`, without their words. `level` is that of the hardest, `trials` counts the
    trials, `effort` adds up points for all steps, and `technique` names the rule that is the puzzle's point.
    `players` has the effort of each model player. `grading` is the version of these rules: version 1 has
    `depth`, and neither `technique` nor `players`.
    """

    grading: Literal[1, 2]
    technique: Annotated[str | None, OPTIONAL] = None
    level: int
    effort: int
    depth: Annotated[int | None, OPTIONAL] = None
    trials: int
    players: Annotated[dict[str, Amount] | None, OPTIONAL] = field(default=None, hash=False)
    steps: list[Json] = field(hash=False)


@dataclass(frozen=True)
class Requirements(Record):
    """What a solitaire was `asked` to have: its `size`, `cards` and `technique`; to be `unique` or `full`."""

    size: str | None
    cards: int | None
    unique: bool
    technique: Annotated[str | None, OPTIONAL] = None
    full: Annotated[bool, OPTIONAL] = False


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle(Record):
    """A `position` of a `game`, with its `grade` and its solution, `moves`. `to_json` gives its certificate.

    In a solitaire `moves` is a shortest win. `luck`, `par`, `sequences`, `unique`, `pairings`, `first_moves`,
    `winning_first_moves`, `earliest_loss` and `latest_loss` are those of `analyse`, and `players` has the
    chance that each model player wins. `method` is what the grade measures, "logic" or "luck", and a logic
    puzzle has `logic`, the reasoning behind its grade. A full deal lists what is `certified`; if that is only
    its par, its method is "par".

    In a game for two, exactly one first move wins in `wins_in` moves or, if the game is won on score, gains
    `gain`. `length` counts the moves of one side, and `moves` is best play by both.

    A figure that does not apply is None. `seed` and `index` say where the puzzle came from, and a daily
    puzzle has a `date`, as YYYY-MM-DD, and a `series`.
    """

    FORMAT = 1

    date: Annotated[str | None, OPTIONAL] = None
    series: Annotated[str | None, OPTIONAL] = None
    game: GameName
    grade: str
    position: Annotated[Position, CODE]
    exact: bool = True
    luck: Amount | None = None
    par: int | None = None
    sequences: int | None = None
    unique: bool | None = None
    length: int | None = None
    wins_in: int | None = None
    gain: int | None = None
    first_moves: int | None = None
    winning_first_moves: int | None = None
    earliest_loss: int | None = None
    latest_loss: int | None = None
    pairings: Annotated[int | None, OPTIONAL] = None
    players: dict[str, Amount] | None = field(default=None, hash=False)
    moves: Annotated[tuple[Any, ...], MOVES]
    generator: int = VERSION
    seed: int | None
    index: int | None
    asked: Requirements = Requirements(None, None, unique=False)
    start: str | None = None
    method: Annotated[Literal["luck", "logic", "par"], OPTIONAL] = "luck"
    certified: Annotated[tuple[str, ...] | None, OPTIONAL] = None
    logic: Annotated[Logic | None, OPTIONAL] = field(default=None, hash=False)

    @classmethod
    def made_for(cls, request: Request, index: int, **claims: Any) -> Self:
        names = ("date", "series", "game", "grade", "length", "seed", "start", "method")
        asked = Requirements(request.size, request.cards, request.unique, request.technique, request.full)
        parts = {name: getattr(request, name) for name in names} | claims
        return cls(index=None if request.seed is None else index, asked=asked, **parts)

    @classmethod
    def from_json(cls, data: object, **given: Any) -> Self:
        """The puzzle that a certificate describes. Only its form is checked: `verify` checks its claims."""
        if not isinstance(data, Mapping):
            raise RecordError(say("generators.not_an_object"))
        if (stated := value_in(data, "generator", int)) not in (VERSION, LOGIC_VERSION):
            raise RecordError(
                say("generators.version", key="generator", stated=quoted(stated), known=LOGIC_VERSION)
            )
        puzzle = super().from_json(data, **given)
        if foreign := data.keys() & {"length", "start"} & set(puzzle.left_out()):
            raise RecordError(say("claims.other_kind", key=min(foreign)))
        for key in puzzle.to_json():
            value_in(data, key, Any)
        puzzle._check_form()
        return puzzle

    def _check_form(self) -> None:
        if self.game != self.position.game:
            stated = quoted(self.game)
            raise RecordError(
                say("generators.false_claim", key="game", value=self.position.game, stated=stated)
            )
        if self.request.series is not None and self.date is None:
            raise RecordError(say("logic.undated"))
        if (self.method == "logic") != (self.logic is not None):
            raise RecordError(say("logic.no_method"))
        # Only a user's own logic puzzle has no origin.
        is_own = self.logic and not self.date and self.seed is self.index is None
        for key in ("length" if self.family == "duel" else "par", *(() if is_own else ("seed", "index"))):
            value_in(vars(self), key, int)

    def left_out(self) -> Collection[str]:
        return _OF_A_SOLITAIRE if self.family == "duel" else _OF_A_DUEL

    @property
    def family(self) -> str:
        return "solitaire" if 1 in self.position.SEATS else "duel"

    @property
    def request(self) -> Request:
        position = self.position
        rules = {each.name: position.options[each.name] for each in position.OPTIONS if each.is_rule}
        rules |= {} if self.start is None else {"start": self.start}
        request = Request.checked(self.game, self.grade, self.seed, rules, **vars(self.asked))
        return replace(request, date=self.date, series=self.series, length=self.length, method=self.method)

    @property
    def code(self) -> str:
        """The position on one line."""
        return self.position.code

    @property
    def reasoning(self) -> Chain | None:
        """The steps that solve a logic puzzle, with their words and pictures."""
        return reasoned(self.position) if self.logic else None

    @property
    def summary(self) -> str:
        """What a player may know beforehand."""
        return say("generators.summary", game=self.game, grade=self.grade_in_words, task=self.task())

    @property
    def grade_in_words(self) -> str:
        """The grade for a reader, such as "hard" or "hard by luck"."""
        if self.method == "par":
            return say("generators.full_deal")
        return grade_words(self.grade, by_luck=self.request.is_by_luck)

    @property
    def steps(self) -> list[str]:
        """The solution in words, a move at a time."""
        start = self.position if self.length is None else hardest_case(cast(Duel, self.position), self.moves)
        played = zip(start.replay(self.moves), start.plainest(self.moves), strict=False)
        return [before.describe(move) for before, move in played]

    def task(self, *, brief: bool = False) -> str:
        """What the solver is to do. A `brief` one fits a caption."""
        if self.length is not None:
            key = "generators.task.win" if self.gain is None else "generators.task.gain"
            return say(key, side=cast(Duel, self.position).mover, gain=self.gain or 0, length=self.length)
        par = say("generators.task.par" if brief else "generators.task.clear", par=self.par)
        return say("generators.task.unique", task=par) if self.unique or self.logic else par

    def as_text(self, *, solution: bool = False, colour: bool = False, lang: str = "en") -> str:
        """A position file: all but the board is in comments."""
        summary = translated(self.summary, lang)
        heading = f"{self.date}. {summary}" if self.date else summary
        board = as_text(self.position, colour=colour, times=bool(self.logic), lang=lang)
        lines = [f"# {heading}", f"# {self.code}", board]
        if solution:
            lines.append("# " + translated(say("generators.solution"), lang))
            game, technique = (
                getattr(self.position.solved_as(), "game", None),
                self.logic and self.logic.technique,
            )
            if (key := f"book.technique.{game}.{technique}.name") in catalogue("en"):
                lines.append("# " + translated(say("book.key.named", name=say(key)), lang))
            lines += [f"# {n}. {translated(step, lang)}" for n, step in enumerate(self.steps, 1)]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Puzzle {self.grade} {self.code}>"

    def _repr_svg_(self) -> str:
        return str(self.position._repr_svg_())


def reasoned(position: Position) -> Chain:
    """The steps of a certificate: the easiest first, with short trials if those are enough."""
    from solver.abilities import Reasoning

    reasoner = Reasoning.required(position).reasoner(position)
    chain = reason(reasoner, level=TRIAL, trial_steps=SHORT_TRIAL)
    return chain if chain.complete else reason(reasoner, level=TRIAL)


def is_certificate(record: Mapping[str, Any]) -> bool:
    """Any one mark is enough, so that removing a key cannot pass the rest off as a plain result."""
    if str(record.get("code")).partition(":")[0].strip() in map(str, DUELS):
        return bool({"generator", "grade", "length", "start", "index", "winning_first_moves"} & set(record))
    return "generator" in record or ("moves" in record and ("grade" in record or "luck" in record))
