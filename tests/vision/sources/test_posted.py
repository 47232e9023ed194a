import cv2
import numpy as np

from vision.sources import posted
from vision.sources.posted import PostedPictures

PATIENCE_S = 30


def jpeg(grey):
    return cv2.imencode(".jpg", np.full((90, 160, 3), grey, np.uint8))[1].tobytes()


def test_a_reader_that_was_busy_gets_no_backlog():
    with PostedPictures() as live:
        for _ in range(20):
            live.post(jpeg(60))
        greys = []
        while 200 not in greys:
            live.read(0)
            live.post(jpeg(200))
            greys += [frame.image[45, 80, 0]] if (frame := live.read(0.2)) else []
    assert len(greys) <= 3, "one was being decoded, and one waited"


def test_a_damaged_picture_is_left_out_and_silence_is_told(monkeypatch):
    monkeypatch.setattr(posted, "STALL_S", PATIENCE_S)
    with PostedPictures() as live:
        live.read(0)
        live.post(jpeg(60)[:200])
        assert (live.read(0.2), live.status) == (None, None)
        live.post(jpeg(200))
        assert live.read(PATIENCE_S).image[45, 80, 0] == 200
        monkeypatch.setattr(posted, "STALL_S", -1)
        assert "No picture from the phone" in live.status
