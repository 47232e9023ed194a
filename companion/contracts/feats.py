"""What a player may be praised for. A game's `feats.py` lists its `FEATS`, the proudest first."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Feat:
    event: str
    """Each such event that stands, and was no foul, counts once for its `seat`."""
    once: str
    """Follows the player's name."""
    often: str
    """Likewise, with `{}` for the count."""

    def told(self, count: int) -> str:
        return self.once if count == 1 else self.often.format(count)
