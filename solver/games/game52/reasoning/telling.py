"""Each step in words, with the cells to mark and the claim that the checker reads."""

from collections.abc import Iterable, Mapping
from typing import Any

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.cards import PLAIN_DECK
from puzzles.games.game52.homes import Homes
from puzzles.language import Message, say
from solver.games.game52.reasoning.facts import Pairs
from solver.reasoning import Deduction, Facts, Told


class Teller:
    """A rule's method has its name. `known` is what the reader has been told so far."""

    def __init__(self, pairs: Pairs, time: Mapping[Cell, int], homes: Homes, known: Facts) -> None:
        self.pairs, self.time, self.homes, self.known = pairs, time, homes, known

    def tell(self, step: Deduction) -> Told:
        told: Told = getattr(self, f"_{step.rule}")(step)
        return told._replace(cells=tuple(dict.fromkeys(told.cells)))  # a cell may play two parts

    def trial(self, lifter: Cell, card: Cell | None) -> Told:
        if card is None:
            return self._about_lifter("suppose_idle", lifter)
        return self._about_pair("suppose_pair", lifter, card)

    def _card(self, cell: Cell) -> Message:
        return say("words.card_on", card=self.pairs.cards[cell], cell=CELL_NAMES[cell])

    def _timed(self, lifters: Iterable[Cell]) -> list[Message]:
        ordered = sorted(lifters, key=self.time.__getitem__)
        return [say("reason52.timed", cell=CELL_NAMES[cell], time=self.time[cell]) for cell in ordered]

    def _left(self, cell: Cell, step: Deduction) -> list[Cell]:
        """Its partners. A trial's steps are found in rounds, so one told earlier may have taken the last."""
        return self.pairs.partners(cell, self.known) or self.pairs.partners(cell, step.needs)

    def _newly_struck(self, cell: Cell, step: Deduction) -> list[Cell]:
        return [other for other, fact in self.pairs.struck[cell].items() if fact & step.adds & ~self.known]

    def _about_lifter(self, key: str, lifter: Cell) -> Told:
        name = CELL_NAMES[lifter]
        return Told(say(f"reason52.{key}", lifter=name), (lifter,), {"lifter": name})

    def _about_pair(self, key: str, lifter: Cell, card: Cell) -> Told:
        text = say(f"reason52.{key}", lifter=CELL_NAMES[lifter], card=self._card(card))
        return Told(text, (lifter, card), {"lifter": CELL_NAMES[lifter], "astray": CELL_NAMES[card]})

    def _no_lifter(self, step: Deduction) -> Told:
        card = step.detail
        return Told(say("reason52.no_lifter", card=self._card(card)), (card,), {"astray": CELL_NAMES[card]})

    def _only_lifter(self, step: Deduction) -> Told:
        return self._about_pair(step.rule, *step.detail)

    _only_card = _only_lifter

    def _idle(self, step: Deduction) -> Told:
        return self._about_lifter(step.rule, step.detail)

    def _no_card(self, step: Deduction) -> Told:
        said_idle = frozenset([step.detail]) in self.pairs.idle_groups(self.known)
        return self._about_lifter("needed_but_idle" if said_idle else step.rule, step.detail)

    def _no_spare(self, step: Deduction) -> Told:
        region, chosen = step.detail
        groups = sorted(map(sorted, chosen), key=lambda group: (len(group), group))
        cards = len(region & self.pairs.cards.keys())
        lifters, whole = len(region) - cards, len(region) == len(self.pairs.struck)
        count = say(f"reason52.count.{'board' if whole else 'region'}", cards=cards, lifters=lifters)
        idle = [
            say("reason52.one_of", cells=names) if names[1:] else names[0]
            for names in map(cell_names, groups)
        ]
        case = "short" if lifters < cards else "even" if lifters == cards else "spare"
        text = say(f"reason52.{step.rule}.{case}", count=count, spare=lifters - cards, idle=idle)
        claim: dict[str, Any] = {"idle": list(map(cell_names, groups))}
        if whole:
            return Told(
                text, tuple(cell for group in groups or [list(self.pairs.lifters)] for cell in group), claim
            )
        return Told(text, tuple(sorted(region)), {"region": cell_names(sorted(region)), **claim})

    _too_few_lifters = _no_spare

    def _crowded(self, step: Deduction) -> Told:
        few, partners = step.detail
        cards, lifters = (few, partners) if few[0] in self.pairs.cards else (partners, few)
        text = say(f"reason52.{step.rule}", cards=list(map(self._card, cards)), lifters=cell_names(lifters))
        return Told(text, (*cards, *lifters), {"astray": cell_names(cards), "lifters": cell_names(lifters)})

    _few_cards = _shared_lifters = _shared_cards = _crowded

    def _deadlock(self, step: Deduction) -> Told:
        told = self._crowded(step)
        if self.pairs.last is None or self.pairs.last not in step.detail[1]:
            return told
        return told._replace(
            text=say("reason52.deadlock_last", deadlock=told.text, **self._last(self.pairs.last))
        )

    def _last(self, lifter: Cell) -> dict[str, Any]:
        return {"lifter": CELL_NAMES[lifter], "drawn": PLAIN_DECK[self.homes.owner[lifter]]}

    def _last_card(self, step: Deduction) -> Told:
        lifter = step.detail
        return Told(
            say("reason52.last_card", **self._last(lifter)), (lifter,), {"lifter": CELL_NAMES[lifter]}
        )

    def _stock_out(self, _: Deduction) -> Told:
        return Told(say("reason52.stock_out"), (), {})

    def _about_landing(self, rule: str, card: Cell, lifters: list[Cell], **values: Any) -> Told:
        home, dark = self.pairs.home[card], self.pairs.blocker[card]
        text = say(
            f"reason52.{rule}",
            card=self._card(card),
            lifters=self._timed(lifters),
            home=CELL_NAMES[home],
            time=self.time[home],
            dark=CELL_NAMES[dark],
            **values,
        )
        claim = {"astray": CELL_NAMES[card], "lifters": cell_names(sorted(lifters))}
        return Told(text, (card, home, dark, *lifters), claim)

    def _still_taken(self, card: Cell, lifters: list[Cell], step: Deduction) -> Message:
        """Why the card's dark home is taken when one of these lifts the card."""
        dark = self.pairs.blocker[card]
        first = min(self._left(dark, step), key=self.time.__getitem__)
        key = "taken.same_lifter" if first in lifters else "taken.later"
        return say(f"reason52.{key}", dark=CELL_NAMES[dark], time=self.time[first], lifter=CELL_NAMES[first])

    def _spoilt(self, step: Deduction) -> Told:
        card, left = step.detail, self._left(step.detail, step)
        return self._about_landing(step.rule, card, left, taken=self._still_taken(card, left, step))

    def _too_early(self, step: Deduction) -> Told:
        card, early = step.detail, self._newly_struck(step.detail, step)
        return self._about_landing(step.rule, card, early, taken=self._still_taken(card, early, step))

    def _too_late(self, step: Deduction) -> Told:
        card = step.detail
        latest = max(self.time[lifter] for lifter in self._left(card, step))
        late = self._newly_struck(self.pairs.blocker[card], step)
        return self._about_landing(step.rule, card, late, latest=latest)

    def _costly(self, step: Deduction) -> Told:
        lifter, cards = step.detail
        homes = [self.pairs.home[card] for card in cards]
        landings = [
            say("reason52.would_fill", card=self._card(card), home=self._timed([home]))
            for card, home in zip(cards, homes, strict=True)
        ]
        group = cell_names(sorted([lifter, *homes]))
        text = say("reason52.costly", lifter=self._timed([lifter]), landings=landings, group=group)
        claim = {"lifter": CELL_NAMES[lifter], "astray": cell_names(cards)}
        return Told(text, (lifter, *cards, *homes), claim)

    def _must_lift(self, step: Deduction) -> Told:
        lifter, card = step.detail
        face = self.homes.owner[lifter]
        twins = [self._card(cell) for cell, home in self.pairs.home.items() if home == lifter]
        text = say(
            f"reason52.must_lift.{'twin_astray' if twins else 'twin_home'}",
            drawn=PLAIN_DECK[face],
            time=self.time[lifter],
            lifter=CELL_NAMES[lifter],
            dark=CELL_NAMES[self.homes.dark[face]],
            twin=twins,
            card=self._card(card),
        )
        claim = {"lifter": CELL_NAMES[lifter], "astray": CELL_NAMES[card]}
        return Told(text, (lifter, card, self.homes.dark[face]), claim)

    def _first_lift(self, _: Deduction) -> Told:
        return Told(say("reason52.first_lift"), (), {})
