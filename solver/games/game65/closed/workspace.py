"""Game 65 in the records of the search for a shortfall and of the rollouts, and back."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from puzzles.board import SIDE, ray
from puzzles.cards import BOTH_DECKS, FACE_OF, NO_FACE
from puzzles.games.game65.closed import Closed65, Turn
from puzzles.games.game65.referee import Move65, Position65
from solver.games.game65.closed import lines, rollouts
from solver.games.game65.closed.known_cards import all_cards, with_turns
from solver.games.game65.kernel import moves, ordering, shortfall, slots, turning
from solver.games.game65.kernel.workspace import move_of
from solver.kernels import pages
from solver.kernels.bits import mask_of
from solver.kernels.deal import STRANDED, layout
from solver.kernels.jit import Array
from solver.kernels.pages import new_pages
from solver.kernels.workspace import Rollouts, Shortfall
from solver.limits import Limits

# The policy's weights, alone and among several. Those for one come from a random search on full deals.
WEIGHTS = ((50, -45, 13, 28, 43, -35, -8), (0, 0, -5, 0, 40, 0, 0))

_WAYS = [(right, up) for right in (-1, 0, 1) for up in (-1, 0, 1) if right or up]


class Shortfall65(Shortfall):
    LAYOUT = layout(
        pages.FIELDS, moves.FIELDS, ordering.FIELDS, slots.FIELDS, turning.FIELDS, shortfall.FIELDS
    )

    def __init__(self) -> None:
        super().__init__()
        self.pages = new_pages(slots.LEVELS, shortfall.PAGE)

    def write(self, position: Position65 | Closed65) -> None:
        deal = self.deal
        grid, rules, closed = position.grid, position.rules, isinstance(position, Closed65)
        cards = all_cards(position) if isinstance(position, Closed65) else grid.cards()
        turned = position.turned if isinstance(position, Closed65) else None
        deal["face"] = [FACE_OF[cards.get(cell)] for cell in range(SIDE * SIDE)]
        deal["files"], deal["ranks"], deal["overlay"] = grid.files, grid.ranks, rules.overlay == "yes"
        deal["single"] = rules.crossing == "single"
        deal["forced"] = rules.removal == "forced" and not closed
        deal["closed"], deal["closed_forced"] = closed, rules.removal == "forced"
        deal["shown"], deal["turned"] = mask_of(grid.cards()), mask_of([] if turned is None else [turned])
        # Deadlocked cards include the stranded ones, which `doomed_cards` would else return by themselves.
        if rules.overlay == "no":
            deal["techniques"] &= ~STRANDED

    def search(self, table: Array, to_beat: int, floor: int, limits: Limits) -> int:
        return self.run(shortfall.search, table, self.pages, to_beat, floor, limits=limits)

    def best_play(self, position: Position65 | Closed65) -> list[Any]:
        path = (self.found[name][: self.found["length"]].tolist() for name in ("best_cards", "best_detail"))
        removals = list(map(move_of, *path))
        return with_turns(position, removals) if isinstance(position, Closed65) else removals


class Rollouts65(Rollouts):
    LAYOUT = layout(lines.FIELDS, rollouts.FIELDS)

    def __init__(self) -> None:
        super().__init__()
        for name, away in (("near", 1), ("far", 2)):
            self.deal[name] = [
                mask_of(other for way in _WAYS for other in ray(cell, *way)[away - 1 : away])
                for cell in range(SIDE * SIDE)
            ]

    def write(self, position: Closed65) -> None:
        deal = self.deal
        showing = position.grid.cards()
        known = showing | {cell: card for cell, card in position.down if card}
        seen = [*known.values(), *(card for pile in position.taken for card in pile)]
        unseen = sorted(
            (Counter(card.face for card in BOTH_DECKS) - Counter(c.face for c in seen)).elements()
        )
        self.memory["trial"]["unseen"][: len(unseen)], deal["unseen_count"] = unseen, len(unseen)
        self.memory["faces"]["face"] = [
            known[cell].face if cell in known else NO_FACE for cell in range(SIDE * SIDE)
        ]
        deal["board"], deal["up"] = mask_of(position.grid.cells()), mask_of(showing)
        deal["down"] = mask_of(cell for cell, _ in position.down)
        deal["unknown"] = mask_of(cell for cell, card in position.down if card is None)
        deal["single"], deal["overlay"] = position.rules.crossing == "single", position.rules.overlay == "yes"
        deal["players"], deal["mover"] = position.players, position.mover
        deal["taken_before"][: position.players] = list(map(len, position.taken))
        deal["weights"] = WEIGHTS[position.players > 1]

    def propose(self, position: Closed65, moves: Sequence[Turn | Move65], horizon: int) -> None:
        showing = position.grid.cards()
        self.deal["horizon"] = horizon
        mover, following = position.mover, (position.mover + 1) % position.players
        for row, move in enumerate(moves):
            if isinstance(move, Move65):
                then = mover if position.turned is None else following
                candidate = mask_of(move.group & showing.keys()), rollouts.NO_CELL, then, then
            elif move.cell is None:
                candidate = 0, rollouts.NO_CELL, following, following
            else:
                candidate = 0, move.cell, mover, following
            self.memory["trial"]["candidates"][row, :4] = candidate

    def roll_out(self, rows: Array, tally: Array, samples: int) -> None:
        rollouts.roll_out(self.memory, rows, tally, samples)
