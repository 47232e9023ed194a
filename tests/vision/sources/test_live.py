import itertools
import time
import traceback

import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import MjpegServer, number_of
from tests.vision.sources.test_video import cut, timed_film
from tests.vision.sources.waiting import PATIENCE_S, hurry, until
from vision.sources.live import open_live


def test_a_slow_reader_gets_the_newest_frame_of_a_stream():
    with MjpegServer() as server, open_live(server.url) as live:
        first = live.read(PATIENCE_S)
        until(lambda: server.played > number_of(first.image) + 30)
        second = live.read(PATIENCE_S)
    assert number_of(second.image) > number_of(first.image) + 15
    assert second.t > first.t
    assert (live.facts.kind, live.facts.size, live.facts.codec) == ("stream", (160, 96), "MJPG")


def test_an_unplugged_stream_is_said_and_picked_up_again(monkeypatch):
    hurry(monkeypatch)
    with MjpegServer(login="ann:hunter2") as server, open_live(server.url) as live:
        before = live.read(PATIENCE_S)
        server.unplug()
        status = until(lambda: live.status)
        assert "No picture" in status
        assert "hunter2" not in status + live.label + repr(live.facts)
        assert (live.read(0.05), live.ended) == (None, False)
        server.plug_in()
        assert live.read(PATIENCE_S).t > before.t
        until(lambda: live.status is None)


@pytest.mark.parametrize(("fault", "said"), [("stall", "No picture"), ("repeat", "frozen")])
def test_a_frozen_stream_is_said_and_connected_afresh(monkeypatch, fault, said):
    hurry(monkeypatch)
    monkeypatch.setattr("vision.sources.live.FIRST_ANSWER_S", 1.0)
    with MjpegServer() as server, open_live(server.url) as live:
        live.read(PATIENCE_S)
        server.fault = fault
        until(lambda: server.connections > 1 and said in (live.status or ""))
        server.fault = None
        until(lambda: live.status is None)
        assert live.read(PATIENCE_S) is not None


@pytest.mark.parametrize("typed", ["p@ss/w#rd", "p%40ss%2Fw%23rd"])
def test_a_password_with_odd_characters_works_escaped_or_not(typed):
    with MjpegServer(login="ann:p@ss/w#rd") as server, open_live(server.url.replace("p@ss/w#rd", typed)) as live:
        assert live.read(PATIENCE_S) is not None
        assert live.label == f"http://127.0.0.1:{server.port}/video"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ann:", "bo:", "user name and password"),
        ("/video", "/", "web page"),
        ("/video", "/vidoe", "error 404"),
        ("/video", "x/video", "not a valid address"),
        ("http", "htp", "not a kind of stream"),
        ("http", "srt", "not a kind of stream"),
        ("http", "https", "does not speak https"),
        ("http://", "", "not a whole address"),
        ("http", "rtsp", "no video comes"),
    ],
)
def test_a_wrong_address_gives_its_cause_and_never_the_password(capfd, old, new, cause):
    with MjpegServer(login="ann:hunter2") as server, pytest.raises(InputError, match=cause) as caught:
        open_live(server.url.replace(old, new))
    assert "hunter2" not in "".join(traceback.format_exception(caught.value, limit=0))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("ending", [b"", b"\xff\xd9"])
def test_no_torn_picture_is_given_when_a_third_of_the_jpegs_are_cut_short(ending):
    count = itertools.count()
    with MjpegServer() as server, open_live(server.url) as live:
        server.spoil = lambda jpeg: jpeg if next(count) % 3 else jpeg[:-150] + ending
        for image in (live.read(PATIENCE_S).image for _ in range(12)):
            assert abs(image[0].astype(int) - image[-1]).max() < 30
    assert server.connections == 1


def test_a_file_passes_in_real_time_and_ends(tmp_path):
    path = timed_film(tmp_path / "game.mkv", [number / 50 for number in range(30)])
    began, frames = time.monotonic(), []
    with open_live(str(path)) as live:
        while not live.ended:
            if frame := live.read(0.05):
                assert time.monotonic() - began >= frame.t - 0.02
                frames.append(frame)
                time.sleep(0.1)
    assert frames[0].t == 0
    assert len(frames) < 10
    assert [frame.t for frame in frames] == pytest.approx([number_of(frame.image) / 50 for frame in frames])
    assert live.status is None


def test_a_cut_off_file_says_so_at_its_end(tmp_path):
    path = cut(timed_film(tmp_path / "game.mkv", [number / 10 for number in range(40)]), 0.1)
    with open_live(str(path)) as live:
        until(lambda: live.read(0.05) is None and live.ended)
        assert "cut off" in live.status
