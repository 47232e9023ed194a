"""The pictures kept of moves and fouls, drawn in half blocks."""

from typing import ClassVar, NamedTuple

import click
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from companion.dashboard.canvas import QUIET, Canvas, Ink, Painting, clip
from companion.dashboard.words import clock, text
from companion.session.snapshot import Picture, Snapshot
from markers.errors import InputError

ZOOM_MARGIN = 0.07
"""What is shown around the marked cards, as a share of the picture. Raising it makes the cards smaller."""


class Slide(NamedTuple):
    picture: Picture
    heading: str
    events: tuple[int, ...]


def slides(snapshot: Snapshot) -> list[Slide]:
    """Every picture of the game once, the oldest first, under its foul if it has one. Retracted ones too."""
    found: dict[Picture, Slide] = {}
    for event in snapshot.events:
        for picture in snapshot.pictures.get(event.id, ()):
            known = found.get(picture)
            heading = known.heading if known and event.event != "foul" else f"{clock(event.t)}  {event.text}"
            found[picture] = Slide(picture, heading, (*(known.events if known else ()), event.id))
    for move in snapshot.moves:
        for picture in move.pictures:
            found.setdefault(picture, Slide(picture, f"{clock(move.t)}  {move.text}", move.events))
    return list(found.values())


class Photograph(Painting[tuple[Picture, bool]]):
    """A picture, and whether to zoom to its marked cards."""

    def paint(self, canvas: Canvas, subject: tuple[Picture, bool]) -> None:
        # Replaying a record needs no OpenCV until a picture is asked for.
        import cv2

        from vision.sources.pictures import read_picture

        picture, zoomed = subject
        try:
            image = read_picture(picture.path)
        except InputError:
            words = f"The picture {picture.path.name} has been deleted or damaged."
            canvas.centre(canvas.region, canvas.height // 2, (clip(words, canvas.width), QUIET))
            return
        if zoomed and picture.focus is not None:
            left, top, right, bottom = picture.focus
            image = image[_span(top, bottom, image.shape[0]), _span(left, right, image.shape[1])]
        scale = min(canvas.width / image.shape[1], 2 * canvas.height / image.shape[0])
        columns, rows = max(1, int(image.shape[1] * scale)), max(1, int(image.shape[0] * scale / 2))
        pixels = cv2.resize(image, (columns, 2 * rows), interpolation=cv2.INTER_AREA)
        shades = [[f"#{red:02x}{green:02x}{blue:02x}" for blue, green, red in row] for row in pixels.tolist()]
        x, y = (canvas.width - columns) // 2, (canvas.height - rows) // 2
        for row in range(rows):
            for column in range(columns):
                canvas.put(x + column, y + row, "▀", Ink(shades[2 * row][column], shades[2 * row + 1][column]))


def _span(start: float, stop: float, pixels: int) -> slice:
    first = min(max(0, int((start - ZOOM_MARGIN) * pixels)), pixels - 1)
    return slice(first, max(first + 1, int((stop + ZOOM_MARGIN) * pixels)))


class PictureViewer(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Earlier"),
        Binding("right", "turn(1)", "Later"),
        Binding("z,Z", "zoom", "Zoom"),
        Binding("o,O", "open", "Open the file"),
        Binding("escape,v,V,q,Q", "dismiss", "Back"),
    ]

    def __init__(self, shown: list[Slide], index: int) -> None:
        super().__init__()
        self._slides, self._index = shown, index
        self._zoomed = True

    def compose(self) -> ComposeResult:
        yield Static(classes="heading")
        yield Photograph()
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
        path = self._slides[self._index].picture.path
        self.app.copy_to_clipboard(str(path))
        opened = click.launch(str(path)) == 0
        self.notify("Sent to your picture viewer." if opened else "No picture viewer was found. The path is below.")

    def _show(self) -> None:
        picture, heading, _ = self._slides[self._index]
        place = f"{picture.caption} ({self._index + 1} of {len(self._slides)})"
        self.query_one(".heading", Static).update(text(heading) + "\n" + text(place, "not bold $accent"))
        self.query_one(Photograph).show((picture, self._zoomed))
        self.query_one(".tip", Static).update(text(str(picture.path)))
