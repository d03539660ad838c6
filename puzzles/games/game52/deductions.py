"""Check the steps of reasoning about game 52, in plain Python. The reasoner shares none of this.

In a claim, "astray" names a card by its cell and "lifter" names an empty light cell. A win gives each astray
card a lifter of its own beside it. A lifter that lifts nothing is idle, and one that must lift is needed.
"""

from collections.abc import Collection, Iterable
from typing import ClassVar, NamedTuple

from puzzles.board import CELL_NAMES, NEIGHBOURS, Cell, is_dark, parse_cell
from puzzles.deductions import Checker, StepError
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Position52
from puzzles.language import say
from puzzles.position import Json

Pair = tuple[Cell, Cell]  # a lifter and a card


class Known(NamedTuple):
    pairs: frozenset[Pair]  # those that a win may still use
    needed: frozenset[Cell] = frozenset()
    idle: frozenset[frozenset[Cell]] = frozenset()  # each of these sets holds an idle lifter

    def lifters_of(self, *cards: Cell) -> set[Cell]:
        return {lifter for lifter, card in self.pairs if card in cards}

    def cards_of(self, *lifters: Cell) -> set[Cell]:
        return {card for lifter, card in self.pairs if lifter in lifters}

    def without(self, pairs: Iterable[Pair]) -> "Known":
        return self._replace(pairs=self.pairs.difference(pairs))

    def needing(self, lifters: Iterable[Cell]) -> "Known":
        return self._replace(needed=self.needed.union(lifters))

    def with_idle(self, *lifters: Cell) -> "Known":
        """One of these is idle. If it is the only one, it has no pair."""
        known = self.without(pair for pair in self.pairs if (pair[0],) == lifters)
        return known._replace(idle=self.idle | {frozenset(lifters)})

    def matched(self, lifters: Collection[Cell], cards: Collection[Cell]) -> "Known":
        """These lifters lift these cards, in some order."""
        crossing = (pair for pair in self.pairs if (pair[0] in lifters) != (pair[1] in cards))
        return self.without(crossing).needing(lifters)


Outcome = tuple[Known | None, Collection[Cell]]


class Checker52(Checker[Known]):
    """Each rule has a method of its name. With `face=stock`, the steps must hold for every order."""

    LEVELS: ClassVar[dict[str, int]] = {
        **dict.fromkeys(("no_lifter", "only_lifter", "no_card", "only_card", "idle"), 1),
        **dict.fromkeys(("no_spare", "too_few_lifters", "last_card", "stock_out"), 1),
        **dict.fromkeys(("spoilt", "too_early", "first_lift", "deadlock"), 2),
        **dict.fromkeys(("too_late", "costly", "must_lift"), 3),
        **dict.fromkeys(("crowded", "few_cards", "shared_lifters", "shared_cards"), 3),
    }

    def __init__(self, position: Position52 | Closed52) -> None:
        if isinstance(position, Closed52) and position.face != "stock":
            raise StepError(say("claims.face_down"))
        self.position, self.homes = position, position.homes
        grid, owner = position.grid, position.homes.owner
        self.faces = {cell: card.face for cell, card in grid.cards().items()}
        self.astray = {cell for cell, face in self.faces.items() if face != owner[cell]}
        if isinstance(position, Closed52):
            self.astray -= {position.turned}
        beside = {near for cell in self.astray for near in NEIGHBOURS[cell] if grid.has(near)}
        self.lifters = {cell for cell in beside if not is_dark(cell) and not grid.at[cell]}
        if position.rules.chain == "no":  # only a card from the stock or the hand lifts
            shown = list(self.faces.values())
            self.lifters = {cell for cell in self.lifters if shown.count(owner[cell]) < 2}

    def start(self) -> Known:
        pairs = ((near, card) for card in self.astray for near in NEIGHBOURS[card] if near in self.lifters)
        return Known(frozenset(pairs))

    def apply(self, known: Known, rule: str, claim: Json) -> Outcome:
        after, cells = getattr(self, f"_{rule}")(known, claim)
        _require(after != known, "it shows nothing new")
        return after, cells

    def suppose(self, known: Known, claim: Json) -> tuple[Known, Known, Collection[Cell]]:
        lifter = self._lifter(claim.get("lifter"))
        if "astray" not in claim:
            return known.with_idle(lifter), known.needing([lifter]), [lifter]
        card = self._card(claim["astray"])
        _require((lifter, card) in known.pairs, "{} cannot lift {} in any case", lifter, card)
        return known.matched([lifter], [card]), known.without([(lifter, card)]), [lifter, card]

    def forced(self, known: Known) -> list[Pair]:
        return [pair for pair in known.pairs if len(known.lifters_of(pair[1])) == 1]

    def free(self, known: Known) -> list[Cell]:
        return [card for card in self.astray if len(known.lifters_of(card)) > 1]

    def is_solution(self, known: Known, moves: object) -> bool:
        position = self.position
        if isinstance(position, Closed52) or any(len(known.lifters_of(card)) != 1 for card in self.astray):
            return False
        if moves is not None:
            if not isinstance(moves, list) or not all(isinstance(move, dict) for move in moves):
                raise StepError(say("claims.moves_shape"))
            _require(position.replay(map(position.parse_move, moves))[-1].is_solved, "the moves do not win")
        return True

    # Reading a claim

    def _card(self, name: object) -> Cell:
        _require((cell := parse_cell(name)) in self.astray, "no card is astray on {}", cell)
        return cell

    def _lifter(self, name: object) -> Cell:
        _require((cell := parse_cell(name)) in self.lifters, "{} is not a cell that can lift", cell)
        return cell

    def _cards(self, names: object) -> set[Cell]:
        return set(map(self._card, _listed(names)))

    def _lifters(self, names: object) -> set[Cell]:
        return set(map(self._lifter, _listed(names)))

    # A card takes a lifter of its own

    def _no_lifter(self, known: Known, claim: Json) -> Outcome:
        card = self._card(claim.get("astray"))
        _only(known.lifters_of(card), ())
        return None, [card]

    def _only_lifter(self, known: Known, claim: Json) -> Outcome:
        lifter, card = self._lifter(claim.get("lifter")), self._card(claim.get("astray"))
        _require(lifter in NEIGHBOURS[card], "{} is not beside {}", lifter, card)
        _only(known.lifters_of(card), [lifter])
        return known.matched([lifter], [card]), [lifter, card]

    def _idle(self, known: Known, claim: Json) -> Outcome:
        lifter = self._lifter(claim.get("lifter"))
        _only(known.cards_of(lifter), ())
        return known.with_idle(lifter), [lifter]

    def _no_card(self, known: Known, claim: Json) -> Outcome:
        _, cells = self._idle(known, claim)
        _needed(known, *cells)
        return None, cells

    def _only_card(self, known: Known, claim: Json) -> Outcome:
        lifter, card = self._lifter(claim.get("lifter")), self._card(claim.get("astray"))
        _require(lifter in NEIGHBOURS[card], "{} is not beside {}", lifter, card)
        _needed(known, lifter)
        _only(known.cards_of(lifter), [card])
        return known.matched([lifter], [card]), [lifter, card]

    def _spare(self, known: Known, claim: Json) -> tuple[int, set[Cell], set[Cell]]:
        """How many more lifters may be idle than one in each group; those in no group; and the marks."""
        region = self.astray | self.lifters
        if "region" in claim:
            region = set(map(parse_cell, _listed(claim["region"])))
            _require(region <= self.astray | self.lifters, "the region holds a cell that plays no part")
            for lifter, card in self.start().pairs:
                _require((lifter in region) == (card in region), "the region parts {} from {}", lifter, card)
        if not isinstance(groups := claim.get("idle"), list):
            raise StepError(say("claims.idle_shape"))
        rest = region & self.lifters
        spare = len(rest) - len(region & self.astray)
        for group in map(self._lifters, groups):
            _require(group in known.idle, "no step has shown an idle cell in the group of {}", min(group))
            _require(group <= rest, "the group of {} overlaps another or leaves the region", min(group))
            rest -= group
        return spare - len(groups), rest, region if "region" in claim else self.lifters - rest or rest

    def _no_spare(self, known: Known, claim: Json) -> Outcome:
        spare, rest, cells = self._spare(known, claim)
        _require(spare == 0, "the idle cells are not as many as the spare ones")
        return known.needing(rest), cells

    def _too_few_lifters(self, known: Known, claim: Json) -> Outcome:
        spare, _, cells = self._spare(known, claim)
        _require(spare < 0, "enough cells are left to lift every card")
        return None, cells

    def _crowded(self, known: Known, claim: Json) -> Outcome:
        lifters, cards = self._lifters(claim.get("lifters")), self._cards(claim.get("astray"))
        _only(known.lifters_of(*cards), lifters)
        _require(len(lifters) < len(cards), "there are enough cells for these cards")
        return None, lifters | cards

    def _shared_lifters(self, known: Known, claim: Json) -> Outcome:
        lifters, cards = self._lifters(claim.get("lifters")), self._cards(claim.get("astray"))
        _only(known.lifters_of(*cards), lifters)
        _require(len(lifters) == len(cards), "the cells are not as many as the cards")
        return known.matched(lifters, cards), lifters | cards

    def _few_cards(self, known: Known, claim: Json) -> Outcome:
        lifters, cards = self._lifters(claim.get("lifters")), self._cards(claim.get("astray"))
        _needed(known, *lifters)
        _only(known.cards_of(*lifters), cards)
        _require(len(cards) < len(lifters), "there are enough cards for these cells")
        return None, lifters | cards

    def _shared_cards(self, known: Known, claim: Json) -> Outcome:
        lifters, cards = self._lifters(claim.get("lifters")), self._cards(claim.get("astray"))
        _needed(known, *lifters)
        _only(known.cards_of(*lifters), cards)
        _require(len(lifters) == len(cards), "the cells are not as many as the cards")
        return known.matched(lifters, cards), lifters | cards

    # A lifter lifts only as its own card is drawn

    def _time(self, lifter: Cell) -> int:
        position, owner = self.position, self.homes.owner
        if isinstance(position, Closed52) or position.rules.chain == "yes":
            raise StepError(say("claims.no_times"))
        held = {card.face for card in position.hand}
        _require(all(owner[cell] not in held for cell in self.lifters), "a card in hand can lift at any time")
        return [card.face for card in position.stock].index(owner[lifter]) + 1

    def _stays(self, known: Known, card: Cell, lifter: Cell) -> None:
        """Require that the card is still there when the lifter's card is drawn."""
        time = self._time(lifter)
        for other in sorted(known.lifters_of(card)):
            _require(self._time(other) >= time, "{} may lift {} before the time of {}", other, card, lifter)

    def _homes_of(self, card: Cell) -> tuple[Cell, Cell]:
        """The card's light home, which must be a lifter, and its dark home, which must be taken."""
        light, dark = self.homes.light[self.faces[card]], self.homes.dark[self.faces[card]]
        _require(light in self.lifters, "{} is not a cell that can lift", light)
        _require(dark in self.astray, "no card is astray on {}", dark)
        return light, dark

    def _spoils(self, known: Known, lifter: Cell, card: Cell) -> Cell:
        """The card's light home, which it must fill too early if this lifter lifts it."""
        light, dark = self._homes_of(card)
        _require(lifter in NEIGHBOURS[card], "{} is not beside {}", lifter, card)
        _require(self._time(lifter) < self._time(light), "{} does not come before {}", lifter, light)
        self._stays(known, dark, lifter)
        return light

    def _spoilt(self, known: Known, claim: Json) -> Outcome:
        lifters, card = self._lifters(claim.get("lifters")), self._card(claim.get("astray"))
        _only(known.lifters_of(card), lifters)
        for lifter in lifters:
            self._spoils(known, lifter, card)
        light, dark = self._homes_of(card)
        return known.with_idle(light), {card, light, dark, *lifters}

    def _too_early(self, known: Known, claim: Json) -> Outcome:
        lifters, card = self._lifters(claim.get("lifters")), self._card(claim.get("astray"))
        for lifter in lifters:
            _needed(known, self._spoils(known, lifter, card))
        return known.without((lifter, card) for lifter in lifters), {card, *self._homes_of(card), *lifters}

    def _too_late(self, known: Known, claim: Json) -> Outcome:
        lifters, card = self._lifters(claim.get("lifters")), self._card(claim.get("astray"))
        light, dark = self._homes_of(card)
        _needed(known, light)
        for late in lifters:
            _require(late in NEIGHBOURS[dark], "{} is not beside {}", late, dark)
            for lifter in known.lifters_of(card):
                _require(self._time(lifter) < self._time(light), "{} does not come before {}", lifter, light)
                _require(self._time(lifter) <= self._time(late), "{} comes before {}", late, lifter)
        return known.without((late, dark) for late in lifters), {card, light, dark, *lifters}

    def _costly(self, known: Known, claim: Json) -> Outcome:
        lifter, cards = self._lifter(claim.get("lifter")), self._cards(claim.get("astray"))
        _only(known.cards_of(lifter), cards)
        homes = [self._spoils(known, lifter, card) for card in cards]
        return known.with_idle(lifter, *homes), {lifter, *cards, *homes}

    def _must_lift(self, known: Known, claim: Json) -> Outcome:
        lifter, card = self._lifter(claim.get("lifter")), self._card(claim.get("astray"))
        _require(lifter in NEIGHBOURS[card], "{} is not beside {}", lifter, card)
        self._stays(known, card, lifter)
        face = self.homes.owner[lifter]
        dark = self.homes.dark[face]
        _require(dark in self.faces, "the drawn card may go to {}", dark)
        for cell in self.astray:
            if cell == dark or self.faces[cell] == face:
                self._stays(known, cell, lifter)
        return known.needing([lifter]), {lifter, card, dark}

    def _first_lift(self, known: Known, _: Json) -> Outcome:
        _require(self.position.rules.chain == "no", "under chain a card lifts where it lands")
        _require(bool(self.astray), "no card is astray")
        for card in self.astray:
            light = self._homes_of(card)[0]
            _needed(known, light)
            _require((light, card) not in known.pairs, "{} may lift its own card from {}", light, card)
        return None, ()

    def _deadlock(self, known: Known, claim: Json) -> Outcome:
        lifters, cards = self._lifters(claim.get("lifters")), self._cards(claim.get("astray"))
        _only(known.lifters_of(*cards), lifters)
        for lifter in lifters:
            face = self.homes.owner[lifter]
            twin_is_out = self.faces.get(self.homes.dark[face]) == face or self._is_drawn_last(face)
            _require(twin_is_out and face in map(self.faces.get, cards), "another card can fill {}", lifter)
        return None, lifters | cards

    # Under `end=stock` a win lifts nothing in its last turn: see `puzzles.games.game52.witness`

    def _is_drawn_last(self, face: int) -> bool:
        position = self.position
        if isinstance(position, Closed52) or position.rules.end != "stock":
            return False
        return [card.face for card in position.stock[-1:]] == [face]

    def _last_card(self, known: Known, claim: Json) -> Outcome:
        lifter = self._lifter(claim.get("lifter"))
        face = self.homes.owner[lifter]
        _require(self._is_drawn_last(face), "play does not stop with the card of {}", lifter)
        twins = [cell for cell, other in self.faces.items() if other == face]
        chain = self.position.rules.chain == "yes"
        _require(bool(twins) and not (chain and twins[0] in self.astray), "another card can fill {}", lifter)
        return known.with_idle(lifter), [lifter]

    def _stock_out(self, known: Known, _: Json) -> Outcome:
        position = self.position
        _require(position.rules.end == "stock" and not position.stock, "play has not stopped")
        _require(not position.is_solved, "every card is at home")
        return None, ()


def _require(holds: bool, fault: str, *cells: Cell) -> None:
    if not holds:
        raise StepError(fault.format(*(CELL_NAMES[cell] for cell in cells)))


def _listed(names: object) -> list[object]:
    if not isinstance(names, list) or not names:
        raise StepError(say("claims.no_cells"))
    return names


def _only(partners: set[Cell], named: Collection[Cell]) -> None:
    for cell in sorted(partners):
        _require(cell in named, "no step has ruled out {}", cell)


def _needed(known: Known, *lifters: Cell) -> None:
    for lifter in sorted(lifters):
        _require(lifter in known.needed, "no step has shown that {} must lift", lifter)
