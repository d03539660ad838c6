"""What can be forced in a game for two, proved by the kernel or by the referee alone."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from puzzles.board import Cell
from puzzles.cards import Card
from puzzles.games.duels.armies import KingGame
from puzzles.games.duels.capture import Game1, Game4
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.referee import Duel, Step
from puzzles.position import rules_of
from puzzles.seeds import Stream
from solver.backend import Ability
from solver.games.duels.search import INFINITY, SLOT_BYTES, exact_value, new_table
from solver.games.duels.workspace import DuelBoard
from solver.kernels.deal import STOPPED
from solver.limits import WORK_PER_SECOND, LimitReachedError, Limits

# --- Naming unknown kings and decoys, which the referee must know before it lets one be captured.

_DECOY_SUITS = {"1": "GY", "2": "YG"}  # by deck: south's and north's


def unknown_pair(position: Duel, side: int) -> list[Cell]:
    """The side's two face-down cards, if it is not known which is its king."""
    if not isinstance(position, KingGame) or position.decoys != "yes":
        return []
    cells = [cell for cell in position.cells_of(side) if position.board[cell][0].card is None]
    return cells if len(cells) == 2 else []


def with_decoy_on(position: Duel, side: int, decoy: Cell) -> Duel:
    assert isinstance(position, KingGame)
    king, board = position.king_of(side), list(position.board)
    for cell in unknown_pair(position, side):
        card = Card(1, _DECOY_SUITS[position.rules["deck"]][side], king.zero) if cell == decoy else king
        board[cell] = (board[cell][0]._replace(card=card),)
    return replace(position, board=tuple(board))


def every_case(position: Duel) -> list[Duel]:
    """The positions that this one may turn out to be."""
    cases = [position]
    for side in (0, 1):
        if pair := unknown_pair(position, side):
            cases = [with_decoy_on(case, side, cell) for case in cases for cell in pair]
    return cases


def hardest_case(position: Duel, line: Iterable[Step]) -> Duel:
    """The case in which the first unknown card that the mover captures on this line is the decoy."""
    defender = 1 - position.mover
    started_on = {cell: cell for cell in unknown_pair(position, defender)}
    for source, target, _ in line:
        if target is not None and target in started_on:
            return with_decoy_on(position, defender, started_on[target])
        if source is not None and target is not None and source in started_on:
            started_on[target] = started_on.pop(source)
    return position


# --- The questions of a proof. They are written once, for both provers.

MOST_MOVES = 50  # of one side, in a proof


class Prover(ABC):
    """A place in a game, from which moves are tried. A ply is one move of either side."""

    name: str

    def __init__(self, attacker: int, limits: Limits) -> None:
        self.attacker, self.limits = attacker, limits

    @property
    @abstractmethod
    def nodes(self) -> int: ...

    @property
    @abstractmethod
    def mover(self) -> int: ...

    @abstractmethod
    def moves(self) -> list[Step]:
        """The legal moves, by source and then by target."""

    @abstractmethod
    def play(self, move: Step) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def value(self, plies: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        """The mover's value, as `exact_value` defines it. Outside the window it is only a bound."""

    @contextmanager
    def after(self, move: Step) -> Iterator[None]:
        self.play(move)
        try:
            yield
        finally:
            self.undo()

    def reaches(self, value: int, plies: int) -> bool:
        """Whether the position is worth at least so much to the attacker."""
        if self.mover == self.attacker:
            return self.value(plies, value - 1, value) >= value
        return self.value(plies, -value, 1 - value) <= -value

    def wins_within(self, plies: int) -> bool:
        return plies >= 0 and self.reaches(1, plies)

    def moves_reaching(self, value: int, plies: int) -> Iterator[Step]:
        """The attacker's moves that are worth at least `value`, with `plies` left before the move."""
        for move in self.moves():
            with self.after(move):
                good = self.reaches(value, plies - 1)
            if good:
                yield move

    def is_best_play(self, move: Step, value: int, plies: int, kings: bool) -> bool:
        """Whether `move` keeps a position at its `value`; with kings, a win at exactly its length."""
        attacks = self.mover == self.attacker
        with self.after(move):
            if attacks:
                return self.reaches(value, plies - 1)
            if not kings:
                return not self.reaches(value + 1, plies - 1)
            if not self.wins_within(plies - 3):
                return True
        # Where a player's own move can lose the game, every defence may lose early, and then any will do.
        return self.wins_within(plies - 1)

    def line(self, value: int, plies: int, kings: bool) -> tuple[Step, ...]:
        """Best play by both sides. Of equal moves it takes the first, so that any prover gives the same."""
        line: list[Step] = []
        try:
            while (left := plies - len(line)) and (moves := self.moves()):
                move = next(move for move in moves if self.is_best_play(move, value, left, kings))
                self.play(move)
                line.append(move)
        finally:
            for _ in line:
                self.undo()
        return tuple(line)


class Proving(Ability):
    """The ability of every game for two to prove what can be forced."""

    NAME = "proving"
    prover: "type[KernelProver | RefereeProver]"


class KernelProver(Prover):
    name = "alpha-beta"

    def __init__(self, position: Duel, attacker: int, limits: Limits, slots: int = 1 << 21) -> None:
        super().__init__(attacker, limits)
        self.workspace = DuelBoard(position, attacker)
        self._work = 0  # of all its searches together
        self._table = new_table(min(slots, int(limits.megabytes * 2**20) // SLOT_BYTES))

    @property
    def nodes(self) -> int:
        return self.workspace.nodes

    @property
    def mover(self) -> int:
        return self.workspace.mover

    def moves(self) -> list[Step]:
        return [prospect.move for prospect in self.workspace.prospects()]

    def play(self, move: Step) -> None:
        self.workspace.play(move)

    def undo(self) -> None:
        self.workspace.undo()

    def value(self, plies: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        limits = replace(self.limits, work=self.limits.work - self._work)
        if not limits.remaining:
            raise LimitReachedError("time")
        status = self.workspace.run(exact_value, self._table, plies, alpha, beta, limits=limits)
        self._work += int(self.workspace.budget["work"])
        if status == STOPPED:
            raise LimitReachedError(limits.reached)
        return int(self.workspace.found["answer"])


def plies_of(position: Duel, moves: int) -> int:
    """A win ends on the winner's move. In a game won on score the defence has the last word."""
    return 2 * moves if position.WON_ON_SCORE else 2 * moves - 1


# --- The same proofs by the referee alone: slow, but with nothing in common with the kernels.
#
# A game with no kernel gets its players here too.

_WORK_PER_MOVE = WORK_PER_SECOND // 5000

Cases = list[Duel]  # what the position may be. They all look alike, so they have the same moves.


class RefereeProver(Prover):
    """With a `budget`, it gives up at the "size" limit once it has played so many moves."""

    name = "referee"

    def __init__(self, position: Duel, attacker: int, limits: Limits, budget: float = math.inf) -> None:
        super().__init__(attacker, limits)
        self._path = [every_case(position)]
        self._only_kings_decide = rules_of(type(position)) in (Game1, Game4, Game18)
        self._budget, self._played = budget, 0

    @property
    def nodes(self) -> int:
        return self._played

    @property
    def mover(self) -> int:
        return self._path[-1][0].mover

    def moves(self) -> list[Step]:
        return sorted(self._path[-1][0].legal_moves())

    def play(self, move: Step) -> None:
        self._path.append(self._after(self._path[-1], move))

    def undo(self) -> None:
        self._path.pop()

    def value(self, plies: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        cases = self._path[-1]
        if cases[0].WON_ON_SCORE:
            return self._lead(cases[0], plies, alpha, beta)
        return self._wins(cases, plies) * (1 if self.mover == self.attacker else -1)

    def _after(self, cases: Cases, move: Step) -> Cases:
        """A case that the attacker has won is dropped while others go on."""
        self._played += len(cases)
        if self._played > self._budget:
            raise LimitReachedError("size")
        if self._played * _WORK_PER_MOVE > self.limits.work or not self.limits.remaining:
            raise LimitReachedError(self.limits.reached)
        played = [case.play(move) for case in cases]
        return [case for case in played if case.winners != (self.attacker,)] or played

    def _wins(self, cases: Cases, plies: int) -> bool:
        if any(case.outcome != "playing" for case in cases):
            return all(case.winners == (self.attacker,) for case in cases)
        if plies <= 0:
            return False
        position = cases[0]
        moves = list(position.legal_moves())
        if plies == 1 and self._only_kings_decide:  # only a step onto a face-down card can win
            cells = {cell for cell, stack in position.stacks.items() if stack[0].down}
            moves = [move for move in moves if move.target in cells]
            if not moves:
                return False
        outcomes = (self._wins(self._after(cases, move), plies - 1) for move in moves)
        return any(outcomes) if position.mover == self.attacker else all(outcomes)

    def _lead(self, position: Duel, plies: int, alpha: int, beta: int) -> int:
        if plies <= 0 or position.outcome != "playing":
            return position.lead_of(position.mover)
        best = -INFINITY
        for move in position.legal_moves():
            (after,) = self._after([position], move)
            best = max(best, -self._lead(after, plies - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best


def greedy_player(position: Duel, seed: int) -> Step:
    """A win if there is one, and else the best score at once. The seed breaks ties."""
    known = every_case(position)[0]
    return max(
        Stream(seed).shuffled(list(known.legal_moves())),
        key=lambda move: _worth(known.play(move), known.mover),
    )


def careful_player(position: Duel, seed: int) -> Step:
    """The move whose worst answer is least bad."""

    def after_answer(move: Step) -> tuple[int, int]:
        after = every_case(position)[0].play(move)
        return min(
            _worth(end, position.mover) for end in [after.play(m) for m in after.legal_moves()] or [after]
        )

    return max(Stream(seed).shuffled(list(position.legal_moves())), key=after_answer)


def _worth(position: Duel, side: int) -> tuple[int, int]:
    return (side in position.winners) - (1 - side in position.winners), position.lead_of(side)
