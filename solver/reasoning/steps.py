"""A step of reasoning as a person meets it: words, and cells marked on the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from puzzles.board import Cell, cell_names
from puzzles.language import Message, translated
from puzzles.position import Json, Position


@dataclass(frozen=True, repr=False)
class Step:
    """One deduction: its `rule`, its `text`, and the `cells` to mark. It draws itself in a notebook."""

    position: Position
    rule: str
    level: int
    text: Message
    cells: tuple[Cell, ...]
    claim: Json  # what the checker of the game reads
    steps: tuple["Step", ...] = ()  # in a trial, those from its supposition to a contradiction

    def to_json(self, lang: str | None = "en") -> Json:
        """With no language it has no text, as in a certificate."""
        data: Json = {"rule": self.rule, "level": self.level}
        if lang is not None:
            data["text"] = translated(self.text, lang)
        data |= {"cells": cell_names(self.cells), "claim": self.claim}
        if self.steps:
            data["steps"] = [step.to_json(lang) for step in self.steps]
        return data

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


def steps_html(steps: Sequence[Step], lang: str = "en", ending: Message | None = None) -> str:
    items = "".join(f"<li>{step.html(lang)}</li>" for step in steps)
    return f"<ol>{items}</ol>" + (f"<p>{escape(translated(ending, lang))}</p>" if ending else "")
