"""Numbers that describe a position of game 65 without any search."""

from dataclasses import replace

from puzzles.games.game65.referee import Position65
from puzzles.lines import lines_among, longest_lines
from puzzles.position import rules_of
from solver.games.game65.reasoning.ways import Ways
from solver.reasoning.reasoner import OutOfWorkError


def standing_lines(position: Position65) -> int:
    """A longer line counts once."""
    return len(longest_lines(lines_among(position.grid.cards(), position.is_line)))


def fewest_ways(position: Position65) -> int | None:
    """Of the card that has fewest: the groups in which it could leave as one line, now or later."""
    if rules_of(type(position)) is not Position65:
        return None  # `Ways` knows only the book's lines
    by_lines = replace(position, rules=position.rules._replace(crossing="single", removal="optional"))
    try:
        holding = Ways(by_lines, lambda _: None).holding
    except OutOfWorkError:
        return None
    return min((ways.bit_count() for ways in holding.values()), default=None)
