"""The compiled search of open game 52, the game's states for A* and counting, and surveys of many deals."""

import numpy as np

from solver.games.game52.moves import (
    LIGHT,
    beside,
    doomed_cards,
    has_no_pairing,
    next_step,
    open_frame,
    packed,
    start_game,
    unpack_to_start,
)
from solver.games.game52.wins import write_win
from solver.kernels.bits import Mask, first, size
from solver.kernels.chance import STREAM
from solver.kernels.deal import (
    LIGHT_FIRST,
    LOST,
    PAIRING,
    STOPPED,
    WON,
    Fields,
    Read,
    Written,
    must_stop,
    words,
)
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.space import add_move, start_page
from solver.kernels.survey import (
    CROWDED,
    DEADLOCK,
    LOADING,
    SEARCH,
    SLICE,
    STRANDED,
    face_bit,
    face_of,
    shuffle_new_deck,
)
from solver.kernels.table import clear_table, known_lost, remember_lost

# --- Depth-first search.


@entry
def search(memory: Record, table: Array) -> int:
    deal, frames, matching, found, budget = (
        memory.deal,
        memory.frames,
        memory.matching,
        memory.found,
        memory.budget,
    )
    budget.nodes = matching.matched = 0
    clear_table(table, deal.techniques)
    start_game(deal, frames)
    k = 0
    found.witness = doomed_cards(deal, frames, matching, k)
    if found.witness or (deal.techniques & PAIRING and has_no_pairing(deal, frames, memory.pairing, budget)):
        return LOST
    # Under `chain` a card loses nothing by always taking its light home. Take any win, and let each light
    # cell lift the card that it lifted there, or any other if that one is gone. By induction along that
    # win each of its cells is still filled, so each of its cards is still lifted, and
    # before the last draw if it was so there.
    frames.light_only = deal.chain and deal.techniques & LIGHT_FIRST
    open_frame(deal, frames, k)
    if not frames.choices[0]:
        found.length = 0
        return LOST if frames.astray[0] or frames.hand[0] else WON
    while k >= 0:
        if not next_step(deal, frames, k):
            if frames.landed[k]:
                a, b = packed(frames, k)
                remember_lost(table, a, b)
            k -= 1
            continue
        budget.work += 20
        if must_stop(budget):
            return STOPPED
        # The search branches at the lifts, so those are the states worth a place in the table.
        if frames.landed[k + 1]:
            a, b = packed(frames, k + 1)
            if known_lost(table, a, b):
                continue
        if doomed_cards(deal, frames, matching, k + 1):
            continue
        k += 1
        budget.nodes += 1
        open_frame(deal, frames, k)
        if not frames.choices[k] and not frames.astray[k] and not frames.hand[k]:
            found.length = k
            return WON
    return LOST


# --- Game 52 as a space of states between turns: see `solver.kernels.space`. DETAIL is `_pairs`.

# `skips_lost` leaves lost turns out of lists of moves, which `chain` makes very long.
SPACE_FIELDS: Fields = {"lister": words("skips_lost")}


@kernel
def start(memory: Record) -> tuple[int, int]:
    frames = memory.frames
    memory.matching.matched = 0
    start_game(memory.deal, frames)
    return packed(frames, 0)


@kernel
def visit(memory: Record, a: int, b: int) -> bool:
    deal, frames = memory.deal, memory.frames
    memory.budget.work += 60
    unpack_to_start(deal, frames, a, b)
    return doomed_cards(deal, frames, memory.matching, 0) != 0


@kernel
def expand(memory: Record, a: int, b: int, page: Array) -> None:
    deal, frames, lister, budget = memory.deal, memory.frames, memory.lister, memory.budget
    start_page(lister)
    k = 0
    open_frame(deal, frames, k)
    while k >= 0:
        budget.work += 5
        if not next_step(deal, frames, k):
            k -= 1
        elif lister.skips_lost and doomed_cards(deal, frames, memory.matching, k + 1):
            budget.work += 20
            if must_stop(budget):
                return
        elif frames.landed[k + 1]:
            k += 1
            open_frame(deal, frames, k)
        else:
            a, b = packed(frames, k + 1)
            if add_move(lister, budget, page, a, b, _pairs(frames, k)):
                return


@kernel
def _pairs(frames: Read, last: int) -> int:
    """Two bits for each dark cell that the turn lifts from, which say on which side its lifter lies."""
    pairs = 0
    for k in range(1, last + 1):
        source, lifter = frames.step[k, 1], frames.step[k - 1, 2]
        pairs |= (2 * (lifter > source) + (lifter >> 3 == source >> 3)) << (source & ~1)
    return pairs


@kernel
def distance(memory: Record, a: int, b: int) -> int:
    """Cards not at home, and those in the stock once more: a draw into the hand is progress too."""
    deal = memory.deal
    at_home = size(a & LIGHT) + size(b & ~0xFF00)
    return size(deal.on_board) - at_home + deal.stock_size - (b >> 8 & 0xFF)


@kernel
def fewest_moves(memory: Record, a: int, b: int, scratch: Array) -> int:
    """A lower bound on the turns to a win: each card of the stock and the hand needs a turn of its own."""
    frames = memory.frames
    return size(memory.deal.on_board) - size(frames.filled[0] | frames.astray[0])


# --- Dealing and searching many deals of game 52: see `solver.kernels.survey`.

SURVEY_FIELDS: Fields = {"dealer": [("stream", STREAM), ("deck", np.uint8, 32)]}


@kernel
def _dark_cell(place: int) -> int:
    """Each rank has four, which start on file a and file b in turn."""
    return 2 * place + place // 4 % 2


@kernel
def _deal_cards(memory: Record, seed: int, at_home: int) -> None:
    deal, dealer = memory.deal, memory.dealer
    dealer.stream.state = seed
    shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
    for place in range(deal.stock_size):
        deal.face[_dark_cell(place)] = dealer.deck[place]
    shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
    for place in range(deal.stock_size):
        deal.stock[place] = dealer.deck[place]
    if at_home:
        shuffle_new_deck(dealer.stream, dealer.deck, deal.stock_size)
        for place in range(at_home):
            _swap_home(deal, dealer.deck[place])


@kernel
def _swap_home(deal: Written, face: int) -> None:
    home = first(deal.homes[face] & ~LIGHT)
    for place in range(deal.stock_size):
        if deal.face[_dark_cell(place)] == face:
            deal.face[_dark_cell(place)] = deal.face[home]
    deal.face[home] = face


@entry
def deal_into(memory: Record, deals: Array, seed: int, at_home: int) -> None:
    deal = memory.deal
    for row in range(len(deals)):
        _deal_cards(memory, seed + row, at_home)
        for place in range(deal.stock_size):
            cell = _dark_cell(place)
            deals[row, 0, cell // 8, cell % 8] = deal.face[cell] + 33  # from the deck with zeros
            deals[row, 1, place // 8, place % 8] = deal.stock[place] + 1


@entry
def mark_valid(deals: Array, valid: Array) -> None:
    """Only new deals: one deck on the dark cells, the other in the stock, and no card anywhere else."""
    if deals.shape[3] != 8:
        return
    count = 4 * deals.shape[2]
    for row in range(len(deals)):
        layout = stock = cards = 0
        for place in range(count):
            cell = _dark_cell(place)
            layout |= face_bit(deals[row, 0, cell >> 3, cell & 7])
            stock |= face_bit(deals[row, 1, place >> 3, place & 7])
        for card in deals[row].flat:
            cards += card != 0
        valid[row] = layout == stock == (1 << count) - 1 and cards == 2 * count


@kernel
def _load(deal: Written, deals: Array, row: int) -> None:
    for place in range(deal.stock_size):
        cell = _dark_cell(place)
        deal.face[cell] = face_of(deals[row, 0, cell >> 3, cell & 7])
        deal.stock[place] = face_of(deals[row, 1, place >> 3, place & 7])


@entry
def survey(memory: Record, table: Array, deals: Array, rows: Array, wins: Array) -> int:
    budget = memory.budget
    done = work = 0
    while done < len(rows) and work < SLICE:
        _load(memory.deal, deals, done)
        budget.work = 0
        status = search(memory, table)
        row = rows[done]
        row.verdict, row.nodes = status, budget.nodes
        if status == WON:
            for step in range(memory.found.length):
                row.length += memory.frames.step[step, 1] < 0  # a turn starts with a card from off the board
            write_win(memory.frames, memory.found.length, wins[done])
        elif status == LOST:
            row.reason = _reason(memory.deal, memory.found.witness)
        work += budget.work + LOADING
        done += 1
    return done


@kernel
def _reason(deal: Read, witness: Mask) -> int:
    """A new deal has a witness only under `end=stock`, for otherwise every light cell can lift."""
    if not witness:
        return SEARCH
    lifters = size(beside(witness) & deal.may_lift)
    return DEADLOCK if lifters >= size(witness) else CROWDED if lifters else STRANDED
