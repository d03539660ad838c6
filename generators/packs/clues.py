"""What a book tells of a puzzle's reasoning: a hint, the key step, and the techniques behind them."""

from collections.abc import Iterator, Sequence

from generators.packs.rules_text import rules_name, texts
from puzzles.board import CELL_NAMES
from puzzles.language import say
from puzzles.position import Json
from solver.reasoning import Chain, Step
from solver.reasoning.chain import cut, length

_MOST_LEADING_UP = 2  # steps that are printed before the key one


def told(steps: Sequence[Step]) -> list[Json]:
    return [{"text": step.text, "steps": told(step.steps)} for step in steps]


def _key_place(proof: Chain) -> int:
    """That of the first of the hardest steps."""
    levels = [step.level for step in proof.steps]
    return levels.index(max(levels))


def key_step(proof: Chain) -> Json | None:
    """With the steps that it rests on, if they are few."""
    if not proof.steps:
        return None
    place = _key_place(proof)
    needed = cut(proof.links[:place], 0, proof.links[place].deduction.needs)[0]
    if length(needed) > _MOST_LEADING_UP:
        return {"lead": say("book.key.later"), "steps": told([proof.steps[place]])}
    before = [step for step, link in zip(proof.steps, proof.links, strict=True) if link in needed]
    lead = say("book.key.after" if before else "book.key.at_once")
    return {"lead": lead, "steps": told([*before, proof.steps[place]])}


def hint(proof: Chain) -> str:
    """Where to start, and where the key step lies. It names no move."""
    if not proof.steps:
        return say("book.hint.none")
    first, place = _pointer(proof.steps[0]), _key_place(proof)
    if place == 0:
        return say("book.hint.start", first=first)
    return say("book.hint.both", first=first, key=_pointer(proof.steps[place]))


def _pointer(step: Step) -> str:
    key = technique_key(step)
    if key and f"{key}.hint" in texts():
        return say(f"{key}.hint")
    cell = CELL_NAMES[step.cells[0]]
    return (
        say("book.hint.technique", cell=cell, name=say(f"{key}.name"))
        if key
        else say("book.hint.cell", cell=cell)
    )


def technique_key(step: Step) -> str | None:
    """Where the catalogue teaches this step. The plain contradictions that end a trial need no lesson."""
    key = f"book.technique.{rules_name(step.position)}.{step.rule}"
    return key if f"{key}.name" in texts() else None


def every_step(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step(step.steps)
