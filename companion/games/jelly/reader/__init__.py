"""Reads Jelly moves from the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.games.jelly import GAME
from companion.games.jelly.reader import adopting, backs, faces, queries, vanished, weighing, winning
from companion.games.jelly.reader.memory import Memory, Place
from companion.games.jelly.reader.table import MANY, UPRIGHT_DEG, Guess, Table
from companion.games.jelly.rules import moves as m
from companion.games.jelly.rules.rulebook import JellyRules
from companion.games.jelly.rules.state import State
from companion.referee.reading import Explanation, Layout, Question
from companion.referee.scene import Scene, Spot
from vision.evidence import Evidence, Looked, Pose, Rested

WRONG = 4.0
"""The misfit of one thing that the story gets wrong."""
REFUTED = 10.0
"""The cost of an alibi that fell."""
ALIBI_S = 12.0
UNCONFIRMED = 2.2
"""The misfit of a move that needs a sticker gone which is so far only out of sight."""
STRAY = 9.0
"""The cost of leaving a sticker unexplained, beside the misfit for as long as it lies there."""
WAIT_COST = 1.0
WAIT_MISFIT_PER_S = 6.0
"""How fast a story that has put a clue off loses ground. Raising it calls fouls sooner and forgives less overlap."""
LONGEST_WAIT_S = 2.5
PACKING_S = 6.0
CLEARED_S = 1.0
"""A table that has been bare but for the draw pile for this long is ready for a new deal."""


class JellyReader:
    def __init__(self, rules: JellyRules) -> None:
        self._rules = rules

    def begin(self, state: State, scene: Scene, layout: Layout) -> Memory:
        places = []
        for pile in state.piles:
            if (at := layout.get(_label(pile.seat, pile.kind))) and pile.seat in scene.seats and not pile.spare:
                places.append(Place(pile.seat, pile.kind, Pose(at, scene.seats[pile.seat].pose.angle, 0), scene.t))
        stock = Pose(layout["stock"], 0, 0) if "stock" in layout else None
        memory = adopting.anchor(Table(self._rules, state, Memory(tuple(places), stock, last_move=scene.t), scene))
        return memory.in_doubt(of_cards=False) if state.piles else memory

    def layout(self, memory: Memory) -> Layout:
        places = {_label(place.seat, place.kind): place.pose.at for place in memory.places}
        return places | ({"stock": memory.stock.at} if memory.stock else {})

    def explain(self, state: State, memory: Memory, clue: Evidence, scene: Scene) -> Sequence[Explanation[Memory]]:
        table = Table(self._rules, state, memory, scene)
        if isinstance(clue, Looked):
            return _as_time_passes(table)
        if isinstance(clue, Rested) and (spot := scene.spots.get(clue.track)):
            return _on_arrival(table, spot)
        return ()

    def misfit(self, state: State, memory: Memory, scene: Scene) -> float:
        table = Table(self._rules, state, memory, scene)
        wrong = sum(track in scene.spots for track in memory.strays) + sum(map(table.is_missing, state.piles))
        waits = (scene.t - spot.since for track in memory.waiting if (spot := scene.spot(track)))
        open_bets = sum(alibi.bet and alibi.tracks <= scene.spots.keys() for alibi in memory.alibis)
        return WRONG * wrong + WAIT_MISFIT_PER_S * sum(waits) + UNCONFIRMED * min(open_bets, 1)

    def adopt(self, state: State, memory: Memory, scene: Scene) -> Explanation[Memory]:
        table = Table(self._rules, state, memory, scene)
        # Piles going one after another say that the game is being packed up, not that nobody has any cards.
        going = sum(map(table.is_missing, state.piles)) > 1 and scene.departed and scene.t > scene.gap_ended + PACKING_S
        packing = (
            going and scene.t < (scene.departed[-1].left or 0) + PACKING_S and scene.t > memory.last_move + PACKING_S
        )
        return Explanation(memory) if packing or (table.is_swept() and not _faces(table)) else adopting.adopt(table)

    def question(self, state: State, memory: Memory, scene: Scene) -> Question | None:
        return queries.question(Table(self._rules, state, memory, scene))

    def problems(self, state: State, memory: Memory, scene: Scene) -> Sequence[str]:
        return list(queries.problems(Table(self._rules, state, memory, scene)))

    def is_new_game(self, state: State, memory: Memory, scene: Scene) -> bool:
        """The piles have gone, a draw pile is there, and at most one newly laid card lies before each player."""
        table = Table(self._rules, state, memory, scene)
        stocks = [spot for spot in scene.spots.values() if spot.number == GAME.back]
        if len(stocks) != 1 or not scene.in_view(stocks[0]) or not table.is_swept(min(len(state.piles), MANY)):
            return False
        if len(state.piles) < MANY and stocks[0].since <= memory.last_move:
            return False  # One unread cover can hide so small a game, so the deck must have been laid down anew.
        shown = _faces(table)
        if not shown:
            return all(scene.t - (spot.left or spot.since) > CLEARED_S for spot in (*stocks, *scene.departed))
        fresh = all(
            spot.since > memory.last_move and table.turned(spot.seat, spot.card) < UPRIGHT_DEG for spot in shown
        )
        return fresh and len(shown) == len({spot.seat for spot in shown})


def _label(seat: int, kind: m.Kind) -> str:
    return f"{seat} {kind!r}"


def _faces(table: Table) -> list[Spot]:
    return [spot for spot in table.scene.spots.values() if spot.number in table.rules.setup.deck.kinds]


def _as_time_passes(table: Table) -> list[Explanation[Memory]]:
    memory, cost = _check_alibis(table)
    waiting = [spot for track in memory.waiting if (spot := table.scene.spot(track))]
    if any(table.scene.t - spot.since > LONGEST_WAIT_S for spot in waiting):
        return [
            Explanation(
                replace(memory.in_doubt(of_cards=True), waiting=(), strays=memory.strays + memory.waiting),
                cost=cost + STRAY,
            )
        ]
    if not cost and not waiting and (guess := vanished.overdue(replace(table, memory=memory))) and not table.is_swept():
        return weighing.weigh(table, guess)
    return [] if memory is table.memory else [Explanation(memory, cost=cost)]


def _check_alibis(table: Table) -> tuple[Memory, float]:
    memory, scene = table.memory, table.scene
    standing, cost = [], 0.0
    for alibi in memory.alibis:
        unseen_tracks = frozenset(t for t in alibi.tracks if t not in scene.spots or scene.spots[t].seen < alibi.since)
        if not unseen_tracks:
            cost += REFUTED
        elif scene.t < alibi.since + ALIBI_S and not (alibi.bet and alibi.tracks - scene.spots.keys()):
            standing.append(replace(alibi, tracks=unseen_tracks))
    if cost:
        memory = memory.in_doubt(of_cards=True)
    return (memory if tuple(standing) == memory.alibis else replace(memory, alibis=tuple(standing))), cost


def _on_arrival(table: Table, spot: Spot) -> list[Explanation[Memory]]:
    memory = table.memory
    if spot.number != GAME.back and spot.number not in table.rules.setup.deck.kinds:
        return []
    if table.state.winner is not None:
        return winning.after_the_win(table, _accounts(table, spot))
    strays = (*(track for track in memory.strays if track in table.scene.spots), spot.track)
    if table.is_swept():
        return [Explanation(replace(memory, strays=strays))]
    found = _accounts(table, spot)
    if memory.waiting:
        found = [whole for first in found for whole in _then_the_waiting(table, first)]
    elif not any(account.cost <= weighing.PLAIN and not _out_of_order(table, account) for account in found):
        found.append(Explanation(replace(memory, waiting=(spot.track,)), cost=WAIT_COST))
    return [*found, Explanation(replace(memory.in_doubt(of_cards=True), strays=strays), cost=STRAY)]


def _accounts(table: Table, spot: Spot) -> list[Explanation[Memory]]:
    is_back = spot.number == GAME.back
    guessing = partial(backs.guesses if is_back else faces.guesses, spot=spot)
    return weighing.explanations(table, guessing, spot.card.at)


def _out_of_order(table: Table, account: Explanation[Memory]) -> bool:
    """Whether the account has a foul that a move still under way, or seen late, could clear."""
    if not account.moves:
        return False
    fouls = table.rules.apply(table.state, account.moves[0]).fouls
    return any(foul.fields["rule"] in ("out-of-turn", "missed-step", "bad-gift", "bad-cover") for foul in fouls)


def _then_the_waiting(table: Table, first: Explanation[Memory]) -> list[Explanation[Memory]]:
    """After a plain legal move, the clue that was put off gets its turn."""
    waiting = table.scene.spot(table.memory.waiting[0])
    if not first.moves or waiting is None:
        return [first]
    if first.cost > 2 * weighing.PLAIN or len(first.moves) > 1 or table.rules.apply(table.state, first.moves[0]).fouls:
        return []
    after = table.after(Guess(first.moves, 0.0, replace(first.memory.in_doubt(of_cards=False), waiting=())))
    return [
        replace(second, moves=first.moves + second.moves, cost=first.cost + second.cost, proven=False)
        for second in _accounts(after, waiting)
    ]


READER = JellyReader
