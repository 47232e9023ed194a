"""What the screens share: the camera's view on the left, and the job on the right."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

from basics.errors import InputError
from companion.box.view import NumberedFrame, NumberedPicture
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games
from companion.dashboard import colours
from companion.dashboard.words import text
from companion.decks.looking import described
from companion.decks.own import deck_in_use
from companion.decks.ranges import parse_numbers
from markers.numbers import CARDS


class Job(Screen[None]):
    HEADING: ClassVar[str]
    PURPOSE: ClassVar[str]
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "Done")]

    def __init__(self, game: Game, games: Games) -> None:
        super().__init__()
        self.game, self.games = game, games
        self.deck = deck_in_use(game, games)
        self.seen: Counter[int] = Counter()

    def work(self) -> ComposeResult:
        """The widgets of the right side."""
        raise NotImplementedError

    def update(self) -> None:
        """Called at the start, and when other stickers are in view."""

    def compose(self) -> ComposeResult:
        yield Static(text(f"{self.HEADING} · {self.game.title}"), id="heading")
        with Horizontal(id="halves"):
            with Vertical(id="camera"):
                yield NumberedPicture()
                yield Static("Looking…", id="seen")
            yield Vertical(*self.work(), id="work")
        yield Static(id="outcome")
        yield Footer()

    def on_mount(self) -> None:
        self.update()

    def see(self, shot: NumberedFrame | None, seen: Counter[int], trouble: str | None) -> None:
        if shot:
            self.query_one(NumberedPicture).show((shot, self.deck))
        lines = [text(f"▲ {trouble}", "$accent")] if trouble else [*map(text, self.describe(seen))]
        self.write("#seen", lines)
        if seen != self.seen:
            self.seen = seen
            self.update()

    def describe(self, seen: Counter[int]) -> Iterable[str]:
        return [next(described(seen))]

    def action_leave(self) -> None:
        self.dismiss()

    def write(self, selector: str, lines: Iterable[Content]) -> None:
        self.query_one(selector, Static).update(Content("\n").join(lines))

    def tell(self, outcome: str, warning: bool = False) -> None:
        self.write("#outcome", [text(f"▲ {outcome}", "$accent") if warning else text(outcome, "$success")])

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Bad input is shown, and what was typed stays."""
        try:
            yield
        except InputError as error:
            self.tell(str(error), warning=True)


def kind_line(deck: Deck, kind: str, remark: str, style: str = "$text-muted") -> Content:
    return Content.assemble(("██ ", colours.of_kind(deck, kind)), text(kind, "bold"), "  ", text(remark, style))


def kinds_in_order(deck: Deck) -> list[str]:
    """By number, which a new name leaves alone."""
    return sorted(deck.cards, key=lambda kind: min(deck.cards[kind]))


def typed_faces(typed: str, field: str) -> set[int]:
    try:
        numbers = set(parse_numbers(typed))
    except ValueError as error:
        raise InputError(f"{field}: {error}") from error
    if reserved := numbers - {*CARDS}:
        raise InputError(f"{field}: {min(reserved)} is no card's number. They run from {CARDS[0]} to {CARDS[-1]}.")
    return numbers
