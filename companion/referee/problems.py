"""What is wrong with a table, whatever the game."""

from collections.abc import Iterable, Iterator

from companion.contracts.game import Games
from companion.contracts.rulebook import Setup
from companion.referee.places import Places
from markers.numbers import CARDS

PERSIST_S = 3.0
"""A problem is mentioned once it has lasted this long. Raising it keeps quiet about more passing muddles."""
SETTING_OUT_S = 15.0
"""The same while cards keep being set out for a game, since the table may only be unfinished."""


class Problems:
    def __init__(self) -> None:
        self.standing: tuple[str, ...] = ()
        self._since: dict[str, float] = {}
        self._said: set[str] = set()

    def update(self, found: Iterable[str], now: float, laid: float) -> list[str]:
        """Note what is wrong now, and return what is new. `laid` is when a card was last set out for a game."""
        self._since = {text: self._since.get(text, now) for text in found}
        wait = PERSIST_S if now >= laid + PERSIST_S else SETTING_OUT_S
        lasting = (text for text, since in self._since.items() if now - since >= wait)
        self.standing = tuple(dict.fromkeys((*(text for text in self.standing if text in self._since), *lasting)))
        news = [text for text in self.standing if text not in self._said]
        self._said.update(news)
        return news


def sticker_problems(setup: Setup, places: Places, games: Games) -> Iterator[str]:
    for number in places.twice(places.looked):
        yield f"Sticker {number} is on the table twice. Give one of the two cards a spare sticker."
    others = {game.back: game.title for game in games if game.id != setup.deck.game}
    for label in places.labels:
        if label.number in others:
            name = setup.name(places.nearest_seat(label.card.at))
            yield f"A card of {others[label.number]} lies near {name}. Take it off the table."
        elif label.number in CARDS and label.number not in setup.deck.kinds:
            name = setup.name(places.nearest_seat(label.card.at))
            cure = "Teach it under My box, or take the card away."
            yield f"Sticker {label.number} near {name} has not been taught. {cure}"
    for seat in places.seats.keys() - setup.seats:
        yield f"Seat card {seat} came after the game began. It can join the next game."
