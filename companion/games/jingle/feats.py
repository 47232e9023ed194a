"""What a Jingle player may be praised for."""

from companion.contracts.feats import Feat

FEATS = (
    Feat("move", "lit up a string of lights", "lit up {} strings of lights"),
    Feat("swap", "rearranged the course with a plug", "rearranged the course {} times"),
    Feat("give-broken", "sprang a surprise with a broken bulb", "sprang {} surprises with broken bulbs"),
    Feat("take", "picked out a card at the market", "picked out {} cards at the market"),
    Feat("draw", "took a lucky dip in the stock", "took {} lucky dips in the stock"),
)
