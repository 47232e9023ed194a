"""What the first page and the trial page say."""

from companion.decks.ranges import written
from companion.sheets.order import Order
from markers.numbers import Style
from markers.sheets import Section
from markers.stickers import WIDEST_STICKER_MM

STYLE_NAMES = {Style.ARUCO: "ArUco", Style.QR: "QR"}
ACTUAL_SIZE = 'Print at "actual size" or 100%, never "fit to page". Measure the ruler at the foot of this page.'


def subtitle(order: Order) -> str:
    parts = (f"{STYLE_NAMES[order.style]} stickers", f"{order.stock.title}, {order.stock.paper.name}", order.deck.name)
    return "  ·  ".join(filter(None, parts))


def first_page(order: Order) -> list[Section]:
    return [
        _counting(order),
        Section("2  Print", _printing(order)),
        Section("3  Stick", _sticking(order), shows_cards=True),
        Section("4  Set up the table", _setting_up(order)),
        Section("5  Help the referee", order.game.guide.tips),
    ]


def trial(order: Order) -> Section:
    points = [ACTUAL_SIZE]
    if order.stock.maker:
        points.append(
            f"Use plain paper, and hold it to the light over a sheet of {order.stock.title}. If the boxes must move"
            " 1 mm right and 2 mm up to meet the labels, print with --offset 1,-2."
        )
    points += [
        "Cut out. Put a face sticker in the top left corner of six cards"
        + (", and a back in the middle of each back." if order.backs else ". Their backs stay bare."),
        'Lay the cards and seat cards under the camera, out to the edges of your table, and run "companion check".',
    ]
    return Section(f"Trial for {order.game.title}", points)


def _counting(order: Order) -> Section:
    teach = f'"companion deck teach {order.game.short}"'
    cards = len(order.deck.kinds)
    if not order.names:
        points = [
            f"We do not know the counts in your box, so count your cards before you stick. Here are {cards} numbered"
            " stickers and some spares. If you have more cards, print more numbers with --only.",
            f"Stick the numbers on in any order. Then run {teach} to say which card has which.",
        ]
        return Section("1  Count your cards", points)
    if order.deck == order.game.box.builtin:
        points = [
            f"We do not know the counts in the real box, so count your cards before you stick."
            f" {order.game.guide.assumption}",
            f"If your box differs, stick the numbers on in any order and run {teach}."
            " Or write a deck file, and print sheets for your counts with --deck.",
        ]
    else:
        points = [f"These sheets are for the {cards} cards in your deck file. Count your cards before you stick."]
    table = [(kind, f"{len(numbers)} ×  no. {written(numbers)}") for kind, numbers in order.deck.cards.items()]
    return Section("1  Count your cards", points, table)


def _printing(order: Order) -> list[str]:
    if order.stock.maker:
        paper = (
            f"Pages 1 and 2 go on plain paper, and the rest on matte {order.stock.title} labels."
            " If your printer shifts the page, move the stickers with --offset."
        )
    else:
        paper = "Use plain paper and a glue stick, or matte full-sheet labels. Cut along the grey lines."
    return [ACTUAL_SIZE, paper, "Try six cards first: add --trial to the command that made these sheets."]


def _sticking(order: Order) -> list[str]:
    too_wide = order.stock.label[0] > WIDEST_STICKER_MM
    return [
        *(["These labels are wider than a card. Trim each at its grey line."] if too_wide else []),
        "A face sticker goes upright in the top left corner.",
        f"A back sticker goes in the middle. All are alike, so they give nothing away. {order.game.guide.backless}"
        if order.backs
        else "The backs stay bare. The referee learns their look from the face-down cards.",
        *order.game.guide.sticking,
        "Keep the white margin whole, and put no shiny tape over a code. To spare the cards, stick on matte sleeves.",
        'Keep the spares. If a card loses its sticker, give it one and run "companion deck spare".',
    ]


def _setting_up(order: Order) -> list[str]:
    return [
        "Fix the camera above the table, looking down, so that it sees every card. Use even light, without glare.",
        "Each player lays a seat card at the table's edge before them, upright as they see it. Put unused ones away.",
        *order.game.guide.table,
        'Run "companion check" until it is content, and then "companion play".',
    ]
