"""`companion standings`."""

import json
from datetime import date

import click

from basics.errors import InputError
from companion.registry import all_games, find_game


@click.command("standings")
@click.option("--game", metavar="GAME", help="Count only this game.")
@click.option("--since", metavar="DATE", help="Count only games from this day on, such as 2026-12-24.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON per player.")
def command(game: str | None, since: str | None, as_json: bool) -> None:
    """Show who has won how often. Only games that somebody won count."""
    from companion.record.library import past_games
    from companion.record.standings import standings
    from companion.session.narrator import say, warn

    games = all_games() if game is None else (find_game(game),)
    first_day = date.min if since is None else _day(since)
    played = past_games(all_games(), lambda error: warn(str(error)))
    rows = standings(one for one in played if one.card.game in games and one.started.date() >= first_day)
    if not as_json:
        say("Wins  Games  Player" if rows else "No game has been won yet. Start one with `companion play`.")
    for row in rows:
        fields = {"player": row.player, "games": row.games, "wins": row.wins}
        say(json.dumps(fields) if as_json else f"{row.wins:>4}  {row.games:>5}  {row.player}")


def _day(typed: str) -> date:
    from companion.text import straight_dashes

    try:
        return date.fromisoformat(straight_dashes(typed.strip()))
    except ValueError:
        raise InputError(f"--since {typed}: this is not a date. Write the year, month and day: 2026-12-24.") from None
