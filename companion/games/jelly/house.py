"""What a family may change about Jelly."""

from companion.contracts.house import House, HouseRule

SETS_RULE = HouseRule("sets-to-win", "Sets to win", range(1, 10), "3")
SET_SIZE_RULE = HouseRule("cards-to-a-set", "Cards to a set", range(2, 9), "4, or 3 from five players")

HOUSE = House(
    rules=(SETS_RULE, SET_SIZE_RULE),
    fouls={
        "out-of-turn": "playing out of turn",
        "missed-step": "skipping a step",
        "extra-draw": "drawing twice",
        "extra-steal": "stealing twice",
        "steal-protected": "stealing from under a cover",
        "steal-completed": "stealing from a finished set",
        "steal-finished": "stealing a character you have finished",
        "bad-cover": "laying a wrong or a second cover",
        "bad-gift": "keeping or passing on the wrong card",
        "false-set": "laying a set aside too soon",
    },
)
