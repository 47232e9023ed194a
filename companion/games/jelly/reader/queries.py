"""What only the players can tell, and what they have to put right."""

import math
from collections.abc import Iterator
from itertools import combinations

from companion.games.jelly.reader.table import PICK_UP_S, Table
from companion.games.jelly.rules import moves as m
from companion.referee.piles import apartness
from companion.referee.reading import Answer, Question

MIXED_PILES = 2
RECENT_FACES = 40
"""So many mixed piles among so many faces suggest the wrong deck. Lowering the first blames it for one slip."""


def question(table: Table) -> Question | None:
    setup, state = table.rules.setup, table.state
    for pile in state.piles if state.winner is None else ():
        if isinstance(pile.kind, int):
            where = "under the cover that I cannot see beneath" if pile.covers else "on the card that I cannot read"
            # The first nine answers have a key of their own, so finished characters come last.
            kinds = sorted(setup.deck.cards, key=lambda kind: state.has_finished(pile.seat, kind))
            named = (Answer(kind, (m.Name(pile.seat, pile.kind, None, kind),)) for kind in kinds)
            without = m.TakeTable(tuple(other for other in state.piles if other is not pile), keep_turn=True)
            none = Answer("There is no such card", (without,))
            return Question(f"{setup.name(pile.seat)}, which character is {where}?", (*named, none))
        if not pile.counted or (pile.aside and table.memory.unsure and not state.is_complete(pile)):
            counts = range(max(sum(card is not None for card in pile.cards), 1), state.set_size + 1)
            answers = (Answer(str(count), (m.Count(pile.seat, pile.kind, count),)) for count in counts)
            return Question(f"{setup.name(pile.seat)}, how many {pile.kind} cards do you have?", tuple(answers))
    return None


def problems(table: Table) -> Iterator[str]:
    setup, state = table.rules.setup, table.state
    for seat in setup.seats:
        if seat not in table.scene.seats and seat not in state.away:
            yield f"{setup.name(seat)}'s seat card is gone. Lay it back."
    if table.memory.unsure and state.winner is None and _mixes_piles(table):
        yield (
            "Cards that I take for different characters keep landing on one pile. If your stickers follow "
            "a deck of your own, name it with --deck, or teach it with `companion deck`."
        )


def _mixes_piles(table: Table) -> bool:
    """Whether many of the faces that were laid squarely on another are of a different character by the deck."""
    kinds, scene = table.rules.setup.deck.kinds, table.scene
    faces = [spot for spot in (*scene.departed, *scene.spots.values()) if spot.number in kinds]
    faces = sorted(faces, key=lambda spot: spot.since)[-RECENT_FACES:]
    stacked = {
        frozenset((under.number, over.number))
        for under, over in combinations(faces, 2)
        if abs((under.left or -math.inf) - over.since) < PICK_UP_S
        and under.number != over.number
        and apartness(under.card, over.card.at) < 0.5
    }
    mixed = sum(len({kinds[number] for number in pair}) > 1 for pair in stacked)
    return mixed >= max(MIXED_PILES, len(stacked) / 3)
