"""What must be said, and what taken back, when a game's standing moves change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from companion.contracts.events import Event
from companion.contracts.rulebook import Ruling, reminder
from companion.record.lines import Splice
from companion.session.match import Made, Match, as_json

LINKS = frozenset({"move", "foul"})
"""The fields that hold another event's id."""
ASIDES = frozenset({"foul", "reminder", "turn", "note"})
"""Events that are never the move that a foul is about."""
UNREAD = frozenset({"card", "kind"})
"""The fields that are null when a card was not read."""


class Announcer:
    """The events for one splice: only the difference between what stands and what should."""

    def __init__(self, match: Match, splice: Splice, fresh: Mapping[int, bool], revising: bool) -> None:
        """`fresh` is as `Clerk.change` takes it."""
        self.rehomed: dict[int, int] = {}
        """Events that still hold but now follow from another move: its key, by their ids."""
        self._ledger, self._fresh, self._revising = match.ledger, fresh, revising
        self._rules = match.rules
        old = match.made
        steps = [*splice.insert, *match.ledger.steps[splice.at + splice.remove :]]
        tail = list(match.make(match.state_before(splice.at), steps))
        self._new = old[: splice.at] + tail
        self.state = tail[-1].outcome.state if tail else match.state_before(splice.at)

        # Moves before the splice are touched only if a move after it takes them back, or did.
        reach = [at - made.outcome.takes_back for side in (old[splice.at :], tail) for at, made in enumerate(side)]
        first = max(0, splice.at + min(reach, default=0))
        # So is the winning move, since a later one can show that nobody has won.
        while first and self._is_won(old[first - 1]):
            first -= 1
        at = splice.at
        while (at := at - 1) >= first:
            first = max(0, min(first, at - old[at].outcome.takes_back))
        self._taken_back = {
            earlier
            for at in range(first, len(self._new))
            for earlier in range(at - self._new[at].outcome.takes_back, at)
        }
        self._stale = [event for made in old[first:] for event in self._ledger.standing(made.step)]
        self._ruled_before = {made.step.key: made.outcome.rulings for made in old[first:]}
        self._due = [(at, ruling) for at in range(first, len(self._new)) for ruling in self._missing(at)]
        if revising:
            self._due = [(at, ruling) for at, ruling in self._due if not self._rehome(at, ruling)]
        self._stale.sort(key=lambda event: event.id)

    def events(self, ids: Iterator[int], t: float) -> list[Event]:
        said: list[Event] = []
        # A put-back is told before what it cancels. Otherwise the old goes before the new comes.
        lead = 1 if self._due and self._due[0][1].event == "put-back" else 0
        for at, ruling in self._due[:lead]:
            said.append(self._event(next(ids), t, at, ruling, said))
        if self._stale:
            said.append(retraction(next(ids), t, self._stale, _taking_back(self._stale, self._revising)))
        for at, ruling in self._due[lead:]:
            said.append(self._event(next(ids), t, at, ruling, said))
        return said

    def _missing(self, at: int) -> list[Ruling]:
        """The rulings of a move that are yet to be said. Events that say one already are no longer stale."""
        made = self._new[at]
        # A move that takes others back may make some of them again, and what was said of those still holds.
        keys = {one.step.key for one in self._new[max(0, at - made.outcome.takes_back) : at + 1]}
        missing = []
        for ruling in self._rulings(at):
            if same := _saying(ruling, [event for event in self._stale if event.step in keys], self._may_stand):
                self._stale.remove(same)
            elif ruling.event != "reminder" or self._is_worth_saying(made, ruling):
                missing.append(ruling)
        return missing

    def _is_worth_saying(self, made: Made, reminder: Ruling) -> bool:
        """Only of a move that has just been made, and to a player only if that move is not in doubt."""
        return made.step.key in self._fresh and not (self._fresh[made.step.key] and reminder.fields["seat"])

    def _may_stand(self, event: Event, ruling: Ruling) -> bool:
        """Whether an event that left a card unnamed may go on doing so, though the ruling names it.

        When the camera fills a card in, nothing that was said has become untrue. When a person does, they are answered.
        """
        before = self._ruled_before.get(event.step, ()) if event.step is not None else ()
        return self._revising or any(_alike(earlier, ruling) for earlier in before)

    def _rehome(self, at: int, ruling: Ruling) -> bool:
        """A set that is now completed by another move, say, is not taken back only to be cheered again."""
        if ruling.event == "put-back" or (ruling.event == "foul" and ruling.of_move):
            return False  # These name an event of their own move.
        if same := _saying(ruling, self._stale):
            self._stale.remove(same)
            self.rehomed[same.id] = self._new[at].step.key
        return same is not None

    def _rulings(self, at: int) -> Iterator[Ruling]:
        made = self._new[at]
        for ruling in made.outcome.rulings:
            if (ruling.fields["rule"] if ruling.event == "foul" else ruling.about) in self._ledger.setup.allowed:
                continue
            if ruling.event == "foul":
                if _called(made, ruling):
                    yield ruling
                elif ruling.fields["rule"] in self._rules.TURN_ORDER_FOULS:
                    yield reminder(ruling.fields["seat"], f"{ruling.text} {ruling.remedy}".strip())
            elif ruling.event == "put-back":
                if self._settled(at, ruling):
                    yield ruling
            elif at not in self._taken_back and (ruling.event != "win" or all(map(self._is_won, self._new[at:]))):
                yield ruling

    def _is_won(self, made: Made) -> bool:
        return self._rules.view(made.outcome.state).winner is not None

    def _settled(self, at: int, put_back: Ruling) -> tuple[Made, Ruling] | None:
        """The called foul that a put-back settles."""
        back = self._new[at].outcome.takes_back
        for made in self._new[max(0, at - back) : at] if back else reversed(self._new[:at]):
            fouls = [one for one in made.outcome.fouls if one.of_move and one.fields["seat"] == put_back.fields["seat"]]
            if fouls:
                return next(((made, foul) for foul in fouls if _called(made, foul)), None)
        return None

    def _event(self, event_id: int, t: float, at: int, ruling: Ruling, said: Sequence[Event]) -> Event:
        made = self._new[at]
        fields = as_json(dict(ruling.fields))
        if ruling.event == "foul":
            own = own_ruling(made)
            fields["move"] = self._id(made, own, said) if ruling.of_move and own else None
        elif ruling.event == "put-back" and (settled := self._settled(at, ruling)):
            fields["foul"] = self._id(*settled, said)
        return Event(event_id, t, ruling.event, fields, ruling.text, ruling.remedy, made.step.key)

    def _id(self, made: Made, ruling: Ruling, said: Sequence[Event]) -> int | None:
        key = made.step.key
        standing = [event for event in self._ledger.standing(made.step) if event not in self._stale]
        rehomed = [event for event in self._ledger.events if self.rehomed.get(event.id) == key]
        event = _saying(ruling, [*(event for event in said if event.step == key), *standing, *rehomed])
        return event.id if event else None


def own_ruling(made: Made) -> Ruling | None:
    """The ruling that tells of the move itself, if any does."""
    first = next((ruling for ruling in made.outcome.rulings if ruling.event != "turn"), None)
    return first if first and first.event not in ASIDES else None


def still_true(said: Event | Ruling, due: Ruling) -> bool:
    """It says the same, though it may leave a card unnamed."""
    facts = _facts(said.fields)
    unread = {name: None for name in UNREAD if name in facts and facts[name] is None}
    return said.event == due.event and facts == _facts(due.fields) | unread


def retraction(event_id: int, t: float, events: Sequence[Event], text: str) -> Event:
    return Event(event_id, t, "retract", {"ids": [event.id for event in events]}, text)


def _taking_back(events: Sequence[Event], revising: bool) -> str:
    verb = "Foul withdrawn" if events[0].event == "foul" else "I saw this wrongly" if revising else "Taken back"
    # A put-back goes with its foul, but the card did go back.
    others = sum(event.event != "put-back" for event in events[1:])
    more = f" (And {others} more.)" if others else ""
    return f"{verb}: {events[0].text}{more}"


def _called(made: Made, foul: Ruling) -> bool:
    return (foul.fields["seat"], foul.fields["rule"]) in made.step.fouls


def _saying(
    ruling: Ruling, events: Sequence[Event], may_stand: Callable[[Event, Ruling], bool] = lambda *_: True
) -> Event | None:
    """The event that says a ruling already: for choice in full, or else with a card unnamed."""
    vaguer = (event for event in events if still_true(event, ruling) and may_stand(event, ruling))
    return next((event for event in events if _alike(event, ruling)), None) or next(vaguer, None)


def _alike(event: Event | Ruling, ruling: Ruling) -> bool:
    return event.event == ruling.event and _facts(event.fields) == _facts(ruling.fields)


def _facts(fields: Mapping[str, Any]) -> dict[str, Any]:
    return as_json({name: value for name, value in fields.items() if name not in LINKS})
