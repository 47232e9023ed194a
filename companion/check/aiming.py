"""The check's advice for a phone that is being aimed, worked out beside whatever else is going on."""

import threading
import time

from companion.check.findings import Grade
from companion.check.inspection import Inspection
from companion.web.phone import Advice
from vision.sources.mjpeg import decode_jpeg

REST_S = 0.5
"""Least pause between two examinations. Raising it makes advice slower to follow."""
REST_TIMES = 4
"""The pause is also this many times as long as the examination took. Lowering it takes more from the referee."""
AFRESH_S = 5.0
"""After so long without a picture, the phone may be anywhere."""
MOST_CHANGES = 3


class Aiming:
    def __init__(self) -> None:
        self._inspection = Inspection()
        self._advice: Advice | None = None
        self._examining: threading.Thread | None = None
        self._due = self._asked = 0.0

    def advise(self, jpeg: bytes) -> Advice | None:
        """Answers at once, from earlier pictures."""
        now = time.monotonic()
        if not (self._examining and self._examining.is_alive()):
            if now - self._asked > AFRESH_S:
                self._inspection, self._advice, self._due = Inspection(), None, now
            if now >= self._due:
                self._examining = threading.Thread(target=self._examine, args=(jpeg,), name="aiming", daemon=False)
                self._examining.start()
        self._asked = now
        return self._advice

    def _examine(self, jpeg: bytes) -> None:
        began = time.thread_time()
        if (image := decode_jpeg(jpeg)) is not None:
            self._inspection.see(image)
            verdict = self._inspection.verdict()
            changes = [finding.text for finding in verdict.findings if finding.grade is not Grade.GOOD]
            self._advice = Advice(verdict.headline, tuple(changes[:MOST_CHANGES]), not verdict.to_fix)
        self._due = time.monotonic() + max(REST_S, REST_TIMES * (time.thread_time() - began))
