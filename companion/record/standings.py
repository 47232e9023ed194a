"""Who has won how often. Only a game that somebody won counts."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.record.library import PastGame
from companion.text import folded


@dataclass(frozen=True, slots=True)
class Standing:
    player: str
    """As it was last spelt."""
    seat: int
    """Where they last sat."""
    games: int
    wins: int
    """A shared win is a win for each."""


def standings(played: Iterable[PastGame]) -> tuple[Standing, ...]:
    """Given the newest game first. Gives the most wins first, and of those who tie, whoever needed fewer games."""
    rows: dict[str, Standing] = {}
    for game in played:
        if winners := game.card.winners:
            seated = list(zip(game.card.setup.seats, game.players, strict=True))
            won = {folded(name) for seat, name in seated if seat in winners}
            for person, (seat, name) in {folded(name): (seat, name) for seat, name in seated}.items():
                row = rows.get(person) or Standing(name, seat, 0, 0)
                rows[person] = Standing(row.player, row.seat, row.games + 1, row.wins + (person in won))
    return tuple(sorted(rows.values(), key=lambda row: (-row.wins, row.games, folded(row.player))))
