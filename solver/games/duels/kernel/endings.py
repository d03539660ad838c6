"""How games end, for the kernels."""

from solver.games.duels.kernel.board import QUIET_TURNS, STACKS
from solver.games.duels.kernel.moves import reach
from solver.kernels.bits import first, size, without_first
from solver.kernels.deal import Read
from solver.kernels.jit import kernel


@kernel
def kings_of(board: Read, side: int) -> int:
    """The side's face-down cards, but for one that is known to be a decoy."""
    return int(board.side[side] & board.down & ~board.decoys)


@kernel
def has_lost(deal: Read, board: Read, side: int) -> bool:
    return bool(size(kings_of(board, side)) < deal.kings_needed[side])


@kernel
def attacks_king(deal: Read, board: Read, side: int) -> bool:
    """Whether `side` would win at once if it were to move."""
    kings = kings_of(board, 1 - side)
    if size(kings) > deal.kings_needed[1 - side]:
        return False
    hunters = board.side[side] if deal.kings_capture else board.side[side] & ~board.down
    while kings:
        if reach(deal, board, first(kings)) & hunters:
            return True
        kings = without_first(kings)
    return False


@kernel
def is_settled(deal: Read, board: Read) -> bool:
    """Game 48: no top card could land on an enemy, wherever it stood."""
    south, north = board.side[0], board.side[1]
    for suit in range(4):
        cards = board.suit[suit]
        landings = cards | deal.cells_of_suit[suit]
        if (south & cards and north & landings) or (north & cards and south & landings):
            return False
    shared = 0
    for value in range(1, 9):
        if south & board.value[value] and north & board.value[value]:
            shared += 1
    return shared == 0


@kernel
def times_seen(board: Read, before_ply: int) -> int:
    """How often this position stood before that ply, since a card was last removed or covered."""
    now = board.earlier + board.ply
    times = 0
    for index in range(now - 2, now - board.span[board.ply] - 1, -2):
        if index < board.earlier + before_ply and board.seen[index] == board.seen[now]:
            times += 1
    return times


@kernel
def is_stalled(board: Read) -> bool:
    return bool(board.quiet[board.ply] >= QUIET_TURNS or times_seen(board, board.ply) >= 2)


@kernel
def is_over(deal: Read, board: Read) -> bool:
    if deal.kind == STACKS:
        return is_settled(deal, board) or is_stalled(board)
    return has_lost(deal, board, board.mover) or has_lost(deal, board, 1 - board.mover) or is_stalled(board)
