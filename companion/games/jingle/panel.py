"""A Jingle table on the dashboard: the grid, with the players and the market beside it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.geometry import Region

from companion.contracts.animals import animal_of
from companion.dashboard import colours, lettering
from companion.dashboard.canvas import BOLD, PLAIN, QUIET, CellCanvas, Ink, Inked, chip, width_of
from companion.dashboard.panel import Panel, Tableau, abbreviations, name_plate
from companion.dashboard.words import player
from companion.games.jingle.letters import bulb_letters
from companion.games.jingle.rules.view import Cell, JingleView, PatternView, RunnerView

SIDE_COLUMNS = 36
"""The least width kept for the players and the market. Raising it narrows the grid."""
WIDEST_CELL_COLUMNS = 21
TALLEST_CELL_ROWS = 9
MARKET_CARDS = 5


class JinglePanel(Panel[JingleView]):
    LEGEND = (
        ("●R ●G", "a pattern's bulbs, each with a letter of its colour: P is purple, K pink"),
        ("Ann", "a character on a pattern; in brackets while beside its corner"),
        ("⚑", "whose goal this corner is"),
        ("▸ ◂", "the player in turn can move here"),
        ("5?", "a hand whose size is not certain"),
        ("*", "a wild card in the market"),
    )

    ICONS: ClassVar[Mapping[str, str]] = {
        "set up": "🏁", "new market": "🧹", "refill": "🛒", "choose": "💭", "take": "✋",
        "swap": "🔀", "plug": "🔌", "discard": "🚮", "pass": "👉",
    }  # fmt: skip

    def paint(self, canvas: CellCanvas, table: Tableau[JingleView]) -> None:
        grid = table.view.grid
        columns = min(WIDEST_CELL_COLUMNS + 1, (canvas.width - SIDE_COLUMNS) // 4)
        rows = max(1, min(TALLEST_CELL_ROWS, canvas.height // 4))
        for row, patterns in enumerate(grid):
            for column, pattern in enumerate(patterns):
                _cell(canvas, Region(column * columns, row * rows, columns - 1, rows), table, (row, column), pattern)
        if not grid:
            canvas.centre(Region(0, 0, 4 * columns, 1), 2 * rows, ("Lay out 16 patterns, 4 by 4.", QUIET))
        side = Region(4 * columns, 0, canvas.width - 4 * columns, max(4 * rows, min(canvas.height, 9)))
        seats = table.setup.seats
        market_rows = 8 if side.height >= 4 * len(seats) + 8 else 4 if side.height >= len(seats) + 4 else 2
        player_rows = max(1, min(6, (side.height - market_rows) // len(seats)))
        for index, seat in enumerate(seats):
            if seat in table.view.runners:
                _player(canvas, Region(side.x, index * player_rows, side.width, player_rows), table, seat)
        _market(canvas, Region(side.x + 1, side.bottom - market_rows, side.width - 1, market_rows), table)


def _cell(canvas: CellCanvas, region: Region, table: Tableau[JingleView], cell: Cell, pattern: PatternView) -> None:
    view = table.view
    reachable = table.hints and cell in view.reachable and view.turn is not None
    background = colours.SURFACE if region.height < 5 and sum(cell) % 2 else colours.RAISED
    if reachable and view.turn is not None:
        background = colours.mix(colours.RAISED, colours.of_seat(view.turn), 0.3)
    region = _ground(canvas, region, background, tiled=region.height >= 5)
    standing, goals = _standing(table, cell, region.width - 2), _goals(table, cell, region.width)
    if region.height >= 3:
        # In a low cell the bulbs lie between its other two lines, so that neither seems to be a neighbour's.
        bulbs_row, bulb_rows, people = (0, 3, (region.height + 1) // 2) if region.height >= 5 else (1, 1, 0)
        _bulbs(canvas, Region(region.x, region.y + bulbs_row, region.width, bulb_rows), table, pattern)
        canvas.centre(region, region.height - 1, *goals)
        canvas.centre(region, people, *(standing or [("in reach" if reachable else "", BOLD)]))
        if region.height >= 7:
            canvas.centre(region, people - 1, *(_edge(token, "▄") for token in standing))
            canvas.centre(region, people + 1, *(_edge(token, "▀") for token in standing))
    else:
        people = region.height - 1
        if standing and goals:
            standing, goals = _standing(table, cell, region.width - 6), _goals(table, cell, 0)
        if people or not (standing or goals):
            _bulbs(canvas, Region(region.x, region.y, region.width, 1), table, pattern)
        both = [*standing, *goals]
        canvas.centre(region, people, *(both if width_of(both) <= region.width else [*standing, *goals[:1]]))
    if reachable:
        canvas.write(region.x, region.y + people, ("▸", BOLD))
        canvas.write(region.right - 1, region.y + people, ("◂", BOLD))


def _bulbs(canvas: CellCanvas, region: Region, table: Tableau[JingleView], pattern: PatternView) -> None:
    if not pattern.bulbs:
        canvas.centre(region, region.height // 2, ("not read", QUIET))
        return
    deck = table.setup.deck
    pitch = max(1, min(4, region.width // len(pattern.bulbs)))
    letters = bulb_letters(deck, pattern.bulbs)
    left = region.x + (region.width - pitch * len(pattern.bulbs) + (pitch > 2)) // 2
    for index, bulb in enumerate(pattern.bulbs):
        x, y, colour = left + index * pitch, region.y + region.height // 2, colours.of_kind(deck, bulb)
        lit = Ink(colours.mix(colour, colours.PAPER, 0.55))
        if pitch == 4 and region.height >= 3:
            canvas.write(x, y - 1, ("▗▄▖", Ink(colour)))
            canvas.write(x, y, (f" {letters[bulb]} ", chip(colour)))
            canvas.write(x, y + 1, ("▝▀▘", Ink(colour)))
        elif region.height > 1:
            canvas.write(x, y - 1, ("●", Ink(colour)))
            canvas.write(x, y, (letters[bulb], lit))
        else:
            canvas.write(x, y, ("●" * (pitch > 1), Ink(colour)), (letters[bulb], lit))


def _ground(canvas: CellCanvas, region: Region, background: str, tiled: bool) -> Region:
    """Gives the room that is left to write in."""
    (canvas.tile if tiled else canvas.fill)(region, background)
    return region.shrink((1, 0, 1, 0)) if tiled else region


def _standing(table: Tableau[JingleView], cell: Cell, room: int) -> list[Inked]:
    runners = table.view.runners
    seats = [seat for seat, runner in runners.items() if (runner.cell or runner.corner) == cell]

    def tokens(labels: Sequence[str], margin: str) -> list[Inked]:
        return [
            (f"{margin}{label}{margin}", chip(colours.behind_animal(seat)))
            if runners[seat].cell
            else (f"({label})" if margin else label, Ink(colours.of_seat(seat), bold=True))
            for seat, label in zip(seats, labels, strict=True)
        ]

    animals = [animal_of(seat).emoji for seat in seats]
    choices = tokens([player(table.setup, seat) for seat in seats], " "), tokens(animals, " "), tokens(animals, "")
    return next((runs for runs in choices if width_of(runs) <= room), tokens([str(seat) for seat in seats], ""))


def _edge(token: Inked, half_block: str) -> Inked:
    """The line above or below a character's token that makes it taller."""
    colour = token[1].on
    return (half_block * width_of([token]), Ink(colour)) if colour else (" " * width_of([token]), PLAIN)


def _goals(table: Tableau[JingleView], cell: Cell, width: int) -> list[Inked]:
    seats = [seat for seat, runner in table.view.runners.items() if runner.goal == cell]
    if not seats:
        return []
    flag = ("⚑", Ink(colours.GOLD))
    named = [flag, *((f" {player(table.setup, seat)}", Ink(colours.of_seat(seat), bold=True)) for seat in seats)]
    pictured = [flag, *((animal_of(seat).emoji, PLAIN) for seat in seats)]
    return named if width_of(named) <= width else pictured


def _player(canvas: CellCanvas, region: Region, table: Tableau[JingleView], seat: int) -> None:
    view = table.view
    runner = view.runners[seat]
    colour = colours.of_seat(seat)
    background = colours.mix(colours.SURFACE, colour, 0.16 * (seat == (view.winner or view.turn)))
    region = _ground(canvas, region, background, tiled=region.height >= 4)
    hand = _hand(runner, view.hand_limit)
    to_go = ("sits out", QUIET) if seat in view.away else (f"{runner.to_go} to go", BOLD)
    if region.height == 1:
        facts = (to_go, ("  ", PLAIN), hand)
        canvas.write(region.x, region.y, *name_plate(table, seat, region.width - 19))
        canvas.write(region.right - 18, region.y, *facts)
    elif region.height < 4:
        canvas.write(region.x, region.y, *name_plate(table, seat, region.width))
        canvas.write(region.x + 6, region.y + 1, to_go, ("  ", PLAIN), hand)
    else:
        canvas.write(region.x, region.y + 1, *name_plate(table, seat, region.width - 12))
        canvas.write(region.x + 6, region.y + 2, hand)
        lettering.paint(canvas, region.right - 12, region.y, str(runner.to_go), 1, colour)
        canvas.write(region.right - 6, region.y + 2, ("out" if seat in view.away else "to go", QUIET))


def _hand(runner: RunnerView, limit: int) -> Inked:
    count = f"{runner.hand}{'' if runner.hand_certain else '?'}"
    return (f"hand {count}!", Ink(colours.GOLD, bold=True)) if runner.hand > limit else (f"hand {count}", PLAIN)


def _market(canvas: CellCanvas, region: Region, table: Tableau[JingleView]) -> None:
    view, deck = table.view, table.setup.deck
    counts = (f"Stock {view.stock} · discards {view.discards}", QUIET)
    cards = region
    if region.height > 2:
        canvas.write(region.x, region.y + (region.height > 4), ("Market", BOLD))
        cards = region.shrink((1 + (region.height > 4), 0, 1 + (region.height > 4), 0))
    canvas.write(region.x, region.bottom - 1, counts)
    pitch = max(2, min(9, (region.width + 1) // max(MARKET_CARDS, len(view.market))))
    names = abbreviations(deck.cards, pitch - 1)
    height = cards.height if region.height > 2 else 1
    for index, kind in enumerate(view.market):
        card = Region(cards.x + index * pitch, cards.y, pitch - 1, height)
        colour = colours.of_kind(deck, kind)
        name = names.get(kind or "", "?")
        canvas.fill(card, colour)
        if kind in view.wild:
            if height == 1:
                name = f"*{name}"[: card.width]
            else:
                canvas.centre(card, (height + 1) // 2, ("*wild"[: card.width], chip(colour)))
        canvas.centre(card, (height - 1) // 2, (name, chip(colour)))
