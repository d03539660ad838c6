"""From a position of game 65 to the kernels' record, and from their masks back to moves."""

from puzzles.cards import FACE_OF
from puzzles.games.game65.referee import Move65, Position65
from solver.games.game65.kernel.cover import FIELDS as COVER_FIELDS
from solver.games.game65.kernel.cover import MAX_OPTIONS
from solver.games.game65.kernel.moves import FIELDS as MOVE_FIELDS
from solver.games.game65.kernel.moves import TAKE
from solver.games.game65.kernel.ordering import FIELDS as ORDERING_FIELDS
from solver.games.game65.kernel.search import FIELDS as SEARCH_FIELDS
from solver.games.game65.kernel.search import PAGE, search
from solver.games.game65.kernel.slots import FIELDS as SLOT_FIELDS
from solver.games.game65.kernel.slots import LEVELS
from solver.kernels.bits import Mask, cells_of
from solver.kernels.deal import new_record
from solver.kernels.pages import DETAIL, A, new_pages
from solver.limits import Limits, run_kernel
from solver.workspace import Workspace


class Workspace65(Workspace):
    def __init__(self) -> None:
        super().__init__(
            new_record([*MOVE_FIELDS, *ORDERING_FIELDS, *COVER_FIELDS, *SEARCH_FIELDS, *SLOT_FIELDS])
        )
        self.pages = new_pages(LEVELS, PAGE)
        self.options = new_pages(MAX_OPTIONS)
        self._faces = memoryview(self.deal["face"])

    def _write(self, position: Position65) -> None:
        deal, grid, rules = self.deal, position.grid, position.rules
        self._faces[:] = bytes(map(FACE_OF.__getitem__, grid.at))
        deal["files"], deal["ranks"] = grid.files, grid.ranks
        deal["single"] = rules.crossing == "single"
        deal["forced"] = rules.removal == "forced"
        deal["overlay"] = rules.overlay == "yes"

    def search(self, limits: Limits) -> int:
        return run_kernel(search, self.deal, self.table(limits), self.pages, self.options, limits=limits)

    def win(self) -> list[Move65]:
        length = self.deal["length"]
        path = (self.deal[name][:length].tolist() for name in ("path_cards", "path_detail"))
        return list(map(move_of, *path))

    def last_listed(self, state: list[int], row: list[int]) -> Move65:
        return move_of(state[0] & ~row[A], row[DETAIL])


def move_of(cards: Mask, detail: int) -> Move65:
    if detail == TAKE:
        return Move65(None, None, frozenset(cells_of(cards)))
    source, target = divmod(detail, 64)
    return Move65(source, target, frozenset(cells_of(cards & ~(1 << source) | 1 << target)))
