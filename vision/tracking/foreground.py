"""What one look shows that is not the table."""

from dataclasses import dataclass

from vision.frame import Image
from vision.sighting import Box
from vision.tracking.masks import above, share
from vision.tracking.palette import Palette

TICK_S = 0.1
UNSEEN_SHARE = 0.7
"""Of a patch, that must have been covered from the start, and have the table's colours, to be the table."""


@dataclass(frozen=True, slots=True, eq=False)
class Foreground:
    """Pictures and masks are the size of a glance."""

    t: float
    image: Image
    """The glance, in the ground's light."""
    moved: Image
    """What changed since the look before."""
    stillness: Image
    """For how many tenths of a second each pixel has not."""
    changed: Image
    """All that is not as the ground is."""
    newcomers: Image
    """What of that was not there a moment ago."""
    recent: Image
    """The picture as it was then."""
    bare: Image
    """The table with nothing on it, as far as it has been seen."""
    hidden: Image
    """Bodies, with their shadows and whatever they touch."""
    bodies: Image
    """The same without what is small and apart, as a card that has just come or gone is."""
    unseen: Image
    """Where the table has been covered since the first frame."""
    palette: Palette
    settled: tuple[Box, ...]
    """Changes that have just come to lie still and may be cards, in the frame's pixels."""

    def still_for(self, seconds: float) -> Image:
        return above(self.stillness, min(seconds / TICK_S, 255) - 1)

    def uncovers(self, area: tuple[slice, slice], patch: Image) -> bool:
        """Whether a patch is the table, showing for the first time."""
        first = share(self.unseen[area], patch) >= UNSEEN_SHARE
        return first and share(self.palette.holds(self.image[area]), patch) >= UNSEEN_SHARE

    def stirred_within(self, seconds: float) -> Image:
        return ~above(self.stillness, seconds / TICK_S)
