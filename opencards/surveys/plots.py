"""A survey's plots. They avoid pyplot, so they need no display and leave the caller's figures alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from io import StringIO
from itertools import chain
from textwrap import fill
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from opencards.surveys.counts import Counts, Tally
from puzzles.grades import GRADES

MOST_SIDE_BY_SIDE = 8  # A plot of a distribution holds so many cases.

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#888888")
_MARKERS = "osD^vPX*"
_SHARES = "Solvable deals, with 95% intervals"
# Each distribution's title, its horizontal axis, and the deals that it is about.
_DISTRIBUTIONS = {
    "nodes": ("Search effort", "nodes, from this many to twice as many", "all deals"),
    "length": ("Length of the win found", "moves", "solvable deals"),
    "reason": ("Reasons for loss", "", "lost deals"),
    "par": ("Par", "moves in the shortest win", "counted deals"),
    "luck": ("Luck", "chance that random play wins, from this to ten times this", "counted deals"),
    "grade": ("Grades by luck", "", "counted deals"),
}


def plots_of(survey: Counts) -> dict[str, Figure]:
    if not survey.deals:
        return {}
    tallies = survey.cases
    is_sweep = len({each.case.shape for each in tallies}) > 1
    plots = {}
    if survey.players and not survey.plan.wins_only:
        scores = _by_player(tallies, "mean_score", "score_interval")
        plots["players"] = _by_case("Mean scores, with 95% intervals", tallies[0].score_name, tallies, scores)
    elif survey.players:
        wins = _by_player(tallies, "win_rate", "win_interval")
        plots["players"] = _by_case("Deals won, with 95% intervals", "", tallies, wins)
        plots["players"].axes[0].xaxis.set(major_locator=MaxNLocator(5), major_formatter=PercentFormatter(1))
    if is_sweep:
        plots["sweep"] = _against_cards(tallies, of_nodes=False)
    else:
        plots["share"] = _by_case(
            _SHARES, "", tallies, {"": [(each.share, each.interval) for each in tallies]}
        )
        plots["share"].axes[0].xaxis.set(major_locator=MaxNLocator(5), major_formatter=PercentFormatter(1))
    if len(tallies) > MOST_SIDE_BY_SIDE:
        return plots | {"nodes": _against_cards(tallies, of_nodes=True)} if is_sweep else plots
    for name in _DISTRIBUTIONS:
        if any(each.distributions[name] for each in tallies):
            plots[name] = _distribution(tallies, name)
    return plots


def _by_player(tallies: Sequence[Tally], figure: str, interval: str) -> dict[str, list[Any]]:
    series = defaultdict(list)
    for row in chain.from_iterable(each.table for each in tallies):
        series[row["name"]].append((row[figure], row[interval]))
    return series


def as_svg(figure: Figure) -> str:
    """The same text for the same plot."""
    text = StringIO()
    with rc_context({"svg.hashsalt": "opencards"}):
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _new(title: str, across: str, up: str, height: float = 3.6) -> tuple[Figure, Axes]:
    figure = Figure((7.2, height), layout="constrained")
    axes = figure.subplots()
    axes.set(title=title, xlabel=across, ylabel=up, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e4e4e4")
    return figure, axes


def _errors(values: Sequence[float], intervals: Sequence[Any]) -> list[list[float]]:
    pairs = [(value, interval or (value, value)) for value, interval in zip(values, intervals, strict=True)]
    return [[abs(interval[side] - value) for value, interval in pairs] for side in (0, 1)]


def _by_case(title: str, across: str, tallies: Sequence[Tally], series: dict[str, list[Any]]) -> Figure:
    """Each series has a value and its interval for each case."""
    count = len(series)
    figure, axes = _new(title, across, "", min(60, 1.3 + (0.25 + 0.1 * count) * len(tallies)))
    for number, (name, points) in enumerate(series.items()):
        values, intervals = zip(*points, strict=True)
        places = [place - 0.35 + 0.7 * (number + 0.5) / count for place in range(len(points))]
        errors = _errors(values, intervals)
        axes.errorbar(values, places, xerr=errors, ls="", capsize=3, label=name, **_style(number, count))
    axes.set_yticks(range(len(tallies)), [_label(each, tallies) for each in tallies])
    axes.set_ylim(len(tallies) - 0.5, -0.5)
    if count > 1:
        figure.legend(loc="outside right upper", frameon=False, fontsize=9)
    return figure


def _label(tally: Tally, among: Sequence[Tally]) -> str:
    """Only what tells the case from the others."""
    is_one_shape = len({each.case.shape for each in among}) == 1
    name = tally.case.rules_name if is_one_shape else tally.case.name.removesuffix(", default rules")
    return _wrapped(name)


def _wrapped(name: str) -> str:
    return fill(re.sub(", ?", ", ", name), 40, break_on_hyphens=False)


def _style(number: int, count: int) -> dict[str, Any]:
    colour = _COLOURS[number] if count <= len(_COLOURS) else colormaps["turbo"](number / (count - 1))
    return {"color": colour, "marker": _MARKERS[number % len(_MARKERS)], "markersize": 4, "linewidth": 1.2}


def _against_cards(tallies: Sequence[Tally], of_nodes: bool) -> Figure:
    """A curve for each size and set of rules. Full boards of all sizes make one curve."""
    title, up = ("Search effort", "mean nodes") if of_nodes else (_SHARES, "share of deals")
    figure, axes = _new(title, "cards", up, 4.2)
    are_full = all(each.case.is_full for each in tallies)
    curves, sizes = defaultdict(list), defaultdict(set)
    for tally in sorted(tallies, key=lambda each: each.case.cards or 0):
        parts = ["full boards" if are_full else tally.case.size, tally.case.rules_text]
        curves[_wrapped(",".join(filter(None, parts)))].append(tally)
        sizes[tally.case.cards or 0].add(str(tally.case.size))
    for number, (name, curve) in enumerate(curves.items()):
        cards = [each.case.cards or 0 for each in curve]
        values = [each.mean_nodes if of_nodes else each.share for each in curve]
        errors = None if of_nodes else _errors(values, [each.interval for each in curve])
        axes.errorbar(cards, values, errors, label=name, capsize=2, **_style(number, len(curves)))
    if of_nodes:
        axes.set_yscale("symlog", linthresh=1)
        axes.set_ylim(bottom=0)
    else:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if are_full:
        labels = ["\n".join([str(cards), *sorted(names)]) for cards, names in sizes.items()]
        axes.set_xticks(list(sizes), labels, size=8)
    figure.legend(loc="outside right upper", frameon=False, fontsize=9)
    return figure


def _bins(name: str, seen: set[Any]) -> dict[Any, str]:
    """Each bin's label, with the empty bins between, so that the axis is even."""
    match name:
        case "nodes":
            powers = (
                1 << digits >> 1 for digits in range(min(seen).bit_length(), max(seen).bit_length() + 1)
            )
            return {n: f"{n >> 20}M" if n >> 20 else f"{n >> 10}k" if n >> 10 else str(n) for n in powers}
        case "luck":
            powers_of_ten = {float(f"1e{power}"): f"$10^{{{power}}}$" for power in range(-99, 1)}
            return {luck: label for luck, label in powers_of_ten.items() if min(seen) <= luck <= max(seen)}
        case "length" | "par":
            return {moves: str(moves) for moves in range(min(seen), max(seen) + 1)}
    return {word: word for word in (GRADES if name == "grade" else sorted(seen))}


def _distribution(tallies: Sequence[Tally], name: str) -> Figure:
    title, across, population = _DISTRIBUTIONS[name]
    figure, axes = _new(title, across, f"share of {population}", 3.2 + 0.1 * len(tallies))
    bins = _bins(name, {value for each in tallies for value in each.distributions[name]})
    width = 0.8 / len(tallies)
    for number, tally in enumerate(tallies):
        counts = tally.distributions[name]
        shares = [counts.get(value, 0) / max(1, sum(counts.values())) for value in bins]
        places = [place - 0.4 + width * (number + 0.5) for place in range(len(bins))]
        axes.bar(places, shares, width, color=_COLOURS[number], label=_label(tally, tallies))
    step = len(bins) // 18 + 1
    axes.set_xticks(range(0, len(bins), step), list(bins.values())[::step])
    spare = max(0, 4 - len(bins)) / 2  # A lone bar would fill the plot.
    axes.set_xlim(-0.6 - spare, len(bins) - 0.4 + spare)
    axes.grid(False, axis="x")
    if name == "nodes":
        axes.set_yscale("log")  # The rare hard deals take most of the time.
    else:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if len(tallies) > 1:
        figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    return figure
