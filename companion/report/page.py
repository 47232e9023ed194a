"""A game or an evening as one HTML page that needs no other file and runs no script."""

import base64
from contextlib import suppress
from pathlib import Path

import jinja2
from markupsafe import Markup

from basics.clock import clock
from companion.contracts.animals import animal_of
from companion.record.reader import Record
from companion.report.account import Photo, tell_account
from companion.report.evening import Evening
from companion.templating import html_templates
from companion.text import day
from markers.numbers import SEATS

SIGNATURE = '<meta name="generator" content="Table Companion">'
"""Marks a page as ours, and so as safe to write over."""
PICTURES_MB = 12
"""Room for pictures; those of fouls go in first. Raising it makes reports of long games too large to mail."""


def render_page(record: Record) -> str:
    accounts = [tell_account(game, record.path) for game in record.games]
    figures = [
        *(figure for account in accounts for foul in account.fouls for figure in foul.entry.figures),
        *(account.last_figure for account in accounts if account.last_figure),
        *(figure for account in accounts for entry in account.timeline for figure in entry.figures),
    ]
    return _render("game.html", figures, accounts=accounts)


def render_evening(evening: Evening) -> str:
    return _render("evening.html", [one.last_figure for one in evening.accounts if one.last_figure], evening=evening)


def _render(template: str, figures: list[Photo], **subject: object) -> str:
    environment = html_templates(jinja2.PackageLoader(__package__, "."))
    environment.filters.update(clock=clock, day=day)
    animals = {seat: animal_of(seat) for seat in SEATS}
    return environment.get_template(template).render(
        pictures=_pictures(figures), signature=Markup(SIGNATURE), animals=animals, **subject
    )


def _pictures(figures: list[Photo]) -> dict[Path, Markup]:
    """As data addresses, for as long as there is room. A picture that has been deleted is simply left out."""
    pictures = {}
    room = PICTURES_MB * 2**20
    for path in dict.fromkeys(figure.path for figure in figures):
        with suppress(OSError):
            if not path.is_symlink() and 0 < (size := path.stat().st_size) <= room:
                pictures[path] = Markup(f"data:image/jpeg;base64,{base64.b64encode(path.read_bytes()).decode()}")
                room -= size
    return pictures
