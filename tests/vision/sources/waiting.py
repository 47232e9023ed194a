import time

PATIENCE_S = 20


def until(condition):
    """What `condition` gives once it is true. The limit only ends a test that would hang."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def hurry(monkeypatch):
    """Shorten the waits for a lost source."""
    for name, seconds in {"FROZEN_S": 0.3, "RETRY_S": 0.02, "GLANCE_S": 0.1}.items():
        monkeypatch.setattr(f"vision.sources.drain.{name}", seconds)
