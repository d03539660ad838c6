"""A step of reasoning as a person meets it: words, and marks on the board."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import Annotated, Literal

from puzzles.board import Cell
from puzzles.language import LANGUAGES, Message, say, translated
from puzzles.position import Json, Position
from puzzles.records import CELL, NOT_IN_JSON, OPTIONAL, Key, Record

MOST_CELLS = 4  # A player is asked to look at no more than this at once.
_MOST_WORDS = 44  # A hint may add a few, and must stay within 60.

MarkKind = Literal[
    "together",  # These cards leave in one move.
    "apart",  # These two leave in different moves.
    "not_group",  # No move takes exactly these cards.
    "before",  # The first card leaves no later than the second.
    "shift",  # Shift the card on the first cell to the second.
    "pair",  # The first cell lifts the card on the second.
    "not_pair",  # It does not.
    "needed",  # This cell lifts a card.
    "idle",  # At least one of these cells lifts nothing.
    "play",  # Play this turn's card to this cell.
    "land",  # Put the card from the first cell on the second.
]


@dataclass(frozen=True)
class Mark(Record):
    """What a step shows, as a player would pencil it on the board: a `kind` of mark, on `cells`."""

    kind: MarkKind
    cells: Annotated[tuple[Cell, ...], CELL]


@dataclass(frozen=True, repr=False)
class Step(Record):
    """One deduction about `position`: its `rule` and `level`, its `text`, and the `cells` that it is about.

    A trial has `steps` inside, which lead from what it supposes to a contradiction. `marks` are what the step
    shows. `look` is a question that leads a player to it, about the few cells of `focus`. In a hint, `depth`
    counts the trials that the step lies within. A notebook draws a step.
    """

    position: Annotated[Position, NOT_IN_JSON]
    rule: str
    level: int
    text: Annotated[Message, Key(holds=str)]
    cells: Annotated[tuple[Cell, ...], CELL]
    claim: Json = field(default_factory=dict)  # This is what the game's checker reads.
    steps: Annotated[tuple["Step", ...], OPTIONAL] = ()
    look: Annotated[Message, NOT_IN_JSON] = field(kw_only=True)
    focus: Annotated[tuple[Cell, ...], NOT_IN_JSON] = ()
    marks: Annotated[tuple[Mark, ...], NOT_IN_JSON] = ()
    depth: Annotated[int, NOT_IN_JSON] = 0
    ends: Annotated[tuple["Step", ...], NOT_IN_JSON] = ()  # A hint opens and closes a trial with these two.

    def to_json(self, lang: str | None = "en") -> Json:
        """With no language it has no text, as in a certificate."""
        return super().to_json(lang) if lang else _without_text(super().to_json())

    def svg(self, lang: str = "en") -> str:
        """The board, with this step's cells marked."""
        from puzzles.drawing.svg import as_svg

        return as_svg(self.position, marked=self.cells, times=True, lang=lang)

    def html(self, lang: str = "en") -> str:
        inside = steps_html(self.steps, lang) if self.steps else ""
        return f"<p>{escape(translated(self.text, lang))}</p>{self.svg(lang)}{inside}"

    def __repr__(self) -> str:
        return f"<{self.rule}: {self.text}>"

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        return self.html()


ReasoningStep = Step  # This is its public name, since `Step` is a move in a game for two.


def sentences(*texts: str | None) -> Message:
    return say("reasoning.sentences", texts=list(filter(None, texts)))


def short_enough(wordings: Iterable[Message]) -> Message:
    """The first wording that is short in every language, or else the last. They come fullest first."""
    for text in wordings:
        if all(len(translated(text, lang).split()) <= _MOST_WORDS for lang in LANGUAGES):
            break
    return text


def one_by_one(steps: Sequence[Step], depth: int = 0) -> Iterator[Step]:
    """The steps with their trials laid out flat, each worded so that it can be read alone."""
    for step in steps:
        if step.steps:
            opening, closing = step.ends
            yield replace(opening, depth=depth + 1)
            yield from one_by_one(step.steps, depth + 1)
            yield replace(closing, text=say("reasoning.trial_failed", text=closing.text), depth=depth)
        elif depth:
            text = say("reasoning.in_trial", text=step.text)
            yield replace(step, text=text, look=say("reasoning.look_in_trial", text=step.look), depth=depth)
        else:
            yield step


def steps_html(steps: Sequence[Step], lang: str = "en", ending: Message | None = None) -> str:
    items = "".join(f"<li>{step.html(lang)}</li>" for step in steps)
    return f"<ol>{items}</ol>" + (f"<p>{escape(translated(ending, lang))}</p>" if ending else "")


def _without_text(step: Json) -> Json:
    del step["text"]
    for inner in step.get("steps", ()):
        _without_text(inner)
    return step
