"""A position as the text of a position file."""

from collections.abc import Collection, Mapping

from puzzles.board import CELL_NAMES, FILE_LETTERS, SIDE, Cell, cell_names
from puzzles.faces import cards_shown, is_ordinary, suit_shown
from puzzles.language import say, translated
from puzzles.pieces import Piece, Stack, spell_stack
from puzzles.position import Position
from puzzles.suits import cell_suit

# Mid-tones of the 256-colour table: the basic yellow is lost on white, and the basic blue on black.
_SUIT_STYLES = {"R": "1;38;5;160", "Y": "1;38;5;136", "G": "1;38;5;28", "B": "1;38;5;33"}
_UNDERLINED = "4"
_REVERSED = "7"
_COLUMN = 4  # the widest plain card, and a space


def as_text(
    position: Position,
    *,
    colour: bool = False,
    marked: Collection[Cell] = (),
    times: bool = False,
    lang: str = "en",
) -> str:
    """A position file, without a final newline. What `parse_text` does not need is in comments.

    With `colour` it has ANSI styles: astray cards and north's are underlined, marked cells reversed.
    """
    grid, stacks = position.grid, position.stacks
    lines = [f"game: {position.game}"]
    lines += [f"{name}: {value}" for name, value in position.changed_options.items()]
    for name, cards in position.piles.items():
        lines.append(" ".join([f"{name}:", *(_stack((Piece(card),), colour) for card in cards)]))
    widths = [
        max(
            _COLUMN,
            *(len(_stack(stacks.get(cell, ()), False)) + 1 for cell in range(file, SIDE * SIDE, SIDE)),
        )
        for file in range(grid.files)
    ]
    timed = position.times if times else {}
    for rank in reversed(range(grid.ranks)):
        cells = range(SIDE * rank, SIDE * rank + grid.files)
        row = f"{rank + 1}{_row(position, cells, widths, colour, marked)}"
        notes = [
            f"{translated(say(f'drawing.{name}'), lang)}: {note}"
            for name, note in _notes(position, cells, colour, marked, timed).items()
            if note
        ]
        lines.append(f"{row}  # {'; '.join(notes)}" if notes else row)
    lines.append(" " + "".join(map(str.rjust, FILE_LETTERS, widths)))
    if len(suits := position.options.get("suits", "")) == SIDE:
        below = "".join(
            " " * (width - 1) + _suit(suit, colour) for suit, width in zip(suits, widths, strict=True)
        )
        lines.append(f"#{below}  {translated(say('drawing.suits_of_files'), lang)}")
    return "\n".join(lines)


def _row(position: Position, cells: range, widths: list[int], colour: bool, marked: Collection[Cell]) -> str:
    text, stacks = "", position.stacks
    for cell, width in zip(cells, widths, strict=True):
        stack = stacks.get(cell, ())
        styles = [_UNDERLINED] * position.is_astray(cell) + [_REVERSED] * (cell in marked)
        text += " " * (width - len(_stack(stack, False))) + _stack(stack, colour, *styles)
    return text


def _notes(
    position: Position, cells: range, colour: bool, marked: Collection[Cell], times: Mapping[Cell, int]
) -> dict[str, str]:
    suits = position.options.get("suits", "")
    return {
        "suits": "".join(_suit(cell_suit(suits, cell), colour) for cell in cells if len(suits) > SIDE),
        "times": " ".join(f"{CELL_NAMES[cell]}={times[cell]}" for cell in cells if cell in times),
        "astray": " ".join(cell_names(filter(position.is_astray, cells))),
        "marked": " ".join(cell_names(cell for cell in cells if cell in marked)),
    }


def _stack(stack: Stack, colour: bool, *styles: str) -> str:
    if not colour:
        return cards_shown(spell_stack(stack))
    return "+".join(
        _styled(cards_shown(str(piece)), *_styles_of(piece), *styles) for piece in stack
    ) or _styled(".", *styles)


def _styles_of(piece: Piece) -> list[str]:
    suit = [_style_of(piece.card.suit)] if piece.card and not piece.down else []
    return suit + [_UNDERLINED] * (piece.owner == 1)


def _suit(suit: str, colour: bool) -> str:
    return _styled(suit_shown(suit), _style_of(suit)) if colour else suit_shown(suit)


def _style_of(suit: str) -> str:
    if is_ordinary():  # Its black suits are in the terminal's own colour.
        return _SUIT_STYLES["R"] if suit in "RY" else "1"
    return _SUIT_STYLES[suit]


def _styled(text: str, *styles: str) -> str:
    return f"\x1b[{';'.join(styles)}m{text}\x1b[0m" if styles else text
