"""The one thread that drives a feed. It touches no widget: it leaves news and says that there is some."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from queue import SimpleQueue

from companion.contracts.events import Event
from companion.session.commands import Refused
from companion.session.feed import GameFeed
from companion.session.snapshot import Snapshot

TICK_S = 1.0
"""How often the clock and the camera's view are passed on when nothing else changes. Lowering it costs processing."""

FeedJob = Callable[[], Sequence[Event] | None]


@dataclass(frozen=True, slots=True)
class News:
    snapshot: Snapshot
    """The newest; those before it are of no use to a screen."""
    events: tuple[Event, ...] = ()
    """All since the last news was taken."""
    refusals: tuple[str, ...] = ()


class Driver:
    def __init__(self, feed: GameFeed, on_news: Callable[[], object], on_failure: Callable[[], object]) -> None:
        self.feed = feed
        self.failure: Exception | None = None
        self._on_news, self._on_failure = on_news, on_failure
        self._jobs: SimpleQueue[FeedJob] = SimpleQueue()
        self._news: News | None = None
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._drive, name="feed", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Returns once what was asked has been done and the feed is safe to close."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def ask(self, job: FeedJob) -> None:
        """Have something done to the feed on its own thread."""
        self._jobs.put(job)

    def take(self) -> News | None:
        with self._lock:
            news, self._news = self._news, None
        return news

    def _drive(self) -> None:
        try:
            told = self.feed.snapshot()
            self._leave(News(told))
            told_at = time.monotonic()
            while not self._stopping.is_set():
                events = self.feed.advance()
                asked = not self._jobs.empty()
                answers, refusals = self._do_jobs()
                snapshot = self.feed.snapshot()
                due = time.monotonic() - told_at >= TICK_S and snapshot != told
                if events or answers or asked or refusals or due or _gist(snapshot) != _gist(told):
                    self._leave(News(snapshot, (*events, *answers), tuple(refusals)))
                    told, told_at = snapshot, time.monotonic()
            self._do_jobs()
        except Exception as error:
            self.failure = error
            self._on_failure()

    def _do_jobs(self) -> tuple[list[Event], list[str]]:
        events: list[Event] = []
        refusals = []
        while not self._jobs.empty():
            try:
                events += self._jobs.get()() or ()
            except Refused as refusal:
                refusals.append(str(refusal))
        return events, refusals

    def _leave(self, news: News) -> None:
        with self._lock:
            unread = self._news
            if unread is not None:
                news = News(news.snapshot, unread.events + news.events, unread.refusals + news.refusals)
            self._news = news
        if unread is None:
            self._on_news()


def _gist(snapshot: Snapshot) -> Snapshot:
    """The snapshot without what changes with every frame."""
    progress = snapshot.progress and replace(snapshot.progress, t=0.0)
    return replace(snapshot, t=0.0, health=None, progress=progress)
