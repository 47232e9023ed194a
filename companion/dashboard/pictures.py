"""The pictures kept of moves and fouls, drawn in half blocks."""

from typing import ClassVar, NamedTuple

import click
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widgets import Footer, Static

from basics.clock import clock
from basics.errors import InputError
from companion.dashboard import colours
from companion.dashboard.canvas import QUIET, CellCanvas, Ink, Painting, clip
from companion.dashboard.dialog import Dialog
from companion.dashboard.words import text
from companion.session.snapshot import Picture, Snapshot

ZOOM_MARGIN = 0.07
"""What is shown around the marked cards, as a share of the picture. Raising it makes the cards smaller."""


class Slide(NamedTuple):
    """The pictures of one move, shown side by side."""

    pictures: tuple[Picture, ...]
    heading: str
    events: tuple[int, ...]


def slides(snapshot: Snapshot) -> list[Slide]:
    """The oldest first. A move with a foul is headed by the foul."""
    fouls = {event.id: event.text for event in snapshot.events if event.event == "foul"}
    return [
        Slide(
            move.pictures,
            f"{clock(move.t)}  {' '.join(fouls[event] for event in move.events if event in fouls) or move.text}",
            move.events,
        )
        for move in snapshot.moves
        if move.pictures
    ]


class Photographs(Painting[tuple[tuple[Picture, ...], bool]]):
    """Pictures, and whether to zoom to their marked cards."""

    def paint(self, canvas: CellCanvas, subject: tuple[tuple[Picture, ...], bool]) -> None:
        pictures, zoomed = subject
        pitch = (canvas.width + 1) // len(pictures)
        for index, picture in enumerate(pictures):
            _paint_picture(canvas, Region(index * pitch, 0, pitch - 1, canvas.height), picture, zoomed)


def _paint_picture(canvas: CellCanvas, room: Region, picture: Picture, zoomed: bool) -> None:
    # Replaying a record needs no OpenCV until a picture is asked for.
    from companion.dashboard.half_blocks import paint_image
    from vision.sources.pictures import read_picture

    try:
        image = read_picture(picture.path)
    except InputError:
        canvas.centre(room, room.height // 2, (clip("This picture is gone or damaged.", room.width), QUIET))
        return
    if zoomed and picture.focus is not None:
        left, top, right, bottom = picture.focus
        image = image[_span(top, bottom, image.shape[0]), _span(left, right, image.shape[1])]
    place = paint_image(canvas, room.shrink((1, 0, 0, 0)), image)
    canvas.centre(room, place.y - 1, (picture.caption, Ink(colours.GOLD, bold=True)))


def _span(start: float, stop: float, pixels: int) -> slice:
    first = min(max(0, int((start - ZOOM_MARGIN) * pixels)), pixels - 1)
    return slice(first, max(first + 1, int((stop + ZOOM_MARGIN) * pixels)))


class PictureViewer(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Earlier"),
        Binding("right", "turn(1)", "Later"),
        Binding("z,Z", "zoom", "Zoom", key_display="Z"),
        Binding("o,O", "open", "Open the file", key_display="O"),
        Binding("escape,v,V,q,Q", "dismiss", "Back", key_display="Esc"),
    ]

    def __init__(self, shown: list[Slide], index: int) -> None:
        super().__init__()
        self._slides, self._index = shown, index
        self._zoomed = True

    def compose(self) -> ComposeResult:
        yield Static(classes="heading")
        yield Photographs()
        yield Static(classes="tip")
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self._show()

    def action_turn(self, by: int) -> None:
        self._index = min(max(0, self._index + by), len(self._slides) - 1)
        self._show()

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._show()

    def action_open(self) -> None:
        if all(click.launch(str(picture.path)) == 0 for picture in self._slides[self._index].pictures):
            self.notify("Sent to your picture viewer.")
        else:
            self.notify("No picture viewer was found. The path is on the bottom line.")

    def _show(self) -> None:
        pictures, heading, _ = self._slides[self._index]
        self.query_one(".heading", Static).update(text(f"{heading} ({self._index + 1} of {len(self._slides)})"))
        self.query_one(Photographs).show((pictures, self._zoomed))
        self.query_one(".tip", Static).update(text(str(pictures[-1].path)))
