"""A card that is held still looks laid, and may yet go on to another of its player's choices."""

from collections.abc import Iterable

from companion.referee.carries import FUMBLE_S, NEVER_HELD, Fate
from companion.referee.grips import Grip
from companion.referee.moment import Moment
from companion.referee.sensor import HABITS, cost
from companion.referee.sights import Place
from companion.referee.story import Story
from companion.referee.transit import FUMBLE_COST_PER_S, Fumble, Loose
from companion.referee.visits import SHOW_S, Opening

REGRIP_S = 4.5
"""A card that goes on within this time may never have been let go."""


def note(
    moment: Moment, story: Story, grip: Grip, fate: Fate, fates: Iterable[Fate], place: Place, fumble: Fumble | None
) -> None:
    """Change a story under construction, whose last carry has ended at a place with one of these fates."""
    offer, (move, choices) = fate.offer, (grip.held.move, grip.held.choices) if grip.held else (None, ())
    if story.made and offer and grip.single and offer.moves == (story.history.move,) and offer.notes is None:
        most = fate.cost + fate.foul
        as_likely = (one.offer._replace(prior=1.0) for one in fates if one.offer and one.cost + one.foul <= most)
        move = story.made
        choices = tuple(one for one in as_likely if len(one.moves) == 1 and one.seat == offer.seat and not one.renames)
    if len(choices) > 1:
        fumble = fumble or Fumble(place, moment.now, 0.0)
        fumble = fumble._replace(choices=choices, piece=fate.pieces[-1], laid=story.last.happened)
    if fumble:
        story.settle([one for one in story.fumbles if one.owed(moment.now) == one.most], moment.now)
        story.fumbles += (fumble._replace(move=move),)


def still_held(moment: Moment, story: Story) -> Story | None:
    """The story in which the card that was laid last was never let go, so that where its move ends is open again."""
    paused, now = story.fumble, moment.now
    if not (paused and paused.choices and now < paused.since + REGRIP_S) or moment.places.in_view(paused.place):
        return None
    heap = story.at(paused.place)
    if heap[-1:] != (paused.piece,):
        return None
    left = moment.places.hiding.attended(paused.place.pose.at, paused.laid, now)
    lingered = left > paused.laid + SHOW_S
    held = story.spend(0.0 if lingered or paused.most else cost(HABITS.fumble) + _overstay(moment, paused))
    held.lay(paused.place, heap[:-1])
    held.picked_up(paused.place, left)
    held.checked(paused.place)  # No move has ended there after all.
    held.changed(paused.place)
    pick = Opening(0.0, paused.laid, left if lingered else now)
    apart = next((one.apart for one in paused.choices if one.lands.zone == heap[-1].zone), 1.0)
    held.loose += (Loose(heap[-1:], pick, 0.0, NEVER_HELD, paused.place, paused.move, paused.choices, apart),)
    return held


def _overstay(moment: Moment, paused: Fumble) -> float:
    """The cost of a card having lain in plain view for so long, if it was only on its way."""
    return max(moment.places.exposed(paused.place, paused.laid) - FUMBLE_S, 0.0) * FUMBLE_COST_PER_S
