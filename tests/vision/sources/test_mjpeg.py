import io

import cv2
import pytest

from tests.vision.mjpeg_server import numbered_picture
from vision.sources.mjpeg import jpeg_size, jpegs

PLAIN = cv2.imencode(".jpg", numbered_picture(5))[1].tobytes()
THUMBNAIL = cv2.imencode(".jpg", numbered_picture(5, (24, 8)))[1].tobytes()
WITH_THUMBNAIL = PLAIN[:2] + b"\xff\xe1" + (len(THUMBNAIL) + 2).to_bytes(2) + THUMBNAIL + PLAIN[2:]


@pytest.mark.parametrize("chunk", [1, 7, 500, 100_000])
def test_pictures_come_whole_however_the_bytes_arrive(chunk):
    sent = [PLAIN, WITH_THUMBNAIL, PLAIN]
    stream = io.BytesIO(b"".join(b"--wrong\r\n\r\n" + jpeg for jpeg in sent) + PLAIN[:99])
    assert list(jpegs(lambda size: stream.read(chunk))) == sent


def test_the_size_is_the_pictures_and_not_its_thumbnails():
    assert [jpeg_size(jpeg) for jpeg in (PLAIN, WITH_THUMBNAIL, PLAIN[:10])] == [(160, 96), (160, 96), None]


def test_an_endless_stream_of_something_else_is_given_up():
    assert list(jpegs(lambda size: bytes(4_000_000))) == []


def test_a_picture_that_breaks_off_is_left_out():
    head = b"\r\n--frame\r\nContent-Type: image/jpeg\r\n\r\n"
    for kept in range(len(PLAIN) - 1):
        given = list(jpegs(io.BytesIO(head.join([PLAIN, PLAIN[:kept], WITH_THUMBNAIL, PLAIN])).read))
        assert (len(given), given[0], given[2]) == (3, PLAIN, PLAIN), kept
        # A header that breaks off may by chance lead on into the next picture, and spoil that.
        assert given[1] == WITH_THUMBNAIL or kept < PLAIN.index(b"\xff\xda"), kept
