"""A Jingle table on the table screen. `page.html` draws it."""

from companion.contracts.rulebook import Move, Setup
from companion.decks.colours import colour_of
from companion.games.jingle.deck import BROKEN, BUBBLE, PLUG
from companion.games.jingle.letters import bulb_letters
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules.cards import Card, Cards
from companion.web.page import Page, Sign, who


def _signs(setup: Setup, move: Move) -> list[Sign]:
    def bulb(card: Card) -> Sign:
        if (kind := Cards(setup.deck).kind(card)) is None:
            return Sign("card")
        return Sign(kind) if kind in (BROKEN, BUBBLE, PLUG) else Sign("bulb", colour_of(setup.deck, kind))

    match move:
        case m.Stand():
            return [who(move.seat)]
        case m.Take():
            return [who(move.seat), Sign("market"), bulb(move.card)]
        case m.Draw():
            return [who(move.seat), Sign("draw")]
        case m.GiveBroken():
            return [who(move.seat), Sign("gift"), Sign("broken"), who(move.to)]
        case m.Plug():
            return [who(move.seat), Sign("plug")]
        case m.Swap():
            return [who(move.seat), Sign("swap")]
        case m.Run():
            return [who(move.seat), Sign("flag")]
        case m.Discard():
            return [who(move.seat), Sign("bin"), bulb(move.card)]
        case m.Refill() | m.NameMarketCard():
            return [Sign("market"), bulb(move.card)]
        case m.TakeBack():
            return [Sign("undo")]
    return []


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
    remedies={
        "out-of-turn": ("undo",),
        "extra-action": ("undo",),
        "market-limit": ("undo", "market"),
        "stale-market": ("bin", "market"),
        "hand-limit": ("bin",),
        "swap-no-plug": ("bin", "plug"),
        "swap-occupied": ("swap", "undo"),
        "bad-move": ("flag", "undo"),
        "wrong-pattern": ("flag", "undo"),
    },
    signs=_signs,
    choices={"choose": {"draw": "draw", "give": "broken", "swap": "swap", "move": "flag"}},
    helpers={"bulb_letters": bulb_letters},
)
