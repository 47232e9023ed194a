"""Jingle's table model."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, cast

from companion.contracts.rulebook import Move, SetTurn
from companion.contracts.table import (
    MANY,
    Adoption,
    Answer,
    Found,
    Heap,
    Lapse,
    Offer,
    Piece,
    Question,
    TableModel,
    Zone,
)
from companion.games.jingle.rules import board
from companion.games.jingle.rules import moves as m
from companion.games.jingle.rules.board import Cell
from companion.games.jingle.rules.rulebook import JingleRules
from companion.games.jingle.rules.state import State
from companion.games.jingle.table import adopting, grid, plays, turns, zones
from companion.games.jingle.table.draft import NO_COUNT, Draft, Notes
from companion.games.jingle.table.priors import PRIORS
from companion.games.jingle.table.zones import DISCARDS, HANDS, MARKET, STOCK
from markers.numbers import TURN_MARKER


class JingleTable(TableModel[State]):
    VERDICTS: ClassVar[frozenset[str]] = frozenset({"foul", "move", "win"})

    def __init__(self, rules: JingleRules) -> None:
        self._rules, self._cards = rules, rules.cards
        self.faces = {**rules.setup.deck.kinds, TURN_MARKER: "turn marker"}
        self._draft = lru_cache(turns.KEPT)(lambda state, notes: Draft(rules, state, notes or Notes()))

    def holdings(self, state: State) -> dict[Zone, Heap]:
        return zones.holdings(state)

    def essence(self, state: State, notes: Notes | None) -> Hashable:
        undone = state.rewind.action if state.rewind and state.open_foul else None
        notes, last = notes or Notes(), state.last and state.last.action
        rows = state.market, state.turn.taken, notes.cleared, notes.dealt
        in_any_order = tuple((frozenset(cards), len(cards)) for cards in rows)
        turn = replace(state.turn, taken=(), refilled=0)
        state = replace(state, turn=turn, market=(), rewind=None, last=None, discards=min(state.discards, 1))
        notes = notes._replace(held=frozenset(), played=frozenset(), cleared=(), dealt=())
        return state, in_any_order, last, undone, notes

    def foul_prior(self, rule: str) -> float:
        return PRIORS[rule]

    def offers(
        self, state: State, notes: Notes | None, piece: Piece, kind: str | None, to: int | None, fouls: bool
    ) -> Iterator[Offer]:
        if kind is None:  # A look is no proof of a bubble bulb or a plug.
            draft = self._draft(state, notes)
            yield from self._offers(draft, piece, to, fouls)
            if not (fouls or piece.zone.fixed) and (unwon := grid.no_win(draft)):
                yield from self._offers(unwon, piece, to, fouls)

    def _offers(self, draft: Draft, piece: Piece, to: int | None, fouls: bool) -> Iterator[Offer]:
        state, zone, face = draft.state, piece.zone, piece.number
        runner = next((it for it in state.runners if zone.site and zone.key == it.seat), None)
        if state.winner is not None and not runner:
            return
        if face == TURN_MARKER:
            yield from grid.marker(draft, to) if to and not fouls else ()
        elif zone == HANDS and (face is None or face in self._cards.playing):
            yield from plays.from_hand(draft, face, to, fouls)
            if face is None and not to:
                yield from grid.newcomer(draft, None, fouls)
            elif face is None and to and not (fouls or state.begun):
                yield from grid.set_out(draft, None, to)
        elif zone == HANDS and to and face in self._cards.characters:
            yield from () if fouls else grid.set_out(draft, face, to)
        elif to is None and runner:
            yield from grid.character(draft, runner, face, fouls)
        elif zone.seat and zone.key != "waiting":
            yield from plays.from_before(draft, piece, to, fouls)
        elif to is None:
            yield from self._to_the_middle(draft, piece, fouls)

    def _to_the_middle(self, draft: Draft, piece: Piece, fouls: bool) -> Iterator[Offer]:
        zone, face = piece.zone, piece.number
        if zone == MARKET:
            yield from plays.from_market(draft, face, fouls)
        elif zone == STOCK and (face is None or face in self._cards.playing):
            yield from plays.from_stock(draft, face, fouls)
        elif zone.key == "waiting" and face is None:
            yield from (one for one in grid.newcomer(draft, None, fouls, lay=True) if one.seat == zone.seat)
        elif zone.key == "unowned":
            yield from grid.newcomer(draft, face, fouls)
        elif face in self._cards.characters and (zone == HANDS or zone.key == "waiting"):
            yield from grid.newcomer(draft, face, fouls, lay=zone != HANDS)
            yield from () if fouls or zone == HANDS else [draft.times("kept-in-hand").offer(plays.IN_HAND, None)]
        elif zone.site and zone.key:
            yield from grid.pattern(draft, piece, cast(Cell, zone.key), fouls)
        elif fouls:
            return
        elif zone == STOCK and face == MANY:
            yield from plays.ran_out(draft)
        elif zone == DISCARDS:
            yield from plays.from_discards(draft)

    def lapses(self, state: State, notes: Notes | None, last: Move | None, long: bool) -> Iterator[Lapse]:
        draft = self._draft(state, notes)
        if state.winner is None and (after := turns.after_a_pause(draft, long=long)):
            yield Lapse(after.moves, after.prior, after.notes)

    def lasting(self, notes: Notes | None) -> Notes | None:
        return notes and Notes(
            resting=notes.resting, marker=notes.marker, no_stock=notes.no_stock, waiting=notes.waiting
        )

    def unsure(self, notes: Notes | None, move: Move, foul: bool) -> Notes | None:
        if not isinstance(move, m.Draw | m.Take | m.Run):
            return notes
        notes = notes or Notes()
        if isinstance(move, m.Run):
            return notes._replace(astray=notes.astray | {move.seat})
        # What looks like a card too many may be one that is put back, which leaves the count out by two.
        return notes.doubting(move.seat, NO_COUNT if foul else move.count if isinstance(move, m.Draw) else 1)

    def naming(self, state: State, notes: Notes | None, zone: Zone, number: int) -> Offer | None:
        draft, lands = self._draft(state, notes), Piece(zone, number, True)
        if zone.key == "waiting" and number in self._cards.characters:
            return grid.named_waiting(draft, lands)
        if zone == MARKET and number in self._cards.playing and number not in state.market:
            if None not in (dealt := draft.notes.dealt):
                return draft.offer(lands, None, m.NameMarketCard(number))
            at = dealt.index(None)
            return draft.note(dealt=(*dealt[:at], number, *dealt[at + 1 :])).offer(lands, None)
        if zone.key in board.CELLS and number in self._cards.patterns:
            return draft.offer(lands, None, m.NamePattern(zone.key, number))
        for it in state.runners if number in self._cards.characters else ():
            if it.corner and zone.key == it.seat:
                return draft.offer(lands, None, m.Stand(it.seat, number, it.corner, it.cell, it.entered, it.guessed))
        played = (zone.fleeting or zone == DISCARDS) and number in self._cards.playing
        return plays.named(draft, lands) if played else None

    def restate(self, made: Sequence[tuple[State, Move]], naming: Offer) -> Sequence[Move] | None:
        moves, name = [move for _, move in made], naming.moves[0]
        if isinstance(name, m.NamePattern):
            return grid.named_first(moves, name)
        if not (isinstance(name, m.NameMarketCard) and made):
            return None
        if m.Refill(None) not in moves:
            return (name, *moves)
        # It is only sure to have been there since the last card that came unread.
        moves[-1 - moves[::-1].index(m.Refill(None))] = m.Refill(name.card)
        return moves

    def adopt(self, state: State, found: Sequence[Found]) -> Iterator[Adoption]:
        return adopting.adopt(Draft(self._rules, state, Notes()), found)

    def problems(self, found: Sequence[Found]) -> Iterator[str]:
        return adopting.problems(self._rules, found)

    def endings(self, state: State) -> Iterator[Answer]:
        for it in state.runners:
            if it.goal and it.goal in it.reachable:
                yield Answer(self._rules.setup.name(it.seat), (SetTurn(it.seat), m.Run(it.seat, it.goal)))

    def question(self, state: State) -> Question | None:
        for it in state.runners if state.winner is None else ():
            if it.guessed and it.entered and it.cell in board.CORNERS:
                starts = (m.Stand(it.seat, it.character, corner, it.cell, entered=True) for corner in board.CORNERS)
                answers = tuple(Answer(board.where(place.corner).capitalize(), (place,)) for place in starts)
                return Question(f"At which corner did {self._rules.setup.name(it.seat)} start?", answers)
        return None
