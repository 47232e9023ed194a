import asyncio
import itertools

import cv2
import pytest
from click.testing import CliRunner

from basics.errors import InputError
from companion.check.app import CheckApp
from companion.cli.check import command
from companion.storage.settings import load_settings
from tests.companion.check.table import filmed, table, with_glare
from tests.vision.mjpeg_server import MjpegServer
from tests.vision.sources.waiting import PATIENCE_S
from vision.frame import Frame
from vision.sources.cameras import Webcam
from vision.sources.live import open_live
from vision.sources.matroska import MatroskaWriter


def check(*arguments):
    return CliRunner().invoke(command, [*map(str, arguments)], catch_exceptions=False).stdout


def stream_of(image):
    """With a flicker, as a real sensor has."""
    return (Frame(number / 15, cv2.add(image, (number % 3,) * 4)) for number in itertools.count())


@pytest.mark.parametrize("option", [[], ["--camera"]])
def test_a_picture_is_checked(tmp_path, option):
    path = tmp_path / "Zoë [table].png"
    path.write_bytes(cv2.imencode(".png", filmed(table() * 0.2))[1].tobytes())
    lines = check(*option, path).splitlines()
    assert (lines[0], lines[-1]) == (f"{path}: 960 by 540", "1 thing to change.")
    assert lines[1].startswith("  fix   Too dark.")


def test_a_video_is_judged_by_most_of_its_moments_and_its_true_rate(tmp_path):
    with (tmp_path / "slow.mkv").open("wb") as file:
        writer = MatroskaWriter(file, (960, 540), 10)
        for number, light in enumerate([0, 1, 1, 1, 1, 1, 0]):
            writer.write(number / 2, cv2.imencode(".jpg", filmed(table() * light))[1].tobytes())
    said = check(tmp_path / "slow.mkv")
    assert "Too few frames a second: 2." in said
    assert said.endswith("1 thing to change.\n")


def test_without_a_terminal_a_stream_is_watched_briefly_and_remembered(monkeypatch):
    monkeypatch.setattr("companion.check.lines.WATCH_S", 0.3)
    with MjpegServer(stream_of(filmed(table())), login="ann:hunter2") as server:
        said = check("--camera", server.url)
    assert "960 by 540, MJPG" in said
    assert "Seat cards 1 and 2 are in view" in said
    assert "hunter2" not in said
    assert load_settings().camera == f"http://127.0.0.1:{server.port}/video"


def test_cameras_are_listed(monkeypatch):
    monkeypatch.setattr("vision.sources.cameras.list_cameras", lambda: [Webcam(0, "Lid\x1b[2J"), Webcam(2)])
    assert check("--list") == "0  Lid\n2  (no name)\n"


def test_bad_input_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"gone.jpg: no such file"):
        check(tmp_path / "gone.jpg")
    with pytest.raises(InputError, match="only one"):
        check("table.jpg", "--list")


async def shown(app, words):
    async with asyncio.timeout(PATIENCE_S):
        while words not in (screen := app.export_screenshot().replace("&#160;", " ")):
            await asyncio.sleep(0.2)
    return screen


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_the_live_screen_marks_seats_and_glare_and_says_when_the_camera_is_gone(size):
    with MjpegServer(stream_of(filmed(with_glare(table(), 0.8, 0.2)))) as server, open_live(server.url) as live:
        app = CheckApp(live)
        async with app.run_test(size=size) as pilot:
            screen = await shown(app, "Glare at the top right")
            assert all(words in screen for words in ("seat 1", "seat 2", " glare ", "to change"))
            server.unplug()
            assert "Glare" not in await shown(app, "No picture from")
            await pilot.press("q")
    assert app.return_code == 0
