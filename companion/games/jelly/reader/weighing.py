"""From guesses to explanations: ask the rules, look for unseen moves, and give every foul an innocent rival."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.contracts.rulebook import ImpossibleMove, Move, Ruling
from companion.games.jelly.reader import proof, unseen
from companion.games.jelly.reader.faces import renamed
from companion.games.jelly.reader.memory import Memory
from companion.games.jelly.reader.table import Guess, Table
from companion.games.jelly.rules import moves as m
from companion.referee.beam import FOUL_COST
from companion.referee.reading import Explanation
from vision.evidence import Point

BENEFIT_OF_DOUBT = 0.5
"""How much likelier than a foul it is that we missed something, until the witnesses have shown."""
NO_PROOF = 1.5
"""What it adds to a foul that it could not be proved, which makes an unseen legal move likelier."""
MOST_BRIDGES = 6
DEAREST_BRIDGE = 10.0
"""No more runs of unseen moves are tried for a clue, and none dearer. Raising these costs time."""
PLAIN = 1.0
"""A legal account this cheap needs no unseen moves."""
PLAY = (m.Deal, m.Draw, m.Steal, m.StealCover, m.Cover, m.Give, m.Reveal)
"""The moves after which we count hands at the draw pile afresh. A card put back may be drawn again at once."""

Accused = list[tuple[Table, Move, Ruling]]


def explanations(
    table: Table, guessing: Callable[[Table], Iterable[Guess]], at: Point | None
) -> list[Explanation[Memory]]:
    """Accounts of one clue."""
    tried = list(_tried(table, guessing(table)))
    found = [account for guess, accused in tried for account in _accounts(table, guess, accused, at)]
    if any(
        guess.cost <= PLAIN and not accused and (not guess.moves or _all_there(table, guess))
        for guess, accused in tried
    ):
        return found
    for bridge, bridged in _bridges(table):
        for guess, accused in _tried(bridged, guessing(bridged)):
            if guess.moves and not accused:
                moves = bridge.moves + guess.moves
                whole = Guess(moves, bridge.cost + guess.cost + unseen.unseen_draws_cost(table, moves), guess.memory)
                found += _accounts(table, whole, [], at)
    return found


def weigh(table: Table, guess: Guess) -> list[Explanation[Memory]]:
    return [a for tried, accused in _tried(table, [guess]) for a in _accounts(table, tried, accused, None)]


def _tried(table: Table, guesses: Iterable[Guess]) -> Iterator[tuple[Guess, Accused]]:
    """The guesses that are possible, each with its fouls."""
    for guess in guesses:
        accused: Accused = []
        before = table
        try:
            for move in guess.moves:
                outcome = table.rules.apply(before.state, move)
                accused += [(before, move, foul) for foul in outcome.fouls]
                before = Table(table.rules, outcome.state, table.memory, table.scene)
        except ImpossibleMove:
            continue
        yield guess, accused


def _all_there(table: Table, guess: Guess) -> bool:
    """Whether no cover is left missing, which would point to a steal that was not owed and not seen."""
    if not any(table.cover_left(pile) is not None for pile in table.state.piles):
        return True
    return any(isinstance(move, m.StealCover | m.Reveal) for move in guess.moves)


def _bridges(table: Table) -> Iterator[tuple[Guess, Table]]:
    """The cheapest few runs of unseen legal moves, each with the table it leaves."""
    ends = [(0.0, Guess((), 0.0, table.memory), table)]
    for _ in range(MOST_BRIDGES + 1):
        if not ends:
            return
        _, bridge, before = ends.pop()
        after = before.after(Guess(bridge.moves[-1:], 0.0, bridge.memory))
        if bridge.moves:
            yield bridge, after
        for guess, accused in _tried(after, unseen.skipped(after)):
            longer = Guess(bridge.moves + guess.moves, bridge.cost + guess.cost, guess.memory)
            cost = longer.cost + unseen.unseen_draws_cost(table, longer.moves)
            if not accused and cost <= DEAREST_BRIDGE:
                ends.append((cost, longer, after))
        ends.sort(key=lambda end: -end[0])


def _accounts(table: Table, guess: Guess, accused: Accused, at: Point | None) -> Iterator[Explanation[Memory]]:
    memory = _remember(table, guess)
    places = _places(table, guess, at)
    if not accused:
        yield Explanation(memory, guess.moves, guess.cost, places=places)
        return
    needed = [proof.witnesses(*charge) for charge in accused]
    # An unproved lapse in the order of play may hide a move, except in a turn that we joined halfway.
    lapse = any(foul.fields["rule"] in proof.ORDER_FOULS | {"bad-gift", "false-set"} for _, _, foul in accused)
    joined = table.state.late is None and memory.unsure > 0
    excused = memory if not lapse else memory.in_doubt(of_cards=False) if joined else memory.after_lapse()
    if None in needed:
        yield Explanation(excused, guess.moves, guess.cost + NO_PROOF, proven=False, places=places)
        return
    # One deed can break two rules, and is no rarer for it.
    cost = guess.cost - 0.8 * FOUL_COST * (len(accused) - 1) * isinstance(guess.moves[-1], m.Steal)
    yield Explanation(memory, guess.moves, cost, places=places)
    if tracks := frozenset(track for group in needed for track in group or ()):
        innocent = excused.with_alibi(tracks, table.scene.t, bet=False)
        yield Explanation(innocent, guess.moves, cost - BENEFIT_OF_DOUBT, proven=False, places=places)


def _remember(table: Table, guess: Guess) -> Memory:
    memory = guess.memory
    for move in guess.moves:
        if isinstance(move, m.Name):
            memory = renamed(
                memory.in_doubt(of_cards=False),
                move,
                table.rules.setup.deck.kinds.get(move.card or 0) or move.kind or "",
            )
    if not (table.state.turn or memory.hazy) and any(
        isinstance(move, m.Steal | m.StealCover | m.Cover) for move in guess.moves
    ):
        memory = memory.in_doubt(of_cards=True)  # The turn's draw went unseen.
    if any(isinstance(move, PLAY) for move in guess.moves):
        if proof.has_loose_ends(table, guess.moves[-1]) and not isinstance(guess.moves[-1], m.Reveal):
            memory = memory.in_doubt(of_cards=False)
        elif unseen.stock_tells_otherwise(table, guess.moves):
            memory = memory.after_lapse()
        return replace(memory, last_move=table.scene.t, hazy=max(memory.hazy - 1, 0))
    return memory


def _places(table: Table, guess: Guess, at: Point | None) -> tuple[Point, ...]:
    """Where the card lies now, and the pile that it came from."""
    source = None
    match guess.moves[-1:]:
        case [m.Steal(card=int(card))]:
            pile = table.state.holding(card)
            source = pile and table.place(pile)
        case [m.StealCover(victim=seat, pile=kind) | m.Reveal(seat=seat, pile=kind)]:
            source = table.memory.place(seat, kind)
    return tuple(point for point in (at, source and source.pose.at) if point)
