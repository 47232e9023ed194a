"""A plain rendered table, and ways to spoil it, for trying advice and measuring how small a sticker may be."""

import cv2
import numpy as np

from markers.codes import MARGIN_CELLS, cells
from markers.numbers import SEAT_CODE_MM, Style

SEAT_PLACES = {1: (0.3, 0.86), 2: (0.3, 0.14), 3: (0.7, 0.14), 4: (0.7, 0.86)}
WOOD, PAPER, INK = (60, 105, 160), 225, 30
_FINE = 4


def table(seats=(1, 2), cards=(10, 20, 21, 22, 28, 29), style=Style.ARUCO, size=(960, 540), px_per_mm=1.6, **options):
    """Cards lie in rows in the middle. The default is a quarter of a 1080p picture of a 1.2 m table."""
    rng = np.random.default_rng(options.get("seed", 0))
    image = np.full((size[1], size[0], 3), options.get("cloth", WOOD), np.float32)
    for seat in seats:
        _stick(image, seat, style, np.multiply(SEAT_PLACES[seat], size), SEAT_CODE_MM * px_per_mm, rng)
    width = options.get("code_mm", 18 if style is Style.ARUCO else 29) * px_per_mm
    pitch, rows = 2.8 * width, (len(cards) + 7) // 8
    for index, number in enumerate(cards):
        place = np.divide(size, 2) + pitch * np.array(
            [index % 8 - (min(len(cards), 8) - 1) / 2, index // 8 - (rows - 1) / 2]
        )
        left, top = (place - 1.1 * width).astype(int)
        image[top : top + int(2.2 * width), left : left + int(2.2 * width)] = rng.integers(20, 200, 3)
        _stick(image, number, style, place, width, rng)
    return image


def _stick(image, number, style, place, width, rng):
    code = np.array(cells(number, style))
    label = np.where(np.pad(code, MARGIN_CELLS[style]), INK, PAPER).astype(np.float32)
    reach = int(width * 0.95) + 1
    turn = cv2.getRotationMatrix2D(((len(label) - 1) / 2,) * 2, rng.uniform(0, 360), _FINE * width / len(code))
    turn[:, 2] += _FINE * (reach + rng.uniform(-0.5, 0.5, 2)) - (len(label) - 1) / 2
    layers = np.dstack([label, np.ones_like(label)])
    fine = cv2.warpAffine(layers, turn, (2 * reach * _FINE,) * 2, flags=cv2.INTER_NEAREST)
    shade, cover = np.dsplit(cv2.resize(fine, (2 * reach,) * 2, interpolation=cv2.INTER_AREA), 2)
    x, y = place.astype(int)
    part = image[y - reach : y + reach, x - reach : x + reach]
    part[:] = part * (1 - cover) + shade


def with_glare(image, x, y, strength=200, spread=0.08):
    height, width = image.shape[:2]
    rows, columns = np.ogrid[:height, :width]
    distances = ((columns - x * width) ** 2 + (rows - y * height) ** 2) / (spread * width) ** 2
    return image + (strength * np.exp(-distances / 2))[..., None].astype(np.float32)


def filmed(image, blur=0.8, noise=3, quality=80):
    soft = cv2.GaussianBlur(np.asarray(image, np.float32), (0, 0), blur)
    noisy = np.clip(soft + noise * np.random.default_rng(1).standard_normal((*soft.shape[:2], 1), np.float32), 0, 255)
    _, jpeg = cv2.imencode(".jpg", noisy.astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
