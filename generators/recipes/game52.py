"""The puzzles of game 52."""

from collections.abc import Hashable
from typing import Any

from generators.recipes.solitaire import CompiledRecipe, Count, View, views
from generators.request import Request
from puzzles.games.game52.referee import Move52, Position52
from puzzles.seeds import Stream

_RANKS = {"easy": 2, "medium": 3, "hard": 3, "expert": 4, "master": 5}
# Chains of lifts multiply the states, so that three ranks are as deep as five without them.
_CHAIN_RANKS = {"easy": 2, "medium": 2, "hard": 3, "expert": 3, "master": 3}


class Recipe52(CompiledRecipe):
    def completed(self, request: Request) -> Request:
        self.fresh(request, *self.shape(request, Stream(0)), Stream(0))  # some suits leave a card no home
        return super().completed(request)

    def usual(self, request: Request) -> str:
        return f"8x{(_CHAIN_RANKS if ('chain', 'yes') in request.options else _RANKS)[request.grade]}"

    def layout_faults(self, position: Any) -> int:
        cards = len(position.grid.cards())
        return max(0, cards - len(position.astray()) - cards // 4)

    def order(self, move: Move52) -> list[int]:
        cells = [move.card.face, move.target, *(cell for lift in move.lifts for cell in lift)]
        return [64 if cell is None else cell for cell in cells]

    def solution(self, count: Count) -> tuple[Move52, ...]:
        """The kernels know only faces, but a player looks for the card with its zero."""
        position: Any = count.position
        moves = []
        for move in super().solution(count):
            card = next(card for card in position.playable_cards() if card.face == move.card.face)
            moves.append(move._replace(card=card))
            position = position.play(moves[-1])
        return tuple(moves)

    def likeness(self, position: Position52) -> Hashable:
        keys = (_seen(position, view) for view in views(position.grid.cells()))
        return position.game, position.rules.chain, position.rules.end, min(keys)


def _seen(position: Position52, view: View) -> tuple[tuple[tuple[tuple[int, int], ...], ...], ...]:
    """A card matters only through its homes, so they stand in for its suit and its value."""
    homes = {
        card: tuple(sorted(view[cell] for cell in position.homes.of(card)))
        for card in (*position.grid.cards().values(), *position.stock, *position.hand)
    }
    layout = sorted((view[cell], *homes[card]) for cell, card in position.grid.cards().items())
    hand = sorted(homes[card] for card in position.hand)
    return tuple(layout), tuple(homes[card] for card in position.stock), tuple(hand)
