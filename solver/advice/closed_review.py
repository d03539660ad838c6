"""The review of a solitaire with hidden cards. Each move is judged by what the player could know."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzles.board import CELL_NAMES
from puzzles.games.unknown_cards import with_cards
from puzzles.language import say
from puzzles.position import Move, Position
from solver.advice.hidden import advise, advised_move, lost_for_certain
from solver.advice.review import LostBy, Mistake, Review
from solver.limits import Limits


class _Step(NamedTuple):
    """A move, or a part of a whole turn. `number` is the move's, from 1."""

    number: int
    before: Position
    move: Move
    after: Position


def review_closed(start: Position, moves: Sequence[Move], limits: Limits) -> Review:
    """The loss is placed first, since that is quick. The moves are then judged in order until time is up."""
    steps, end = list(_steps(start, moves)), start.replay(moves)[-1]
    cause, story, lost_after = _loss(start, steps, limits)
    is_lost, mistakes, judged = cause is not None, [], len(moves)
    for number, before, move, _ in steps:
        if len(list(islice(before.legal_moves(), 2))) < 2:
            continue
        is_doubtful = limits.remaining and advised_move(before.view(), limits.share()) != move
        fault = advise(before, limits.share()).fault(move) if is_doubtful else None
        if not limits.remaining:  # Advice that was cut short proves nothing.
            judged = number - 1
            break
        if fault:
            text = say("advice.review.mistake", number=number, move=before.describe(move), fault=fault.text)
            mistakes.append(Mistake(number, fault.kind, text, fault.better))
    losing = next((mistake for mistake in mistakes if mistake.kind == "threw_away"), None)
    if losing:
        cause, story = "play", say("advice.review.by_play", number=losing.move)
    elif cause == "luck" and judged < lost_after:
        cause, story = None, say("advice.review.cause_unknown")
    elif cause == "luck" and any(mistake.kind == "lower_chance" for mistake in mistakes):
        story = say("advice.review.luck_and_play", story=story)
    elif not cause:
        story = say("advice.review.won" if end.is_solved else "advice.review.not_lost")
    return Review(
        start,
        tuple(moves),
        "solvable" if end.is_solved else "unsolvable" if is_lost or losing else "unknown",
        losing.move if losing else None,
        losing.better if losing else None,
        lost_by=cause,
        mistakes=tuple(mistakes),
        moves_judged=judged,
        story=story,
    )


def _steps(start: Position, moves: Sequence[Move]) -> Iterator[_Step]:
    position = start
    for number, turn in enumerate(moves, 1):
        for move in position.steps_of(turn):
            yield _Step(number, position, move, after := position.play(move))
            position = after


def _loss(start: Position, steps: list[_Step], limits: Limits) -> tuple[LostBy | None, str, int]:
    """Which card came up when the loss became certain, and how many moves had been begun by then."""
    if lost := lost_for_certain(_before_the_draw(start), limits):
        return "deal", say("advice.review.by_deal", reason=lost.reason), 0
    for step in [None, *steps]:
        position = step.after if step else start
        if not (lost := lost_for_certain(position, limits)):
            continue
        top, undrawn = position.view().piles.get("stock", ())[:1], _before_the_draw(position)
        if step is None or (any(top) and not lost_for_certain(undrawn, limits)):
            place = len(start.piles["stock"]) - len(position.piles["stock"]) + 1
            event = say("advice.review.drawn", card=top[0], place=place)
        elif turned := [cell for cell in position.stacks if _was_turned(step, cell)]:
            card, cell = position.grid.at[turned[0]], CELL_NAMES[turned[0]]
            event = say("advice.review.turned", card=card, cell=cell, number=step.number)
        else:
            event = say("advice.review.after_move", number=step.number)
        story = say("advice.review.by_luck", event=event, reason=lost.reason)
        return "luck", story, step.number if step else 0
    return None, "", 0


def _was_turned(step: _Step, cell: int) -> bool:
    return cell in step.before.stacks and step.before.stacks[cell][0].down and bool(step.after.grid.at[cell])


def _before_the_draw(position: Position) -> Position:
    seen = position.view()
    return with_cards(seen, {1: None}) if any(seen.piles.get("stock", ())[:1]) else seen
