"""A survey as HTML. The plots are inside it, and there is no script."""

from base64 import b64encode
from html import escape
from importlib.metadata import version
from typing import TYPE_CHECKING

from opencards.surveys.plots import as_svg
from opencards.surveys.wording import (
    Table,
    case_name,
    command,
    comparison_table,
    details,
    notes,
    share_table,
    title,
)

if TYPE_CHECKING:
    from opencards.surveys.results import Survey

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 56rem;
       margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; overflow-wrap: anywhere; }
h2 { font-size: 1.2rem; margin-top: 2rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 0.95rem; }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid #ddd; text-align: right; white-space: nowrap; }
tr > :first-child { text-align: left; padding-left: 0; white-space: normal; min-width: 9rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; }
dt { color: #555; }
dd { margin: 0; }
img { display: block; width: 46rem; margin: 1.5rem 0; }
pre { background: #f3f3f3; padding: 0.7rem; white-space: pre-wrap; overflow-wrap: anywhere; }
"""
_METHOD = (
    "Each interval is Clopper and Pearson's. An undecided deal counts as lost for the lower bound, and as "
    "won for the upper. The length of a win is that of the first one found, which need not be the "
    "shortest. A loss by “search” has no short reason: every way to play was ruled out."
)


def as_fragment(survey: "Survey") -> str:
    """The tables and the main plot, for a notebook."""
    return "\n".join([f"<p><b>{escape(title(survey))}</b></p>", *_tables(survey), *_pictures(survey, 1)])


def as_page(survey: "Survey") -> str:
    heading = escape(title(survey))
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n<h1>{heading}</h1>",
        *_tables(survey),
        *_pictures(survey),
        "<h2>Each case</h2>",
    ]
    for tally in survey.cases:
        lines = details(tally, survey.plan.figures).items()
        parts += [
            "<details open>" if len(survey.cases) <= 4 else "<details>",
            f"<summary>{escape(case_name(tally.case))}</summary><dl>",
            *(f"<dt>{name}</dt><dd>{escape(text)}</dd>" for name, text in lines),
            "</dl></details>",
        ]
    parts += [
        f"<h2>Method</h2>\n<p>{_METHOD}</p>",
        f"<p>This page was made by opencards {version('opencards')}. To repeat the survey:</p>",
        f"<pre>{escape(command(survey))}</pre>\n</html>\n",
    ]
    return "\n".join(parts)


def _tables(survey: "Survey") -> list[str]:
    tables = [table for table in (share_table(survey), comparison_table(survey)) if table.rows]
    return [*map(_table, tables), *(f"<p>{escape(note)}</p>" for note in notes(survey))]


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return "".join(["<tr>", *(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells), "</tr>"])

    rows = "\n".join([row("th", table.heads), *(row("td", cells) for cells in table.rows)])
    return f'<div style="overflow: auto; max-height: 28rem; margin: 1rem 0"><table>\n{rows}\n</table></div>'


def _pictures(survey: "Survey", most: int | None = None) -> list[str]:
    return [
        f'<img style="max-width: 100%" alt="{escape(figure.axes[0].get_title())}" '
        f'src="data:image/svg+xml;base64,{b64encode(as_svg(figure).encode()).decode()}">'
        for figure in list(survey.plots().values())[:most]
    ]
