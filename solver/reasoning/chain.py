"""What reasoning found, cut down to what its conclusion needs. Words are made only when asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_
from typing import Literal, NamedTuple

from puzzles.board import cell_names
from puzzles.language import Message, say
from puzzles.position import Move
from solver.reasoning.reasoner import CONTRADICTION, Deduction, Facts, Reasoner, Settled
from solver.reasoning.steps import Step, sentences, steps_html

# "several": trials ran into two wins. "stuck": no rule applies. "limit": the work or the time ran out.
Conclusion = Literal["lost", "solved", "several", "stuck", "limit"]


class Link(NamedTuple):
    """A step without its words. A trial has the rule "trial", and its supposition as the detail."""

    deduction: Deduction
    inside: tuple["Link", ...] = ()


@dataclass(frozen=True)
class Chain:
    """What reasoning found: its `conclusion`, and the `steps` that this needs."""

    reasoner: Reasoner
    conclusion: Conclusion
    path: tuple[Link, ...]  # every step that was made, needed or not
    known: Facts
    win: Facts | None  # a solution that some trial ran into

    @property
    def complete(self) -> bool:
        """Whether the steps alone decide the position."""
        return self.conclusion in ("lost", "solved")

    @cached_property
    def settled(self) -> Settled:
        if self.conclusion == "lost":
            return Settled(CONTRADICTION, (), (), ())
        return self.reasoner.settled(self.known)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The one solution; or else some win, if a trial ran into one."""
        return (self.settled if self.complete or self.win is None else self.reasoner.settled(self.win)).moves

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The steps that the conclusion needs."""
        return cut(self.path, 0, self.settled.needs)[0]

    @property
    def level(self) -> int:
        return max((link.deduction.level for link in self.links), default=0)

    @property
    def nested(self) -> bool:
        return self.level > self.reasoner.TRIAL_LEVEL

    @property
    def length(self) -> int:
        return length(self.links)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(told(self.reasoner, self.links, 0))

    @property
    def text(self) -> Message:
        """The conclusion in words."""
        free = self.settled.free if self.conclusion in ("several", "stuck") else ()
        choice = say("reasoning.free", cells=cell_names(free)) if free else None
        return sentences(self.settled.text, say(f"reasoning.{self.conclusion}"), choice)

    def _repr_html_(self) -> str:
        return steps_html(self.steps, ending=self.text)


def told(
    reasoner: Reasoner, links: Sequence[Link], known: Facts, goal: Facts | None = None
) -> Iterator[Step]:
    """The links in words, for a reader who starts from `known`. A hint gives the `goal` that they lead to."""
    links = links if goal is None else _joined(reasoner, links)
    for index, link in enumerate(links):
        deduction = link.deduction
        if link.inside:
            opening, closing = reasoner.tell_trial(deduction.detail)
            inner_goal = None if goal is None else 0
            inside = tuple(told(reasoner, link.inside, known | deduction.detail.assumes, inner_goal))
            text = say("reasoning.trial", opening=opening.text, closing=closing.text)
            yield replace(
                opening,
                level=deduction.level,
                text=text,
                steps=inside,
                marks=closing.marks,
                ends=(opening, closing),
            )
        elif goal is None:
            yield reasoner.tell(deduction, known)
        else:
            used = reduce(or_, (later.deduction.needs for later in links[index + 1 :]), goal)
            yield reasoner.tell(deduction, known, used)
        known |= deduction.adds


def _joined(reasoner: Reasoner, links: Sequence[Link]) -> list[Link]:
    fewer: list[Link] = []
    for link in links:
        if fewer and (both := reasoner.joined(fewer[-1].deduction, link.deduction)):
            fewer[-1] = Link(both)
        else:
            fewer.append(link)
    return fewer


def length(links: Sequence[Link]) -> int:
    """The number of steps, with those inside trials."""
    return sum(1 + length(link.inside) for link in links)


def cut(path: Sequence[Link], given: Facts, goal: Facts) -> tuple[tuple[Link, ...], Facts]:
    """The steps that lead from `given` to `goal` with none to spare, and the given facts that they use."""
    links = list(path)
    # A second pass finds more to drop: a step that is kept may supply what an earlier one was kept for.
    for _ in range(2):
        before = list(accumulate((link.deduction.adds for link in links), or_, initial=given))
        wanted = 0 if goal == CONTRADICTION else goal
        for index in reversed(range(len(links))):
            needs, adds = links[index].deduction.needs, links[index].deduction.adds
            if adds == CONTRADICTION:
                wanted = needs
            elif adds & wanted & ~before[index]:
                wanted = wanted & ~adds | needs
            else:
                del links[index]
    return tuple(links), wanted
