"""Made-up views and a feed that shows whatever a test puts in it."""

import asyncio
import time
from dataclasses import replace
from queue import Empty, SimpleQueue

from companion.contracts.rulebook import Setup
from companion.games.jelly.rules.view import JellyView, PileView
from companion.games.jingle.rules.view import JingleView, PatternView, RunnerView
from companion.registry import find_game
from companion.session.commands import Refused
from companion.session.snapshot import Snapshot
from vision.health import Health, Mark

NAMES = ("Ann", "Bo", "Charlotte", "Dev", "Zoë", "Finn")
SMALL, LARGE = (80, 24), (160, 48)
HEALTH = Health(
    (1920, 1080), 30.0, marks=(Mark(1, 0.5, 0.95, True), Mark(2, 0.5, 0.05, True), Mark(123, 0.3, 0.5, True))
)


def _table(short, players, names):
    game = find_game(short)
    seats = tuple(range(1, players + 1))
    setup = Setup(game.box.builtin, seats, dict(zip(seats, names, strict=False)))
    common = {"turn": 1, "winner": None, "leaders": (1,), "may_end": False, "foul_open": False, "away": frozenset()}
    return Snapshot("camera 0", game=game, setup=setup, health=HEALTH), common


def jelly(players=2, piles=3, names=NAMES, **changes):
    snapshot, common = _table("jelly", players, names)
    kinds, seats = list(snapshot.setup.deck.cards), snapshot.setup.seats
    size = 4 if players < 5 else 3

    def pile(seat, index):
        complete = index == 0
        return PileView(kinds[(seat + index) % 10], size if complete else 1 + index % 2, index % 3 == 1, complete)

    view = JellyView(
        **common,
        step="Steal",
        hint="Steal one face-up card.",
        scores=dict.fromkeys(seats, 1),
        score_name="sets",
        piles={seat: tuple(pile(seat, index) for index in range(piles)) for seat in seats},
        set_size=size,
        sets_to_win=3,
        draw_pile=41,
    )
    return replace(snapshot, view=replace(view, **changes))


def jingle(players=2, names=NAMES, **changes):
    snapshot, common = _table("jingle", players, names)
    deck, seats = snapshot.setup.deck, snapshot.setup.seats
    patterns = [PatternView(card, deck.kinds[card], deck.patterns[deck.kinds[card]]) for card in range(161, 177)]
    corners = [(0, 0), (3, 0), (0, 0), (3, 3), (0, 3), (0, 0)]
    cells = [(1, 0), None, (1, 0), (3, 3), (1, 2), (0, 0)]
    view = JingleView(
        **common,
        step="Play",
        hint="Draw, give, swap or move.",
        scores=dict.fromkeys(seats, 5),
        score_name="moves to go",
        grid=tuple(tuple(patterns[row * 4 : row * 4 + 4]) for row in range(4)),
        runners={
            seat: RunnerView(corner, (3 - corner[0], 3 - corner[1]), cell, 5, 3 + seat, seat != 2)
            for seat, corner, cell in zip(seats, corners, cells, strict=False)
        },
        market=("red", "bubble", "plug", "purple", None),
        wild=frozenset({"bubble"}),
        reachable=frozenset({(0, 0), (2, 0), (1, 1)}),
        stock=31,
        discards=9,
        hand_limit=7,
    )
    return replace(snapshot, view=replace(view, **changes))


class StagedFeed:
    finished = False

    def __init__(self, snapshot):
        self.now = snapshot
        self.sent = []
        self.refusal = None
        self._next = SimpleQueue()

    def stage(self, *events, **changes):
        self._next.put((events, changes))

    def advance(self):
        try:
            events, changes = self._next.get(timeout=0.01)
        except Empty:
            return []
        if failure := changes.get("failure"):
            raise failure
        self.now = replace(self.now, events=(*self.now.events, *events), **changes)
        return list(events)

    def send(self, command):
        if self.refusal:
            raise Refused(self.refusal)
        self.sent.append(command)
        return []

    def snapshot(self):
        return self.now


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def until(condition, patience=30):
    """The feed has a thread of its own, so the pilot cannot tell when it has had its turn."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        await asyncio.sleep(0.02)


async def sees(app, words):
    try:
        await until(lambda: words in " ".join(screen_text(app).split()))
    except AssertionError:
        raise AssertionError(f"{words!r} is not on the screen:\n{screen_text(app)}") from None
