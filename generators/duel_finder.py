"""Finding the puzzle in one game. Only proved facts decide, so a faster search finds the same puzzles."""

from collections.abc import Iterator
from itertools import islice

from generators.duel_play import casual_game
from generators.duel_puzzle import DuelPuzzle
from generators.duel_request import DuelRequest
from puzzles.games.duel import Duel, Step
from puzzles.seeds import Stream
from solver.games.duels.kernel.workspace import DuelBoard
from solver.games.duels.proofs import KernelProver, plies_of
from solver.limits import Limits

FEWEST_CHOICES = 4
# Game 48: by length, the most stacks that a puzzle may have. A fuller board is too much to see through.
_MOST_STACKS = {1: 26, 2: 22, 3: 16, 4: 12}
_TRIES_A_GAME = 4


def puzzle_at(request: DuelRequest, index: int, limits: Limits) -> DuelPuzzle | None:
    stream = request.stream(index)
    opening = request.opening(stream.next())
    game = (position.view() for position in casual_game(opening, stream))
    if opening.WON_ON_SCORE:
        candidates = _thinned_boards(game, request.length, Stream(stream.next()))
    else:
        candidates = _near_a_win(game, request.length, limits)
    for position in candidates:
        if puzzle := _as_puzzle(position, request, index, limits):
            return puzzle
    return None


def is_obvious(position: Duel, move: Step) -> bool:
    """Whether it removes a card or threatens the king; in game 48, whether no move gains more at once."""
    prospects = DuelBoard(position, position.mover).prospects()
    prospect = next(prospect for prospect in prospects if prospect.move == move)
    if position.WON_ON_SCORE:
        return prospect.gain == max(other.gain for other in prospects)
    return prospect.gain > 0 or prospect.threatens


def _prover(position: Duel, length: int, limits: Limits) -> KernelProver:
    # Most searches are tiny, and fresh memory would cost more than they do.
    return KernelProver(position, position.mover, limits, slots=16**length)


def _thinned_boards(game: Iterator[Duel], length: int, stream: Stream) -> Iterator[Duel]:
    thinned = (position for position in game if len(position.stacks) <= _MOST_STACKS[length])
    skipped = stream.below(4)
    return islice(thinned, skipped, skipped + _TRIES_A_GAME)


def _near_a_win(game: Iterator[Duel], length: int, limits: Limits) -> Iterator[Duel]:
    """A deep search is dear, so it is spent only where the same side later won faster with each move."""
    played: list[Duel] = []
    for position in game:
        played.append(position)
        # The position itself must be a win within 3, the one a move earlier within 4, and so on.
        run = played[::-2][: max(1, length - 2)]
        if len(run) >= length - 2 and all(
            _prover(later, moves, limits).wins_within(plies_of(later, moves))
            for moves, later in enumerate(run[:-1], 3)
        ):
            yield run[-1]


def _as_puzzle(position: Duel, request: DuelRequest, index: int, limits: Limits) -> DuelPuzzle | None:
    prover, kings = _prover(position, request.length, limits), not position.WON_ON_SCORE
    plies, choices = plies_of(position, request.length), len(prover.moves())
    if choices < FEWEST_CHOICES:
        return None
    if kings:
        value, gain = 1, None
        if next((each for each in range(1, plies + 1, 2) if prover.wins_within(each)), None) != plies:
            return None
    else:
        value = [prover.value(each) for each in range(2, plies + 1, 2)][-1]
        gain = value - position.lead_of(position.mover)
        if gain <= 0:
            return None
    best = list(islice(prover.moves_reaching(value, plies), 2))
    if len(best) != 1 or request.standard.obvious not in (None, is_obvious(position, best[0])):
        return None
    return DuelPuzzle(position, prover.line(value, plies, kings), gain, choices, request, index)
