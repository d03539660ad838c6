"""The picture of a game for two. South's cards are white and north's filled, so any printer will do."""

from collections.abc import Collection, Iterator

from puzzles.board import Cell
from puzzles.drawing.board import (
    FRAME,
    Shelf,
    arrows,
    board_rect,
    cell_colour,
    cell_rect,
    centred,
    off_centre,
)
from puzzles.drawing.cards import blank, face, ghost, king, outline, pip
from puzzles.drawing.shapes import Box, Label, Palette, Rect, Scene, Shape, mixed
from puzzles.games.duels.referee import Duel, Step
from puzzles.language import say
from puzzles.suits import cell_suit

_NORTH = 1
_EDGES = 2  # of the covered cards, as many as fit in the cell
_EDGE = 3


def layout(position: Duel, move: Step | None, marked: Collection[Cell], palette: Palette) -> Scene:
    shapes = list(_cell_suits(position, move, marked, palette))
    for cell in position.stacks:
        shapes += _stack(position, cell, palette)
    if move is not None and move.source is not None and move.target is not None:
        shapes += _step(position, move.source, move.target, palette)
    for cell, stack in position.stacks.items():
        if len(stack) > 1:
            shapes += _height(len(stack), _place(position, cell), palette)
    shelf = _sides(position, move, palette)
    return Scene(shelf.width, shelf.height, (*shapes, *shelf.shapes))


def _place(position: Duel, cell: Cell) -> Rect:
    return (off_centre if "suits" in position.rules else centred)(position.grid, cell)


def _cell_suits(
    position: Duel, move: Step | None, marked: Collection[Cell], palette: Palette
) -> Iterator[Shape]:
    """Large on an empty cell, and else in the strip beside the card. Game 18 has no use for them."""
    for cell in position.grid.cells() if "suits" in position.rules else ():
        suit = cell_suit(position.rules["suits"], cell)
        covered = bool(position.board[cell]) or (move is not None and cell == move.target)
        across, radius, strength = (0.125, 7, 0.85) if covered else (0.5, 12, 0.45)
        colour = mixed(palette.suits[suit].ink, cell_colour(cell, marked, palette), strength)
        yield pip(suit, cell_rect(position.grid, cell).at(across, 0.5), radius, colour)


def _stack(position: Duel, cell: Cell, palette: Palette) -> Iterator[Shape]:
    top, *under = position.board[cell]
    rect = _place(position, cell)
    for depth, piece in reversed(list(enumerate(under[:_EDGES], 1))):
        lower = rect._replace(x=rect.x + _EDGE * depth * 0.8, y=rect.y + _EDGE * depth)
        yield blank(lower, palette, solid=piece.owner == _NORTH)
    if top.card and not top.down:
        yield from face(top.card, rect, palette, solid=top.owner == _NORTH)
    else:
        yield from king(
            rect, palette, solid=top.owner == _NORTH, doubtful=position.may_be_decoy(top.owner or 0)
        )


def _height(cards: int, rect: Rect, palette: Palette) -> Iterator[Shape]:
    x, y = rect.x + 1, rect.y + 5
    yield Box(Rect.around((x, y), 22, 22), palette.card, 11, palette.ink, 1.5)
    yield Label((x, y + 5), str(cards), 14, palette.ink)


def _step(position: Duel, source: Cell, target: Cell, palette: Palette) -> Iterator[Shape]:
    if not position.board[target]:
        yield from ghost(position.grid.at[source], _place(position, target), palette)
    for cell in sorted(position.cells_hit(source, target)):
        rect = _place(position, cell)
        yield outline(rect.grown(2), palette)
        yield Box(rect, None, 7, palette.card, 2.5)  # or the ring would merge with a filled card
    step = _place(position, source), _place(position, target)
    yield from arrows([step], None, palette)  # straight, since the cells on the way matter


def _sides(position: Duel, move: Step | None, palette: Palette) -> Shelf:
    """A line for each side, in the order in which they sit."""
    board = board_rect(position.grid)
    shelf, playing = Shelf(board.height, board.width, palette), position.outcome == "playing"
    for side in (_NORTH, 0):
        score, moves = position.scores[side], playing and side == position.turn
        if moves and move is not None and move.source is None:
            state = "resigns" if move.resign else "passes"
        elif playing:
            state = "to_move" if moves else "waits"
        else:
            state = "won" if side in position.winners else "lost" if position.winners else "draw"
        text = say(
            f"drawing.side.{state}", side=say(f"drawing.side.{side}"), score=position.score_in_words(score)
        )
        shelf.line(text, active=moves, bold=moves or side in position.winners, indent=24)
        shelf.shapes.append(blank(Rect(FRAME + 2, shelf.bottom - 22, 16, 21), palette, solid=side == _NORTH))
    return shelf
