"""The first page of Jelly's sheets."""

from companion.contracts.guide import Guide

GUIDE = Guide(
    assumption="These sheets assume 10 characters with 8 cards each, and call each by its background colour.",
    table=(
        "Put the draw pile face down in the middle, between the seats, and deal each player one card face up.",
        "Keep your piles near your own seat card, one for each character, with a finger's width between them."
        " They may be squared or fanned. Turn a finished set sideways.",
    ),
    habits=("Lay a card face up for a moment before you slide it under a cover or pass it on.",),
)
