"""A step of reasoning as a person meets it: words, and cells marked on the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Annotated

from puzzles.board import Cell
from puzzles.language import Message, translated
from puzzles.position import Json, Position
from puzzles.records import CELL, NOT_IN_JSON, OPTIONAL, Key, Record


@dataclass(frozen=True, repr=False)
class Step(Record):
    """One deduction about `position`: its `rule` and `level`, its `text`, and the `cells` to mark.

    A trial has `steps` inside, which lead from what it supposes to a contradiction. A notebook draws a step.
    """

    position: Annotated[Position, NOT_IN_JSON]
    rule: str
    level: int
    text: Annotated[Message, Key(holds=str)]
    cells: Annotated[tuple[Cell, ...], CELL]
    claim: Json  # This is what the game's checker reads.
    steps: Annotated[tuple["Step", ...], OPTIONAL] = ()

    def to_json(self, lang: str | None = "en") -> Json:
        """With no language it has no text, as in a certificate."""
        return super().to_json(lang) if lang else _without_text(super().to_json())

    def svg(self, lang: str = "en") -> str:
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


ReasoningStep = Step  # its public name, since `Step` is a move in a game for two


def _without_text(step: Json) -> Json:
    del step["text"]
    for inner in step.get("steps", ()):
        _without_text(inner)
    return step


def steps_html(steps: Sequence[Step], lang: str = "en", ending: Message | None = None) -> str:
    items = "".join(f"<li>{step.html(lang)}</li>" for step in steps)
    return f"<ol>{items}</ol>" + (f"<p>{escape(translated(ending, lang))}</p>" if ending else "")
