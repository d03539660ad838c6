"""`explain`: the reasoning that decides a solitaire, or the search's verdict where it runs out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Annotated, Any, Literal

from puzzles.board import cell_names
from puzzles.calls import public
from puzzles.drawing.text import as_text
from puzzles.errors import OptionError, checked_language
from puzzles.files import write_atomically
from puzzles.language import Message, say, translated
from puzzles.notation import as_position
from puzzles.position import Json, Position
from puzzles.records import INLINE, MOVES, NOT_IN_JSON, Key, Record
from puzzles.stamps import write_numbered
from solver.abilities import Reasoning
from solver.backend import Question, backend_of
from solver.defaults import MEMORY_LIMIT, TIME_LIMIT, Verdict
from solver.engines.findings import refereed
from solver.limits import Limits
from solver.reasoning import Chain, Step, reason
from solver.reasoning.chain import Conclusion
from solver.reasoning.engine import WORK
from solver.reasoning.steps import sentences, steps_html
from solver.result import Result

KIND = "explanation"
QUICK_WORK = WORK // 8  # for a reason that nobody asked for
_PAGE = """<!doctype html>
<html lang="{lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>body {{ font: 1.1rem sans-serif; margin: auto; max-width: 46rem; padding: 1rem }}
svg {{ height: auto; max-width: 100% }}</style>
{steps}
"""


@dataclass(frozen=True, repr=False)
class Explanation(Record):
    """The reasoning about `position`. Unless its `steps` are `complete`, the verdict is that of `search`."""

    FORMAT = 1
    DERIVED = (
        *("kind", "code", "verdict", "complete", "level", "steps", "outcome", "conclusion"),
        *("forced", "free", "moves", "searched"),
    )

    position: Annotated[Position, NOT_IN_JSON]
    chain: Annotated[Chain | None, NOT_IN_JSON]  # It is None if the game has no rules of reasoning.
    search: Annotated[Result | None, NOT_IN_JSON]

    @property
    def kind(self) -> Literal["explanation"]:
        return "explanation"

    @property
    def code(self) -> str:
        return self.position.code

    @property
    def outcome(self) -> Annotated[Conclusion | None, Key("conclusion")]:
        return self.chain.conclusion if self.chain else None

    @property
    def forced(self) -> list[list[str]]:
        """The groups of cells that go together in every win, by name."""
        return [cell_names(group) for group in self.chain.settled.forced] if self.chain else []

    @property
    def free(self) -> list[str]:
        """The cards that the steps leave with a choice, by the names of their cells."""
        return cell_names(self.chain.settled.free) if self.chain else []

    @property
    def searched(self) -> Annotated[Json | None, INLINE]:
        search = self.search
        return {"engine": search.engine, "witness": search.witness, "limit": search.limit} if search else None

    @property
    def complete(self) -> bool:
        """Whether the steps alone decide it: they end in a contradiction, or in the one solution."""
        return self.search is None

    @property
    def verdict(self) -> Verdict:
        """As that of `solve`."""
        if self.search:
            return self.search.verdict
        return "unsolvable" if self.chain and self.chain.conclusion == "lost" else "solvable"

    @property
    def steps(self) -> tuple[Step, ...]:
        """Those that the conclusion needs, in order."""
        return self.chain.steps if self.chain else ()

    @property
    def level(self) -> int:
        """That of the hardest step: 1 to 3, then 4 for a trial and 5 for a trial within one."""
        return self.chain.level if self.chain else 0

    @property
    def moves(self) -> Annotated[tuple[Any, ...], MOVES]:
        """A win, if there is one."""
        return self.search.moves if self.search else self.chain.moves if self.chain else ()

    @property
    def conclusion(self) -> Annotated[Message, Key("text", str)]:
        """What the steps show, and what the search adds."""
        shown = self.chain.text if self.chain else say("advice.no_reasoning")
        if not self.chain and (cause := self.position.why_by_reference()):
            shown = say("solver.variant_no_reasoning", cause=cause)
        if self.search is None:
            return shown
        return sentences(shown, say(f"advice.search.{self.verdict}", reason=self.search.reason or ""))

    def lines(self, lang: str = "en", *, boards: bool = False) -> list[str]:
        """The numbered steps, and the conclusion."""
        return [*numbered(self.steps, lang, boards), translated(self.conclusion, lang)]

    def as_text(self, lang: str = "en", *, boards: bool = False) -> str:
        """The steps, the conclusion and a win, in "en" or "ru"."""
        played = zip(self.position.replay(self.moves), self.moves, strict=False)
        win = [
            f"{n}. {translated(before.describe(move), lang)}" for n, (before, move) in enumerate(played, 1)
        ]
        heading = ["", translated(say("advice.the_win" if self.complete else "advice.a_win"), lang)]
        return "\n".join([*self.lines(checked_language(lang), boards=boards), *heading * bool(win), *win])

    def save(self, path: str | Path, lang: str = "en") -> None:
        """Write the steps with their pictures as NAME.html, or a picture a step as NAME-1.svg and so on."""
        path, lang = Path(path), checked_language(lang)
        if path.suffix.lower() == ".svg":
            pictures = {number: step.svg(lang).encode() for number, step in _in_order(self.steps)}
            write_numbered(path, pictures)
        elif path.suffix.lower() in (".html", ".htm"):
            steps = steps_html(self.steps, lang, self.conclusion)
            write_atomically(path, _PAGE.format(lang=lang, title=escape(self.code), steps=steps))
        else:
            raise OptionError(say("advice.ending"), source=str(path))

    def __str__(self) -> str:
        return self.as_text()

    def __repr__(self) -> str:
        return f"<Explanation {self.verdict}, {len(self.steps)} steps, of {self.code}>"

    def _repr_html_(self) -> str:
        return steps_html(self.steps, ending=self.conclusion)


@public
def explain(
    position: Position | str, *, time_limit: float | None = TIME_LIMIT, memory_limit: float = MEMORY_LIMIT
) -> Explanation:
    """Why `position` is lost, or how its solution is reasoned out, in steps that a person can follow.

    >>> explanation = opencards.explain("65:1R2R3R/.../5G..")
    >>> explanation.verdict, explanation.complete, len(explanation.steps)
    ('unsolvable', True, 1)
    """
    return explain_within(as_position(position), Limits(time_limit, memory_limit))


def explain_within(position: Position, limits: Limits, work: int = WORK) -> Explanation:
    if position.players > 1:
        raise OptionError(say("advice.solitaires_only"))
    chain = reasoned(position, limits.share(0.5), work)
    if chain and chain.complete:
        return Explanation(position, chain, None)
    return Explanation(position, chain, backend_of(position).solve(position, Question(), limits))


def reasoned(position: Position, limits: Limits, work: int = WORK) -> Chain | None:
    """None if the game has no rules of reasoning. A chain that decides it has passed the checker."""
    if not (rules := Reasoning.of(position)):
        return None
    chain = reason(rules.reasoner(position), work=work, time_limit=limits.seconds)
    if chain.complete:
        found = rules.checker(position).check([step.to_json(None) for step in chain.steps])
        if found.conclusion != chain.conclusion:
            raise AssertionError(f"the checker rejects the reasoning for {position.code}: {found.problem}")
        if chain.conclusion == "solved":
            refereed(position, chain.moves, "reasoning", 0)
    return chain


def why_lost(result: Result, limits: Limits) -> Explanation:
    """The reason for a loss that the search has proved, as far as one is found quickly."""
    chain = reasoned(result.position, limits, QUICK_WORK)
    if chain and chain.conclusion in ("solved", "several"):
        raise AssertionError(f"{result.engine} calls {result.code} unsolvable, but reasoning wins it")
    return (
        Explanation(result.position, chain, None)
        if chain and chain.complete
        else Explanation(result.position, None, result)
    )


def _in_order(steps: Sequence[Step], outer: str = "") -> Iterator[tuple[str, Step]]:
    """Each with its number. The steps of trial 3 come after it, as 3.1 and so on."""
    for number, step in enumerate(steps, 1):
        yield f"{outer}{number}", step
        yield from _in_order(step.steps, f"{outer}{number}.")


def numbered(steps: Sequence[Step], lang: str, boards: bool = False) -> Iterator[str]:
    for number, step in _in_order(steps):
        yield f"{'   ' * number.count('.')}{number}. {translated(step.text, lang)}"
        if boards:
            yield f"{as_text(step.position, marked=step.cells, times=True, lang=lang)}\n"


def in_one_text(steps: Sequence[Step]) -> list[Message]:
    return [step.text for _, step in _in_order(steps)]
