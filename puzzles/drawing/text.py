"""A position as the text of a position file."""

from collections.abc import Collection

from puzzles.board import FILE_LETTERS, SIDE, Cell, cell_names
from puzzles.cards import NAME_OF, Card
from puzzles.game52.referee import Position52
from puzzles.position import Position

# Mid-tones of the 256-colour table: the basic yellow is lost on white, and the basic blue on black.
_SUIT_STYLES = {"R": "1;38;5;160", "Y": "1;38;5;136", "G": "1;38;5;28", "B": "1;38;5;33"}
_UNDERLINED = "4"
_REVERSED = "7"
_COLUMN = 4  # the widest card, and a space


def as_text(position: Position, *, colour: bool = False, marked: Collection[Cell] = ()) -> str:
    """A position file, without a final newline. What `parse_text` does not need is in comments.

    With `colour` the same text has ANSI styles: astray cards are underlined, marked cells reversed.
    """
    grid = position.grid
    lines = [f"game: {position.game}"]
    lines += [f"{name}: {value}" for name, value in position.changed_options.items()]
    for name, cards in position.piles.items():
        lines.append(" ".join([f"{name}:", *(_card(card, colour) for card in cards)]))
    lines += [_row(position, rank, colour, marked) for rank in reversed(range(grid.ranks))]
    lines.append(" " + "".join(letter.rjust(_COLUMN) for letter in FILE_LETTERS[: grid.files]))
    if isinstance(position, Position52) and _suits_follow_files(position):
        suits = "".join(" " * (_COLUMN - 1) + _suit(suit, colour) for suit in position.rules.suits)
        lines.append(f"#{suits}  (the suit of each file)")
    return "\n".join(lines)


def _row(position: Position, rank: int, colour: bool, marked: Collection[Cell]) -> str:
    cells = range(SIDE * rank, SIDE * rank + position.grid.files)
    notes = []
    astray = []
    if isinstance(position, Position52):
        if not _suits_follow_files(position):
            notes.append("suits: " + "".join(_suit(position.owner_of(cell).suit, colour) for cell in cells))
        astray = [cell for cell in cells if position.is_astray(cell)]
    for name, noted in (("astray", astray), ("marked", [cell for cell in cells if cell in marked])):
        if noted:
            notes.append(f"{name}: {' '.join(cell_names(noted))}")
    text = str(rank + 1)
    for cell in cells:
        card = position.grid.at[cell]
        styles = [_UNDERLINED] * (cell in astray) + [_REVERSED] * (cell in marked)
        text += " " * (_COLUMN - len(NAME_OF[card])) + _card(card, colour, *styles)
    return f"{text}  # {'; '.join(notes)}" if notes else text


def _suits_follow_files(position: Position52) -> bool:
    return len(position.rules.suits) == SIDE


def _card(card: Card | None, colour: bool, *styles: str) -> str:
    if card:
        styles = (_SUIT_STYLES[card.suit], *styles)
    return _styled(NAME_OF[card], *styles) if colour else NAME_OF[card]


def _suit(suit: str, colour: bool) -> str:
    return _styled(suit, _SUIT_STYLES[suit]) if colour else suit


def _styled(text: str, *styles: str) -> str:
    return f"\x1b[{';'.join(styles)}m{text}\x1b[0m" if styles else text
