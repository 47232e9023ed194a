"""Stories that begin from the table as it lies: at first sight, after a gap or a correction, or when none fits."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.contracts.rulebook import Rules
from companion.contracts.table import Adoption, Found, Heap, Piece, TableModel, Zone
from companion.referee.calls import Layout
from companion.referee.carries import LATEST_S
from companion.referee.fit import Fit
from companion.referee.history import History
from companion.referee.places import LATELY_S, Places
from companion.referee.sensor import cost
from companion.referee.sights import Place
from companion.referee.story import BYSTANDER, Deed, Story
from companion.referee.transit import Loose
from vision.evidence import Point

CLEARED_SHARE = 0.66
"""Of a game's cards, the share that must have left the table for it to be over."""
HANDFUL = 3
"""Fewer cards than this may all be mislaid at once."""


def find(places: Places, story: Story) -> dict[Place, Found]:
    """What lies where, from the middle of the table outwards."""
    kinds, found = story.history.model.faces, {}
    for place in sorted(places.all, key=lambda place: places.from_middle(place.pose.at)):
        # What has long been under an elbow may have gone, and only counts where the game has cards.
        known = any(piece.zone != BYSTANDER for piece in story.at(place))
        labels = (label for label in place.labels if known or label.seen > places.t - LATELY_S)
        faces = tuple(label.number for label in labels if label.number and label.number in kinds)
        back = any(label.face_down for label in place.labels)
        unread = not back and any(label.number is None for label in place.labels)
        was = tuple(dict.fromkeys(piece.zone for piece in story.heaps.get(place, ()) if piece.zone != BYSTANDER))
        if faces or back or unread or (was and not (place.bare or place.labels)):
            seat = places.nearest_seat(place.pose.at)
            at, angle = place.pose.at, place.pose.angle
            kept = any(piece.number in faces for piece in story.heaps.get(place, ()))
            turn = _turn(places)
            seen = complex(*at) / turn, angle - math.degrees(cmath.phase(turn)), places.from_seat(at)
            found[place] = Found(seat, faces, back, unread, places.sideways(angle, seat), was, kept, *seen)
    return found


def first_sight(
    places: Places, rules: Rules[Any], model: TableModel[Any], story: Story | None = None
) -> list[Adoption]:
    """The games that the table would show to someone who knew nothing of its moves."""
    start = History(rules, model, rules.start())
    found = list(find(places, story or Story(start, {})).values())
    return list(model.adopt(start.state, found))


def is_cleared(places: Places, story: Story) -> bool:
    """Whether most of a story's cards lie neither where it has them, nor in a hand."""
    if story.adrift is None and sum(len(one.pieces) for one in story.loose) < HANDFUL:
        return False
    history, found = story.history, find(places, story)
    holdings = history.model.holdings(history.state).items()
    in_play = {zone: len(heap) for zone, heap in holdings if not (zone.endless or history.is_spent(zone))}
    heaps = [story.at(place) for place, one in found.items() if one.kept or not one.faces]
    heaps += [one.pieces for one in story.loose if one.pick and one.pick.until > places.t - LATEST_S]
    gone = sum(in_play.values()) - sum(piece.zone in in_play for heap in heaps for piece in heap)
    over = history.is_won and story.adrift is not None
    return over or gone >= max(CLEARED_SHARE * sum(in_play.values()), HANDFUL)


def adopted(places: Places, fit: Fit, adrift: Story) -> Iterator[Story]:
    """The games that the table shows, each at a cost that grows with how little it looks like one."""
    found = find(places, adrift)
    order = list(found)
    for adoption in adrift.history.model.adopt(adrift.history.state, list(found.values())):
        if history := adrift.history.after(adoption.moves):
            homes = {zone: order[index] for zone, index in adoption.homes.items()}
            price = adrift.cost + adrift.resuming + cost(adoption.prior)
            story = Story(adrift.history, {}, price, deeds=adrift.deeds, arms=adrift.arms)
            story.advance(history, Deed(places.t - 1, places.t))
            story.notes = adoption.notes
            story.sites = {name: [_point(at * _turn(places)) for at in site] for name, site in adoption.sites.items()}
            arrange(story, places, homes, adoption.waiting)
            for zone, place in homes.items():
                if zone.seat and not zone.spread and zone not in found[place].was:
                    story.cost += fit.askew(place, zone.seat) + fit.territory(zone.seat, place.pose.at)
            # A card is only supposed to lie there, as in a market that is half dealt. A fixed site has its card.
            for place in (place for place, heap in story.heaps.items() if not (place in found or heap[0].zone.fixed)):
                story.changed(place)
                places.watch(place)
            yield story


def anchored(places: Places, history: History, layout: Layout, sites: Mapping[str, Sequence[Point]]) -> Story:
    """A story for a state that people arrived at: each zone lies where its faces show, or else where it lay."""
    homes = {}
    shown = {label.number: place for place in places.all for label in place.labels if label.number}
    for zone, pieces in history.model.holdings(history.state).items():
        seen = [shown[piece.number] for piece in pieces if piece.up and piece.number in shown]
        if zone.name in layout and (place := places.at(layout[zone.name])) and not place.bare:
            covered = not all(piece.up for piece in pieces[-1:])
            seen = [place] if covered or place in seen or not seen else seen
        if seen:
            homes[zone] = seen[-1]
    story = Story(history, {}, sites=sites)
    arrange(story, places, homes, {})
    return story


def arrange(story: Story, places: Places, homes: Mapping[Zone, Place], waiting: Mapping[int, Zone]) -> None:
    """Lay out the cards of a new story's state. What shows besides has no part in the game."""
    heaps: dict[Place, Heap] = {}
    shown = {label.number: place for place in places.all for label in place.labels if label.number}
    holdings = story.history.model.holdings(story.history.state)
    # What shows lies on top, except at a fixed site, where cards stand on its own and may leave that in view.
    on_top = {zone for zone, pieces in holdings.items() if not zone.fixed and any(p.number in shown for p in pieces)}
    for zone, pieces in sorted(holdings.items(), key=lambda held: held[0] in on_top):
        unplaced: Heap = ()
        for piece in sorted(pieces, key=lambda piece: (not piece.up, piece.number in shown)):
            spots = [places.somewhere(at) for at in story.sites.get(zone.site or "", ()) if not zone.beside]
            taken = {*heaps, *(shown.get(other.number or 0) for other in pieces)} if zone.spread else ()
            spot = next((spot for spot in reversed(spots) if spot not in taken), None)
            if place := (piece.up and shown.get(piece.number or 0)) or spot or homes.get(zone):
                heaps[place] = (*heaps.get(place, ()), piece)
            elif not zone.fleeting:
                unplaced += (piece,)
        story.loose += (Loose(unplaced),) * bool(unplaced and not (zone.endless and story.history.is_spent(zone)))
    kinds = story.history.model.faces
    for place in places.all:
        heap = heaps.get(place, ())
        for label in place.labels:
            mistaken = label.number is None and heap and heap[-1].number is None  # An unread face may look like a back.
            if label.face_down and all(piece.up for piece in heap) and not mistaken:
                heap += (Piece(BYSTANDER),)
            elif heap and label.seen <= places.t - LATELY_S:  # It has gone, or lies beneath what the game has there.
                if heap[-1].up and heap[-1].number is None:
                    story.changed(place)  # If it shows again, that names the card.
            elif label.number in kinds and all(piece.number != label.number for piece in heap):
                heap += (Piece(waiting.get(label.number or 0) or _open_pile(heap) or BYSTANDER, label.number, True),)
        if heap:
            heaps[place] = heap
    story.heaps = heaps


def layout(story: Story) -> Layout:
    return {heap[0].zone.name: place.pose.at for place, heap in story.heaps.items() if heap[0].zone != BYSTANDER}


def _open_pile(heap: Heap) -> Zone | None:
    """The zone of a face-up pile of which the game does not say what is on top, so that any face may be."""
    zone = heap[-1].zone if heap else BYSTANDER
    return zone if zone.heaped and heap[-1] == Piece(zone, None, True) else None


def _turn(places: Places) -> complex:
    """How the lowest seat is turned."""
    return cmath.rect(1, math.radians(places.seats[min(places.seats)].pose.angle))


def _point(at: complex) -> Point:
    return Point(at.real, at.imag)
