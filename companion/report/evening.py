"""An evening as one would tell it to a grandparent: who played, who won, and no fouls."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from companion.contracts.game import Games
from companion.record.library import PastGame
from companion.record.reader import read_record
from companion.record.standings import standings
from companion.report.account import Account, tell_account
from companion.report.praise import praise
from companion.text import folded, listed


@dataclass(frozen=True)
class Guest:
    name: str
    seat: int
    wins: int
    praise: str


@dataclass(frozen=True)
class Evening:
    day: date
    headline: str
    guests: tuple[Guest, ...]
    accounts: tuple[Account, ...]
    """The first game first."""


def tell_evening(played: Sequence[PastGame], games: Games) -> Evening:
    """Given the newest first. Games that nobody won are left out, unless there are no others."""
    played = [game for game in played if game.card.winners] or played
    accounts = [
        tell_account(ledger, game.record)
        for game in reversed(played)
        for ledger in read_record(game.record, games).games
        if ledger.start == game.card.start
    ]
    wins = {folded(row.player): row.wins for row in standings(played)}
    nice = praise([account.ledger for account in accounts])
    guests = {
        folded(name): Guest(name, seat, wins.get(folded(name), 0), nice.get(folded(name), "joined in"))
        for game in reversed(played)
        for seat, name in zip(game.card.setup.seats, game.players, strict=True)
    }
    ranked = tuple(sorted(guests.values(), key=lambda guest: -guest.wins))
    return Evening(played[0].evening, _headline(ranked), ranked, tuple(accounts))


def _headline(ranked: Sequence[Guest]) -> str:
    best = [guest.name for guest in ranked if guest.wins == ranked[0].wins]
    if not ranked[0].wins:
        return f"{listed(best)} played cards"
    return f"{best[0]} won the evening" if len(best) == 1 else f"{listed(best)} shared the honours"
