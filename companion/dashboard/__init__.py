"""The screens: the dashboard that follows a game, and the home screen."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.session.feed import GameFeed


def run(feed: "GameFeed", *, mute: bool = False, hints: bool = True) -> None:
    """Show a feed until someone quits. What the feed raises is raised here, once the terminal is back to normal."""
    from companion.dashboard.app import Dashboard
    from vision.sources.quiet import only_python_on_stderr

    app = Dashboard(feed, mute=mute, hints=hints)
    with only_python_on_stderr():
        try:
            app.run()
        finally:
            app.driver.stop()
    if app.driver.failure is not None:
        raise app.driver.failure
    if app.return_code:
        raise SystemExit(app.return_code)
