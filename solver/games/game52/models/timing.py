"""The constraints on one empty light home of game 52 without `chain`, for every model of the game."""

from collections.abc import Mapping
from typing import Any

from ortools.sat.python import cp_model

from puzzles.board import Cell


def add_stock_rules(
    model: cp_model.CpModel,
    drawn_at: int,
    lifted: Mapping[Cell, Any],
    lifted_at: Mapping[Cell, Any],
    twin: Cell | None,
    dark_home: Cell,
) -> tuple[Any, Any]:
    """Only the stock card lifts from the home, so time is counted in cards drawn.

    `lifted` says which neighbour it lifts, and `twin` is where its twin waits to be lifted. Returns whether
    the stock card takes the light home, and whether its twin does so first.
    """
    add = model.add
    drawn_light, drawn_dark, twin_first = (model.new_bool_var("") for _ in range(3))
    model.add_exactly_one(drawn_light, drawn_dark, twin_first)
    add(sum(lifted.values()) <= drawn_light)
    lifts_nothing = [drawn_light, *(~lifts for lifts in lifted.values())]
    for cell, lifts in lifted.items():
        add(lifted_at[cell] == drawn_at).only_enforce_if(lifts)
        add(lifted_at[cell] < drawn_at).only_enforce_if(lifts_nothing)  # lifting is compulsory
    if twin is None:
        add(drawn_light == 1)  # its twin is at home on the dark cell
        return drawn_light, twin_first
    add(lifted_at[twin] < drawn_at).only_enforce_if(twin_first)
    add(lifted_at[twin] > drawn_at).only_enforce_if(drawn_dark)
    if dark_home in lifted_at:
        add(lifted_at[dark_home] < drawn_at).only_enforce_if(drawn_dark)
        # A twin that is lifted first must go to the dark home. In a closed game that may be its own cell.
        waits = model.new_bool_var("")
        add(lifted_at[twin] >= drawn_at).only_enforce_if([drawn_light, ~waits])
        add(lifted_at[dark_home] <= lifted_at[twin]).only_enforce_if(waits)
    return drawn_light, twin_first
