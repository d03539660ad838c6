"""The player of game 52 with the stock unseen. It counts the chance of each move, or else guesses it."""

import numpy as np

from solver.games.game52.moves import (
    FRAMES,
    beside,
    doomed_cards,
    next_step,
    open_frame,
    packed,
    set_start,
    start_game,
)
from solver.kernels.bits import (
    EVEN_RANKS,
    Mask,
    bit,
    first,
    first_bit,
    int64,
    shift_down,
    size,
    without_first,
)
from solver.kernels.chance import STREAM, shuffle
from solver.kernels.deal import FULL, STOPPED, WON, Fields, Read, Written, must_stop, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.table import NO_ROOM, clear_numbering, number_of

# --- A guess at the chance in a state that counting does not show lost. It serves only to rank moves.
#
# A win pairs each astray card with a lifter of its own, and a player who cannot see the stock does best
# where many pairings are left. So the guess is their number, with a discount for each lifter that is at risk
# of being *spoilt*, as in `moves.py`. The discount was fitted to wins of full deals, and is not delicate.

_AT_RISK = 0.42
_CARD_UNDER_CHAIN = 0.25  # No cell is spoilt there, and only time is short.
_SCALE = 1e-18  # A guess stays far below 1, which is a proof.
_MOST_FRONTS = 512

# A *front* is the set of lifters that the cards so far have used, among those that a later card could use.
# They lie within 16 cells, by which `place` finds a front's row.
GUESS_FIELDS: Fields = {
    "fronts": [
        *words("used", 2, _MOST_FRONTS),
        ("ways", np.float64, (2, _MOST_FRONTS)),
        ("place", np.int16, 1 << 16),
    ]
}


@kernel
def guess(deal: Read, fronts: Written, budget: Written, astray: Mask, live: Mask) -> float:
    """It pairs the cards in order of cell. It only adds and multiplies, which round alike on all machines."""
    at_risk = 0 if deal.chain else _lifters_at_risk(deal, astray, live)
    old, count = 0, 1
    fronts.used[old, 0], fronts.ways[old, 0] = 0, _SCALE
    while astray:
        card, astray = first(astray), without_first(astray)
        # A card that is lifted from its own light home cannot spoil that.
        discounted = at_risk & ~deal.homes[deal.face[card]]
        new, found = 1 - old, 0
        for front in range(count):
            lifters = beside(bit(card)) & live & ~fronts.used[old, front]
            while lifters:
                used = (fronts.used[old, front] | first_bit(lifters)) & beside(astray)
                window = shift_down(used, max(0, card - 7))
                row = int64(fronts.place[window])
                if row >= found or fronts.used[new, row] != used:
                    row = fronts.place[window] = found
                    fronts.used[new, row], fronts.ways[new, row] = used, 0
                    found += 1
                weight = (
                    _CARD_UNDER_CHAIN if deal.chain else _AT_RISK if first_bit(lifters) & discounted else 1
                )
                fronts.ways[new, row] += fronts.ways[old, front] * weight
                lifters = without_first(lifters)
        budget.work += 4 * count
        old, count = new, found
    return float(fronts.ways[old, 0]) if count else 0.0


@kernel
def _lifters_at_risk(deal: Read, astray: Mask, live: Mask) -> Mask:
    """The live cells on which an astray card would have to land, because its dark home is taken."""
    at_risk = 0
    while live:
        face = deal.owner[first(live)]
        if deal.astray_cell[face] & astray and deal.homes[face] & astray:
            at_risk |= first_bit(live)
        live = without_first(live)
    return at_risk


# --- The chance of best play: the best over the player's steps, and the mean over the possible draws.
#
# The steps are those of `moves.py`. Here `deal.to_come` follows the path, as each draw is chosen.
#
# A game is won once no card is astray; under `end=stock`, if that comes before the last draw. So all that
# matters is which cards are astray, and the *live* cells: the empty light cells beside them that can lift.
# A card whose light home is not live changes neither, wherever it goes. It is never played from the hand,
# and it is drawn only where it passes time: under `end=stock`, or on the way to a card of the stock that is
# named. The other card of a live cell is astray, in the stock or on its dark home, which the key tells apart.

OPEN = -1.0  # as a chance: it is not known yet
_NOT_KEPT = -2  # as the number of a state
SAW_A_WIN = -1  # as a status

COUNT_FIELDS: Fields = {
    "deal": [
        *words("owner", 64),  # by cell: the face whose home it is
        # By the cards left in the stock: the light home of the top one if it is named, and those of all such.
        *words("named named_below", 33),
        *words("any_win"),  # whether to give up at the first win, in any order of the stock
    ],
    "tree": [
        *words("guessing status"),
        # By frame: the state's number, and the cards yet to try, by their light homes. Of these, the
        # `stand_in` is drawn for `passes` cards that only pass time. The one being tried has `weight`.
        *words("number to_draw stand_in passes weight weights", FRAMES),
        *[(name, np.float64, FRAMES) for name in ("best", "total")],
    ],
}

Memo = tuple[Array, Array, Array]  # the states and their index, from `new_numbering`, and their chances


@kernel
def chance_at(memory: Record, table: Memo, root: int) -> float:
    """The chance in frame `root`. It means nothing unless `tree.status` stays WON."""
    deal, frames, tree = memory.deal, memory.frames, memory.tree
    k, is_new = root, True
    while tree.status == WON:
        if is_new:
            chance = _enter(memory, table, k)
            if chance == 1 and deal.any_win:
                tree.status = SAW_A_WIN
        elif tree.best[k] < 1 and next_step(deal, frames, k):
            k, is_new = k + 1, True
            continue
        else:
            chance = _next_draw(deal, frames, tree, k)
            if chance != OPEN and tree.number[k] != _NOT_KEPT:
                table[2][tree.number[k]] = chance
        is_new = False
        if chance != OPEN:
            if k == root:
                return chance
            k -= 1
            tree.best[k] = max(tree.best[k], chance)
    return 0.0


@kernel
def _enter(memory: Record, table: Memo, k: int) -> float:
    """The chance in a new frame, if that needs no search. Otherwise open the frame."""
    deal, frames, tree, budget = memory.deal, memory.frames, memory.tree, memory.budget
    budget.work += 50
    if must_stop(budget):
        tree.status = STOPPED
    tree.number[k] = _NOT_KEPT
    if deal.chain or not frames.landed[k]:  # a single lift is quicker to try than to look up
        chance = plain_chance(deal, frames, memory.matching, k)
        if chance != OPEN:
            return chance
        if tree.guessing:
            live = live_cells(deal, frames, k) | frames.landed[k]
            return guess(deal, memory.fronts, budget, frames.astray[k], live)
        a, b = _key(deal, frames, k)
        known = budget.nodes
        tree.number[k] = number = number_of(budget, table[0], table[1], a, b)
        if number == NO_ROOM:
            tree.status = FULL
        elif number < known:
            return float(table[2][number])
    tree.best[k] = tree.total[k] = tree.weights[k] = tree.to_draw[k] = 0
    tree.weight[k] = 1
    if open_choices(deal, frames, k):
        return OPEN
    tree.weight[k] = 0
    _list_draws(deal, frames, tree, k)
    return _next_draw(deal, frames, tree, k)


@kernel
def plain_chance(deal: Read, frames: Read, matching: Written, k: int) -> float:
    """1 if the game is won, 0 if counting shows it lost, and otherwise OPEN."""
    astray, undrawn = frames.astray[k], deal.to_come[frames.drawn[k]]
    if deal.ends_with_stock and not undrawn:
        return 0.0 if astray or frames.hand[k] else 1.0
    if not astray:
        return 1.0
    if not deal.chain:
        # A turn lifts one card, and under `end=stock` the last turn of a win lifts none.
        held = held_lights(deal, frames, k)
        turns = size(undrawn) + size(held) + size(frames.landed[k]) - deal.ends_with_stock
        if size(astray) > min(turns, size(live_cells(deal, frames, k) | frames.landed[k])):
            return 0.0
    return 0.0 if doomed_cards(deal, frames, matching, k) else OPEN


@kernel
def held_lights(deal: Read, frames: Read, k: int) -> Mask:
    """The live cells with a card in hand. Only a position that was written so has any."""
    held, cells = 0, deal.held_lights & beside(frames.astray[k]) & ~frames.filled[k]
    while cells:
        if frames.hand[k] & bit(deal.owner[first(cells)]):
            held |= first_bit(cells)
        cells = without_first(cells)
    return held


@kernel
def live_cells(deal: Read, frames: Read, k: int) -> Mask:
    supplied = deal.on_board if deal.chain else deal.to_come[frames.drawn[k]] | held_lights(deal, frames, k)
    return int64(supplied & beside(frames.astray[k]) & ~frames.filled[k])


@kernel
def _key(deal: Read, frames: Read, k: int) -> tuple[int, int]:
    """Two words that settle the chance."""
    a, b = packed(frames, k)
    if held_lights(deal, frames, k):
        return a, b | 1 << 40  # the whole state, for nothing has been drawn yet
    live, undrawn = live_cells(deal, frames, k), deal.to_come[frames.drawn[k]]
    left = size(undrawn)
    if not deal.named_below[left]:
        undrawn, left = undrawn & live, left * deal.ends_with_stock
    landed = b & 0xFF << 24
    return frames.astray[k] | live, (undrawn | shift_down(undrawn, 8)) & EVEN_RANKS | left << 8 | landed


@kernel
def open_choices(deal: Read, frames: Written, k: int) -> bool:
    """Open a frame for a lift or for a card from the hand, or say that a draw is due."""
    if frames.landed[k]:
        open_frame(deal, frames, k)
        return True
    frames.choices[k] = frames.targets[k] = frames.from_stock[k] = 0
    held = held_lights(deal, frames, k)
    while held:
        frames.choices[k] |= bit(deal.owner[first(held)])
        held = without_first(held)
    return bool(frames.choices[k])


@kernel
def may_be_drawn(deal: Read, frames: Read, k: int) -> Mask:
    undrawn = deal.to_come[frames.drawn[k]]
    return int64(deal.named[size(undrawn)] or undrawn & ~deal.named_below[size(undrawn)])


@kernel
def draw(deal: Written, frames: Written, k: int, home: int) -> None:
    """Open a frame for the card of the stock that has this light home."""
    frames.choices[k], frames.targets[k], frames.from_stock[k] = bit(deal.owner[home]), 0, 1
    deal.to_come[frames.drawn[k] + 1] = deal.to_come[frames.drawn[k]] & ~bit(home)


@kernel
def _list_draws(deal: Read, frames: Read, tree: Written, k: int) -> None:
    cards = may_be_drawn(deal, frames, k)
    tree.stand_in[k] = 0
    if not deal.named_below[size(deal.to_come[frames.drawn[k]])]:
        idle = cards & ~live_cells(deal, frames, k)
        tree.stand_in[k], tree.passes[k] = first_bit(idle) if deal.ends_with_stock else 0, size(idle)
        cards = cards & ~idle | tree.stand_in[k]
    # Under `chain` a win in one order is a win in all: the argument of `search.py` for light homes names
    # no order. That leaves the chances 0 and 1, unless the end of the stock cuts play short.
    tree.to_draw[k] = first_bit(cards) if deal.chain and not deal.ends_with_stock else cards


@kernel
def _next_draw(deal: Written, frames: Written, tree: Written, k: int) -> float:
    """Add up the card that has been tried, and open the frame for the next. After the last, give the mean."""
    tree.total[k] += tree.weight[k] * tree.best[k]
    tree.weights[k] += tree.weight[k]
    cards = tree.to_draw[k]
    if not cards:
        return float(tree.total[k] / max(1, tree.weights[k]))
    tree.to_draw[k], tree.best[k] = without_first(cards), 0
    tree.weight[k] = tree.passes[k] if first_bit(cards) == tree.stand_in[k] else 1
    draw(deal, frames, k, first(cards))
    return OPEN


# --- What Python calls: the chances of some states of one deal, and their fates in shuffled orders.
#
# A root is a row of four masks: the astray cards, the filled cells, the light homes of the cards in the
# stock, and the card that has been lifted and has yet to land, which still counts as astray.

ORDER_FIELDS: Fields = {"orders": [("stream", STREAM), *words("unnamed", 32)]}
PLAYED, SOLVABLE, UNDECIDED, WON_BLIND = range(4)  # the columns of a tally


@entry
def count(memory: Record, table: Memo, roots: Array, chances: Array, guessing: bool) -> int:
    """Write the chance of each root into `chances`. It returns WON when it has finished."""
    _start(memory, table)
    memory.tree.guessing = guessing
    for row in range(len(roots)):
        chances[row] = _root_chance(memory, table, roots[row])
        if not row:
            memory.found.witness = doomed_cards(memory.deal, memory.frames, memory.matching, 0)
    return int64(memory.tree.status)


@entry
def try_orders(memory: Record, table: Memo, roots: Array, places: Array, tally: Array, most: int) -> int:
    """Shuffle the unnamed cards into their `places`, and play each root with the stock seen and unseen.

    `tally` has a row for each root, and one more for the best of them. It counts only finished orders.
    """
    deal, orders, tree = memory.deal, memory.orders, memory.tree
    orders.stream.state = 0
    _start(memory, table)
    tally[:] = 0
    while tally[-1, PLAYED] < most and not must_stop(memory.budget):
        _name_cards(deal, orders, roots[0, 2], places)
        clear_numbering(memory.lister, memory.budget, table[1])
        memory.budget.work += 1000
        solvable = undecided = won = 0
        for row in range(len(roots)):
            tree.status = WON
            if _wins_seen(memory, table, roots[row]) and tree.status == WON:
                solvable |= bit(row)
                won |= bit(row) * wins_blind(memory, table, roots[row])
            elif tree.status != WON:
                undecided |= bit(row)
            if tree.status == STOPPED:
                return STOPPED
        for row in range(len(tally)):
            rows = bit(row) if row < len(roots) else -1
            tally[row, PLAYED] += 1
            tally[row, SOLVABLE] += solvable & rows != 0
            tally[row, UNDECIDED] += undecided & rows != 0 and not solvable & rows
            tally[row, WON_BLIND] += won & rows != 0
    return WON if tally[-1, PLAYED] == most else STOPPED


@kernel
def _name_cards(deal: Written, orders: Written, undrawn: Mask, places: Array) -> None:
    """Give the stock a random order. `places` count from its bottom, and its other cards stay."""
    for place in places:
        deal.named[place] = 0
    unnamed = undrawn
    for place in range(1, size(undrawn) + 1):
        unnamed &= ~deal.named[place]
    for index in range(len(places)):
        orders.unnamed[index], unnamed = first_bit(unnamed), without_first(unnamed)
    shuffle(orders.stream, orders.unnamed, 0, len(places))
    for index in range(len(places)):
        deal.named[places[index]] = orders.unnamed[index]
    for place in range(1, size(undrawn) + 1):
        deal.named_below[place] = deal.named_below[place - 1] | deal.named[place]


@kernel
def _wins_seen(memory: Record, table: Memo, root: Array) -> bool:
    """Whether a player who knows the order wins. Under `end=stock` the last card lifts nothing in a win."""
    deal = memory.deal
    if deal.ends_with_stock and not deal.chain:
        deal.may_lift = deal.on_board & ~deal.named[1] | deal.held_lights
    memory.tree.guessing = False
    chance = _root_chance(memory, table, root)
    deal.may_lift = deal.on_board
    return chance == 1


@kernel
def wins_blind(memory: Record, table: Memo, root: Array) -> bool:
    """Whether the best guess at each step wins. Every card is named, but a guess looks at no name."""
    deal, frames, k = memory.deal, memory.frames, 0
    memory.tree.guessing = True
    if set_root(deal, frames, root):
        _best_step(memory, table, k)
        k += 1
    while plain_chance(deal, frames, memory.matching, k) == OPEN:
        if not open_choices(deal, frames, k):
            card = may_be_drawn(deal, frames, k)
            if not card:
                return False
            draw(deal, frames, k, first(card))
        _best_step(memory, table, k)
        k += 1
    return plain_chance(deal, frames, memory.matching, k) == 1


@kernel
def _root_chance(memory: Record, table: Memo, root: Array) -> float:
    if set_root(memory.deal, memory.frames, root):
        return _best_step(memory, table, 0)
    return chance_at(memory, table, 0)


@kernel
def _start(memory: Record, table: Memo) -> None:
    deal = memory.deal
    clear_numbering(memory.lister, memory.budget, table[1])
    start_game(deal, memory.frames)
    deal.may_lift, deal.last_light = deal.on_board, 0  # no card is known to be the last
    memory.frames.light_only = deal.chain and not deal.ends_with_stock
    memory.matching.matched, memory.tree.status = 0, WON


@kernel
def set_root(deal: Written, frames: Written, root: Array) -> bool:
    """Fill frame 0. If a card has been lifted, open the frame for its landing, and say so."""
    deal.to_come[0] = root[2]
    set_start(deal, frames, root[0], root[1], 0)
    frames.landed[0] = frames.choices[0] = root[3]
    frames.targets[0] = frames.from_stock[0] = 0
    return bool(root[3])


@kernel
def _best_step(memory: Record, table: Memo, k: int) -> float:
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
