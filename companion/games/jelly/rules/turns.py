"""The order of play: three steps a turn, and turns going clockwise."""

from dataclasses import replace

from companion.contracts.rulebook import Ruling
from companion.games.jelly.rules.fouls import Fouls
from companion.games.jelly.rules.state import State, Step, Turn

STEPS = tuple(Step)


def is_owed(state: State, seat: int, step: Step) -> bool:
    """Whether the table, as it lies, asks this step of a player. A cover may be stolen, but never has to be."""
    if step is Step.STEAL:
        return any(state.may_steal(seat, pile) for pile in state.piles)
    if step is Step.COVER:
        # An unread card may have gone under a cover that is already there.
        return state.stock > 0 and any(isinstance(pile.kind, str) for pile in state.coverable(seat))
    return state.stock > 0


def is_possible(state: State, seat: int, step: Step) -> bool:
    if step is Step.STEAL:
        return is_owed(state, seat, step) or any(pile.covers and pile.seat != seat for pile in state.piles)
    return state.stock > 0 and (step is Step.DRAW or bool(state.coverable(seat)))


def steps_ahead(turn: Turn) -> tuple[Step, ...]:
    return STEPS[max(turn.done, default=0) :]


def steps_owed(state: State, turn: Turn) -> list[Step]:
    return [step for step in steps_ahead(turn) if step not in turn.waived and is_owed(state, turn.seat, step)]


def waive_idle_steps(state: State) -> State:
    """A step that could not be taken in its time is not owed later, when a gift makes it possible after all."""
    if state.turn is None:
        return state
    idle = set()
    for step in steps_ahead(state.turn):
        if step not in state.turn.waived and is_owed(state, state.turn.seat, step):
            break
        idle.add(step)
    if idle <= state.turn.waived:
        return state
    return replace(state, turn=replace(state.turn, waived=state.turn.waived | idle))


def up_next(state: State, seats: tuple[int, ...]) -> list[int]:
    """Who may begin the next turn: the player to the left, and those after for as long as nobody owes a step."""
    if state.turn is None:
        return [seat for seat in seats if seat not in state.away]
    after = seats.index(state.turn.seat) + 1
    allowed = []
    for seat in seats[after:] + seats[:after]:
        if seat not in state.away:
            allowed.append(seat)
            if state.stock or is_owed(state, seat, Step.STEAL):
                break
    return allowed


def take_step(state: State, seat: int, step: Step, fouls: Fouls) -> tuple[State, list[Ruling]]:
    """Mark a step as taken, beginning a new turn if need be, and call what is out of order."""
    turn, late = state.turn, state.late
    if late and late.seat == seat and step in late.called - late.done and step is not Step.DRAW:
        begins_own_turn = turn and not state.stock and not steps_owed(state, turn)
        if not begins_own_turn:
            return replace(state, late=replace(late, done=late.done | {step})), []

    called: list[Ruling] = []
    if turn is None:
        turn = Turn(seat, waived=frozenset(earlier for earlier in Step if earlier < step))
    elif seat != turn.seat or _begins_another(state, turn, step, fouls.setup.seats):
        state, turn, called = _next_turn(state, turn, seat, step, fouls)
    elif step in turn.done:
        return state, [fouls.repeated(seat, step)]

    skipped = [owed for owed in steps_owed(state, turn) if owed < step]
    if skipped and not called:
        called.append(fouls.missed_step(seat, skipped[0]))
    return replace(state, turn=Turn(seat, turn.done | {step}, called=turn.called.union(skipped))), called


def _begins_another(state: State, turn: Turn, step: Step, seats: tuple[int, ...]) -> bool:
    """Whether a player who repeats a step has begun a whole new turn."""
    if step not in turn.done or steps_owed(state, turn):
        return False
    if step is Step.DRAW:
        return len(turn.done) > 1 or turn.seat in up_next(state, seats)
    return step is Step.STEAL and not state.stock and turn.seat in up_next(state, seats)


def _next_turn(state: State, old: Turn, seat: int, step: Step, fouls: Fouls) -> tuple[State, Turn, list[Ruling]]:
    owed = steps_owed(state, old)
    expected = up_next(state, fouls.setup.seats)
    called = []
    if seat not in expected and seat not in state.away:
        called.append(fouls.out_of_turn(seat, old.seat if owed or not expected else expected[-1], step))
    elif owed and old.seat not in state.away:
        called.append(fouls.missed_step(old.seat, owed[0]))
    late = replace(old, called=old.called.union(owed)) if old.seat != seat else None
    # Someone who plays while sitting out has come back.
    return replace(state, late=late, revocable=(), away=state.away - {seat}), Turn(seat), called
