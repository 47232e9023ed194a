"""The computer's voice. It speaks on a thread of its own, so that the referee never waits for it."""

import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from companion.contracts.events import Event
from companion.session.audience import Onlooker
from companion.session.snapshot import Snapshot
from companion.voice.programs import SpeechProgram, speakable, what_to_install
from companion.voice.prompter import Cue, Prompter

LONGEST_S = 20.0
"""A program that takes longer over one cue has hung. Raising it leaves the game unspoken for longer when one does."""
LAST_WORDS_S = 3.0
"""How long a game that ran to its end waits for the win to be said. Raising it can delay the command's end."""
LISTEN_S = 0.05
"""How often a sentence being said is checked for being still true. Raising it breaks one off later."""


class Voice(Onlooker):
    def __init__(self, program: SpeechProgram | None, prompter: Prompter | None = None) -> None:
        self.muted = False
        self.complain: Callable[[str], object] = lambda sentence: None
        """Told once, on the voice's thread, if it cannot speak."""
        self.ring: Callable[[], object] = lambda: None
        """Stands in for it then."""
        self._program, self._prompter = program, prompter or Prompter()
        self._trouble = None if program else f"There is no speech program, so a bell rings instead. {what_to_install()}"
        self._cues: tuple[Cue, ...] = ()
        self._said: set[int] = set()
        self._changed = threading.Condition()
        self._stop_at: float | None = None
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def speaks(self) -> bool:
        return self._program is not None

    def follow(self, snapshot: Snapshot, events: Sequence[Event]) -> None:
        cues = self._prompter.cues(snapshot, events)
        if self._thread.ident is None:
            self._thread.start()
        if cues != self._cues:
            with self._changed:
                self._cues = cues
                self._changed.notify()

    def finish(self) -> None:
        self.close(LAST_WORDS_S)

    def close(self, grace_s: float = 0.0) -> None:
        with self._changed:
            self._stop_at = time.monotonic() + grace_s
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        self._tell_trouble()
        while cue := self._next():
            if self._program and not self.muted:
                self._speak(self._program, cue)
                self._tell_trouble()
            if cue.rings and not (self._program or self.muted):
                self.ring()

    def _tell_trouble(self) -> None:
        if self._trouble:
            self.complain(self._trouble)
            self._trouble = None

    def _next(self) -> Cue | None:
        with self._changed:
            while not self._time_is_up():
                self._said &= {cue.key for cue in self._cues}
                if cue := next((cue for cue in self._cues if cue.fresh and cue.key not in self._said), None):
                    self._said.add(cue.key)
                    return cue
                if self._stop_at is not None:
                    break
                self._changed.wait()
        return None

    def _time_is_up(self) -> bool:
        return self._stop_at is not None and time.monotonic() >= self._stop_at

    def _speak(self, program: SpeechProgram, cue: Cue) -> None:
        try:
            failed = self._run_program(program, cue)
        except OSError:
            failed = True
        if failed:
            self._program = None
            self._trouble = f"{program.name} cannot speak, so a bell rings instead. Check this computer's sound."

    def _run_program(self, program: SpeechProgram, cue: Cue) -> bool:
        """Whether it failed. Being broken off is no failure."""
        quiet, hung_at = subprocess.DEVNULL, time.monotonic() + LONGEST_S
        words: bytes | None = f"{speakable(cue.text)}\n".encode()
        # In a session of its own, so that Ctrl-C does not look like its failure.
        with subprocess.Popen(
            program.command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
        ) as child:
            while time.monotonic() < hung_at and self._goes_on(cue):
                with suppress(subprocess.TimeoutExpired):
                    child.communicate(words, LISTEN_S)
                    return child.returncode != 0
                words = None
            child.kill()
        return time.monotonic() >= hung_at

    def _goes_on(self, cue: Cue) -> bool:
        return not (self.muted or self._time_is_up()) and any(cue.key == other.key for other in self._cues)
