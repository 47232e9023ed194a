"""The report: one HTML page that needs no other file and runs no script."""

import base64
from contextlib import suppress
from pathlib import Path

import jinja2
from markupsafe import Markup

from companion.record.reader import Record
from companion.report.account import Account, tell_account
from companion.text import clock, counted, plain

SIGNATURE = '<meta name="generator" content="Table Companion">'
"""Marks a page as ours, and so as safe to write over."""
PICTURES_MB = 12
"""Room for pictures; those of fouls go in first. Raising it makes reports of long games too large to mail."""


def render_page(record: Record) -> str:
    accounts = [tell_account(game, record.path) for game in record.games]
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.filters.update(clock=clock, counted=counted)
    template = environment.get_template("page.html")
    return template.render(accounts=accounts, pictures=_pictures(accounts), signature=Markup(SIGNATURE))


def _pictures(accounts: list[Account]) -> dict[Path, Markup]:
    """As data addresses. A picture that has been deleted is simply left out."""
    figures = [
        *(figure for account in accounts for foul in account.fouls for figure in foul.entry.figures),
        *(account.last_figure for account in accounts if account.last_figure),
        *(figure for account in accounts for entry in account.timeline for figure in entry.figures),
    ]
    pictures = {}
    room = PICTURES_MB * 2**20
    for path in dict.fromkeys(figure.path for figure in figures):
        with suppress(OSError):
            if not path.is_symlink() and 0 < (size := path.stat().st_size) <= room:
                pictures[path] = Markup(f"data:image/jpeg;base64,{base64.b64encode(path.read_bytes()).decode()}")
                room -= size
    return pictures
