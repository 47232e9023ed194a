"""A Jelly table on the dashboard: a lane for each player, with their piles as cards."""

import math
from collections.abc import Mapping
from typing import ClassVar

from textual.geometry import Region, Size

from companion.dashboard import colours, lettering
from companion.dashboard.canvas import QUIET, CellCanvas, Ink, Inked, chip
from companion.dashboard.panel import Panel, Tableau, abbreviations, name_plate
from companion.games.jelly.rules.view import JellyView, PileView
from companion.text import counted

USUAL_PILES = 5
"""Room is kept for this many piles, so that cards keep their size early in a game. Raising it makes them smaller."""
TALLEST_CARD_ROWS = 11
NARROWEST_CARD_COLUMNS = 4
MOST_STARS = 3
"""There is room for no more. A longer game shows its sets as a fraction."""
WIDE_COLUMNS = 100
"""From this width, names get more room."""


class JellyPanel(Panel[JellyView]):
    LEGEND = (
        ("●●○○", "two cards of those that make a set"),
        ("▒▒▒▒", "covered: only the cover can be stolen"),
        ("★☆☆", "one set of those that win"),
        ("?", "a card that the camera has not read"),
    )

    ICONS: ClassVar[Mapping[str, str]] = {
        "Deal": "🎴", "Draw": "🎴", "Steal": "✋", "Cover": "🔒", "Pass on": "🎁", "Reveal": "👀", "No moves": "🏁",
    }  # fmt: skip

    def paint(self, canvas: CellCanvas, table: Tableau[JellyView]) -> None:
        seats = table.setup.seats
        rows = canvas.height
        if rows > len(seats):
            rows -= 1
            left = table.view.draw_pile
            canvas.write(1, rows, (f"Draw pile: {left} left" if left else "The draw pile is empty", QUIET))
        lane_rows = max(1, rows // len(seats))
        plate = 17 if canvas.width >= WIDE_COLUMNS else 16 if lane_rows > 1 else 20
        padded = lane_rows >= 6
        room = Size(canvas.width - plate, lane_rows - (2 if padded else lane_rows >= 4))
        card = _card_size(room, max(USUAL_PILES, *(len(piles) for piles in table.view.piles.values()), 0))
        names = abbreviations(table.setup.deck.cards, card.width - 2 * (card.height == 1))
        for index, seat in enumerate(seats):
            lane = Region(0, index * lane_rows, canvas.width, lane_rows)
            _lane(canvas, lane, table, seat, padded)
            top = lane.y + padded
            _player(canvas, Region(0, top, plate - 1, room.height), table, seat)
            _piles(canvas, Region(plate, top, *room), card, table, seat, names)


def _card_size(room: Size, piles: int) -> Size:
    """The largest cards of which this many fit, in one row or several. Each is followed by a free column."""
    sizes = []
    for rows in range(1, (room.height + 1) // 2 + 1):
        height = min(TALLEST_CARD_ROWS, (room.height + 1) // rows - 1)
        width = min(max(9, height * 3 // 2 - 1), room.width // math.ceil(piles / rows) - 1)
        sizes.append(Size(max(NARROWEST_CARD_COLUMNS, width), min(height, max(1, width * 3 // 4))))
    return max(sizes, key=lambda size: size.area, default=Size(NARROWEST_CARD_COLUMNS, 1))


def _lane(canvas: CellCanvas, lane: Region, table: Tableau[JellyView], seat: int, padded: bool) -> None:
    lit = seat == (table.view.winner or table.view.turn)
    background = colours.mix(colours.SURFACE, colours.of_seat(seat), 0.16 * lit)
    if padded:
        canvas.tile(lane, background)
    elif lit or table.setup.seats.index(seat) % 2 == 0:
        canvas.fill(lane, background)


def _player(canvas: CellCanvas, region: Region, table: Tableau[JellyView], seat: int) -> None:
    view = table.view
    sets = view.scores.get(seat, 0)
    stars: tuple[Inked, ...] = (("★" * sets, Ink(colours.GOLD)), ("☆" * (view.sets_to_win - sets), QUIET))
    if view.sets_to_win > MOST_STARS:
        stars = ((f"{sets}/{view.sets_to_win}", Ink(colours.GOLD)),)
    if seat in view.away:
        stars = (("out", QUIET),)
    if region.height == 1:
        canvas.write(region.x, region.y, *name_plate(table, seat, region.width - 4))
        canvas.write(region.right - 3, region.y, *stars)
        return
    large = region.height >= 7
    top = region.y + (region.height - (6 if large else 2)) // 2
    canvas.write(region.x, top, *name_plate(table, seat, region.width))
    words = counted(sets, "set")
    if large:
        after = lettering.paint(canvas, region.x + 2, top + 2, str(sets), 1, colours.GOLD if sets else colours.SLATE)
        canvas.write(after + 2, top + 3, *stars)
        canvas.write(after + 2, top + 4, (words.split()[1], QUIET))
    else:
        canvas.write(region.x + 1, top + 1, *stars, (f" {words}", QUIET))


def _piles(
    canvas: CellCanvas, room: Region, card: Size, table: Tableau[JellyView], seat: int, names: Mapping[str, str]
) -> None:
    piles = sorted(table.view.piles.get(seat, ()), key=lambda pile: not pile.complete)
    across = max(1, room.width // (card.width + 1))
    fitting = across * ((room.height + 1) // (card.height + 1))
    shown = piles if len(piles) <= fitting else piles[: fitting - 1]
    top = room.y + (room.height + 1 - math.ceil(min(len(piles), fitting) / across) * (card.height + 1)) // 2
    for index in range(min(len(piles), fitting)):
        row, column = divmod(index, across)
        place = Region(room.x + column * (card.width + 1), top + row * (card.height + 1), *card)
        if index == len(shown):
            canvas.centre(place, 0, (f"+{len(piles) - index}", QUIET))
        else:
            pile = piles[index]
            colour = colours.of_kind(table.setup.deck, pile.kind)
            _pile(canvas, place, pile, names.get(pile.kind or "", "?"), colour, table.view.set_size)


def _pile(canvas: CellCanvas, card: Region, pile: PileView, name: str, colour: str, set_size: int) -> None:
    ink = chip(colour)
    canvas.fill(card, colour)
    sign = "★" if pile.complete else "▒" if pile.covered else " "
    if card.height == 1:
        canvas.write(card.x, card.y, (name, ink))
        canvas.write(card.right - 2, card.y, (f"{min(pile.count, 9)}{sign}", ink))
        return
    pips = ["●"] * pile.count + ["○"] * (set_size - pile.count)
    progress = " ".join(pips) if 2 * len(pips) < card.width else "".join(pips)
    if len(progress) >= card.width:
        progress = f"{pile.count}/{set_size}"
    if card.height == 2:
        canvas.centre(card, 0, (name, ink))
        canvas.centre(card, 1, (progress + sign.strip(), ink))
        return
    band = 3 if card.height >= 10 else 1
    face = card.height - band
    numeral = lettering.ROWS[1] + (face >= 7) if face >= 5 else 0
    top = (face - numeral - 1) // 2
    canvas.centre(card, top, (name, ink))
    if numeral:
        x = card.x + (card.width - lettering.measure(str(pile.count), 1)) // 2
        lettering.paint(canvas, x, card.y + top + 1, str(pile.count), 1, ink.colour)
    canvas.centre(card, top + 1 + numeral, (progress, ink))
    _band(canvas, Region(card.x, card.bottom - band, card.width, band), pile)


def _band(canvas: CellCanvas, band: Region, pile: PileView) -> None:
    """The foot of a card, which says when the pile is safe."""
    if pile.complete:
        canvas.fill(band, colours.PAPER)
        canvas.centre(band, band.height // 2, ("★ SET ★" if band.width >= 7 else "★SET", chip(colours.PAPER)))
    elif pile.covered:
        canvas.fill(band, colours.SLATE, "▒", colours.mix(colours.SLATE, colours.MUTED, 0.5))
        if band.width >= 7:
            canvas.centre(band, band.height // 2, ("covered" if band.width >= 9 else "cover", chip(colours.SLATE)))
