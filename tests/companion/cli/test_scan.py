import json

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import companion
from markers.numbers import Style
from tests.vision.drawing import cloth, stick


@pytest.fixture
def photo(tmp_path):
    image = stick(stick(cloth((300, 200)), 42, 70, 100, width=40), 3, 200, 100, width=60, style=Style.QR)
    path = tmp_path / "Zoë's table.png"
    path.write_bytes(cv2.imencode(".png", image)[1].tobytes())
    return str(path)


def test_json_is_a_line_per_picture(photo):
    result = CliRunner().invoke(companion, ["scan", "--json", photo, photo])
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first, first["file"]) == (0, second, photo)
    assert [(seen["number"], seen["style"]) for seen in first["stickers"]] == [(3, "qr"), (42, "aruco")]
    assert first["stickers"][1]["corners"][0] == pytest.approx([50, 80], abs=1)


def test_a_bad_file_is_named_and_the_rest_are_still_scanned(photo, tmp_path):
    result = CliRunner().invoke(companion, ["scan", str(tmp_path / "gone.jpg"), photo])
    assert result.exit_code == 1
    assert "gone.jpg" in result.stderr
    assert "2 stickers" in result.stdout
    assert "seat card" in result.stdout
