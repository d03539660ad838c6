"""From the sizes, numbers of cards and rules that a user asks for to the cases of a survey."""

from collections.abc import Iterable, Sequence
from typing import Any

from generators.deals import Size, card_count, deal, empty_board
from opencards.surveys.plan import Case, Rules
from puzzles.errors import OptionError, quoted, suggestion
from puzzles.games.registry import (
    ALL_OPTIONS,
    BOOK_SWITCH,
    BY_THE_BOOK,
    CLOSED_GAMES,
    OptionValues,
    game_numbered,
    with_book_options,
)
from puzzles.language import say
from puzzles.options import Option
from puzzles.position import GameName


def seeded_cases(
    game: GameName, sizes: Size | Iterable[Size] | None, cards: int | Iterable[int] | None, rules: list[Rules]
) -> tuple[Case, ...]:
    game_numbered(game)
    cases = []
    for size, count in _shapes(sizes, cards):
        for options in rules:
            example = deal(game, 0, size=size, cards=count, **options)
            if example.players > 1:
                raise OptionError(say("surveys.alone"))
            dealt = card_count(example.game, example.grid, count)
            cases.append(Case(example.game, size, dealt, example.changed_options))
    return distinct(cases)


def code_cases(rules: list[Rules]) -> tuple[Case, ...]:
    return distinct([Case(None, None, None, dict(sorted(each.items()))) for each in rules])


def options_of(game: GameName | None) -> dict[str, Option]:
    """Those of every solitaire, open or closed. Two games may each have one of a name, so its own win."""
    closed = {option.name: option for kind in CLOSED_GAMES.values() for option in kind.OPTIONS}
    own = {option.name: option for option in game_numbered(game).OPTIONS} if game else {}
    return closed | ALL_OPTIONS | own | {BY_THE_BOOK: BOOK_SWITCH}


def _read(name: str, value: str | bool, game: GameName | None) -> str:
    options = options_of(game)
    if name not in options:
        raise OptionError(
            say("rules.unknown_option", name=quoted(name), advice=suggestion(name, ALL_OPTIONS))
        )
    return options[name].read(("no", "yes")[value] if isinstance(value, bool) else str(value))


def compared_rules(
    options: OptionValues, compare: Iterable[str | OptionValues] | str, game: GameName | None
) -> list[Rules]:
    """The survey's own rules, then those with each change, which may be written as a code ends."""
    changes = [compare] if isinstance(compare, str | dict) else compare
    rules = [options, *({**options, **_parsed(change)} for change in changes)]
    if game is not None:  # In a list of codes, each game has its own options from the book.
        rules = [with_book_options(game, each) for each in rules]
    read = [{name: _read(name, value, game) for name, value in each.items()} for each in rules]
    return [
        {name: value for name, value in each.items() if (name, value) != (BY_THE_BOOK, "no")} for each in read
    ]


def _parsed(change: str | OptionValues) -> OptionValues:
    if not isinstance(change, str):
        return change
    fields = [field.partition("=") for field in change.split(",")]
    if not all(equals for _, equals, _ in fields):
        raise OptionError(say("surveys.bad_change", text=quoted(change)))
    return {name.strip().lower(): value.strip() for name, _, value in fields}


def _shapes(sizes: Any, cards: Any) -> list[tuple[str, int | None]]:
    """Each size with each number of cards that it can hold."""
    is_pair = isinstance(sizes, tuple) and all(isinstance(side, int) for side in sizes)
    boards = map(empty_board, [sizes] if is_pair or isinstance(sizes, str | None) else sizes)
    cells = {f"{board.files}x{board.ranks}": len(board.cells()) for board in boards}
    counts = list(dict.fromkeys(cards)) if isinstance(cards, Iterable) else [cards]
    for count in counts:
        if cells and (count or 0) > max(cells.values()):
            raise OptionError(say("surveys.too_many_cards", count=count, sizes=list(cells)))
    return [(size, count) for size in cells for count in counts if (count or 0) <= cells[size]]


def distinct(cases: Sequence[Case]) -> tuple[Case, ...]:
    seen = set()
    for name in map(str, cases):
        if name in seen:
            raise OptionError(say("surveys.same_case", name=name))
        seen.add(name)
    return tuple(cases)
