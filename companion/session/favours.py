"""Who is reminded of the order of play in place of being called for it, and who is told what to do next."""

from dataclasses import dataclass

from companion.contracts.rulebook import Setup
from companion.storage.people import is_among


@dataclass(frozen=True, slots=True)
class Favours:
    gentle: bool = False
    """For everyone."""
    gentle_for: tuple[str, ...] = ()
    hints_for: tuple[str, ...] = ()

    def renamed(self, old: str, new: str) -> "Favours":
        """They stay with the player."""
        gentle_for, hints_for = (
            tuple(new if is_among(name, [old]) else name for name in names)
            for names in (self.gentle_for, self.hints_for)
        )
        return Favours(self.gentle, gentle_for, hints_for)


def seats_of(names: tuple[str, ...], setup: Setup) -> tuple[int, ...]:
    return tuple(seat for seat in setup.seats if is_among(setup.name(seat), names)) if names else ()
