"""The rules of closed game 65, for one player or several. Takes and shifts are the open referee's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, Self

from puzzles.board import CELL_NAMES, Cell, optional_name
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.games.closed import (
    ClosedGame,
    Holdings,
    face_down_cards,
    leaders,
    named_piles,
    read_seats,
    read_turned,
    with_holding,
)
from puzzles.games.game65.referee import LINE_OPTIONS, Move65, Position65, Rules65, without_idle_shifts
from puzzles.language import say
from puzzles.lines import LineRule, makes_line
from puzzles.options import PLAYERS, TURN, TURNED, choice, per_player, rule_fields
from puzzles.pieces import Pile, Stacks, check_two_decks, face_up_grid
from puzzles.position import Spot, drawn_by, shown_in_words
from puzzles.records import CELL, Key, read_move


@shown_in_words
class Turn(NamedTuple):
    """Turn the card on `cell` face up."""

    cell: Annotated[Cell | None, CELL, Key("turn")]

    def __str__(self) -> str:
        return "leave" if self.cell is None else f"turn {CELL_NAMES[self.cell]}"


# Leave the turned card where it lies. One player alone does that by turning the next.
LEAVE = Turn(None)

_CROSSING, _REMOVAL, _OVERLAY, *_ = Position65.OPTIONS


@dataclass(frozen=True, repr=False)
class Closed65(ClosedGame[Turn | Move65]):
    """Closed game 65: the cards are turned one at a time."""

    game = 65
    OPEN = Position65
    OPTIONS = (
        choice("face", ("up", "down"), "whether the cards start face up or face down"),
        _CROSSING,
        _REMOVAL._replace(default="forced"),
        _OVERLAY,
        *LINE_OPTIONS,
        PLAYERS,
        TURN,
        TURNED,
    )
    PILES = per_player("taken")

    taken: Holdings
    mover: int
    turned: Cell | None  # the card that may still be shifted in this turn
    rules: Rules65

    layout = drawn_by("puzzles.games.game65.layout:closed_layout")

    @classmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        down = face_down_cards(stacks)
        check_two_decks(stacks, piles)
        taken, mover = read_seats("taken", piles, options)
        given = {name: value for name, value in rule_fields(options).items() if name in Rules65._fields}
        rules = Rules65(**{"removal": "forced"} | given)
        if rules.overlay == "yes" and len(taken) > 1:
            raise PositionError(say("game65.overlay_alone"), "overlay")
        grid = face_up_grid(files, ranks, stacks)
        return cls(grid, tuple(down.items()), taken, mover, read_turned(stacks, options), rules)

    @property
    def options(self) -> dict[str, str]:
        seats = {
            "players": str(self.players),
            "turn": str(self.mover + 1),
            "turned": optional_name(self.turned) or "",
        }
        return {"face": "down"} | self._showing.options | seats

    @property
    def piles(self) -> dict[str, Pile]:
        return named_piles("taken", self.taken)

    @property
    def players(self) -> int:
        return len(self.taken)

    @property
    def turn(self) -> int:
        return self.mover

    @property
    def is_solved(self) -> bool:
        return self.players == 1 and not self.down and not any(self.grid.at)

    @property
    def scores(self) -> tuple[int, ...]:
        """Alone, the cards that are left: fewer is better. Otherwise the cards that each has taken."""
        return (len(self.stacks),) if self.players == 1 else tuple(map(len, self.taken))

    @property
    def more_is_better(self) -> bool:
        return self.players > 1

    @property
    def score_kind(self) -> str:
        return "cards_left" if self.players == 1 else "cards_taken"

    @property
    def winners(self) -> tuple[int, ...]:
        if self.players == 1:
            return super().winners
        return leaders(self.scores) if self._is_over else ()

    def view(self) -> Self:
        return replace(self, down=tuple((cell, None) for cell, _ in self.down))

    @property
    def _showing(self) -> Position65:
        return Position65(self.grid, self.rules)

    @property
    def line_rule(self) -> LineRule:
        return self._showing.line_rule

    @property
    def _is_over(self) -> bool:
        return self.players > 1 and not self.down and self.turned is None

    @property
    def _must_take(self) -> bool:
        cards, cell = self.grid.cards(), self.turned
        return (
            self.rules.removal == "forced"
            and cell is not None
            and makes_line(cards, cell, cards[cell], self.line_rule)
        )

    @property
    def _must_decide(self) -> bool:
        """Among several players a turn must be finished before the next player's starts."""
        return self.players > 1 and self.turned is not None

    def legal_moves(self) -> Iterator[Turn | Move65]:
        if self._is_over:
            return
        if not self._must_take:
            yield from [LEAVE] if self._must_decide else (Turn(cell) for cell, _ in self.down)
        yield from self._removals()

    def _removals(self) -> Iterator[Move65]:
        showing = self._showing
        yield from showing.takes(through=self.turned if self._must_decide or self._must_take else None)
        if self.turned is not None:
            yield from showing.shifts([self.turned], barred=dict(self.down))

    def needed(self, move: Turn | Move65 | None = None) -> Spot | None:
        return optional_name(move.cell) if isinstance(move, Turn) and (move.cell, None) in self.down else None

    def play(self, move: Turn | Move65) -> Self:
        if self._is_over:
            raise IllegalMoveError(say("rules.game_over"))
        return self._turn(move.cell) if isinstance(move, Turn) else self._remove(move)

    def _turn(self, cell: Cell | None) -> Self:
        if self._must_take:
            raise IllegalMoveError(say("game65.must_take", cell=optional_name(self.turned)))
        if cell is None:
            if not self._must_decide:
                raise IllegalMoveError(say("game65.no_turn"))
            return self._next_player()
        if self._must_decide:
            raise IllegalMoveError(say("game65.decide", cell=optional_name(self.turned)))
        down = dict(self.down)
        if cell not in down:
            raise IllegalMoveError(say("game65.not_down", cell=CELL_NAMES[cell]))
        if (card := down.pop(cell)) is None:
            raise IllegalMoveError(say("rules.not_known", cell=CELL_NAMES[cell]))
        after = replace(self, grid=self.grid.changed({cell: card}), down=tuple(down.items()), turned=cell)
        nothing_to_decide = self.players > 1 and next(after._removals(), None) is None
        return after._next_player() if nothing_to_decide else after

    def _remove(self, move: Move65) -> Self:
        if move.source is not None and move.source != self.turned:
            raise IllegalMoveError(say("game65.only_turned"))
        if hidden := [cell for cell, _ in self.down if cell in move.take]:
            raise IllegalMoveError(say("game65.face_down", cell=CELL_NAMES[hidden[0]]))
        if (self._must_decide or self._must_take) and self.turned not in move.group:
            raise IllegalMoveError(say("game65.include", cell=optional_name(self.turned)))
        grid = self._showing.play(move).grid
        removed = [card for cell, card in self.grid.cards().items() if cell in move.group]
        after = replace(
            self, grid=grid, taken=with_holding(self.taken, self.mover, [*self.taken[self.mover], *removed])
        )
        # A take between turns belongs to the player who is about to turn a card.
        return after if self.turned is None else after._next_player()

    def _next_player(self) -> Self:
        return replace(self, mover=(self.mover + 1) % self.players, turned=None)

    def describe(self, move: Turn | Move65) -> str:
        if isinstance(move, Move65):
            return self._showing.describe(move)
        if move.cell is None:
            return say("game65.leave", card=self.grid.label(self.turned or 0))
        card = dict(self.down).get(move.cell)
        return say(
            "game65.turn_known" if card else "game65.turn", cell=CELL_NAMES[move.cell], card=card or ""
        )

    def instructions(self, move: Turn | Move65) -> str:
        if isinstance(move, Move65):
            return self._showing.describe(move, "game65.do")
        if move.cell is None:
            return say("game65.do.leave", card=self.grid.label(self.turned or 0))
        return say("game65.do.turn", cell=CELL_NAMES[move.cell])

    def plainest(self, moves: Iterable[Turn | Move65]) -> tuple[Turn | Move65, ...]:
        return without_idle_shifts(self, tuple(moves))

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Turn | Move65:
        return read_move(Turn, data) if "turn" in data else Position65.parse_move(data)
