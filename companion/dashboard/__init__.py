"""The screens: the dashboard that follows a game, and the home screen."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.contracts.game import Games
    from companion.dashboard.beside import Beside
    from companion.session.feed import GameFeed


def run(feed: "GameFeed", games: "Games", beside: "Beside", *, mute: bool = False, hints: bool = True) -> str | None:
    """Show a feed until someone quits. What the feed raises is raised here, once the terminal is back to normal.

    Gives the game whose box the players left to teach, if they did.
    """
    from companion.dashboard.app import Dashboard
    from vision.sources.quiet import only_python_on_stderr

    app = Dashboard(feed, games, beside, mute=mute, hints=hints)
    with only_python_on_stderr():
        try:
            app.run()
        finally:
            app.driver.stop()
    if app.driver.failure is not None:
        raise app.driver.failure
    if app.return_code:
        raise SystemExit(app.return_code)
    return app.return_value
