import struct
import subprocess
import sys

import cv2
import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import number_of, numbered_picture
from vision.sources.matroska import MatroskaWriter
from vision.sources.video import VideoFile


def film(path, count=60, size=(160, 96)):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, size)
    for number in range(count):
        writer.write(numbered_picture(number, size))
    writer.release()
    return path


def timed_film(path, times, size=(160, 96)):
    with path.open("wb") as file:
        writer = MatroskaWriter(file, size, 10)
        for number, t in enumerate(times):
            writer.write(t, cv2.imencode(".jpg", numbered_picture(number, size))[1].tobytes())
    return path


def cut(path, share):
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    return path


def refusal(path):
    with pytest.raises(InputError) as caught:
        VideoFile(path)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("name", ["game.mp4", "game.mkv", "game.avi"])
def test_every_frame_comes_at_its_time(tmp_path, name):
    with VideoFile(film(tmp_path / name)) as video:
        frames = list(video.frames())
    assert [number_of(frame.image) for frame in frames] == list(range(60))
    assert [frame.t for frame in frames] == pytest.approx([number / 10 for number in range(60)])
    assert (video.duration, video.t, video.warning) == (pytest.approx(6), pytest.approx(5.9), None)


def test_only_wanted_frames_are_given(tmp_path):
    with VideoFile(film(tmp_path / "game.mp4")) as video:
        assert [number_of(frame.image) for frame in video.frames(lambda t: 2.05 < t < 2.35)] == [21, 22, 23]


def test_a_varying_rate_keeps_its_times_and_is_not_called_cut_off(tmp_path):
    times = [0, 0.033, 0.066, 0.5, 0.6, 4, 4.25]
    with VideoFile(timed_film(tmp_path / "phone.mkv", times)) as video:
        assert [frame.t for frame in video.frames()] == pytest.approx(times, abs=0.002)
    assert video.warning is None


def test_time_goes_on_when_the_files_clock_starts_again(tmp_path):
    with VideoFile(timed_film(tmp_path / "joined.mkv", [0, 0.1, 0.2, 0, 0.1])) as video:
        assert [frame.t for frame in video.frames()] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])


def test_a_phone_held_upright_gives_portrait_frames(tmp_path):
    path = film(tmp_path / "phone.mp4", 3)
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)
    path.write_bytes(data)
    with VideoFile(path) as video:
        image = list(video.frames())[1].image
    assert (video.size, image.shape) == ((96, 160), (160, 96, 3))
    assert number_of(cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE)) == 1


@pytest.mark.parametrize("name", ["Zoë's 李 game.mp4", "100%d #1.mp4", "18:30.mp4", "-x.mp4"])
def test_odd_names_work(tmp_path, monkeypatch, name):
    if sys.platform == "win32" and ":" in name:
        pytest.skip("Windows has no such names")
    film(tmp_path / "plain.mp4", 3).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    with VideoFile(name) as video:
        assert len(list(video.frames())) == 3


@pytest.mark.parametrize("name", ["game.mkv", "game.avi"])
def test_a_cut_off_video_goes_as_far_as_it_can_and_warns(tmp_path, name):
    with VideoFile(cut(film(tmp_path / name, 300), 0.5)) as video:
        assert 50 < len(list(video.frames())) < 200
    assert name in video.warning
    assert "cut off" in video.warning


def test_a_whole_video_that_claims_more_time_than_its_frames_fill_gets_no_warning(tmp_path):
    path = film(tmp_path / "sound-runs-on.mkv")
    path.write_bytes(path.read_bytes().replace(struct.pack(">d", 6000), struct.pack(">d", 9000)))
    with VideoFile(path) as video:
        assert len(list(video.frames())) == 60
    assert (video.duration, video.warning) == (pytest.approx(9), None)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.mp4", b"", "empty"),
        ("words.mp4", b"hello\n" * 500, "not a video"),
        ("notes.txt", b"hello there\n" * 5000, "not a video"),
        ("photo.mp4", cv2.imencode(".jpg", numbered_picture(1))[1].tobytes(), "is a picture"),
        ("photo.png", cv2.imencode(".png", numbered_picture(1))[1].tobytes(), "is a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_video_is_refused_by_name(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert refusal(tmp_path / name).startswith(f"{tmp_path / name}: ")
    assert cause in refusal(tmp_path / name).partition(": ")[2]


def test_other_refusals_give_their_cause(tmp_path):
    assert "no such file" in refusal(tmp_path / "gone.mp4")
    assert "folder" in refusal(tmp_path)
    assert "cut off" in refusal(cut(film(tmp_path / "half.mp4"), 0.5))
    assert "hunter2" not in refusal("http://ann:hunter2@127.0.0.1/video")


def test_a_video_that_opens_but_gives_no_frame_says_to_convert_it(tmp_path):
    with (tmp_path / "odd.mkv").open("wb") as file:
        MatroskaWriter(file, (160, 96), 10).write(0, b"not a frame")
    assert "Convert it" in refusal(tmp_path / "odd.mkv")


def test_frames_over_the_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.sources.part.MAX_FRAME_PIXELS", 10_000)
    assert "160 by 96 pixels is over the limit" in refusal(film(tmp_path / "huge.mp4", 2))


def test_libraries_print_nothing_about_bad_files(tmp_path):
    paths = cut(film(tmp_path / "a.mp4"), 0.5), cut(film(tmp_path / "b.mkv"), 0.6)
    script = (
        "import contextlib, sys; from vision.sources.video import VideoFile, InputError\n"
        "for path in sys.argv[1:]:\n"
        "    with contextlib.suppress(InputError): list(VideoFile(path).frames())"
    )
    done = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
