import threading
from functools import partial

from companion.contracts.events import Event
from companion.dashboard.driver import Driver
from companion.session.commands import Undo
from tests.companion.dashboard.tables import StagedFeed, jelly, until


async def test_a_busy_screen_gets_one_message_with_every_event_and_the_newest_snapshot():
    feed, messages = StagedFeed(jelly()), []
    for number in range(200):
        feed.stage(Event(number, number, "draw", {}), t=number)
    driver = Driver(feed, lambda: messages.append("news"), lambda: messages.append("failed"))
    driver.start()
    await until(lambda: feed.now.t == 199)
    driver.stop()
    news = driver.take()
    assert messages == ["news"]
    assert [event.id for event in news.events] == list(range(200))
    assert news.snapshot.t == 199


async def test_time_passing_is_no_news(monkeypatch):
    monkeypatch.setattr("companion.dashboard.driver.TICK_S", 1e9)
    feed, taken = StagedFeed(jelly()), []
    for number in range(200):
        feed.stage(t=number)
    driver = Driver(feed, lambda: taken.append(driver.take()), lambda: None)
    driver.start()
    await until(lambda: feed.now.t == 199)
    driver.stop()
    assert len(taken) == 1


def test_a_key_pressed_just_before_quitting_still_counts_and_on_the_feeds_thread():
    feed, threads = StagedFeed(jelly()), []
    driver = Driver(feed, lambda: None, lambda: None)
    driver.start()
    driver.ask(partial(feed.send, Undo()))
    driver.ask(lambda: threads.append(threading.current_thread().name))
    driver.stop()
    assert (feed.sent, threads) == ([Undo()], ["feed"])
