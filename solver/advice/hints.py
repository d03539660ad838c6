"""The steps of a hint: the few things to notice, one at a time, that settle each choice of the next move."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from puzzles.board import Cell, cell_names
from puzzles.language import Message, as_message, say
from puzzles.position import Move, Position
from solver.abilities import Reasoning
from solver.advice.explanation import why_lost
from solver.engines.portfolio import ask
from solver.limits import Limits
from solver.reasoning import Option, Reasoner, Step
from solver.reasoning.chain import told
from solver.reasoning.engine import WORK, Proof, Thinker
from solver.reasoning.reasoner import OutOfWorkError
from solver.reasoning.steps import MOST_CELLS, one_by_one, sentences, short_enough
from solver.result import Hint, Result, cells_named

_WORK = WORK // 3
_MOST_TRIED = 12  # Of more options than this, nobody asks whether they all win.
_SEARCH_WORK = 2000  # This is charged for each question to the solver, so that their number is bounded.


def with_steps(plain: Hint, level: int, step: int, limits: Limits) -> Hint:
    """The hint at a level, from the game's plain one. A step beyond the last gives the last."""
    result, move = plain.result, plain.move
    if result.position.players == 1 and (result.moves or result.verdict == "unsolvable"):
        move, steps = steps_for(result, limits)
    elif move is None:
        steps = (_plain_step(result.position, as_message(plain.text)),)
    else:
        text = say("advice.best_chance" if getattr(plain, "exact", False) else "advice.guess")
        steps = (_plain_step(result.position, text, cells_named(move)[:1]),)
    return Hint(result, choice=move, level=level, step=min(step, len(steps)), all_steps=steps)


def steps_for(result: Result, limits: Limits) -> tuple[Move | None, tuple[Step, ...]]:
    """A solitaire's next move and the steps that lead to it, or else the steps that show the loss."""
    position = result.position
    if not result.moves:
        return None, _steps_of_loss(result, limits)
    if rules := Reasoning.of(position):
        with suppress(OutOfWorkError):
            if found := _NextMove(rules.reasoner(position), result, limits).find():
                return found
    move = result.moves[0]
    key = "only" if len(list(islice(position.legal_moves(), 2))) == 1 else "searched"
    return move, (_whole_move(position, move, key),)


class _NextMove:
    """It goes through the choices of one move, and gives a reason wherever an option loses."""

    def __init__(self, reasoner: Reasoner, result: Result, limits: Limits) -> None:
        self.reasoner, self.position, self.limits = reasoner, reasoner.position, limits
        self.thinker = Thinker(
            reasoner, reasoner.TRIAL_LEVEL, work=_WORK, time_limit=limits.share(0.5).seconds
        )
        self.towards_par = self.position.play(result.moves[0]) if result.shortest else None
        self.made: list[Option] = []
        self.known = 0

    def find(self) -> tuple[Move, tuple[Step, ...]] | None:
        steps: list[Step] = []
        while not self.made or self.made[-1].move is None:
            options = self.reasoner.options(self.position, self.made)
            if len(options) == 1:
                option = options[0]
            elif chosen := self._choose(options):
                option, more = chosen
                steps += more
            else:
                return None
            self.made.append(option)
            self.known |= option.adds
        move = self.made[-1].move
        if self._verdict(move) == "unsolvable":
            raise AssertionError(f"reasoning chooses {move} in {self.position.code}, which loses")
        return move, tuple(steps or [self._only_move(move)])

    def _only_move(self, move: Move) -> Step:
        parts = [self.reasoner.tell_option(option, None) for option in self.made]
        step = _whole_move(self.position, move, "only")
        text = short_enough([sentences(say("advice.choice.only"), *(part.text for part in parts)), step.text])
        look = say("advice.choice.look_only", cells=cell_names(step.focus)) if step.focus else text
        marks = tuple(mark for part in parts for mark in part.marks)
        return replace(step, text=text, look=look, marks=marks)

    def _choose(self, options: Sequence[Option]) -> tuple[Option, list[Step]] | None:
        is_plain = any(not ground & ~self.known for option in options for ground in option.grounds)
        is_few = 0 < len(options) <= _MOST_TRIED
        if is_few and not is_plain:
            for last in (each for each in options if each.move and self.position.play(each.move).is_solved):
                (step,) = self._without_proof(last, "last")[1]
                return last, [
                    replace(step, look=say("advice.choice.look_last", cells=cell_names(step.focus)))
                ]
            if all(self._wins([*self.made, option]) for option in options):
                return self._without_proof(self._for_par(options) or options[0], "free")
        with suppress(OutOfWorkError):
            if proof := self.thinker.prove(self.known, options):
                return self._with_proof(proof)
        self.reasoner.allowance = _WORK
        winning = (option for option in options if self._wins([*self.made, option]))
        option = self._for_par(options) or next(winning, None)
        return self._without_proof(option, "searched") if option else None

    def _for_par(self, options: Sequence[Option]) -> Option | None:
        """The option that starts a shortest win, if one is known."""
        moves = (each for each in options if self.towards_par and each.move)
        return next((each for each in moves if self.position.play(each.move) == self.towards_par), None)

    def _with_proof(self, proof: Proof) -> tuple[Option, list[Step]]:
        self.reasoner.allowance = _WORK
        steps = told(self.reasoner, proof.links, self.known, proof.option.grounds[proof.ground])
        flat = [*one_by_one(list(steps)), self.reasoner.tell_option(proof.option, proof.ground)]
        self.known |= proof.adds
        return proof.option, flat

    def _without_proof(self, option: Option, why: str) -> tuple[Option, list[Step]]:
        step = self.reasoner.tell_option(option, None)
        return option, [replace(step, rule=why, text=sentences(say(f"advice.choice.{why}"), step.text))]

    def _wins(self, made: list[Option]) -> bool:
        """Whether some move that starts with these choices is known to keep the win."""
        if made[-1].move is None:
            return any(self._wins([*made, option]) for option in self.reasoner.options(self.position, made))
        self.reasoner.spend(_SEARCH_WORK)
        return self._verdict(made[-1].move) == "solvable"

    def _verdict(self, move: Move) -> str:
        return ask("auto", self.position.play(move), self.limits.share(0.1)).verdict


def _steps_of_loss(result: Result, limits: Limits) -> tuple[Step, ...]:
    position = result.position
    if result.verdict != "unsolvable" or not (chain := why_lost(result, limits).chain):
        text = say(f"advice.search.{result.verdict}", reason=result.reason or "")
        return (_plain_step(position, text, result.witness.cells if result.witness else ()),)
    steps = list(one_by_one(list(told(chain.reasoner, chain.links, 0, goal=0))))
    steps[-1] = replace(steps[-1], text=sentences(steps[-1].text, chain.text))
    steps[0] = replace(steps[0], look=sentences(say("advice.is_lost"), steps[0].look))
    if steps[1:]:
        steps[0] = replace(steps[0], text=sentences(say("advice.is_lost"), steps[0].text))
    return tuple(steps)


def _whole_move(position: Position, move: Move, why: str) -> Step:
    cells = cells_named(move)
    wordings = [say(f"advice.move.{why}", move=each) for each in (position.describe(move), str(move))]
    text = short_enough([*wordings, say("advice.move.long", cells=cell_names(cells[:1]))])
    return replace(_plain_step(position, text, cells[:1]), rule=why, cells=cells)


def _plain_step(position: Position, text: Message, cells: tuple[Cell, ...] = ()) -> Step:
    """A step that no rule of reasoning made."""
    focus = cells[:MOST_CELLS]
    look = say("advice.look", cells=cell_names(focus)) if focus else text
    return Step(position, "searched", 0, text, cells, look=look, focus=focus)
