"""The menus with which people put the game right. Each ends in one command to the session."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from basics.clock import clock
from companion.contracts.rulebook import ComeBack, Move, SetTurn, Setup, SitOut
from companion.dashboard.dialog import Dialog
from companion.dashboard.menu import Item, Menu
from companion.dashboard.prompt import Prompt
from companion.dashboard.words import player
from companion.record.renaming import free_name
from companion.session import commands
from companion.session.commands import Command, Refused
from companion.session.snapshot import Snapshot, StandingMove
from companion.text import listed

Intent = Command | Callable[[Snapshot], Command]
"""A command, or how to make one from the game as it is when the command arrives."""


def what_changed(before: Sequence[StandingMove], after: Sequence[StandingMove]) -> str | None:
    for old, new in zip_longest(before, after):
        if old is None or new is None or old.move != new.move:
            return f"Taken back: {old.text}." if len(after) < len(before) else f"Entered: {new.text}."
    return None


@dataclass(frozen=True)
class Corrections:
    now: Callable[[], Snapshot]
    """The game goes on while a menu is open, so each step looks again."""
    send: Callable[[Intent], None]
    open: Callable[[Dialog[None]], object]
    say: Callable[[str], object]

    def overview(self) -> None:
        items = [
            Item("Undo (U)", self.undo),
            Item("Redo (R)", self.redo),
            Item("Correct an earlier move (C)", self.correct),
            Item("Enter a missed move (E)", self.enter),
            Item("Dismiss a foul (D)", self.choose_foul),
            Item("Set whose turn it is (T)", self.set_turn),
            Item("Take the table as it lies (A)", self.take_table),
            Item("Sit out or come back (S)", self.sit_out),
            Item("End or abandon the game (X)", self.end_game),
            Item("Rename a player (I)", self.rename),
        ]
        self._menu("Put something right", items)

    def undo(self) -> None:
        self.send(commands.Undo())

    def redo(self) -> None:
        self.send(commands.Redo())

    def correct(self) -> None:
        items = [Item(f"{clock(move.t)}  {move.text}", partial(self._correct_move, move)) for move in self.now().moves]
        self._menu("Which move is wrong?", reversed(items), "No move has been made yet.")

    def enter(self) -> None:
        items = [self._item(choice.text, commands.Enter(choice.move)) for choice in self.now().choices()]
        self._menu("Which move did the camera miss? (For an earlier one, use C.)", items, "No move can be made now.")

    def choose_foul(self) -> None:
        snapshot = self.now()
        items = [
            self._item(f"{clock(event.t)}  {event.text}", commands.DismissFoul(event.id))
            for event in reversed(snapshot.events)
            if event.event == "foul" and event.id not in snapshot.retracted
        ]
        self._menu("Which foul should be dismissed?", items, "There is no foul to dismiss.")

    def set_turn(self) -> None:
        items = [self._item(name, commands.Enter(SetTurn(seat))) for seat, name, away in self._players() if not away]
        self._menu("Whose turn is it?", items)

    def sit_out(self) -> None:
        items = [
            self._item(f"{name} comes back", commands.Enter(ComeBack(seat)))
            if away
            else self._item(f"{name} sits out", commands.Enter(SitOut(seat)))
            for seat, name, away in self._players()
        ]
        self._menu("Who sits out or comes back?", items)

    def take_table(self) -> None:
        self._confirm("Take the table as it lies?", "Yes, the cards are right as they lie", commands.AdoptTable())

    def end_game(self) -> None:
        view = self.now().view
        leaders = [name for seat, name, _ in self._players() if view is not None and seat in view.leaders]
        result = f": {listed(leaders)} {'wins' if len(leaders) == 1 else 'share the win'}" if leaders else ""
        abandon = self._item("Abandon it: the game counts for nobody", commands.Abandon())
        self._confirm("End the game as it stands?", f"Yes{result}", commands.EndGame(), abandon)

    def rename(self) -> None:
        setup = self.now().setup
        items = (
            [Item(player(setup, seat), partial(self._ask_name, setup, seat)) for seat in setup.seats] if setup else []
        )
        self._menu("Whose name is wrong?", items, "Nobody has sat down yet.")

    def rematch(self) -> None:
        snapshot = self.now()
        if snapshot.over or (snapshot.view is not None and snapshot.view.winner is not None):
            self.send(commands.Rematch())
        else:
            self._confirm("Deal again? This game can be resumed later.", "Yes, start a new game", commands.Rematch())

    def _ask_name(self, setup: Setup, seat: int) -> None:
        def answered(typed: str) -> None:
            self.send(commands.RenamePlayer(seat, free_name(setup, seat, typed)))

        self.open(Prompt(f"What is {player(setup, seat)} called?", answered, setup.names.get(seat, "")))

    def _correct_move(self, move: StandingMove) -> None:
        items = [
            Item("It did not happen: strike it out", partial(self.send, partial(_replacing, move, None))),
            Item("It was another move", partial(self._choose_at, move, _replacing, "What happened instead?")),
            Item("A move was missed just before it", partial(self._choose_at, move, _missed, "Which move was missed?")),
        ]
        self._menu(move.text, items)

    def _choose_at(
        self, move: StandingMove, command: Callable[[StandingMove, Move, Snapshot], Command], heading: str
    ) -> None:
        try:
            choices = self.now().choices(_position(move, self.now()))
        except Refused as refusal:
            self.say(str(refusal))
            return
        items = [Item(choice.text, partial(self.send, partial(command, move, choice.move))) for choice in choices]
        self._menu(heading, items, "No other move could have been made then.")

    def _players(self) -> list[tuple[int, str, bool]]:
        setup, view = self.now().setup, self.now().view
        if setup is None or view is None:
            return []
        return [(seat, player(setup, seat), seat in view.away) for seat in setup.seats]

    def _item(self, label: str, command: Command) -> Item:
        return Item(label, partial(self.send, command))

    def _confirm(self, question: str, yes: str, command: Command, *others: Item) -> None:
        self._menu(question, [self._item(yes, command), Item("No, play on", lambda: None), *others])

    def _menu(self, heading: str, items: Iterable[Item], when_empty: str = "No game has begun yet.") -> None:
        if choices := list(items):
            self.open(Menu(heading, choices))
        else:
            self.say(when_empty)


def _replacing(move: StandingMove, other: Move | None, now: Snapshot) -> Command:
    return commands.Correct(_position(move, now), other)


def _missed(move: StandingMove, missed: Move, now: Snapshot) -> Command:
    return commands.Enter(missed, _position(move, now))


def _position(move: StandingMove, now: Snapshot) -> int:
    """The referee may revise the game while a menu is open."""
    for position, standing in enumerate(now.moves):
        if standing.key == move.key:
            return position
    raise Refused("That move was taken back while you were choosing, so nothing was changed.")
