"""The cards and the move in a picture of game 65, open or closed."""

from collections.abc import Collection, Iterator

from puzzles.board import Cell, Grid
from puzzles.drawing.board import Shelf, arrows, board_rect, centred, seat_status
from puzzles.drawing.cards import back, face, ghost, outline, tag
from puzzles.drawing.shapes import Palette, Scene, Shape, Stroke
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65, Position65, shifted
from puzzles.language import say
from puzzles.lines import LineRule, lines_among, longest_lines

_LEAST_WIDTH = 292  # a board of three files, and room for the longest caption


def open_layout(
    position: Position65, move: Move65 | None, marked: Collection[Cell], palette: Palette
) -> Scene:
    _, _, width, height = board_rect(position.grid)
    return Scene(width, height, tuple(_cards(position.grid, move, position.line_rule, palette)))


def closed_layout(
    position: Closed65, move: Turn | Move65 | None, marked: Collection[Cell], palette: Palette
) -> Scene:
    grid = position.grid
    board = board_rect(grid)
    shapes = [shape for cell, _ in position.down for shape in back(centred(grid, cell), palette)]
    shapes += _cards(grid, move if isinstance(move, Move65) else None, position.line_rule, palette)
    if position.turned is not None and not isinstance(move, Move65):  # the tag would hide an arrow
        shapes += tag("turned", centred(grid, position.turned), palette.ink, palette)
    if isinstance(move, Turn):
        cell, word = (position.turned, "leave") if move.cell is None else (move.cell, "turn")
        assert cell is not None
        shapes += [
            outline(centred(grid, cell), palette),
            *tag(word, centred(grid, cell), palette.move, palette),
        ]
    shelf, several = Shelf(board.height, max(board.width, _LEAST_WIDTH), palette), position.players > 1
    for player, cards in enumerate(position.taken):
        active = several and player == position.turn and position.outcome == "playing"
        shelf.pile(
            say("drawing.pile_of" if several else "drawing.taken", player=player + 1), cards, active=active
        )
    for text in seat_status(position):
        shelf.line(text, bold=True)
    return Scene(shelf.width, shelf.height, (*shapes, *shelf.shapes))


def _cards(grid: Grid, move: Move65 | None, rule: LineRule, palette: Palette) -> Iterator[Shape]:
    cards = grid.cards()
    if move:
        yield from _threads(grid, move, rule, palette)
    for cell, card in cards.items():
        yield from face(card, centred(grid, cell), palette)
    if move is None:
        return
    steps = []
    if move.source is not None and move.target is not None:
        steps.append((centred(grid, move.source), centred(grid, move.target)))
        if move.target not in cards:
            yield from ghost(cards[move.source], centred(grid, move.target), palette)
    for cell in sorted(move.take):
        yield outline(centred(grid, cell), palette)
    yield from arrows(steps, board_rect(grid).centre, palette)


def _threads(grid: Grid, move: Move65, rule: LineRule, palette: Palette) -> Iterator[Shape]:
    """A thread behind each line that goes, since outlines alone do not show how a cluster hangs together."""
    cards = grid.cards()
    if move.source is not None and move.target is not None:
        cards = shifted(cards, move.source, move.target)
    for line in longest_lines(lines_among({cell: cards[cell] for cell in sorted(move.take)}, rule)):
        yield Stroke((centred(grid, line[0]).centre, centred(grid, line[-1]).centre), palette.move, 8)
