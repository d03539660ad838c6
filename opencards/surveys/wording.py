"""A survey in words and tables, for the terminal and the report."""

import math
import shlex
from collections.abc import Iterable
from typing import Any, NamedTuple

from generators.deals import card_count, empty_board
from opencards.surveys.cases import options_of
from opencards.surveys.counts import Counts
from opencards.surveys.plan import EFFORT, Case
from opencards.surveys.tally import Tally
from puzzles.games.plugins import sources_of
from puzzles.words import counted
from solver.analysis.intervals import Interval


class Table(NamedTuple):
    """The first column is text, and the others are numbers."""

    heads: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        lines = [self.heads, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        return "\n".join(
            "  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in lines
        )


def percentages(value: float, interval: Interval, sign: str = "") -> tuple[str, str]:
    """A share and its interval, to two digits of the interval's width. The bounds are rounded outwards."""
    low, high = interval
    places = max(1, 1 - math.floor(math.log10(100 * (high - low))))
    scale = 10 ** (places + 2)
    shown = (value, math.floor(low * scale) / scale, math.ceil(high * scale) / scale)
    middle, lower, upper = (f"{share:{sign}.{places}%}" for share in shown)
    return middle, f"{lower} to {upper}"


def title(survey: Counts) -> str:
    plan = survey.plan
    if plan.codes:
        return f"{counted(survey.deals, 'deal' if plan.cases[0].game else 'code')} from {survey.source}"
    return f"Game {plan.cases[0].game}, {counted(survey.deals, 'deal')} from seed {plan.seed}"


def case_name(case: Case) -> str:
    return str(case).removeprefix(f"game {case.game}, ")


def share_table(survey: Counts) -> Table:
    rows = [
        [
            case_name(each.case),
            *(f"{count:,}" for count in (each.solvable, each.unsolvable, each.unknown)),
            *percentages(each.share, each.interval),
        ]
        for each in survey.cases
    ]
    return Table(["case", "solvable", "unsolvable", "unknown", "share", "95% interval"], rows)


def comparison_table(survey: Counts) -> Table:
    rows = [
        [
            case_name(each.case),
            f"{each.gained:,}",
            f"{each.lost:,}",
            *percentages(each.difference, each.interval, "+"),
        ]
        for each in survey.comparisons
    ]
    base = survey.plan.cases[0].rules_name
    return Table([f"against {base}", "deals gained", "deals lost", "change", "95% interval"], rows)


def players_table(survey: Counts) -> Table:
    rows = [
        [
            f"{case_name(each.case)}: {row['name']}" if len(survey.players) > 1 else row["name"],
            f"{row['wins']:,}",
            *percentages(row["win_rate"], row["win_interval"]),
            f"{row['mean_score']:.2f}",
            "{:.2f} to {:.2f}".format(*row["score_interval"]) if row["score_interval"] else "-",
        ]
        for each in survey.players
        for row in each.table
    ]
    score = survey.players[0].score_name if survey.players else ""
    return Table(["player", "wins", "share", "95% interval", score, "95% interval"], rows)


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
        if not all(map(is_full, plan.cases)):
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
    words = [word for name, value in flags for word in (f"--{name}", str(value))]
    return shlex.join(["opencards", "stats", *words, *["--figures"] * plan.figures])


def is_full(case: Case) -> bool:
    """Whether the size alone sets the number of cards."""
    return case.game is not None and case.cards == card_count(case.game, empty_board(case.size), None)


def _change(base: Case, case: Case) -> str:
    options = options_of(base.game)
    rules = {name: options[name].default for name in base.rules} | case.rules
    return ",".join(f"{name}={value}" for name, value in rules.items() if base.rules.get(name) != value)


def _joined(values: Iterable[object]) -> str:
    return ",".join(map(str, dict.fromkeys(values)))


def as_text(survey: Counts) -> str:
    parts = list(map(str, survey.players)) or [title(survey), str(share_table(survey))]
    if survey.comparisons:
        parts.append(str(comparison_table(survey)))
    if len(survey.cases) == 1 and not survey.players:
        lines = details(survey.cases[0], survey.plan.figures).items()
        parts.append("\n".join(f"{name:<18}{text}" for name, text in lines))
    return "\n\n".join(parts + notes(survey))
