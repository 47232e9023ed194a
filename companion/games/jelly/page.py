"""A Jelly table on the table screen. `page.html` draws it."""

from companion.web.page import Page

PAGE = Page(
    "companion.games.jelly",
    pictures={
        "deal": "deal",
        "draw": "draw",
        "steal": "steal",
        "cover": "cover",
        "pass on": "gift",
        "reveal": "flip",
        "play on": "play",
        "no moves": "moon",
    },
    words={
        "draw": "draw",
        "draw pile": "stack",
        "steal": "steal",
        "cover": "cover",
        "covered": "cover",
        "give": "gift",
        "set": "star",
    },
    track=("draw", "steal", "cover"),
)
