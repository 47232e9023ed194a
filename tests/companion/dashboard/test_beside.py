"""The dashboard with a voice, a table screen and a pause."""

from types import SimpleNamespace

import numpy as np
import pytest

from companion.dashboard.app import Dashboard
from companion.dashboard.beside import Beside
from companion.dashboard.links import LinksPage, Pairing
from companion.registry import all_games
from companion.session import commands
from tests.companion.dashboard.tables import SMALL, StagedFeed, jelly, screen_text, sees, until
from tests.companion.web.scenes import FOUL

LINK = f"https://127.100.100.100:65535/{'k' * 20}/"


def site():
    site = SimpleNamespace(title="The table screen", tip="Open it.", links=[LINK], in_use=False)
    site.renew = lambda: site.links.insert(0, site.links.pop().replace("k", "n"))
    return site


def scanned(app):
    """What a phone would read from the terminal."""
    pyzbar = pytest.importorskip("pyzbar.pyzbar", exc_type=ImportError)
    cells = np.array([[" ▀▄█".find(sign) for sign in line.ljust(80)[:80]] for line in screen_text(app).splitlines()])
    dark = np.stack([np.isin(cells, (1, 3)), np.isin(cells, (2, 3))], axis=1).reshape(-1, 80)
    picture = np.kron(np.where(dark, 0, 255), np.ones((4, 4))).astype(np.uint8)
    return [code.data.decode() for code in pyzbar.decode(picture, [pyzbar.ZBarSymbol.QRCODE])]


async def test_the_code_can_be_scanned_at_80_by_24_and_renewed_and_goes_when_it_is_used():
    screen = site()
    app = Dashboard(StagedFeed(jelly()), all_games(), Beside(sites=[screen]))
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, LINK)
        assert scanned(app) == [LINK]
        await pilot.press("r")
        await sees(app, "This link is new.")
        assert scanned(app) == screen.links != [LINK]
        screen.in_use = True
        await until(lambda: not isinstance(app.screen, LinksPage))
        await pilot.press("k")
        await sees(app, screen.links[0])


async def test_pairing_ends_by_itself():
    app = Pairing(phone := site())
    async with app.run_test(size=SMALL):
        await sees(app, LINK)
        phone.in_use = True
        await until(lambda: app.return_code is not None)


async def test_p_pauses_a_live_game_and_space_does_not():
    app = Dashboard(feed := StagedFeed(jelly()), all_games())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Ann’s turn")
        await pilot.press("space", "p")
        await until(lambda: feed.sent)
        feed.stage(paused=True)
        await sees(app, "Nothing is judged.")
        await pilot.press("p")
        await until(lambda: len(feed.sent) == 2)
    assert feed.sent == [commands.Pause(True), commands.Pause(False)]


async def test_the_voice_takes_the_bells_place_and_is_muted_with_it():
    heard = []
    beside = Beside(SimpleNamespace(speaks=True), switch=lambda mute, hints: heard.append(mute))
    app = Dashboard(feed := StagedFeed(jelly()), all_games(), beside)
    app.bell = lambda: heard.append("ring")
    async with app.run_test(size=SMALL) as pilot:
        feed.stage(FOUL, foul=FOUL)
        await sees(app, "Foul:")
        await pilot.press("m")
    assert heard == [True]
