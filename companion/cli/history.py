"""`companion history`."""

import json
import sys
from pathlib import Path

import click

from companion.cli import refereeing
from companion.cli.numbers import is_number, numbered_game
from companion.registry import all_games


@click.command("history")
@click.option("--delete", metavar="NUMBER|RECORD", help="Delete a game and its pictures, by its number in the list.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON per game.")
def command(delete: str | None, as_json: bool) -> None:
    """List past games, the newest first."""
    from companion.record.library import past_games
    from companion.session.narrator import say, warn
    from companion.text import listed, plain

    if delete is not None:
        _delete(delete, as_json)
        return
    games = past_games(all_games(), lambda error: warn(str(error)))
    for number, game in enumerate(games, start=1):
        if as_json:
            say(json.dumps(game.public()))
        else:
            say(f"{number:>3}  {game.started:%Y-%m-%d %H:%M}  {game.title}: {listed(game.players)}. {game.result}")
            say(f"     {plain(str(game.record))}")
    if not (games or as_json):
        say("No games yet. Start one with `companion play`.")


def _delete(which: str, as_json: bool) -> None:
    from companion.record.library import delete_record
    from companion.text import plain

    path = Path(which)
    if is_number(which) or not which:
        game = numbered_game(which, f"--delete {which}")
        path = game.record
        if refereeing.has_terminal() and not as_json:
            # Not `click.confirm`: its prompt goes to descriptor 2, which is silenced.
            click.echo(f"{game.title}, {game.started:%Y-%m-%d %H:%M}. {game.result} Delete it? [y/N] ", nl=False)
            if not sys.stdin.readline().strip().lower().startswith("y"):
                raise click.Abort
    delete_record(path, all_games())
    click.echo(f"Deleted {plain(str(path))}.", err=True)
