"""Reason as a person would: the easiest step first, a short trial when stuck, and nothing to spare."""

import sys
import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from puzzles.position import Move
from solver.reasoning.chain import Chain, Conclusion, Link, cut, length
from solver.reasoning.reasoner import (
    CONTRADICTION,
    Deduction,
    Facts,
    Option,
    OutOfWorkError,
    Reasoner,
    Supposition,
)

WORK = 3_000_000  # a few seconds
_GUESSES = 30  # how many are made in search of two wins, before the first trial
_CALL = 20  # the work charged for asking for deductions
_SHORT_TRIAL = 3  # no shorter one is looked for in a hint
_RIVALS = 10  # how many more trials are made, in search of a shorter one, once one has succeeded


def reason(
    reasoner: Reasoner,
    *,
    level: int | None = None,
    trial_steps: int | None = None,
    work: int = WORK,
    time_limit: float | None = None,
    stop_at_several: bool = False,
) -> Chain:
    """The steps that decide the position, as far as they go.

    `level` caps the rules: `TRIAL_LEVEL` allows trials, and one more lets them nest as a last resort.
    `trial_steps` caps the steps inside a trial. The result depends on `work`, and never on the clock,
    except that `time_limit` can cut it short. `stop_at_several` gives up as soon as two wins are seen.
    """
    return Thinker(reasoner, level, trial_steps, work, time_limit).chain(stop_at_several)


class Proof(NamedTuple):
    """`links` lead to the ground with this index, which shows that `option` keeps the win."""

    option: Option
    ground: int
    links: tuple[Link, ...]

    @property
    def adds(self) -> Facts:
        return reduce(or_, (link.deduction.adds for link in self.links), self.option.adds)


class Turn(NamedTuple):
    """A move, and the new steps that it takes to find it."""

    move: Move
    links: tuple[Link, ...]


def in_order_of_play(
    reasoner: Reasoner, *, level: int = 4, trial_steps: int | None = None, most_steps: int | None = None
) -> tuple[Turn, ...] | None:
    """A win as a player reasons it out, a move at a time; or None if that fails or a move takes too long.

    What a move shows once it is played comes free, so these steps measure the work and are not a proof.
    """
    thinker = Thinker(reasoner, level, trial_steps)
    now, known = reasoner.position, 0
    turns: list[Turn] = []
    with suppress(OutOfWorkError):
        while not now.is_solved:
            made: list[Option] = []
            links: tuple[Link, ...] = ()
            while not made or made[-1].move is None:
                options = reasoner.options(now, made)
                if (proof := thinker.prove(known, options)) is None:
                    return None
                made.append(proof.option)
                known, links = known | proof.adds, links + proof.links
                if most_steps is not None and length(links) > most_steps:
                    return None
            turns.append(Turn(made[-1].move, links))
            now = now.play(made[-1].move)
        return tuple(turns)
    return None


class Thinker:
    """It chooses the steps. `chain` decides the whole position, and `prove` one choice of the next move."""

    def __init__(
        self,
        reasoner: Reasoner,
        level: int | None = None,
        trial_steps: int | None = None,
        work: int = WORK,
        time_limit: float | None = None,
    ) -> None:
        top = reasoner.TRIAL_LEVEL + 1 if level is None else level
        reasoner.allowance = work
        self.reasoner = reasoner
        self.levels = [level for level in reasoner.LEVELS if level <= top]
        self.depths = range(min(top - reasoner.TRIAL_LEVEL + 1, 2))
        self.longest = 10**9 if trial_steps is None else trial_steps
        self.deadline = None if time_limit is None else time.monotonic() + time_limit
        self.guessed = False
        self.wins: dict[Hashable, Facts] = {}  # Trials and guesses have run into these.

    def chain(self, stop_at_several: bool) -> Chain:
        reasoner, known = self.reasoner, 0
        path: list[Link] = []
        conclusion: Conclusion = "stuck"
        try:
            while known != CONTRADICTION and reasoner.solution(known) is None:
                if (link := self._next(known, stop_at_several)) is None:
                    break
                path.append(link)
                known |= link.deduction.adds
            else:
                conclusion = "lost" if known == CONTRADICTION else "solved"
        except OutOfWorkError:
            conclusion = "limit"
        reasoner.allowance = sys.maxsize  # putting the steps into words is not counted
        if conclusion in ("stuck", "limit") and len(self.wins) > 1:
            conclusion = "several"
        return Chain(reasoner, conclusion, tuple(path), known, next(iter(self.wins.values()), None))

    def _next(self, known: Facts, stop_at_several: bool) -> Link | None:
        if found := self._easiest(known):
            return Link(min(found, key=_size))
        for depth in self.depths:
            if not self.guessed:
                self.guessed = True
                self._look_for_wins(known)
            if len(self.wins) > 1 and (depth or stop_at_several or self._is_all_forced(known)):
                break
            if link := self._best_trial(known, depth):
                return link
        return None

    def prove(self, known: Facts, options: Sequence[Option]) -> Proof | None:
        """The easiest argument for one of the options. None if reasoning finds none that every win needs."""
        if len(options) == 1:
            return Proof(options[0], 0, ())
        if proof := _easiest_proof([], known, known, options):
            return proof
        # Harder rules may give a much shorter argument, so each level gets its turn.
        proofs = []
        for level in self.levels:
            path, reached = self._rounds(known, level, options)
            if reached == CONTRADICTION:
                return None
            proofs.append(_easiest_proof(path, known, reached, options))
        if any(proofs) or not self.depths:
            return min(filter(None, proofs), key=_effort, default=None)
        self.wins = {}
        self._look_for_wins(reached)
        while _has_ground(reduce(and_, self.wins.values(), CONTRADICTION), options):
            if (trial := self._trial_towards(reached, options)) is None:
                break
            following, reached = self._rounds(reached | trial.deduction.adds, self.levels[-1], options)
            path += [trial, *following]
            if reached == CONTRADICTION:
                break
            if proof := _easiest_proof(path, known, reached, options):
                return proof
        return None

    def _rounds(self, known: Facts, top: int, options: Sequence[Option]) -> tuple[list[Link], Facts]:
        """Make all the deductions up to a level at once, again and again, until an option has a ground."""
        path: list[Link] = []
        while not _has_ground(known, options):
            before = known
            for level in (level for level in self.levels if level <= top):
                for deduction in sorted(self._deductions(before, level), key=_size):
                    if deduction.adds & ~known:
                        path.append(Link(deduction))
                        known |= deduction.adds
                if known == CONTRADICTION:
                    return path, known
            if known == before:
                break
        return path, known

    def _trial_towards(self, known: Facts, options: Sequence[Option]) -> Link | None:
        """The shortest trial that is enough to settle the choice, or else the best for the whole position."""
        best = None
        for supposition in self._worth_trying(known):
            trial = self._trial(known, supposition, 0, length(best.inside) - 1 if best else self.longest)
            if trial and _has_ground(
                self._rounds(known | supposition.gains, self.levels[-1], options)[1], options
            ):
                best = trial
                if length(trial.inside) <= _SHORT_TRIAL:
                    break
        return best or self._best_trial(known, 0)

    def _worth_trying(self, known: Facts) -> Iterator[Supposition]:
        """A supposition that is true of some win cannot fail."""
        for supposition in self.reasoner.suppositions(known):
            if all((known | supposition.assumes) & ~win for win in self.wins.values()):
                yield supposition

    def _is_all_forced(self, known: Facts) -> bool:
        """Whether all that the wins seen so far have in common is known to be forced."""
        common = reduce(and_, self.wins.values()) | known
        return len(self.reasoner.settled(common).forced) <= len(self.reasoner.settled(known).forced)

    def _easiest(self, known: Facts) -> Sequence[Deduction]:
        """The deductions of the lowest level that has any."""
        for level in self.levels:
            if found := self._deductions(known, level):
                return found
        return []

    def _deductions(self, known: Facts, level: int) -> list[Deduction]:
        """All those of one level, or a contradiction alone."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfWorkError
        self.reasoner.spend(_CALL)
        found = []
        for deduction in self.reasoner.deductions(known, level):
            if deduction.adds == CONTRADICTION:
                return [deduction]
            found.append(deduction)
        return found

    def _best_trial(self, known: Facts, depth: int, rivals: int = _RIVALS) -> Link | None:
        best = None
        for supposition in self._worth_trying(known):
            longest = self.longest
            if best:
                # The most steps that would still be fewer for their worth, counting the trial itself.
                to_beat = length([best]) * supposition.worth
                longest = min(longest, (to_beat - 1) // best.deduction.detail.worth - 1)
                rivals -= 1
            if longest > 0 and (link := self._trial(known, supposition, depth, longest)):
                best = link
            if best and (rivals <= 0 or depth):
                break
        return best

    def _trial(self, known: Facts, supposition: Supposition, depth: int, longest: int) -> Link | None:
        """Follow a supposition to a contradiction of at most `longest` steps, if there is one.

        Each round makes all the easiest deductions at once, which is quick and keeps the proof shallow.
        """
        before, known = known, known | supposition.assumes
        path: list[Link] = []
        for _ in range(2 * longest + 1):  # some rounds add nothing to the proof
            if found := self._easiest(known):
                links = [Link(each) for each in sorted(found, key=_size)]
            elif (solution := self.reasoner.solution(known)) is not None:
                self.wins.setdefault(solution, known)
                return None
            elif depth and (inner := self._best_trial(known, depth - 1, rivals=0)):
                links = [inner]
            else:
                return None
            for link in links:
                if link.deduction.adds & ~known:
                    path.append(link)
                    known |= link.deduction.adds
            if known == CONTRADICTION:
                inside, needs = self._tidied(path, before | supposition.assumes)
                if length(inside) > longest:
                    return None
                level = self.reasoner.TRIAL_LEVEL + any(link.inside for link in inside)
                needs = needs & ~supposition.assumes | supposition.needs
                return Link(Deduction("trial", level, needs, supposition.gains, supposition), inside)
        return None

    def _tidied(self, path: Sequence[Link], given: Facts) -> tuple[tuple[Link, ...], Facts]:
        """Cut a trial down, and end it at the first plain contradiction, which a round may have run past."""
        links, needs = cut(path, given, CONTRADICTION)
        known = given
        for count, link in enumerate(links[:-2], 1):
            known |= link.deduction.adds
            for deduction in self.reasoner.deductions(known, self.levels[0]):
                if deduction.adds == CONTRADICTION:
                    return cut([*links[:count], Link(deduction)], given, CONTRADICTION)
        return links, needs

    def _look_for_wins(self, known: Facts) -> None:
        """Guess a few times. It proves no step, but two wins show that no trial can finish the chain."""
        guesses = [known]
        for _ in range(_GUESSES):
            if not guesses or len(self.wins) > 1:
                return
            known = guesses.pop()
            while known != CONTRADICTION and (found := self._easiest(known)):
                for deduction in found:
                    known |= deduction.adds
            if known == CONTRADICTION:
                continue
            if (solution := self.reasoner.solution(known)) is not None:
                self.wins.setdefault(solution, known)
            elif guess := next(iter(self.reasoner.suppositions(known)), None):
                guesses += [known | guess.gains, known | guess.assumes]


def _has_ground(known: Facts, options: Sequence[Option]) -> bool:
    return any(not ground & ~known for option in options for ground in option.grounds)


def _easiest_proof(
    path: Sequence[Link], given: Facts, reached: Facts, options: Sequence[Option]
) -> Proof | None:
    proofs = (
        Proof(option, index, cut(path, given, ground)[0])
        for option in options
        for index, ground in enumerate(option.grounds)
        if not ground & ~reached
    )
    return min(proofs, key=_effort, default=None)


def _effort(proof: Proof) -> tuple[int, int]:
    """Each step counts as its level. A tie goes to the argument that rests on fewer facts."""
    steps = sum(link.deduction.level + length(link.inside) for link in proof.links)
    return steps, proof.option.grounds[proof.ground].bit_count()


def _size(deduction: Deduction) -> int:
    return deduction.size
