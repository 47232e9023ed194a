import shutil
import time
from types import SimpleNamespace

import cv2
import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import numbered_picture
from tests.vision.sources.waiting import PATIENCE_S, hurry, until
from vision.sources import cameras
from vision.sources.cameras import Camera, list_cameras
from vision.sources.live import open_live

CODEC, WIDTH, HEIGHT, RATE = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS


class FakeCapture:
    """A webcam that goes no higher than 720p."""

    def __init__(self, computer, index):
        self.computer, self.index = computer, index
        self.asked, self.grabbed, self.converted = {}, 0, 0
        self.frozen = self.released = False

    def isOpened(self):
        return (self.computer.devices / f"video{self.index}").exists()

    def set(self, setting, value):
        self.asked[setting] = value

    def get(self, setting):
        return {WIDTH: 1280, HEIGHT: 720}.get(setting, self.asked.get(setting, 0))

    def grab(self):
        time.sleep(0.005)
        self.grabbed += not self.frozen
        return self.isOpened() and self.computer.sends(self)

    def retrieve(self):
        self.converted += 1
        return True, numbered_picture(self.grabbed)

    def getBackendName(self):
        return "FAKE"

    def release(self):
        self.released = True


class Computer:
    def __init__(self, devices):
        self.devices, self.captures = devices, []
        self.sends = lambda capture: True

    def plug_in(self, index, name, node=0):
        device = self.devices / f"video{index}"
        device.mkdir()
        (device / "name").write_text(f"{name}\n")
        (device / "index").write_text(f"{node}\n")

    def unplug(self, index):
        shutil.rmtree(self.devices / f"video{index}")

    def open(self, index=None, backend=None):
        self.captures.append(FakeCapture(self, index))
        return self.captures[-1]


@pytest.fixture
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path)
    computer.plug_in(0, "Built-in Camera")
    computer.plug_in(1, "Built-in Camera", node=1)
    computer.plug_in(2, "Table Camera")
    monkeypatch.setattr(cameras, "LINUX_DEVICES", tmp_path)
    monkeypatch.setattr(cameras, "_system", lambda: "linux")
    monkeypatch.setattr(cv2, "VideoCapture", computer.open)
    monkeypatch.delattr(cv2.videoio_registry, "enumerateDevices", raising=False)
    return computer


def test_each_camera_is_listed_once_by_name(computer):
    assert list_cameras() == [Camera(0, "Built-in Camera"), Camera(2, "Table Camera")]


def test_off_linux_opencv_names_them_or_else_they_are_probed(computer, monkeypatch):
    monkeypatch.setattr(cameras, "_system", lambda: "win32")
    assert list_cameras() == [Camera(0), Camera(1), Camera(2)]
    named = [SimpleNamespace(cam_idx=1, cam_name="USB")]
    monkeypatch.setattr(cv2.videoio_registry, "enumerateDevices", lambda backend: named, raising=False)
    assert list_cameras() == [Camera(1, "USB")]


@pytest.mark.parametrize("spec", ["2", " 2 ", "Table Camera", "table"])
def test_a_camera_is_chosen_by_index_or_name_and_what_it_granted_is_told(computer, spec):
    with open_live(spec) as live:
        assert live.read(PATIENCE_S) is not None
    assert str(live.facts) == "camera 2 (Table Camera): 1280 by 720, MJPG, 30 frames a second"
    until(lambda: computer.captures[0].released)


@pytest.mark.parametrize(
    ("system", "order"), [("linux", [CODEC, WIDTH, HEIGHT, RATE]), ("win32", [RATE, WIDTH, HEIGHT, CODEC])]
)
def test_1080p_is_asked_for_in_the_drivers_own_order(computer, monkeypatch, system, order):
    monkeypatch.setattr(cameras, "_system", lambda: system)
    open_live("0").close()
    asked = computer.captures[0].asked
    assert (list(asked), asked[WIDTH], asked[HEIGHT]) == (order, 1920, 1080)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("7", "camera 7: not found. Choose camera 0 .* or camera 2"),
        ("9" * 30, "not found"),
        ("game.mp4", "game.mp4: no such file, and no camera"),
        ("camera", "more than one"),
        ("", "empty"),
    ],
)
def test_a_camera_that_is_not_there_is_refused(computer, spec, cause):
    with pytest.raises(InputError, match=cause):
        open_live(spec)


def test_a_busy_camera_is_refused_and_let_go(computer):
    computer.sends = lambda capture: False
    with pytest.raises(InputError, match="no other program"):
        open_live("0")
    assert all(capture.released for capture in computer.captures)


def test_a_camera_that_cannot_send_1080p_is_taken_as_it_comes(computer):
    computer.sends = lambda capture: not capture.asked
    with open_live("0") as live:
        assert live.read(PATIENCE_S) is not None


def test_macos_is_given_time_to_ask_for_permission(computer, monkeypatch):
    monkeypatch.setattr(cameras, "_system", lambda: "darwin")
    monkeypatch.setattr(cameras, "time", SimpleNamespace(sleep=lambda seconds: computer.plug_in(4, "Allowed")))
    with open_live("4") as live:
        assert live.read(PATIENCE_S) is not None


def test_frames_that_nobody_wants_are_not_converted(computer):
    with open_live("0") as live:
        capture = computer.captures[0]
        until(lambda: live.read(0.01, wanted=lambda t: False) is None and capture.grabbed > 100)
    assert capture.converted < 20


def test_a_frozen_camera_is_opened_afresh(computer, monkeypatch):
    hurry(monkeypatch)
    with open_live("0") as live:
        computer.captures[0].frozen = True
        until(lambda: len(computer.captures) > 1 and live.status is None)
        assert computer.captures[0].released


def test_a_camera_is_found_again_under_a_new_index_and_no_other_takes_its_place(computer, monkeypatch):
    hurry(monkeypatch)
    with open_live("2") as live:
        computer.unplug(2)
        assert "No picture from camera 2 (Table Camera)" in until(lambda: live.status)
        computer.plug_in(3, "Table Camera")
        until(lambda: live.status is None)
    assert [capture.index for capture in computer.captures] == [2, 3]


def test_a_failure_in_the_cameras_thread_reaches_the_reader(computer):
    computer.sends = lambda capture: 1 / (capture.grabbed < 2)
    with open_live("0") as live, pytest.raises(ZeroDivisionError):
        live.read(PATIENCE_S)
