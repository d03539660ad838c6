"""`stats`."""

import re
import tempfile
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from opencards.commands.arguments import game_flag, json_flag, names_in, rule_flags
from opencards.commands.output import DONE, print_json, tell
from opencards.surveys.plan import DEALS, EFFORT, PLAYED_DEALS
from puzzles.errors import OptionError, quoted
from puzzles.files import check_writable
from puzzles.language import say

_OUTPUTS = ("stored", "csv", "report", "as_json")


@click.command("stats")
@game_flag
@click.option(
    "--deals",
    type=int,
    metavar="N",
    help=f"How many deals to solve.  [default: {DEALS}, or {PLAYED_DEALS} for players]",
)
@click.option("--precision", metavar="P", help="Solve enough deals for this margin, such as 0.1% or 0.001.")
@click.option("--seed", type=int, metavar="S", help="Picks the deals.  [default: 0]")
@click.option("--size", metavar="FxR,...", help="Files x ranks. Each of several, such as 4x4,5x5, is tried.")
@click.option(
    "--cards", metavar="N,...", help="Cards in game 65. Each of several, as in 9,12 or 9-24:3, is tried."
)
@click.option("--codes", metavar="FILE", help="Survey a file of codes, one a line; - is standard input.")
@rule_flags
@click.option("--face", metavar="up|down|stock", help="Hide cards, and measure players who cannot see them.")
@click.option(
    "--players",
    metavar="NAMES",
    help="Measure these players, face down unless --face says otherwise. "
    "Yours is FILE_OR_MODULE:NAME.  [default with --face: random,greedy,sampler]",
)
@click.option(
    "--wins-only",
    is_flag=True,
    help="Count only the wins of the players, or of bot: far quicker than their scores.",
)
@click.option(
    "--compare",
    multiple=True,
    metavar="NAME=VALUE,...",
    help="Also solve the same deals with these rules changed. May be repeated.",
)
@click.option(
    "--sweep",
    multiple=True,
    metavar="NAME=A,B",
    help="Solve the same deals with each of these values of a rule, or each in a range such as 0-12:2. "
    "Repeat it to try every mix.",
)
@click.option("--figures", is_flag=True, help="Also count par, luck and grade. For small deals.")
@click.option(
    "--columns",
    multiple=True,
    metavar="NAMES",
    help="Add to the rows: code, sequences, rule, features, or your function as FILE_OR_MODULE:NAME.",
)
@click.option(
    "--effort",
    type=float,
    default=EFFORT,
    show_default=True,
    metavar="N",
    help="Each engine's most work on a deal, in units of roughly a second.",
)
@click.option(
    "--jobs", type=int, default=1, show_default=True, metavar="N", help="Processes on this machine."
)
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@click.option("--out", metavar="DIR", help="Store a row for each deal here, as Parquet, or resume from here.")
@click.option("--open", "stored", metavar="DIR", help="Show a stored survey, and solve nothing.")
@click.option("--csv", metavar="FILE", help="Write the rows as CSV.")
@click.option("--report", metavar="FILE", help="Write an HTML page with the plots.")
@json_flag
def stats_command(
    stored: str | None,
    csv: str | None,
    report: str | None,
    as_json: bool,
    rules: dict[str, str],
    face: str | None,
    **settings: Any,
) -> int:
    """Measure how often deals can be won, with a 95% interval.

    The results depend only on the settings, never on the jobs or the workers. With --out, the same command
    resumes a survey that was stopped.

    Try: opencards stats --game 52 --deals 100000 --seed 1
    """
    if stored is not None:
        _allow_only(_OUTPUTS, "--open shows a survey as it was stored")
    for name, read in {
        "precision": _precision,
        "size": lambda text: text.split(","),
        "cards": _counts,
        "players": names_in,
        "sweep": _sweep,
    }.items():
        if settings[name] is not None:
            settings[name] = read(settings[name])
    settings.update(rules | ({"face": face} if face else {}))
    settings["columns"] = names_in(",".join(settings["columns"]))
    if settings["columns"] and not (csv or settings["out"]):
        raise click.UsageError("--columns adds to the rows, so it needs --csv or --out")
    from opencards.surveys.survey import open_survey, protecting_survey, stats

    folder = Path(stored or settings["out"]) if stored or settings["out"] else None
    with protecting_survey(folder):
        for path in map(Path, filter(None, (csv, report))):
            # The survey may be about to make the folder that is to hold the file.
            if path.parent.is_dir() or folder is None or path.parent.resolve() != folder.resolve():
                check_writable(path)

    with ExitStack() as stack:
        kept = settings["out"]
        if csv and kept is None:
            settings["out"] = stack.enter_context(tempfile.TemporaryDirectory())
        try:
            survey = (
                stats(progress=True, keep_rows=False, **settings) if stored is None else open_survey(stored)
            )
        except KeyboardInterrupt:
            if kept:
                tell(f"The same command resumes from what is stored in {kept}.")
            raise
        if as_json:
            print_json(survey.to_json())
        else:
            click.echo(survey)
        survey.save(csv or None, report or None)
    return DONE


def _allow_only(names: tuple[str, ...], because: str) -> None:
    context = click.get_current_context()
    for flag in context.command.params:
        given = context.get_parameter_source(flag.name or "") == ParameterSource.COMMANDLINE
        if given and flag.expose_value and flag.name not in names:
            raise click.UsageError(f"{because}, so it cannot go with {flag.opts[0]}")


def _sweep(flags: tuple[str, ...]) -> dict[str, list[str]]:
    sweep: dict[str, list[str]] = {}
    for text in flags:
        name, _, values = text.partition("=")
        if not values or "=" in values:
            raise OptionError(say("surveys.bad_sweep", text=quoted(text)))
        for value in map(str.strip, values.split(",")):
            sweep.setdefault(name.strip().lower(), []).extend(map(str, _range(value) or [value]))
    return sweep


def _precision(text: str) -> float:
    try:
        # In decimal, so that 0.07% and 0.0007 are the same setting.
        return float(Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1))
    except (ArithmeticError, ValueError):
        raise OptionError(say("surveys.bad_precision", text=quoted(text))) from None


def _range(text: str) -> range:
    """The numbers of "15", "9-24" or "9-24:3", and none for any other text."""
    match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3})(?::([1-9][0-9]?))?)?", text.strip())
    return range(int(match[1]), int(match[2] or match[1]) + 1, int(match[3] or 1)) if match else range(0)


def _counts(text: str) -> list[int]:
    counts: list[int] = []
    for part in text.split(","):
        if not _range(part):
            raise OptionError(say("surveys.bad_cards", text=quoted(part)))
        counts += _range(part)
    return counts
