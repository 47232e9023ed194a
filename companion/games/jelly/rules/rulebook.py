"""The rulebook of Jelly Fish Toast & Jam: what each move does, and when it is a foul."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from companion.contracts.rulebook import ImpossibleMove, Move, Outcome, Ruling, Setup, reminder
from companion.games.jelly.deck import SETS_TO_WIN
from companion.games.jelly.house import SET_SIZE_RULE, SETS_RULE
from companion.games.jelly.rules import choices, mending
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.fouls import Fouls, label
from companion.games.jelly.rules.moves import Kind, Pile
from companion.games.jelly.rules.state import Passing, Revocable, State, Step, set_size
from companion.games.jelly.rules.turns import take_step, waive_idle_steps
from companion.games.jelly.rules.view import JellyView, public_view

Result = tuple[State, list[Ruling]]
WRONG_STEALS = frozenset({"steal-protected", "steal-completed", "steal-finished", "extra-steal"})


class JellyRules:
    MOVES: ClassVar[Mapping[str, type[Move]]] = m.MOVES
    TURN_ORDER_FOULS: ClassVar[frozenset[str]] = frozenset({"out-of-turn", "missed-step"})

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._fouls = Fouls(setup)
        self._name = setup.name

    def start(self) -> State:
        house = self.setup.house
        size = house.get(SET_SIZE_RULE.name, set_size(len(self.setup.seats)))
        return State(size, house.get(SETS_RULE.name, SETS_TO_WIN), stock=len(self.setup.deck.kinds))

    def apply(self, state: State, move: Move) -> Outcome[State]:
        for role in ("seat", "victim", "owner", "to"):
            if getattr(move, role, None) not in (None, *self.setup.seats):
                raise ImpossibleMove("Nobody sits there.")
        if isinstance(move, m.PutBack):
            return self._put_back(state, move)
        after, rulings = self._make(state, move)
        after, earned = self._score(state, after)
        if isinstance(move, m.TakeTable) and not state.piles:
            earned = [ruling for ruling in earned if ruling.event != "set"]  # They were made before we came.
        after = self._keep_revocable(state, waive_idle_steps(after), move, rulings)
        return Outcome(after, (*rulings, *earned))

    def legal_moves(self, state: State) -> Sequence[Move]:
        return [move for move in choices.candidates(self.setup, state) if not self.apply(state, move).fouls]

    def end_turn(self, state: State) -> Sequence[Move]:
        return ()

    def describe(self, state: State, move: Move) -> str:
        return choices.describe(self.setup, move)

    def view(self, state: State) -> JellyView:
        return public_view(self.setup, state)

    def _make(self, state: State, move: Move) -> Result:
        match move:
            case m.Deal():
                return self._deal(state, move)
            case m.Draw():
                return self._draw(state, move)
            case m.Steal():
                return self._steal(state, move)
            case m.StealCover():
                return self._steal_cover(state, move)
            case m.Cover():
                return self._cover(state, move)
            case m.Give():
                return self._give(state, move)
            case m.Bury():
                return self._bury(state, move)
            case m.Reveal():
                return self._reveal(state, move)
            case m.SetAside():
                return self._set_aside(state, move)
        return mending.mend(self.setup, state, move)

    # The deal, and the three steps of a turn

    def _deal(self, state: State, move: m.Deal) -> Result:
        if move.seat in state.dealt:
            raise ImpossibleMove("That player has been dealt a card already.")
        state, kind = self._turn_up(state, move.card, move.kind)
        state = replace(state.add(move.seat, move.card, kind), dealt=state.dealt | {move.seat})
        return _from_stock(state), [self._say("deal", move, seat=move.seat, card=move.card)]

    def _draw(self, state: State, move: m.Draw) -> Result:
        state, called = self._step(state, move.seat, Step.DRAW)
        state, kind = self._turn_up(state, move.card, move.kind)
        state = _receive(_from_stock(state), move.seat, move.card, kind, "draw")
        return state, [self._say("draw", move, seat=move.seat, card=move.card), *called]

    def _steal(self, state: State, move: m.Steal) -> Result:
        pile = _source(state, move.victim, move.card, move.kind, taker=move.seat)
        state, called = self._step(state, move.seat, Step.STEAL)
        if state.is_complete(pile):
            called.insert(0, self._fouls.steal_completed(move.seat, move.victim, pile.kind))
        elif pile.covers:
            called.insert(0, self._fouls.steal_protected(move.seat, move.victim, pile.kind))
        elif state.has_finished(move.seat, pile.kind):
            called.insert(0, self._fouls.steal_finished(move.seat, pile.kind))
        state = state.remove(pile, move.card).add(move.seat, move.card, pile.kind)
        return state, [self._say("steal", move, seat=move.seat, card=move.card, **{"from": move.victim}), *called]

    def _steal_cover(self, state: State, move: m.StealCover) -> Result:
        if move.seat == move.victim:
            raise ImpossibleMove("Nobody steals their own cover.")
        state, called = self._step(state, move.seat, Step.STEAL)
        state, kind = self._turn_up(_uncover(state, move.victim, move.pile), move.card, move.kind)
        state = _receive(state, move.seat, move.card, kind, "steal-cover")
        return state, [self._say("steal-cover", move, seat=move.seat, card=move.card, **{"from": move.victim}), *called]

    def _cover(self, state: State, move: m.Cover) -> Result:
        pile = state.need_pile(move.owner, move.pile)
        state, called = self._step(state, move.seat, Step.COVER)
        if not any(ruling.fields.get("rule") == "bad-cover" for ruling in called):
            if move.owner != move.seat:
                called.append(self._fouls.bad_cover(move.seat, f"{self._name(move.owner)}'s pile"))
            elif state.is_complete(pile):
                called.append(self._fouls.bad_cover(move.seat, "a finished set"))
            elif pile.covers:
                called.append(self._fouls.bad_cover(move.seat, "a pile that has one already"))
        state = _from_stock(state.swap(pile, replace(pile, covers=pile.covers + 1)))
        kind = pile.kind if isinstance(pile.kind, str) else None
        return state, [self._say("cover", move, seat=move.seat, kind=kind), *called]

    def _step(self, state: State, seat: int, step: Step) -> Result:
        """Take a step. Play going on closes the chance to pass a card on, and shows who has kept one."""
        before = state
        state, called = take_step(state, seat, step, self._fouls)
        for card in before.passing:
            takers = self._takers(state, card.kind, but=card.seat)
            if card.owed and card.came_by == "draw":
                called.append(self._fouls.kept(card.seat, card.kind, takers))
            elif card.owed:
                text = f"{self._name(card.seat)}, you have finished {label(card.kind)}. {self._fouls.pass_to(takers)}"
                called.append(reminder(card.seat, text, "bad-gift"))
        if before.turn and state.turn and before.turn.seat != state.turn.seat:
            called += self._upright_sets(state, state.turn.seat)
        return replace(state, passing=()), called

    # Passing cards on

    def _give(self, state: State, move: m.Give) -> Result:
        pile = _source(state, move.seat, move.card, move.kind, taker=move.to)
        passing = _passing(state, pile, move.card)
        called = []
        if not (pile.spare or passing):
            called.append(self._fouls.parted_with(move.seat, pile.kind))
        elif state.has_finished(move.to, pile.kind):
            takers = self._takers(state, pile.kind, but=move.seat)
            called.append(self._fouls.unwanted_gift(move.seat, move.to, pile.kind, takers))
        event = "reveal" if passing and passing.owed and passing.came_by == "reveal" else "give"
        state = state.remove(pile, move.card).add(move.to, move.card, pile.kind)
        return state, [self._say(event, move, seat=move.seat, to=move.to, card=move.card), *called]

    def _bury(self, state: State, move: m.Bury) -> Result:
        pile = _source(state, move.seat, move.card, move.kind)
        called = []
        if not pile.spare:
            called.append(self._fouls.parted_with(move.seat, pile.kind))
        elif needy := state.collecting(pile.kind, but=move.seat):
            called.append(self._fouls.buried(move.seat, pile.kind, needy))
        state = state.remove(pile, move.card)
        return replace(state, stock=state.stock + 1), [self._say("bury", move, seat=move.seat, card=move.card), *called]

    def _reveal(self, state: State, move: m.Reveal) -> Result:
        state = _uncover(state, move.seat, move.pile)
        if move.to is None:
            return replace(state, stock=state.stock + 1), [self._say("bury", move, seat=move.seat, card=move.card)]
        state, kind = self._turn_up(state, move.card, move.kind)
        unwanted = state.has_finished(move.to, kind)
        state = _receive(state, move.to, move.card, kind, "reveal" if move.to == move.seat else "give")
        if unwanted and move.to == move.seat:
            return state, []  # Only shown so far. It is handed on when it is given.
        return state, [self._say("reveal", move, seat=move.seat, to=move.to, card=move.card)]

    def _takers(self, state: State, kind: Kind, *, but: int) -> list[int]:
        others = (seat for seat in self.setup.seats if seat != but and seat not in state.away)
        return [seat for seat in others if not state.has_finished(seat, kind)]

    # Sets and the win

    def _set_aside(self, state: State, move: m.SetAside) -> Result:
        pile = state.need_pile(move.seat, move.pile)
        called = []
        # Several unread cards may be a set that was counted short. One alone is none, whatever its character.
        if not state.is_complete(pile) and pile.counted and (isinstance(pile.kind, str) or len(pile.cards) == 1):
            called.append(self._fouls.false_set(move.seat, pile.kind, len(pile.cards), state.set_size))
        return state.swap(pile, replace(pile, aside=True)), called

    def _upright_sets(self, state: State, seat: int) -> list[Ruling]:
        return [
            reminder(seat, f"{self._name(seat)}, lay your {pile.kind} set sideways, off to the side.")
            for pile in state.piles
            if pile.seat == seat and state.is_complete(pile) and not pile.aside
        ]

    def _score(self, before: State, state: State) -> Result:
        """A set counts when its last card arrives, in anyone's turn, and enough of them win."""
        earned = []
        for pile in state.piles:
            if state.is_complete(pile) and not before.has_finished(pile.seat, pile.kind):
                text = f"{self._name(pile.seat)} completes a set of {pile.kind}!"
                earned.append(Ruling("set", {"seat": pile.seat, "kind": pile.kind}, text))
                if state.winner is None and state.sets(pile.seat) >= state.sets_to_win:
                    state = replace(state, winner=pile.seat)
        if state.winner is not None and before.winner is None:
            earned.append(Ruling("win", {"seat": state.winner}, f"{self._name(state.winner)} wins!"))
        return state, earned

    # Putting back

    def _keep_revocable(self, before: State, state: State, move: Move, rulings: list[Ruling]) -> State:
        revocable = [replace(earlier, since=(*earlier.since, move)) for earlier in state.revocable]
        rule = next((r.fields["rule"] for r in rulings if r.event == "foul" and r.of_move), None)
        if isinstance(move, m.Steal | m.StealCover | m.Cover) or (rule and isinstance(move, m.Draw | m.Give | m.Bury)):
            revocable.append(Revocable(move, rule, before))
        return replace(state, revocable=tuple(revocable))

    def _put_back(self, state: State, move: m.PutBack) -> Outcome[State]:
        """The turn goes on as if the move had not happened. What was done since is done again, if it can be."""
        undone = revocable_for(state, move)
        if undone is None:
            raise ImpossibleMove("There is nothing of that player's to put back.")
        rulings = []
        stolen = isinstance(undone.move, m.Steal | m.StealCover)
        if stolen and (undone.rule in WRONG_STEALS or undone.rule == "out-of-turn"):
            rulings.append(self._say("put-back", move, seat=move.seat, card=move.card))
        state = undone.before
        for later in undone.since:
            with suppress(ImpossibleMove):
                outcome = self.apply(state, later)
                state = outcome.state
                rulings += [ruling for ruling in outcome.rulings if ruling.event not in ("foul", "reminder")]
        # Earlier moves now lie behind this one in the record, where counting back would miss them.
        return Outcome(replace(state, revocable=()), tuple(rulings), takes_back=1 + len(undone.since))

    def _turn_up(self, state: State, card: int | None, kind: Kind | None) -> tuple[State, Kind]:
        """The character of a card that was face down until now."""
        if card is not None and state.holding(card):
            raise ImpossibleMove("That card is already face up on the table.")
        if card is None and kind is None:
            return replace(state, unread=state.unread + 1), state.unread + 1
        if card is None and isinstance(kind, int) and any(pile.kind == kind for pile in state.piles):
            return state, kind
        return state, mending.character(self.setup, card, kind)

    def _say(self, event: str, move: Move, **fields: int | str | None) -> Ruling:
        return Ruling(event, fields, f"{choices.describe(self.setup, move)}.")


def revocable_for(state: State, move: m.PutBack) -> Revocable | None:
    for earlier in reversed(state.revocable):
        if (getattr(earlier.move, "seat", None), getattr(earlier.move, "card", None)) == (move.seat, move.card):
            return earlier
    return None


def _source(state: State, seat: int, card: int | None, kind: Kind | None, taker: int | None = None) -> Pile:
    """The pile that a face-up card is taken from; a spare card goes before one of a set."""
    piles = [p for p in state.piles if p.seat == seat and card in p.cards and (card is not None or p.kind == kind)]
    if not piles or taker == seat:
        raise ImpossibleMove("That card is not there to be taken.")
    return max(piles, key=lambda pile: pile.spare)


def _from_stock(state: State) -> State:
    # The box may hold more cards than the deck says, so taking one from an "empty" draw pile is possible.
    return replace(state, stock=max(state.stock - 1, 0))


def _uncover(state: State, seat: int, kind: Kind) -> State:
    pile = state.need_pile(seat, kind)
    if not pile.covers:
        raise ImpossibleMove("That pile has no cover.")
    return state.swap(pile, replace(pile, covers=pile.covers - 1))


def _receive(state: State, seat: int, card: int | None, kind: Kind, came_by: str) -> State:
    owed = state.has_finished(seat, kind)
    state = state.add(seat, card, kind)
    if owed or came_by == "reveal":
        return replace(state, passing=(*state.passing, Passing(seat, card, kind, came_by, owed)))
    return state


def _passing(state: State, pile: Pile, card: int | None) -> Passing | None:
    return next((p for p in state.passing if (p.seat, p.card, p.kind) == (pile.seat, card, pile.kind)), None)
