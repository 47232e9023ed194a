"""What a family may change about Jingle."""

from companion.contracts.house import House, HouseRule

HAND_LIMIT_RULE = HouseRule("hand-limit", "Hand limit", range(5, 21), "7")
"""A smaller hand could never make a pattern."""

HOUSE = House(
    rules=(HAND_LIMIT_RULE,),
    fouls={
        "out-of-turn": "playing out of turn",
        "extra-action": "taking a second action",
        "market-limit": "taking too much from the market",
        "stale-market": "playing on with three bubble bulbs in the market",
        "hand-limit": "keeping too many cards",
        "swap-no-plug": "swapping without a plug",
        "swap-occupied": "swapping a pattern that someone stands on",
        "bad-move": "moving to a pattern out of reach",
        "wrong-pattern": "moving with the wrong bulbs",
    },
)
