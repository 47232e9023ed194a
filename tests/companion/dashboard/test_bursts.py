"""Keys that arrive together, as from a slow connection, a paste, or a child at the keyboard."""

from random import Random

import pytest
from textual import events

from companion.dashboard.app import Dashboard
from companion.dashboard.home.app import Home
from companion.dashboard.home.errand import Tidings
from companion.registry import all_games
from tests.companion.dashboard.tables import SMALL, sees
from tests.companion.dashboard.test_keys import SessionFeed
from tests.companion.session.table import WRONG_STEAL, recorded

COMMON = ("escape", "escape", "escape", "enter", "down", "up", "tab", "backspace", *"123456789")
IN_A_GAME = (*COMMON, "f1", "space", "left", *"fffcetasdlvwurmh0zig")


def burst(app, keys):
    """Unlike the pilot, it does not wait between keys."""
    for key in keys:
        app.post_message(events.Key(key, key if len(key) == 1 else None))


async def hammer(app, pilot, keys, seed):
    rng = Random(seed)
    for _ in range(8):
        burst(app, rng.choices(keys, k=rng.randint(2, 7)))
        await pilot.pause()


async def test_escape_and_a_number_together():
    app = Dashboard(SessionFeed(*WRONG_STEAL), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Bo")
        await pilot.press("f")
        burst(app, ["escape", "6"])
        await pilot.pause()
        assert app.screen is app.game_screen


@pytest.mark.parametrize("seed", range(4))
async def test_bursts_leave_the_dashboard_running(seed):
    app = Dashboard(SessionFeed(*WRONG_STEAL), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Bo")
        await hammer(app, pilot, IN_A_GAME, seed)
        for _ in app.screen_stack:
            await pilot.press("escape")
        assert (app.screen, app.driver.failure) == (app.game_screen, None)


@pytest.mark.parametrize("seed", range(4))
async def test_bursts_leave_the_home_screen_running(seed):
    recorded()
    app, errands = Home(all_games(), Tidings()), []
    app.exit = lambda errand=None, **_: errands.append(errand)
    async with app.run_test(size=SMALL) as pilot:
        await hammer(app, pilot, COMMON, seed)
        for _ in 2 * app.screen_stack:
            await pilot.press("escape")
        await sees(app, "Number or Enter chooses · F1 how to play")
    assert None not in errands
