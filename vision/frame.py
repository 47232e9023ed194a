"""A picture and when it was taken."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]


@dataclass(frozen=True, slots=True)
class Frame:
    t: float
    """Seconds since the source began. Never decreases."""
    image: Image
    """Blue, green and red, or a single grey channel."""
