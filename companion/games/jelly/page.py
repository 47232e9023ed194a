"""A Jelly table on the table screen. `page.html` draws it."""

from companion.contracts.rulebook import Move, Setup
from companion.decks.colours import colour_of
from companion.games.jelly.rules import moves as m
from companion.web.page import NO, Page, Sign, who


def _signs(setup: Setup, move: Move) -> list[Sign]:
    def card(kind: m.Kind | None, number: int | None = None) -> Sign:
        kind = kind if number is None else setup.deck.kinds.get(number, kind)
        return Sign("card", colour_of(setup.deck, kind) if isinstance(kind, str) else "")

    match move:
        case m.Deal() | m.Name():
            return [who(move.seat), card(move.kind, move.card)]
        case m.Draw():
            return [who(move.seat), Sign("draw"), card(move.kind, move.card)]
        case m.Steal():
            return [who(move.seat), Sign("steal"), card(move.kind, move.card), who(move.victim)]
        case m.StealCover():
            return [who(move.seat), Sign("steal"), Sign("cover"), who(move.victim)]
        case m.Cover():
            return [who(move.seat), Sign("cover"), card(move.pile)]
        case m.Give():
            return [who(move.seat), Sign("gift"), card(move.kind, move.card), who(move.to)]
        case m.Bury():
            return [who(move.seat), card(move.kind, move.card), Sign("stack")]
        case m.Reveal():
            to = Sign("stack") if move.to is None else who(move.to)
            return [who(move.seat), Sign("flip"), card(move.kind, move.card), to]
        case m.SetAside():
            return [who(move.seat), Sign("star"), card(move.pile)]
        case m.PutBack() | m.TurnBack():
            return [who(move.seat), Sign("undo")]
        case m.Count():
            return [who(move.seat), *[card(move.pile)] * move.cards]
        case m.TakeTable(keep_turn=True):
            return [NO]  # The table without the card that was asked about.
    return []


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
    remedies={
        "out-of-turn": ("undo",),
        "missed-step": ("play",),
        "extra-draw": ("undo", "stack"),
        "extra-steal": ("undo",),
        "steal-protected": ("undo", "steal"),
        "steal-completed": ("undo", "steal"),
        "steal-finished": ("undo", "steal"),
        "bad-cover": ("cover", "undo"),
        "bad-gift": ("gift",),
        "false-set": ("undo",),
    },
    signs=_signs,
    track=("draw", "steal", "cover"),
)
