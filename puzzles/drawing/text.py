"""A position as the text of a position file."""

from collections.abc import Collection

from puzzles.board import FILE_LETTERS, SIDE, Cell, cell_names
from puzzles.pieces import Piece, Stack, spell_stack
from puzzles.position import Position
from puzzles.suits import cell_suit

# Mid-tones of the 256-colour table: the basic yellow is lost on white, and the basic blue on black.
_SUIT_STYLES = {"R": "1;38;5;160", "Y": "1;38;5;136", "G": "1;38;5;28", "B": "1;38;5;33"}
_UNDERLINED = "4"
_REVERSED = "7"
_COLUMN = 4  # the widest plain card, and a space


def as_text(position: Position, *, colour: bool = False, marked: Collection[Cell] = ()) -> str:
    """A position file, without a final newline. What `parse_text` does not need is in comments.

    With `colour` it has ANSI styles: astray cards and north's are underlined, marked cells reversed.
    """
    grid, stacks = position.grid, position.stacks
    lines = [f"game: {position.game}"]
    lines += [f"{name}: {value}" for name, value in position.changed_options.items()]
    for name, cards in position.piles.items():
        lines.append(" ".join([f"{name}:", *(_stack((Piece(card),), colour) for card in cards)]))
    widths = [
        max(_COLUMN, *(len(spell_stack(stacks.get(cell, ()))) + 1 for cell in range(file, SIDE * SIDE, SIDE)))
        for file in range(grid.files)
    ]
    lines += [_row(position, rank, widths, colour, marked) for rank in reversed(range(grid.ranks))]
    lines.append(" " + "".join(map(str.rjust, FILE_LETTERS, widths)))
    if len(suits := position.options.get("suits", "")) == SIDE:
        below = "".join(
            " " * (width - 1) + _suit(suit, colour) for suit, width in zip(suits, widths, strict=True)
        )
        lines.append(f"#{below}  (the suit of each file)")
    return "\n".join(lines)


def _row(position: Position, rank: int, widths: list[int], colour: bool, marked: Collection[Cell]) -> str:
    cells, stacks = range(SIDE * rank, SIDE * rank + position.grid.files), position.stacks
    notes = []
    if len(suits := position.options.get("suits", "")) > SIDE:
        notes.append("suits: " + "".join(_suit(cell_suit(suits, cell), colour) for cell in cells))
    astray = [cell for cell in cells if position.is_astray(cell)]
    for name, noted in (("astray", astray), ("marked", [cell for cell in cells if cell in marked])):
        if noted:
            notes.append(f"{name}: {' '.join(cell_names(noted))}")
    text = str(rank + 1)
    for cell, width in zip(cells, widths, strict=True):
        stack = stacks.get(cell, ())
        styles = [_UNDERLINED] * (cell in astray) + [_REVERSED] * (cell in marked)
        text += " " * (width - len(spell_stack(stack))) + _stack(stack, colour, *styles)
    return f"{text}  # {'; '.join(notes)}" if notes else text


def _stack(stack: Stack, colour: bool, *styles: str) -> str:
    if not colour:
        return spell_stack(stack)
    return "+".join(_styled(str(piece), *_styles_of(piece), *styles) for piece in stack) or _styled(
        ".", *styles
    )


def _styles_of(piece: Piece) -> list[str]:
    suit = [_SUIT_STYLES[piece.card.suit]] if piece.card and not piece.down else []
    return suit + [_UNDERLINED] * (piece.owner == 1)


def _suit(suit: str, colour: bool) -> str:
    return _styled(suit, _SUIT_STYLES[suit]) if colour else suit


def _styled(text: str, *styles: str) -> str:
    return f"\x1b[{';'.join(styles)}m{text}\x1b[0m" if styles else text
