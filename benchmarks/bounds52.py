"""Bounds on best play of full deals of game 52 with the stock unseen.

    python -m benchmarks.bounds52 FILE [--rounds N]

Each round adds a line to FILE for each ending, and a later run goes on from there.

From below, the bot's guesses play the deals. From above, a player is told a random *tree* of draws: wherever
the tree branches, each of its cards is as likely to come next, and the player does not know which will.
Every order is equally likely to be played, so a player who ignores the tree wins as often as without it, and
best play on the tree wins at least as often. A tree with no branches tells the whole order, and one with all
branches tells nothing. This is the high estimator of Broadie and Glasserman.
"""

import argparse
import json
import math
import time
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from scipy import stats

from benchmarks.measure import print_heading, print_row
from benchmarks.shares52 import FIRST_SEED, LIMITS
from generators.deals import deal
from opencards.surveys.chunks import ROW
from solver.analysis.intervals import share_interval
from solver.games.game52.chances import Blind52, blind_chance
from solver.games.game52.moves import LIGHT, beside, crowded_cards, start_game
from solver.games.game52.search import search
from solver.games.game52.workspace import Space52
from solver.kernels.bits import Mask, bit, first, first_bit, leading_zeros, size, without_first
from solver.kernels.chance import STREAM, shuffle
from solver.kernels.deal import WON, Memory, Read, Written, layout, words
from solver.kernels.jit import Array, Record, entry, kernel
from solver.kernels.table import hash_of

DEALS = {"stock": 100_000, "hand": 30_000}  # in a round, of which about 200 are solvable
EVERY = 10  # One solvable deal in so many gets a tree.

# --- Best play on a tree, without `chain`.
#
# A state is one mask: the astray cards, on dark cells, and the light cells that can still lift one. A node of
# the tree holds every state that play can reach there. That is ten times as quick as the count in `blind.py`,
# with which it shares no move logic. `check_trees` holds it to that count.

_MOST_STATES = 1 << 17
_CHOICES = 5  # to lift one of four neighbours, or to go to the dark home
_LOST, _WON, _UNUSED = -1, -2, -3  # in place of a state's number

TREE = layout(
    {
        "tree": [
            ("stream", STREAM),
            *words(
                "light_home dark_home twin", 64
            ),  # by cell, as masks: of the card on it, or that it waits for
            *words("cards", 32, 32),  # by depth, from that place on: the light homes of the stock's cards
            *words("count tried", 33),
            *words("states", 33, _MOST_STATES),
            ("chances", np.float64, (33, _MOST_STATES)),
            ("children", np.int32, (32, _MOST_STATES, _CHOICES)),
            *words("slots", 16 * _MOST_STATES, 2),
        ]
    }
)


@entry
def chance_on_tree(memory: Record, own: Record, branches: Array) -> float:
    """On a new random tree, for the new deal in `memory`. It is 1 if a node has too many states."""
    deal, tree, cards = memory.deal, own.tree, memory.deal.stock_size
    _plant(deal, memory.frames, tree)
    if not tree.states[0, 0]:
        return 1.0
    memory.matching.matched = depth = 0
    while True:
        if tree.count[depth] and tree.tried[depth] < branches[depth]:
            if not tree.tried[depth]:
                shuffle(tree.stream, tree.cards[depth], depth, cards)
            if not _draw(deal, memory.matching, tree, depth):
                return 1.0
            depth += 1
        elif depth:
            depth -= 1
            _add_branch(tree, depth, branches[depth])
        else:
            return float(tree.chances[0, 0])


@kernel
def _plant(deal: Written, frames: Written, tree: Written) -> None:
    start_game(deal, frames)
    for place in range(deal.stock_size):
        face = deal.stock[place]
        light, card = deal.homes[face] & LIGHT, deal.astray_cell[face]
        tree.cards[0, place], tree.twin[first(light)] = first(light), card
        tree.dark_home[first(light)] = deal.homes[face] & ~LIGHT
        if card:
            tree.light_home[first(card)], tree.dark_home[first(card)] = light, deal.homes[face] & ~LIGHT
    tree.states[0, 0] = frames.astray[0] | beside(frames.astray[0]) & deal.on_board
    tree.count[0], tree.tried[0], tree.chances[0, 0] = 1, 0, 0


@kernel
def _draw(deal: Read, matching: Written, tree: Written, depth: int) -> bool:
    """Fill the next node with the states after this one's next card. False if there are too many."""
    place, turns = depth + tree.tried[depth], deal.stock_size - depth - 1 - deal.ends_with_stock
    cell, slots = tree.cards[depth, place], bit(64 - leading_zeros(6 * tree.count[depth]))
    if depth < 31:
        for other in range(depth, deal.stock_size):
            tree.cards[depth + 1, other] = tree.cards[depth, other]
        tree.cards[depth + 1, place] = tree.cards[depth, depth]
    for slot in range(slots):
        tree.slots[slot, 1] = _UNUSED
    tree.count[depth + 1] = tree.tried[depth + 1] = 0
    for number in range(tree.count[depth]):
        if tree.count[depth + 1] + _CHOICES > _MOST_STATES:
            return False
        before = tree.states[depth, number]
        state, lifts, choice = before & ~bit(cell), beside(before & bit(cell)) & before, 0
        # The card may go to its dark home, and lift nothing, unless that is blocked. A lifted twin may have
        # gone there, but it could have left that home free. Choosing this late can only raise the bound.
        if not lifts or (tree.twin[cell] and not state & tree.dark_home[cell]):
            tree.children[depth, number, 0], choice = (
                _number(matching, tree, depth + 1, state, turns, slots),
                1,
            )
        while lifts:
            after = state & ~first_bit(lifts)
            if after & tree.dark_home[first(lifts)]:
                after &= ~tree.light_home[first(lifts)]
            tree.children[depth, number, choice] = _number(matching, tree, depth + 1, after, turns, slots)
            lifts, choice = without_first(lifts), choice + 1
        if choice < _CHOICES:
            tree.children[depth, number, choice] = _UNUSED
    return True


@kernel
def _number(matching: Written, tree: Written, depth: int, state: Mask, turns: int, slots: int) -> int:
    astray = state & ~LIGHT
    live = state & beside(astray)
    if size(astray) > min(turns, size(live)) or astray & ~beside(live):
        return _LOST
    if not astray:
        return _WON
    slot = hash_of(astray | live, 0) & (slots - 1)
    while tree.slots[slot, 1] != _UNUSED:
        if tree.slots[slot, 0] == astray | live:
            return int(tree.slots[slot, 1])
        slot = (slot + 1) & (slots - 1)
    number = _LOST if crowded_cards(matching, astray, live) else tree.count[depth]
    tree.slots[slot, 0], tree.slots[slot, 1] = astray | live, number
    if number != _LOST:
        tree.states[depth, number], tree.chances[depth, number] = astray | live, 0
        tree.count[depth] += 1
    return int(number)


@kernel
def _add_branch(tree: Written, depth: int, branches: int) -> None:
    tree.tried[depth] += 1
    for number in range(tree.count[depth]):
        best = 0.0
        for choice in range(_CHOICES):
            child = tree.children[depth, number, choice]
            if child == _UNUSED:
                break
            if child != _LOST:
                best = max(best, 1.0 if child == _WON else tree.chances[depth + 1, child])
        tree.chances[depth, number] += best / branches


def check_trees(own: Memory) -> None:
    """On two ranks a tree can have all branches. Its chance is then that of best play, or a shade more."""
    for end, seed in product(DEALS, range(20)):
        position: Any = deal(52, seed, size="8x2", end=end)
        best = blind_chance(position, LIMITS).bounds[0]
        whole = chance_on_tree(Space52.reused(position).memory, own, np.arange(8, -1, -1))
        assert best - 1e-9 <= whole <= best + 0.05, position.code


# --- Sampling. Few layouts have any real chance, so they are taken from the solvable deals. That favours
# each in proportion to its share of solvable orders, by which its chance is then divided.

_SOLVABLE_ORDERS = 16
_FORKS = 17  # on the way to a leaf, for a layout that is solvable in every order
_FORKING = range(2, 30)  # the draws at which a tree may fork


@entry
def _orders_per_solvable(memory: Record, table: Array, own: Record) -> float:
    """An estimate without bias of 1 over that share."""
    orders = solvable = 0
    while solvable < _SOLVABLE_ORDERS:
        shuffle(own.tree.stream, memory.deal.stock, 0, memory.deal.stock_size)
        memory.budget.work = 0
        solvable += search(memory, table) == WON
        orders += 1
    return orders / solvable


def part_of_seen(position: Any, own: Memory) -> float:
    """The chance on a tree, over that with all seen. A poor layout dies early, so its tree is wider."""
    space = Space52.reused(position)
    space.budget["stop"], space.budget["work_limit"] = 0, LIMITS.work
    orders = _orders_per_solvable(space.memory, space.table(LIMITS), own)
    forks, branches = min(len(_FORKING), _FORKS + round(math.log2(orders))), np.ones(33, np.int64)
    branches[np.linspace(_FORKING[0], _FORKING[-1], forks).round().astype(int)] = 2
    return orders * chance_on_tree(space.memory, own, branches)


def play_round(end: str, number: int, own: Memory) -> dict[str, Any]:
    started, seed, rows = time.process_time(), FIRST_SEED + number * DEALS[end], np.zeros(DEALS[end], ROW)
    Space52.reused(deal(52, 0, end=end)).survey_all(rows, LIMITS, LIMITS.work, seed=seed)
    seeds, won = (seed + np.flatnonzero(rows["verdict"] == WON)).tolist(), 0
    for each in seeds:
        position: Any = deal(52, each, face="stock", end=end)
        rate = Blind52.reused(position).rates([position], 1, LIMITS)[0].player
        won += rate.wins if rate else 0
    own["tree"]["stream"]["state"] = ~seed
    parts = [part_of_seen(deal(52, each, end=end), own) for each in seeds[::EVERY]]
    seconds = round(time.process_time() - started)
    return {"end": end, "solvable": len(seeds), "won": won, "parts": parts, "seconds": seconds}


def report(rounds: list[dict[str, Any]]) -> None:
    """Each bound fails 2.5% of the time: the upper one 0.5% by the solvable share, and 2% by the trees."""
    print_heading(
        "end", "deals", "solvable", "bot wins", "layouts", "on a tree", "best play", "factor", "CPU s"
    )
    for end, each in DEALS.items():
        own = [line for line in rounds if line["end"] == end]
        deals, parts = each * len(own), [part for line in own for part in line["parts"]]
        solvable, won, seconds = (sum(line[key] for line in own) for key in ("solvable", "won", "seconds"))
        part = stats.bootstrap(
            [parts], np.mean, confidence_level=0.96, batch=100, rng=0
        ).confidence_interval.high
        low, high = share_interval(won, 0, deals)[0], part * share_interval(solvable, 0, deals, 0.99)[1]
        shares = [f"{100 * count / deals:.3g}%" for count in (solvable, won, solvable * fmean(parts))]
        bounds = f"{100 * low:.3g}% to {100 * high:.3g}%", f"{high / low:.2f}"
        print_row(end, f"{deals:,}", *shares[:2], len(parts), shares[2], *bounds, seconds)


def main(path: Path, wanted: int) -> None:
    text = path.read_text() if path.exists() else ""
    whole = text[: text.rfind("\n") + 1]  # A run may have been stopped within a line.
    rounds, own = [json.loads(line) for line in whole.splitlines()], Memory(TREE)
    check_trees(own)
    with path.open("a") as file:
        file.truncate(len(whole))
        for done in range(len(rounds), wanted * len(DEALS)):
            rounds.append(play_round(list(DEALS)[done % len(DEALS)], done // len(DEALS), own))
            print(json.dumps(rounds[-1]), file=file, flush=True)
    report(rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rounds", type=int, default=30)
    arguments = parser.parse_args()
    main(arguments.file, max(1, arguments.rounds))
