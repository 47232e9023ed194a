import pytest

from vision.sources.address import split_login, without_password


@pytest.mark.parametrize(
    ("spec", "shown"),
    [
        ("http://ann:hunter2@phone:8080/video", "http://phone:8080/video"),
        (" RTSP://ann:hun@t/e#r?2@phone/live ", "RTSP://phone/live"),
        ("http://phone/video?user=a@b.c&pwd=hun@ter#2&fps=5", "http://phone/video?user=a@b.c&pwd=***&fps=5"),
        ("rtsp://phone/user=ann_password=hunter2_channel=1", "rtsp://phone/user=ann_password=***"),
        ("rtsp://ann:hun/t?e=r@phone", "rtsp://phone"),
        ("rtsp://ann:12/hun?t=er@phone/live", "rtsp://phone/live"),
        ("rtsp://ann:hunter", "rtsp://ann:***"),
        ("http://phone/video?pwd=hun&ter&fps=5", "http://phone/video?pwd=***&fps=5"),
        ("rtsp//a:hun\nter@phone/live", "phone/live"),
        ("ann:hunter2@phone/video", "phone/video"),
        ("http:/ann:hunter2@phone/video", "phone/video"),
        ("phone/video?password=hunter2", "phone/video?password=***"),
    ],
)
def test_passwords_are_left_out(spec, shown):
    assert without_password(spec) == shown


@pytest.mark.parametrize("spec", ["0", "HD Webcam: C920", "me@home.mp4", r"C:\games\me@home.mp4", "http://phone/video"])
def test_what_has_no_password_stays_as_it_is(spec):
    assert without_password(spec) == spec


def test_an_at_sign_among_the_parameters_is_no_login():
    assert split_login("http://a:b@phone/video?mail=c@d") == ("a:b", "http://phone/video?mail=c@d")
