"""A photograph of sixteen stickers from a printer that may leave streaks."""

import cv2
import numpy as np

from markers.codes import cells
from markers.numbers import Style

PX_PER_MM = 8
STREAK_MM = {Style.ARUCO: 0.9, Style.QR: 0.6}
STREAK_PITCH_MM = 17.3


def printed_sheet(style, streaks=None, upright=False, blur=0.6):
    """`streaks` is "white" for a blocked nozzle and "black" for a scratched drum."""
    code_mm, label_mm = (18, 26) if style is Style.ARUCO else (29, 39)
    margin = (label_mm - code_mm) * PX_PER_MM // 2
    codes = (np.where(cells(number, style), 25, 225).astype(np.uint8) for number in range(20, 36))
    scaled = [cv2.resize(code, (code_mm * PX_PER_MM,) * 2, interpolation=cv2.INTER_NEAREST_EXACT) for code in codes]
    labels = [np.pad(code, margin, constant_values=225) for code in scaled]
    sheet = np.pad(np.block([labels[row : row + 4] for row in range(0, 16, 4)]), 150, constant_values=225)
    if streaks:
        lines = np.arange(len(sheet)) / PX_PER_MM % STREAK_PITCH_MM < STREAK_MM[style]
        (sheet.T if upright else sheet)[lines] = 225 if streaks == "white" else 25
    turn = cv2.getRotationMatrix2D((len(sheet) / 2,) * 2, 11, 1)
    turned = cv2.warpAffine(sheet, turn, sheet.shape, borderValue=90)
    return cv2.GaussianBlur(cv2.resize(turned, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA), (0, 0), blur)
