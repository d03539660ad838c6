"""The recipe for any game for two: play casually, and prove that exactly one move is best near the end.

Only proved facts and counts of moves decide, never the clock. The players use nothing of the bot.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from generators.deals import deal
from generators.puzzle import Puzzle
from generators.recipes import Recipe, advice, by_grade, false_claims
from generators.request import VERSION, Request
from puzzles.board import SIDE, Cell
from puzzles.errors import OptionError, PositionError, RecordError, quoted
from puzzles.games.duels.referee import Duel, Step
from puzzles.language import say
from puzzles.seeds import Stream
from solver.games.duels.claims import best_play_proof, line_in, prove
from solver.games.duels.proofs import KernelProver, Prover, RefereeProver, every_case, plies_of
from solver.games.duels.workspace import DuelBoard
from solver.limits import LimitReachedError, Limits
from solver.verification.report import Verification

_MOST_TURNS, _GLANCES = 120, 3
_FEWEST_CHOICES, _THINNINGS = 4, 3
_MOST_STACKS = {1: 16, 2: 8, 3: 6}  # by length: what the referee can see through
_BUDGET = 20_000  # moves that it may play for one position


class Standard(NamedTuple):
    length: int  # in moves of one side
    obvious: bool | None = None  # what the first move must be, if that matters
    shorter: int | None = None  # a length that may be asked for too


class DuelRecipe(Recipe):
    MISSES_AT_FIRST = MISSES_LATER = 500
    STANDARDS = by_grade(Standard(1), Standard(2), Standard(2, False), Standard(3), Standard(3, False))

    def grade_for(self, length: int | None, technique: str | None) -> str:
        """The easiest that has puzzles of this length."""
        return next(iter(self._grades(length or 0)), "easy")

    def _grades(self, length: int) -> list[str]:
        return [name for name, each in self.STANDARDS.items() if length in (each.length, each.shorter)]

    def completed(self, request: Request) -> Request:
        if request.size or request.cards is not None or request.unique:
            raise OptionError(say("generators.shape_for_solitaires"))
        game, grade = request.game, request.grade
        length = self.STANDARDS[grade].length if request.length is None else request.length
        if not (grades := self._grades(length)):
            most = self.STANDARDS["master"].length
            raise OptionError(say("generators.length", game=game, most=most, length=quoted(length)))
        if grade not in grades:
            raise OptionError(say("generators.grades", length=length, game=game, grades=grades, grade=grade))
        self.opening(request, 0)  # some options do not go together
        return replace(request, length=length)

    def why_not(self, request: Request, found: int) -> str:
        games, what = self.MISSES_LATER, advice(request)
        return say("generators.games_ran_out", count=found, grade=request.grade, games=games, advice=what)

    def opening(self, request: Request, seed: int) -> Any:
        options: dict[str, Any] = dict(request.options) | ({"start": request.start} if request.start else {})
        return deal(request.game, seed, **options)

    def prover(self, position: Duel, length: int, limits: Limits) -> Prover:
        return RefereeProver(position, position.mover, limits, _BUDGET)

    def is_obvious(self, position: Duel, move: Step) -> bool:
        """Whether it gains at once, and no move gains more."""
        known = every_case(position)[0]
        return 0 < _gain(known, move) == max(_gain(known, other) for other in known.legal_moves())

    def candidates(self, opening: Duel, length: int, stream: Stream, limits: Limits) -> Iterator[Duel]:
        """Both avoid a loss in one, so a win's last moves are forced. A game on score stops at any turn."""
        played, turns = [opening], 1 + stream.below(_MOST_TURNS // 2) if opening.WON_ON_SCORE else _MOST_TURNS
        while len(played) <= turns and (moves := stream.shuffled(sorted((now := played[-1]).legal_moves()))):
            if not limits.remaining:
                raise LimitReachedError("time")
            glanced = {move: _appeal(now, move, _gain(now, move)) for move in moves[:_GLANCES]}
            moves.insert(0, max(glanced, key=glanced.__getitem__))
            safe = next((move for move in moves if now.WON_ON_SCORE or not _exposes(now, move)), None)
            played.append(replace(now.play(safe or moves[0]), quiet=0, earlier=()))
            if safe is None or (now.WON_ON_SCORE and len(played) > turns):
                centre = (safe or _winning(played[-1]) or moves[0]).target or 0
                ending = played[::-2][length - 1 : length + 1] * _THINNINGS
                return (_thinned(position, centre, _MOST_STACKS[length], stream) for position in ending)
        return iter(())

    def puzzle_at(self, request: Request, index: int, limits: Limits) -> Puzzle | None:
        named = request.game, request.grade, request.length, request.seed, index, request.start
        stream, length = request.stream("duel", VERSION, *named), request.length or 0
        for position in self.candidates(self.opening(request, stream.next()), length, stream, limits):
            try:
                if puzzle := self._as_puzzle(position, request, index, limits):
                    return puzzle
            except LimitReachedError as error:
                if error.limit != "size":
                    raise
        return None

    def _as_puzzle(self, position: Duel, request: Request, index: int, limits: Limits) -> Puzzle | None:
        length, kings = request.length or 0, not position.WON_ON_SCORE
        prover, plies = self.prover(position, length, limits), plies_of(position, length)
        if len(prover.moves()) < _FEWEST_CHOICES:
            return None
        if kings:
            value, gain = 1, None
            if next((each for each in range(1, plies + 1, 2) if prover.wins_within(each)), None) != plies:
                return None
        else:
            value = [prover.value(each) for each in range(2, plies + 1, 2)][-1]
            if (gain := value - position.lead_of(position.mover)) <= 0:
                return None
        best = list(islice(prover.moves_reaching(value, plies), 2))
        if len(best) != 1 or not self._fits(position, best[0], request.grade):
            return None
        line = prover.line(value, plies, kings)
        return _puzzle(position, line, gain, request, index)

    def _fits(self, position: Duel, move: Step, grade: str) -> bool:
        wanted = self.STANDARDS[grade].obvious
        return wanted is None or wanted == self.is_obvious(position, move)

    def check(self, claimed: Any, limits: Limits, report: Verification) -> None:
        position, line = claimed.position, line_in(claimed.to_json(), claimed.position)
        gain = (claimed.gain or 0) if position.WON_ON_SCORE else None
        for problem in false_claims(
            claimed, _puzzle(position, claimed.moves, gain, claimed.request, claimed.index)
        ):
            raise RecordError(problem)
        if not line:
            raise RecordError(say("generators.no_moves"))
        plies = plies_of(position, claimed.length)
        best_play = best_play_proof(position, claimed.length, claimed.gain, line)
        value = 1 if claimed.gain is None else position.lead_of(position.mover) + claimed.gain

        def proof(prover: Prover) -> None:
            best_play(prover)
            for move in islice(prover.moves_reaching(value, plies), 2):
                if move != line[0]:
                    raise RecordError(say("generators.second_move", move=position.describe(move)))

        prove(position, position.mover, plies, proof, limits, report)
        if not self._fits(position, line[0], claimed.grade):
            key = "generators.obvious" if self.STANDARDS[claimed.grade].obvious else "generators.hidden"
            raise RecordError(say(key, grade=claimed.grade))


def _puzzle(position: Duel, line: tuple[Step, ...], gain: int | None, request: Request, index: int) -> Puzzle:
    claims = {"wins_in": request.length} if gain is None else {"gain": gain}
    choices = {"first_moves": len(list(position.legal_moves())), "winning_first_moves": 1}
    return Puzzle.made_for(request, index, position=position, moves=line, **claims, **choices)


def _appeal(position: Duel, move: Step, gain: int) -> tuple[int, int]:
    """To a casual player: what gains most, or else comes nearest to the enemy king."""
    if move.source is None or move.target is None or position.board[move.source][0].down:
        return gain, -SIDE
    kings = (cell for cell in position.cells_of(1 - position.mover) if position.board[cell][0].down)
    return gain, -min((_distance(move.target, king) for king in kings), default=0)


def _distance(cell: Cell, other: Cell) -> int:
    return max(abs(cell // SIDE - other // SIDE), abs(cell % SIDE - other % SIDE))


def _gain(position: Duel, move: Step) -> int:
    return position.play(move).lead_of(position.mover) - position.lead_of(position.mover)


def _winning(position: Duel) -> Step | None:
    return next((m for m in position.legal_moves() if position.mover in position.play(m).winners), None)


def _exposes(position: Duel, move: Step) -> bool:
    return (after := position.play(move)).mover in after.winners or _winning(after) is not None


def _thinned(position: Duel, centre: Cell, most: int, stream: Stream) -> Duel:
    """Less some cards that lie far from the play, as far as the game goes on without them."""
    for cell in sorted(position.stacks, key=lambda cell: stream.below(3) - _distance(cell, centre)):
        if len(position.stacks) > most:
            with suppress(PositionError):
                stacks = {other: stack for other, stack in position.stacks.items() if other != cell}
                fewer = position.from_stacks(SIDE, SIDE, stacks, {}, position.options)
                position = fewer if fewer.outcome == "playing" else position
    return position.view()


# --- Games 1, 4, 18 and 48. Their kernel sees deeper, so no card needs to be taken off the board.

_MOST_IN_GAME_48 = {1: 26, 2: 22, 3: 16, 4: 12}  # by length. A fuller board is too much to see through.
_TRIES_A_GAME = 4


class _ArmyRecipe(DuelRecipe):
    def prover(self, position: Duel, length: int, limits: Limits) -> KernelProver:
        # Most searches are tiny, and fresh memory would cost more than they do.
        return KernelProver(position, position.mover, limits, slots=16**length)


class KingsRecipe(_ArmyRecipe):
    STANDARDS = by_grade(
        Standard(2, shorter=1), Standard(3, True), Standard(3, False), *map(Standard, (4, 5))
    )

    def is_obvious(self, position: Duel, move: Step) -> bool:
        """Whether it removes a card or threatens the king."""
        prospects = DuelBoard(position, position.mover).prospects()
        return any(each.gain > 0 or each.threatens for each in prospects if each.move == move)

    def candidates(self, opening: Duel, length: int, stream: Stream, limits: Limits) -> Iterator[Duel]:
        """A deep search is slow, so it is spent only where the same side later won faster with each move."""
        played: list[Duel] = []
        for position in _casual_game(opening, stream):
            played.append(position)
            # The position itself must be a win within 3, the one a move earlier within 4, and so on.
            run = played[::-2][: max(1, length - 2)]
            if len(run) >= length - 2 and all(
                self.prover(later, moves, limits).wins_within(plies_of(later, moves))
                for moves, later in enumerate(run[:-1], 3)
            ):
                yield run[-1]


class StacksRecipe(_ArmyRecipe):
    STANDARDS = by_grade(Standard(1), Standard(2, True), *(Standard(length, False) for length in (2, 3, 4)))

    def is_obvious(self, position: Duel, move: Step) -> bool:
        """Whether no move gains more at once."""
        gains = {each.move: each.gain for each in DuelBoard(position, position.mover).prospects()}
        return gains[move] == max(gains.values())

    def candidates(self, opening: Duel, length: int, stream: Stream, limits: Limits) -> Iterator[Duel]:
        skipped = Stream(stream.next()).below(4)
        thinned = (
            each for each in _casual_game(opening, stream) if len(each.stacks) <= _MOST_IN_GAME_48[length]
        )
        return islice(thinned, skipped, skipped + _TRIES_A_GAME)


def _casual_game(position: Duel, stream: Stream) -> Iterator[Duel]:
    """What shows after each turn, without its history: a puzzle must be whole in its code.

    Each player guards the king against capture, looks at three moves, and plays the most appealing.
    """
    for _ in range(_MOST_TURNS):
        prospects = DuelBoard(position).prospects()
        if not prospects or any(prospect.wins for prospect in prospects):
            return
        safe = [prospect for prospect in prospects if not prospect.exposes] or prospects
        glanced = [stream.pick(safe) for _ in range(_GLANCES)]
        keenest = max(glanced, key=lambda each: _appeal(position, each.move, each.gain))
        position = replace(position.play(keenest.move), quiet=0, earlier=())
        yield position.view()
