"""The `companion` command. Each module named in `COMMANDS` holds one subcommand, called `command`.

They import OpenCV, Textual and the like inside their functions, so that `--help` answers at once.
"""

import importlib
import sys
from contextlib import suppress
from typing import Any

import click

from basics.collector import collect_seldom
from basics.errors import InputError
from companion.cli.passwords import withhold
from companion.cli.streams import prepare_streams
from companion.registry import all_games
from companion.session.stopping import on_stop
from companion.text import plain
from vision.sources.quiet import only_python_on_stderr

COMMANDS = (
    "demo", "sheets", "check", "play", "resume", "replay", "history", "standings", "report",
    "box", "deck", "scan", "simulate",
)  # fmt: skip
KILLED = 128
"""Plus the number of the signal, as shells give it."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, withhold(ctx, args))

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
    prepare_streams()
    collect_seldom()
    try:
        with on_stop(lambda number: sys.exit(KILLED + number)), only_python_on_stderr():
            status = companion(prog_name="companion", standalone_mode=False)
    except InputError as error:
        status = _complain(f"companion: {error}", 1)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = error.exit_code
    except click.UsageError as error:
        # It may quote an argument.
        click.UsageError(plain(error.format_message()), error.ctx).show()
        status = error.exit_code
    except click.ClickException as error:
        status = _complain(f"companion: {error.format_message()}", error.exit_code)
    except click.Abort:
        status = _complain("Aborted!", 1)
    sys.exit(status or 0)


def _complain(line: str, status: int) -> int:
    with suppress(OSError):
        click.echo(plain(line), err=True)
    return status
