"""`serve` and `site`."""

import datetime
import os
import re
import signal
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from opencards.commands.arguments import all_cores_flag, json_flag
from opencards.commands.output import DONE, print_json, tell
from opencards.web.settings import SERIES, TITLE, Settings
from puzzles.language import LANGUAGES, say
from puzzles.words import counted

first_language_flag = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The page's language until a player picks another.  [default: their browser's]",
)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="[default: 8000]")
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A further name to answer to, such as a proxy's. May be repeated.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the page in your browser.")
@click.option("--title", default=TITLE, show_default=True, help="The name at the top of the page.")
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
@click.option(
    "--clear-abandoned",
    type=click.IntRange(0, 36_500),
    metavar="DAYS",
    help="Do not serve, but remove the games that nobody has opened for so many days.",
)
def serve_command(
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    open_browser: bool,
    data: Path | None,
    clear_abandoned: int | None,
    **chosen: Any,
) -> int:
    """Play in a browser, and answer a JSON API.

    The page has the daily puzzles, new ones of any grade, tutorials, and an editor for your own deals.
    """
    hosts = (*allow_host, *_names_of(host))
    settings = Settings(data=data or _usual_data(), hosts=hosts, **chosen)
    if clear_abandoned is not None:
        from opencards.web.store import clear_unused

        tell(say("site.cleared", count=clear_unused(settings.data, clear_abandoned)))
        return DONE
    import webbrowser

    from opencards.web.app import create_app, listen, server_for, url_of
    from opencards.web.series import is_given_away
    from solver.engines.dfs import prepare

    with listen(host, port) as listener:
        app = create_app(settings)
        prepare()
        if is_given_away(chosen["series"], settings.title, *hosts):
            tell(say("site.name_public"))
        tell(f"Play at {url_of(listener)} (Ctrl-C stops the server)")
        if open_browser:
            webbrowser.open(url_of(listener))
        try:
            server_for(app).run([listener])
        finally:
            if app.state.queues.is_working:
                # A thread cannot be stopped, and Python would wait for it. Every game is already saved.
                os._exit(128 + signal.SIGINT)
    return DONE


def _names_of(host: str) -> list[str]:
    """The names by which a browser may reach a server that listens on `host`."""
    import socket

    names = [socket.gethostname(), f"{socket.gethostname()}.local"] if host in ("0.0.0.0", "::") else [host]
    return [
        name
        for name in names
        if name != "localhost" and re.fullmatch(r"[A-Za-z][\w-]*(\.[\w-]+)*", name, re.ASCII)
    ]


def _usual_data() -> Path | None:
    """A user whose home cannot be written to can still play."""
    from platformdirs import user_data_path

    folder = user_data_path("opencards", appauthor=False)
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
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
    help="Have at least the last N days, today included.  [default: 30]",
)
@click.option(
    "--ahead",
    type=click.IntRange(0, 10_000),
    default=2,
    metavar="N",
    help="Add N future days. The page shows each once it has come.  [default: 2]",
)
@click.option("--date", metavar="YYYY-MM-DD", help="Take this as today.  [default: by your clock]")
@click.option("--title", help=f"The name at the top of the page.  [default: the folder's, or {TITLE}]")
@click.option(
    "--series",
    metavar="NAME",
    help=f"Your own series of logic puzzles. Keep its name secret.  [default: {SERIES}]",
)
@click.option(
    "--method",
    type=click.Choice(["logic", "luck"], case_sensitive=False),
    help="What a grade measures.  [default: the folder's, or logic]",
)
@first_language_flag
@click.option("--url", metavar="URL", help="The site's public address, for a feed and link previews.")
@all_cores_flag
@json_flag
def site_command(
    out: Path, days: int, ahead: int, date: str | None, jobs: int, as_json: bool, **edition: Any
) -> int:
    """Write a daily puzzle site as static files, for any host.

    Players can install it, and play offline. Run it again on the same folder to bring the site up to date,
    or to finish a run that was stopped: only the missing days are made, and a published day never changes.
    """
    from generators.dates import read_date
    from opencards.web.site import dates_around, export_site

    today = read_date(datetime.date.today() if date is None else date)
    dates = dates_around(today, days, ahead)
    site = export_site(out, dates, today=today, jobs=jobs, **edition)
    first, last, total = str(site.days[0].date), str(site.days[-1].date), len(site.days)
    for note in site.notes:
        tell(note)
    if as_json:
        print_json({"out": str(out), "first": first, "last": last, "puzzles": total})
    else:
        kept = f"; {total - site.made} were there already" if site.made < total else ""
        tell(f"Wrote {out}: {counted(total, 'puzzle')}, from {first} to {last}{kept}")
    return DONE
