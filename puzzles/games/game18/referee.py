"""The rules of game 18: lines against the king."""

from collections.abc import Mapping
from dataclasses import dataclass

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.cards import Card
from puzzles.errors import PositionError
from puzzles.games.duel import DECK, RANGE, STATE_KEYS
from puzzles.games.kings import KingGame
from puzzles.lines import Line, lines_through, longest_lines, why_a_line
from puzzles.options import choice
from puzzles.pieces import Stack, spell_stack
from puzzles.words import listed


@dataclass(frozen=True, repr=False)
class Game18(KingGame):
    game = 18
    TALLEST_STACK = 2
    OPTIONS = (
        choice("groups", ("no", "yes"), "play with the armies of game 1"),
        DECK,
        RANGE,
        choice("overlay", ("no", "covered", "both", "line"), "what a step onto an enemy card removes"),
        *STATE_KEYS,
    )

    @classmethod
    def king_under(cls, options: Mapping[str, str], side: int) -> Card:
        return (
            super().king_under(options, side)
            if options.get("groups") == "yes"
            else Card(1, "B", zero=side == 1)
        )

    def _check(self) -> None:
        super()._check()
        if self.rules["deck"] != "1" and self.rules["groups"] == "no":
            raise PositionError("in game 18, deck=2 needs groups=yes", "deck")
        for cell, stack in self.stacks.items():
            if len(stack) > 1 and (self.rules["overlay"] != "line" or stack[0].owner == stack[1].owner):
                raise PositionError(
                    f"{spell_stack(stack)}: a card covers only an enemy, under overlay=line", cell
                )

    def _mixed_lines(self, source: Cell, target: Cell) -> list[Line]:
        """The lines through the moved card that show cards of both players. A king is in none."""
        card = self.grid.at[source]
        if card is None:
            return []
        tops = {
            cell: stack[0] for cell, stack in {**self.stacks, source: self.board[source][1:]}.items() if stack
        }
        cards = {cell: piece.card for cell, piece in tops.items() if piece.card and not piece.down}
        return [
            line
            for line in lines_through(cards, target, card)
            if any(cell != target and tops[cell].owner != self.mover for cell in line)
        ]

    def _objection(self, source: Cell, target: Cell) -> str | None:
        stack = self.board[target]
        if not stack:
            return None
        if stack[0].owner == self.mover:
            return f"{CELL_NAMES[target]} holds a card of the same side"
        if self.board[source][0].down:
            return "a king steps on nothing"
        if stack[0].down:
            return None
        if self.rules["overlay"] == "no" or len(stack) > 1:
            return f"{CELL_NAMES[target]} is not empty"
        if not self._mixed_lines(source, target):
            return "a step onto an enemy card must make a line that shows cards of both players"
        return None

    def _moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
        covered, overlay = self.board[target], self.rules["overlay"]
        takes_king = bool(covered) and covered[0].down
        stays = covered if overlay == "line" and not takes_king else ()
        changes = {source: self.board[source][1:], target: self.board[source][:1] + stays}
        if not takes_king and not (covered and overlay == "covered"):
            for cell in {cell for line in self._mixed_lines(source, target) for cell in line}:
                stack = changes.get(cell, self.board[cell])
                if stack[0].owner != self.mover:
                    changes[cell] = stack[1:]
        return changes

    def _effect(self, source: Cell, target: Cell) -> str:
        if self.board[target] and self.board[target][0].down:
            return ", captures the king"
        lines = longest_lines(self._mixed_lines(source, target))
        if not lines:
            return ""
        changes = self._moved(source, target)
        before = {cell: self.board[cell] for cell in changes} | {source: self.board[source][1:]}
        showing = {cell: stack[0].card for cell, stack in {**self.stacks, **before}.items() if stack}
        showing[target] = self.grid.at[source]
        why = [
            f"{' '.join(cell_names(line))} ({why_a_line([card for cell in line if (card := showing[cell])])})"
            for line in lines
        ]
        removed = [
            f"{stack[0].card} on {CELL_NAMES[cell]}"
            for cell, stack in sorted(before.items())
            if stack and stack[0] not in changes[cell]
        ]
        return f", makes {listed(why)}, removes {listed(removed)}"
