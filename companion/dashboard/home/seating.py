"""Who sits where, and who is to be helped."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from textual.containers import HorizontalGroup
from textual.widget import Widget

from basics.errors import InputError
from companion.contracts.animals import animal_of
from companion.dashboard import colours
from companion.dashboard.home.form import Dropdown, Opener, Subform
from companion.dashboard.menu import Item, Menu
from companion.dashboard.prompt import Prompt
from companion.storage.people import each_once, is_among, parts_of, require_names
from companion.storage.settings import Settings
from companion.text import listed, tidy
from markers.numbers import SEATS

FAVOURS = {
    "plays like everyone": (False, False),
    "gets gentle reminders": (True, False),
    "always gets hints": (False, True),
    "gets both of these": (True, True),
}


class SeatingForm(Subform[Settings]):
    HEADING = "Who is playing? Each takes the seat card with their animal."

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._family = settings, settings.everyone
        self._names = dict.fromkeys(SEATS, "") | dict(zip(SEATS, settings.players, strict=False))
        self._gentle_for, self._hints_for = settings.gentle_for, settings.hints_for
        self._who = {seat: Opener(f"ask({seat})") for seat in SEATS}
        self._favours = {seat: Dropdown(FAVOURS, self._favours_of(self._names[seat])) for seat in SEATS}
        self._forget = Opener("forget")
        self._queried = ""

    def fields(self) -> Iterable[tuple[str, Widget]]:
        for seat in SEATS:
            animal = animal_of(seat)
            yield f"{animal.emoji} {seat} {animal.name}", HorizontalGroup(self._who[seat], self._favours[seat])
        yield "Family", self._forget

    def on_mount(self) -> None:
        for seat, label in zip(SEATS, self.query("Label"), strict=False):
            label.styles.color = colours.of_seat(seat)
        self._show()

    def result(self) -> Settings:
        self._take_favours()
        names = list(self._names.values())
        while names and not names[-1]:
            names.pop()
        return replace(
            self._settings,
            players=tuple(names),
            by_seat=self._settings.by_seat or tuple(names) != self._settings.players,
            family=self._family,
            gentle_for=tuple(name for name in self._gentle_for if is_among(name, self._family)),
            hints_for=tuple(name for name in self._hints_for if is_among(name, self._family)),
        )

    def action_ask(self, seat: int) -> None:
        question = f"Who is at seat {seat}, the {animal_of(seat).name} {animal_of(seat).emoji}?"
        prompt = Prompt(question, partial(self._take_typed, seat))
        items = [Item(name, partial(self._seat, seat, name)) for name in self._family]
        items += [Item("Somebody new…", partial(self.app.push_screen, prompt))]
        items += [Item("Nobody", partial(self._seat, seat, ""))] if self._names[seat] else []
        unseated = [name for name in self._family if not is_among(name, self._names.values())]
        self.app.push_screen(Menu(question, items) if unseated or self._names[seat] else prompt)

    def action_forget(self) -> None:
        items = [Item(name, partial(self._drop, name)) for name in self._family]
        self.app.push_screen(Menu("Who should no longer be offered a seat? Their games are kept.", items))

    def _take_typed(self, seat: int, typed: str) -> None:
        name = tidy(typed)
        require_names([name])
        if "," in name:
            raise InputError("A seat takes one name, with no comma. The others have seats of their own.")
        if (parts := parts_of(name))[1:] and name != self._queried:
            self._queried = name
            raise InputError(f"Is that one player, or {len(parts)}? Give each a seat, or press Enter again to keep it.")
        self._family = each_once((*self._family, name))
        self._seat(seat, next((known for known in self._family if is_among(known, [name])), ""))

    def _seat(self, seat: int, name: str) -> None:
        """Somebody who has a seat already changes places."""
        self._take_favours()
        for other, sitting in self._names.items():
            if name and other != seat and is_among(name, [sitting]):
                self._names[other] = "" if is_among(name, [self._names[seat]]) else self._names[seat]
        self._names[seat] = name
        self._show()
        self._who.get(seat + 1, self._who[seat]).focus()

    def _drop(self, name: str) -> None:
        self._take_favours()
        self._family = tuple(other for other in self._family if other != name)
        self._names = {seat: "" if is_among(name, [one]) else one for seat, one in self._names.items()}
        self._show()

    def _favours_of(self, name: str) -> tuple[bool, bool]:
        return is_among(name, self._gentle_for), is_among(name, self._hints_for)

    def _take_favours(self) -> None:
        """They belong to the person, so they outlast a change of seat and an evening away."""
        chosen = {name: self._favours[seat].selection or (False, False) for seat, name in self._names.items() if name}
        chosen |= {name: self._favours_of(name) for name in self._family if not is_among(name, chosen)}
        self._gentle_for = tuple(name for name, (gentle, _) in chosen.items() if gentle)
        self._hints_for = tuple(name for name, (_, hints) in chosen.items() if hints)

    def _show(self) -> None:
        for seat, name in self._names.items():
            self._who[seat].show(name or f"who is at seat {seat}?")
            self._who[seat].set_class(not name, "empty")
            self._favours[seat].value, self._favours[seat].visible = self._favours_of(name), bool(name)
        self._forget.show(f"{listed(self._family)}. Forget someone…" if self._family else "nobody yet")
        self._forget.disabled = not self._family
