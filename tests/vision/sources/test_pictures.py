import struct
import zlib

import cv2
import numpy as np
import PIL.Image
import pytest

from basics.errors import InputError
from vision.sources.pictures import read_picture


@pytest.mark.parametrize(
    ("mode", "colour", "expected"),
    [
        ("RGB", (200, 100, 50), [50, 100, 200]),
        ("L", 77, [77] * 3),
        ("1", 1, [255] * 3),
        ("I;16", 0x4000, [64] * 3),
        ("RGBA", (0, 0, 0, 0), [255] * 3),
    ],
)
def test_any_kind_of_picture_comes_as_blue_green_red(tmp_path, mode, colour, expected):
    path = tmp_path / "Zoë's table.png"
    PIL.Image.new(mode, (6, 4), colour).save(path)
    image = read_picture(path)
    assert (image.shape, image.dtype, image[0, 0].tolist()) == ((4, 6, 3), np.uint8, expected)
    assert read_picture(path, in_grey=True).tolist() == cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).tolist()


def test_a_phones_picture_is_turned_upright(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.new("RGB", (60, 40)).save(tmp_path / "phone.jpg", exif=exif)
    assert read_picture(tmp_path / "phone.jpg").shape == (60, 40, 3)


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header_alone(tmp_path, side):
    path = tmp_path / "huge.png"
    PIL.Image.new("L", (1, 1)).save(path)
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    with pytest.raises(InputError, match=r"huge.png: .* over the limit of 64 megapixels"):
        read_picture(path)


@pytest.mark.parametrize("name", ["table.jpg", "table.png"])
@pytest.mark.parametrize(("kept", "cause"), [(0, "empty"), (2, "not a picture"), (900, "cut off")])
def test_a_broken_picture_is_refused_in_silence(tmp_path, capfd, name, kept, cause):
    path = tmp_path / name
    PIL.Image.fromarray(np.random.default_rng(1).integers(0, 255, (64, 64), np.uint8)).save(path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_picture(path)
    assert capfd.readouterr() == ("", "")
