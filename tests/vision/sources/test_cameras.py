"""Against stand-ins for each system's drivers, made from their documented behaviour."""

import sys
import time
from types import SimpleNamespace

import cv2
import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import numbered_picture
from tests.vision.sources.waiting import PATIENCE_S, hurry, until
from vision.sources import cameras, capture
from vision.sources.cameras import list_cameras
from vision.sources.live import open_live

CODEC, WIDTH, HEIGHT, RATE = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS
UNASKED, REFUSED, GIVEN = 0, 2, 3


class FakeCapture:
    """A webcam that goes no higher than 720p."""

    def __init__(self, computer, index):
        self.computer, self.index = computer, index
        self.device = computer.numbered().get(index) if computer.permission == GIVEN else None
        self.asked, self.grabs, self.waits, self.shown, self.converted = {}, 0, 0, 0, 0
        self.frozen = self.released = False

    def isOpened(self):
        return self.device is not None

    def set(self, setting, value):
        self.asked[setting] = value

    def get(self, setting):
        return {WIDTH: 1280, HEIGHT: 720}.get(setting, self.asked.get(setting, 0))

    def grab(self):
        self.grabs += 1
        return self.computer.system == "win32" or self._wait()

    def retrieve(self):
        self.converted += 1
        return self.computer.system != "win32" or self._wait(), numbered_picture(self.shown)

    def _wait(self):
        time.sleep(0.005)
        self.waits += 1
        self.shown += not self.frozen
        return self.device in self.computer.devices.values() and self.computer.sends(self)

    def getBackendName(self):
        return "FAKE"

    def release(self):
        self.released = True


class Computer:
    def __init__(self):
        self.system, self.permission = "linux", GIVEN
        self.devices, self.captures = {}, []
        self.sends = lambda capture: True

    def plug_in(self, socket, name):
        self.devices = {**self.devices, socket: (name, f"socket {socket}")}

    def unplug(self, socket):
        self.devices = {other: device for other, device in self.devices.items() if other != socket}

    def numbered(self):
        """Off Linux an index is a place in a list."""
        devices = self.devices
        return devices if self.system == "linux" else dict(enumerate(devices[socket] for socket in sorted(devices)))

    def enumerate(self, backend):
        return [SimpleNamespace(index=index, name=name, path=path) for index, (name, path) in self.numbered().items()]

    def open(self, index=None, backend=None):
        self.captures.append(FakeCapture(self, index))
        return self.captures[-1]


@pytest.fixture
def computer(monkeypatch):
    computer = Computer()
    computer.plug_in(2, "Table Camera")
    computer.plug_in(0, "Built-in Camera")
    monkeypatch.setattr(cameras, "system", lambda: computer.system)
    monkeypatch.setattr(cameras, "enumerate_cameras", computer.enumerate)
    monkeypatch.setattr(cv2, "VideoCapture", computer.open)
    device = SimpleNamespace(authorizationStatusForMediaType_=lambda kind: computer.permission)
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    return computer


def test_cameras_are_listed_in_order_without_a_raspberry_pis_image_processor(computer):
    computer.plug_in(14, "bcm2835-isp-capture0")
    assert [*map(str, list_cameras())] == ["camera 0 (Built-in Camera)", "camera 2 (Table Camera)"]


@pytest.mark.parametrize("spec", ["2", " 2 ", "Table Camera", "table"])
def test_a_camera_is_chosen_by_index_or_name_and_what_it_granted_is_told(computer, spec):
    with open_live(spec) as live:
        assert live.read(PATIENCE_S) is not None
    assert str(live.facts) == "camera 2 (Table Camera): 1280 by 720, MJPG, 30 frames a second"
    until(lambda: computer.captures[0].released)


@pytest.mark.parametrize(
    ("system", "order"), [("linux", [CODEC, WIDTH, HEIGHT, RATE]), ("win32", [RATE, WIDTH, HEIGHT, CODEC])]
)
def test_1080p_is_asked_for_in_the_drivers_own_order(computer, system, order):
    computer.system = system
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


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_a_camera_that_sends_nothing_is_refused_after_one_try_and_let_go(computer, system):
    computer.system = system
    computer.sends = lambda capture: False
    with pytest.raises(InputError, match="no other program"):
        open_live("0")
    assert [opened.released for opened in computer.captures] == [True, True]


def test_a_camera_that_cannot_send_1080p_is_taken_as_it_comes(computer):
    computer.sends = lambda capture: not capture.asked
    with open_live("0") as live:
        assert live.read(PATIENCE_S) is not None


@pytest.mark.parametrize("answer", [GIVEN, REFUSED])
def test_macos_is_given_time_to_ask_for_permission(computer, monkeypatch, answer):
    computer.system, computer.permission, waited = "darwin", UNASKED, []

    def sleep(seconds):
        waited.append(seconds)
        computer.permission = answer if computer.captures and sum(waited) >= 60 else UNASKED

    monkeypatch.setattr(capture, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: sum(waited)))
    if answer == GIVEN:
        open_live("1").close()
    else:
        with pytest.raises(InputError, match="System Settings"):
            open_live("1")
    assert sum(waited) == 60


def test_directshow_is_waited_for_and_not_spun_on(computer):
    computer.system = "win32"
    with open_live("0"):
        until(lambda: computer.captures[0].waits > 20)
    assert computer.captures[0].grabs <= computer.captures[0].waits + 1


def test_frames_that_nobody_wants_are_not_converted(computer):
    with open_live("0") as live:
        opened = computer.captures[0]
        until(lambda: live.read(0.01, wanted=lambda t: False) is None and opened.grabs > 100)
    assert opened.converted < 20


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


@pytest.mark.parametrize("system", ["win32", "darwin"])
@pytest.mark.parametrize("laptops", ["Built-in Camera", "Table Camera"])
def test_the_laptops_camera_is_never_opened_when_it_inherits_the_index(computer, monkeypatch, system, laptops):
    hurry(monkeypatch)
    computer.system = system
    computer.unplug(0)
    computer.plug_in(5, laptops)
    with open_live("0") as live:
        computer.unplug(2)
        until(lambda: live.status)
        time.sleep(0.1)
        computer.plug_in(7, "Table Camera")
        until(lambda: live.status is None)
    assert [opened.device[1] for opened in computer.captures] == ["socket 2", "socket 7"]


def test_a_failure_in_the_cameras_thread_reaches_the_reader(computer):
    computer.sends = lambda capture: 1 / (capture.grabs < 2)
    with open_live("0") as live, pytest.raises(ZeroDivisionError):
        live.read(PATIENCE_S)
