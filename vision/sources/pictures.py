"""Still pictures. Pillow reads them because it tells a picture's size before decoding it, and fails in silence."""

import warnings
from pathlib import Path
from typing import cast

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from basics.errors import InputError
from vision.frame import Image
from vision.sources.files import MAX_PICTURE_PIXELS, check_size, read_head

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")


def read_picture(path: Path | str, *, in_grey: bool = False) -> Image:
    """The picture, turned upright as its EXIF data says. In grey a JPEG takes a quarter of the memory."""
    path = Path(path)
    read_head(path, "picture")
    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=_FORMATS) as picture:
            check_size(path, *picture.size, MAX_PICTURE_PIXELS)
            if in_grey:
                picture.draft("L", None)
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            if in_grey:
                return np.asarray(_in_mode(picture, "L"))
            return cast(Image, cv2.cvtColor(np.asarray(_in_mode(picture, "RGB")), cv2.COLOR_RGB2BGR))
    except PIL.Image.DecompressionBombError:
        raise InputError(
            f"{path}: the picture is far over the limit of {MAX_PICTURE_PIXELS // 1_000_000} megapixels. "
            "Use a lower resolution; 4K is plenty."
        ) from None
    except PIL.UnidentifiedImageError:
        raise InputError(f"{path}: not a picture that can be read. Save it as JPEG or PNG.") from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{path}: the picture is damaged or cut off. Copy or take it again.") from None


def _in_mode(picture: PIL.Image.Image, mode: str) -> PIL.Image.Image:
    if picture.mode.startswith("I"):
        # Pillow clips 16-bit grey to white instead of scaling it.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        # What is clear in a drawing of a sticker is its white paper.
        picture = PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode == mode else picture.convert(mode)
