"""The rules of Jingle Bell Run. A move that breaks one is still made, because tables play on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from companion.contracts.rulebook import ImpossibleMove, Move, Outcome, Ruling, SetTurn, Setup, SitOut, reminder
from companion.games.jingle.deck import BUBBLE, PATTERN_SIZE
from companion.games.jingle.house import HAND_LIMIT_RULE
from companion.games.jingle.rules import board, bookkeeping, moves, public
from companion.games.jingle.rules.cards import Cards, number
from companion.games.jingle.rules.state import DRAW, HAND_LIMIT, MARKET_SIZE, Action, Rewind, Runner, State, Turn
from companion.games.jingle.rules.view import JingleView
from companion.games.jingle.rules.wording import Wording
from companion.text import counted

ACTIONS = (moves.Take, moves.Draw, moves.GiveBroken, moves.Swap, moves.Run)
FOLLOW_UPS = (moves.Refill, moves.Plug, moves.Pass, moves.TurnOver)
"""The moves after which the action before them can still be taken back, and they with it."""
ONE_ACTION = "a turn has just one action"


class JingleRules:
    MOVES: ClassVar[Mapping[str, type[Move]]] = moves.MOVES
    TURN_ORDER_FOULS: ClassVar[frozenset[str]] = frozenset({"out-of-turn", "extra-action"})

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.cards = Cards(setup.deck)
        self.words = Wording(setup, self.cards)

    def start(self) -> State:
        limit = self.setup.house.get(HAND_LIMIT_RULE.name, HAND_LIMIT)
        return State(tuple(Runner(seat) for seat in self.setup.seats), Turn(self.setup.seats[0]), limit)

    def apply(self, state: State, move: Move) -> Outcome[State]:
        if isinstance(move, moves.TakeBack):
            return self._take_back(state)
        if state.winner is not None:
            raise ImpossibleMove("The game is over.")
        play = _Play(self, state, move)
        rewind = None
        if isinstance(move, ACTIONS):
            rewind = Rewind(move, replace(state, rewind=None, open_foul=None))
        elif isinstance(move, FOLLOW_UPS) and state.rewind:
            rewind = replace(state.rewind, moves=state.rewind.moves + 1)
        return Outcome(replace(play.state, rewind=rewind), tuple(play.rulings))

    def _take_back(self, state: State) -> Outcome[State]:
        if state.rewind is None:
            raise ImpossibleMove("There is no action to take back.")
        said = reminder(state.rewind.before.turn.seat, "That is put back, and the turn goes on.")
        return Outcome(state.rewind.before, (said,), takes_back=state.rewind.moves)

    def legal_moves(self, state: State) -> Sequence[Move]:
        return [move for move in public.candidates(self.cards, state) if not self.apply(state, move).fouls]

    def end_turn(self, state: State) -> Sequence[Move]:
        """A turn in which nothing else was seen is a stock draw."""
        if state.winner is not None or not state.grid:
            return ()
        if state.last:
            return (SetTurn(state.turn.seat),)  # The key only confirms what a pause has told already.
        if state.turn.action is None:
            return moves.Draw(state.turn.seat, public.drawable(self.cards, state), seen=False), moves.Pass()
        return (moves.Pass(),)

    def describe(self, state: State, move: Move) -> str:
        return self.words.move(state, move)

    def view(self, state: State) -> JingleView:
        return public.view(self.cards, state)


class _Play:
    """One move being made: `state` ends up as the state after it, and `rulings` as what is said about it."""

    def __init__(self, rules: JingleRules, state: State, move: Move) -> None:
        self.cards, self.words, self.name = rules.cards, rules.words, rules.setup.name
        self.before = self.state = state
        self.move = move
        self.rulings: list[Ruling] = []
        if isinstance(move, (*ACTIONS, moves.Plug, moves.Discard)) and state.last:
            self.go_on(move.seat, state.last)
        match move:
            case moves.Take():
                self.take(move)
            case moves.Draw():
                self.draw(move)
            case moves.GiveBroken():
                self.give_broken(move)
            case moves.Plug():
                self.plug(move)
            case moves.Swap():
                self.swap(move)
            case moves.Run():
                self.run(move)
            case moves.Discard():
                self.discard(move)
            case moves.Pass():
                self.end_turn(move)
            case moves.TurnOver():
                self.end_turn(moves.Pass())
                self.state = replace(self.state, last=None if self.state.turn.called else state.turn)
            case _:
                self.tend_table(move)
        self.watch_market()

    # The four actions.

    def take(self, move: moves.Take) -> None:
        """Two from the market, one at a time. A bubble bulb is the whole draw."""
        turn, seat = self.state.turn, move.seat
        self.say("take", seat=seat, card=number(move.card))
        if self.act(seat, Action.MARKET, goes_on=turn.action is Action.MARKET or self.drawn_one()):
            taken = (*turn.taken, move.card)
            self.state = self.state.with_turn(seat, taken=taken)
            if len(taken) > 1 and self.cards.count(BUBBLE, taken):
                self.foul(seat, "market-limit", allowed="a bubble bulb from the market is the whole draw")
            elif len(taken) + turn.drawn > DRAW:
                self.foul(seat, "market-limit", allowed="a draw is just two cards")
            elif turn.drawn:
                self.remind(seat, "draw both cards from the market, or both from the stock")
        self.state = self.state.without_market_card(move.card).with_cards(seat, 1)

    def draw(self, move: moves.Draw) -> None:
        """Two from the stock, or what there is."""
        turn, seat = self.state.turn, move.seat
        if move.count not in range(DRAW + 1):
            raise ImpossibleMove("A draw is of two cards at most.")
        self.say("draw", seat=seat, count=move.count)
        if self.act(seat, Action.STOCK, goes_on=self.drawn_one() and move.count == 1):
            self.state = self.state.with_turn(seat, drawn=turn.drawn + move.count)
            if turn.taken:
                self.remind(seat, "draw both cards from the market, or both from the stock")
        self.state = self.state.with_cards(seat, move.count)
        if not move.seen:
            self.state = self.state.with_runner(seat, certain=False)

    def give_broken(self, move: moves.GiveBroken) -> None:
        """One or more to a single opponent, drawing as many from their hand first, or what there is."""
        turn, seat, receiver = self.state.turn, move.seat, self.state.runner(move.to)
        if move.to == seat or move.count < 1:
            raise ImpossibleMove("Broken bulbs go to an opponent.")
        self.say("give-broken", seat=seat, to=move.to, count=move.count)
        rule = "broken bulbs go to just one opponent" if turn.receiver else ONE_ACTION
        if self.act(seat, Action.GIVE, goes_on=turn.receiver == move.to, rule=rule):
            self.state = self.state.with_turn(seat, receiver=move.to)
        if short := max(0, move.count - receiver.hand):
            self.state = self.state.with_cards(seat, -short).with_cards(move.to, short)
        if not receiver.certain and receiver.hand < move.count + PATTERN_SIZE:
            self.state = self.state.with_runner(seat, certain=False)

    def plug(self, move: moves.Plug) -> None:
        """The plug may come before the swap or after it, even after the turn, to put a foul right."""
        state = replace(self.state.with_cards(move.seat, -1), discards=self.state.discards + 1)
        self.state = state.with_turn(move.seat, action=state.turn.action or Action.SWAP, plugs=state.turn.plugs + 1)
        self.settle("swap-no-plug")

    def swap(self, move: moves.Swap) -> None:
        """Two patterns that nobody stands on change places."""
        turn, seat = self.state.turn, move.seat
        one, other = self.state.pattern(move.one), self.state.pattern(move.other)
        if move.one == move.other:
            raise ImpossibleMove("A swap takes two cards.")
        self.say("swap", seat=seat, cards=sorted((number(one), number(other)), key=lambda card: card or 0))
        if self.act(seat, Action.SWAP, goes_on=turn.action is Action.SWAP and not turn.swapped):
            self.state = self.state.with_turn(seat, swapped=True)
        if self.state.occupied(move.one) or self.state.occupied(move.other):
            self.foul(seat, "swap-occupied")
        self.state = self.state.with_pattern(move.one, other).with_pattern(move.other, one)

    def run(self, move: moves.Run) -> None:
        """Play five cards that match a pattern next to yours, and move onto it. The opposite corner wins."""
        seat, runner, pattern = move.seat, self.state.runner(move.seat), self.state.pattern(move.to)
        self.say("move", seat=seat, card=number(pattern))
        self.act(seat, Action.RUN)
        if move.to not in runner.reachable:
            step = "a move is one card left, right, up or down"
            self.foul(seat, "bad-move", allowed=step if runner.cell else "your first move is onto your own corner card")
        if not self.cards.could_make(move.shown, pattern):
            self.foul(seat, "wrong-pattern", bulbs=self.words.bulbs(pattern))
        corner = runner.corner or board.nearest_corner(move.to)
        if runner.guessed and runner.cell:
            corner = board.corner_behind(corner, runner.cell, move.to)
        state = self.state.with_cards(seat, -PATTERN_SIZE).with_runner(seat, corner=corner, cell=move.to, entered=True)
        self.state = replace(state, discards=state.discards + PATTERN_SIZE)
        if move.to == board.opposite(corner):
            self.state = replace(self.state, winner=seat)
            self.rulings.append(Ruling("win", {"seat": seat}, f"{self.name(seat)} reaches the far corner and wins!"))

    def act(self, seat: int, action: Action, *, goes_on: bool = False, rule: str = ONE_ACTION) -> bool:
        """A turn is one action, by the player whose turn it is. Says whether this is that action, or more of it."""
        state = self.state
        state.runner(seat)
        if not state.begun and seat != state.turn.seat:
            state = replace(state, turn=Turn(seat))
        self.state = replace(state, begun=True, open_foul=None)
        if public.is_stale(self.cards, state) and not state.stale_called:
            self.foul(seat, "stale-market")
            self.state = replace(self.state, stale_called=True)
        if seat != state.turn.seat:
            self.foul(seat, "out-of-turn", holder=self.name(state.turn.seat))
            return False
        if state.turn.action and not goes_on:
            self.foul(seat, "extra-action", allowed=rule)
            return False
        self.state = self.state.with_turn(seat, action=action)
        return True

    def drawn_one(self) -> bool:
        turn = self.state.turn
        return len(turn.taken) + turn.drawn == 1 and not self.cards.count(BUBBLE, turn.taken)

    # The end of a turn.

    def discard(self, move: moves.Discard) -> None:
        """Any cards they like. Doing it late is the remedy for a foul, so it is never out of turn."""
        self.say("discard", seat=move.seat, card=number(move.card))
        state = self.state.with_cards(move.seat, -1).with_turn(move.seat, discarded=self.state.turn.discarded + 1)
        self.state = replace(state, discards=state.discards + 1)
        if state.runner(move.seat).hand <= state.hand_limit:
            self.settle("hand-limit")

    def end_turn(self, move: moves.Pass) -> None:
        turn, seat, sure = self.state.turn, self.state.turn.seat, move.marked and move.clear
        self.begin_turn(self.state.after(seat))
        if not move.marked:
            self.remind(seat, "pass the turn marker when your turn is over")
        if turn.swapped and not turn.plugs and sure:
            self.foul(seat, "swap-no-plug")
        elif turn.swapped and not turn.plugs:
            self.remind(seat, "did you discard a plug for that swap", "?", about="swap-no-plug")
        if len(turn.taken) == 1 and not turn.drawn and sure and self.ordinary(turn):
            self.remind(seat, "you may draw two cards from the market")
        if len(self.state.market) < MARKET_SIZE and len(turn.taken) > turn.refilled and move.marked:
            self.remind(seat, "fill the gap in the market from the stock")
        self.count_hand(turn, sure)

    def go_on(self, seat: int, last: Turn) -> None:
        """Whoever acts next shows whether a turn was really over."""
        if seat == last.seat:
            self.begin_turn(seat)
        self.state = replace(self.state, turn=last if seat == last.seat else self.state.turn, last=None)

    def ordinary(self, turn: Turn) -> bool:
        return self.cards.kind(turn.taken[0]) not in (BUBBLE, None)

    def count_hand(self, turn: Turn, sure: bool) -> None:
        """A turn ends within the hand limit. Whoever discards goes down to it, which checks our count."""
        runner, limit = self.state.runner(turn.seat), self.state.hand_limit
        hand, certain = runner.hand, runner.certain and sure
        if turn.discarded:
            # Two cards discarded together look like one, so too few discards prove nothing.
            hand, certain = limit, sure and hand == limit
        if runner.hand > limit and certain:
            self.foul(turn.seat, "hand-limit", hand=hand, limit=limit, extra=counted(hand - limit, "card"))
        elif runner.hand > limit:
            self.remind(turn.seat, f"count your cards: a turn ends with {limit} at most", about="hand-limit")
            hand = limit
        self.state = self.state.with_runner(turn.seat, hand=hand, certain=certain)

    def begin_turn(self, seat: int) -> None:
        self.state.runner(seat)
        self.state = replace(self.state, turn=Turn(seat), last=None)
        self.rulings.append(Ruling("turn", {"seat": seat}, f"It is {self.name(seat)}'s turn."))

    # The table.

    def tend_table(self, move: Move) -> None:
        state = self.state
        match move:
            case moves.Refill():
                turn = replace(state.turn, refilled=state.turn.refilled + 1)
                self.state = replace(state, market=(*state.market, move.card), turn=turn)
            case moves.Refresh():
                self.say("refresh")
                discards = state.discards + len(state.market)
                self.state = replace(state, market=move.market, discards=discards, stale_called=False)
                self.settle("stale-market")
            case moves.Reshuffle():
                self.say("reshuffle")
                self.state = replace(state, discards=0)
            case SetTurn():
                self.begin_turn(move.seat)
            case SitOut() if state.runner(move.seat) and len(state.away | {move.seat}) < len(state.runners):
                self.state = replace(state, away=state.away | {move.seat})
                if move.seat == state.turn.seat:
                    self.begin_turn(self.state.after(move.seat))
            case _:
                self.state = bookkeeping.noted(state, move)

    def watch_market(self) -> None:
        """Three wild cards in the market: discard all five and deal five more."""
        if not public.is_stale(self.cards, self.state):
            if self.state.stale_called and len(self.state.market) >= MARKET_SIZE:
                self.state = replace(self.state, stale_called=False)
        elif isinstance(self.move, moves.Refresh) or not public.is_stale(self.cards, self.before):
            self.rulings.append(
                reminder(None, "Three bubble bulbs! Discard the whole market and deal five new cards.", "stale-market")
            )

    # Saying it.

    def say(self, event: str, **fields: Any) -> None:
        self.rulings.append(Ruling(event, fields, f"{self.words.move(self.before, self.move)}."))

    def remind(self, seat: int, text: str, stop: str = ".", about: str = "") -> None:
        self.rulings.append(reminder(seat, f"{self.name(seat)}, {text}{stop}", about))

    def foul(self, seat: int, rule: str, **details: object) -> None:
        turn = self.state.turn
        if (seat, rule) in turn.called:
            return
        self.rulings.append(self.words.foul(seat, rule, **details))
        self.state = replace(self.state, open_foul=rule, turn=replace(turn, called=turn.called | {(seat, rule)}))

    def settle(self, rule: str) -> None:
        if self.state.open_foul == rule:
            self.state = replace(self.state, open_foul=None)
