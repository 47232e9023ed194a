"""Each Jelly move as simulated players make it: by hand on the stage, and in the rules, which give the truth."""

from collections.abc import Sequence

from companion.contracts.rulebook import Move
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.rulebook import JellyRules
from companion.games.jelly.script.table import JellyLayout, PileKey
from companion.simulator.options import Mess
from companion.simulator.stage import Detour, TableStage
from companion.simulator.timeline import Card

SHOWN_FIRST = 0.5
"""The chance that a turned cover which its owner cannot use is laid down before it is handed on."""
LEFT_UPRIGHT = 0.5
"""The chance that forgetful players do not lay a set sideways."""
PEEKS, OVERLAPS, HELPS, HANDS_OVER, DITHERS = 0.6, 0.5, 0.85, 0.45, 0.35
"""How often players who have these habits follow them."""
PEEK_S = (0.5, 2.0)
EAGER_S = (0.0, 0.8)
"""From a cover's leaving the draw pile to the next player's reaching for it."""


class Won(Exception):
    """The game is over, in the middle of whatever was going on."""


def key_of(pile: Pile) -> PileKey:
    return pile.seat, pile.kind, pile.spare


class JellyActions:
    """A move that lays a card down gives it back, lying in the open. `settle` then does all that follows from it."""

    def __init__(self, stage: TableStage) -> None:
        self._stage, self._rng = stage, stage.rng
        self._rules = JellyRules(stage.setup)
        self.state = self._rules.start()
        self.table = JellyLayout(stage)
        self._youngest, *elders = stage.setup.seats
        self._parent = stage.whim.choice((elders[0], elders[-1]))
        self._choosing: tuple[Card, float] | None = None
        """A cover that was held for a while, and when the next player could have begun."""

    def kind(self, card: Card) -> str:
        return self._stage.setup.deck.kinds[card.number]

    def takers(self, kind: Kind) -> list[int]:
        return [seat for seat in self._stage.seats if not self.state.has_finished(seat, kind)]

    def is_spare(self, seat: int, card: Card) -> bool:
        pile = self.state.pile(seat, self.kind(card), spare=True)
        return pile is not None and card.number in pile.cards

    def deal(self, dealer: int, seat: int) -> None:
        card = self.table.stock.pop()
        self._lay(dealer, seat, card, m.Deal(seat, card.number))

    def draw(self, seat: int) -> Card:
        stage, card = self._stage, self.table.stock.pop()
        actor, move = self._helper(seat), m.Draw(seat, card.number)
        peek = [Detour(None, stage.whim.uniform(*PEEK_S))] * stage.does(Mess.PEEK, PEEKS)
        eager = self._choosing if self._choosing and stage.flights[-1].card is self._choosing[0] else None
        self._choosing = None
        with stage.meanwhile(eager[1] if eager else stage.t):
            return self._lay(actor, seat, card, move, peek)

    def steal(self, seat: int, pile: Pile) -> Card:
        card = self.table.heaps[key_of(pile)].cards[-1]
        return self._lay(self._thief(seat, pile), seat, card, m.Steal(seat, pile.seat, card.number))

    def steal_cover(self, seat: int, pile: Pile) -> Card:
        card = self.table.heaps[key_of(pile)].covers[-1]
        return self._lay(self._thief(seat, pile), seat, card, m.StealCover(seat, pile.seat, pile.kind, card.number))

    def dither(self, seat: int, chosen: Pile) -> None:
        others = [pile for pile in self.state.stealable(seat) if pile is not chosen]
        if others and self._stage.does(Mess.DITHER, DITHERS):
            self.table.dither(seat, self.table.heaps[key_of(self._stage.whim.choice(others))].cards[-1])

    def cover(self, seat: int, pile: Pile, *, last: bool = False) -> Card:
        """The next player may not wait for the cover that is the `last` thing in a turn."""
        stage, card = self._stage, self.table.stock[-1]
        choosing = last and stage.does(Mess.OVERLAP, OVERLAPS)
        taken = self.table.cover(self._helper(seat), key_of(pile), choosing=choosing)
        self._choosing = (card, taken + stage.whim.uniform(*EAGER_S)) if choosing else None
        self._make(m.Cover(seat, pile.seat, pile.kind))
        return card

    def bury(self, seat: int, card: Card) -> None:
        self.table.restock(seat, card, bury=True)
        self._make(m.Bury(seat, card.number))

    def set_aside(self, pile: Pile) -> None:
        if not (self.state.is_complete(pile) and self.table.shelve(key_of(pile))):
            self.table.turn(key_of(pile), sideways=True)
        self._make(m.SetAside(pile.seat, pile.kind))

    def turn_back(self, pile: Pile) -> None:
        self.table.turn(key_of(pile), sideways=False)
        self._make(m.TurnBack(pile.seat, pile.kind))

    def return_steal(self, seat: int, card: Card, source: Pile) -> None:
        key = key_of(source)
        self.table.release(card)
        if key in self.table.heaps and self.table.heaps[key].covers:
            self.table.tuck(seat, card, key)
        else:
            self.table.lay(seat, card, key)
        self._make(m.PutBack(seat, card.number))

    def return_to_stock(self, seat: int, card: Card, *, seen: bool) -> None:
        self.table.restock(seat, card, bury=False)
        self._make(m.PutBack(seat, card.number if seen else None))

    def settle(self, seat: int, card: Card) -> None:
        """Pass the card on, or slide it under its cover; and if it completes a set, turn the cover and lay it aside."""
        kind = self.kind(card)
        if self.is_spare(seat, card):
            self._pass_on(seat, card)
            return
        heap = self.table.heaps[seat, kind, False]
        if card not in heap.cards:
            self.table.tuck(seat, card, (seat, kind, False))
            self._stage.beat()
        if self.state.has_finished(seat, kind):
            while heap.covers:
                self._reveal(seat, kind, heap.covers[-1])
            if not heap.sideways and not (self._stage.has(Mess.FORGETFUL) and self._rng.random() < LEFT_UPRIGHT):
                self.set_aside(self.state.need_pile(seat, kind))
        if self.state.winner is not None:
            raise Won

    def _pass_on(self, seat: int, card: Card) -> None:
        kind = self.kind(card)
        takers = self.takers(kind)
        if not takers or (not self.state.collecting(kind, but=seat) and self._rng.random() < 0.5):
            self.bury(seat, card)
        else:
            to = self._rng.choice(takers)
            self.settle(to, self._lay(seat, to, card, m.Give(seat, to, card.number)))

    def _reveal(self, seat: int, kind: Kind, card: Card) -> None:
        if self.state.winner is not None:
            raise Won
        takers = self.takers(self.kind(card))
        shown = not takers or (seat not in takers and self._rng.random() < SHOWN_FIRST)
        to = seat if shown else self._rng.choice(takers)
        self.settle(to, self._lay(seat, to, card, m.Reveal(seat, kind, to, card.number)))

    def _helper(self, seat: int) -> int:
        return self._parent if seat == self._youngest and self._stage.does(Mess.HELPED, HELPS) else seat

    def _thief(self, seat: int, pile: Pile) -> int:
        """Whose hand moves a stolen card. Nobody hands over one that may not be taken."""
        fair = pile in self.state.stealable(seat)
        return pile.seat if fair and self._stage.does(Mess.HELPED, HANDS_OVER) else seat

    def _lay(self, actor: int, seat: int, card: Card, move: Move, via: Sequence[Detour] = ()) -> Card:
        key = seat, self.kind(card), self.state.has_finished(seat, self.kind(card))
        self.table.release(card)
        landed = self.table.lay(actor, card, key, via)
        self._make(move, landed, shown=key[2] or card not in self.table.heaps[key].cards)
        return card

    def _make(self, move: Move, t: float | None = None, *, shown: bool = False) -> None:
        outcome = self._rules.apply(self.state, move)
        self.state = outcome.state
        self._stage.say(outcome.rulings, self._rules.view(self.state), t)
        if shown:
            self._stage.show()
        else:
            self._stage.beat()
