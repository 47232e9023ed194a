"""Advice from several looks, so that a passing hand or one shaken frame is not worth a word."""

from collections import Counter, deque
from dataclasses import dataclass

from companion.check.findings import FLICKER, Finding, Grade, advise, advise_on_rate
from companion.check.flicker import Flicker
from companion.check.look import Look, look_at
from markers.numbers import SEATS
from vision.frame import Image

LIVE_LOOKS = 3
"""Looks that live advice rests on. Raising it makes the advice steadier and slower to follow a change."""
LIVE_PAIRS = 6
"""Pairs of pictures that live advice on flicker rests on. Raising it makes that advice linger."""
SEAT_LOOKS = 2
"""Looks that must show a seat card before it is missed. Raising it overlooks one that was in view only briefly."""


@dataclass(frozen=True, slots=True)
class Verdict:
    findings: tuple[Finding, ...]
    """What to fix first, then notes, then what is good."""

    @property
    def to_fix(self) -> int:
        return sum(finding.grade is Grade.FIX for finding in self.findings)

    @property
    def headline(self) -> str:
        if self.to_fix:
            return "1 thing to change." if self.to_fix == 1 else f"{self.to_fix} things to change."
        if any(finding.topic in ("cards", "draw pile") and finding.grade is Grade.NOTE for finding in self.findings):
            return "Good so far."
        return "Ready to play."


class Inspection:
    def __init__(self, looks: int = LIVE_LOOKS, pairs: int | None = LIVE_PAIRS) -> None:
        self.flicker = Flicker(pairs)
        """It is cheap, and may be shown more pictures than are looked at."""
        self._recent: deque[list[Finding]] = deque(maxlen=looks)
        self._seats: Counter[int] = Counter()

    def see(self, image: Image) -> Look:
        look = look_at(image)
        self.flicker.see(image)
        self._seats.update({sticker.number for sticker in look.stickers if sticker.number in SEATS})
        self._recent.append(advise(look, [seat for seat, looks in self._seats.items() if looks >= SEAT_LOOKS]))
        return look

    def verdict(self, rate: float = 0.0) -> Verdict:
        """`rate` is in frames a second, or 0 when it is not known."""
        topics = dict.fromkeys(finding.topic for findings in reversed(self._recent) for finding in findings)
        findings = [finding for topic in topics if (finding := self._usual(topic))]
        if not any(finding.grade is Grade.FIX or finding.topic == "seats" for finding in findings) and self._recent:
            # The looks agree on nothing, which must not pass for all being well.
            findings = list(self._recent[-1])
        findings += [FLICKER] if self.flicker.seen else []
        findings += [advise_on_rate(rate)] if rate else []
        return Verdict(tuple(sorted(findings, key=lambda finding: list(Grade).index(finding.grade))))

    def _usual(self, topic: str) -> Finding | None:
        """The latest finding of the worst grade that most looks reach."""
        said = [finding for findings in self._recent for finding in findings if finding.topic == topic]
        if 2 * len(said) <= len(self._recent):
            return None
        grades = sorted((finding.grade for finding in said), key=list(Grade).index)
        return next(finding for finding in reversed(said) if finding.grade is grades[len(self._recent) // 2])
