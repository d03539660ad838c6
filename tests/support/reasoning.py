"""What the tests of reasoning share."""

from dataclasses import replace

from puzzles.board import Grid
from puzzles.cards import SUITS, Card
from puzzles.position import Json
from solver.advice.explanation import Explanation
from solver.reasoning import Chain


def json_of(chain: Chain) -> Json:
    """As `explain` would print it, but with no search after it."""
    return Explanation(chain.reasoner.position, chain, None).to_json() | {"complete": chain.complete}


def takes_four(puzzle):
    """Whether some move of a puzzle of game 65 takes four cards or more."""
    return any(len(move.take) > 3 for move in puzzle.moves)


def image_of(position, chance):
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
