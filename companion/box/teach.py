"""Teach my box."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from basics.errors import InputError
from companion.box.job import Job, kind_line, typed_faces
from companion.contracts.game import Game, Games
from companion.dashboard.menu import Item, Menu
from companion.dashboard.words import text
from companion.decks.lesson import Lesson
from companion.decks.looking import described, faces_among
from companion.decks.naming import TaughtKind
from companion.decks.own import change_deck_in_use, deck_in_use, lesson_file, unused_file
from companion.decks.ranges import written
from companion.text import counted, listed, tidy


class TeachJob(Job):
    HEADING = "Teach my box"
    PURPOSE = "say which card has which sticker"
    AUTO_FOCUS = "#name"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "start_afresh", "Start afresh"),
        Binding("ctrl+o", "add_to_deck", "Add to the deck in use"),
    ]

    def __init__(self, game: Game, games: Games) -> None:
        super().__init__(game, games)
        self._lesson = Lesson(game, lesson_file(game, games), games)
        self.deck = self._lesson.deck
        self._name_field = Input(placeholder="Its name", id="name", compact=True)
        self._missed = Input(placeholder="Numbers that I missed, if any", compact=True)

    def work(self) -> ComposeResult:
        steps = "Lay out one kind, face up and apart. Type its name, and press Enter."
        yield Static(text(" ".join((*self.game.box.lesson, steps))))
        yield self._name_field
        yield self._missed
        yield VerticalScroll(Static(id="kinds"))

    def describe(self, seen: Counter[int]) -> Iterable[str]:
        return described(seen)

    def update(self) -> None:
        total = text(f"{counted(len(self.deck.kinds), 'card')} taught so far", "bold")
        newest_first = reversed([*self.deck.cards.items()])
        self.write("#kinds", [total, *(kind_line(self.deck, kind, str(len(held))) for kind, held in newest_first)])

    def on_input_submitted(self) -> None:
        with self.attempt():
            faces = faces_among(self.seen) | typed_faces(self._missed.value, "Numbers")
            if not tidy(self._name_field.value):
                raise InputError("Type the name of these cards first. Esc finishes.")
            if not faces:
                raise InputError("I see no card to give that name. Lay some out, or type their numbers.")
            kind = self._lesson.kind_meant(self._name_field.value)
            if taken := self._lesson.taken(kind, faces):
                self._ask_about(kind, faces, taken)
            else:
                self._keep(kind, faces)

    def action_start_afresh(self) -> None:
        self._turn_to(unused_file(self.game))
        self.tell("Starting a new deck. Until you finish it, games use the one they did.")

    def action_add_to_deck(self) -> None:
        with self.attempt():
            self._turn_to(change_deck_in_use(self.game, deck_in_use(self.game, self.games), self.games))
            self.tell("Adding to the deck in use. Lay out only the cards that it lacks.")

    def _turn_to(self, path: Path) -> None:
        self._lesson = Lesson(self.game, path, self.games)
        self.deck = self._lesson.deck
        self.update()

    def action_leave(self) -> None:
        with self.attempt():
            self._finish()
            return
        self.app.push_screen(Menu("The deck file cannot be read.", [Item("Leave", self.dismiss)]))

    def _finish(self) -> None:
        lesson = self._lesson
        if not lesson.deck.cards or (lesson.in_use and not lesson.taught):
            self.dismiss()
            return
        choices = [Item("Go on teaching", lambda: None), Item("Stop for now, and go on another time", self.dismiss)]
        if fault := lesson.fault:
            self.app.push_screen(Menu(f"Saved, but not yet playable: {fault}", choices))
        elif shortfall := lesson.shortfall:
            whole = Item("That is my whole box: play with these cards", self._put_to_use)
            self.app.push_screen(Menu(shortfall, [*choices, whole]))
        else:
            self._put_to_use()

    def _put_to_use(self) -> None:
        with self.attempt():
            self._lesson.put_to_use()
            news = f"Saved. {self.game.title} will be played with your {len(self.deck.kinds)} cards."
            self.app.push_screen(Menu(news, [Item("Done", self.dismiss)]))

    def _ask_about(self, kind: TaughtKind, faces: set[int], taken: dict[str, set[int]]) -> None:
        known = listed([f"{written(numbers)} as {other}" for other, numbers in taken.items()])
        choices = (
            Item("Leave those as they are", partial(self._keep, kind, faces.difference(*taken.values()))),
            Item(f"Change them to {kind.name}", partial(self._keep, kind, faces)),
        )
        self.app.push_screen(Menu(f"The deck has {known}.", choices))

    def _keep(self, kind: TaughtKind, faces: set[int]) -> None:
        if not faces:
            self.tell("Nothing was changed. Take those cards away, and lay out the next kind.", warning=True)
            return
        with self.attempt():
            self.tell(f"{self._lesson.keep(kind, faces)} Now the next kind, or Esc to finish.")
            self.deck = self._lesson.deck
            self._name_field.value = self._missed.value = ""
            self._name_field.focus()
            self.update()
