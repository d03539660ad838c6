"""Positions as people type them. All input comes through the functions named here."""

from puzzles.notation.reader import (
    as_position,
    holds_code,
    parse_code,
    parse_line,
    parse_text,
    spells_position,
)

__all__ = ["as_position", "holds_code", "parse_code", "parse_line", "parse_text", "spells_position"]
