"""`board`."""

from typing import Any

import click

from opencards.commands.arguments import GameChoice, lang_flag
from opencards.commands.output import DONE, language, tell
from puzzles.games.registry import NUMBERS
from puzzles.language import say, translated


@click.command("board")
@click.option("-o", "--out", "--output", required=True, metavar="NAME.pdf", help="Write to this file.")
@click.option(
    "--game", type=GameChoice(NUMBERS), default=52, show_default=True, help="It sets the cells' suits."
)
@click.option("--size", metavar="FxR", help="Files x ranks, such as 8x4.  [default: 8x8]")
@click.option("--suits", metavar="LETTERS", help="The suits of the 8 files, or of all 64 cells.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True
)
@click.option("--card-size", metavar="WxH", default="64x89", show_default=True, help="Of your cards, in mm.")
@click.option("--colour/--no-colour", "--color/--no-color", default=True, help="[default: in colour]")
@lang_flag
def board_command(out: str, **choices: Any) -> int:
    """Make a board to print and lay real cards on.

    It is tiled over sheets, with marks for joining them. For two ordinary packs, add --faces ordinary.
    """
    from generators.packs.table_board import save_board

    count = save_board(out, **choices, lang=language())
    tell(translated(say("table_board.written", path=out, count=count), language()))
    return DONE
