"""`companion` alone: the home screen, which runs the other commands and comes back."""

import contextlib
import io
from pathlib import Path

import click

from basics.errors import InputError
from companion.cli.refereeing import has_dashboard
from companion.dashboard.home.errand import Errand, Tidings
from companion.registry import all_games
from companion.session.stopping import told_to_quit


def open_home(ctx: click.Context) -> None:
    if not has_dashboard(as_json=False):
        click.echo(ctx.get_help())
        return
    from companion.dashboard.home.app import Home

    tidings, draft = Tidings(), None
    while errand := (home := Home(all_games(), tidings, draft)).run():
        tidings, draft = run_errand(ctx.command, errand), errand.draft or draft
        if told_to_quit():
            break
    ctx.exit(home.return_code or 0)


def run_errand(companion: click.Command, errand: Errand) -> Tidings:
    """Goes through the command line's own parser, so that a command checks and does the same from either place."""
    said = io.StringIO()
    written: list[Path] = []
    try:
        with contextlib.ExitStack() as stack:
            if errand.prints:
                stack.enter_context(contextlib.redirect_stdout(said))
                stack.enter_context(contextlib.redirect_stderr(said))
            with contextlib.suppress(click.Abort):
                companion.main(errand.arguments, "companion", standalone_mode=False, obj=written)
    except InputError as error:
        return Tidings(str(error), failed=True)
    except click.ClickException as error:
        return Tidings(error.format_message(), failed=True)
    except SystemExit as stop:
        if stop.code:
            return Tidings(f"`companion {errand.arguments[0]}` stopped early. Quit to read why.", failed=True)
    return Tidings(said.getvalue().strip(), file=written[-1] if written else None)
