"""Game 52 for the reasoner: the rules that hold for a position, a turn's choices, and the steps in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from puzzles.board import CELL_NAMES, Cell, cell_names, optional_name
from puzzles.cards import PLAIN_DECK, Card
from puzzles.games.game52.closed import Closed52
from puzzles.games.game52.referee import Lift, Move52, Position52
from puzzles.language import say
from puzzles.position import Json
from solver.games.game52.deductions import (
    Cells,
    Clock,
    Pairs,
    Watch,
    crowded,
    deadlock,
    ending_watches,
    first_lift,
    shared,
    single_watches,
    spare_watch,
    times_of,
)
from solver.reasoning import (
    CONTRADICTION,
    Deduction,
    Facts,
    Mark,
    Option,
    Reasoner,
    Settled,
    Step,
    Supposition,
)
from solver.reasoning.steps import MOST_CELLS, short_enough


class Part(NamedTuple):
    """In a turn, `card` is lifted from `source` by `cell`, or it is put on `cell`. None is the hand."""

    action: str  # It is "play", "lift" or "land".
    card: Card
    source: Cell | None
    cell: Cell | None
    board: Position52  # This is the position after it.


class Reasoner52(Reasoner):
    """For the open game. With `face=stock` it uses only the rules that hold for every order of the stock."""

    position: Position52 | Closed52

    def __init__(self, position: Position52 | Closed52) -> None:
        if isinstance(position, Closed52) and position.face != "stock":
            raise ValueError("reasoning needs the layout face up")
        super().__init__(position)
        self.pairs = pairs = Pairs(position)
        self.time = times_of(position, pairs) if isinstance(position, Position52) else {}
        watches = {1: [*single_watches(pairs), spare_watch(pairs)], 2: [], 3: []}
        watches[1][:0] = ending_watches(position, pairs)
        if self.time:
            clock = Clock(pairs, self.time)
            watches[2] += clock.plain_watches()
            watches[3] += clock.subtle_watches()
        else:
            watches[2].append(
                Watch(-1, partial(first_lift if position.rules.chain == "no" else deadlock, pairs))
            )
        watches[3].append(Watch((1 << pairs.first_group) - 1, self._among_several))
        # A step changes few facts, so each watch keeps what it found under the facts that it reads.
        self._watches: dict[int, list[tuple[Watch, dict[Facts, list[Deduction]]]]] = {
            level: [(watch, {}) for watch in some] for level, some in watches.items()
        }
        self._turns: dict[Cells, tuple[Move52, ...] | None] = {}  # trials run into one pairing many times

    def _among_several(self, known: Facts) -> list[Deduction]:
        self.spend(10 * len(self.pairs.cards))
        few = [each for each in shared(self.pairs, known) if each.adds & ~known]
        # A count of many cards is the last resort. Where cells have times, trials do it in smaller steps.
        return few if few or self.time else list(crowded(self.pairs, known))

    def deductions(self, known: Facts, level: int) -> Iterator[Deduction]:
        unknown = ~known
        for (reads, deduce), seen in self._watches[level]:
            if (found := seen.get(known & reads)) is None:
                found = seen[known & reads] = list(deduce(known & reads))
            for deduction in found:
                if deduction.adds & unknown:
                    yield deduction

    def suppositions(self, known: Facts) -> Iterator[Supposition]:
        """That a lifter lifts a card, the cards with the least choice first; or that a lifter is idle."""
        pairs = self.pairs
        choices = {card: pairs.partners(card, known) for card in pairs.cards}
        for card, lifters in sorted(choices.items(), key=lambda choice: len(choice[1])):
            for lifter in lifters if len(lifters) > 1 else ():
                assumes = pairs.others_struck(card, [lifter]) | pairs.others_struck(lifter, [card])
                assumes |= pairs.needed[lifter]
                worth = 3 if len(lifters) == 2 else 1  # striking one of two settles the card
                yield Supposition(assumes, pairs.struck[card][lifter], (lifter, card), worth=worth)
        for lifter in pairs.lifters:
            if not known & pairs.needed[lifter] and pairs.partners(lifter, known):
                assumes = pairs.all_struck[lifter] | pairs.idle([lifter])
                yield Supposition(assumes, pairs.needed[lifter], (lifter, None), worth=2)

    def solution(self, known: Facts) -> tuple[Move52, ...] | None:
        lifted_by = {}
        for card in self.pairs.cards:
            if len(lifters := self.pairs.partners(card, known)) != 1:
                return None
            lifted_by[lifters[0]] = card
        if len(lifted_by) < len(self.pairs.cards) or isinstance(self.position, Closed52):
            return None
        if (key := tuple(lifted_by)) not in self._turns:
            self._turns[key] = winning_turns(self.position, lifted_by)
        return self._turns[key]

    def settled(self, known: Facts) -> Settled:
        choices = {card: self.pairs.partners(card, known) for card in self.pairs.cards}
        forced = tuple((lifters[0], card) for card, lifters in choices.items() if len(lifters) == 1)
        needs = sum(self.pairs.others_struck(card, [lifter]) for lifter, card in forced)
        free = tuple(card for card, lifters in choices.items() if len(lifters) > 1)
        return Settled(needs, self.solution(known) or (), forced, free)

    def options(self, now: Position52 | Closed52, made: Sequence[Option]) -> list[Option]:
        """Where the card goes; then, for each lift, which neighbour is lifted and where it lands."""
        if isinstance(now, Closed52):
            return []
        parts: list[Part] = [option.detail for option in made]
        if not parts:
            return [each for card in now.playable_cards() for each in self._places(now, parts, card, None)]
        _, card, source, cell, board = parts[-1]
        if parts[-1].action == "lift":
            return self._places(board, parts, card, source)
        assert cell is not None
        pairs, liftable = self.pairs, board.liftable(cell, len(parts) // 2)
        return [
            Option(
                Part("lift", lifted, source, cell, board),
                (
                    pairs.others_struck(source, [cell]),
                    sum(pairs.struck[cell][other] for other in liftable if other != source),
                ),
                pairs.others_struck(source, [cell])
                | pairs.others_struck(cell, [source])
                | pairs.needed[cell],
                None,
            )
            for source, lifted in liftable.items()
        ]

    def _places(self, board: Position52, parts: list[Part], card: Card, source: Cell | None) -> list[Option]:
        pairs, light = self.pairs, board.homes.light[card.face]
        is_spent = light in pairs.needed and not board.grid.at[light]
        options = []
        for cell in board.places_for(card):
            part = Part("land" if parts else "play", card, source, cell, board.with_card(card, cell, source))
            lifts_next = bool(part.board.liftable(cell, (len(parts) + 1) // 2))
            is_idle = is_spent and cell == light and not lifts_next
            adds = pairs.all_struck[light] | pairs.idle([light]) if is_idle else 0
            move = None if lifts_next else _turn([*parts, part])
            options.append(Option(part, self._grounds(board, part), adds, move))
        return options

    def _grounds(self, before: Position52, part: Part) -> tuple[Facts, ...]:
        """A card's twin takes the home that the card leaves, and of the two only a drawn card lifts."""
        pairs, light = self.pairs, before.homes.light[part.card.face]
        if before.grid.at[light] or light not in pairs.needed or not part.board.liftable(light, 0):
            return () if part.cell == light and len(before.places_for(part.card)) > 1 else (0,)
        if not self.time or (part.action == "play" and light not in pairs.home.values()):
            return ()
        lets_it_lift = (part.cell == light) == (part.action == "play")
        return (pairs.needed[light] if lets_it_lift else pairs.all_struck[light],)

    def tell(self, deduction: Deduction, known: Facts, used: Facts | None = None) -> Step:
        pairs, rule, detail = self.pairs, deduction.rule, deduction.detail
        new = deduction.adds & ~known & (used or CONTRADICTION)
        marks = () if deduction.adds == CONTRADICTION else tuple(self._marks(new))
        step = partial(self._step, rule, deduction.level, marks)
        match rule:
            case "no_lifter":
                return step([detail], {"astray": detail})
            case "idle" | "no_card" | "last_card":
                is_clash = rule == "no_card" and frozenset([detail]) in pairs.idle_groups(known)
                return step([detail], {"lifter": detail}, key="needed_but_idle" if is_clash else rule)
            case "only_lifter" | "only_card":
                lifter, card = detail
                focus, claim = card if rule == "only_lifter" else lifter, {"lifter": lifter, "astray": card}
                return self._step(rule, 1, (Mark("pair", detail),), [focus], claim)
            case "no_spare" | "too_few_lifters":
                return self._count(deduction, marks, is_hint=used is not None)
            case "spoilt" | "too_early" | "too_late":
                return self._landing(deduction, known, marks)
            case "costly":
                lifter, cards = detail
                homes = [pairs.home[card] for card in cards]
                group = cell_names(sorted([lifter, *homes]))
                return step([lifter], {"lifter": lifter, "astray": cards}, homes, group=group)
            case "must_lift":
                lifter, card = detail
                dark = self.position.homes.dark[self.position.homes.owner[lifter]]
                return step([lifter], {"lifter": lifter, "astray": card}, [dark], dark=CELL_NAMES[dark])
            case "stock_out" | "first_lift":
                return step([], {})
        few, partners = detail
        cards, lifters = (few, partners) if few[0] in pairs.cards else (partners, few)
        key = "deadlock_last" if rule == "deadlock" and pairs.last in lifters else rule
        return step(few, {"astray": cards, "lifters": lifters}, key=key)

    def tell_trial(self, supposition: Supposition) -> tuple[Step, Step]:
        lifter, card = supposition.detail
        claim = {"lifter": lifter} if card is None else {"lifter": lifter, "astray": card}
        cells = tuple(claim.values())
        marks = [Mark("idle", cells), Mark("needed", cells)]
        if card is not None:
            marks = [Mark("pair", cells), Mark("not_pair", cells)]
        opening, closing = (
            self._step("trial", self.TRIAL_LEVEL, (mark,), cells, claim, key=f"trial_{mark.kind}")
            for mark in marks
        )
        return opening, closing

    def tell_option(self, option: Option, ground: int | None) -> Step:
        action, card, source, cell, board = option.detail
        dark, light = board.homes.dark[card.face], board.homes.light[card.face]
        cells = tuple(each for each in (source, cell) if each is not None)
        focus: Cells
        marks: tuple[Mark, ...]
        if action == "lift":
            key = "any" if ground is None else ("only_lifter", "only_card")[ground]
            rule, focus, marks = "lift" if ground is None else key, (cell,), (Mark("pair", (cell, source)),)
        else:
            key = "any" if ground is None else "light" if cell == light else "dark"
            if ground is not None and not option.grounds[ground]:
                key = "any_order" if board.grid.at[dark] and board.grid.at[light] else "either"
            key = "hand" if cell is None else key
            rule, focus, marks = "home", (dark, light), () if cell is None else (Mark(action, cells),)
        values = {
            "card": card if source is None else self.position.grid.label(source),
            "name": card,
            "twin": self._drawn(light),
            "placed": "" if cell is None else str(board.grid.at[cell]),
            "cell": optional_name(cell),
            "dark": CELL_NAMES[dark],
            "light": CELL_NAMES[light],
        }
        text, look = (say(f"reason52.{action}.{each}", **values) for each in (key, "look"))
        cells = tuple(dict.fromkeys((*cells, *focus)))
        return Step(self.position, rule, 1, text, cells, look=look, focus=focus, marks=marks)

    def _step(
        self,
        rule: str,
        level: int,
        marks: tuple[Mark, ...],
        focus: Sequence[Cell],
        claim: Mapping[str, Any],
        more_cells: Iterable[Cell] = (),
        key: str | None = None,
        **values: object,
    ) -> Step:
        """The claim has one cell or several under each key. The words may name its cards and its lifters."""
        listed = {name: [cells] if isinstance(cells, int) else list(cells) for name, cells in claim.items()}
        names: Json = {
            name: CELL_NAMES[cells] if isinstance(cells, int) else cell_names(cells)
            for name, cells in claim.items()
        }
        cards, lifters = listed.get("astray", []), listed.get("lifter") or listed.get("lifters", [])
        grid = self.position.grid
        values |= {
            "cards": list(map(grid.label, cards)),
            "lifters": cell_names(lifters),
            "drawn": list(map(self._drawn, lifters[:1])),
            "focus": [grid.label(cell) if grid.at[cell] else CELL_NAMES[cell] for cell in focus[:MOST_CELLS]],
        }
        key = f"reason52.{key or rule}"
        brief = {"cards": [say("reasoning.marked")], "lifters": [say("reason52.marked_cells")]}
        text = short_enough(say(f"{key}.text", **values | changed) for changed in ({}, brief))
        cells = tuple(dict.fromkeys([*chain(*listed.values()), *more_cells]))
        look, focus = say(f"{key}.look", **values), tuple(focus[:MOST_CELLS])
        return Step(self.position, rule, level, text, cells, names, look=look, focus=focus, marks=marks)

    def _drawn(self, home: Cell) -> str:
        """The card of the stock that belongs on this cell."""
        return str(PLAIN_DECK[self.position.homes.owner[home]])

    def _landing(self, deduction: Deduction, known: Facts, marks: tuple[Mark, ...]) -> Step:
        pairs, rule, card = self.pairs, deduction.rule, deduction.detail
        home, dark = pairs.home[card], pairs.blocker[card]
        # A trial's steps are found in rounds, so one that is told earlier may have taken the last lifter.
        left = pairs.partners(card, known) or pairs.partners(card, deduction.needs)
        struck = pairs.struck[dark if rule == "too_late" else card]
        lifters = (
            left if rule == "spoilt" else [each for each in struck if struck[each] & deduction.adds & ~known]
        )
        step = self._step(
            rule,
            deduction.level,
            (Mark("idle", (home,)),) if rule == "spoilt" else marks,
            [card, dark, home],
            {"astray": card, "lifters": sorted(lifters)},
            home=CELL_NAMES[home],
            dark=CELL_NAMES[dark],
            twin=self._drawn(home),
            blocker=str(pairs.cards[dark]),
            latest=CELL_NAMES[max(left, key=self.time.__getitem__)],
        )
        return replace(step, cells=tuple(dict.fromkeys([card, home, dark, *lifters])))

    def _count(self, deduction: Deduction, marks: tuple[Mark, ...], is_hint: bool) -> Step:
        pairs, (region, chosen) = self.pairs, deduction.detail
        groups = sorted(map(sorted, chosen), key=lambda group: (len(group), group))
        idle = [cell for group in groups for cell in group]
        cards = len(region & pairs.cards.keys())
        lifters, is_whole = len(region) - cards, len(region) == len(pairs.struck)
        # A hint points only at the cells that it goes on to speak of.
        wanted = [mark.cells[0] for mark in marks]
        focus = tuple((wanted if is_hint and wanted else idle or sorted(region))[:MOST_CELLS])
        where = "board" if is_whole else "region"
        count = say(f"reason52.count.{where}", cards=cards, lifters=lifters, cell=cell_names(focus[:1]))
        named = [
            say("reason52.one_of", cells=each) if each[1:] else each[0] for each in map(cell_names, groups)
        ]
        case = "short" if lifters < cards else "spare" if lifters > cards else "even"
        key = f"reason52.{deduction.rule}.{case}"
        values = {"count": count, "spare": lifters - cards, "cells": cell_names(focus)}
        if is_hint and 0 < len(wanted) <= MOST_CELLS:
            key += "_for"
        text = short_enough(say(key, idle=each, **values) for each in (named, [say("reason52.marked_cells")]))
        claim: Json = {} if is_whole else {"region": cell_names(sorted(region))}
        claim["idle"] = list(map(cell_names, groups))
        cells = (idle or pairs.lifters) if is_whole else sorted(region)
        cells = tuple(dict.fromkeys([*focus, *idle] if is_hint else cells))
        look = say(f"reason52.count.look_{where}", cells=cell_names(focus))
        return Step(self.position, deduction.rule, 1, text, cells, claim, look=look, focus=focus, marks=marks)

    def _marks(self, facts: Facts) -> Iterator[Mark]:
        pairs = self.pairs
        for lifter in pairs.lifters:
            if facts & pairs.needed[lifter]:
                yield Mark("needed", (lifter,))
            yield from (
                Mark("not_pair", (lifter, card))
                for card, fact in pairs.struck[lifter].items()
                if facts & fact
            )
        yield from (Mark("idle", tuple(sorted(group))) for group in pairs.idle_groups(facts))


def _turn(parts: Sequence[Part]) -> Move52:
    lifts = (
        Lift(part.source, part.cell) for part in parts if part.action == "land" and part.source is not None
    )
    return Move52(parts[0].card, parts[0].cell, tuple(lifts))


def winning_turns(position: Position52, lifted_by: Mapping[Cell, Cell]) -> tuple[Move52, ...] | None:
    """The turns in which each lifter lifts its card, if they win."""

    def place(now: Position52, card: Card, played: bool) -> Cell | None:
        # Lifting is compulsory, so a light cell takes a card that lifts only if the pairing gives it work.
        light, lifts = now.homes.light[card.face], played or now.rules.chain == "yes"
        return max(now.places_for(card), key=lambda cell: (cell == light) == (lifts == (light in lifted_by)))

    moves = []
    while playable := position.playable_cards():
        target = landed = place(position, playable[0], True)
        during = position.with_card(playable[0], target)
        lifts: list[Lift] = []
        while landed is not None and (liftable := during.liftable(landed, len(lifts))):
            if (source := lifted_by.get(landed, -1)) not in liftable:
                return None
            landed = place(during, liftable[source], False)
            during = during.with_card(liftable[source], landed, source)
            lifts.append(Lift(source, landed))
        moves.append(Move52(playable[0], target, tuple(lifts)))
        position = position.play(moves[-1])
    return tuple(moves) if position.is_solved else None
