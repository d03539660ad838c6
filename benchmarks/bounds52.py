"""Bounds on best play of full deals of game 52 with the stock unseen.

    python -m benchmarks.bounds52 FILE [--rounds N]

Each round adds a line to FILE for each ending, and a later run goes on from there.

docs/study/findings.md explains the method, under "Bounds with the stock unseen". The lower bound is from the
bot's guesses. The upper one is from best play on random *trees* of draws, which the player is told.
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
from scipy.optimize import brentq
from scipy.special import logsumexp

from benchmarks.blind import FIRST_SEED, LIMITS, solvable_and_won
from benchmarks.measure import print_heading, print_row
from generators.deals import deal
from solver.analysis.intervals import share_interval
from solver.games.game52.chances import blind_chance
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
            # By cell, as masks: the homes of the card that lies on it or that it waits for, and its twin.
            *words("light_home dark_home twin", 64),
            *words("cards", 32, 32),  # by depth, from that place on: the light homes of the stock's cards
            *words("count tried", 33),
            ("solvable", np.float64, 33),  # by depth: the share of the node's orders
            *words("states", 33, _MOST_STATES),
            ("chances", np.float64, (33, _MOST_STATES)),
            ("children", np.int32, (32, _MOST_STATES, _CHOICES)),
            *words("slots", 16 * _MOST_STATES, 2),
        ]
    }
)


@entry
def play_tree(memory: Record, own: Record, branches: Array) -> None:
    """Grow a random tree around the new deal in `memory`. One with too many states counts as won."""
    deal, tree, cards = memory.deal, own.tree, memory.deal.stock_size
    _plant(deal, memory.frames, tree)
    memory.matching.matched = depth = 0
    is_as_dealt = True  # The first path down is the deal's own order.
    while tree.states[0, 0]:
        if tree.count[depth] and tree.tried[depth] < branches[depth]:
            if is_as_dealt:
                for place in range(depth, cards):
                    tree.cards[depth, place] = first(deal.homes[deal.stock[place]] & LIGHT)
            if not tree.tried[depth]:
                shuffle(tree.stream, tree.cards[depth], depth + is_as_dealt, cards)
            if not _draw(deal, memory.matching, tree, depth):
                break
            depth += 1
        elif depth:
            depth, is_as_dealt = depth - 1, False
            _add_branch(tree, depth, branches[depth])
        else:
            return
    tree.chances[0, 0] = tree.solvable[0] = 1


@kernel
def _plant(deal: Written, frames: Written, tree: Written) -> None:
    start_game(deal, frames)
    for place in range(deal.stock_size):
        face = deal.stock[place]
        light, card = deal.homes[face] & LIGHT, deal.astray_cell[face]
        tree.twin[first(light)] = card
        tree.dark_home[first(light)] = deal.homes[face] & ~LIGHT
        if card:
            tree.light_home[first(card)], tree.dark_home[first(card)] = light, deal.homes[face] & ~LIGHT
    tree.states[0, 0] = frames.astray[0] | beside(frames.astray[0]) & deal.on_board
    tree.count[0], tree.tried[0], tree.chances[0, 0], tree.solvable[0] = 1, 0, 0, 0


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
    tree.count[depth + 1] = tree.tried[depth + 1] = tree.solvable[depth + 1] = 0
    for number in range(tree.count[depth]):
        if tree.count[depth + 1] + _CHOICES > _MOST_STATES:
            return False
        before = tree.states[depth, number]
        state, lifts, choice = before & ~bit(cell), beside(before & bit(cell)) & before, 0
        # The card may go to its dark home, and lift nothing, unless that is blocked. A lifted twin may have
        # gone there, but it could have left that home free. Choosing this late can only raise the bound.
        if not lifts or (tree.twin[cell] and not state & tree.dark_home[cell]):
            tree.children[depth, number, 0] = _number(matching, tree, depth + 1, state, turns, slots)
            choice = 1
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
    solvable = tree.solvable[depth + 1]
    for number in range(tree.count[depth]):
        best = 0.0
        for choice in range(_CHOICES):
            child = tree.children[depth, number, choice]
            if child == _UNUSED:
                break
            if child == _WON:
                best = solvable = 1.0
            elif child != _LOST:
                best = max(best, tree.chances[depth + 1, child])
        tree.chances[depth, number] += best / branches
    tree.solvable[depth] += solvable / branches


def on_tree(position: Any, own: Memory, branches: Array) -> tuple[float, float]:
    """The chance of best play, and the share of the orders that are solvable."""
    play_tree(Space52.reused(position).memory, own, branches)
    return float(own["tree"]["chances"][0, 0]), float(own["tree"]["solvable"][0])


def check_trees(own: Memory) -> None:
    """With all branches the chance is that of best play, or a shade more. With none it is the verdict."""
    for end, seed in product(DEALS, range(20)):
        position: Any = deal(52, seed, size="8x2", end=end)
        best = blind_chance(position, LIMITS).bounds[0]
        assert best - 1e-9 <= on_tree(position, own, np.arange(8, -1, -1))[0] <= best + 0.05, position.code
    for end, seed in product(DEALS, range(200)):
        position = deal(52, seed, at_home=3, end=end)
        is_won = Space52.reused(position).search(LIMITS) == WON
        assert on_tree(position, own, np.ones(33, np.int64)) == (is_won, is_won), position.code


# --- Sampling.

_SOLVABLE_ORDERS = 6
_FORKS = 17  # on the way to a leaf, for a layout that is solvable in every order
_FORKING = range(2, 30)  # the draws at which a tree may fork


@entry
def _orders_per_solvable(memory: Record, table: Array, own: Record) -> float:
    orders = solvable = 0
    while solvable < _SOLVABLE_ORDERS and orders < _SOLVABLE_ORDERS << 11:
        shuffle(own.tree.stream, memory.deal.stock, 0, memory.deal.stock_size)
        memory.budget.work = 0
        solvable += search(memory, table) == WON
        orders += 1
    return orders / _SOLVABLE_ORDERS


def part_of_seen(position: Any, own: Memory) -> float:
    """A poor layout dies early, so its tree can be wider. The width must not depend on the deal's order."""
    space = Space52.reused(position)
    space.budget["stop"], space.budget["work_limit"] = 0, LIMITS.work
    orders = _orders_per_solvable(space.memory, space.table(LIMITS), own)
    forks, branches = min(len(_FORKING), _FORKS + round(math.log2(orders))), np.ones(33, np.int64)
    branches[np.linspace(_FORKING[0], _FORKING[-1], forks).round().astype(int)] = 2
    chance, solvable = on_tree(position, own, branches)
    return chance / solvable


def play_round(end: str, number: int, own: Memory) -> dict[str, Any]:
    started, seed = time.process_time(), FIRST_SEED + number * DEALS[end]
    seeds, won = solvable_and_won(seed, DEALS[end], end=end)
    own["tree"]["stream"]["state"] = ~seed
    parts = [part_of_seen(deal(52, each, end=end), own) for each in seeds[::EVERY]]
    seconds = round(time.process_time() - started)
    return {"end": end, "solvable": len(seeds), "won": won, "parts": parts, "seconds": seconds}


def most_mean(values: list[float], risk: float) -> float:
    """An upper bound on the mean of values between 0 and 1, which assumes nothing else of them.

    Bet part of a capital, value by value, that each lies below some mean. If that is the true mean the bets
    are fair, so by Markov's inequality they multiply the capital by 1 / `risk` at most `risk` of the time.
    """
    stakes = np.linspace(0.1, 0.9, 9)[:, None]

    def excess(mean: float) -> float:
        capitals = np.log1p(stakes * (mean - np.array(values)) / (1 - mean)).sum(axis=1)
        return float(logsumexp(capitals)) + math.log(risk / len(stakes))

    return float(brentq(excess, 0, 0.999)) if excess(0.999) > 0 else 1.0


def report(rounds: list[dict[str, Any]]) -> None:
    """Each bound fails 2.5% of the time: the upper one 0.5% by the solvable share, and 2% by the trees."""
    print_heading(
        "end", "deals", "solvable", "bot wins", "trees", "on a tree", "best play", "factor", "CPU s"
    )
    for end, each in DEALS.items():
        own = [line for line in rounds if line["end"] == end]
        deals, parts = each * len(own), [part for line in own for part in line["parts"]]
        solvable, won, seconds = (sum(line[key] for line in own) for key in ("solvable", "won", "seconds"))
        low = share_interval(won, 0, deals)[0]
        high = most_mean(parts, 0.02) * share_interval(solvable, 0, deals, 0.99)[1]
        shares = [f"{100 * count / deals:.3g}%" for count in (solvable, won, solvable * fmean(parts))]
        bounds = f"{100 * low:.3g}% to {100 * high:.3g}%", f"{high / low:.2f}" if low else "-"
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
    parser.add_argument("--rounds", type=int, default=12)
    arguments = parser.parse_args()
    main(arguments.file, max(1, arguments.rounds))
