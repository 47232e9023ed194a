"""Small videos in the forms that phones and cameras write."""

from fractions import Fraction

import av

from tests.vision.mjpeg_server import numbered_picture


def numbered(numbers):
    return [numbered_picture(number) for number in numbers]


def encoded(path, pictures, ticks=None, codec="libx264", pixels="yuv420p", options=None, **settings):
    """Ten frames a second, with a keyframe in every second. `ticks` are the pictures' times in tenths of a second."""
    with av.open(str(path), "w", options={"movflags": "faststart"} if path.suffix == ".mp4" else {}) as container:
        stream = container.add_stream(codec, 10, {"g": "10", "bf": "0", "sc_threshold": "0", **(options or {})})
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = pixels
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        for tick, picture in zip(ticks or range(len(pictures)), pictures, strict=True):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame.pts, frame.time_base = tick, Fraction(1, 10)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def zeroed(path, first, last):
    """With zeros in place of these frames."""
    with av.open(str(path)) as container:
        packets = [(packet.pos, packet.size) for packet in container.demux(video=0) if packet.size]
    data, start, end = bytearray(path.read_bytes()), packets[first][0], sum(packets[last])
    data[start:end] = bytes(end - start)
    path.write_bytes(data)
    return path
