"""Tells when the cards that are laid fit no game, as with the wrong deck."""

from collections import deque

from companion.referee.decoder import Decoder
from companion.referee.sights import Sight
from markers.numbers import CARDS

BAFFLING = 4.0
"""A face that costs the best story more was not laid as in this game."""
LOST_CARDS, LOST_OF = 4, 12
"""The game is lost when no story fitted so many of the last so many faces that were laid, until all of them fit."""


class Bafflement:
    def __init__(self, decoder: Decoder) -> None:
        self.lost = False
        self._decoder = decoder
        self._misses: deque[tuple[int, int]] = deque(maxlen=LOST_OF)
        """Faces with their weights. One that is laid several times on its way counts once."""

    def see(self, sight: Sight) -> None:
        if sight.changed and sight.shows.faces:
            self._misses.append((sight.shows.faces[-1], self._weight(sight)))
            misses = sum(dict(sorted(self._misses)).values())
            packing_up = self._decoder.beam.best.is_given_up
            self.lost = misses >= 1 if self.lost else misses >= LOST_CARDS and not packing_up

    def _weight(self, sight: Sight) -> int:
        """How much a face that was laid speaks against this game. With a wrong deck, piles seem to mix their kinds."""
        best, kinds = self._decoder.beam.best, self._decoder.beam.told.model.faces
        zones = (piece.zone for piece in best.heaps.get(sight.place, ()) if piece.up)
        if len({zone.kind for zone in zones if zone.kind and not best.history.is_spent(zone)}) > 1:
            return LOST_CARDS // 2
        strange = any(face in CARDS and face not in kinds for face in sight.shows.faces)
        followed = any(story.adrift is None for story in self._decoder.beam.within(BAFFLING))
        return strange or not followed or self._decoder.surprise > BAFFLING
