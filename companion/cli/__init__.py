"""The `companion` command. Each module named in `COMMANDS` holds one subcommand, called `command`.

They import OpenCV, Textual and the like inside their functions, so that `--help` answers at once.
"""

import importlib
import io
import sys
from typing import Any

import click

from basics.errors import InputError
from companion.registry import all_games
from vision.sources.quiet import only_python_on_stderr

COMMANDS = (
    "demo", "sheets", "check", "play", "resume", "replay", "history", "report", "deck", "scan", "simulate",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Adds the cure to the two slips that people new to a terminal make most."""
        try:
            return super().invoke(ctx)
        except click.MissingParameter as error:
            if error.param and error.param.name == "game":
                cure = f"Choose {' or '.join(game.short for game in all_games())}."
                raise click.MissingParameter(cure, error.ctx, error.param) from None
            raise
        except click.UsageError as error:
            if error.message.startswith("Got unexpected extra argument"):
                cure = _cure_for_extra(error.message)
                raise click.UsageError(f"{error.message.rstrip('.')}. {cure}", error.ctx) from None
            raise


def _cure_for_extra(message: str) -> str:

    if any(f"({name})" in message.casefold() for game in all_games() for name in (game.short, game.id)):
        return "Leave it out: the game is recognised from the cards."
    return 'Put quotes around names or a path with spaces in: "Ann, Bo".'


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="table-companion")
@click.pass_context
def companion(ctx: click.Context) -> None:
    """A webcam referee for real card games. With no command it opens the home screen."""
    if ctx.invoked_subcommand is None:
        from companion.cli.home import open_home

        open_home(ctx)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows cannot spell every player's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with only_python_on_stderr():
            companion(prog_name="companion")
    except InputError as error:
        click.echo(f"companion: {error}", err=True)
        sys.exit(1)
