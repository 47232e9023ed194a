"""Videos as they really come: damaged, split, bare, squeezed, in ten bits, or without their still frames."""

from fractions import Fraction

import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import number_of
from tests.vision.sources.films import encoded, numbered, zeroed
from vision.sources.video import VideoFile

QUIET = "log-level=none"


def watched(*paths):
    """The number on show at each tenth of a second that has a frame, and the warning."""
    with VideoFile(*paths) as video:
        return {round(frame.t * 10): number_of(frame.image) for frame in video.frames()}, video.warning


def in_step(numbers):
    return {number: number for number in numbers}


def test_a_hole_is_passed_up_to_the_next_keyframe_and_named(tmp_path):
    shown, warning = watched(zeroed(encoded(tmp_path / "hole.mp4", numbered(range(100))), 23, 64))
    assert shown == in_step([*range(23), *range(70, 100)])
    assert "hole.mp4: the video is damaged between 0:02 and 0:07" in warning


def test_an_unfinished_download_says_that_the_rest_is_missing(tmp_path):
    shown, warning = watched(zeroed(encoded(tmp_path / "half.mp4", numbered(range(60))), 35, -1))
    assert shown == in_step(range(35))
    assert "cut off at 0:03 of 0:06, and the rest is missing" in warning


def test_an_unfinished_avi_says_so_too(tmp_path):
    path = encoded(tmp_path / "half.avi", numbered(range(60)), codec="mjpeg", pixels="yuvj420p")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3].ljust(path.stat().st_size, b"\0"))
    assert "of 0:06, and the rest is missing" in watched(path)[1]


def test_frames_lost_inside_an_avi_are_counted(tmp_path):
    path = encoded(tmp_path / "hole.avi", numbered(range(60)), codec="mjpeg", pixels="yuvj420p")
    shown, warning = watched(zeroed(path, 20, 44))
    assert max(shown.values()) == 59
    assert "0:02 of it was not seen" in warning


def test_a_camcorders_file_goes_on_after_a_large_hole(tmp_path):
    path = encoded(tmp_path / "hole.ts", numbered(range(100)))
    data, half = path.read_bytes(), path.stat().st_size // 2
    path.write_bytes(data[:half] + bytes(200_000) + data[half + 3000 :])
    shown, warning = watched(path)
    assert shown[99] == 99
    assert "damaged" in warning


def test_a_bare_stream_of_jpegs_is_a_video_whose_times_are_guessed(tmp_path):
    shown, warning = watched(encoded(tmp_path / "pi.mjpeg", numbered(range(11)), codec="mjpeg", pixels="yuvj420p"))
    assert shown[4] == 10
    assert "25 frames a second were assumed" in warning


def test_a_damaged_start_keeps_the_later_times(tmp_path):
    shown, warning = watched(zeroed(encoded(tmp_path / "late.mp4", numbered(range(40))), 0, 12))
    assert shown == in_step(range(20, 40))
    assert "between 0:00 and 0:02" in warning


def test_a_picture_stays_on_show_while_the_recorder_writes_nothing(tmp_path):
    ticks = [0, 1, 2, 30, 31, 32, 33, 38, 39]
    shown, warning = watched(encoded(tmp_path / "still.mkv", numbered(ticks), ticks))
    assert (shown, warning) == ({now: max(tick for tick in ticks if tick <= now) for now in range(40)}, None)


def test_parts_make_one_recording(tmp_path):
    first = encoded(tmp_path / "a.mp4", numbered(range(25)), range(2, 27))
    second = encoded(tmp_path / "b.ts", numbered(range(25, 40)))
    assert watched(first, second) == (in_step(range(40)), None)
    with VideoFile(first, second) as video:
        assert video.duration == pytest.approx(4)


def test_what_a_cut_off_part_lacks_is_left_as_a_gap(tmp_path):
    first = zeroed(encoded(tmp_path / "a.mp4", numbered(range(40))), 15, -1)
    shown, warning = watched(first, encoded(tmp_path / "b.mp4", numbered(range(40, 50))))
    assert shown == in_step([*range(15), *range(40, 50)])
    assert "a.mp4: the video is cut off" in warning


@pytest.mark.parametrize(("second", "cause"), [("a.mp4", "given twice"), ("gone.mp4", "gone.mp4: no such file")])
def test_a_wrong_part_is_refused_before_any_is_watched(tmp_path, second, cause):
    with pytest.raises(InputError, match=cause):
        VideoFile(encoded(tmp_path / "a.mp4", numbered(range(3))), tmp_path / second)


def test_frames_stored_out_of_order_in_an_avi_keep_their_pace(tmp_path):
    shown, warning = watched(encoded(tmp_path / "old.avi", numbered(range(40)), options={"bf": "3", "b_strategy": "0"}))
    assert ({tenth - min(shown): number for tenth, number in shown.items()}, warning) == (in_step(range(40)), None)


def test_a_bare_stream_has_the_times_that_it_states(tmp_path):
    assert watched(encoded(tmp_path / "pi.h264", numbered(range(30)))) == (in_step(range(30)), None)


def test_a_bare_stream_that_states_none_is_said_to_be_guessed(tmp_path):
    options = {"x265-params": f"{QUIET}:vui-timing-info=0"}
    _, warning = watched(encoded(tmp_path / "pi.hevc", numbered(range(5)), codec="libx265", options=options))
    assert "25 frames a second were assumed" in warning


@pytest.mark.parametrize(("shape", "size"), [(Fraction(4, 3), (213, 96)), (Fraction(2, 3), (160, 144))])
def test_pixels_are_made_square(tmp_path, shape, size):
    with VideoFile(encoded(tmp_path / "squeezed.mp4", numbered([5]), sample_aspect_ratio=shape)) as video:
        assert (video.size, video.picture().shape[1::-1], number_of(video.picture())) == (size, size, 5)


def test_ten_bit_hdr_is_read(tmp_path):
    hlg = {"x265-params": f"{QUIET}:colorprim=bt2020:transfer=arib-std-b67:colormatrix=bt2020nc"}
    path = encoded(tmp_path / "phone.mov", numbered(range(5)), codec="libx265", pixels="yuv420p10le", options=hlg)
    assert watched(path) == (in_step(range(5)), None)
