import errno
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import number_of, numbered_picture
from vision.frame import Frame
from vision.sources.matroska import MatroskaWriter
from vision.sources.recorder import Recorder
from vision.sources.video import VideoFile


def record(recorder, t, number, size=(160, 96)):
    while recorder.wants(t):
        recorder.add(Frame(t, numbered_picture(number, size)))
        time.sleep(0.001)


def played(path):
    with VideoFile(path) as video:
        return [(round(frame.t, 2), number_of(frame.image)) for frame in video.frames()]


@pytest.mark.parametrize("name", ["game.mkv", "Zoë's game.mp4", "game"])
def test_true_times_are_kept_across_a_gap_and_a_change_of_size(tmp_path, name):
    with Recorder(tmp_path / name) as recorder:
        for number, t in enumerate([5, 5.13, 5.4, 17.25]):
            record(recorder, t, number, (160, 96) if t < 10 else (320, 240))
    assert played(tmp_path / name) == [(0, 0), (0.13, 1), (0.4, 2), (12.25, 3)]


def test_a_fast_camera_is_thinned_to_ten_frames_a_second(tmp_path):
    with Recorder(tmp_path / "game.mkv") as recorder:
        for number in range(60):
            record(recorder, number / 30, number)
    assert len(played(tmp_path / "game.mkv")) in (20, 21)


def test_a_kill_loses_at_most_the_frames_in_hand(tmp_path):
    script = (
        "import sys; from tests.vision.sources.test_recorder import *\n"
        "recorder = Recorder(sys.argv[1])\n"
        "for number in range(4000): record(recorder, number / 10, number); print(number, flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "game.mp4"], stdout=subprocess.PIPE) as child:
        while int(child.stdout.readline()) < 30:
            pass
        child.kill()
    numbers = [number for _, number in played(tmp_path / "game.mp4")]
    assert numbers[:26] == list(range(26))


def test_an_existing_file_is_never_touched(tmp_path):
    (tmp_path / "game.mkv").write_text("last week")
    with pytest.raises(InputError, match=r"game.mkv: already exists"):
        Recorder(tmp_path / "game.mkv")
    assert (tmp_path / "game.mkv").read_text() == "last week"


def test_a_missing_folder_is_refused_and_no_frames_leave_no_file(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        Recorder(tmp_path / "gone" / "game.mkv")
    Recorder(tmp_path / "game.mkv").close()
    assert not (tmp_path / "game.mkv").exists()


def test_a_full_disk_is_said_and_what_was_saved_still_plays(tmp_path, monkeypatch):
    write = MatroskaWriter.write

    def fill_up(writer, t, jpeg):
        if t > 0.25:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(writer, t, jpeg)

    monkeypatch.setattr(MatroskaWriter, "write", fill_up)
    with Recorder(tmp_path / "game.mkv") as recorder:
        for number in range(20):
            record(recorder, number / 10, number)
    assert "no space left" in recorder.problem
    assert played(tmp_path / "game.mkv") == [(0, 0), (0.1, 1), (0.2, 2)]


def test_the_last_of_the_disk_is_left_for_the_games_record(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=50_000_000))
    with Recorder(tmp_path / "game.mkv") as recorder:
        record(recorder, 0, 0)
    assert "nearly full" in recorder.problem


def test_a_stalled_disk_costs_frames_and_not_the_referees_time(tmp_path, monkeypatch):
    disk, written = threading.Event(), []
    monkeypatch.setattr(MatroskaWriter, "write", lambda writer, t, jpeg: written.append(disk.wait(10)))
    with Recorder(tmp_path / "game.mkv") as recorder:
        for number in range(100):
            recorder.add(Frame(number, numbered_picture(number)))
        disk.set()
    assert written in ([True] * 4, [True] * 5)
