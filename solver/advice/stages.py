"""A hint in three stages: where to look, then why, then the move."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Any, NamedTuple

from puzzles.board import CELL_NAMES, Cell, cell_names, parse_cell
from puzzles.errors import IllegalMoveError, checked_language
from puzzles.language import Message, say, translated
from puzzles.position import Position
from puzzles.records import CELL, MOVES, NOT_IN_JSON, move_json
from solver.advice.explanation import QUICK_WORK, in_one_text, numbered, reasoned, sentences, why_lost
from solver.engines.portfolio import ask
from solver.limits import Limits
from solver.players.ranking import ClosedHint
from solver.reasoning import Chain, Step
from solver.result import Hint, Result

WHERE, WHY, MOVE = 1, 2, 3
_MOST_RIVALS = 12


class Reason(NamedTuple):
    """`steps` lead to `conclusion`, which is about `cells`."""

    move: Any
    cells: tuple[Cell, ...]
    conclusion: Message
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class StagedHint(Hint):
    """As much of a hint as its `level` gives away. `move` is None below level 3."""

    DERIVED = (*Hint.DERIVED, "text", "cells", "steps")

    level: int
    _why: Annotated[Reason, NOT_IN_JSON]

    @property
    def move(self) -> Annotated[Any, MOVES]:
        return self._why.move if self.level == MOVE else None

    @property
    def has_move(self) -> bool:
        return self._why.move is not None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._why.steps if self.level >= WHY else ()

    @property
    def cells(self) -> Annotated[tuple[Cell, ...], CELL]:
        """The cells to mark: where the thought starts, then all that it is about, then those of the move."""
        why = self._why
        if self.move:
            return cells_named(self.move)
        if self.level == WHERE:
            return why.steps[0].cells if why.steps else why.cells
        return tuple(sorted({*why.cells, *(cell for step in why.steps for cell in step.cells)}))

    @property
    def text(self) -> Message:
        return sentences([*in_one_text(self.steps), *self._ending()])

    def _ending(self) -> list[Message]:
        if self.level == WHERE and self.cells:
            return [say("advice.look" if self.has_move else "advice.look_lost", cells=cell_names(self.cells))]
        move = self.move and say("advice.move", move=self.result.position.describe(self.move))
        return [self._why.conclusion, move] if move else [self._why.conclusion]

    def as_text(self, lang: str = "en") -> str:
        """In "en" or "ru"."""
        ending = (translated(text, checked_language(lang)) for text in self._ending())
        return "\n".join([*numbered(self.steps, lang), *ending])


def staged(plain: Hint, level: int, limits: Limits) -> StagedHint:
    result = plain.result
    if result.position.players == 1 and result.verdict == "unsolvable":
        why = _why_lost(result, limits)
    elif plain.move is None:
        why = Reason(None, (), say("advice.as_is", text=str(plain)))
    elif result.position.players == 1 and result.verdict == "solvable":
        why = reason_for_a_move(result.position, result.moves, limits)
    else:
        counted = isinstance(plain, ClosedHint) and plain.exact
        conclusion = say("advice.best_chance") if counted else say("advice.guess")
        why = Reason(plain.move, cells_named(plain.move)[:1], conclusion)
    return StagedHint(result, level, why)


def _why_lost(result: Result, limits: Limits) -> Reason:
    explanation = why_lost(result, limits)
    if explanation.complete:
        return Reason(None, (), explanation.conclusion, explanation.steps)
    cells = result.witness.cells if result.witness else ()
    return Reason(None, cells, say("advice.search.unsolvable", reason=result.reason))


def reason_for_a_move(position: Position, win: tuple[Any, ...], limits: Limits) -> Reason:
    """A move that keeps the win. If reasoning forces any, it is the one that is forced soonest."""
    move, cells = win[0], cells_named(win[0])[:1]
    rivals = [
        each
        for each in islice(position.legal_moves(), _MOST_RIVALS + 1)
        if position.play(each) != position.play(move)
    ]
    if not rivals:
        return Reason(move, cells, say("advice.only_move"))
    chain = reasoned(position, limits.share(0.5), QUICK_WORK)
    if chain and (forced := _first_forced(chain, dict(_playable_now(position, win, limits)))):
        return forced
    if len(rivals) < _MOST_RIVALS and all(
        _verdict(position.play(each), limits) == "unsolvable" for each in rivals
    ):
        return Reason(move, cells, say("advice.others_lose", move=position.describe(rivals[0])))
    return Reason(
        move, cells, say("advice.free" if chain and chain.conclusion == "several" else "advice.not_forced")
    )


def _playable_now(
    position: Position, win: tuple[Any, ...], limits: Limits
) -> Iterator[tuple[Any, set[Cell]]]:
    """The moves of a win that could as well come first, each with the cells that it changes."""
    for move in win:
        with suppress(IllegalMoveError):
            after = position.play(move)
            if move is win[0] or _verdict(after, limits) == "solvable":
                yield (
                    move,
                    {cell for cell in position.grid.cells() if position.grid.at[cell] != after.grid.at[cell]},
                )


def _first_forced(chain: Chain, playable: dict[Any, set[Cell]]) -> Reason | None:
    position, known = chain.reasoner.position, 0
    for count in range(len(chain.path) + 1):
        known |= chain.path[count - 1].deduction.adds if count else 0
        for group in chain.reasoner.settled(known).forced:
            for move, changed in playable.items():
                if changed.issuperset(group):
                    steps = replace(chain, conclusion="stuck", path=chain.path[:count], known=known).steps
                    return Reason(move, group, _forced_in_words(position, group), steps)
    return None


def _forced_in_words(position: Position, group: tuple[Cell, ...]) -> Message:
    cards = [position.grid.label(cell) for cell in group if position.grid.at[cell]]
    empty = cell_names(cell for cell in group if not position.grid.at[cell])
    return (
        say("advice.forced_lift", cell=empty, card=cards)
        if empty
        else say("advice.forced_group", cards=cards)
    )


def _verdict(position: Position, limits: Limits) -> str:
    return ask("auto", position, limits.share(0.2)).verdict


def cells_named(move: Any) -> tuple[Cell, ...]:
    """In the order in which the move's JSON names them."""

    def names(data: Any) -> Iterator[str]:
        if isinstance(data, dict | list):
            for each in data.values() if isinstance(data, dict) else data:
                yield from names(each)
        elif data in CELL_NAMES:
            yield data

    return tuple(map(parse_cell, dict.fromkeys(names(move_json(move)))))
