"""Jingle's cards. The built-in deck assumes three patterns that lack each colour."""

from collections.abc import Iterator

from companion.contracts.box import CardBox, Fault
from companion.contracts.deck import Deck
from companion.decks.colours import PALETTE
from companion.games.jingle import GAME
from companion.text import folded

PLUG, BROKEN, BUBBLE, CHARACTER = NAMED_KINDS = ("plug", "broken", "bubble", "character")
COLOURS = ("red", "green", "yellow", "blue", "purple", "pink")
"""The built-in bulbs, in the order of their sticker numbers."""
PATTERN_SIZE = 5
GRID_CARDS = 16
FEWEST_PLAYERS = 2
FEWEST_DECK_CARDS = 16
"""Two hands and the market, of five each, and a card for the stock."""


def _faults(deck: Deck) -> Iterator[Fault]:
    def count(*kinds: str) -> int:
        return sum(len(deck.cards.get(kind, ())) for kind in kinds)

    # Any other name is taken for a colour of bulb, so a slip here would go unnoticed until a wrong ruling.
    for kind in deck.cards:
        if kind not in (*NAMED_KINDS, *deck.patterns) and (meant := BOX.named_kind(kind)):
            yield Fault(f'the rules know these cards as "{meant}". Rename "{kind}" to that.', kind=kind)
        if folded(kind) in BOX.builtin.patterns and kind not in deck.patterns:
            yield Fault(f'the pattern "{kind}" has no bulbs. List its five under [patterns].', kind=kind)
    for pattern, bulbs in deck.patterns.items():
        if pattern in NAMED_KINDS:
            yield Fault(f'"{pattern}" cannot be a pattern. Give the pattern another name.', "patterns", pattern)
        for bulb in bulbs:
            if bulb in NAMED_KINDS or bulb in deck.patterns:
                yield Fault(f'"{pattern}" lists "{bulb}", which is no bulb. List colours only.', "patterns", pattern)
        if sum(max(0, bulbs.count(bulb) - count(bulb)) for bulb in set(bulbs)) > count(BUBBLE):
            yield Fault(f'the deck has too few bulbs ever to make "{pattern}". Check its colours.', "patterns", pattern)
    if (patterns := count(*deck.patterns)) < GRID_CARDS:
        yield Fault(
            f"the grid takes {GRID_CARDS} pattern cards, and this deck has {patterns}."
            " Teach the rest, or list each under both [cards] and [patterns].",
            "patterns",
        )
    if count(CHARACTER) < FEWEST_PLAYERS:
        yield Fault(f'each player needs a character card. List at least {FEWEST_PLAYERS} as "{CHARACTER}".')
    if (playing := BOX.backs_needed(deck)) < FEWEST_DECK_CARDS:
        yield Fault(
            f"this deck is too small to deal: that takes {FEWEST_DECK_CARDS} bulbs and plugs, and it has {playing}."
            " Add the rest of the cards."
        )


BOX = CardBox(
    builtin=Deck(
        game=GAME.id,
        cards={
            **{colour: tuple(range(100 + 7 * index, 107 + 7 * index)) for index, colour in enumerate(COLOURS)},
            PLUG: tuple(range(142, 150)),
            BROKEN: tuple(range(150, 155)),
            BUBBLE: tuple(range(155, 161)),
            **{f"no-{colour}": tuple(range(161 + index, 179, len(COLOURS))) for index, colour in enumerate(COLOURS)},
            CHARACTER: tuple(range(179, 185)),
        },
        colours={
            **{colour: PALETTE[colour] for colour in COLOURS},
            PLUG: "#9aa5b1",
            BROKEN: PALETTE["brown"],
            BUBBLE: PALETTE["teal"],
            CHARACTER: PALETTE["orange"],
        },
        patterns={f"no-{lacking}": tuple(colour for colour in COLOURS if colour != lacking) for lacking in COLOURS},
    ),
    faults=_faults,
    lesson=(
        "First teach the bulbs, a colour at a time.",
        "Then plug, broken, bubble and character, by those names.",
        "Last the patterns: show those that are alike, and type their five colours.",
    ),
    named_kinds=NAMED_KINDS,
    backless_kinds=(CHARACTER,),
    pattern_size=PATTERN_SIZE,
)
