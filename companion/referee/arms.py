"""Whose arm made a move: only a hint, since arms reach across neighbours and parents play for the youngest."""

import math

from companion.referee.fit import out_of_way
from companion.referee.moment import Moment
from companion.referee.sensor import HABITS, cost
from companion.referee.story import Story
from companion.referee.visits import Route
from vision.evidence import Point

REMEMBERED, EXPECTED = 12, 3
"""How many of a player's moves tell who helps with them, and how many more are taken to have had no help."""
USUAL = 0.1
"""An arm that makes a smaller share of a player's moves is a stranger's."""
ACROSS_MM = 90.0
"""How much further out of an arm's way a seat must be for the arm to be taken for that seat's e times less often."""


def reach(moment: Moment, story: Story, seat: int | None, route: Route, *, own: bool) -> bool:
    """Charge a story under construction for a player's move by these visits. Few help with another's `own` hand.

    False if the arm was neither the player's, nor one that often seems to be or helps. An arm that was not seen is
    as doubtful as the one that has just moved for that player.
    """
    visits = (opening.visit for opening in (route.pick, route.drop) if opening.visit)
    arms = {visit.by: visit.points[0] for visit in visits if visit.by}
    if not seat:
        return True
    before, arm, chances = story.arms.get(seat, ()), seat, {seat: moment.sensor.arm_right}
    just_now = before[-1] if before and story.last.seat == seat else seat
    if not arms:
        return just_now == seat
    if seat not in arms:
        least = HABITS.helped * HABITS.helped_with_hand**own
        chances = {
            other: max(least + _mistaken(moment, seat, other, at), before.count(other) / (len(before) + EXPECTED))
            for other, at in arms.items()
        }
        if just_now in chances:
            chances[just_now] = max(chances[just_now], moment.sensor.arm_again)
        arm = max(chances, key=chances.__getitem__)
        story.cost += max(cost(chances[arm] / moment.sensor.arm_right), 0.0)
    story.arms = {**story.arms, seat: (*before, arm)[-REMEMBERED:]}
    return chances[arm] >= USUAL


def _mistaken(moment: Moment, seat: int, other: int, at: Point) -> float:
    """The chance that a player's arm, on its way to a point, seems to come from another seat."""
    seats = moment.places.seats
    if seat not in seats or other not in seats:
        return 1 - moment.sensor.arm_right
    order = list(seats)
    next_to = (order.index(seat) - order.index(other)) % len(order) in (1, len(order) - 1)
    across = math.exp(-out_of_way(seats[seat].pose.at, seats[other].pose.at, at) / ACROSS_MM)
    return max(HABITS.arm_across * across, HABITS.arm_aside * next_to)
