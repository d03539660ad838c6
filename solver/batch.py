"""Solving many codes at once, as a survey solves an array.

Making a position and refereeing it take several times as long as most searches. So codes that differ only in
their cards go to the game's kernel together, and only one of them is read in full. As in a survey, `solve`
takes what the kernel leaves: a hard deal, a loss that has a witness, or a game that has no kernel.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from typing import NamedTuple

import numpy as np

from puzzles.errors import InputError
from puzzles.games.registry import OptionValues
from puzzles.notation import parse_line
from puzzles.position import Position
from solver.abilities import CompiledSearch
from solver.engines.dfs import loaded
from solver.kernels.deal import LOST, STOPPED, WON
from solver.kernels.jit import Array
from solver.kernels.survey import CELL, END, MOST_CELLS, SEARCH, WIN_BYTES, split_codes
from solver.kernels.workspace import Space
from solver.limits import Limits
from solver.result import Result


class Results(NamedTuple):
    """Several results that differ only in their code, moves, nodes and seconds."""

    template: Result  # It has all that they share, and as many moves as they have.
    places: list[int]  # These are their indexes among the lines.
    codes: list[str]
    moves: Iterator[str]  # Each is the JSON between the list's brackets.
    nodes: list[int]
    seconds: list[float]  # The kernel's time is shared among its deals by their nodes.

    def as_json(self) -> Iterator[str]:
        """Each result as `json.dumps` writes its `to_json`."""
        blanks = {"code": "\0", "moves": ["\0"], "nodes": "\0", "seconds": "\0"}
        a, b, c, d, e = json.dumps(replace(self.template, moves=()).to_json() | blanks).split('"\\u0000"')
        for code, moves, nodes, seconds in zip(self.codes, self.moves, self.nodes, self.seconds, strict=True):
            yield f'{a}"{code}"{b}{moves}{c}{nodes}{d}{seconds}{e}'


def solve_together(lines: Sequence[str], options: OptionValues, limits: Limits) -> Iterator[Results]:
    """The results that the kernels settle. They are those of `solve`, and every win has been checked."""
    text = np.frombuffer(END.join([line.encode(errors="replace") for line in lines]) + END, np.uint8)
    patterns, cards = np.empty_like(text), np.empty((len(lines), MOST_CELLS), np.uint8)
    groups: dict[bytes, list[int]] = {}  # A pattern is a code with its cards blanked out.
    for place, pattern in enumerate(patterns[: split_codes(text, patterns, cards)].tobytes().split(END)[:-1]):
        groups.setdefault(pattern, []).append(place)
    for pattern, group in groups.items():
        if len(group) > 1:  # One code must be read in full anyway.
            yield from _solve_group(lines, np.array(group), pattern, cards, options, limits)


def _solve_group(
    lines: Sequence[str], places: Array, pattern: bytes, cards: Array, options: OptionValues, limits: Limits
) -> Iterator[Results]:
    """The lines at `places` share a pattern. One is parsed, and gives the shape and the rules of all."""
    example, line = _first_position(lines, places, options)
    if not (example and (search := CompiledSearch.of(example))):
        return
    # The options follow the last card, and may be printed in other words than they were given in.
    tail = pattern.rpartition(bytes([CELL]))[2].decode()
    code, head = example.code, line.removesuffix(tail)
    grid, piled = example.grid, len(next(iter(example.piles.values()), ()))
    deals = np.zeros((len(places), 1 + len(example.PILES), grid.ranks, grid.files), np.uint8)
    # `order` says where in a deal's array each cell of a code goes. A code starts with the top rank.
    order = np.arange(deals[0].size).reshape(deals.shape[1:])
    order = np.append(order[0, ::-1], order[1:].ravel()[:piled])
    if not code.startswith(head) or pattern.count(CELL) != len(order) or len(order) > MOST_CELLS:
        return
    deals.reshape(len(deals), -1)[:, order] = cards[places, : len(order)]
    search.space.mark_valid(deals, valid := np.zeros(len(deals), bool))
    if not valid.any():
        return
    if lines[places[valid][0]] != line:  # The workspace must start from a deal that the kernel can take.
        example = parse_line(lines[places[valid][0]], options)
    places, ending, started = places[valid], code[len(head) :], limits.elapsed
    rows, wins, also = _decide(example, deals[valid], limits)
    seconds = np.round((rows["nodes"] + 1) * ((limits.elapsed - started) / (rows["nodes"] + 1).sum()), 6)
    kinds = np.stack([rows["verdict"], rows["length"], *also.values()], 1)
    for verdict, length, *wins_too in set(map(tuple, kinds[rows["verdict"] != STOPPED].tolist())):
        chosen = np.flatnonzero((kinds == [verdict, length, *wins_too]).all(1))
        template = Result(example, "unsolvable", (), None, None, "dfs", 0, 0)
        if verdict == WON:
            answers = dict(zip(also, map(bool, wins_too), strict=True))
            template = replace(template, verdict="solvable", moves=(None,) * length, also=answers)
        own = places[chosen].tolist()
        codes = [lines[place].removesuffix(tail) + ending for place in own]
        moves = _moves_json(search.space, wins[chosen]) if verdict == WON else repeat("", len(own))
        yield Results(template, own, codes, moves, rows["nodes"][chosen].tolist(), seconds[chosen].tolist())


def _first_position(
    lines: Sequence[str], places: Array, options: OptionValues
) -> tuple[Position | None, str]:
    for place in places:
        with suppress(InputError):
            return parse_line(lines[place], options), lines[place]
    return None, ""


def _decide(example: Position, deals: Array, limits: Limits) -> tuple[Array, Array, dict[str, Array]]:
    """Rows, wins, and `Result.also` by deal. A deal that is left to `solve` gets the verdict STOPPED."""
    rows, wins = loaded(example).survey_all(deals, limits)
    is_won = rows["verdict"] == WON
    is_sure = (rows["verdict"] == LOST) & (rows["reason"] == SEARCH)
    won = np.flatnonzero(is_won)
    is_sure[won] = _accepted(example, deals, wins, won)
    also = {}
    for key, stricter in example.stricter_readings().items():
        also[key] = is_won.copy()
        if stricter != example:
            again, other_wins = loaded(stricter).survey_all(deals[won], limits)
            also[key][won] = again["verdict"] == WON
            rows["nodes"][won] += again["nodes"]
            is_sure[won] &= again["verdict"] != STOPPED
            # A win that holds under both readings takes the place of one that does not.
            is_better = also[key][won] & ~_accepted(stricter, deals, wins, won)
            better = won[is_better]
            wins[better], rows["length"][better] = other_wins[is_better], again["length"][is_better]
            for reading in stricter, example:
                is_sure[better] &= _accepted(reading, deals, wins, better)
    rows["verdict"][~is_sure] = STOPPED
    return rows, wins, also


def _accepted(example: Position, deals: Array, wins: Array, chosen: Array) -> Array:
    """Which of the chosen wins pass the check, which may also rewrite a move in a plainer form."""
    accepted, checked = np.zeros(len(chosen), bool), wins[chosen]
    if len(chosen):
        CompiledSearch.required(example).space.check_wins(example, deals[chosen], checked, accepted)
    wins[chosen] = checked
    return accepted


def _moves_json(space: type[Space], wins: Array) -> Iterator[str]:
    """It is a generator, so that nothing is printed unless it is read."""
    text = np.empty(len(wins) * WIN_BYTES, np.uint8)
    yield from str(text.data[: space.print_wins(wins, text) - 1], "ascii").split("\n")
