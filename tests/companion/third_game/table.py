"""Ladder's table model: where its cards belong, and what carrying one means."""

from companion.contracts.table import MANY, Adoption, Offer, Piece, TableModel, Zone
from tests.companion.third_game.rules import Draw, Find, Play, State

STOCK = Zone("stock", endless=True)
REACH_MM = 180.0
"""A pile that is found further than this from every seat card is the ladder."""
PRIORS = {"draw": 0.5, "play": 0.4, "too-low": 0.02, "as-it-was": 0.5, "a-card-found": 0.02}


def zone(seat):
    """A player's pile, or with no seat the ladder."""
    return Zone(f"pile {seat}", seat) if seat else Zone("ladder")


class LadderTable(TableModel[State]):
    VERDICTS = frozenset({"foul", "win"})

    def __init__(self, rules):
        self.faces = rules.setup.deck.kinds

    def holdings(self, state):
        piles = {
            zone(seat): tuple(Piece(zone(seat), card, up=True) for card in state.pile(seat)) for seat, _ in state.cards
        }
        return {STOCK: (Piece(STOCK, MANY),), **piles}

    def offers(self, state, notes, piece, kind, to, fouls):
        # With no turns, nothing is out of order. A card that is too low is offered like any other: the rules judge it.
        if fouls or piece.number is None:
            return
        lands, owner = Piece(zone(to), piece.number, up=True), piece.zone.seat
        if piece.zone == STOCK and to:
            yield Offer((Draw(to, piece.number),), lands, PRIORS["draw"], seat=to, apart=0.01)
        elif owner and not to:
            yield Offer((Play(owner, piece.number),), lands, PRIORS["play"], seat=owner, apart=0.01)

    def foul_prior(self, rule):
        return PRIORS[rule]

    def adopt(self, state, found):
        homes, moves = {}, []
        for index, one in enumerate(found):
            if one.back:
                homes.setdefault(STOCK, index)
            elif one.faces:
                seat, top = one.seat if one.from_seat < REACH_MM else None, one.faces[-1]
                homes[zone(seat)] = index
                if state.pile(seat)[-1:] != (top,):
                    moves.append(Find(seat, top))
        if STOCK in homes:
            prior = PRIORS["as-it-was"] * PRIORS["a-card-found"] ** len(moves)
            yield Adoption(tuple(moves), homes, prior, fresh=len(homes) == 1)
