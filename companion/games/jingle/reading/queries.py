"""What only the players can tell, and what they have to put right."""

from collections import Counter
from collections.abc import Iterator

from companion.contracts.table import Answer, Question
from companion.games.jingle.deck import BUBBLE
from companion.games.jingle.reading import survey
from companion.games.jingle.reading.draft import Draft
from companion.games.jingle.reading.lattice import Lattice
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.state import STALE_WILDS

MOST_ANSWERS = 9


def questions(draft: Draft, lattice: Lattice) -> Iterator[Question]:
    """The most pressing first. An unread card is asked about only when the game hangs on it."""
    state, cards, name = draft.state, draft.cards, draft.rules.setup.name
    free = [runner.seat for runner in state.runners if runner.character is None]
    owned = {runner.character for runner in state.runners}
    for spot in survey.lying(draft, cards.characters) if free else ():
        places = [survey.start(draft, lattice, spot, seat) for seat in free if spot.number not in owned]
        if places and (place := places[0]):
            where = f"on {board.where(place.cell)}" if place.cell else f"beside {board.where(place.corner)}"
            answers = tuple(Answer(name(place.seat), (place,)) for place in places if place)
            yield Question(f"Whose character is {where}?", answers)
    for it in state.runners:
        if it.guessed:
            starts = (moves.Place(it.seat, it.character, corner, it.cell, it.entered) for corner in board.CORNERS)
            answers = tuple(Answer(board.where(place.corner).capitalize(), (place,)) for place in starts)
            yield Question(f"At which corner did {name(it.seat)} start?", answers)
    if None in state.market and cards.count(BUBBLE, state.market) == STALE_WILDS - 1:
        kinds = sorted(cards.playing_kinds, key=lambda kind: kind != BUBBLE)[:MOST_ANSWERS]
        answers = tuple(Answer(kind.capitalize(), (moves.NameMarketCard(kind),)) for kind in kinds)
        yield Question("I cannot read one card in the market. What is it?", answers)
    if None not in state.grid or not state.begun:
        return
    for cell in sorted({cell for runner in state.runners if runner.corner for cell in runner.reachable}):
        if state.pattern(cell) is None and not state.occupied(cell):
            spare = dict.fromkeys(cards.kind(card) or "" for card in sorted(cards.patterns) if card not in state.grid)
            answers = tuple(Answer(kind, (moves.NamePattern(cell, kind),)) for kind in spare)[:MOST_ANSWERS]
            yield Question(f"I cannot read the pattern at {board.where(cell)}. Which is it?", answers)


def problems(draft: Draft) -> Iterator[str]:
    lattice, name = draft.memory.lattice, draft.rules.setup.name
    characters = survey.lying(draft, draft.cards.characters)
    if any(runner.character is None for runner in draft.state.runners):
        if lattice is None and (shape := survey.shape(draft)):
            lattice = shape.lattice
            if lattice is None:
                sides = sorted((shape.rows, shape.columns))
                yield f"The patterns lie {sides[0]} by {sides[1]}. Lay 16 of them 4 by 4, and put the rest away."
        waiting = Counter(survey.home_seat(draft, lattice, spot) for spot in characters)
        for seat, count in waiting.items():
            if seat and count > 1:
                yield f"{count} characters lie by {name(seat)}'s seat card. Keep one, and put the rest away."
    if lattice and not draft.state.begun:
        filled = {*survey.read_grid(draft, lattice), *(lattice.cell(spot.card.at) for spot in characters)}
        named = {cell for cell in board.CELLS if draft.state.grid and draft.state.pattern(cell)}
        for cell in sorted(set(board.CELLS) - filled - named):
            yield f"I see no pattern at {board.where(cell)} of the grid. Lay one there, with its sticker in view."
