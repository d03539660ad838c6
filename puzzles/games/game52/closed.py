"""The rules of game 52 with hidden cards: the closed game, and the open one with its stock unseen.

A player learns what a face-down card is only by lifting it, so a turn is two moves, or more under `chain`:
a `Place`, which ends by turning a neighbour, and a `Land` for that card. `play` also takes a whole turn.
The open referee stays apart: its move is a whole turn, and batches replay it with none of these checks.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, Self

from puzzles.board import (
    CELL_NAMES,
    NEIGHBOURS,
    SIDE,
    Cell,
    cell_names,
    is_dark,
    optional_name,
)
from puzzles.cards import PLAIN_DECK, Card
from puzzles.errors import IllegalMoveError, PositionError
from puzzles.games.closed import (
    ClosedGame,
    Holdings,
    face_down_cards,
    named_piles,
    read_seats,
    read_turned,
    with_holding,
)
from puzzles.games.game52.homes import Homes, check_cards, homes_under, on_dark_cells
from puzzles.games.game52.referee import (
    Lift,
    Move52,
    Position52,
    Rules52,
    place_name,
    wrong_card,
    wrong_place,
)
from puzzles.language import say
from puzzles.options import PLAYERS, TURN, TURNED, choice, per_player
from puzzles.pieces import Pile, Stacks, face_up_grid
from puzzles.position import Outcome, Spot, shown_in_words
from puzzles.records import CARD, CELL, Key, read_move


@shown_in_words
class Place(NamedTuple):
    """Play a card to `target`, or to the hand, and turn the neighbour that it lifts."""

    card: Annotated[Card, CARD]
    target: Annotated[Cell | None, CELL, Key("to")]
    lift: Annotated[Cell | None, CELL, Key("turn")]

    def __str__(self) -> str:
        return _with_lift(f"{self.card} -> {place_name(self.target)}", self.lift)


@shown_in_words
class Land(NamedTuple):
    """Put the lifted card on `target`, or in the hand; under `chain`, turn the neighbour that it lifts."""

    target: Annotated[Cell | None, CELL, Key("lift_to")]
    lift: Annotated[Cell | None, CELL, Key("turn")]

    def __str__(self) -> str:
        return _with_lift(f"-> {place_name(self.target)}", self.lift)


def _with_lift(step: str, lift: Cell | None) -> str:
    return step if lift is None else say("game52.then_lift", step=step, cell=CELL_NAMES[lift])


ClosedMove52 = Place | Land | Move52


@dataclass(frozen=True, repr=False)
class Closed52(ClosedGame[ClosedMove52]):
    """Game 52 with its layout, or only its stock, face down."""

    game = 52
    OPEN = Position52
    OPTIONS = (
        choice("face", ("up", "down", "stock"), "all cards face up, all face down, or only the stock down"),
        *Position52.OPTIONS,
        choice(
            "scoring", ("count", "values", "values-with-zeros"), "what a hand costs among several players"
        ),
        PLAYERS,
        TURN,
        TURNED,
    )
    DEAL_OPTIONS = Position52.DEAL_OPTIONS
    PILES = ("stock", *per_player("hand"))

    stock: Pile
    hands: Holdings
    mover: int
    turned: Cell | None  # the lifted card, still shown on the cell that it is leaving
    face: str
    scoring: str
    rules: Rules52

    layout = Position52.layout

    @classmethod
    def from_stacks(
        cls, files: int, ranks: int, stacks: Stacks, piles: Mapping[str, Pile], options: Mapping[str, str]
    ) -> Self:
        files, stacks = on_dark_cells(files, ranks, stacks)
        if files != SIDE:
            raise PositionError(say("inventory.files", files=files), SIDE * (ranks - 1))
        hands, mover = read_seats("hand", piles, options)
        down, stock = face_down_cards(stacks), piles.get("stock", ())
        if ("stock" not in piles or options.get("face") == "stock") and None not in stock:
            # The unknown cards go without saying.
            stock += (None,) * (SIDE * ranks - len(stacks) - sum(map(len, hands)) - len(stock))
        position = cls(
            face_up_grid(files, ranks, stacks),
            tuple(down.items()),
            stock,
            hands,
            mover,
            read_turned(stacks, options),
            options.get("face", "down" if down or len(hands) > 1 else "stock"),
            options.get("scoring", "count"),
            Rules52(**{name: options[name] for name in Rules52._fields if name in options}),
        )
        check_cards({cell: stack[0].card for cell, stack in stacks.items()}, position.piles, position.homes)
        position._check_layout()
        position._check_count()
        position._check_missing()
        return position

    def _check_layout(self) -> None:
        if self.face == "stock" and (self.down or self.players > 1):
            raise PositionError(say("game52.stock_alone"), "face")
        for cell in [*(cell for cell, _ in self.down), *self._astray()]:
            if not is_dark(cell):
                raise PositionError(say("inventory.dark_cells", cell_names=CELL_NAMES[cell]), cell)
        for cell in self._astray():
            if self.face == "down" and cell != self.turned:
                raise PositionError(say("inventory.face_up", cell=self.grid.label(cell)), cell)
        # Only a card that lay face down can be lifted from its home, and that home is the dark one.
        lifted = self.turned
        if lifted is not None and not (is_dark(lifted) if self.face == "down" else lifted in self._astray()):
            raise PositionError(say("inventory.not_lifted", lifted=self.grid.label(lifted)), "turned")

    def _check_count(self) -> None:
        cards = [*(stack[0].card for stack in self.stacks.values()), *self.stock, *sum(self.hands, ())]
        if len(cards) != SIDE * self.grid.ranks:
            raise PositionError(
                say(
                    "inventory.count", ranks=self.grid.ranks, needed=SIDE * self.grid.ranks, count=len(cards)
                ),
                "stock",
            )
        layout: list[tuple[int | str, Card | None]]
        layout = [*self.down, *((cell, self.grid.at[cell]) for cell in self._astray())]
        stock: list[tuple[int | str, Card | None]] = [("stock", card) for card in self.stock]
        for name, deck in (("stock", stock), ("layout", layout)):
            faces = [card and card.face for _, card in deck]
            for index, (where, card) in enumerate(deck):
                if (card and card.face in faces[:index]) or index >= 4 * self.grid.ranks:
                    raise PositionError(
                        say("inventory.deck_twice", name=name, card=card or say("inventory.a_card")), where
                    )

    def _check_missing(self) -> None:
        """The stock is one deck, so it cannot hold both copies of a card that a layout in view lacks."""
        if all(card for _, card in self.down):
            cards = [*(stack[0].card for stack in self.stacks.values()), *sum(self.hands, ())]
            faces = {card.face for card in cards if card}
            if missing := [card for card in PLAIN_DECK[: 4 * self.grid.ranks] if card.face not in faces]:
                raise PositionError(say("playing.not_in_layout", cards=missing), "stock")

    @property
    def options(self) -> dict[str, str]:
        seats = {
            "players": str(self.players),
            "turn": str(self.mover + 1),
            "turned": optional_name(self.turned) or "",
        }
        return {"face": self.face, "scoring": self.scoring} | self.rules._asdict() | seats

    @property
    def piles(self) -> dict[str, Pile]:
        return {"stock": self.stock} | named_piles("hand", self.hands)

    @property
    def homes(self) -> Homes:
        return homes_under(self.rules.suits, self.grid.ranks)

    @property
    def times(self) -> dict[Cell, int]:
        return self.homes.times(self.stock, self.stacks)

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def turn(self) -> int:
        return self.mover

    def _astray(self) -> list[Cell]:
        return [cell for cell, card in self.grid.cards().items() if card.face != self.homes.owner[cell]]

    @property
    def scores(self) -> tuple[int, ...]:
        """Alone, the cards at home, face down or not. Otherwise what each hand costs: less is better."""
        if self.players == 1:
            cards = [*self.grid.cards().items(), *self.down]
            return (sum(card is not None and card.face == self.homes.owner[cell] for cell, card in cards),)
        return tuple(sum(map(self._cost, hand)) for hand in self.hands)

    @property
    def more_is_better(self) -> bool:
        return self.players == 1

    @property
    def score_kind(self) -> str:
        return "cards_home" if self.players == 1 else "cost"

    @property
    def perfect_score(self) -> int:
        return SIDE * self.grid.ranks

    def _cost(self, card: Card) -> int:
        zero = 10 if card.zero and self.scoring == "values-with-zeros" else 1
        return 1 if self.scoring == "count" else card.value * zero

    @property
    def is_solved(self) -> bool:
        return self.players == 1 and self.turned is None and self.scores == (SIDE * self.grid.ranks,)

    @property
    def outcome(self) -> Outcome:
        """An unknown card on top of the stock leaves no move to name, but the game goes on."""
        return "playing" if self._playable() == (None,) else super().outcome

    @property
    def winners(self) -> tuple[int, ...]:
        """The rules name only a loser, so all the others win."""
        if self.players == 1:
            return super().winners
        if self.stock or self.turned is not None:
            return ()
        return tuple(player for player, cost in enumerate(self.scores) if cost < max(self.scores))

    def view(self) -> Self:
        """The top of the stock shows once it is to be drawn, and the layout once the game has ended."""
        if self.turned is None and not self._playable():
            return self
        shown = int(self.turned is None and not self._from_hand())
        stock = self.stock[:shown] + (None,) * (len(self.stock) - shown)
        return replace(self, down=tuple((cell, None) for cell, _ in self.down), stock=stock)

    def pictured(self, move: ClosedMove52 | None) -> tuple[Self, ClosedMove52 | None]:
        """Where a face-down card goes tells what it is, so a whole turn stops at the lift."""
        return super().pictured(
            steps_of(move)[0] if self.face == "down" and isinstance(move, Move52) else move
        )

    def places_for(self, card: Card) -> list[Cell | None]:
        """The card's empty homes, or else the hand. The cell of a lifted card counts as empty."""
        down = dict(self.down)
        homes = self.homes.of(card)
        return [
            cell for cell in homes if cell == self.turned or not (self.grid.at[cell] or cell in down)
        ] or [None]

    def _from_hand(self) -> list[Card]:
        playable = {
            card.face: card for card in reversed(self.hands[self.mover]) if self.places_for(card) != [None]
        }
        return sorted(playable.values())

    def _playable(self) -> Pile:
        if not self.stock and (self.players > 1 or self.rules.end == "stock"):
            return ()
        return tuple(self._from_hand()) or self.stock[:1]

    def _liftable(self, target: Cell | None) -> list[Cell | None]:
        """The cells of which one must be lifted by a card that lands on `target`, or else None."""
        if target is None or (self.turned is not None and self.rules.chain == "no"):
            return [None]
        waiting = dict(self.down) if self.face == "down" else self._astray()
        return [cell for cell in NEIGHBOURS[target] if cell in waiting and cell != self.turned] or [None]

    def legal_moves(self) -> Iterator[ClosedMove52]:
        """None can be named while the card to be drawn is unknown."""
        lifted = None if self.turned is None else self.grid.at[self.turned]
        for card in [lifted] if lifted else filter(None, self._playable()):
            for target in self.places_for(card):
                for lift in self._liftable(target):
                    yield Land(target, lift) if lifted else Place(card, target, lift)

    def whole_turns(self) -> Iterator[ClosedMove52]:
        if self.face == "down" or self.turned is not None:
            return self.legal_moves()
        return (
            Move52(move.card, move.target, lifts)
            for move in self.legal_moves()
            if isinstance(move, Place)
            for lifts in self.play(move)._ways_to_land()
        )

    def whole_turn(self, move: ClosedMove52, choose: Callable[[Self], ClosedMove52]) -> ClosedMove52:
        if self.face == "down" or not isinstance(move, Place):
            return move
        position, lifts = self.play(move), []
        while position.turned is not None:
            only, *others = position.legal_moves()
            landing = choose(position) if others else only
            lifts.append(Lift(position.turned, landing.target))
            position = position.play(landing)
        return Move52(move.card, move.target, tuple(lifts))

    def _ways_to_land(self) -> Iterator[tuple[Lift, ...]]:
        if self.turned is None:
            yield ()
            return
        for move in self.legal_moves():
            for rest in self.play(move)._ways_to_land():
                yield (Lift(self.turned, move.target), *rest)

    def steps_of(self, move: ClosedMove52) -> list[ClosedMove52]:
        return [*steps_of(move)] if isinstance(move, Move52) else [move]

    def needed(self, move: ClosedMove52 | None = None) -> Spot | None:
        """A card that is still face down when a solitaire ends may be at home, so it is needed too."""
        unknown = [cell for cell, card in self.down if card is None]
        if self.turned is None and self._playable() == (None,):
            return 1
        if self.turned is None and not self._playable() and self.players == 1 and unknown:
            return CELL_NAMES[unknown[0]]
        return optional_name(move.lift) if isinstance(move, Place | Land) and move.lift in unknown else None

    def as_dealt(self, card: Card, spot: Spot) -> Card:
        return card._replace(zero=isinstance(spot, str))

    def play(self, move: ClosedMove52) -> Self:
        if isinstance(move, Move52):
            return self._play_all(steps_of(move))
        card, before = self._take_up(move)
        if move.target not in self.places_for(card):
            raise wrong_place(card, move.target, self.places_for(card))
        if move.lift not in self._liftable(move.target):
            cells = cell_names(cell for cell in self._liftable(move.target) if cell is not None)
            raise IllegalMoveError(
                say("game52.lift_one", cells=cells) if cells else say("game52.nothing_to_lift")
            )
        changes: dict[Cell, Card | None] = {} if move.target is None else {move.target: card}
        down, hand = dict(self.down), before.hands[self.mover] + (card,) * (move.target is None)
        if move.lift in down:
            changes[move.lift] = down.pop(move.lift)
            if changes[move.lift] is None:
                raise IllegalMoveError(say("rules.not_known", cell=CELL_NAMES[move.lift]))
        return replace(
            before,
            grid=before.grid.changed(changes),
            down=tuple(down.items()),
            hands=with_holding(self.hands, self.mover, hand),
            mover=(self.mover + (move.lift is None)) % self.players,
            turned=move.lift,
        )

    def _play_all(self, steps: list[Place | Land]) -> Self:
        position = self
        for step in steps:
            position = position.play(step)
        return position

    def _take_up(self, move: Place | Land) -> tuple[Card, Self]:
        """The card that moves, and the position without it."""
        if self.turned is not None and (lifted := self.grid.at[self.turned]):
            if isinstance(move, Place):
                raise IllegalMoveError(say("game52.land_first", card=lifted))
            return lifted, replace(self, grid=self.grid.changed({self.turned: None}))
        if isinstance(move, Land):
            raise IllegalMoveError(say("game52.none_lifted"))
        playable = self._playable()
        if playable == (None,):
            raise IllegalMoveError(say("game52.top_unknown"))
        for card in filter(None, playable):
            if card.face == move.card.face:
                if not self._from_hand():
                    return card, replace(self, stock=self.stock[1:])
                hand = list(self.hands[self.mover])
                hand.remove(card)
                return card, replace(self, hands=with_holding(self.hands, self.mover, hand))
        raise wrong_card(move.card, list(filter(None, playable)))

    def describe(self, move: ClosedMove52) -> str:
        if isinstance(move, Move52) and self.face == "stock":  # It reads as in the open game.
            top, rules = tuple(filter(None, self.stock[:1])), self.rules._replace(end="hand")
            return Position52(self.grid, top, self.hands[0], rules).describe(move)
        if isinstance(move, Move52):
            steps = steps_of(move)
            return say("words.series", parts=list(map(Closed52.describe, self.replay(steps), steps)))
        key = "land" if isinstance(move, Land) else "from_hand" if self._from_hand() else "draw"
        return _with_lift(
            say(f"game52.{key}", card=self._take_up(move)[0], place=place_name(move.target)), move.lift
        )

    def instructions(self, move: ClosedMove52) -> str:
        steps = self.steps_of(move)
        parts: list[str] = []
        for before, step in zip(self.replay(steps[:-1]), steps, strict=True):
            assert not isinstance(step, Move52)
            place = (
                say("game52.do.in_hand")
                if step.target is None
                else say("game52.do.on", cell=CELL_NAMES[step.target])
            )
            if isinstance(step, Land) and parts:
                parts.append(say("game52.do.land", place=place))
            else:
                key = "from_hand" if isinstance(step, Place) and before._from_hand() else "put"
                parts.append(say(f"game52.do.{key}", card=before._take_up(step)[0], place=place))
            if step.lift is not None:
                card = before.grid.at[step.lift]
                parts.append(
                    say(
                        "game52.do.lift" if card else "game52.do.turn",
                        card=card or "",
                        cell=CELL_NAMES[step.lift],
                    )
                )
        return say("words.series", parts=parts)

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> ClosedMove52:
        if "turn" not in data:
            return Position52.parse_move(data)
        return read_move(Place, data) if "card" in data else read_move(Land, data)


def steps_of(turn: Move52) -> list[Place | Land]:
    """A whole turn as the moves that make it."""
    lifted = [*(lift.source for lift in turn.lifts), None]
    lands = (Land(lift.target, following) for lift, following in zip(turn.lifts, lifted[1:], strict=True))
    return [Place(turn.card, turn.target, lifted[0]), *lands]
