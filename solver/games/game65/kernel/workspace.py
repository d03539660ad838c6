"""From a position of game 65 to the kernels' record, and from their masks back to moves."""

from functools import cache

import numpy as np

from puzzles.board import CELL_NAMES, cell_names
from puzzles.cards import faces_of
from puzzles.games.game65.referee import Move65, Position65
from puzzles.position import Json
from solver.games.game65.kernel import cover, moves, ordering, replay, search, slots, space, survey
from solver.kernels import pages
from solver.kernels.bits import Mask, cells_of
from solver.kernels.deal import layout
from solver.kernels.jit import Array
from solver.kernels.pages import DETAIL, A, new_pages
from solver.kernels.space import register_space
from solver.kernels.workspace import Space
from solver.limits import Limits

_NAMES = (*CELL_NAMES, None)  # -1 is no cell


class Space65(Space):
    LAYOUT = layout(
        pages.FIELDS,
        moves.FIELDS,
        ordering.FIELDS,
        cover.FIELDS,
        search.FIELDS,
        slots.FIELDS,
        survey.FIELDS,
        register_space(space),
    )
    EXAMPLE = "65:1R1G1B"

    def __init__(self) -> None:
        super().__init__()
        self.pages = new_pages(slots.LEVELS, search.PAGE)
        self.options = new_pages(cover.MAX_OPTIONS)
        self._played = np.empty((slots.LEVELS, 3), np.int64)
        self._faces = memoryview(self.deal["face"])

    def write(self, position: Position65) -> None:
        deal, grid, rules = self.deal, position.grid, position.rules
        self._faces[:] = faces_of(grid.at)
        deal["files"], deal["ranks"] = grid.files, grid.ranks
        deal["single"] = rules.crossing == "single"
        deal["forced"] = rules.removal == "forced"
        deal["overlay"] = rules.overlay == "yes"

    def search(self, limits: Limits) -> int:
        return self.run(search.search, self.table(limits), self.pages, self.options, limits=limits)

    def win(self) -> list[Move65]:
        length = self.found["length"]
        path = (self.found[name][:length].tolist() for name in ("path_cards", "path_detail"))
        return list(map(move_of, *path))

    def can_answer_alone(self) -> bool:
        return not (self.deal["forced"] or self.deal["overlay"])

    def checked_win(self) -> list[Json] | None:
        played = self._played[: self.found["length"]]
        search.write_win(self.memory, played)
        if not replay.replay(self.memory, played):
            return None
        return [
            {"from": _NAMES[source], "to": _NAMES[target], "take": _names_of(take)}
            for source, target, take in played.tolist()
        ]

    def survey(self, table: Array, cards: int, seed: int, deals: Array, rows: Array) -> int:
        return survey.survey(self.memory, table, self.pages, self.options, cards, seed, deals, rows)

    def deal_into(self, deals: Array, cards: int, seed: int) -> None:
        survey.deal_into(self.memory, deals, cards, seed)

    @staticmethod
    def mark_sound(deals: Array, sound: Array) -> None:
        survey.mark_sound(deals, sound)

    def opening(self, position: Position65) -> list[Move65]:
        return position.compulsory_takes()

    def _last_listed(self, state: list[int], row: list[int]) -> Move65:
        return move_of(state[0] & ~row[A], row[DETAIL])


@cache
def _names_of(line: Mask) -> list[str]:
    return cell_names(cells_of(line))


def move_of(cards: Mask, detail: int) -> Move65:
    if detail == moves.TAKE:
        return Move65(None, None, frozenset(cells_of(cards)))
    source, target = divmod(detail, 64)
    return Move65(source, target, frozenset(cells_of(cards & ~(1 << source) | 1 << target)))
