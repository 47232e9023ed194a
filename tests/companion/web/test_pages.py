"""Both pages, in a real Chromium."""

import asyncio
import json
import re
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from companion.dashboard.app import Dashboard
from companion.registry import all_games
from companion.session.audience import with_audience
from companion.web.address import Listen
from companion.web.keys import key_of
from companion.web.phone import serve_phone
from companion.web.screen import TableScreen
from tests.companion.dashboard.tables import SMALL, jelly, screen_text
from tests.companion.session.table import DEAL, FIRST_TURN, WRONG_STEAL, Table
from tests.companion.web.browser import SIZES, chromium, open_page, write_clip
from tests.companion.web.client import PATIENCE_S
from tests.companion.web.evening import DOUBT, TableFeed, command, playing, typed, until
from tests.companion.web.scenes import LOOPBACK, SAMPLE, scenes, stage

CLIP_S = 10
"""The deal and the first turn."""
SPILLS = """() => [...document.querySelectorAll(".content, nav button, #notices p")].filter((one) => {
    const box = one.getBoundingClientRect(), room = (one.closest(".fitted") || document.body).getBoundingClientRect();
    return box.width && (box.bottom > room.bottom + 2 || box.right > room.right + 2 || one.scrollWidth > box.width + 2);
}).map((one) => one.textContent)"""


@pytest.fixture(scope="module")
def shared_browser(needs_chromium, tmp_path_factory):
    with chromium(write_clip(tmp_path_factory.mktemp("clip") / "table.mjpeg", SAMPLE, CLIP_S, 720)) as browser:
        yield browser


@pytest.fixture
def browser(shared_browser):
    yield shared_browser
    errors = [error for context in shared_browser.contexts for page in context.pages for error in page.errors]
    for context in shared_browser.contexts:
        context.close()
    assert not errors


def sees(page, words):
    page.get_by_text(words).locator("visible=true").first.wait_for()


def press(page, name):
    """As a person does: after looking."""
    button = page.get_by_role("button", name=name, disabled=False).first
    button.wait_for()
    page.wait_for_function("() => Object.values(tickets).every((one) => performance.now() - one.since > SETTLE_MS)")
    button.click()


@contextmanager
def dashboard_of(feed):
    """On a thread, since the browser's driver has this one's loop. Gives a way to read it."""
    seen, stop = [""], threading.Event()

    async def show():
        app = Dashboard(feed, all_games(), mute=True)
        async with app.run_test(size=SMALL):
            while not stop.is_set():
                await asyncio.sleep(0.1)
                seen[0] = screen_text(app)

    thread = threading.Thread(target=asyncio.run, args=(show(),))
    thread.start()
    try:
        yield lambda: seen[0]
    finally:
        stop.set()
        thread.join()


def test_an_answer_tapped_on_one_screen_shows_on_another_and_on_the_dashboard(browser, screen):
    table = Table().begin()
    table.play(*DEAL)
    table.hear(DOUBT)
    with dashboard_of(with_audience(TableFeed(table), [screen])) as dashboard:
        phone, television = (open_page(browser, screen.server.links[0], size) for size in ("phone", "television"))
        sees(television, "Did Ann draw?")
        until(lambda: "Yes, yellow" in dashboard())
        press(phone, "Yes, yellow")
        television.locator(".pile", has_text="yellow").wait_for()
        until(lambda: "Ann draws" in dashboard() and "Yes, yellow" not in dashboard())
    assert typed(table) == [{"command": "reply", "answer": 1}]


def test_the_buttons_are_the_keyboards_commands(browser, screen):
    table = Table().begin()
    table.play(*WRONG_STEAL)
    with playing(table, screen):
        page = open_page(browser, screen.server.links[0])
        sees(page, "Put it back and steal another card.")
        for name in ("That was fine", "Undo", "Pause", "Play on"):
            before = page.evaluate("JSON.stringify(tickets)")
            press(page, name)
            page.wait_for_function("(before) => JSON.stringify(tickets) != before", arg=before)
        press(page, "Rematch")
        press(page, "Yes, rematch")
        sees(page, "Get ready")
    assert [one["command"] for one in typed(table)] == ["dismiss-foul", "undo", "pause", "pause", "rematch"]


def test_a_finger_that_came_down_before_a_move_undoes_nothing(browser, screen):
    table = Table().begin()
    table.play(*DEAL)
    with playing(table, screen) as feed:
        page = open_page(browser, screen.server.links[0])
        page.wait_for_function("() => tickets.undo && performance.now() - tickets.undo.since > SETTLE_MS")
        page.get_by_role("button", name="Undo").hover()
        page.mouse.down()
        feed.later(table.play, FIRST_TURN[0])
        page.locator(".pile", has_text="yellow").wait_for()
        page.mouse.up()
        sees(page, "That has just changed.")
    assert not typed(table)


def test_every_state_fits_every_screen_and_names_stay_text(browser, screen, tmp_path):
    page = open_page(browser, screen.server.links[0], reduced_motion="reduce")
    sees(page, "Get ready")
    states = scenes(tmp_path)
    for size in ("phone", "phone-sideways", "television"):
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        for name, snapshot in reversed(states.items()):
            stage(screen, page, snapshot)
            assert page.evaluate(SPILLS) == [], (name, size)
    stage(screen, page, jelly(names=("<img src=x>", "{{ 7 * 7 }}")))
    assert page.locator(".lane .name").first.inner_text() == "<img src=x>"
    sees(page, "{{ 7 * 7 }}")


def test_a_screen_catches_up_when_the_computer_is_back(browser):
    with TableScreen(LOOPBACK) as screen:
        screen.follow(jelly(), ())
        page = open_page(browser, link := screen.server.links[0])
        sees(page, "Ann")
    sees(page, "Waiting for the computer")
    with TableScreen(Listen("127.0.0.1", urlsplit(link).port)) as screen:
        screen.follow(jelly(names=("Gran", "Bo")), ())
        sees(page, "Gran")
        assert page.get_by_text("Waiting for the computer").is_hidden()
        screen.server.renew()
        sees(page, "Scan the code on the computer again.")


def test_a_screen_speaks_once_it_is_asked_to(browser, screen):
    table = Table().begin(names=("Zoë", "Bo"))
    with playing(table, screen) as feed:
        page = open_page(browser, screen.server.links[0])
        page.evaluate("""() => {
            window.said = [];
            speechSynthesis.getVoices = () => [];
            speechSynthesis.speak = (words) => { said.push(words.text); setTimeout(words.onend, 0, {}); };
        }""")
        page.get_by_role("button", name="Voice").click()
        feed.later(table.play, *DEAL, *FIRST_TURN)
        page.wait_for_function("() => said.length > 1")
        assert page.evaluate("said") == ["Hello!", "Bo, your turn."]


def test_a_game_is_played_through_the_phone_and_shown_on_the_screen(browser, companion_home):
    with command("play", "--phone", "--screen", "--json", "--players=Ann,Bo") as child:
        screen_link, phone_link = child.links
        phone = open_page(browser, phone_link, "phone", permissions=["camera", "screen-wake-lock"])
        start = json.loads(child.events.get(timeout=2 * PATIENCE_S))
        assert (start["event"], start["seats"]) == ("start", [1, 2])
        sees(phone, re.compile("Ready to play|Good so far|to change"))
        assert phone.evaluate("wakeLock.released") is False
        screen = open_page(browser, screen_link)
        sees(screen, "Ann")
        phone.goto("about:blank")
        sees(screen, "No picture from the phone")
        phone.goto(phone_link)
        screen.get_by_text("No picture from the phone").wait_for(state="hidden")
    assert child.returncode == 0
    written = "".join(path.read_text() for path in companion_home.rglob("*.*l"))
    assert "phone = true" in written and key_of("camera") not in written and key_of("screen") not in written


def test_a_phone_says_when_its_camera_is_not_allowed(browser):
    with serve_phone(LOOPBACK, lambda jpeg: None, lambda jpeg: None) as camera:
        sees(open_page(browser, camera.links[0], "phone", permissions=[]), "The camera is not allowed")
