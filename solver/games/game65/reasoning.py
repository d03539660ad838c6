"""Game 65 for the reasoner, where a fact is that a way is struck out; and its steps in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, islice

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.cards import FACE_OF
from puzzles.games.game65.referee import Move65, Position65
from puzzles.language import Message, say
from puzzles.position import Json
from solver.games.game65.deductions import RULES, About, Ways, first, members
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

_MOST_LISTED = 3  # No more ways than this are spelt out, or marked as struck out.
_MOST_WORDS_FOR_SETS = 20  # A joined step must stay short.
_WAITING = ("blocked", "waiting", "queue")
_FORMS = ("placed", "named", "marked")  # These are the ways to name cards, from the fullest to the briefest.


class Reasoner65(Reasoner):
    position: Position65

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.position, self.spend)

    def deductions(self, known: Facts, level: int) -> Iterator[Deduction]:
        ways = self.ways
        self.spend(2 * level * len(ways.holding) * ways.weight)
        for rule in RULES[level]:
            yield from rule(ways, ways.all & ~known)

    def suppositions(self, known: Facts) -> Iterator[Supposition]:
        """Two cards leave together, or apart. Cards with few ways come first, then large gains."""
        ways, live, ranked = self.ways, self.ways.all & ~known, []
        self.spend(len(ways.holding) ** 2 * ways.weight)
        counts = {card: (holding & live).bit_count() for card, holding in ways.holding.items()}
        for card, other in combinations(sorted(ways.holding, key=counts.__getitem__), 2):
            both, alone = ways.holding[card] & ways.holding[other], ways.holding[card] ^ ways.holding[other]
            if 0 < (joint := (both & live).bit_count()) < counts[card]:
                lone = (alone & live).bit_count()
                ranked.append((counts[card], Supposition(alone, both, (card, other, True), worth=joint)))
                ranked.append((counts[card], Supposition(both, alone, (card, other, False), worth=lone)))
        return (each for _, each in sorted(ranked, key=lambda pair: (pair[0], -pair[1].worth)))

    def solution(self, known: Facts) -> int | None:
        live = self.ways.all & ~known
        if any((holding & live).bit_count() != 1 for holding in self.ways.holding.values()):
            return None
        return None if self.ways.in_order(live) is None else live

    def settled(self, known: Facts) -> Settled:
        if "ways" not in vars(self):  # There were too many to list.
            return Settled(0, (), (), tuple(self.position.grid.cards()))
        ways, live = self.ways, self.ways.all & ~known
        # A way is in every win if it is the last of its cards.
        lasts = {left for holding in ways.holding.values() if (left := holding & live).bit_count() == 1}
        forced = [ways.groups[way] for way in members(sum(lasts)) if not ways.rivals(way) & live]
        moves = ways.in_order(live) if self.solution(known) else None
        groups, free = sorted(map(ways.cells_of, forced)), ways.cells_of(ways.cards - sum(forced))
        listed = [say("reason65.group", cells=cell_names(group)) for group in groups]
        text = say(f"reason65.forced.{'some' if free else 'all'}", groups=listed) if groups else None
        return Settled(known & ways.touching(sum(forced)), moves or (), tuple(groups), free, text)

    def options(self, now: Position65, made: Sequence[Option]) -> list[Option]:
        """A way that can be played now is right if it is the last of any one of its cards."""
        ways = self.ways
        staying = ways.mask_of(now.grid.cards())
        return [
            Option(
                (way, move := ways.move(way, staying)),
                tuple(ways.holding[card] ^ 1 << way for card in ways.members[way]),
                ways.rivals(way),
                move,
            )
            for way in members(ways.open_despite(staying) & ~ways.touching(ways.cards ^ staying))
        ]

    def tell(self, deduction: Deduction, known: Facts, used: Facts | None = None) -> Step:
        rule, about = deduction.rule, deduction.detail
        cards, others = self.ways.cells_of(about.cards), self.ways.cells_of(about.others)
        claim: Json = {"cards": cell_names(cards), "others": cell_names(others), "sizes": list(about.sizes)}
        focus = (*cards[: MOST_CELLS - 1], *others) if rule in _WAITING else cards[:MOST_CELLS]
        return Step(
            self.position,
            rule,
            deduction.level,
            short_enough(self._wordings(deduction, known)),
            (*cards, *others),
            {key: value for key, value in claim.items() if value},
            look=say(f"reason65.{rule}.look", cards=self._named(focus)),
            focus=focus,
            marks=self._marks(deduction, deduction.adds & ~known & (used or CONTRADICTION)),
        )

    def joined(self, one: Deduction, other: Deduction) -> Deduction | None:
        if not (one.rule == other.rule == "would_strand" and one.detail.cards == other.detail.cards):
            return None
        sets = (*(one.detail.sets or [one.detail.others]), other.detail.others)
        if len(self._either(sets).split()) > _MOST_WORDS_FOR_SETS:
            return None
        about = About(one.detail.cards, one.detail.others | other.detail.others, sets=sets)
        return one._replace(needs=one.needs | other.needs, adds=one.adds | other.adds, detail=about)

    def tell_trial(self, supposition: Supposition) -> tuple[Step, Step]:
        card, other, together = supposition.detail
        cells = self.ways.cells_of(1 << card | 1 << other)
        claim, cards = {"cards": cell_names(cells), "together": together}, self._named(cells)

        def step(key: str, is_together: bool) -> Step:
            mark = Mark("together" if is_together else "apart", cells)
            text, look = (say(f"reason65.{mark.kind}.{each}", cards=cards) for each in (key, f"{key}_look"))
            level = self.TRIAL_LEVEL
            return Step(
                self.position, "trial", level, text, cells, claim, look=look, focus=cells, marks=(mark,)
            )

        return step("suppose", together), step("so", not together)

    def tell_option(self, option: Option, ground: int | None) -> Step:
        way, move = option.detail
        card, cells = self.ways.members[way][ground or 0], self.ways.cells_of(self.ways.groups[way])
        cell = self.ways.cell_of[card]
        key = "any" if ground is None else "now" if option.grounds[ground] else "always"
        others, named = [other for other in cells if other != cell], self._named([cell])
        texts = (
            say(
                f"reason65.take.{key}",
                cards=named,
                others=self._named(others, form),
                how=self._how(way, move),
            )
            for form in _FORMS
        )
        marks = [Mark("together", cells)]
        if move.source is not None:
            marks.append(Mark("shift", (move.source, move.target)))
        look = say("reason65.only_way.look", cards=named)
        text = short_enough(texts)
        return Step(self.position, "only_way", 1, text, cells, look=look, focus=(cell,), marks=tuple(marks))

    def _wordings(self, deduction: Deduction, known: Facts) -> Iterator[Message]:
        ways, rule = self.ways, deduction.rule
        about: About = deduction.detail
        cards, others = ways.cells_of(about.cards), ways.cells_of(about.others)
        # The words say whether the step leans on earlier ones.
        key = "now" if deduction.needs else "always"
        values: dict[str, object] = {}
        if rule == "only_way":
            values = {"how": self._how_some_time(about.way)}
        elif rule == "counting":
            key = "lost" if deduction.adds == CONTRADICTION else "misfit"
            key += "_all" * (about.cards == ways.cards)
            values = {"count": len(cards), "sizes": about.sizes, "misfits": about.misfits}
        elif about.sets:
            key, values = "several", {"sets": self._either(about.sets)}
        listed = ways.touching(about.cards) & ~(0 if rule == "stranded" else known)
        can_list = rule in ("stranded", "partners", "would_strand") and 0 < listed.bit_count() <= _MOST_LISTED
        forms = [(key, form) for form in _FORMS]
        # An earlier step may have struck out the way that this one speaks of, and then a list would mislead.
        if can_list and all(ways.holding[other] & listed for other in members(about.others)):
            values["ways"] = self._either((ways.groups[way] ^ about.cards for way in members(listed)), "with")
            forms.insert(0, ("listed_several" if about.sets else "listed", "placed"))
        for key, form in forms:
            text = say(
                f"reason65.{rule}.{key}",
                cards=self._named(cards, form if cards[1:] else "placed"),
                others=self._named(others, form if others[1:] else "placed"),
                names=self._named(cards, "named"),
                other_names=self._named(others, "named"),
                cells=cell_names(cards),
                **values,
            )
            is_about_order = (
                rule in (*_WAITING, "no_move", "deadlock") and self.position.rules.removal == "forced"
            )
            yield say("reason65.when_forced", text=text) if is_about_order else text

    def _marks(self, deduction: Deduction, struck: Facts) -> tuple[Mark, ...]:
        ways, about = self.ways, deduction.detail
        if deduction.adds == CONTRADICTION:
            return ()
        if deduction.rule in ("only_way", "partners", "must_take"):
            return (Mark("together", ways.cells_of(about.cards | about.others)),)
        if deduction.rule in _WAITING:
            leader = ways.cell_of[first(about.others)]
            return tuple(Mark("before", (leader, cell)) for cell in ways.cells_of(about.cards))
        marks = (Mark("not_group", ways.cells_of(ways.groups[way])) for way in members(struck))
        return tuple(islice(marks, _MOST_LISTED + len(about.sets)))

    def _either(self, sets: Iterable[int], key: str = "set") -> Message:
        each = (
            say(f"reason65.{key}", cards=self._named(self.ways.cells_of(cards), "named")) for cards in sets
        )
        return reduce(lambda one, other: say("reason65.either", one=one, other=other), each)

    def _named(self, cells: Sequence[Cell], form: str = "placed") -> list[str]:
        grid = self.position.grid
        if form == "marked":
            return [say("reasoning.marked")]
        # Twins always come with their cells, since a book and ordinary faces show no zero.
        faces = [FACE_OF[card] for card in grid.at]
        return [
            grid.label(cell) if form == "placed" or faces.count(faces[cell]) > 1 else str(grid.at[cell])
            for cell in cells
        ]

    def _how_some_time(self, way: int) -> Message:
        """Of several moves that all have to wait, none is named, since its cell may never be free in time."""
        ways = self.ways
        if ways.open_despite(ways.cards) >> way & 1:
            return self._how(way, ways.move(way, ways.cards))
        return say("reason65.how.later") if ways.exits[way][1:] else self._how(way, ways.move(way))

    def _how(self, way: int, move: Move65) -> Message:
        if move.source is None or move.target is None:
            return say("reason65.how.standing")
        grid = self.position.grid
        key = "taken" if grid.at[move.target] else "empty"
        if move.target in self.ways.cells_of(self.ways.groups[way]):
            key = "covering"
        card = self._named([move.source], "named")
        return say(f"reason65.how.{key}", card=card, target=CELL_NAMES[move.target])
