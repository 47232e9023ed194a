"""Check my box."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from companion.box.job import Job, kind_line, kinds_in_order
from companion.contracts.game import Game, Games
from companion.dashboard.words import text
from companion.decks.census import Census
from companion.decks.own import other_game_with
from companion.decks.ranges import written


class CountJob(Job):
    HEADING = "Check my box"
    PURPOSE = "find stickers that are missing or doubled"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("r,R", "count_again", "Count again", key_display="r")]

    def __init__(self, game: Game, games: Games) -> None:
        super().__init__(game, games)
        self._census = Census(self.deck)
        self._owners: dict[int, Game | None] = {}

    def work(self) -> ComposeResult:
        yield Static("Spread the cards face up, all at once or in batches. Two alike show only in the same batch.")
        yield VerticalScroll(Static(id="findings"))

    def update(self) -> None:
        census = self._census
        census.add(self.seen)
        total = text(f"{len(census.found)} of {len(self.deck.kinds)} cards found", "bold")
        troubles = [text(f"▲ {trouble}", "$accent") for trouble in self._troubles()]
        kinds = sorted(kinds_in_order(self.deck), key=self._urgency)
        self.write("#findings", [total, *troubles, *map(self._line, kinds)])
        if len(census.found) == len(self.deck.kinds) and not troubles:
            self.tell("Every card is here, and no sticker was seen twice.")
        elif census.found or troubles:
            cure = "For a lost or doubled sticker, choose Replace a sticker. For an untaught one, Teach my box."
            self.write("#outcome", [text(cure, "$text-muted")])
        else:
            self.tell("")

    def action_count_again(self) -> None:
        self._census = Census(self.deck)
        self.update()

    def _troubles(self) -> Iterator[str]:
        if doubled := self._census.doubled:
            yield f"On two cards: {written(doubled)}"
        untaught = self._census.untaught
        for number in untaught - self._owners.keys():
            self._owners[number] = other_game_with(number, self.game, self.games)
        for game in (None, *self.games):
            if numbers := [number for number in untaught if self._owners[number] == game]:
                yield f"{f'From {game.title}' if game else 'Read, but not taught'}: {written(numbers)}"

    def _urgency(self, kind: str) -> tuple[bool, bool]:
        """Kinds with a gap come first, then those not shown yet, then the whole ones."""
        missing = len(self._census.missing(kind))
        return not missing, missing == len(self.deck.cards[kind])

    def _line(self, kind: str) -> Content:
        missing, count = self._census.missing(kind), len(self.deck.cards[kind])
        if not missing:
            return kind_line(self.deck, kind, f"✓ all {count}", "$success")
        if len(missing) == count:
            return kind_line(self.deck, kind, f"0 of {count}")
        return kind_line(self.deck, kind, f"missing {written(missing)}", "$accent")
