"""Replace a sticker."""

from textual.app import ComposeResult
from textual.widgets import Input, Static

from basics.errors import InputError
from companion.box.job import Job, typed_faces
from companion.contracts.game import Game, Games
from companion.dashboard.words import text
from companion.decks.census import Census
from companion.decks.editing import with_spare
from companion.decks.own import change_deck_in_use, clash_warning, deck_in_use
from companion.decks.ranges import written

OLD, NEW = "Old number", "New number"


class ReplaceJob(Job):
    HEADING = "Replace a sticker"
    PURPOSE = "give a card one of the spares"

    def __init__(self, game: Game, games: Games) -> None:
        super().__init__(game, games)
        self._fields = {name: Input(compact=True) for name in (OLD, NEW)}
        self._candidates: dict[str, set[int]] = {OLD: set(), NEW: set()}

    def work(self) -> ComposeResult:
        yield Static(
            "Stick a spare on the card. Lay it under the camera with all the other cards of its kind, and I will find"
            " the number that is gone. Or type the two numbers."
        )
        yield from self._fields.values()
        yield Static(id="proposal")

    def update(self) -> None:
        census = Census(self.deck)
        census.add(self.seen)
        self._candidates = {OLD: census.lost(), NEW: census.untaught}
        for name, numbers in self._candidates.items():
            self._fields[name].placeholder = f"{name}: {written(numbers)}" if len(numbers) == 1 else name
        try:
            old, new = self._number(OLD), self._number(NEW)
            with_spare(self.deck, old, new)
        except InputError as error:
            self.write("#proposal", [text(str(error), "$text-muted")])
        else:
            proposal = f"The {self.deck.kinds[old]} card that was {old} becomes {new}. Press Enter to save that."
            warning = clash_warning(new, self.game, self.games)
            self.write("#proposal", [text(proposal, "bold"), text(f"▲ {warning}" if warning else "", "$accent")])

    def on_input_changed(self) -> None:
        self.update()

    def on_input_submitted(self) -> None:
        if self._fields[OLD].has_focus and self._fields[OLD].value and len(self._candidates[NEW]) != 1:
            self._fields[NEW].focus()
            return
        with self.attempt():
            old, new = self._number(OLD), self._number(NEW)
            mended = with_spare(deck_in_use(self.game, self.games), old, new)
            change_deck_in_use(self.game, mended, self.games)
            self.deck = mended
            for field in self._fields.values():
                field.value = ""
            self._fields[OLD].focus()
            self.update()
            self.tell(f"Saved. The {mended.kinds[new]} card that was {old} is now {new}.")

    def _number(self, name: str) -> int:
        """What was typed comes before what is seen."""
        numbers = typed_faces(self._fields[name].value, name) or self._candidates[name]
        if not numbers:
            wanting = "I see no kind with a card missing" if name == OLD else "I see no spare"
            raise InputError(f"{wanting}. Lay the cards out, or type the {name.lower()}.")
        if len(numbers) > 1:
            raise InputError(f"The {name.lower()} could be any of {written(numbers)}. Type the one that you mean.")
        return min(numbers)
