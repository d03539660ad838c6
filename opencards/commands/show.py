"""`deal` and `show`."""

import random
import sys
from functools import partial

import click

from generators.deals import deal
from opencards.commands.arguments import (
    Source,
    any_game_flag,
    every_rule_flag,
    faces_flag,
    json_flag,
    lang_flag,
    position_argument,
    shape_flags,
)
from opencards.commands.output import DONE, language, print_board, print_json, wants_colour
from opencards.positions import FORMATS, format_of, render
from puzzles.drawing.text import as_text
from puzzles.files import write_atomically
from puzzles.games.registry import DEFAULT_GAME
from puzzles.position import GameName


@click.command("deal")
@any_game_flag
@click.option("--seed", type=int, help="The seed.  [default: a random one]")
@shape_flags
@every_rule_flag()
@click.option(
    "--count", type=click.IntRange(1), help="Print this many codes, from the seed upward, for --batch."
)
@faces_flag
@json_flag
def deal_command(
    game: GameName | None,
    seed: int | None,
    size: str | None,
    cards: int | None,
    rules: dict[str, str],
    count: int | None,
    as_json: bool,
) -> int:
    """Deal a position from a seed.

    The output is a position file. A seed gives the same deal on every machine and in every release.
    """
    first = random.randrange(10**9) if seed is None else seed
    for each in range(first, first + (count or 1)):
        position = deal(game or DEFAULT_GAME, each, size=size, cards=cards, **rules)
        if as_json:
            print_json({"code": position.code, "game": position.game, "seed": each})
        elif count:
            print(position.code)
        else:
            click.echo(f"# seed {each}\n# {position.code}")
            print_board(position)
    return DONE


@click.command("show")
@position_argument()
@click.option(
    "--format", "form", type=click.Choice(FORMATS), help="[default: by the ending of --out, or text]"
)
@click.option("-o", "--out", "--output", metavar="FILE", help="Write to this file.")
@click.option(
    "--colour/--no-colour", "--color/--no-color", default=None, help="[default: in a picture or a terminal]"
)
@click.option(
    "--times", is_flag=True, help="Game 52: show each light cell's time, its card's place in the stock."
)
@lang_flag
@json_flag
def show_command(
    source: Source,
    form: str | None,
    out: str | None,
    colour: bool | None,
    times: bool,
    as_json: bool,
) -> int:
    """Draw a position as text, SVG or PNG."""
    position, out = source.position(), None if out == "-" else out
    if as_json and form and not out:
        raise click.UsageError("--json and --format both want standard output: add --out FILE")
    drawn = partial(render, position, times=times, lang=language(), colour=colour is not False)
    if out:
        write_atomically(out, drawn(form or format_of(out)))
    if as_json:
        print_json({"code": position.code, "game": position.game})
    elif out:
        click.echo(f"Wrote {out}", err=True)
    elif form in (None, "text"):
        colour = wants_colour() if colour is None else colour
        click.echo(as_text(position, colour=colour, times=times, lang=language()), color=colour)
    elif form == "png" and sys.stdout.isatty():
        raise click.UsageError("a PNG cannot be shown in a terminal: add --out FILE")
    else:
        click.echo(drawn(str(form)), nl=False)
    return DONE
