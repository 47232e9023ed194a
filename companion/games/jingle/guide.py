"""The first page of Jingle's sheets."""

from companion.contracts.guide import Guide

GUIDE = Guide(
    assumption="These sheets assume that a pattern shows five of the six colours, and that three lack each colour.",
    sticking=("A pattern called no-red is one without a red bulb. Patterns and characters need no back sticker.",),
    table=(
        "Lay the 4 by 4 grid, the market of five and the stock anywhere in view. Leave a little space between cards.",
        "Begin with your character beside your own seat card, then move it to your corner."
        " Give the turn marker to the player who starts.",
    ),
    habits=(
        "Pass the turn marker to end your turn, or press Space.",
        "Lay the cards that you play or give face up on the table, broken bulbs in front of whoever gets them.",
        "Discard one card at a time.",
    ),
    turn_marker=True,
)
