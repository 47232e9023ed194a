"""What the players choose for a game: its options, and how they combine with the settings."""

import dataclasses
import difflib
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from basics.errors import InputError
from companion.registry import all_games
from markers.numbers import SEATS

if TYPE_CHECKING:
    from companion.contracts.deck import Deck
    from companion.session.opening import Preferences
    from companion.storage.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])

_HOUSE_RULES = {rule.name: rule for game in all_games() for rule in game.house.rules}
_FOULS = tuple(dict.fromkeys(foul for game in all_games() for foul in game.house.fouls))
_FAVOURS = {"gentle_for": "--gentle-for", "hints_for": "--hints-for"}


def together(*several: Callable[[Any], Any]) -> Callable[[F], F]:
    def add(command: F) -> F:
        for option in reversed(several):
            command = option(command)
        return command

    return add


table_options = together(
    click.option("--players", metavar="Ann,Bo", help="Names, in the order of the seat cards' numbers."),
    click.option("--by-seat", is_flag=True, help="The third of those names is seat card 3, whichever cards are used."),
    click.option(
        "--house", metavar="NAME=VALUE", multiple=True, help=f"A house rule: {', '.join(_HOUSE_RULES)}. Repeatable."
    ),
    click.option("--allow", metavar="RULE", multiple=True, help="A foul that is not called. Repeatable."),
)
"""What is settled when a game begins."""
sound_options = together(
    click.option("--voice/--no-voice", default=None, help="Say turns and fouls. On with the dashboard."),
    click.option("--mute/--sound", default=None, help="No voice and no bell."),
)
switches = together(
    sound_options,
    click.option("--hints/--no-hints", default=None, help="Show what may be done next."),
    click.option("--hints-for", metavar="NAME", multiple=True, help="Hints for this player alone. Repeatable."),
    click.option("--gentle/--strict", default=None, help="Give reminders in place of turn-order fouls."),
    click.option("--gentle-for", metavar="NAME", multiple=True, help="Gentle for this player alone. Repeatable."),
    click.option("--pictures/--no-pictures", default=None, help="Keep a small picture of each move and foul."),
)
"""Each overrides the settings file for one run."""


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def choose(usual: "Settings", options: Mapping[str, Any]) -> "Settings":
    """The settings as the options change them, after checking both."""
    from companion.session.narrator import warn
    from companion.storage.folders import settings_file
    from companion.storage.people import doubts_about, is_among

    changes = given(options)
    if "players" in changes:
        changes["players"] = _read_players(changes["players"])
    elif not changes.get("by_seat"):
        changes.pop("by_seat", None)
    if "house" in changes:
        changes["house"] = _read_house(changes["house"], usual.house)
    if "allow" in changes:
        changes["allow"] = _read_fouls(changes["allow"], "--allow")
    for everyone, some in (("gentle", "gentle_for"), ("hints", "hints_for")):
        if everyone in changes or some in changes:
            changes = {everyone: False, some: ()} | changes
    settings = dataclasses.replace(usual, **changes)

    stored = str(settings_file())
    _require_house(settings.house, stored)
    warn(*(f"{'--players' if 'players' in changes else stored}: {doubt}" for doubt in doubts_about(settings.players)))
    present = (*filter(None, settings.players), *(f"Player {seat}" for seat in SEATS))
    for setting, flag in _FAVOURS.items():
        for name in changes.get(setting, ()):
            if not is_among(name, present):
                raise InputError(f'{flag}: "{name}" is not playing. Give one of the players\' names, or "Player 2".')
    return dataclasses.replace(settings, allow=_read_fouls(settings.allow, stored))


def preferences(settings: "Settings", decks: Iterable["Deck"]) -> "Preferences":
    from companion.session.favours import Favours
    from companion.session.opening import Preferences

    favours = Favours(settings.gentle, settings.gentle_for, settings.hints_for)
    return Preferences(
        tuple(decks), settings.players, settings.by_seat, favours, settings.pictures, settings.house, settings.allow
    )


def _read_players(text: str) -> tuple[str, ...]:
    """A name may be left empty, for a seat that is to keep its number."""
    from companion.storage.people import MAX_NAME_LETTERS
    from companion.text import tidy

    names = [tidy(name) for name in text.split(",")]
    while names and not names[-1]:
        names.pop()
    if len(names) > len(SEATS):
        raise InputError(f"--players: {len(names)} names are given, and a table has {len(SEATS)} seats. Give fewer.")
    for name in filter(None, names):
        if len(name) > MAX_NAME_LETTERS:
            raise InputError(f"--players: a name has more than {MAX_NAME_LETTERS} letters. Shorten it.")
        if names.count(name) > 1:
            raise InputError(
                f"--players: {name} is given twice, so nobody could tell whose turn it is. Add an initial."
            )
    return tuple(names)


def _read_house(typed: Sequence[str], before: Mapping[str, int]) -> dict[str, int]:
    """`NAME=` goes back to the rulebook for one rule, and an empty text for all."""
    from companion.storage.settings import rule_name

    values: dict[str, str] = {}
    for text in filter(str.strip, typed):
        name, equals, value = (part.strip() for part in text.partition("="))
        name = _known(rule_name(name), _HOUSE_RULES, "--house", "house rule")
        if not equals or not re.fullmatch(r"\d{0,9}", value):
            raise InputError(f"--house {text}: it takes a whole number. Write {name}={_HOUSE_RULES[name].values[1]}.")
        if values.setdefault(name, value) != value:
            raise InputError(f"--house: {name} is given twice. Keep one.")
    house = {name: int(value) for name, value in values.items() if value}
    _require_house(house, "--house")
    kept = before if all(map(str.strip, typed)) else {}
    return {name: value for name, value in kept.items() if name not in values} | house


def _require_house(house: Mapping[str, int], source: str) -> None:
    for name, value in house.items():
        values = _HOUSE_RULES[_known(name, _HOUSE_RULES, source, "house rule")].values
        if value not in values:
            raise InputError(f"{source}: {name} cannot be {value}. Give a number from {values[0]} to {values[-1]}.")


def _read_fouls(typed: Iterable[str], source: str) -> tuple[str, ...]:
    from companion.storage.settings import rule_name

    names = (rule_name(name) for text in typed for name in text.split(",") if name.strip())
    return tuple(dict.fromkeys(_known(name, _FOULS, source, "foul") for name in names))


def _known(name: str, known: Collection[str], source: str, kind: str) -> str:
    from companion.storage.typed_file import quoted

    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        cure = f'Did you mean "{close[0]}"?' if close else f"Choose from {', '.join(known)}."
        raise InputError(f"{source}: there is no {kind} {quoted(name)}. {cure}")
    return name
