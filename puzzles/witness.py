"""A short reason for a loss, which anyone can check by looking at the board."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from puzzles.board import Cell, Grid, cell_names, parse_cell
from puzzles.cards import Card, parse_card
from puzzles.errors import NotationError
from puzzles.language import say
from puzzles.words import listed


class Witness(NamedTuple):
    """`cards`, on `cells`, can never all leave. Each game's witness module says what its kinds mean."""

    kind: str
    cells: tuple[Cell, ...]
    cards: tuple[Card, ...]
    lifters: tuple[Cell, ...] = ()
    after_compulsory_takes: bool = False

    @classmethod
    def about(cls, kind: str, grid: Grid, cells: list[Cell]) -> "Witness":
        cards = grid.cards()
        return cls(kind, tuple(cells), tuple(cards[cell] for cell in cells))

    @property
    def is_large(self) -> bool:
        """Whether it has too many cards to take in at a glance."""
        return len(self.cells) > 8

    @property
    def subject(self) -> str:
        return listed(self.placed_cards)

    @property
    def placed_cards(self) -> list[str]:
        names = zip(self.cards, cell_names(self.cells), strict=True)
        return [say("words.card_on", card=card, cell=cell) for card, cell in names]

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "cells": cell_names(self.cells),
            "cards": list(map(str, self.cards)),
            "lifters": cell_names(self.lifters),
            "after_compulsory_takes": self.after_compulsory_takes,
        }

    @classmethod
    def from_json(cls, data: Any) -> "Witness":
        if not isinstance(data, Mapping) or not all(
            isinstance(data.get(key), list) for key in ("cells", "cards", "lifters")
        ):
            raise NotationError(say("rules.witness_keys"))
        return cls(
            str(data.get("kind")),
            tuple(map(parse_cell, data["cells"])),
            tuple(map(parse_card, data["cards"])),
            tuple(map(parse_cell, data["lifters"])),
            data.get("after_compulsory_takes") is True,
        )
