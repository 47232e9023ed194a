"""A Jingle table on the table screen. `page.html` draws it."""

from companion.games.jingle.letters import bulb_letters
from companion.web.page import Page

PAGE = Page(
    "companion.games.jingle",
    pictures={
        "set up": "flag",
        "choose": "deal",
        "take": "market",
        "refill": "draw",
        "new market": "again",
        "swap": "swap",
        "plug": "plug",
        "discard": "bin",
        "pass": "next",
    },
    words={
        "draw": "draw",
        "market": "market",
        "give": "gift",
        "swap": "swap",
        "plug": "plug",
        "broken": "broken",
        "bubble": "bubble",
        "discard": "bin",
        "run": "flag",
        "move": "flag",
    },
    card="bulb",
    choices={"choose": {"draw": "draw", "give": "broken", "swap": "swap", "move": "flag"}},
    helpers={"bulb_letters": bulb_letters},
)
