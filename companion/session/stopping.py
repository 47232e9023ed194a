"""Being told to stop: by Ctrl-C, by `kill`, or by the terminal's window closing."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

HANG_UP = getattr(signal, "SIGHUP", None)
"""Windows has none."""

_received: list[int] = []


def told_to_quit() -> bool:
    """Whether the whole program is to end, and not only what is on the screen."""
    return any(number != signal.SIGINT for number in _received)


@contextmanager
def on_stop(stop: Callable[[int], object], *, ctrl_c: bool = False) -> Iterator[None]:
    """Call `stop` with the first signal's number. A second one does not wait, unless it is a hang-up.

    A closing window sends several hang-ups, and the later ones must not break off the tidying up.
    """

    def handle(number: int, _: object) -> None:
        first = not _received
        _received.append(number)
        if first:
            stop(number)
        elif number != HANG_UP:
            raise KeyboardInterrupt

    numbers = [signal.SIGTERM, *([signal.SIGINT] if ctrl_c else [])]
    if HANG_UP and signal.getsignal(HANG_UP) != signal.SIG_IGN:  # As under `nohup`.
        numbers.append(HANG_UP)
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if before[signal.SIGTERM] == signal.SIG_DFL or not told_to_quit():
            _received.clear()
