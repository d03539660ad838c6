"""Version 1 of the grading rules: how a model solver reasons, and what that costs it.

Series and certificates rest on this, so it shares only the rules of reasoning with `explain`, and only those
that a `Ladder` names. Which step comes next, which trial is made, what is trimmed and what it all costs are
decided here. Whatever would change one of these must come as a new version beside this one.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate, islice
from operator import le, or_
from typing import Any, ClassVar, NamedTuple

from puzzles.position import Position
from solver.reasoning import CONTRADICTION, Chain, Deduction, Facts, Link, Reasoner, Supposition

GRADING = 1
TRIAL = 4  # the level of a trial
LONGEST_TRIAL = 6  # steps, with the contradiction
PLAIN = 6  # a step is plain to see if it speaks of cards with no more choices than this
_LEVELS = (1, 2, 3)
_BRIEF = 4  # a trial of so few steps that settles everything is not bettered
_POINTS = {1: 1, 2: 2, 3: 5, TRIAL: 10}
_SCARCE = 2  # a step counts double if no more than so many were open


class Proof(Chain):
    """A chain that was trimmed here."""

    @cached_property
    def links(self) -> tuple[Link, ...]:
        return self.path


class Work(NamedTuple):
    """What a position took. If reasoning got stuck, only `widest` and `undecided` mean something."""

    proof: Proof
    level: int  # of the hardest step
    effort: int
    depth: int  # rounds of steps, each of which had to wait for the round before
    trials: int
    widest: int  # the most choices that had to be weighed for one step
    undecided: int  # choices that have yet to be struck out


class Ceiling(NamedTuple):
    """The most that a grade may take."""

    level: int
    trials: int
    effort: int


class _Sight(NamedTuple):
    """Which trials a solver finds: how many it tries at a time, and the widest and hardest steps in them."""

    suppositions: int
    width: int
    level: int
    truth: Facts = 0  # it wastes no trial on what agrees with these facts


class Ladder(ABC):
    """What this version knows of a game."""

    RULES: ClassVar[Mapping[str, int]]  # each with its level, in the order of preference
    SUPPOSITIONS: ClassVar[int]  # how many are tried at a time
    LEVEL_IN_TRIAL: ClassVar[int]  # the highest
    CEILINGS: ClassVar[Mapping[str, Ceiling]]  # from easy to master

    @abstractmethod
    def reasoner(self, position: Any) -> Reasoner: ...

    @abstractmethod
    def width(self, reasoner: Any, deduction: Deduction, known: Facts) -> int:
        """The most choices that are left to a card from which the step argues."""

    @abstractmethod
    def suppositions(self, reasoner: Any, known: Facts) -> Sequence[tuple[int, Supposition]]:
        """In a fixed order, each after the number of choices of its card: the fewest come first."""

    @abstractmethod
    def undecided(self, reasoner: Any, known: Facts) -> int:
        """How many choices have yet to be struck out; 0 if each card has just one."""

    def climb(self, position: Position, within: Ceiling | None = None) -> Work:
        """Reason about the position, with no harder steps and no more trials than `within` allows."""
        sight = _Sight(suppositions=self.SUPPOSITIONS, width=PLAIN, level=self.LEVEL_IN_TRIAL)
        level, trials, _ = within or (TRIAL, sys.maxsize, 0)
        return _Climber(self, self.reasoner(position), sight).work(level, trials)

    def has_short_cut(self, solved: Proof) -> bool:
        """Whether a solver with a far keener eye for trials would need just one."""
        sight = _Sight(
            suppositions=2 * self.SUPPOSITIONS, width=sys.maxsize, level=max(_LEVELS), truth=solved.known
        )
        return not _Climber(self, solved.reasoner, sight).work(TRIAL, 1).undecided

    def grade(self, work: Work) -> str | None:
        """The lowest under whose ceiling the position was solved."""
        took = work.level, work.trials, work.effort
        fitting = (grade for grade, most in self.CEILINGS.items() if all(map(le, took, most)))
        return next(fitting, None) if work.proof.conclusion == "solved" else None


class _Climber:
    def __init__(self, ladder: Ladder, reasoner: Reasoner, sight: _Sight) -> None:
        self.ladder, self.reasoner, self.sight = ladder, reasoner, sight
        self.width = partial(ladder.width, reasoner)
        self.undecided = partial(ladder.undecided, reasoner)
        self._rank = {rule: rank for rank, rule in enumerate(ladder.RULES)}
        self._opened: dict[tuple[Facts, int], list[Deduction]] = {}  # trials often run into each other
        reasoner.allowance = sys.maxsize

    def work(self, top: int, most_trials: int) -> Work:
        """Each round makes all the plain steps of the easiest level, or else the plainest, or a trial."""
        known, depth, widest = 0, 0, 0
        path: list[Link] = []
        while known != CONTRADICTION and self.reasoner.solution(known) is None:
            if found := self._open(known, _LEVELS[:top]):
                widths = [self.width(each, known) for each in found]
                widest = max(widest, min(widths))
                plain = [each for each, width in zip(found, widths, strict=True) if width <= PLAIN]
                steps = plain or [found[widths.index(min(widths))]]
                choices = len({each.adds & ~known for each in steps})
                known = _take([Link(each, choices=choices) for each in steps], known, path)
            elif most_trials and (trial := self._best_trial(known)):
                known, most_trials = _take([trial], known, path), most_trials - 1
            else:
                stuck = Proof(self.reasoner, "stuck", tuple(path), known, None)
                return Work(stuck, top, 0, depth, 0, widest, max(1, self.undecided(known)))
            depth += 1
        lost = known == CONTRADICTION
        links = _trimmed(path, 0, CONTRADICTION if lost else self.reasoner.settled(known).needs)[0]
        proof = Proof(self.reasoner, "lost" if lost else "solved", links, known, None)
        trials = sum(bool(link.inside) for link in links)
        return Work(proof, proof.level, sum(map(_points, links)), depth, trials, widest, 0)

    def _open(self, known: Facts, levels: Sequence[int]) -> list[Deduction]:
        """The steps of the lowest level that has any, or a contradiction alone."""
        for level in levels:
            if (found := self._opened.get((known, level))) is None:
                found = self._opened[known, level] = self._open_at(known, level)
            if found:
                return found
        return []

    def _open_at(self, known: Facts, level: int) -> list[Deduction]:
        found = []
        for each in self.reasoner.deductions(known, level):
            if self.ladder.RULES.get(each.rule) == level:
                if each.adds == CONTRADICTION:
                    return [each]
                found.append(each)
        return sorted(found, key=lambda each: (self._rank[each.rule], each.needs.bit_count()))

    def _best_trial(self, known: Facts) -> Link | None:
        """The one after which plain steps get furthest, so that no grade rests on a poor choice."""
        best, least = None, (sys.maxsize, 0)
        different: dict[Facts, Supposition] = {}
        for width, each in self.ladder.suppositions(self.reasoner, known):
            if width <= self.sight.width and each.assumes & ~self.sight.truth:
                different.setdefault(each.assumes & ~known, each)
        for supposition in islice(different.values(), self.sight.suppositions):
            if trial := self._trial(known, supposition):
                after = known | supposition.gains
                while after != CONTRADICTION and (found := self._open(after, _LEVELS)):
                    after = _take(list(map(Link, found)), after, [])
                if (left := (self.undecided(after), len(trial.inside))) < least:
                    best, least = trial, left
                if least <= (0, _BRIEF):
                    break
        return best

    def _trial(self, known: Facts, supposition: Supposition) -> Link | None:
        given = now = known | supposition.assumes
        path: list[Link] = []
        for _ in range(LONGEST_TRIAL):
            found = self._open(now, _LEVELS[: self.sight.level])
            found = [each for each in found if self.width(each, now) <= self.sight.width]
            if not found:
                break
            if (now := _take(list(map(Link, found)), now, path)) == CONTRADICTION:
                inside, needs = self._tidied(path, given)
                needs = needs & ~supposition.assumes | supposition.needs
                trial = Link(Deduction("trial", TRIAL, needs, supposition.gains, supposition), inside)
                return trial if len(inside) <= LONGEST_TRIAL else None
        return None

    def _tidied(self, path: Sequence[Link], given: Facts) -> tuple[tuple[Link, ...], Facts]:
        """Trim a trial, and end it at the first plain contradiction, which a round may have run past."""
        links, needs = _trimmed(path, given, CONTRADICTION)
        known = given
        for count, link in enumerate(links[:-2], 1):
            known |= link.deduction.adds
            if (found := self._open(known, _LEVELS[:1])) and found[0].adds == CONTRADICTION:
                return _trimmed([*links[:count], Link(found[0])], given, CONTRADICTION)
        return links, needs


def _take(links: Sequence[Link], known: Facts, path: list[Link]) -> Facts:
    for link in links:
        if link.deduction.adds & ~known:
            path.append(link)
            known |= link.deduction.adds
    return known


def _trimmed(path: Sequence[Link], given: Facts, goal: Facts) -> tuple[tuple[Link, ...], Facts]:
    """The steps that the goal rests on, and the given facts that they use."""
    links, wanted = list(path), 0
    for _ in range(2):  # a step that is kept may supply what an earlier one was kept for
        before = list(accumulate((link.deduction.adds for link in links), or_, initial=given))
        wanted = goal
        for index in reversed(range(len(links))):
            step = links[index].deduction
            if step.adds & wanted & ~before[index]:
                wanted = wanted & ~step.adds | step.needs
            else:
                del links[index]
    return tuple(links), wanted


def _points(link: Link) -> int:
    points = _POINTS[link.deduction.level] * (2 if link.choices <= _SCARCE else 1)
    return points + sum(_POINTS[inner.deduction.level] for inner in link.inside)
