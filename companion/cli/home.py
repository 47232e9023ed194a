"""`companion` alone: the home screen, which runs the other commands and comes back."""

import contextlib
import io
import sys

import click

from companion.dashboard.home.errand import Errand, Output, Tidings
from markers.errors import InputError


def open_home(ctx: click.Context) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        click.echo(ctx.get_help())
        return
    from companion.dashboard.home.app import Home

    tidings = Tidings()
    while errand := (home := Home(tidings)).run():
        tidings = run_errand(ctx.command, errand)
    ctx.exit(home.return_code or 0)


def run_errand(companion: click.Command, errand: Errand) -> Tidings:
    """Goes through the command line's own parser, so that a command checks and does the same from either place."""
    said = io.StringIO()
    try:
        with contextlib.ExitStack() as stack:
            if errand.output is Output.MESSAGE:
                stack.enter_context(contextlib.redirect_stdout(said))
                stack.enter_context(contextlib.redirect_stderr(said))
            with contextlib.suppress(click.Abort, SystemExit):
                companion.main(errand.arguments, "companion", standalone_mode=False)
    except InputError as error:
        return Tidings(str(error), failed=True)
    except click.ClickException as error:
        return Tidings(error.format_message(), failed=True)
    if errand.output is Output.TERMINAL:
        click.pause("Press any key to go back.")
    return Tidings(said.getvalue().strip())
