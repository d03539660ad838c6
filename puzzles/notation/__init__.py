"""Positions as people type them: text to `cells`, lines sorted into a `sheet`, its `board`, and a position.

All input comes through the functions named here.
"""

from puzzles.notation.reader import (
    as_position,
    parse_cards,
    parse_code,
    parse_line,
    parse_text,
    spells_position,
)

__all__ = ["as_position", "parse_cards", "parse_code", "parse_line", "parse_text", "spells_position"]
