"""The rules of game 18: lines against the king."""

from collections.abc import Mapping

from puzzles.board import CELL_NAMES, Cell, cell_names
from puzzles.cards import Card
from puzzles.errors import PositionError
from puzzles.games.duels.armies import KingGame
from puzzles.games.duels.referee import DECK, RANGE, STATE_KEYS, cached_say
from puzzles.language import say
from puzzles.lines import Line, lines_through, longest_lines, why_a_line
from puzzles.options import choice
from puzzles.pieces import Stack, spell_stack


class Game18(KingGame):
    """Game 18: a game for two in which lines are made against the king."""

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
    def plays_with_groups(cls, options: Mapping[str, str]) -> bool:
        return options.get("groups") == "yes"

    @classmethod
    def starts_on_own_suit(cls, options: Mapping[str, str]) -> bool:
        return False  # On cells of their own suit, its cards could capture at once.

    @classmethod
    def king_under(cls, options: Mapping[str, str], side: int) -> Card:
        return (
            super().king_under(options, side)
            if options.get("groups") == "yes"
            else Card(1, "B", zero=side == 1)
        )

    def check(self) -> None:
        super().check()
        if self.rules["deck"] != "1" and self.rules["groups"] == "no":
            raise PositionError(say("duels.deck_needs_groups"), "deck")
        for cell, stack in self.stacks.items():
            if len(stack) > 1 and (self.rules["overlay"] != "line" or stack[0].owner == stack[1].owner):
                raise PositionError(say("duels.covers_enemy", stack=spell_stack(stack)), cell)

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

    def objection(self, source: Cell, target: Cell) -> str | None:
        stack = self.board[target]
        if not stack:
            return None
        if stack[0].owner == self.mover:
            return cached_say("duels.own_card", cell=CELL_NAMES[target])
        if self.board[source][0].down:
            return cached_say("duels.king_steps")
        if stack[0].down:
            return None
        if self.rules["overlay"] == "no" or len(stack) > 1:
            return cached_say("rules.not_empty", cell=CELL_NAMES[target])
        if not self._mixed_lines(source, target):
            return cached_say("duels.cover_needs_line")
        return None

    def moved(self, source: Cell, target: Cell) -> dict[Cell, Stack]:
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

    def effect(self, source: Cell, target: Cell) -> str | None:
        if self.board[target] and self.board[target][0].down:
            return say("duels.captures_king")
        lines = longest_lines(self._mixed_lines(source, target))
        if not lines:
            return None
        changes = self.moved(source, target)
        before = {cell: self.board[cell] for cell in changes} | {source: self.board[source][1:]}
        showing = {cell: stack[0].card for cell, stack in {**self.stacks, **before}.items() if stack}
        showing[target] = self.grid.at[source]
        why = [
            say(
                "duels.line",
                cells=cell_names(line),
                why=why_a_line([card for cell in line if (card := showing[cell])]),
            )
            for line in lines
        ]
        removed = [
            say("words.card_on", card=stack[0].card, cell=CELL_NAMES[cell])
            for cell, stack in sorted(before.items())
            if stack and stack[0] not in changes[cell]
        ]
        return say("duels.makes", lines=why, cards=removed)

    def cells_hit(self, source: Cell, target: Cell) -> set[Cell]:
        after = self.moved(source, target)
        thinned = {
            cell for cell, stack in after.items() if len(stack) < len(self.board[cell]) - (cell == source)
        }
        return super().cells_hit(source, target) | thinned
