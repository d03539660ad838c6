"""A survey as HTML. The plots are inside it, and there is no script."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from opencards import __version__
from opencards.surveys import wording
from opencards.surveys.counts import Counts
from opencards.surveys.plots import as_svg, plots_of

_TEMPLATES = Environment(
    loader=PackageLoader("opencards.surveys", "."),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)


def as_html(survey: Counts, *, fragment: bool = False) -> str:
    """A whole page, or for a notebook the tables and the main plot."""
    return _TEMPLATES.get_template("report.html.jinja").render(
        survey=survey,
        fragment=fragment,
        words=wording,
        version=__version__,
        plots=list(plots_of(survey).values()),
        encoded=lambda figure: b64encode(as_svg(figure).encode()).decode(),
    )
