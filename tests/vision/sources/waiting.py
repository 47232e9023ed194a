import threading
import time
from contextlib import contextmanager

PATIENCE_S = 20


def until(condition, patience_s=PATIENCE_S):
    """What `condition` gives once it is true. The limit only ends a test that would hang."""
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


@contextmanager
def repeating(job):
    """Does a job over and over, on a thread of its own."""
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            job()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def hurry(monkeypatch):
    """Shorten the waits for a lost source."""
    for name, seconds in {"FROZEN_S": 0.3, "RETRY_S": 0.02, "GLANCE_S": 0.1}.items():
        monkeypatch.setattr(f"vision.sources.drain.{name}", seconds)
