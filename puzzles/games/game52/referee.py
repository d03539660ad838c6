"""The rules of open game 52, in plain Python. The search kernels share none of this."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from puzzles.board import (
    CELL_NAMES,
    NEIGHBOURS,
    SIDE,
    Cell,
    Grid,
    cell_names,
    is_dark,
    optional_name,
    parse_cell,
    parse_optional_cell,
)
from puzzles.cards import FACE_OF, PLAIN_DECK, ZERO_DECK, Card, parse_card
from puzzles.errors import IllegalMoveError, NotationError, OptionError
from puzzles.games.game52.homes import Homes, check_inventory, homes_under, on_dark_cells
from puzzles.games.game52.witness import explain, witness_of
from puzzles.games.solitaire import OpenSolitaire
from puzzles.language import say
from puzzles.options import choice, whole_number
from puzzles.position import GameName, Json, drawn_by, rules_of, shown_in_words
from puzzles.records import CELL, Key
from puzzles.seeds import Stream
from puzzles.suits import DEFAULT_SUITS, SUITS_OPTION
from puzzles.witness import Witness

AT_HOME = whole_number("at-home", range(33), "how many cards of a new deal start at home, at the least")


class Rules52(NamedTuple):
    """The options of a position of game 52."""

    chain: str = "no"
    suits: str = DEFAULT_SUITS
    end: str = "hand"


@shown_in_words
class Lift(NamedTuple):
    """An astray card leaves `source`."""

    source: Annotated[Cell, CELL, Key("lift")]
    target: Annotated[Cell | None, CELL, Key("lift_to")]  # None is the hand

    def __str__(self) -> str:
        return f"lift {CELL_NAMES[self.source]} -> {place_name(self.target)}"


@shown_in_words
class Move52(NamedTuple):
    """One whole turn. Only `chain=yes` gives more than one lift."""

    card: Card
    target: Cell | None  # None is the hand
    lifts: tuple[Lift, ...] = ()

    def to_json(self) -> Json:
        # The first lift stands among the move's own keys, which no declaration of fields can say.
        first, *later = [
            {"lift": CELL_NAMES[source], "lift_to": optional_name(target)} for source, target in self.lifts
        ] or [{"lift": None, "lift_to": None}]
        return {"card": str(self.card), "to": optional_name(self.target), **first} | (
            {"chain": later} if later else {}
        )

    def __str__(self) -> str:
        return ", ".join([f"{self.card} -> {place_name(self.target)}", *map(str, self.lifts)])


@dataclass(frozen=True, repr=False)
class Position52(OpenSolitaire[Move52]):
    """Open game 52: bring every card home."""

    game: ClassVar[GameName] = 52
    Rules = Rules52
    OPTIONS = (
        choice("chain", ("no", "yes"), "whether a lifted card that lands lifts in turn"),
        SUITS_OPTION,
        choice("end", ("hand", "stock"), "the hand is played out, or play stops with the last card drawn"),
    )
    DEAL_OPTIONS = (AT_HOME,)
    BOOK_OPTIONS: ClassVar[Mapping[str, str]] = {"face": "stock", "end": "stock"}
    PILES = ("stock", "hand")

    stock: tuple[Card, ...]  # top card first
    hand: tuple[Card, ...]  # sorted
    rules: Rules52

    layout = drawn_by("puzzles.games.game52.layout:layout")
    answer_layout = drawn_by("puzzles.games.game52.layout:answer_layout")
    answer_table = drawn_by("puzzles.games.game52.layout:answer_table")

    @classmethod
    def checked(cls, grid: Grid, piles: Mapping[str, tuple[Card, ...]], options: Mapping[str, str]) -> Self:
        if grid.files != SIDE:
            files, cards = on_dark_cells(grid.files, grid.ranks, grid.cards())
            grid = Grid(files, grid.ranks, tuple(map(cards.get, range(SIDE * SIDE))))
        position = cls(
            grid, piles.get("stock", ()), tuple(sorted(piles.get("hand", ()))), cls.Rules(**options)
        )
        check_inventory(grid, position.stock, position.hand, position.homes)
        return position

    @classmethod
    def card_count(cls, board: Grid, cards: int | None) -> int:
        if board.files != SIDE:
            raise OptionError(say("game52.deal_files", ranks=board.ranks))
        if cards not in (None, SIDE * board.ranks // 2):
            raise OptionError(say("game52.deal_cards"))
        return SIDE * board.ranks // 2

    @classmethod
    def dealt(cls, board: Grid, cards: int | None, options: Mapping[str, str], stream: Stream) -> Self:
        count, rules = cls.card_count(board, cards), dict(options)
        if (at_home := int(rules.pop(AT_HOME.name, 0))) > count:
            raise OptionError(say("game52.deal_at_home", count=count, at_home=at_home))
        cells, layout = list(filter(is_dark, board.cells())), stream.shuffled(ZERO_DECK[:count])
        stock = tuple(stream.shuffled(PLAIN_DECK[:count]))
        # Swapping a card into its home leaves the others evenly shuffled.
        for card in stream.shuffled(ZERO_DECK[:count])[:at_home] if at_home else ():
            home = homes_under(cls.Rules(**rules).suits, board.ranks).dark[card.face]
            here, there = layout.index(card), cells.index(home)
            layout[here], layout[there] = layout[there], card
        return cls.checked(board.changed(dict(zip(cells, layout, strict=True))), {"stock": stock}, rules)

    @property
    def options(self) -> dict[str, str]:
        return self.rules._asdict()

    @property
    def piles(self) -> dict[str, tuple[Card, ...]]:
        return {"stock": self.stock, "hand": self.hand} if self.hand else {"stock": self.stock}

    @property
    def homes(self) -> Homes:
        return homes_under(self.rules.suits, self.grid.ranks)

    @property
    def times(self) -> dict[Cell, int]:
        return self.homes.times(self.stock, self.stacks)

    def is_astray(self, cell: Cell) -> bool:
        card = self.grid.at[cell]
        return card is not None and FACE_OF[card] != self.homes.owner[cell]

    def is_at_home(self, cell: Cell) -> bool:
        return self.grid.at[cell] is not None and not self.is_astray(cell)

    def astray(self) -> list[Cell]:
        return [cell for cell in self.grid.cards() if self.is_astray(cell)]

    @property
    def is_solved(self) -> bool:
        return not (self.stock or self.hand or self.astray())

    @property
    def scores(self) -> tuple[int, ...]:
        """The cards at home."""
        return (len(self.grid.cards()) - len(self.astray()),)

    @property
    def more_is_better(self) -> bool:
        return True

    @property
    def score_kind(self) -> str:
        return "cards_home"

    @property
    def perfect_score(self) -> int:
        return SIDE * self.grid.ranks

    def playable_cards(self) -> list[Card]:
        """The cards in hand that have an empty home, one of each pair of twins; or else the stock's top."""
        if self.rules.end == "stock" and not self.stock:
            return []
        from_hand = {card.face: card for card in reversed(self.hand) if self.places_for(card) != [None]}
        return sorted(from_hand.values()) or list(self.stock[:1])

    def places_for(self, card: Card) -> list[Cell | None]:
        """The card's empty homes, or else the hand."""
        return [cell for cell in self.homes.of(card) if not self.grid.at[cell]] or [None]

    def liftable(self, landed: Cell | None, lifts_made: int) -> dict[Cell, Card]:
        """The cards of which one must be lifted, now that a card has gone to `landed`."""
        if landed is None or (lifts_made and self.rules.chain == "no"):
            return {}
        beside = ((cell, self.grid.at[cell]) for cell in NEIGHBOURS[landed])
        return {cell: card for cell, card in beside if card and self.is_astray(cell)}

    def legal_moves(self) -> Iterator[Move52]:
        for card in self.playable_cards():
            for target in self.places_for(card):
                for lifts in self._without(card).with_card(card, target)._ways_to_lift(target, ()):
                    yield Move52(card, target, lifts)

    def _ways_to_lift(self, landed: Cell | None, made: tuple[Lift, ...]) -> Iterator[tuple[Lift, ...]]:
        liftable = self.liftable(landed, len(made))
        if not liftable:
            yield made
        for source, card in liftable.items():
            for target in self.places_for(card):
                after = self.with_card(card, target, source)
                yield from after._ways_to_lift(target, (*made, Lift(source, target)))

    def play(self, move: Move52) -> Self:
        card = self._chosen(move.card)
        self._check_place(card, move.target)
        position, landed = self._without(card).with_card(card, move.target), move.target
        for made, (source, target) in enumerate(move.lifts):
            liftable = position.liftable(landed, made)
            if source not in liftable:
                key = "game52.lift_another" if liftable else "game52.lift_none"
                raise IllegalMoveError(say(key, cell=CELL_NAMES[source], cells=cell_names(liftable)))
            position._check_place(liftable[source], target)
            position, landed = position.with_card(liftable[source], target, source), target
        if left := position.liftable(landed, len(move.lifts)):
            raise IllegalMoveError(say("game52.must_lift", cells=cell_names(left)))
        return position

    def _chosen(self, named: Card) -> Card:
        """The playable card that a move names, with or without its zero."""
        playable = self.playable_cards()
        for card in playable:
            if card.face == named.face:
                return card
        raise wrong_card(named, playable)

    def _check_place(self, card: Card, target: Cell | None) -> None:
        places = self.places_for(card)
        if target not in places:
            raise wrong_place(card, target, places)

    def _without(self, card: Card) -> Self:
        """The position once a playable card has left the hand or the stock."""
        if card in self.hand and self.places_for(card) != [None]:
            index = self.hand.index(card)
            return type(self)(self.grid, self.stock, self.hand[:index] + self.hand[index + 1 :], self.rules)
        return type(self)(self.grid, self.stock[1:], self.hand, self.rules)

    def with_card(self, card: Card, target: Cell | None, source: Cell | None = None) -> Self:
        """The position once `card` has gone to a cell or to the hand, from `source` if it was lifted."""
        changes = {cell: new for cell, new in ((source, None), (target, card)) if cell is not None}
        hand = tuple(sorted((*self.hand, card))) if target is None else self.hand
        return type(self)(self.grid.changed(changes), self.stock, hand, self.rules)

    def describe(self, move: Move52) -> str:
        card = self._chosen(move.card)
        drawn = len(self._without(card).stock) < len(self.stock)
        steps = [
            say("game52.draw" if drawn else "game52.from_hand", card=card, place=place_name(move.target))
        ]
        for source, target in move.lifts:
            steps.append(
                say(
                    "game52.lift",
                    card=self.grid.at[source],
                    cell=CELL_NAMES[source],
                    place=place_name(target),
                )
            )
        return say("words.series", parts=steps)

    def stricter_readings(self) -> dict[str, Self]:
        return {"wins_with_last_card": replace(self, rules=self.rules._replace(end="stock"))}

    def witness(self, cells: Collection[Cell]) -> Witness | None:
        if rules_of(type(self)) is not Position52 or not set(self.astray()) >= set(cells):
            return None  # the argument for a witness may not hold in a variant
        to_come, chain = self.stock + self.hand, self.rules.chain == "yes"
        if self.rules.end == "hand":
            return witness_of(self.grid, self.homes, to_come, chain, cells)
        to_come, chain = (self.stock[:-1] + self.hand, chain) if self.stock else ((), False)
        found = witness_of(self.grid, self.homes, to_come, chain, cells)
        return found and replace(found, before_last_turn=True)

    explain = staticmethod(explain)

    @staticmethod
    def parse_move(data: Mapping[str, Any]) -> Move52:
        chain = data.get("chain") or []
        if (
            not data.keys() <= {"card", "to", "lift", "lift_to", "chain"}
            or not isinstance(chain, list)
            or not all(isinstance(link, dict) for link in chain)
        ):
            raise NotationError(say("game52.move_keys"))
        links = [data, *chain] if chain or data.get("lift") or data.get("lift_to") else []
        lifts = (
            Lift(parse_cell(link.get("lift")), parse_optional_cell(link.get("lift_to"))) for link in links
        )
        return Move52(parse_card(data.get("card")), parse_optional_cell(data.get("to")), tuple(lifts))


def place_name(target: Cell | None) -> str:
    return say("game52.hand") if target is None else CELL_NAMES[target]


def wrong_card(named: Card, playable: list[Card]) -> IllegalMoveError:
    return IllegalMoveError(
        say("game52.wrong_card", cards=playable, card=named) if playable else say("rules.game_over")
    )


def wrong_place(card: Card, target: Cell | None, places: list[Cell | None]) -> IllegalMoveError:
    if places == [None]:
        return IllegalMoveError(say("game52.to_hand", card=card, place=place_name(target)))
    cells = list(map(place_name, places))
    return IllegalMoveError(say("game52.to_home", card=card, cells=cells, place=place_name(target)))
