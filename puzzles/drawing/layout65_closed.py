"""What closed game 65 adds to the open game's picture: backs, the turned card and the taken piles."""

from puzzles.drawing.chequers import board_rect, centred
from puzzles.drawing.faces import back, outline, tag
from puzzles.drawing.layout65 import shapes65
from puzzles.drawing.palettes import Palette
from puzzles.drawing.shapes import Layout
from puzzles.drawing.shelf import Shelf, seat_status
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65

_LEAST_WIDTH = 292  # a board of three files, and room for the longest caption


def closed_layout65(position: Closed65, move: Turn | Move65 | None, palette: Palette) -> Layout:
    grid = position.grid
    board = board_rect(grid)
    shapes = [shape for cell, _ in position.down for shape in back(centred(grid, cell), palette)]
    shapes += shapes65(grid, move if isinstance(move, Move65) else None, palette)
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
        shelf.pile(f"Pile of player {player + 1}" if several else "Taken", cards, active=active)
    for text in seat_status(position):
        shelf.line(text, bold=True)
    return Layout(shelf.width, shelf.height, (*shapes, *shelf.shapes))
