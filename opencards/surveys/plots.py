"""A survey's plots. They avoid pyplot, so they need no display and leave the caller's figures alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from io import StringIO
from itertools import chain
from textwrap import fill
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from opencards.surveys.counts import Counts, Tally, short_name
from opencards.surveys.plan import options_of
from puzzles.grades import GRADES

Series = dict[str, list[Any]]  # Each name has a value and its interval for each case.

_MOST_SIDE_BY_SIDE = 8  # A plot of a distribution holds so many cases.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#888888")
_MARKERS = "osD^vPX*"
_SHARE = "share of deals"
_NODES = "mean nodes"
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
    tallies, plots = survey.cases, {}
    swept = _swept(tallies)
    plot = partial(_as_curves, swept, tallies) if swept else partial(_as_rows, tallies)
    if survey.players:
        if not survey.plan.wins_only:
            scores = _by_player(tallies, "mean_score", "score_interval")
            plots["players"] = plot("Mean scores, with 95% intervals", tallies[0].score_name, scores)
        wins = _by_player(tallies, "win_rate", "win_interval")
        plots["wins"] = plot("Deals won, with 95% intervals", _SHARE, wins)
    shares = {"": [(each.share, each.interval) for each in tallies]}
    name = "sweep" if swept == "cards" else "share"
    plots[name] = plot("Solvable deals, with 95% intervals", _SHARE, shares)
    if len(tallies) > _MOST_SIDE_BY_SIDE:
        nodes = {"": [(each.mean_nodes, None) for each in tallies]}
        return plots | {"nodes": plot("Search effort", _NODES, nodes)} if swept else plots
    for name in _DISTRIBUTIONS:
        if any(each.distributions[name] for each in tallies):
            plots[name] = _distribution(tallies, name)
    return plots


def _swept(tallies: Sequence[Tally]) -> str | None:
    """The number that a curve can be drawn against: the cards, or an option that takes three or more."""
    if len({each.case.shape for each in tallies}) > 1:
        return "cards"
    for name in dict.fromkeys(name for each in tallies if each.case.cards for name in each.case.rules):
        values = {_value(each, name) for each in tallies}
        if len(values) > 2 and all(map(str.isdecimal, values)):
            return name
    return None


def _value(tally: Tally, option: str) -> str:
    return tally.case.rules.get(option) or options_of(tally.case.game)[option].default


def _by_player(tallies: Sequence[Tally], figure: str, interval: str) -> Series:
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


def _set_scale(axis: Axis, measure: str) -> None:
    if measure == _SHARE:
        axis.set_major_formatter(PercentFormatter(1))
    elif measure == _NODES:
        axis.axes.set_yscale("symlog", linthresh=1)
        axis.axes.set_ylim(bottom=0)


def _as_rows(tallies: Sequence[Tally], title: str, measure: str, series: Series) -> Figure:
    count = len(series)
    figure, axes = _new(title, measure, "", min(60, 1.5 + (0.25 + 0.1 * count) * len(tallies)))
    _set_scale(axes.xaxis, measure)
    for number, (name, points) in enumerate(series.items()):
        values, intervals = zip(*points, strict=True)
        places = [place - 0.35 + 0.7 * (number + 0.5) / count for place in range(len(points))]
        errors = _errors(values, intervals)
        axes.errorbar(values, places, xerr=errors, ls="", capsize=3, label=name, **_style(number, count))
    axes.set_yticks(range(len(tallies)), [_wrapped(short_name(each, tallies)) for each in tallies])
    axes.set_ylim(len(tallies) - 0.5, -0.5)
    if count > 1:
        figure.legend(loc="outside right upper", frameon=False, fontsize=9)
    return figure


def _wrapped(name: str) -> str:
    return fill(re.sub(", ?", ", ", name), 40, break_on_hyphens=False)


def _style(number: int, count: int) -> dict[str, Any]:
    colour = _COLOURS[number] if count <= len(_COLOURS) else colormaps["turbo"](number / (count - 1))
    return {"color": colour, "marker": _MARKERS[number % len(_MARKERS)], "markersize": 4, "linewidth": 1.2}


def _as_curves(swept: str, tallies: Sequence[Tally], title: str, measure: str, series: Series) -> Figure:
    """A curve for each size, set of other rules and player. Full boards of all sizes make one curve."""
    figure, axes = _new(title, swept, measure, 4.2)
    are_full = swept == "cards" and all(each.case.is_full for each in tallies)
    options = dict.fromkeys(name for each in tallies for name in each.case.rules if name != swept)
    curves, sizes = defaultdict(list), defaultdict(set)
    for player, points in series.items():
        for tally, point in zip(tallies, points, strict=True):
            place = (tally.case.cards or 0) if swept == "cards" else int(_value(tally, swept))
            rules = (f"{name}={_value(tally, name)}" for name in options)
            curves["full boards" if are_full else tally.case.size, *rules, player].append((place, *point))
            sizes[place].add(str(tally.case.size))
    # What all curves have in common is said once, above their names.
    shared = [part for part in next(iter(curves)) if len(curves) > 1 and all(part in key for key in curves)]
    for number, (parts, curve) in enumerate(curves.items()):
        places, values, intervals = zip(*sorted(curve), strict=True)
        errors = _errors(values, intervals) if any(intervals) else None
        name = _wrapped(",".join(part for part in parts if part and part not in shared))
        axes.errorbar(places, values, errors, label=name, capsize=2, **_style(number, len(curves)))
    _set_scale(axes.yaxis, measure)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if are_full:
        labels = ["\n".join([str(cards), *sorted(names)]) for cards, names in sizes.items()]
        axes.set_xticks(list(sizes), labels, size=8)
    heading = "\n".join(filter(None, shared))
    figure.legend(loc="outside right upper", frameon=False, fontsize=9, title=heading, title_fontsize=9)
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
        axes.bar(places, shares, width, color=_COLOURS[number], label=_wrapped(short_name(tally, tallies)))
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
