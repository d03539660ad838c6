"""What Python calls: the chances of some states of one deal, and games of a quick player from one.

A root is a row of four masks: the astray cards, the filled cells, the light homes of the cards in the
stock, and the card that has been lifted and has yet to land, which still counts as astray.
"""

from solver.games.game52.blind.count import (
    OPEN,
    Table,
    chance_at,
    draw,
    may_be_drawn,
    open_choices,
    plain_chance,
)
from solver.games.game52.kernel.steps import next_step, set_start, start_game
from solver.kernels.bits import first, int64, size, without_first
from solver.kernels.chance import STREAM, random_below
from solver.kernels.deal import WON, Fields, Written, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.numbering import clear_numbering

FIELDS: Fields = {"games": [*words("played wins"), ("stream", STREAM)]}


@entry
def count(memory: Record, table: Table, roots: Array, chances: Array, horizon: int) -> int:
    """WON means done."""
    _start(memory, table)
    memory.tree.horizon = horizon
    for row in range(len(roots)):
        is_lifted = _set_root(memory.deal, memory.frames, roots[row])
        chances[row] = (
            _best_step(memory, table, int64(0)) if is_lifted else chance_at(memory, table, int64(0))
        )
    return int64(memory.tree.status)


@entry
def play(memory: Record, table: Table, root: Array, most: int, seed: int) -> int:
    """Play up to `most` games, each step by the best guess. Those that ended count, whatever the status."""
    tree, games = memory.tree, memory.games
    _start(memory, table)
    games.played = games.wins = tree.horizon = 0
    games.stream.state = seed
    while games.played < most:
        is_won = _play_one(memory, table, root)
        if tree.status != WON:
            break
        games.played += 1
        games.wins += is_won
    return int64(tree.status)


@kernel
def _play_one(memory: Record, table: Table, root: Array) -> bool:
    deal, frames, k = memory.deal, memory.frames, int64(0)
    if _set_root(deal, frames, root):
        _best_step(memory, table, k)
        k += 1
    while plain_chance(deal, frames, memory.matching, k) == OPEN:
        if not open_choices(deal, frames, k):
            cards = may_be_drawn(deal, frames, k)
            if not cards:
                return False
            skipped = random_below(memory.games.stream, size(cards))
            while skipped:
                cards, skipped = without_first(cards), skipped - 1
            draw(deal, frames, k, first(cards))
        _best_step(memory, table, k)
        k += 1
    return plain_chance(deal, frames, memory.matching, k) == 1


@kernel
def _start(memory: Record, table: Table) -> None:
    deal = memory.deal
    clear_numbering(memory.lister, memory.budget, table[1])
    start_game(deal, memory.frames)
    deal.may_lift, deal.last_light = deal.on_board, 0  # no card is known to be the last
    memory.frames.light_only = deal.chain and not deal.ends_with_stock
    memory.matching.matched, memory.tree.status = 0, WON


@kernel
def _set_root(deal: Written, frames: Written, root: Array) -> bool:
    """Fill frame 0. If a card has been lifted, open the frame for its landing, and say so."""
    deal.to_come[0] = root[2]
    set_start(deal, frames, root[0], root[1], int64(0))
    frames.landed[0] = frames.choices[0] = root[3]
    frames.targets[0] = frames.from_stock[0] = 0
    return bool(root[3])


@kernel
def _best_step(memory: Record, table: Table, k: int) -> float:
    """The best chance among the steps of an open frame, whose state is left in the next."""
    frames = memory.frames
    best, astray, filled, hand, landed = OPEN, 0, 0, 0, 0
    while best < 1 and next_step(memory.deal, frames, k):
        chance = chance_at(memory, table, k + 1)
        if chance > best:
            best, astray, filled = chance, frames.astray[k + 1], frames.filled[k + 1]
            hand, landed = frames.hand[k + 1], frames.landed[k + 1]
    frames.astray[k + 1], frames.filled[k + 1] = astray, filled
    frames.hand[k + 1], frames.landed[k + 1] = hand, landed
    return best
