"""What the closed games share: any number of players, each with a pile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from puzzles.board import Cell, Grid, parse_cell
from puzzles.cards import Card
from puzzles.errors import PositionError
from puzzles.language import say
from puzzles.options import MOST_PLAYERS, per_player
from puzzles.pieces import Piece, Pile, Stacks, spell_stack
from puzzles.position import BasePosition, M, Position
from puzzles.seeds import Stream

Holdings = tuple[tuple[Card, ...], ...]  # by player, each sorted


@dataclass(frozen=True, repr=False)
class ClosedGame(BasePosition[M]):
    """The form of the solitaire `OPEN` that is dealt face down, for one player or several."""

    OPEN: ClassVar[type[Position]]
    IS_CLOSED = True
    SEATS = range(1, MOST_PLAYERS + 1)

    down: tuple[tuple[Cell, Card | None], ...]  # in order of cell

    @classmethod
    def dealt(cls, board: Grid, cards: int | None, options: Mapping[str, str], stream: Stream) -> Self:
        """The open game's deal."""
        names = {option.name for option in (*cls.OPEN.OPTIONS, *cls.OPEN.DEAL_OPTIONS)}
        shared = {name: value for name, value in options.items() if name in names}
        deal, down = cls.OPEN.dealt(board, cards, shared, stream), options.get("face") != "stock"
        stacks = {cell: (Piece(card, down),) for cell, card in deal.grid.cards().items()}
        return cls.from_stacks(board.files, board.ranks, stacks, deal.piles, options)

    @property
    def stacks(self) -> Stacks:
        return {**super().stacks, **{cell: (Piece(card, down=True),) for cell, card in self.down}}

    def pictured(self, move: M | None) -> tuple[Self, M | None]:
        # A picture hides even the face-down cards that the rules let people know.
        return replace(self.view(), down=tuple((cell, None) for cell, _ in self.down)), move


def read_seats(name: str, piles: Mapping[str, Pile], options: Mapping[str, str]) -> tuple[Holdings, int]:
    """Each player's pile of this name, and whose turn it is."""
    players, turn = int(options.get("players", 1)), int(options.get("turn", 1))
    if turn > players:
        raise PositionError(say("rules.no_such_turn", turn=turn, players=players), "turn")
    for player, key in enumerate(per_player(name)):
        if None in piles.get(key, ()):
            raise PositionError(say("rules.seen_pile", pile=key), key)
        if piles.get(key) and player >= players:
            raise PositionError(say("rules.pile_needs_players", pile=key, players=player + 1), key)
    return tuple(
        tuple(sorted(filter(None, piles.get(key, ())))) for key in per_player(name)[:players]
    ), turn - 1


def named_piles(name: str, holdings: Holdings) -> dict[str, Pile]:
    return {key: cards for key, cards in zip(per_player(name), holdings, strict=False) if cards}


def with_holding(holdings: Holdings, player: int, cards: Sequence[Card]) -> Holdings:
    return (*holdings[:player], tuple(sorted(cards)), *holdings[player + 1 :])


def read_turned(stacks: Stacks, options: Mapping[str, str]) -> Cell | None:
    if not options.get("turned"):
        return None
    cell = parse_cell(options["turned"])
    if cell not in stacks or stacks[cell][0].down:
        raise PositionError(say("rules.nothing_turned", cell=options["turned"]), "turned")
    return cell


def face_down_cards(stacks: Stacks) -> dict[Cell, Card | None]:
    for cell, stack in stacks.items():
        if len(stack) > 1 or stack[0].owner is not None:
            raise PositionError(say("rules.no_owners", stack=spell_stack(stack)), cell)
    return {cell: stack[0].card for cell, stack in sorted(stacks.items()) if stack[0].down}


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """Those with the highest score; nobody if all are level."""
    return (
        ()
        if min(scores) == max(scores)
        else tuple(p for p, score in enumerate(scores) if score == max(scores))
    )
