"""Each card's homes in game 52, and the check that a position has just the cards that can fill them."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from puzzles.board import CELL_NAMES, SIDE, Cell, Grid, is_dark
from puzzles.cards import NO_FACE, PLAIN_DECK, SUITS, Card, faces_of
from puzzles.errors import PositionError
from puzzles.language import say
from puzzles.pieces import Pile
from puzzles.suits import cell_suit

T = TypeVar("T")


class Homes(NamedTuple):
    dark: tuple[Cell, ...]  # by face
    light: tuple[Cell, ...]  # by face
    owner: tuple[int, ...]  # by cell: the face whose home it is

    def of(self, card: Card) -> list[Cell]:
        return sorted((self.dark[card.face], self.light[card.face]))

    def times(self, stock: Sequence[Card | None], filled: Container[Cell]) -> dict[Cell, int]:
        """For each empty light cell whose card is known to be in the stock, that card's place, from 1."""
        places = {self.light[card.face]: place for place, card in [*enumerate(stock, 1)][::-1] if card}
        return {cell: places[cell] for cell in sorted(places) if cell not in filled}


@lru_cache(maxsize=256)
def homes_under(suits: str, ranks: int) -> Homes:
    owner = tuple(Card(cell // SIDE + 1, cell_suit(suits, cell)).face for cell in range(SIDE * ranks))
    dark = {face: cell for cell, face in enumerate(owner) if is_dark(cell)}
    light = {face: cell for cell, face in enumerate(owner) if not is_dark(cell)}
    faces = range(len(SUITS) * ranks)
    for face in faces:
        if face not in dark or face not in light:
            raise PositionError(
                say("game52.no_light_home" if face in dark else "game52.no_dark_home", card=PLAIN_DECK[face]),
                "suits",
            )
    return Homes(tuple(dark[face] for face in faces), tuple(light[face] for face in faces), owner)


def on_dark_cells(files: int, ranks: int, cards: Mapping[Cell, T]) -> tuple[int, Mapping[Cell, T]]:
    """The files and the cards of a layout, which may be written without its light cells."""
    if files != SIDE // 2 or len(cards) != files * ranks:
        return files, cards
    return SIDE, {cell + cell % SIDE + cell // SIDE % 2: card for cell, card in cards.items()}


def check_inventory(grid: Grid, stock: tuple[Card, ...], hand: tuple[Card, ...], homes: Homes) -> None:
    if grid.files != SIDE:
        raise PositionError(say("inventory.files", files=grid.files), SIDE * (grid.ranks - 1))
    board = list(faces_of(grid.at))
    in_stock = list(faces_of(stock))
    faces = [face for face in board if face != NO_FACE] + in_stock + [card.face for card in hand]
    if sorted(faces) != sorted(homes.owner):
        check_cards(grid.cards(), {"stock": stock, "hand": hand}, homes)
        raise _shortage(faces, grid.ranks, bool(stock or hand))
    if len(set(in_stock)) < len(in_stock):
        raise PositionError(say("inventory.stock_twice", in_stock=_repeated(in_stock)), "stock")
    for face, cell in enumerate(homes.light):
        if board[cell] != NO_FACE and board[cell] != face:
            raise PositionError(
                say("inventory.light_cell", cell=grid.label(cell)),
                cell,
            )
    astray = [board[cell] for face, cell in enumerate(homes.dark) if board[cell] not in (face, NO_FACE)]
    if len(set(astray)) < len(astray):
        twice = _repeated(astray)
        raise PositionError(say("inventory.layout_twice", twice=twice), board.index(twice.face))


def _repeated(faces: list[int]) -> Card:
    return PLAIN_DECK[Counter(faces).most_common(1)[0][0]]


def check_cards(board: Mapping[Cell, Card | None], piles: Mapping[str, Pile], homes: Homes) -> None:
    """Refuses a card that is too high or a third copy, or a hole in a fresh layout, where it lies."""
    ranks = len(homes.owner) // SIDE
    places: list[tuple[Card, int | str]] = [(card, cell) for cell, card in board.items() if card]
    places += [(card, name) for name, pile in piles.items() for card in pile if card]
    for card, where in places:
        if card.value > ranks:
            raise PositionError(say("inventory.no_home", card=card, place=_at(where), ranks=ranks), where)
    for face, count in Counter(card.face for card, _ in places).items():
        if count > 2:
            copies = [place for place in places if place[0].face == face]
            card, where = max(reversed(copies), key=lambda copy: _typo_score(copy, copies, homes))
            others = dict.fromkeys(_at(other) for _, other in copies if other != where)
            cause = say("inventory.third_copy", card=card, place=_at(where))
            if others:
                cause = say("inventory.also", cause=cause, places=list(others))
            raise PositionError(cause, where)
    is_fresh = len(piles["stock"]) == len(homes.dark) > len(board) and sum(map(len, piles.values())) == len(
        homes.dark
    )
    if is_fresh and (holes := sorted(set(homes.dark) - set(board))):
        raise PositionError(say("inventory.hole", cell_names=CELL_NAMES[holes[0]]), holes[0])


def _typo_score(copy: tuple[Card, int | str], copies: list[tuple[Card, int | str]], homes: Homes) -> int:
    """How likely this one of three copies is to be the mistyped one.

    The stock is one deck and the layout the other, so the wrong copy is in the one that has two.
    """
    card, where = copy
    if where == "stock":
        return 5 if [place for _, place in copies].count(where) > 1 else 0
    if isinstance(where, str):
        return 2
    if homes.owner[where] == card.face:
        return 1
    if not is_dark(where):
        return 6
    return 3 if card.zero else 4  # a layout is dealt from the deck with zeros


def _at(where: int | str) -> str:
    return (
        say("inventory.in_pile", pile=where)
        if isinstance(where, str)
        else say("inventory.on_cell", cell_names=CELL_NAMES[where])
    )


def _shortage(faces: list[int], ranks: int, has_piles: bool) -> PositionError:
    if not has_piles:
        return PositionError(say("inventory.no_stock"), "stock")
    missing = [str(card) for card in PLAIN_DECK[: 4 * ranks] if faces.count(card.face) < 2]
    return PositionError(
        say("inventory.shortage", missing=missing),
        "stock",
    )
