"""Deals in bulk: as NumPy arrays, and as a user gives them to a survey.

A position is an array by rank and file, from a1. It holds 0 for an empty cell, and else 1 more than the
card's place in `BOTH_DECKS`. A game with piles has an axis before those: the board, and then each pile in
the board's shape, from its top card on. Many positions have one more axis in front.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from generators.deals import Size
from opencards.inputs import code_blocks, name_of, naming
from opencards.surveys.plan import EFFORT, Case, Plan, Rules, seeded_cases, sets_of_rules
from puzzles.board import SIDE, Grid
from puzzles.calls import public
from puzzles.cards import BOTH_DECKS, Card
from puzzles.errors import InputError, NotationError, OptionError, PositionError
from puzzles.games.registry import (
    BY_THE_BOOK,
    DEFAULT_GAME,
    GAMES,
    check_stock_in_view,
    game_numbered,
    kind_of,
    read_options,
    with_book_options,
)
from puzzles.language import say
from puzzles.notation import as_position, parse_line
from puzzles.position import GameName, Position
from solver.abilities import CompiledSearch

Deals = Any  # These are bytes by deal, plane, rank and file, even if the board is the only plane.

_CARDS: tuple[Card | None, ...] = (None, *BOTH_DECKS)
_NUMBER_OF = {card: number for number, card in enumerate(_CARDS)}


@public
def to_array(positions: str | Position | Iterable[Position | str]) -> np.ndarray:
    """A position, or several of one game, size and set of rules, as an array. It does not hold the rules.

    >>> opencards.to_array("65:1R2R./1Y1G10B")
    array([[ 2,  3, 36],
           [ 1,  5,  0]], dtype=uint8)
    """
    if isinstance(positions, str | Position) or not isinstance(positions, Iterable):
        position = as_position(positions)
        return as_given(planes_of(position)[np.newaxis])[0]  # type: ignore[no-any-return]
    rows, forms = [], set()
    for row, each in enumerate(positions):
        with in_row(row):
            position = as_position(each)
            rows.append(planes_of(position))
            forms.add((position.game, position.grid.size, *position.options.values()))
            if len(forms) > 1:
                raise PositionError(say("arrays.mixed"))
    if not rows:
        raise PositionError(say("arrays.no_positions"))
    return as_given(np.stack(rows))


@public
def from_array(array: Any, game: GameName | None = None, **options: str | bool) -> Position | list[Position]:
    """The position in an array such as `to_array` gives, or a list of them if it holds many.

    >>> opencards.from_array([[1, 5, 9]], overlay=True)
    opencards.parse('65:1R2R3R,overlay=yes')
    """
    kind = kind_in(array, game)
    rules, array = read_options(kind, with_book_options(kind.game, options)), _numbers(array)
    is_one = array.ndim == 2 + bool(kind.PILES)
    deals = checked_deals(array[np.newaxis] if is_one else array, kind)
    positions = [position_in(deals, row, kind, rules) for row in range(len(deals))]
    return positions[0] if is_one else positions


@public
def deal_many(
    game: GameName,
    deals: int,
    seed: int = 0,
    *,
    size: Size | None = None,
    cards: int | None = None,
    **options: str | int,
) -> np.ndarray:
    """The deals of `stats` with this seed, as `to_array` would give them.

    >>> opencards.deal_many(52, 1000, seed=1, size="8x2").shape
    (1000, 3, 2, 8)
    """
    (case,) = cases = seeded_cases(game, size, cards, sets_of_rules(game, options))
    first = Plan(cases, seed, deals, None, False, EFFORT, None).first_seed
    return as_given(seeded_deals(case, case.deal(first), first, deals))


def seeded_deals(case: Case, example: Position, first: int, count: int) -> Deals:
    deals = np.zeros((count, *planes_of(example).shape), np.uint8)
    if search := CompiledSearch.of(example):
        search.space.reused(example).deal_into(deals, first, case.cards or 0, case.rules)
    else:
        for row in range(count):
            deals[row] = planes_of(case.deal(first + row))
    return deals


def kind_in(array: Any, game: GameName | None) -> type[Position]:
    """With no `game`, piles show it: else the three planes of one position would pass for three boards."""
    if game is not None:
        return game_numbered(game)
    array = _numbers(array)
    for kind in GAMES.values():
        if kind.PILES and array.shape[-3:-2] == (1 + len(kind.PILES),):
            with suppress(InputError):
                if array.ndim == 3:
                    position_in(checked_deals(array[np.newaxis], kind), 0, kind, read_options(kind, {}))
                return kind
    return game_numbered(DEFAULT_GAME)


def check_registered(position: Position) -> None:
    """A code or an array is read back by the name of its game, so that must lead to these rules."""
    if type(position) is not kind_of(position.game, {}, hidden=position.IS_CLOSED):
        raise OptionError(say("surveys.unregistered", kind=type(position).__name__))


def planes_of(position: Position) -> np.ndarray:
    if not position.is_open_solitaire:
        check_stock_in_view(position.options)
        raise PositionError(say("arrays.not_open"))
    check_registered(position)
    grid = position.grid
    planes = np.zeros((1 + len(position.PILES), grid.ranks * grid.files), np.uint8)
    lists = [[grid.at[cell] for cell in grid.cells()], *(position.piles.get(n, ()) for n in position.PILES)]
    for plane, cards in zip(planes, lists, strict=True):
        if len(cards) > len(plane):
            raise PositionError(say("arrays.long_pile"))
        plane[: len(cards)] = [_NUMBER_OF[card] for card in cards]
    return planes.reshape(-1, grid.ranks, grid.files)


def as_given(deals: Deals) -> np.ndarray:
    """Users meet the axis of planes only in a game with piles."""
    return np.asarray(deals[:, 0] if deals.shape[1] == 1 else deals)


def checked_deals(array: Any, kind: type[Position]) -> Deals:
    """A copy, if the type, the shape and the range are right. `position_in` checks the cards of a row."""
    array, planes = _numbers(array), (1 + len(kind.PILES),) * bool(kind.PILES)
    has_axes = array.ndim == 3 + len(planes) and array.shape[1:-2] == planes
    if not has_axes or not all(1 <= side <= SIDE for side in array.shape[-2:]):
        wanted = ", ".join(["deals", *map(str, planes), "ranks", "files"])
        raise PositionError(say("arrays.shape", game=kind.game, wanted=wanted, shape=str(array.shape)))
    if array.size and not 0 <= array.min() <= array.max() < len(_CARDS):
        row, *place = np.argwhere((array < 0) | (array >= len(_CARDS)))[0].tolist()
        with in_row(row):
            raise PositionError(say("arrays.value", value=int(array[row, *place]), place=str(place)))
    return array.astype(np.uint8, order="C").reshape(len(array), 1 + len(kind.PILES), *array.shape[-2:])


def _numbers(given: Any) -> np.ndarray:
    if np.ma.is_masked(given):
        raise PositionError(say("arrays.masked"))
    try:
        array = np.asarray(given)
    except ValueError:
        raise PositionError(say("arrays.ragged")) from None
    if array.dtype.kind not in "iu":
        raise PositionError(say("arrays.type", kind=str(array.dtype)))
    return array


def position_in(deals: Deals, row: int, kind: type[Position], rules: Mapping[str, str]) -> Position:
    board, *planes = deals[row].tolist()
    grid = Grid.from_rows([[_CARDS[number] for number in rank] for rank in reversed(board)])
    with in_row(row):
        piles = {name: _pile(name, plane) for name, plane in zip(kind.PILES, planes, strict=True)}
        return kind.checked(grid, piles, rules)


def _pile(name: str, plane: list[list[int]]) -> tuple[Card, ...]:
    cards = [_CARDS[number] for rank in plane for number in rank]
    pile = tuple(filter(None, cards))
    if any(cards[len(pile) :]):
        raise PositionError(say("arrays.gap", pile=name))
    return pile


@contextmanager
def in_row(row: int) -> Iterator[None]:
    """Make the errors of a block name a place in an array or a list, from 0 as Python counts."""
    try:
        yield
    except InputError as error:
        error.source, error.line = say("arrays.row", row=row), None
        raise


def for_kernel(deals: Deals, kind: type[Position]) -> Any:
    """By row: whether the game's kernel finds it legal and can take it. The referee judges the others."""
    fit = np.zeros(len(deals), np.bool_)
    if search := CompiledSearch.of_game(kind):
        search.space.mark_valid(deals, fit)
    return fit


class Given(NamedTuple):
    """A user's deals. All are checked first, so that a bad one cannot end the survey hours later."""

    name: str
    cases: tuple[Case, ...]
    deals: int
    digest: str
    examples: list[Position]  # There is one of each kind.
    take: Callable[[int, int], Any]  # From a start and a count, it gives what a chunk holds.


def given_array(array: Any, game: GameName | None, rules: list[Rules]) -> Given:
    kind = kind_in(array, game)
    deals = checked_deals(array, kind)
    size, cases = f"{deals.shape[3]}x{deals.shape[2]}", []
    for each in rules:
        values = read_options(kind, with_book_options(kind.game, each))
        changed = {name: values[name] for name, usual, *_ in kind.OPTIONS if values.get(name, usual) != usual}
        cases.append(Case(kind.game, size, None, changed))
    for row in np.flatnonzero(~for_kernel(deals, kind)).tolist():
        for case in cases:
            position_in(deals, row, kind, case.rules)
    examples = [position_in(deals, 0, kind, case.rules) for case in cases if len(deals)]
    digest = hashlib.sha256(deals).hexdigest()
    return Given("an array", tuple(cases), len(deals), digest, examples, lambda at, count: deals[at:][:count])


def given_codes(
    codes: str | Path | Iterable[Any], game: GameName | None, rules: list[Rules], played: bool, copy: IO[str]
) -> Given:
    """They are written to `copy`, because a pipe can be read only once and a file may change meanwhile."""
    digest, examples = hashlib.sha256(), dict[type, Position]()
    place = 0  # So many lines of the copy lie before its cursor.

    def add(number: int, code: str | InputError) -> None:
        nonlocal place
        if isinstance(code, InputError):
            raise code
        for each in rules:
            position, may_be_closed = parse_line(code, each), played or BY_THE_BOOK in each
            if not position.is_open_solitaire and (position.players > 1 or not may_be_closed):
                raise OptionError(say("surveys.not_open"))
            if position.IS_CLOSED and position.has_unknown_cards:
                raise OptionError(say("solver.unknown_cards"))
            if game not in (None, position.game):
                raise OptionError(say("surveys.other_game", game=game, other=position.game))
            examples.setdefault(type(position), position)
        copy.write(text := f"{number} {code}\n")
        digest.update(text.encode())
        place += 1

    def take(start: int, count: int) -> list[tuple[int, str]]:
        nonlocal place
        if start < place:
            place = copy.seek(0)
        lines = [text.partition(" ") for text in islice(copy, start - place, start - place + count)]
        place = start + count
        return [(int(number), code.rstrip()) for number, _, code in lines]

    if isinstance(codes, str | Path):
        name = Path(name_of(codes)).name
        with naming(codes):
            for number, entry in chain.from_iterable(code_blocks(codes)):
                with naming(codes, number):
                    add(number, entry)
            if not place:
                raise NotationError(say("surveys.no_codes"))
    else:
        name = "a list"
        for row, item in enumerate(codes):
            with in_row(row):
                position = as_position(item.as_py() if hasattr(item, "as_py") else item)  # pyarrow's text
                check_registered(position)
                add(row + 1, position.code)
    cases = tuple(Case(None, None, None, dict(sorted(each.items()))) for each in rules)
    return Given(name, cases, place, digest.hexdigest(), list(examples.values()), take)
