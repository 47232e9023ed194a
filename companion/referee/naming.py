"""A face is read that a story has no card for: it may be one of the story's unread cards, or one that it overlooked."""

from collections.abc import Iterator
from itertools import takewhile

from companion.contracts.table import Offer, Zone
from companion.referee import carries
from companion.referee.fit import Fit
from companion.referee.history import History
from companion.referee.moment import Moment
from companion.referee.sensor import cost
from companion.referee.sights import Place
from companion.referee.story import BYSTANDER, Deed, Story
from companion.referee.transit import Loose
from companion.referee.visits import SAME_VISIT_MM


def shown(moment: Moment, story: Story, number: int, place: Place) -> Iterator[Story]:
    """It lies at a place. The card that gets its name may yet have to be carried there."""
    if not any(piece.number == number and piece.zone != BYSTANDER for piece in story.pieces):
        yield from filter(None, (_named(moment, story, source, number, place) for source, _ in story.sources))


def in_flight(moment: Moment, story: Story) -> Iterator[Story]:
    """A sticker that shone where it lay is often read as its card is picked up."""
    for number in moment.turned_up(story):
        reads = moment.reads(story, number)
        for source, heap in story.sources:
            near = source.pick if isinstance(source, Loose) else source.distance(reads[0].at) < SAME_VISIT_MM
            if near and heap[-1].up and (named := _named(moment, story, source, number, None)):
                origin = source.origin if isinstance(source, Loose) else source
                look = (
                    0.0
                    if heap[-1].zone.kind
                    else moment.fit.resemblance(heap[-1]._replace(number=number), origin.unread if origin else None)
                )
                yield named.spend(look)


def hangs_on_a_look(fit: Fit, story: Story, history: History, since: float) -> bool:
    """Whether a move is a foul if a face that has gone unread since then is what it looks like."""
    before, move = history.before, history.move
    for source, heap in story.sources:
        place, top = source.origin if isinstance(source, Loose) else source, heap[-1]
        label = place.unread if place and top.is_unread_in(top.zone) else None
        if before and move and label and label.since > since and (kind := fit.look(label)):
            unseen = fit.numbers(kind).difference(piece.number for piece in story.pieces)
            offer = history.model.naming(before.state, story.notes, top.zone, min(unseen)) if unseen else None
            if offer and (named := before.after((*offer.moves, move))) and named.fouls > history.fouls:
                return True
    return False


def _named(moment: Moment, story: Story, source: Place | Loose, number: int, place: Place | None) -> Story | None:
    history, heap = story.history, story.at(source)
    unread = [index for index, piece in enumerate(heap) if piece.up and piece.number is None]
    at = unread[-1] if unread else len(heap)
    zone = heap[at if unread else -1].zone
    if not (unread or (source is place and zone.kind == moment.kinds[number] and _is_all_read(story, zone))):
        return None
    offer = history.model.naming(history.state, story.notes, zone, number)
    if offer is None or (after := history.after(offer.moves)) is None:
        return None
    if (restated := _restated(history, moment.told, offer)) and restated.cards == after.cards:
        after = restated
    readable = 1 - moment.fit.torn(heap[at]) if unread else 1.0
    named = story.spend(cost(offer.prior * readable))
    if reads := moment.reads(story, number):
        ends = source.origin if isinstance(source, Loose) else source, place
        refund = moment.sensor.flight(lay=reads[0].lay) + moment.near(reads, ends)
        named = named.spend(refund, (flight.key for flight in reads))
    if offer.renames.get(zone, zone) == offer.lands.zone:
        beneath, above = heap[:at], heap[at + 1 :]
        if place and unread and not heap[at].unread_at:  # How deep it lay was only a guess.
            over = tuple(takewhile(lambda piece: piece.up and piece.zone == zone, above))
            beneath, above = (*beneath, *over), above[len(over) :]
        named.leave(source, (*beneath, offer.lands, *above))
        if isinstance(source, Place) and offer.lands.zone != zone and offer.lands.zone in story.homes:
            named.cost += cost(offer.apart)
    elif place and any(piece.zone == offer.lands.zone for piece in story.at(place)):
        named.leave(source, (*heap[:at], *heap[at + 1 :]))
        lying = named.at(place)
        shown = lying[-1].number in place.shows.faces  # It has lain here all along, so beneath what was in view.
        named.lay(place, (*lying[:-1], offer.lands, lying[-1]) if shown else carries.stacked(lying, (offer.lands,)))
    else:
        return None
    named.rename(offer.renames)
    named.retell(after, Deed(story.last_picked, moment.now))
    named.last, named.notes = story.last, offer.notes
    return named


def _is_all_read(story: Story, zone: Zone) -> bool:
    """Only then is a new face one that was overlooked. Else it is the zone's unread card, wherever that is."""
    return not any(piece.is_unread_in(zone) for piece in story.pieces)


def _restated(history: History, told: History, naming: Offer) -> History | None:
    """The moves that are yet to be told, with the card's name in them from the start."""
    start = history.shared(told)
    made = [(one.before.state, one.move) for one in history.since(start.length) if one.before and one.move]
    moves = history.model.restate(made, naming) if naming.moves else None
    return start.after(moves) if moves else None
