"""What the instructions and the trial page say."""

from companion.sheets import figures
from companion.sheets.order import Order
from markers.numbers import STYLE_NAMES
from markers.prose import Section
from markers.stickers import WIDEST_STICKER_MM, code_width
from vision.advice import LEAST_CODE_PX

PICTURE_PX = 1920
"""The width of the picture that a webcam is asked for."""
ACTUAL_SIZE = 'Print at "actual size" or 100%, never "fit to page". Measure the ruler at the foot of this page.'


def subtitle(order: Order) -> str:
    parts = (f"{STYLE_NAMES[order.style]} stickers", f"{order.stock.title}, {order.stock.paper.name}", order.deck.name)
    return "  ·  ".join(filter(None, parts))


def making(order: Order) -> list[Section]:
    return [
        _counting(order),
        Section("2  Print", _printing(order)),
        Section("3  Stick", _sticking(order), beside=figures.sticking(order.backs)),
    ]


def playing(order: Order) -> list[Section]:
    guide = order.game.guide
    return [
        _setting_up(order),
        Section("5  Play", terms=[(topic.heading, topic.text) for topic in guide.how_to_play]),
        Section("6  With the referee", guide.tips),
    ]


def how_many(order: Order) -> str:
    faces, total = len(order.deck.kinds), len(order.all_stickers())
    if not order.backs:
        return f"{faces} stickers to stick, and {total - faces} spares"
    backs = order.game.box.backs_needed(order.deck)
    return f"{faces + backs} stickers to stick ({faces} faces and {backs} backs), and {total - faces - backs} spares"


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
        'Lay the cards and seat cards under the camera, out to the edges of your table, and choose "Check the table".',
    ]
    return Section(f"Trial for {order.game.title}", points)


def _counting(order: Order) -> Section:
    teach = '"My box" on the home screen and teach it'
    cards = len(order.deck.kinds)
    if not order.names:
        points = [
            f"We do not know the counts in your box, so count your cards before you stick. Here are {cards} numbered"
            " stickers and some spares. If you have more cards, print more numbers with --only.",
            f"Stick the numbers on in any order. Then choose {teach} which card has which.",
        ]
        return Section("1  Count your cards", points)
    if order.deck == order.game.box.builtin:
        points = [
            f"We do not know the counts in the real box, so count your cards before you stick."
            f" {order.game.guide.assumption}",
            f"If your box differs, stick the numbers on in any order and choose {teach}."
            " Or write a deck file, and print sheets for your counts with --deck.",
        ]
    else:
        points = [f"These sheets are for the {cards} cards in your deck file. Count your cards before you stick."]
    return Section("1  Count your cards", points, [*map(order.caption, order.deck.cards)])


def _printing(order: Order) -> list[str]:
    if order.stock.maker:
        paper = (
            f"Pages 1 to 3 go on plain paper, and the rest on matte {order.stock.title} labels."
            " If your printer shifts the page, move the stickers with --offset."
        )
    else:
        paper = "Use plain paper and a glue stick, or matte full-sheet labels. Cut along the grey lines."
    return [
        "Print on one side only, because the pages are cut up.",
        ACTUAL_SIZE,
        paper,
        'Try six cards first, with the trial page: choose it under "Print sheets", or add --trial.',
    ]


def _sticking(order: Order) -> list[str]:
    too_wide = order.stock.label[0] > WIDEST_STICKER_MM
    return [
        f"There are {how_many(order)}.",
        *(["These labels are wider than a card. Trim each at its grey line."] if too_wide else []),
        "A face sticker goes upright in the top left corner.",
        f"A back sticker goes in the middle. All are alike, so they give nothing away. {order.game.guide.backless}"
        if order.backs
        else "The backs stay bare. The referee learns their look from the face-down cards.",
        *order.game.guide.sticking,
        "Keep the white margin whole, and put no shiny tape over a code. To spare the cards, stick on matte sleeves.",
        'When you have finished, "Check my box" finds any sticker that is missing or doubled.',
        'Keep the spares. If a card loses its sticker, give it one and choose "Replace a sticker".',
    ]


def _setting_up(order: Order) -> Section:
    guide = order.game.guide
    widest_cm = 5 * int(code_width(order.style, order.stock.label) / 10 * PICTURE_PX / LEAST_CODE_PX[order.style] / 5)
    points = [
        "Fix the camera over the middle, looking down, and light the table from the side. A usual 1080p webcam reads"
        f" these stickers from up to {figures.camera_height_cm(widest_cm)} cm, where it sees {widest_cm} cm of table.",
        "Each player lays a seat card upright before them at the table's edge, in the camera's view. Its animal is"
        " theirs on the screen too. Use the lowest numbers, and put the others away.",
        'On the home screen, choose "Check the table" until it says "Ready to play". Then choose "Play".',
        *guide.table,
    ]
    drawings = (figures.layout(guide.layout), figures.mounting(min(guide.layout.width, widest_cm)))
    return Section("4  Set up the table", points, above=drawings)
