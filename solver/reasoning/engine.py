"""Reason as a person would: the easiest step first, a short trial when stuck, and nothing to spare."""

import sys
import time
from collections.abc import Hashable, Sequence
from functools import reduce
from operator import and_

from solver.reasoning.chain import Chain, Conclusion, Link, cut, length
from solver.reasoning.reasoner import CONTRADICTION, Deduction, Facts, OutOfWorkError, Reasoner, Supposition

WORK = 3_000_000  # a few seconds
_GUESSES = 30  # how many are made in search of two wins, before the first trial
_CALL = 20  # the work charged for asking for deductions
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
    reasoner.allowance = work
    top = reasoner.TRIAL_LEVEL + 1 if level is None else level
    deadline = None if time_limit is None else time.monotonic() + time_limit
    return _Thinker(reasoner, top, trial_steps, deadline, stop_at_several).chain()


class _Thinker:
    def __init__(
        self, reasoner: Reasoner, top: int, trial_steps: int | None, deadline: float | None, hasty: bool
    ) -> None:
        self.reasoner = reasoner
        self.levels = [level for level in reasoner.LEVELS if level <= top]
        self.depths = range(min(top - reasoner.TRIAL_LEVEL + 1, 2))
        self.longest = 10**9 if trial_steps is None else trial_steps
        self.deadline = deadline
        self.hasty = hasty
        self.guessed = False
        self.wins: dict[Hashable, Facts] = {}  # those that trials have run into

    def chain(self) -> Chain:
        reasoner, known = self.reasoner, 0
        path: list[Link] = []
        conclusion: Conclusion = "stuck"
        try:
            while known != CONTRADICTION and reasoner.solution(known) is None:
                if (link := self._next(known)) is None:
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

    def _next(self, known: Facts) -> Link | None:
        if found := self._easiest(known):
            return Link(min(found, key=_size), choices=len({each.adds & ~known for each in found}))
        for depth in self.depths:
            if not self.guessed:
                self.guessed = True
                self._look_for_wins(known)
            if len(self.wins) > 1 and (depth or self.hasty or self._is_all_forced(known)):
                break
            if link := self._best_trial(known, depth):
                return link
        return None

    def _is_all_forced(self, known: Facts) -> bool:
        """Whether all that the wins seen so far have in common is known to be forced."""
        common = reduce(and_, self.wins.values()) | known
        return len(self.reasoner.settled(common).forced) <= len(self.reasoner.settled(known).forced)

    def _easiest(self, known: Facts) -> Sequence[Deduction]:
        """All the deductions of the lowest level that has any; or a contradiction alone."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfWorkError
        for level in self.levels:
            found = []
            self.reasoner.spend(_CALL)
            for deduction in self.reasoner.deductions(known, level):
                if deduction.adds == CONTRADICTION:
                    return [deduction]
                found.append(deduction)
            if found:
                return found
        return []

    def _best_trial(self, known: Facts, depth: int, rivals: int = _RIVALS) -> Link | None:
        best, successes = None, 0
        for supposition in self.reasoner.suppositions(known):
            if any(not (known | supposition.assumes) & ~win for win in self.wins.values()):
                continue
            longest = self.longest
            if best:
                # The most steps that would still be fewer for their worth, counting the trial itself.
                to_beat = length([best]) * supposition.worth
                longest = min(longest, (to_beat - 1) // best.deduction.detail.worth - 1)
                rivals -= 1
            if longest > 0 and (link := self._trial(known, supposition, depth, longest)):
                best, successes = link, successes + 1
            if best and (rivals <= 0 or depth):
                break
        return best and best._replace(choices=successes)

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


def _size(deduction: Deduction) -> int:
    return deduction.size
