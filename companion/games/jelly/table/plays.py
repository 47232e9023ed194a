"""What carrying a Jelly card can mean. Fouls are offered like any move: the rules will say what they are."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.contracts.rulebook import Move, Setup
from companion.contracts.table import Offer, Piece
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.mending import mend
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.rulebook import revocable_for
from companion.games.jelly.rules.state import Revocable, State, Step, Turn
from companion.games.jelly.rules.turns import steps_owed, up_next
from companion.games.jelly.table import mending, naming
from companion.games.jelly.table.priors import PRIORS
from companion.games.jelly.table.zones import STOCK, face, pile_in, zone, zone_of


@dataclass(slots=True)
class Plays:
    """Those that end before one player, or at the draw pile."""

    setup: Setup
    state: State
    to: int | None
    fouls: bool

    def of(self, piece: Piece, kind: str | None) -> Iterator[Offer]:
        pile = pile_in(self.state, piece.zone)
        if piece.zone == STOCK:
            yield from self._from_stock(piece.number, kind)
        if pile and not self.fouls and kind is None:
            yield from mending.offers(self.state, pile, piece, self.to)
        if pile and piece.up:
            yield from self._from_pile(pile, piece.number)
            yield from () if self.fouls else self._from_misnamed(pile, piece.number)
        elif pile:
            yield from self._from_cover(pile, piece.number, kind)

    def put_back(self, piece: Piece, earlier: Revocable) -> Iterator[Offer]:
        move, before = earlier.move, earlier.before
        back = m.PutBack(getattr(move, "seat", 0), getattr(move, "card", None))
        if revocable_for(self.state, back) is not earlier:
            return
        prior = PRIORS["put-right"] if earlier.rule else PRIORS["second-thoughts"] ** (1 + bool(earlier.since))
        if isinstance(move, m.Cover):
            if piece == Piece(zone(move.owner, move.pile)):
                yield Offer((back,), Piece(STOCK), prior, back.seat)
                yield from (one for one in replace(self, state=before)._covers(prior, back) if one.lands != piece)
            return
        holder = None if isinstance(move, m.Bury) else getattr(move, "to", back.seat)
        if (piece.number, piece.zone.seat, piece.up) != (back.card, holder, holder is not None):
            return
        if isinstance(move, m.Draw | m.StealCover):
            lands = Piece(zone(move.victim, move.pile) if isinstance(move, m.StealCover) else STOCK)
        else:
            giver, kind = getattr(move, "victim", back.seat), getattr(move, "kind", None)
            pile = before.holding(back.card) if back.card else before.pile(giver, kind or "")
            lands = Piece(zone_of(pile) if pile else STOCK, back.card, True)
        yield Offer((back,), lands, prior, back.seat, PRIORS["beside-its-pile"])

    def _from_stock(self, card: int | None, kind: str | None) -> Iterator[Offer]:
        state, supply = self.state, 1.0 if self.state.stock else PRIORS["from-an-empty-pile"]
        if self.to and not (self.fouls or state.turn) and self.to not in state.dealt | state.away:
            yield from self._turn_up(m.Deal(self.to, card, kind), PRIORS["deal"], None)
        for seat in self._takers(card, kind):
            if order := self._order(seat, Step.DRAW):
                yield from self._turn_up(m.Draw(seat, card, kind), PRIORS["draw"] * supply * order, seat)
        if card is None and kind is None:
            yield from self._covers(supply)

    def _covers(self, prior: float, *first: Move) -> Iterator[Offer]:
        turn = self.state.turn
        for seat in {self.to, turn.seat if turn else self.to} if self.to else ():
            chances = [prior * PRIORS["cover"] * self._order(seat, Step.COVER, wrong=wrong) for wrong in (False, True)]
            for pile in (pile for pile in self.state.piles if pile.seat == self.to and not pile.spare):
                if chance := chances[seat != self.to or pile.covers > 0 or self.state.is_complete(pile)]:
                    moves = (*first, m.Cover(seat, pile.seat, pile.kind))
                    chance *= PRIORS["cover-on-a-cover"] ** pile.covers
                    yield Offer(moves, Piece(zone_of(pile)), chance, seat, PRIORS["cover-beside-its-pile"])

    def _from_cover(self, pile: Pile, card: int | None, kind: str | None) -> Iterator[Offer]:
        if self.state.is_complete(pile):
            if self.fouls:
                return
            reveal = m.Reveal(pile.seat, pile.kind, self.to, card, kind)
            if self.to:
                yield from self._turn_up(reveal, PRIORS["reveal"], pile.seat)
            else:
                yield Offer((reveal,), Piece(STOCK), PRIORS["reveal"] * PRIORS["cover-buried"], pile.seat, shown=card)
            return
        if self.to and not self.fouls and (chance := naming.miscounted(self.state, pile)):
            count, lacking = naming.as_a_set(self.state, pile)
            counted = replace(self, state=mend(self.setup, self.state, count)[0])
            reveal = m.Reveal(pile.seat, pile.kind, self.to, card, kind)
            for offer in counted._turn_up(reveal, PRIORS["reveal"] * chance, pile.seat):
                yield offer._replace(moves=(count, *offer.moves), overlooked=lacking)
        for seat in self._takers(card, kind):
            if seat != pile.seat and (order := self._order(seat, Step.STEAL)):
                steal = m.StealCover(seat, pile.seat, pile.kind, card, kind)
                yield from self._turn_up(steal, PRIORS["steal-cover"] * order, seat)

    def _from_pile(self, pile: Pile, card: int | None) -> Iterator[Offer]:
        state, to, kind = self.state, self.to, None if card else pile.kind
        passing = any((p.seat, p.card, p.kind) == (pile.seat, card, pile.kind) for p in state.passing)
        # A card that is drawn and goes back to the draw pile for no reason has been put back.
        just_drawn = to and state.turn and state.turn.seat == pile.seat and state.turn.done == {Step.DRAW}
        need = PRIORS["passed-on-late" if pile.spare else "needless-gift-of-a-draw" if just_drawn else "needless-gift"]
        if passing:
            need = 1.0 if pile.spare else PRIORS["passed-on-late"]
        if self.fouls is (passing or pile.spare):
            need = 0.0
        if to is None and need:
            yield Offer((m.Bury(pile.seat, card, kind),), Piece(STOCK), PRIORS["bury"] * need, pile.seat)
        if to is None or to == pile.seat:
            return
        if order := self._order(to, Step.STEAL):
            yield from self._receive((m.Steal(to, pile.seat, card, kind),), to, pile.kind, PRIORS["steal"] * order, to)
        if need:
            gift = m.Give(pile.seat, to, card, kind)
            yield from self._receive((gift,), to, pile.kind, PRIORS["pass-on"] * need, pile.seat)

    def _from_misnamed(self, pile: Pile, card: int | None) -> Iterator[Offer]:
        """A card that is passed on tells the character of a set which was known only by its look."""
        kind, to = None if card else pile.kind, self.to
        for named, renamed in naming.misnamed_sets(self.state, pile):
            if to is None:
                moves: tuple[Move, ...] = named, m.Bury(pile.seat, card, kind)
                yield Offer(moves, Piece(STOCK), PRIORS["bury"] * PRIORS["misnamed"], pile.seat, renames=renamed)
            elif to != pile.seat:
                moves = named, m.Give(pile.seat, to, card, kind)
                lands, prior = face(self.state, to, card, pile.kind), PRIORS["pass-on"] * PRIORS["misnamed"]
                yield Offer(moves, lands, prior, pile.seat, PRIORS["beside-its-pile"], renamed)

    def _takers(self, card: int | None, kind: str | None) -> list[int]:
        """Who may have turned up a card that ends here: its new owner, or someone who had to pass it on."""
        kind = self.setup.deck.kinds[card] if card else kind
        sets = (pile for pile in self.state.piles if kind in (None, pile.kind) and self.state.is_complete(pile))
        return [seat for seat in {self.to, *(pile.seat for pile in sets)} if seat]

    def _turn_up(self, move: naming.TurnedUp, prior: float, actor: int | None) -> Iterator[Offer]:
        """A face-down card comes to a player, who may pass it straight on."""
        state, to = self.state, self.to
        seat = to if isinstance(move, m.Reveal) and to else move.seat
        if move.card is None and move.kind is None:
            if seat == to:
                lands = Piece(zone(seat, state.unread + 1), None, True)
                yield Offer((move,), lands, prior * PRIORS["a-new-character"], actor, PRIORS["shown-first"])
            for pile in state.piles:
                if pile.seat == seat and not pile.spare and (seat == to or state.is_complete(pile)):
                    yield from self._turn_up(replace(move, kind=pile.kind), prior, actor)
            return
        kind = self.setup.deck.kinds[move.card] if move.card else move.kind or ""
        prior *= 1.0 if move.card else PRIORS["this-character"]
        if isinstance(move, m.Reveal) and seat != move.seat and state.has_finished(seat, kind):
            prior *= PRIORS["second-slip"]
        if seat == to:
            yield from self._receive((move,), seat, kind, prior, actor)
        elif to:
            gift = m.Give(seat, to, move.card, move.kind)
            yield from self._receive((move, gift), to, kind, prior * PRIORS["passed-straight-on"], actor)
        else:
            moves = move, m.Bury(seat, move.card, move.kind)
            yield Offer(moves, Piece(STOCK), prior * PRIORS["passed-straight-on"], actor, shown=move.card)

    def _receive(
        self, moves: tuple[Move, ...], seat: int, kind: Kind, prior: float, actor: int | None
    ) -> Iterator[Offer]:
        """A face comes to a player's pile. Where it or that pile is unread, laying it there shows that they match."""
        state = self.state
        card, own = getattr(moves[-1], "card", None), state.pile(seat, kind)
        apart = PRIORS["shown-first" if own and own.covers else "beside-its-pile"]
        yield Offer(moves, face(state, seat, card, kind), prior, actor, apart)
        if own and card and not (any(own.cards) or state.is_complete(own)):  # That pile may have been named in error.
            unnamed, renamed = naming.same_as(state, own, state.unread + 1)
            yield Offer(
                (unnamed, *moves), face(state, seat, card, kind), prior * PRIORS["misnamed"], actor, 1.0, renamed
            )
        for pile in state.piles if own is None else ():
            if pile.seat == seat and not pile.spare:
                yield from naming.matching(state, moves, pile, kind, prior * PRIORS["this-character"], actor)

    def _order(self, seat: int, step: Step, *, wrong: bool = False) -> float:
        """The rules call one foul for a step out of order, however much it skips. Each further slip is rarer still."""
        state, seats, turn, late = self.state, self.setup.seats, self.state.turn, self.state.late
        chance, slips = 1.0, 0
        if turn is None:
            dealt = state.dealt.union(state.away).issuperset(seats)
            unplayed = len(state.piles) == len(seats) and not any(pile.covers for pile in state.piles)
            chance = 1.0 if dealt and (step is Step.DRAW or not unplayed) else PRIORS["before-the-deal"]
        elif late and late.seat == seat and step in late.called - late.done:
            chance = PRIORS["made-up-step"]
        elif seat == turn.seat and step not in turn.done:
            chance = PRIORS["made-up-step"] if step < max(turn.done, default=0) else 1.0
            slips = sum(owed < step for owed in steps_owed(state, turn)) if step is not Step.DRAW else 0
        elif seat in up_next(state, seats):
            slips = len(steps_owed(state, turn))
            slips += sum(owed < step for owed in steps_owed(state, Turn(seat))) if step is not Step.DRAW else 0
        elif not self.fouls:
            return 0.0
        else:
            slips = 1 + (seat != turn.seat) * (
                bool(steps_owed(state, turn)) + (step is not Step.DRAW and state.stock > 0)
            )
        if bool(slips or wrong) is not self.fouls:
            return 0.0
        return chance * PRIORS["second-slip"] ** max(slips - 1, 0)
