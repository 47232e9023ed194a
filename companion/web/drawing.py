"""Turns a display into the message that every screen gets."""

import json
from functools import cache, partial
from typing import Any

import jinja2
from markupsafe import Markup

from companion.contracts.animals import ANIMALS, animal_of
from companion.decks.colours import colour_of
from companion.templating import html_templates
from companion.voice.programs import speakable
from companion.web.display import Display
from companion.web.page import PagedGame, Sign, who
from companion.web.rebus import rebus


@cache
def _templates() -> jinja2.Environment:
    def game_page(name: str) -> str | None:
        package, _, file = name.partition("/")
        return jinja2.PackageLoader(package, ".").get_source(environment, file)[0]

    environment = html_templates(
        jinja2.ChoiceLoader([jinja2.PackageLoader(__package__), jinja2.FunctionLoader(game_page)])
    )
    environment.globals.update(animal_of=animal_of, animals=[(one, Markup(one.svg)) for one in ANIMALS])
    return environment


def whole_page(name: str) -> str:
    return _templates().get_template(name).render()


def message(display: Display) -> bytes:
    """A server-sent event. A screen replaces only those of the parts that differ from what it shows."""
    setup, page = display.setup, display.game.page if isinstance(display.game, PagedGame) else None
    mood, seats, event = display.highlight.mood, display.highlight.seats, display.highlight.event
    remedy: tuple[str, ...] = page.remedies.get(event.fields["rule"], ()) if page and event and mood == "foul" else ()
    values: dict[str, Any] = vars(display) | {
        "mood": mood,
        "seats": seats,
        "event": event,
        "remedy": [*map(Sign, remedy), *map(who, event.fields.get("takers", ()) if event else ())],
        "page": page,
        "colour_of": partial(colour_of, setup.deck) if setup else None,
        "rebus": rebus(display.question, setup, page) if display.question and setup and page else None,
    }
    parts = {name: _templates().get_template(f"{name}.html").render(values) for name in ("stage", "main", "notices")}
    about = seats[0] if len(seats) == 1 and mood not in ("foul", "waiting") else None
    told = {
        "mood": mood,
        "colour": animal_of(about).colour if about else "",
        "party": mood == "cheer" or (mood == "over" and bool(seats)),
        "parts": parts,
        "tickets": dict(display.tickets),
        "cues": [{"key": cue.key, "text": speakable(cue.text), "fresh": cue.fresh} for cue in display.cues],
    }
    return f"data: {json.dumps(told)}\n\n".encode()
