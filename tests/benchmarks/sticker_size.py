"""How many pixels wide a code must be: the share of 64 rendered stickers read, at each width and blur.

Run it with `python -m tests.benchmarks.sticker_size`. The table sizes in docs/setup.md follow from it.
"""

from markers.numbers import Style
from tests.companion.check.table import filmed, table
from vision.scan import scan

NUMBERS = range(20, 84)
WIDTHS_PX = {Style.ARUCO: (14, 16, 18, 20, 22, 24, 28), Style.QR: (30, 34, 38, 42, 46, 50, 56)}
BLURS_PX = (0.8, 1.1, 1.5)


def shares_read(style, width, blur):
    size = (int(width * 24),) * 2
    image = filmed(table((), NUMBERS, style, size, px_per_mm=1, code_mm=width, seed=width), blur)
    return [
        len({seen.number for seen in scan(image, thorough)} & {*NUMBERS}) / len(NUMBERS) for thorough in (False, True)
    ]


if __name__ == "__main__":
    print("style  width " + "".join(f"   blur {blur} px" for blur in BLURS_PX) + "   (quick, thorough)")
    for style, widths in WIDTHS_PX.items():
        for width in widths:
            shares = ("    {:4.0%}  {:4.0%}".format(*shares_read(style, width, blur)) for blur in BLURS_PX)
            print(f"{style:6}{width:3} px " + "".join(shares), flush=True)
