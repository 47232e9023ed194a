"""What a Jelly player may be praised for."""

from companion.contracts.feats import Feat

FEATS = (
    Feat("set", "completed a set", "completed {} sets"),
    Feat("give", "handed a card to another player", "handed {} cards to other players"),
    Feat("steal-cover", "took a chance on a hidden card", "took a chance on {} hidden cards"),
    Feat("cover", "tucked a pile safely under a cover", "tucked piles safely under {} covers"),
    Feat("steal", "pounced on a card", "pounced on {} cards"),
    Feat("draw", "turned up a new card", "turned up {} new cards"),
)
