"""How games end, for the kernels."""

from solver.games.duels.kernel.board import QUIET_TURNS, STACKS
from solver.games.duels.kernel.moves import reach
from solver.kernels.bits import first, size, without_first
from solver.kernels.jit import Record, kernel


@kernel
def kings_of(deal: Record, side: int) -> int:
    """The side's face-down cards, but for one that is known to be a decoy."""
    return int(deal.side[side] & deal.down & ~deal.decoys)


@kernel
def has_lost(deal: Record, side: int) -> bool:
    return bool(size(kings_of(deal, side)) < deal.kings_needed[side])


@kernel
def attacks_king(deal: Record, side: int) -> bool:
    """Whether `side` would win at once if it were to move."""
    kings = kings_of(deal, 1 - side)
    if size(kings) > deal.kings_needed[1 - side]:
        return False
    hunters = deal.side[side] if deal.kings_capture else deal.side[side] & ~deal.down
    while kings:
        if reach(deal, first(kings)) & hunters:
            return True
        kings = without_first(kings)
    return False


@kernel
def is_settled(deal: Record) -> bool:
    """Game 48: no top card could land on an enemy, wherever it stood."""
    south, north = deal.side[0], deal.side[1]
    for suit in range(4):
        cards = deal.suit[suit]
        landings = cards | deal.cells_of_suit[suit]
        if (south & cards and north & landings) or (north & cards and south & landings):
            return False
    shared = 0
    for value in range(1, 9):
        if south & deal.value[value] and north & deal.value[value]:
            shared += 1
    return shared == 0


@kernel
def times_seen(deal: Record, before_ply: int) -> int:
    """How often this position stood before that ply, since a card was last removed or covered."""
    now = deal.earlier + deal.ply
    times = 0
    for index in range(now - 2, now - deal.span[deal.ply] - 1, -2):
        if index < deal.earlier + before_ply and deal.seen[index] == deal.seen[now]:
            times += 1
    return times


@kernel
def is_stalled(deal: Record) -> bool:
    return bool(deal.quiet[deal.ply] >= QUIET_TURNS or times_seen(deal, deal.ply) >= 2)


@kernel
def is_over(deal: Record) -> bool:
    if deal.kind == STACKS:
        return is_settled(deal) or is_stalled(deal)
    return has_lost(deal, deal.mover) or has_lost(deal, 1 - deal.mover) or is_stalled(deal)
