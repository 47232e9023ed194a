"""Every state of the table screen. To look at them all: python -m tests.companion.web.scenes FOLDER"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2

from companion.contracts.events import Event
from companion.contracts.table import Answer, Question
from companion.games.jelly.rules import moves as m
from companion.games.jingle.rules.moves import Take
from companion.record.standings import Standing
from companion.session.snapshot import Picture, Snapshot
from companion.web.address import Listen
from companion.web.screen import TableScreen
from tests.companion.dashboard.tables import NAMES, jelly, jingle
from tests.companion.web.browser import SIZES, chromium, open_page
from vision.sources.video import VideoFile

LOOPBACK = Listen("127.0.0.1", 0)
SAMPLE = Path(__file__).parents[3] / "samples" / "jelly.mp4"
FOUL = Event(
    9, 12.0, "foul", {"seat": 2, "rule": "steal-protected", "move": 8},
    "Bo, that purple card was safe under Ann's cover.", "Put it back and steal another card.",
)  # fmt: skip


def _question(text, answers):
    return Question(text, tuple(Answer(*answer) for answer in answers.items()))


def _with(snapshot, *events, **changes):
    return replace(snapshot, events=events, **changes)


def scenes(folder):
    with VideoFile(SAMPLE) as video:
        while video.t < 12:
            video.advance()
        cv2.imwrite(str(folder / "table.jpg"), video.picture())
    pictures = {
        FOUL.id: tuple(Picture(caption, folder / "table.jpg", (0.4, 0.1, 0.6, 0.4)) for caption in ("Before", "After"))
    }
    wins = [Event(20 + seat, 50.0, "win", {"seat": seat}, "Won!") for seat in (1, 3)]
    cheer = Event(10, 20.0, "set", {"seat": 1, "kind": "orange"}, "Ann completes a set of orange!")
    named = {kind: (m.Name(2, 0, None, kind),) for kind in jelly().setup.deck.cards}
    kinds = _question(
        "Bo, which character is the card that I cannot read?",
        named | {"There is no such card": (m.TakeTable((), keep_turn=True),)},
    )
    doubt = _question(
        "What just happened?",
        {
            "Ann steals a red card from Bo": (m.Steal(1, 2, 20),),
            "Bo gives Ann a red card": (m.Give(2, 1, 20),),
            "Nothing": (),
        },
    )
    counts = {str(count): (m.Count(1, "red", count),) for count in range(1, 5)}
    taken = {f"Ann takes {kind}": (Take(1, kind),) for kind in ("red", "pink", "plug", "bubble")}
    long_names = ("Maximiliana Wolfeschlegelsteinhausenbergerdorff the Third", "<b>Bo</b>", "محمد", *NAMES[3:])
    return {
        "empty": Snapshot(),
        "waiting": replace(jelly(3), view=None, game=None, waiting_for="Put the draw pile in the middle."),
        "deal": jelly(piles=0, turn=None, step="Deal", hint="Deal each player one card, face up.", scores={}),
        "jelly-2": jelly(),
        "jelly-4": jelly(4, 5, turn=3, step="Cover", hint="Cover one of your piles: green, teal."),
        "jelly-6": replace(jelly(6, 6, long_names, step="Reveal", away={5}), warnings=("No picture from the phone.",)),
        "jingle-2": jingle(step="choose"),
        "jingle-6": jingle(6, turn=5, step="discard", hint="Discard 1 card, one at a time."),
        "foul": _with(jelly(), FOUL, foul=FOUL, pictures=pictures),
        "doubt": replace(jelly(), question=doubt),
        "kinds": replace(jelly(turn=2), question=kinds),
        "count": replace(jelly(), question=_question("Ann, how many red cards do you have?", counts)),
        "market": replace(jingle(step="take"), question=_question("What just happened?", taken)),
        "cheer": _with(jelly(), cheer),
        "won": _with(
            jelly(3, winner=1), wins[0], decided=True, tonight=(Standing("Ann", 1, 3, 2), Standing("Bo", 2, 3, 1))
        ),
        "shared": _with(jingle(3), *wins, over=True, decided=True),
        "paused": replace(jelly(), paused=True),
        "lost": replace(jelly(), lost=True),
    }


def stage(screen, page, snapshot):
    """Returns once the page shows it."""
    page.evaluate("window.shown = false; news.addEventListener('message', (it) => shown ||= it.data != 'null')")
    screen.follow(snapshot, snapshot.events)
    page.wait_for_function("() => window.shown")


def main(output):
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        with TableScreen(LOOPBACK) as screen, chromium() as browser:
            page = open_page(browser, screen.server.links[0], reduced_motion="reduce")
            page.wait_for_selector("h1")
            for name, snapshot in reversed(scenes(Path(home)).items()):
                stage(screen, page, snapshot)
                for size, (width, height) in SIZES.items():
                    page.set_viewport_size({"width": width, "height": height})
                    page.wait_for_timeout(100)
                    page.screenshot(path=output / f"{name}-{size}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
