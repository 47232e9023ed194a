"""The three things that can be printed: everything, a trial page, or chosen stickers again."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.sheets import figures, wording
from companion.sheets.order import TRIAL_SEATS, Order
from markers.numbers import SEATS, TURN_MARKER, Style
from markers.sheets import Sheets
from markers.stock import USUAL_SIZE


@dataclass(frozen=True, slots=True)
class Printout:
    pdf: bytes
    pages: int
    warnings: tuple[str, ...]


def everything(order: Order, skip: int = 0) -> Printout:
    sheets = _begin(order)
    sheets.instructions(wording.subtitle(order), wording.making(order))
    sheets.instructions("Keep this page in the box.", wording.playing(order))
    sheets.seat_pages([*map(figures.seat_card, order.seat_cards())], figures.turn_card(order.game.guide.turn_card))
    if order.stock.maker or skip:
        sheets.sticker_pages(order.all_stickers(), skip)
    else:
        sheets.row_pages(order.rows())
    return _finish(order, sheets)


def trial(order: Order) -> Printout:
    sheets = _begin(order)
    seat_cards = [*map(figures.seat_card, order.seat_cards(TRIAL_SEATS))]
    sheets.trial_page(order.trial_stickers(), seat_cards, wording.trial(order))
    return _finish(order, sheets)


def reprint(order: Order, numbers: Sequence[int], skip: int = 0) -> Printout:
    seat_cards = [number for number in numbers if number in SEATS or number == TURN_MARKER]
    sheets = _begin(order)
    sheets.seat_pages([*map(figures.seat_card, seat_cards)])
    sheets.sticker_pages([order.sticker(number) for number in numbers if number not in seat_cards], skip)
    return _finish(order, sheets)


def _begin(order: Order) -> Sheets:
    return Sheets(order.game.title, order.stock, order.style, order.offset)


def _finish(order: Order, sheets: Sheets) -> Printout:
    warnings = []
    if order.style == Style.QR and (height := order.stock.label[1]) < USUAL_SIZE[Style.QR]:
        warnings.append(f"QR codes on {height:.0f} mm labels need a near or 4K camera. Use ArUco or larger labels.")
    warnings += [f"{warning} The codes are not affected." for warning in sheets.canvas.warnings]
    return Printout(sheets.canvas.finish(), sheets.canvas.pages, tuple(warnings))
