"""The table, its seats and the cards, before anything moves."""

from collections.abc import Collection
from random import Random

from companion.simulator.options import Mess, Options
from companion.simulator.timeline import Card, CardSticker, Placement
from markers.numbers import SEAT_CODE_MM, Style

CARD_MM = (63.0, 88.0)
PAPER_MM = 56.0
"""Width of a seat card or the turn marker."""
SEAT_INSET_MM = 48.0
"""From the edge of the table to the middle of a seat card."""
TABLE_WIDTH_MM = {2: 1200.0, 3: 1200.0, 4: 1350.0, 5: 1500.0, 6: 1500.0}
WIDE_VIEW_MM = {2: 1550.0, 3: 1550.0, 4: 1600.0, 5: 1680.0, 6: 1680.0}
"""With the players in the picture. Any wider, and a 25 mm label is too small for 1080p."""
THICKNESS_MM = 0.5
"""Of a card with its stickers."""
WORN_SHARE = 0.2
CODE_PER_LABEL = {Style.ARUCO: 0.72, Style.QR: 0.76}
"""As on our sheets, where a caption takes a strip of the label."""


def table_size(players: int) -> tuple[float, float]:
    return TABLE_WIDTH_MM[players], TABLE_WIDTH_MM[players] * 9 / 16


def view_size(options: Options) -> tuple[float, float]:
    width = (WIDE_VIEW_MM if Mess.BODIES in options.mess else TABLE_WIDTH_MM)[options.players]
    return width, width * 9 / 16


def worn_faces(numbers: Collection[int], options: Options) -> set[int]:
    """The cards that have lost their face stickers."""
    count = round(WORN_SHARE * len(numbers)) * (Mess.WORN in options.mess)
    return set(Random(f"worn {options.seed}").sample(sorted(numbers), count))


def seat_places(players: int, rng: Random) -> dict[int, Placement]:
    """Seats along the two long sides, numbered clockwise from any one of them."""
    width, depth = table_size(players)
    near = (players + rng.randrange(2)) // 2
    places = [
        Placement(0, 0, angle).moved(
            width * (0.5 - (index + 0.5) / count) + rng.uniform(-12, 12),
            depth / 2 - SEAT_INSET_MM + rng.uniform(-3, 3),
        )
        for angle, count in ((0, near), (180, players - near))
        for index in range(count)
    ]
    first = rng.randrange(players)
    return dict(enumerate(places[first:] + places[:first], start=1))


def paper(number: int) -> Card:
    return Card(number, (PAPER_MM, PAPER_MM), CardSticker(number, Placement(0, 0), PAPER_MM, SEAT_CODE_MM), None)


def playing_card(number: int, back: int, options: Options, rng: Random, *, worn: bool) -> Card:
    """A card whose stickers were put on by a person: a little off, a little askew."""
    label = options.label_mm

    def stuck(number: int, x: float, y: float, missing: bool) -> CardSticker:
        place = Placement(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1), rng.uniform(-3, 3))
        return CardSticker(number, place, label, 0 if missing else label * CODE_PER_LABEL[options.style])

    inset = label / 2 + 2.5
    face = stuck(number, inset - CARD_MM[0] / 2, inset - CARD_MM[1] / 2, worn)
    return Card(number, CARD_MM, face, stuck(back, 0, 0, Mess.BARE_BACKS in options.mess))
