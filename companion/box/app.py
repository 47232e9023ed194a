"""Asks which job and which game, and feeds the job's screen with what the camera sees."""

from collections import Counter
from functools import partial
from typing import ClassVar

from textual import work
from textual.message import Message
from textual.screen import Screen
from textual.worker import get_current_worker

from basics.errors import InputError
from companion.box.count import CountJob
from companion.box.job import Job
from companion.box.rename import RenameJob
from companion.box.replace import ReplaceJob
from companion.box.teach import TeachJob
from companion.box.view import NumberedFrame
from companion.contracts.game import Game, Games
from companion.dashboard.look import CompanionApp
from companion.dashboard.menu import Item, Menu
from companion.decks.looking import SteadyLook
from vision.scan import scan
from vision.sources.live import Live

JOBS: dict[str, type[Job]] = {"teach": TeachJob, "rename": RenameJob, "check": CountJob, "replace": ReplaceJob}
REST_S = 0.15
"""Pause between two looks. Raising it spares the processor, and makes the screen slower to follow."""
FRAME_WAIT_S = 0.5
"""How long to wait for a frame before asking the camera what is wrong. Raising it can delay quitting."""


class NewView(Message):
    def __init__(self, shot: NumberedFrame | None, seen: Counter[int], trouble: str | None = None) -> None:
        super().__init__()
        self.shot, self.seen, self.trouble = shot, seen, trouble


class Backdrop(Screen[None]):
    """Lies under the menus and the job. When it shows again, the last of them has closed."""

    class Uncovered(Message):
        pass

    def on_screen_resume(self) -> None:
        self.post_message(self.Uncovered())


class BoxApp(CompanionApp[InputError]):
    """Ends with the error, if a job could not begin. Without a camera, numbers can still be typed."""

    CSS_PATH: ClassVar = ["../dashboard/dialogs.tcss", "box.tcss"]

    def __init__(self, games: Games, camera: Live | InputError, job: str | None, game: Game | None) -> None:
        super().__init__()
        self._games, self._camera, self._job, self._game = games, camera, job, game
        self._opened = False
        self._latest = NewView(None, Counter(), str(camera)) if isinstance(camera, InputError) else None

    def get_default_screen(self) -> Screen[None]:
        return Backdrop()

    def on_mount(self) -> None:
        if self._job:
            self._choose_game(JOBS[self._job])
        else:
            jobs = (Item(f"{job.HEADING}: {job.PURPOSE}", partial(self._choose_game, job)) for job in JOBS.values())
            self._open(Menu("My box", jobs))
        if not isinstance(self._camera, InputError):
            self._watch(self._camera)

    def on_new_view(self, view: NewView) -> None:
        self._latest = view
        self._show_latest()

    def _choose_game(self, job: type[Job]) -> None:
        if self._game:
            self._begin(job, self._game)
        else:
            games = (Item(game.title, partial(self._begin, job, game)) for game in self._games)
            self._open(Menu(f"{job.HEADING}: which game?", games))

    def _begin(self, job: type[Job], game: Game) -> None:
        try:
            screen = job(game, self._games)
        except InputError as error:
            self.exit(error)
        else:
            self._open(screen)
            screen.call_after_refresh(self._show_latest)

    def _open(self, screen: Screen[None]) -> None:
        self.push_screen(screen)
        self._opened = True

    def on_backdrop_uncovered(self) -> None:
        if self._opened and len(self.screen_stack) == 1:
            self.exit(self.return_value)

    def _show_latest(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Job) and screen.is_mounted and self._latest:
                screen.see(self._latest.shot, self._latest.seen, self._latest.trouble)

    @work(thread=True)
    def _watch(self, camera: Live) -> None:
        steady = SteadyLook()
        while not get_current_worker().cancelled_event.wait(REST_S) and not camera.ended:
            if frame := camera.read(FRAME_WAIT_S):
                shot = NumberedFrame(frame.image, scan(frame.image))
                self.post_message(NewView(shot, steady.add(sighting.number for sighting in shot.sightings)))
            elif trouble := camera.status:
                # What lay there when the picture stopped must not be taught under the next name.
                steady = SteadyLook()
                self.post_message(NewView(None, Counter(), trouble))
