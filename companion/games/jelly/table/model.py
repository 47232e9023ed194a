"""Jelly's table model."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from companion.contracts.rulebook import Move
from companion.contracts.table import Adoption, Answer, Found, Heap, Lapse, Offer, Piece, Question, TableModel, Zone
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.rulebook import JellyRules
from companion.games.jelly.rules.state import State
from companion.games.jelly.table import adopting, mending, naming, questions, zones
from companion.games.jelly.table.doubts import doubts
from companion.games.jelly.table.plays import Plays
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import STOCK, pile_in

KEPT = 256
"""For how many states the doubts are kept. Many cards are tried on the same few."""


class JellyTable(TableModel[State]):
    VERDICTS: ClassVar[frozenset[str]] = frozenset({"foul", "set", "win"})

    def __init__(self, rules: JellyRules) -> None:
        self._setup, self.faces = rules.setup, rules.setup.deck.kinds
        self._doubts = lru_cache(KEPT)(lambda state: list(doubts(rules.setup, state)))

    def holdings(self, state: State) -> dict[Zone, Heap]:
        return zones.holdings(state)

    def is_spent(self, state: State, zone: Zone) -> bool:
        pile = pile_in(state, zone)
        return state.is_complete(pile) if pile else zone == STOCK and not state.stock

    def is_last(self, state: State, zone: Zone) -> bool:
        return zone == STOCK and state.stock == 1

    def essence(self, state: State, notes: None) -> Hashable:
        piles = frozenset(
            (p.seat, p.kind, len(p.cards), p.covers, p.aside > state.is_complete(p), p.spare, p.counted)
            for p in state.piles
        )
        open_fouls = tuple(earlier.move for earlier in state.revocable if earlier.rule)
        late = state.late if state.late and state.late.called else None
        return piles, state.turn, late, state.passing, state.stock, state.winner, open_fouls

    def oddness(self, state: State) -> float:
        left = (pile for pile in state.piles if not pile.aside and state.is_complete(pile))
        unsure = [pile for pile in left if pile.covers or None in pile.cards]
        kept = sum(pile.covers > 0 and pile.seat != state.turn.seat for pile in unsure) if state.turn else 0
        shelved = sum(p.aside and p.covers > 0 and None in p.cards and state.is_complete(p) for p in state.piles)
        return PRIORS["set-left-lying"] ** len(unsure) * PRIORS["cover-left-on"] ** (kept + 2 * shelved)

    def is_inferred(self, before: State, state: State) -> bool:
        sets = (pile for pile in state.piles if state.is_complete(pile) and None in pile.cards)
        return any(not before.has_finished(pile.seat, pile.kind) for pile in sets)

    def foul_prior(self, rule: str) -> float:
        return PRIORS[rule]

    def offers(
        self, state: State, notes: None, piece: Piece, kind: str | None, to: int | None, fouls: bool
    ) -> Iterator[Offer]:
        plays = Plays(self._setup, state, to, fouls)
        for earlier in () if fouls else state.revocable:
            yield from (offer for offer in plays.put_back(piece, earlier) if offer.lands.zone.seat == to)
        if state.winner is None:
            yield from plays.of(piece, kind)
            for doubt in () if fouls else self._doubts(state):
                if doubt.imagined is None or doubt.imagined.seat in (to, piece.zone.seat):
                    offers = Plays(self._setup, doubt.state, to, fouls).of(piece, kind)
                    bearing = (one for one in offers if not doubt.completed or one.lands.zone == doubt.imagined)
                    yield from _after(doubt.correction, doubt.why, bearing, doubt.imagined)
            return
        # A win that counts cards which were never read may be none, so play that goes on is followed.
        sets = (pile for pile in state.piles if pile.seat == state.winner and state.is_complete(pile))
        unread = (pile for pile in sets if None in pile.cards)
        if doubtful := max(unread, key=lambda pile: (not pile.aside, pile.cards.count(None)), default=None):
            recount = m.Count(doubtful.seat, doubtful.kind, state.set_size - 1)
            why = "no-win-aside" if doubtful.aside else "no-win"
            yield from _after(recount, why, plays.of(piece, kind), zones.zone_of(doubtful))

    def turned(self, state: State, top: Piece, sideways: bool) -> Iterator[Offer]:
        pile = pile_in(state, top.zone)
        if top.zone == STOCK and state.stock:
            yield Offer(
                (m.Stock(empty=True),),
                top,
                PRIORS["draw-pile-ran-out"] * PRIORS["another-card-short"] ** min(state.stock, 8),
            )
        if pile is None or pile.spare or pile.aside == sideways:
            return
        if state.winner is not None and not (sideways and state.is_complete(pile)):
            return
        if not sideways:
            prior = PRIORS["second-thoughts" if state.is_complete(pile) else "put-right"]
            yield Offer((m.TurnBack(pile.seat, pile.kind),), top, prior, pile.seat)
            return
        aside = m.SetAside(pile.seat, pile.kind)
        nameless = isinstance(pile.kind, int) and len(pile.cards) > 1
        if nameless or pile.counted or state.is_complete(pile):
            further_short = max(state.set_size - len(pile.cards) - 1, 0)
            prior = PRIORS["a-nameless-set" if nameless else "set-aside"]
            yield Offer((aside,), top, prior * PRIORS["another-card-short"] ** further_short, pile.seat)
        if chance := naming.miscounted(state, pile):
            count, lacking = naming.as_a_set(state, pile)
            yield Offer((count, aside), top, chance, pile.seat, overlooked=lacking)

    def lapses(self, state: State, notes: bool | None, last: Move | None, long: bool) -> Iterator[Lapse]:
        """A last set is not laid aside, so only that play stops can show that it has a card which went unseen."""
        nearly = (pile for pile in naming.added_to(state, last) if len(pile.cards) == state.set_size - 1)
        deciding = [pile for pile in nearly if state.sets(pile.seat) == state.sets_to_win - 1]
        if deciding and long and not notes and state.winner is None:
            yield Lapse((), 1.0, notes=True)
            for pile in deciding:
                count, lacking = naming.as_a_set(state, pile)
                yield Lapse((count,), naming.miscounted(state, pile), None, lacking)

    def naming(self, state: State, notes: None, zone: Zone, number: int) -> Offer | None:
        pile, kind = pile_in(state, zone), self.faces[number]
        if pile and None in pile.cards and zone.kind in (None, kind):
            return naming.offer(state, pile, number, kind)
        return mending.found_under_cover(state, pile, number, kind) if pile and not pile.spare else None

    def laid_apart(self, state: State, piece: Piece) -> Offer | None:
        pile = pile_in(state, piece.zone)
        return mending.on_unseen_pile(state, pile) if pile and pile.cards and pile.covers and not piece.up else None

    def covered(self, state: State, zone: Zone) -> Offer | None:
        pile = pile_in(state, zone)
        return mending.under_unseen_cover(state, pile) if pile and not (pile.covers or pile.spare) else None

    def restate(self, made: Sequence[tuple[State, Move]], offer: Offer) -> Sequence[Move] | None:
        if not isinstance(name := offer.moves[0], m.Name):
            return None
        return naming.restate(made, m.Name(name.seat, name.pile, offer.lands.number), self.faces)

    def adopt(self, state: State, found: Sequence[Found]) -> Iterator[Adoption]:
        return adopting.adopt(self._setup, state, found)

    def question(self, state: State) -> Question | None:
        return questions.question(self._setup, state)

    def endings(self, state: State) -> Iterator[Answer]:
        return questions.endings(self._setup, state)


def _after(correction: Move, why: str, offers: Iterable[Offer], imagined: Zone | None) -> Iterator[Offer]:
    """The offers of a game that has first been put right."""
    for one in offers:
        yield one._replace(moves=(correction, *one.moves), prior=one.prior * PRIORS[why], imagined=imagined)
