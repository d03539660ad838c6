"""What the open solitaires share."""

from collections import namedtuple
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from puzzles.board import Grid, cell_names
from puzzles.cards import BOTH_DECKS, NO_FACE, PLAIN_DECK, Card, faces_of, spell
from puzzles.errors import OptionError, PositionError, quoted
from puzzles.language import say
from puzzles.options import Option, option_name, rule_fields
from puzzles.pieces import Piece, Pile, Stacks, face_up_grid, spell_stack
from puzzles.position import BasePosition, M
from puzzles.seeds import Stream


class OpenSolitaire(BasePosition[M]):
    """A game for one with every card face up, so that `grid` is the whole board. It defines `checked`."""

    Rules: ClassVar[Any]  # a named tuple with a field for each of `OPTIONS`

    def __init_subclass__(cls, **named: Any) -> None:
        super().__init_subclass__(**named)
        if "OPTIONS" in vars(cls) and "Rules" not in vars(cls):
            # A variant's own option takes the place of its parent's of the same name.
            cls.OPTIONS = tuple({option.name: option for option in cls.OPTIONS}.values())
            defaults = rule_fields({option.name: option.default for option in cls.OPTIONS})
            cls.Rules = namedtuple("Rules", defaults, defaults=defaults.values(), module=cls.__module__)  # type: ignore[misc]
            cls.Rules.__qualname__ = f"{cls.__qualname__}.Rules"  # where pickle looks for it

    @classmethod
    def card_count(cls, board: Grid, cards: int | None) -> int:
        # This is how many cards are dealt to the board, if the user asked for `cards`.
        cells = board.files * board.ranks
        if cards is not None and cards not in range(cells + 1):
            raise OptionError(say("rules.card_count", size=board.size, most=cells, cards=quoted(cards)))
        return cells if cards is None else int(cards)

    @classmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        for cell, stack in stacks.items():
            if stack != (Piece(stack[0].card),):
                raise PositionError(say("rules.plain_cards", game=cls.game, stack=spell_stack(stack)), cell)
        for name, pile in piles.items():
            if None in pile:
                raise PositionError(say("rules.unknown_in_pile", pile=name), name)
        known = {name: tuple(filter(None, pile)) for name, pile in piles.items()}
        return cls.checked(face_up_grid(files, ranks, stacks), known, options)

    def _spelt(self) -> tuple[str, list[str]]:
        # The same text as for any game, in a fraction of the time: a batch spells every position.
        return self.grid.code, [f"{name}={spell(pile)}" for name, pile in self.piles.items()]


@dataclass(frozen=True, repr=False)
class BoardSolitaire(OpenSolitaire[M]):
    """A solitaire whose cards all lie on the board: both decks are dealt, and it is won when none is left.

    A new one gives `legal_moves`, `play`, `describe` and `parse_move`. Its options are in `rules`.
    """

    OPTIONS: ClassVar[tuple[Option, ...]] = ()

    rules: Any

    @classmethod
    def checked(cls, grid: Grid, piles: Mapping[str, tuple[Card, ...]], options: Mapping[str, str]) -> Self:
        faces = faces_of(grid.at)
        for face in range(NO_FACE):
            if faces.count(face) > 2:
                # In reading order, so that the error points at the third copy.
                cells = sorted((c for c in grid.cells() if faces[c] == face), key=lambda c: (-(c // 8), c))
                raise PositionError(
                    say("rules.third_copy_on", card=PLAIN_DECK[face], cells=cell_names(cells)), cells[2]
                )
        return cls(grid, cls.Rules(**rule_fields(options)))

    @classmethod
    def dealt(cls, board: Grid, cards: int | None, options: Mapping[str, str], stream: Stream) -> Self:
        count, deck, cells = cls.card_count(board, cards), stream.shuffled(BOTH_DECKS), board.cells()
        if count < len(cells):
            cells = stream.shuffled(cells)[:count]
        return cls.checked(board.changed(dict(zip(cells, deck[:count], strict=True))), {}, options)

    @property
    def options(self) -> dict[str, str]:
        return dict(zip(map(option_name, self.rules._fields), self.rules, strict=True))

    @property
    def is_solved(self) -> bool:
        return not any(self.grid.at)

    @property
    def scores(self) -> tuple[int, ...]:
        """The cards that are left: fewer is better."""
        return (len(self.grid.cards()),)

    @property
    def score_kind(self) -> str:
        return "cards_left"
