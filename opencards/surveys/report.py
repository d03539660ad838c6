"""A survey as text for the terminal, and as an HTML page that holds its plots and has no script."""

import shlex
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from opencards import __version__
from opencards.surveys.counts import Counts, Tally, TextTable, comparison_table, players_table, share_table
from opencards.surveys.plan import EFFORT, Case, options_of
from puzzles.games.plugins import sources_of
from puzzles.games.registry import BY_THE_BOOK
from puzzles.words import counted


def as_text(survey: Counts) -> str:
    parts = [title(survey), *map(str, tables(survey))]
    if len(survey.cases) == 1 and not survey.players:
        lines = details(survey.cases[0], survey.plan.figures).items()
        parts.append("\n".join(f"{name:<18}{text}" for name, text in lines))
    return "\n\n".join(parts + notes(survey))


def as_html(survey: Counts, *, fragment: bool = False) -> str:
    """A whole page, or for a notebook the tables and the main plot."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from opencards.surveys.plots import as_svg, plots_of

    loader = PackageLoader("opencards.surveys", ".")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    plots = list(plots_of(survey).values())[: 1 if fragment else None]
    return templates.get_template("report.html.jinja").render(
        fragment=fragment,
        title=title(survey),
        tables=tables(survey),
        notes=notes(survey),
        plots=[(each.axes[0].get_title(), b64encode(as_svg(each).encode()).decode()) for each in plots],
        cases={each.case.name: details(each, survey.plan.figures) for each in survey.cases},
        version=__version__,
        command=survey.source not in ("a list", "an array") and command(survey),
    )


def title(survey: Counts) -> str:
    plan = survey.plan
    if plan.codes:
        return f"{counted(survey.deals, 'deal' if plan.cases[0].game else 'code')} from {survey.source}"
    return f"Game {plan.cases[0].game}, {counted(survey.deals, 'deal')} from seed {plan.seed}"


def tables(survey: Counts) -> list[TextTable]:
    found = [share_table(survey.cases)]
    if survey.players:
        found.append(players_table(survey.players))
    if survey.comparisons:
        found.append(comparison_table(survey.comparisons))
    return found


def details(tally: Tally, figures: bool) -> dict[str, str]:
    found = tally.distributions
    lines = {
        "nodes": f"mean {tally.mean_nodes:,.1f}, most {tally.most_nodes:,}",
        "moves in the win": _spread(found["length"]),
        "reasons for loss": _listed(found["reason"]),
        "wins replayed": tally.solvable and f"{tally.replayed:,} of {tally.solvable:,}",
        "counted exactly": figures and tally.solvable and f"{tally.counted:,} of {tally.solvable:,}",
        "par": _spread(found["par"]),
        "luck at least": _listed({f"{least:g}:": count for least, count in reversed(found["luck"].items())}),
        "grades by luck": _listed(found["grade"]),
    }
    return {name: text for name, text in lines.items() if text}


def _spread(counts: dict[int, int]) -> str | None:
    if not counts:
        return None
    mean = sum(value * count for value, count in counts.items()) / sum(counts.values())
    return f"{min(counts)} to {max(counts)}, mean {mean:.1f}"


def _listed(counts: dict[Any, int]) -> str:
    return ", ".join(f"{value} {count:,}" for value, count in counts.items())


def notes(survey: Counts) -> list[str]:
    remarks = {
        "The survey is not finished: run it again with the same settings and folder.": not survey.complete,
        "Undecided deals count against both bounds. More --effort may decide them.": any(
            each.unknown for each in survey.cases
        ),
        "A limit left the best score of some deals open. The solver's intervals allow for that.": any(
            each.unproved for each in survey.cases
        ),
        "Some deals were too large to count, so par, luck and grade describe only the others.": (
            survey.plan.figures and any(each.counted < each.solvable for each in survey.cases)
        ),
    }
    return [remark for remark, applies in remarks.items() if applies]


def command(survey: Counts) -> str:
    """The command that repeats the survey."""
    plan, first = survey.plan, survey.plan.cases[0]
    flags: list[tuple[str, object]] = [("codes", survey.source)]
    if not plan.codes:
        flags = [("game", first.game), ("size", _joined(case.size for case in plan.cases))]
        if not all(case.is_full for case in plan.cases):
            flags.append(("cards", _joined(case.cards for case in plan.cases)))
        flags += [
            ("precision", plan.precision) if plan.precision else ("deals", plan.deals),
            ("seed", plan.seed),
        ]
    flags += first.rules.items()
    flags += (
        ("compare", change)
        for change in dict.fromkeys(_change(first, each.case) for each in survey.comparisons)
    )
    if plan.players is not None:
        flags += [("face", "up")] * ("face" not in first.rules and not plan.codes)
        flags.append(("players", _joined(plan.players)))
    if plan.columns:
        flags.append(("columns", _joined(dict(plan.columns))))
    if plan.effort != EFFORT:
        flags.append(("effort", plan.effort))
    flags += (("rules", source) for source in sources_of(first.game))
    words = [word for name, value in flags if name != BY_THE_BOOK for word in (f"--{name}", str(value))]
    words += ["--by-the-book"] * (BY_THE_BOOK in first.rules) + ["--wins-only"] * plan.wins_only
    return shlex.join(["opencards", "stats", *words, *["--figures"] * plan.figures])


def _change(base: Case, case: Case) -> str:
    options = options_of(base.game)
    rules = {name: options[name].default for name in base.rules} | case.rules
    return ",".join(f"{name}={value}" for name, value in rules.items() if base.rules.get(name) != value)


def _joined(values: Iterable[object]) -> str:
    return ",".join(map(str, dict.fromkeys(values)))
