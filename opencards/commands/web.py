"""`serve` and `site`."""

import datetime
import os
from contextlib import suppress
from pathlib import Path

import click

from opencards.commands.arguments import json_flag
from opencards.commands.output import DONE, announce_compilation, print_json, tell
from opencards.progress import progress
from opencards.web.settings import SERIES, TITLE, Settings
from puzzles.language import LANGUAGES
from puzzles.words import counted

title_flag = click.option(
    "--title", default=TITLE, show_default=True, help="The name at the top of the page."
)
first_language_flag = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The page's language until a player picks another.  [default: their browser's]",
)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="[default: 8000]")
@click.option("--open", "open_browser", is_flag=True, help="Open the page in your browser.")
@title_flag
@click.option(
    "--series", default=SERIES, show_default=True, metavar="NAME", help="The daily series of logic puzzles."
)
@first_language_flag
@click.option(
    "--time-limit", default=Settings.time_limit, show_default=True, metavar="S", help="Seconds for one solve."
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=Settings.jobs,
    show_default=True,
    help="Long searches that run at once.",
)
@click.option(
    "--queue",
    type=click.IntRange(0),
    default=Settings.queue,
    show_default=True,
    help="Requests that may wait in each queue.",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where games in progress are kept.  [default: your user's data folder]",
)
def serve_command(
    host: str,
    port: int,
    open_browser: bool,
    title: str,
    series: str,
    lang: str | None,
    time_limit: float,
    jobs: int,
    queue: int,
    data: Path | None,
) -> int:
    """Play in a browser, and answer a JSON API.

    The page has the daily puzzles, new ones of any grade, tutorials, and an editor for your own deals.
    """
    settings = Settings(title, time_limit, jobs, queue, data=data or _usual_data(), series=series, lang=lang)
    announce_compilation()
    import webbrowser

    from opencards.web.app import create_app, listen, server_for, url_of
    from solver.engines.dfs import prepare

    with listen(host, port) as listener:
        app = create_app(settings)
        prepare()
        tell(f"Play at {url_of(listener)} (Ctrl-C stops the server)")
        if open_browser:
            webbrowser.open(url_of(listener))
        server_for(app).run([listener])
    return DONE


def _usual_data() -> Path | None:
    """A user whose home cannot be written to can still play."""
    from platformdirs import user_data_path

    folder = user_data_path("opencards", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        return folder
    tell(f"Cannot write to {folder}, so a restart will end all games. To keep them, give --data")
    return None


@click.command("site")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The folder.")
@click.option(
    "--days",
    type=click.IntRange(1, 10_000),
    default=30,
    metavar="N",
    help="The last N days, today included.  [default: 30]",
)
@click.option(
    "--ahead",
    type=click.IntRange(0, 10_000),
    default=0,
    metavar="N",
    help="Add N future days. The page shows each once it has come.  [default: 0]",
)
@click.option("--date", metavar="YYYY-MM-DD", help="Take this as today.  [default: by your clock]")
@title_flag
@click.option(
    "--series", metavar="NAME", help="Your own series of logic puzzles.  [default: the classic dailies]"
)
@first_language_flag
@click.option("--url", metavar="URL", help="The site's public address, for a feed and link previews.")
@json_flag
def site_command(
    out: Path,
    days: int,
    ahead: int,
    date: str | None,
    title: str,
    series: str | None,
    lang: str | None,
    url: str | None,
    as_json: bool,
) -> int:
    """Write a daily puzzle site as static files, for any host.

    Players can install it, and play offline. Run it again on the same folder to bring the site up to date,
    or to finish a run that was stopped: only the missing days are made.
    """
    announce_compilation()
    from generators.dates import read_date
    from opencards.web.page import GAMES
    from opencards.web.site import dates_around, export_site

    today = read_date(datetime.date.today() if date is None else date)
    dates = dates_around(today, days, ahead)
    total = len(dates) * len(GAMES)
    with progress("puzzle", total) as advance:
        made = export_site(out, dates, title, advance, series=series, lang=lang, url=url, today=today)
    if as_json:
        print_json({"out": str(out), "first": str(dates[0]), "last": str(dates[-1]), "puzzles": total})
    else:
        kept = f"; {total - made} were there already" if made < total else ""
        tell(f"Wrote {out}: {counted(total, 'puzzle')}, from {dates[0]} to {dates[-1]}{kept}")
    return DONE
