"""Jingle, explained in our own words and pictures."""

from companion.contracts.guide import Guide, PicturedStep, Topic, TurnCard
from companion.contracts.sketch import Arrow, Drawn, DrawnCard, DrawnPlayer, DrawnSeat, Legend, Sketch
from companion.games.jingle.deck import BOX, BROKEN, CHARACTER, PLUG

COLOUR = BOX.builtin.colours
PATTERNS = [tuple(COLOUR[bulb] for bulb in bulbs) for bulbs in BOX.builtin.patterns.values()]
WHITE = "#ffffff"
CRACKED_BULB = "M-1 3L-1 1.2C-3.6 -1 -1.8 -3.2 0 -3.2C1.8 -3.2 3.6 -1 1 1.2L1 3ZM0 -3.2L-0.8 -1.6L0.7 -1L-0.2 0.6"
TWO_PINS = "M-2 -1L2 -1C2 2.4 -2 2.4 -2 -1ZM-0.9 -1L-0.9 -3M0.9 -1L0.9 -3M0 1.6L0 3.4"


def _pattern(x: float, y: float, which: int) -> DrawnCard:
    return DrawnCard(x, y, WHITE, dots=PATTERNS[which % len(PATTERNS)])


def _step(name: str, words: str, *parts: Drawn) -> PicturedStep:
    return PicturedStep(name, words, Sketch(26, 40, parts))


LAYOUT = Sketch(
    120,
    70,
    (
        DrawnSeat(6, 35, 1, turned=90),
        DrawnSeat(114, 35, 2, turned=-90),
        DrawnCard(6, 46, COLOUR[CHARACTER], 90),
        DrawnCard(114, 24, COLOUR[CHARACTER], -90),
        Legend(10, 54, "character"),
        *(DrawnCard(6, 20 + index, None, 75 + 8 * index) for index in range(5)),
        *(DrawnCard(114, 46 + index, None, 75 + 8 * index) for index in range(5)),
        Legend(8, 13, "a hand"),
        *(_pattern(46.5 + 9 * (cell % 4), 8 + 11 * (cell // 4), cell) for cell in range(16)),
        Legend(90, 10, "16 patterns"),
        *(DrawnCard(33 + 8.5 * index, 57, colour) for index, colour in enumerate(PATTERNS[0])),
        Legend(50, 66, "market"),
        DrawnCard(79.5, 56.5),
        DrawnCard(80, 57),
        Legend(79, 66, "stock"),
        DrawnCard(93, 57, COLOUR["red"], 6),
        Legend(94, 66, "discards"),
    ),
)

TURN_CARD = TurnCard(
    "On your turn, choose one",
    (
        _step(
            "Draw",
            "two: stock or market",
            DrawnCard(3.5, 5),
            DrawnCard(6.5, 7),
            Legend(13, 15, "or"),
            DrawnCard(19.5, 5, COLOUR["green"]),
            DrawnCard(22.5, 7, COLOUR["red"]),
            DrawnPlayer(13, 35),
            Arrow((5, 14), (10, 29)),
            Arrow((21, 14), (16, 29)),
        ),
        _step(
            "Give",
            "broken bulbs, take as many",
            DrawnPlayer(13, 5, you=False),
            DrawnPlayer(13, 35),
            DrawnCard(9, 20, COLOUR[BROKEN], sign=CRACKED_BULB),
            DrawnCard(17, 20),
            Arrow((3, 28), (3, 12)),
            Arrow((23, 12), (23, 28)),
        ),
        _step(
            "Swap",
            "two patterns, for a plug",
            _pattern(4.5, 12, 0),
            _pattern(21.5, 12, 3),
            Arrow((8.5, 9.5), (17.5, 9.5)),
            Arrow((17.5, 14.5), (8.5, 14.5)),
            DrawnCard(13, 30, COLOUR[PLUG], sign=TWO_PINS),
        ),
        _step(
            "Move",
            "with five matching bulbs",
            _pattern(21.5, 12, 0),
            DrawnPlayer(5, 12),
            Arrow((10, 12), (17.5, 12)),
            *(DrawnCard(5 + 4 * index, 30, colour) for index, colour in enumerate(PATTERNS[0])),
        ),
    ),
    in_order=False,
)

HOW_TO_PLAY = (
    Topic(
        "The aim",
        "Race your character across the grid to the opposite corner. The youngest starts, and play goes to the left."
        " A turn is one of the next four things.",
    ),
    Topic(
        "Draw",
        "Take two cards from the stock, or two from the market, filling each gap at once. A bubble bulb from the market"
        " is your whole draw.",
    ),
    Topic("Give", "Take cards unseen from one player's hand, and give them as many broken bulbs."),
    Topic("Swap", "Discard a plug, and swap two patterns that nobody stands on."),
    Topic(
        "Move",
        "Show and discard five bulbs that match a pattern, and step onto it: first your corner, then one card left,"
        " right, up or down. A bubble bulb stands for any colour.",
    ),
    Topic(
        "Tidy up",
        "End your turn with seven cards at most, and discard the rest. With three bubble bulbs in the market, discard"
        " all five and deal five more. When the stock is gone, shuffle the discards into a new one.",
    ),
)

GUIDE = Guide(
    assumption="These sheets assume that a pattern shows five of the six colours, and that three lack each colour.",
    sticking=("A pattern called no-red is one without a red bulb.",),
    backless="Patterns and characters need none.",
    table=(
        "Lay 16 patterns face up, 4 by 4 and a little apart. Each player lays a character beside their seat card.",
        "Shuffle the bulbs and plugs. Deal five to each player, and five face up as the market. The rest is the stock.",
        "Look at your hand, then move your character to a corner.",
    ),
    layout=LAYOUT,
    how_to_play=HOW_TO_PLAY,
    turn_card=TURN_CARD,
    tips=(
        "Hold your hand, or lay it face down before you. The referee counts it, and never names a card in it.",
        "Pass the turn marker if you like. It makes the referee surer of whose turn it is.",
    ),
    turn_marker=True,
)
