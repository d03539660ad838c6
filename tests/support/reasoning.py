"""What the tests of reasoning share."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import opencards
from generators.puzzle import Puzzle
from puzzles.board import Grid
from puzzles.cards import SUITS, Card
from puzzles.language import LANGUAGES, translated
from puzzles.position import Json, Position
from solver.advice.explanation import Explanation
from solver.reasoning import Chain, Step


def json_of(chain: Chain) -> Json:
    """As `explain` would print it, but with no search after it."""
    return Explanation(chain.reasoner.position, chain, None).to_json() | {"complete": chain.complete}


def takes_four(puzzle: Puzzle) -> bool:
    """Whether some move of a puzzle of game 65 takes four cards or more."""
    return any(len(move.take) > 3 for move in puzzle.moves)


def most_words(step: Step) -> int:
    return max(len(translated(step.text, lang).split()) for lang in LANGUAGES)


def follow_hints(position: Position, chance: Random) -> Iterator[tuple[Step, ...]]:
    """The steps for each move of a player who knows only their marks. No move that they allow may lose."""
    while not position.is_solved:
        yield (steps := opencards.hint(position, level=2).all_steps)
        # In game 65 only the last step is about this move.
        told = [step for step in steps[-1 if position.REMOVES_GROUPS else 0 :] if not step.depth]
        marks = [mark for step in told for mark in step.marks]
        allowed = [
            move for move in position.legal_moves() if all(_agrees(position, move, mark) for mark in marks)
        ]
        assert {opencards.solve(position.play(move)).verdict for move in allowed} == {"solvable"}, position
        position = position.play(chance.choice(allowed))


def _agrees(position, move, mark):
    """Whether a move does nothing against a mark. Marks about later moves allow anything."""
    cells = mark.cells
    if mark.kind == "together":
        return set(cells) == {cell for cell in move.group if position.grid.at[cell]}
    if mark.kind == "play":
        return move.target == cells[0]
    if mark.kind == "land":
        return cells in move.lifts
    if mark.kind == "pair":
        lifters = [move.target, *(lift.target for lift in move.lifts)]
        return all(
            lift.source == cells[1] for at, lift in zip(lifters, move.lifts, strict=False) if at == cells[0]
        )
    return True


def image_of(position: Position, chance: Random) -> Position:
    """The board mirrored or turned, with its suits renamed, and perhaps its values reversed."""
    suits, is_reversed = dict(zip(SUITS, chance.sample(SUITS, 4), strict=True)), chance.random() < 0.5
    if not position.REMOVES_GROUPS:
        return _image_with_homes(position, suits, is_reversed and position.grid.ranks % 2 == 0)
    rows = [[_renamed(card, suits, 9 * is_reversed) for card in row] for row in position.grid.rows()]
    across, down = chance.choices([1, -1], k=2)
    rows = [row[::across] for row in rows[::down]]
    return replace(
        position, grid=Grid.from_rows(list(zip(*rows, strict=True)) if chance.random() < 0.5 else rows)
    )


def _image_with_homes(position, suits, is_turned):
    """In game 52 only a half turn of an even number of ranks keeps the light cells light."""
    step, total = (-1, position.grid.ranks + 1) if is_turned else (1, 0)
    rows = [[_renamed(card, suits, total) for card in row[::step]] for row in position.grid.rows()[::step]]
    stock = tuple(_renamed(card, suits, total) for card in position.stock)
    files = "".join(suits[suit] for suit in position.options["suits"][::step])
    return type(position).checked(Grid.from_rows(rows), {"stock": stock}, position.options | {"suits": files})


def _renamed(card, suits, total):
    """With a `total`, a value and its image add up to that."""
    return card and Card(total - card.value if total else card.value, suits[card.suit], card.zero)
