"""The headline in large letters, with its caption and any confetti."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from companion.dashboard import colours, lettering
from companion.dashboard.canvas import CellCanvas, Ink, Painting, clip
from companion.dashboard.headline import Headline, Tone
from companion.dashboard.words import key_tip, text

CONFETTI_FRAME_S = 0.2
CONFETTI_FRAMES = 30
"""Confetti falls for this many frames and then lies still, so that a finished game costs nothing to show."""
COLUMNS_PER_CONFETTO = 2
BADGE_COLUMNS = 6
"""Of the tiles with the animal and the step's icon, either side of the words."""
GAP_COLUMNS = 4
"""Between the name and the step, at the smaller scale."""


class Letters(Painting[tuple[Headline, int]]):
    """A headline, and the frame that its confetti has reached."""

    def paint(self, canvas: CellCanvas, subject: tuple[Headline, int]) -> None:
        headline, frame = subject
        taken = _paint_words(canvas, headline)
        if headline.tone is Tone.PARTY:
            _paint_confetti(canvas, frame, taken.grow((0, BADGE_COLUMNS + 2, 0, BADGE_COLUMNS + 2)))
        _paint_badges(canvas, headline, taken)


class Word(NamedTuple):
    text: str
    scale: int
    """0 for ordinary text."""
    colour: str

    @property
    def width(self) -> int:
        return lettering.measure(self.text, self.scale) if self.scale else cell_len(self.text)


def _layouts(headline: Headline, rows: int) -> Iterator[list[Word]]:
    """Ways to set a headline, the best first."""
    scales = ((2, 2), (2, 1), (1, 1), (1, 0)) if rows >= lettering.ROWS[2] else ((1, 1), (1, 0))
    colon = ":" if headline.what and headline.tone is not Tone.PARTY else ""
    what_colour = colours.PAPER if headline.tone is Tone.CALM else colours.GOLD
    for name in (headline.who, *headline.who.split()[:1], headline.stand_in):
        if letters := lettering.spell(name):
            for who_scale, what_scale in scales:
                who = Word(letters + colon, who_scale, headline.colour)
                if not headline.what:
                    yield [who]
                elif what := lettering.spell(headline.what) if what_scale else headline.what.upper():
                    yield [who, Word(what, what_scale, what_colour)]


def _paint_words(canvas: CellCanvas, headline: Headline) -> Region:
    """Returns the room that they take."""
    room = canvas.width - (2 * (BADGE_COLUMNS + 1) if headline.animal or headline.icon else 0)
    for words in _layouts(headline, canvas.height):
        scale = words[0].scale
        gap = GAP_COLUMNS * scale
        width = sum(word.width + gap for word in words) - gap
        if width > room:
            continue
        x = left = (canvas.width - width) // 2
        for word in words:
            if word.scale:
                lettering.paint(canvas, x, _top(canvas, word.scale), word.text, word.scale, word.colour)
            else:
                canvas.write(x, canvas.height // 2, (word.text, Ink(word.colour, bold=True)))
            x += word.width + gap
        return Region(left, _top(canvas, scale), width, lettering.ROWS[scale])
    line = clip(f"{headline.who}  {headline.what}", canvas.width)
    canvas.centre(canvas.region, canvas.height // 2, (line, Ink(headline.colour, bold=True)))
    return Region((canvas.width - cell_len(line)) // 2, 0, cell_len(line), canvas.height)


def _paint_badges(canvas: CellCanvas, headline: Headline, words: Region) -> None:
    gap = 2 if words.x >= BADGE_COLUMNS + 2 else 1
    for sign, x, colour in (
        (headline.animal, words.x - BADGE_COLUMNS - gap, colours.mix(headline.colour, colours.NIGHT, 0.45)),
        (headline.icon, words.right + gap, colours.SLATE),
    ):
        if sign:
            badge = Region(x, words.y + (words.height - 3) // 2, BADGE_COLUMNS, 3)
            canvas.tile(badge, colour)
            canvas.centre(badge, 1, (sign, Ink()))


def _top(canvas: CellCanvas, scale: int) -> int:
    return (canvas.height - lettering.ROWS[scale] + 1) // 2


def _paint_confetti(canvas: CellCanvas, frame: int, taken: Region) -> None:
    scatter = random.Random(canvas.width)
    for _ in range(canvas.width // COLUMNS_PER_CONFETTO):
        x = scatter.randrange(canvas.width)
        y = int(scatter.uniform(0, canvas.height) + frame * scatter.uniform(0.3, 1)) % canvas.height
        sign, colour = scatter.choice("★*•▪◆"), scatter.choice(colours.SEATS)
        if not taken.grow((0, 2, 0, 2)).contains(x, y):
            canvas.write(x, y, (sign, Ink(colour)))


class Stage(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self.headline: Headline | None = None
        self._frame = 0
        self._letters = Letters()
        self._caption = Static(id="caption")

    def compose(self) -> ComposeResult:
        yield self._letters
        yield self._caption

    def on_mount(self) -> None:
        self._confetti = self.set_interval(CONFETTI_FRAME_S, self._let_fall, pause=True)

    def show(self, headline: Headline) -> None:
        if headline == self.headline:
            return
        self.headline, self._frame = headline, 0
        self.set_class(headline.tone is Tone.FOUL, "foul")
        self.set_class(headline.tone is Tone.PARTY, "party")
        self.set_class(headline.tone is Tone.LOST, "lost")
        self._letters.show((headline, 0))
        parts = [text(headline.caption, "bold"), text(headline.remedy), *(key_tip(*tip) for tip in headline.tips)]
        caption = Content("  ").join(part for part in parts if part)
        self._caption.update(caption + "\n" + text(headline.footnote, "$accent") if headline.footnote else caption)
        if headline.tone is Tone.PARTY and self.app.animation_level != "none":
            self._confetti.resume()
        else:
            self._confetti.pause()

    def _let_fall(self) -> None:
        self._frame += 1
        if self._frame >= CONFETTI_FRAMES:
            self._confetti.pause()
        if self.headline is not None:
            self._letters.show((self.headline, self._frame))
