"""What a book tells of a puzzle's reasoning: a hint, the key step, and an instance of each technique."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generators.packs.rules_text import rules_name, texts
from generators.puzzle import Puzzle
from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.language import Message, say
from puzzles.position import Json, Position
from solver.reasoning import Chain, Step
from solver.reasoning.chain import cut, length

_MOST_LEADING_UP = 2  # steps that are printed before the one that matters


class Instance(NamedTuple):
    """The first use of a technique in a puzzle, after the steps that it rests on if those are few."""

    position: Position
    cells: tuple[Cell, ...]
    steps: list[Json]
    is_late: bool  # It rests on steps that are not told.
    is_in_trial: bool


class Clues(NamedTuple):
    """They take far less memory than the reasoning that they come from."""

    hint: str
    key: Json | None
    instances: dict[str, Instance]  # by the technique's key in the catalogue


def clues_of(puzzle: Puzzle) -> Clues:
    proof = puzzle.reasoning
    if proof is None or not proof.steps:
        return Clues(say("book.hint.none"), None, {})
    # The key step is the first of the hardest that use the puzzle's technique. Grading 1 names none.
    technique = puzzle.logic and puzzle.logic.technique
    uses = [(place, step) for place, outer in enumerate(proof.steps) for step in every_step([outer])]
    place, step = max(uses, key=lambda use: (use[1].rule == technique, proof.steps[use[0]].level))
    key, name = _instance(proof, place, step), technique_key(step)
    lead = (
        say("book.key.in_trial" if key.is_in_trial else "book.key.named", name=say(f"{name}.name"))
        if name
        else say("book.key.plain")
    )
    lead = say("book.key.later", lead=lead) if key.is_late else lead
    first, last = _pointer(proof.steps[0]), _pointer(proof.steps[place])
    hint = say("book.hint.both" if place else "book.hint.start", first=first, key=last)
    return Clues(hint, {"lead": lead, "steps": key.steps}, instances_in(proof))


def instances_in(proof: Chain) -> dict[str, Instance]:
    """A use inside a trial counts only if there is none outside."""
    outside = list(enumerate(proof.steps))
    inside = [(place, step) for place, trial in outside for step in every_step(trial.steps)]
    firsts = {technique_key(step): (place, step) for place, step in reversed(outside + inside)}
    return {key: _instance(proof, *use) for key, use in firsts.items() if key}


def _instance(proof: Chain, place: int, step: Step) -> Instance:
    """`step` is the one at `place`, or lies inside it."""
    needed = cut(proof.links[:place], 0, proof.links[place].deduction.needs)[0]
    is_late, outer = length(needed) > _MOST_LEADING_UP, proof.steps[place]
    before = [each for each, link in zip(proof.steps, proof.links, strict=True) if link in needed]
    steps = told([outer] if is_late else [*before, outer])
    return Instance(step.position, step.cells, steps, is_late, step is not outer)


def told(steps: Sequence[Step]) -> list[Json]:
    return [{"text": _words(step), "steps": told(step.steps)} for step in steps]


def _words(step: Step) -> str:
    """A long step speaks of the marks in its picture. On paper it has none, so their cells are listed."""
    if _speaks_of_marks(step.text):
        return say("book.key.marked", text=step.text, cells=cell_names(step.cells))
    return step.text


def _speaks_of_marks(value: object) -> bool:
    if isinstance(value, Message):
        return ".marked" in value.key or _speaks_of_marks(list(value.values.values()))
    return isinstance(value, list) and any(map(_speaks_of_marks, value))


def _pointer(step: Step) -> str:
    key, cell = technique_key(step), CELL_NAMES[step.cells[0]] if step.cells else ""
    if key is None:
        return say("book.hint.cell", cell=cell)
    if f"{key}.hint" in texts():
        return say(f"{key}.hint")
    return say("book.hint.technique", cell=cell, name=say(f"{key}.name"))


def technique_key(step: Step) -> str | None:
    """Where the catalogue teaches this step. The plain contradictions that end a trial need no lesson."""
    key = f"book.technique.{rules_name(step.position)}.{step.rule}"
    return key if f"{key}.name" in texts() else None


def every_step(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step(step.steps)
