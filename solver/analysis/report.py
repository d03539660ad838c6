"""The figures of a position, as data, JSON and words."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from puzzles.grades import grade_of
from puzzles.language import translated
from puzzles.position import Position
from puzzles.records import CODE, INLINE, MOVES, Key, Record, as_json
from solver.analysis.blind import BlindChance
from solver.defaults import Verdict

_OPENINGS_SHOWN = 20


class Opening(NamedTuple):
    """A first move, whether it keeps the win, and the luck of the position after it."""

    move: Annotated[Any, MOVES]
    wins: bool | None
    luck: float | None


@dataclass(frozen=True)
class Analysis(Record):
    """What `analyse` counted about `position`, with its `verdict`.

    `luck` is the chance that random play wins, `par` the length of the shortest win, and `sequences` the
    number of winning orders of moves. `unique` says whether all wins take the same groups of cards, and
    `pairings` counts the ways to pair lifters and cards in game 52. Of `first_moves`, `winning_first_moves`
    keep the win, and `openings` lists them all. A game can be thrown away from move `earliest_loss` to move
    `latest_loss`. If `exact` is false, `luck` is an estimate within `luck_interval`, from `playouts` games,
    and None stands for a figure that was not counted. `blind` has the chance with the stock unseen.
    """

    FORMAT = 1
    DERIVED = ("grade", "note")

    position: Annotated[Position, CODE]
    verdict: Verdict
    exact: bool
    luck: float | None
    par: int | None = None
    sequences: int | None = None
    unique: bool | None = None  # only where moves remove groups of cards, as in game 65
    first_moves: int | None = None
    winning_first_moves: int | None = None
    earliest_loss: int | None = None  # the first move that can turn a won game into a lost one
    latest_loss: int | None = None  # the last that can
    openings: Annotated[tuple[Opening, ...] | None, Key(holds=dict, write=as_json)] = None
    states: int | None = None
    luck_interval: tuple[float, float] | None = None
    playouts: int | None = None
    pairings: int | None = None  # game 52: how many sets of (lifting cell, lifted cell) the wins use
    blind: Annotated[BlindChance | None, INLINE] = None  # only if it was asked for
    sequences_estimate: float | None = None  # only where `sequences` is not counted
    sequences_interval: tuple[float, float] | None = None

    @property
    def blind_chance(self) -> float | None:
        """None if it was not asked for, or not counted: `blind.bounds` then holds it."""
        return self.blind.chance if self.blind else None

    @property
    def is_undecided(self) -> bool:
        """Whether a limit left a solitaire with no verdict. Unknown cards allow none to be expected."""
        return (
            self.verdict == "unknown" and self.position.players == 1 and not self.position.has_unknown_cards
        )

    @property
    def code(self) -> str:
        return self.position.code

    @property
    def grade(self) -> str | None:
        if self.verdict != "solvable" or self.luck is None or not self.position.is_open_solitaire:
            return None
        if self.luck_interval is None:
            return grade_of(self.luck)
        low, high = self.luck_interval
        return grade_of(high) if grade_of(high) == (grade_of(low) or "master") else None

    @property
    def note(self) -> str | None:
        if self.exact:
            return None
        figures = ("luck", "par", "sequences", "first_moves", "winning_first_moves")
        known = {"luck", "par", "sequences"} if self.verdict == "unsolvable" else set()
        missing = [name for name in figures if getattr(self, name) is None and name not in known]
        is_open = self.position.is_open_solitaire
        why = "too large to count within the limits" if is_open else "only the open solitaires are counted"
        return f"{why}; not counted: {', '.join(missing)}"

    @property
    def summary(self) -> str:
        """The main figures on one line."""
        figures = {"luck": self._luck_in_words(), "par": self.par, "sequences": self.sequences}
        figures["blind chance"] = str(self.blind) if self.blind else None
        return ", ".join(
            [self.verdict, *(f"{name} {value}" for name, value in figures.items() if value is not None)]
        )

    def __str__(self) -> str:
        rows = {
            "verdict": self.verdict,
            "note": self.note,
            "luck": self._luck_in_words(),
            "grade by luck": self.grade,
            "shortest win": self.par is not None and f"{self.par} move" + "s" * (self.par != 1),
            "winning sequences": self._sequences_in_words(),
            "unique": {True: "yes", False: "no", None: None}[self.unique],
            "pairings": self.pairings is not None and f"{self.pairings:,}",
            "first moves": self.first_moves is not None and f"{self.first_moves:,}",
            "that keep the win": self.winning_first_moves is not None and f"{self.winning_first_moves:,}",
            "can be lost": self.latest_loss and f"from move {self.earliest_loss} to move {self.latest_loss}",
        }
        lines = [f"{name:<18} {value}" for name, value in rows.items() if value]
        if self.blind:
            lines += ["", "With the stock unseen, and shuffled:"]
            lines += [f"{name:<18} {value}" for name, value in self.blind.in_words.items()]
        if self.openings and self.verdict == "solvable":
            lines += ["", *self._openings_in_words(self.openings)]
        return "\n".join(lines)

    def _luck_in_words(self) -> str | None:
        if self.luck is None:
            return None
        if self.luck_interval is None:
            return f"{self.luck:.4g}"
        low, high = self.luck_interval
        return (
            f"about {self.luck:.2g} (99.9% interval {low:.2g} to {high:.2g}, from {self.playouts:,} playouts)"
        )

    def _sequences_in_words(self) -> str | None:
        if self.sequences_interval is None:
            return None if self.sequences is None else f"{self.sequences:,}"
        low, high = self.sequences_interval
        return f"about {self.sequences_estimate:.2g} (99.9% interval {low:.2g} to {high:.2g})"

    def _openings_in_words(self, openings: tuple[Opening, ...]) -> list[str]:
        best = sorted(openings, key=lambda each: (not each.wins, -(each.luck or 0)))
        lines = [f"{'first move':<11}{'luck after':<12}"]
        for move, wins, luck in best[:_OPENINGS_SHOWN]:
            outcome = {True: "wins", False: "loses", None: "unknown"}[wins]
            lines.append(
                f"{outcome:<11}{'-' if luck is None else f'{luck:.3g}':<12}"
                + translated(self.position.describe(move), "en")
            )
        if len(best) > _OPENINGS_SHOWN:
            lines.append(f"and {len(best) - _OPENINGS_SHOWN} more, which --json lists")
        return [line.rstrip() for line in lines]
