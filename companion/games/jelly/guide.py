"""Jelly, explained in our own words and pictures."""

from companion.contracts.guide import Guide, PicturedStep, Topic, TurnCard
from companion.contracts.sketch import Arrow, Drawn, DrawnCard, DrawnPlayer, DrawnSeat, Legend, Sketch
from companion.decks.colours import PALETTE


def _pile(x: float, y: float, colour: str, cards: int = 1, turned: float = 0) -> list[DrawnCard]:
    return [DrawnCard(x + 0.7 * index, y + 0.7 * index, PALETTE[colour], turned) for index in range(cards)]


def _step(name: str, words: str, *parts: Drawn) -> PicturedStep:
    """The draw pile is in the middle, you are below it and another player is above."""
    around = (DrawnPlayer(5, 5, you=False), DrawnPlayer(5, 35), DrawnCard(12, 19.5), DrawnCard(12.6, 20.1))
    return PicturedStep(name, words, Sketch(32, 40, (*around, *parts)))


LAYOUT = Sketch(
    120,
    70,
    (
        DrawnSeat(60, 64, 1),
        DrawnSeat(6, 28, 2, turned=90),
        DrawnSeat(114, 28, 3, turned=-90),
        DrawnCard(59.5, 27.5),
        DrawnCard(60, 28),
        Legend(60, 19, "draw pile"),
        *_pile(50, 52, "red", 2),
        *_pile(60, 52, "teal"),
        *_pile(70, 52, "yellow", 2),
        DrawnCard(71.6, 53.4),
        Legend(34, 52, "a pile for each"),
        Legend(34, 56, "character"),
        Legend(74, 44, "a cover"),
        *_pile(89, 58, "purple", 4, turned=90),
        Legend(107, 58, "a set lies"),
        Legend(107, 62, "sideways"),
        *_pile(19, 23, "green", 3, turned=90),
        *_pile(19, 34, "orange", turned=90),
        *_pile(101, 23, "blue", 2, turned=90),
        *_pile(101, 34, "pink", turned=90),
    ),
)

TURN_CARD = TurnCard(
    "On your turn, do all three",
    (
        _step("Draw", "the top card, face up", *_pile(25, 34, "yellow"), Arrow((16.5, 23), (22, 29))),
        _step("Steal", "one card from someone", *_pile(25, 6, "red"), *_pile(25, 34, "red"), Arrow((25, 12), (25, 28))),
        _step(
            "Cover",
            "a pile of yours, face down",
            *_pile(22.5, 32.5, "red", 2),
            DrawnCard(25.5, 34.5),
            Arrow((16.5, 21), (22, 26.5)),
        ),
    ),
    in_order=True,
)

HOW_TO_PLAY = (
    Topic(
        "The aim",
        "Be the first with sets of three different characters. A set is four cards alike, or three when five or six"
        " play. The youngest starts, and play goes to the left.",
    ),
    Topic(
        "First, draw",
        "Turn up the top card of the draw pile and lay it before you, with its like. If you have finished that"
        " character, give it to someone who has not. If nobody is collecting it, it may go under the draw pile.",
    ),
    Topic(
        "Second, steal",
        "Take one card from another player: not from a set, not from under a cover, and not a character that you have"
        " finished. You may take a cover itself, and turn it up. With nothing to steal, go on.",
    ),
    Topic(
        "Third, cover",
        "Without looking, lay the top card of the draw pile face down on one of your piles, to keep thieves off."
        " Matching cards may still go underneath. If all your piles are covered, your turn is over.",
    ),
    Topic(
        "A set",
        "Lay it sideways, off to the side. If it had a cover, turn that up and give it to anyone who has not finished"
        " its character, yourself included.",
    ),
    Topic("No cards left", "When the draw pile is gone, a turn is only a steal. Or stop there: most sets wins."),
)

GUIDE = Guide(
    assumption="These sheets assume 10 characters with 8 cards each, and call each by its background colour.",
    table=(
        "Shuffle, and deal each player one card face up. The rest is the draw pile, face down in the middle.",
        "Keep your piles near your own seat card, with a finger's width between them. They may be squared or fanned.",
    ),
    layout=LAYOUT,
    how_to_play=HOW_TO_PLAY,
    turn_card=TURN_CARD,
    tips=(
        "Play as you always do. Nobody needs to show a card to the camera, or to wait for it.",
        "After a foul, put the card back and play on.",
    ),
)
