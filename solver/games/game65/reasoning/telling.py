"""The steps of game 65 in words, and as claims for `puzzles.games.game65.deductions`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.games.game65.referee import Position65
from puzzles.language import Message, say
from puzzles.position import Json
from solver.games.game65.reasoning.rules import About
from solver.games.game65.reasoning.ways import Ways, first, members
from solver.reasoning import CONTRADICTION, Deduction, Facts, Told

_MOST_SHIFTS = 3
_MOST_SPELT = 10  # ways are spelt out only if they have no more cards than this in all
_MOST_GROUPS = 8  # and no more than this are listed by their cells
_ABOUT_ORDER = ("no_move", "blocked", "waiting", "queue", "deadlock")


class Teller(NamedTuple):
    position: Position65
    ways: Ways
    known: Facts

    def step(self, deduction: Deduction) -> Told:
        about: About = deduction.detail
        claim: Json = {
            "cards": _names(about.cards),
            "others": _names(about.others),
            "sizes": list(about.sizes),
        }
        text = self._text(deduction, about)
        if deduction.rule in _ABOUT_ORDER and self.position.rules.removal == "forced":
            text = say("reason65.when_forced", text=text)
        cells = (*members(about.cards), *members(about.others))
        return Told(text, cells, {key: value for key, value in claim.items() if value})

    def trial(self, cell: Cell, other: Cell, together: bool) -> Told:
        cards = 1 << cell | 1 << other
        text = say(f"reason65.trial.{'together' if together else 'apart'}", cards=self._cards(cards))
        return Told(text, tuple(members(cards)), {"cards": _names(cards), "together": together})

    def _text(self, deduction: Deduction, about: About) -> Message:
        rule, ways, cell = deduction.rule, self.ways, first(about.cards)
        theirs = ways.touching(about.cards)
        values = {
            "cards": self._cards(about.cards),
            "others": self._cards(about.others),
            "cells": _names(about.cards),
            "other_cells": _names(about.others),
        }
        more: dict[str, object] = {}
        # Whether the step leans on earlier ones, which the words then say.
        form = "now" if deduction.needs else "always"
        if rule in ("stranded", "no_move") and deduction.needs:
            if rule == "stranded" and self._are_few(theirs):
                form, more = "listed", {"ways": self._choices(cell, theirs)}
            elif deduction.needs.bit_count() <= _MOST_GROUPS:
                form, more = (
                    "groups",
                    {"groups": _groups(ways.members[way] for way in members(deduction.needs))},
                )
        elif rule in ("only_way", "blocked"):
            more = {"way": self._way(cell, about.way)}
        elif rule in ("partners", "would_strand", "waiting"):
            if self._are_few(left := theirs & ~self.known):
                form, more = f"{form}_listed", {"ways": self._choices(cell, left)}
        elif rule == "counting":
            form = "lost" if deduction.adds == CONTRADICTION else "misfit"
            more = {"count": about.cards.bit_count(), "sizes": about.sizes, "misfits": about.misfits}
        return say(f"reason65.{rule}.{form}", **values, **more)

    def _are_few(self, ways: int) -> bool:
        return sum(len(self.ways.members[way]) for way in members(ways)) <= _MOST_SPELT

    def _cards(self, cards: int) -> list[Message]:
        at = self.position.grid.at
        return [say("reason65.card", card=at[cell], cell=CELL_NAMES[cell]) for cell in members(cards)]

    def _choices(self, cell: Cell, ways: int) -> Message:
        *others, text = (self._way(cell, way) for way in members(ways))
        for other in reversed(others):
            text = say("reason65.either", one=other, other=text)
        return text

    def _way(self, cell: Cell, way: int) -> Message:
        """The cards that `cell` leaves with, and the moves that make their line."""
        exits, others = self.ways.exits[way], self._cards(self.ways.groups[way] ^ 1 << cell)
        shifts = []
        for source, target, *_ in exits[:_MOST_SHIFTS]:
            if source is None or target is None:
                return say("reason65.standing", others=others)
            key = "empty" if not self.position.grid.at[target] else "taken"
            key = "covering" if self.ways.groups[way] >> target & 1 else key
            shifts.append(say(f"reason65.shift.{key}", source=CELL_NAMES[source], target=CELL_NAMES[target]))
        return say("reason65.shifted", others=others, shifts=shifts)


def forced_in_words(groups: Sequence[Sequence[Cell]], whole: bool) -> Message | None:
    return say(f"reason65.forced.{'all' if whole else 'some'}", groups=_groups(groups)) if groups else None


def _groups(groups: Iterable[Sequence[Cell]]) -> list[Message]:
    return [say("reason65.group", cells=cell_names(group)) for group in groups]


def _names(cards: int) -> list[str]:
    return cell_names(members(cards))
