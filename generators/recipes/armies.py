"""The puzzles of games 1, 4, 18 and 48, whose kernel sees deeper and needs no card taken off the board.

Only proved facts decide, so a faster search finds the same puzzles.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from generators.recipes import by_grade
from generators.recipes.duel import GLANCES, MOST_TURNS, DuelRecipe, Standard, appeal
from puzzles.games.duels.referee import Duel, Step
from puzzles.seeds import Stream
from solver.games.duels.proofs import KernelProver, plies_of
from solver.games.duels.workspace import DuelBoard
from solver.limits import Limits

_MOST_STACKS = {1: 26, 2: 22, 3: 16, 4: 12}  # by length. A fuller board is too much to see through.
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
        """A deep search is dear, so it is spent only where the same side later won faster with each move."""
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
        thinned = (each for each in _casual_game(opening, stream) if len(each.stacks) <= _MOST_STACKS[length])
        return islice(thinned, skipped, skipped + _TRIES_A_GAME)


def _casual_game(position: Duel, stream: Stream) -> Iterator[Duel]:
    """What shows after each turn, without its history: a puzzle must be whole in its code.

    Each player guards the king against capture, looks at three moves, and plays the most appealing.
    """
    for _ in range(MOST_TURNS):
        prospects = DuelBoard(position).prospects()
        if not prospects or any(prospect.wins for prospect in prospects):
            return
        safe = [prospect for prospect in prospects if not prospect.exposes] or prospects
        glanced = [stream.pick(safe) for _ in range(GLANCES)]
        keenest = max(glanced, key=lambda each: appeal(position, each.move, each.gain))
        position = replace(position.play(keenest.move), quiet=0, earlier=())
        yield position.view()
