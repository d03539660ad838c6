"""A user's solitaire whose positions can repeat."""

import subprocess
import sys

RULES = '''
from typing import NamedTuple
import opencards

class Step(NamedTuple):
    cell: int
    to: int

@opencards.register
class Slide(opencards.BoardSolitaire[Step]):
    """A card slides along the rank, or leaves with a neighbour of its value."""

    game = "slide"

    def legal_moves(self):
        at = self.grid.at
        for cell, card in self.grid.cards().items():
            for to in filter(self.grid.has, (cell - 1, cell + 1)):
                if not at[to] or at[to].value == card.value:
                    yield Step(cell, to)

    def play(self, move):
        if move not in self.legal_moves():
            raise opencards.IllegalMoveError("no such step")
        landed = None if self.grid.at[move.to] else self.grid.at[move.cell]
        return type(self)(self.grid.changed({move.cell: None, move.to: landed}), self.rules)

    def describe(self, move):
        return f"{move.cell} to {move.to}"

    @staticmethod
    def parse_move(data):
        return Step(data["cell"], data["to"])
'''
SCRIPT = """
from opencards.cli import commands

result = opencards.solve("slide:1R.2R.2G3R", best_score=True)
assert (result.best_score, result.best_score_proved) == (2, True)
assert opencards.verify(result.to_json()).valid
hurried = opencards.solve("slide:1R.2R.2G3R", best_score=True, time_limit=1e-9)
assert not hurried.best_score_proved and opencards.verify(hurried.to_json()).valid
commands(["play", "slide:1R.2R", "--players", "random"])
"""


def test_the_best_score_and_the_random_player_come_to_an_end():
    command = [sys.executable, "-c", RULES + SCRIPT]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=60, check=False)
    assert not done.stderr
    assert "gives up" in done.stdout
