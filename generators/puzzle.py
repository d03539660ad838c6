"""A certified puzzle, and its certificate as JSON. Nothing here needs compiled code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from generators.logic import Logic, ladder_of
from generators.request import VERSION, Request
from puzzles.drawing.text import as_text
from puzzles.errors import RecordError, quoted
from puzzles.games.duels.referee import Duel, Step
from puzzles.games.registry import DUELS
from puzzles.grades import check_method, grade_words
from puzzles.language import say, translated
from puzzles.notation import parse_code
from puzzles.position import GameName, Json, Position
from puzzles.records import AMOUNT, FLAG, INTEGER, OBJECT, TEXT, Shape, field_in, list_of, move_json, or_null
from solver.games.duels.proofs import hardest_case
from solver.reasoning import Chain

FORMAT = 1

# A solitaire's figures, and the types that JSON may give them.
FIGURES: dict[str, Shape] = {
    "luck": AMOUNT,
    "par": INTEGER,
    "sequences": INTEGER,
    "unique": or_null(FLAG),
    **dict.fromkeys(("first_moves", "winning_first_moves", "earliest_loss", "latest_loss"), INTEGER),
}
PLAYERS = ("greedy", "careful", "lookahead2", "lookahead3")
_ASKED = {"size": or_null(TEXT), "cards": or_null(INTEGER), "unique": FLAG}


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A position with its grade and its solution, `moves`, which in a solitaire is a shortest win.

    The figures are those of `analyse`, and `players` has the chance that each model player wins. It is
    number `index` of what `request` gives. A logic puzzle has `logic`, the reasoning behind its grade.
    """

    # In a pack: the key of its words, its figures in a CSV, and the line above it in a text.
    FAMILY: ClassVar[str] = "solitaire"
    COLUMNS: ClassVar[Sequence[str]] = (*FIGURES, *PLAYERS, "solution", "generator", "seed", "index", "date")
    HEADING: ClassVar[str] = "# Puzzle {}\n"

    position: Position
    moves: tuple[Any, ...]
    luck: float
    par: int
    sequences: int
    unique: bool | None  # only where moves remove groups of cards
    first_moves: int
    winning_first_moves: int
    earliest_loss: int
    latest_loss: int
    players: Mapping[str, float] = field(hash=False)
    request: Request
    index: int
    logic: Logic | None = field(default=None, hash=False)
    pairings: int | None = None  # of a logic puzzle whose moves pair cells

    @property
    def code(self) -> str:
        """The position on one line."""
        return self.position.code

    @property
    def game(self) -> GameName:
        return self.position.game

    @property
    def grade(self) -> str:
        return self.request.grade

    @property
    def date(self) -> str | None:
        """YYYY-MM-DD, for a daily puzzle."""
        return self.request.date

    @property
    def method(self) -> str:
        """What the grade measures: "luck" or "logic"."""
        return self.request.method

    @property
    def series(self) -> str | None:
        return self.request.series

    @property
    def reasoning(self) -> Chain | None:
        """The steps of `logic`, with their words and pictures."""
        return self.logic and ladder_of(self.position).climb(self.position).proof

    @property
    def summary(self) -> str:
        """What a player may know beforehand."""
        return say("generators.summary", game=self.game, grade=self.grade_in_words, task=self.task())

    @property
    def grade_in_words(self) -> str:
        """The grade for a reader, such as "hard" or "hard by luck"."""
        return grade_words(self.grade, by_luck=self.request.is_by_luck)

    @property
    def steps(self) -> list[str]:
        """The solution in words, a move at a time."""
        start = self._start_of_solution()
        played = zip(start.replay(self.moves), start.plainest(self.moves), strict=False)
        return [before.describe(move) for before, move in played]

    def task(self, *, brief: bool = False) -> str:
        """What the solver is to do. A `brief` one fits a caption."""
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
            lines += [f"# {n}. {translated(step, lang)}" for n, step in enumerate(self.steps, 1)]
        return "\n".join(lines)

    def to_json(self) -> Json:
        """The certificate, which `verify` checks."""
        return {
            "format": FORMAT,
            **({"date": self.date} if self.date else {}),
            **({} if self.series is None else {"series": self.series}),
            "game": self.game,
            "grade": self.grade,
            "code": self.code,
            **self._claims(),
            "moves": [move_json(move) for move in self.moves],
            "generator": VERSION,
            "seed": None if self.request.given else self.request.seed,
            "index": None if self.request.given else self.index,
            **self._asked(),
            **({"method": self.method, "logic": self.logic._asdict()} if self.logic else {}),
        }

    @classmethod
    def from_json(cls, record: Any) -> "Puzzle":
        """The puzzle that a certificate describes. Only its form is checked: `verify` checks its claims."""
        if not isinstance(record, Mapping):
            raise RecordError(say("generators.not_an_object"))
        for key, known in (("format", FORMAT), ("generator", VERSION)):
            if field_in(record, key, INTEGER) != known:
                raise RecordError(say("generators.version", key=key, stated=quoted(record[key]), known=known))
        position = parse_code(field_in(record, "code", TEXT))
        kind = _puzzle_type(position.game) if cls in (Puzzle, DuelPuzzle) else cls
        rules = {each.name: position.options[each.name] for each in position.OPTIONS if each.is_rule}
        if given := "logic" in record and record.get("seed", 0) is record.get("index", 0) is None:
            if "date" in record:
                raise RecordError(say("logic.unseeded"))
            record = {**record, "seed": 0, "index": 0}
        named = position.game, field_in(record, "grade", TEXT), field_in(record, "seed", INTEGER), rules
        moves = tuple(map(position.parse_move, field_in(record, "moves", list_of(OBJECT))))
        parts = kind._read(record, *named)
        if given:
            parts["request"] = replace(Request.checked(*named), method="logic", given=True)
        return kind(position, moves, index=field_in(record, "index", INTEGER), **parts)

    @staticmethod
    def _read(record: Mapping[str, Any], game: GameName, grade: str, seed: int, rules: Json) -> Json:
        asked, players = field_in(record, "asked", OBJECT), field_in(record, "players", OBJECT)
        parts = {name: field_in(asked, name, shape) for name, shape in _ASKED.items()}
        request = Request.checked(game, grade, seed, rules, **parts)
        marks: Json = {
            key: field_in(record, key, TEXT) for key in ("date", "series", "method") if key in record
        }
        request = replace(request, **marks)
        check_method(request.method)
        if request.series is not None and request.date is None:
            raise RecordError(say("logic.undated"))
        is_logic = request.method == "logic"
        if "logic" in record and not is_logic:
            raise RecordError(say("logic.no_method"))
        return {
            "request": request,
            "logic": Logic.from_json(field_in(record, "logic", OBJECT)) if is_logic else None,
            "pairings": field_in(record, "pairings", INTEGER) if is_logic and "pairings" in record else None,
            "players": {name: field_in(players, name, AMOUNT) for name in PLAYERS},
            **{name: field_in(record, name, shape) for name, shape in FIGURES.items()},
        }

    def _claims(self) -> Json:
        names = [*FIGURES, "pairings"] if self.pairings is not None else FIGURES
        return {"exact": True, **{name: getattr(self, name) for name in names}, "players": {**self.players}}

    def _asked(self) -> Json:
        return {"asked": {name: getattr(self.request, name) for name in _ASKED}}

    def _start_of_solution(self) -> Position:
        return self.position

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Puzzle {self.grade} {self.code}>"

    def _repr_svg_(self) -> str:
        return str(self.position._repr_svg_())


@dataclass(frozen=True, repr=False, init=False)
class DuelPuzzle(Puzzle):
    """Exactly one first move wins in `length` moves or, in a game won on score, gains `gain` in so many.

    `moves` is best play by both sides. The figures that only a solitaire has are None.
    """

    FAMILY, HEADING = "duel", ""
    COLUMNS = ("length", "wins_in", "gain", "first_moves", "solution", "generator", "seed", "index", "start")

    position: Duel
    gain: int | None
    luck: Any = field(default=None, init=False)
    par: Any = field(default=None, init=False)
    sequences: Any = field(default=None, init=False)
    unique: None = field(default=None, init=False)
    winning_first_moves: int = field(default=1, init=False)
    earliest_loss: Any = field(default=None, init=False)
    latest_loss: Any = field(default=None, init=False)
    players: Any = field(default=None, init=False)
    logic: None = field(default=None, init=False)
    pairings: None = field(default=None, init=False)

    def __init__(
        self,
        position: Duel,
        moves: tuple[Step, ...],
        gain: int | None,
        first_moves: int,
        request: Request,
        index: int,
    ) -> None:
        vars(self).update(position=position, moves=moves, gain=gain, first_moves=first_moves)
        vars(self).update(request=request, index=index)

    @property
    def length(self) -> int:
        """In moves of one side."""
        return self.request.length or 0

    @property
    def wins_in(self) -> int | None:
        return self.length if self.gain is None else None

    @staticmethod
    def _read(record: Mapping[str, Any], game: GameName, grade: str, seed: int, rules: Json) -> Json:
        if (start := field_in(record, "start", or_null(TEXT))) is not None:
            rules = rules | {"start": start}
        return {
            "request": Request.checked(game, grade, seed, rules, length=field_in(record, "length", INTEGER)),
            "gain": field_in(record, "gain", INTEGER) if DUELS[game].WON_ON_SCORE else None,
            "first_moves": field_in(record, "first_moves", INTEGER),
        }

    def _claims(self) -> Json:
        names = ("length", "wins_in", "gain", "first_moves", "winning_first_moves")
        return {name: getattr(self, name) for name in names}

    def _asked(self) -> Json:
        return {"start": self.request.start}

    def task(self, *, brief: bool = False) -> str:
        key = "generators.task.win" if self.gain is None else "generators.task.gain"
        return say(key, side=self.position.mover, gain=self.gain or 0, length=self.length)

    def _start_of_solution(self) -> Duel:
        return hardest_case(self.position, self.moves)


def _puzzle_type(game: object) -> type[Puzzle]:
    return DuelPuzzle if str(game) in map(str, DUELS) else Puzzle


def is_certificate(record: Mapping[str, Any]) -> bool:
    """Any one mark is enough, so that removing a key cannot pass the rest off as a plain result."""
    if _puzzle_type(str(record.get("code")).partition(":")[0].strip()) is DuelPuzzle:
        return bool({"generator", "grade", "length", "start", "index", "winning_first_moves"} & set(record))
    return "generator" in record or ("moves" in record and ("grade" in record or "luck" in record))
