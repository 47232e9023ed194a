"""What the referee believes of the camera and of hands. Every cost in a story is minus the logarithm of such a chance.

`python -m tests.benchmarks.evidence` counts the camera's from filmed games. Clues of one hand are not independent, so
some are set weaker than they count. `python -m tests.benchmarks.fitting` tells by how much.
"""

import math
from dataclasses import dataclass


def cost(probability: float) -> float:
    return -math.log(probability) if probability > 0 else math.inf


@dataclass(frozen=True, slots=True)
class Sensor:
    """How the tracker errs."""

    visit_seen: float = 0.88
    """A hand that takes or lays a card is reported there."""
    visit_idle: float = 0.05
    """A visit is reported at a given pile, within a move's time, though no card came or went."""
    hand_hides: float = 0.94
    """A hand that takes or lays a card hides the sticker there for a look at least."""
    stir_seen: float = 0.6
    """A pile that shows the same sticker after a card came or went is reported as stirred, or rests anew."""
    stir_idle: float = 0.14
    """The same after a visit in which no card came or went."""
    stir_stray: float = 0.025
    """The same within a move's time in which no visit was reported there either."""
    unread_stir_seen: float = 0.3
    """The first of those for a card that shows no sticker, whose outline tells less well how it lies."""
    bared_seen: float = 0.9
    """The table is reported to show where the last card of a pile has gone."""
    sticker_unread: float = 0.08
    """A card lies on top in plain view, and its sticker is not read."""
    unread_noticed: float = 0.78
    """Such a card is reported as unread."""
    lone_noticed: float = 0.93
    """The same of one that lies by itself, so that all its edges show against the table."""
    read_late: float = 0.1
    """Its sticker is read after all, though nobody has touched it."""
    card_imagined: float = 0.0015
    """An unread card is reported where there is none, or where one shows its sticker."""
    sticker_lost: float = 0.008
    """A sticker that is only hidden is reported as gone."""
    misread: float = 0.00003
    """A sticker, or bare table, is reported at a place that does not show it."""
    flight_read: float = 0.2
    """A face that is carried is read on its way."""
    flight_idle: float = 0.03
    """A face is reported as carried though it went nowhere."""
    flight_imagined: float = 0.003
    """The same of a face that is nowhere on the table."""
    arm_right: float = 0.85
    """A visit's seat is that of the player who makes the move."""
    arm_again: float = 0.5
    """An arm that seemed another player's does so in its next move too, since it comes the same way."""
    hand_kept: float = 0.9
    """The two visits of one move are reported with the same hand."""
    hand_shared: float = 0.4
    """So are two visits within a move's time that have nothing to do with each other."""
    side_right: float = 0.97
    """An unread card's look tells rightly whether it is face down."""
    look_imagined: float = 0.2
    """A back, or what is no card, that is taken for an unread face also resembles one that was read."""
    look_right: float = 0.8
    """An unread face is of the kind that it resembles most. Kept low, so that a look never proves a foul alone."""

    def flight(self, *, lay: bool) -> float:
        """What a story is paid back for accounting for a face read in flight, which `lay` on the table or did not."""
        return cost(self.flight_read / (self.flight_idle if lay else self.flight_imagined))


@dataclass(frozen=True, slots=True)
class Habits:
    """What hands do at any game's table that is no move. Each is a chance for one card handled."""

    tidy: float = 0.05
    """A whole pile goes to another place."""
    lay_aside: float = 0.04
    """A cover is laid beside its pile for a while."""
    lift: float = 0.4
    """It is, when a card is to be added."""
    part_from: float = 0.002
    """A face is laid beside its pile, or a card beside the draw pile."""
    hover: float = 0.0007
    """A card that goes nowhere is held so still that it seems to lie there."""
    bring_home: float = 0.5
    """A card that was away from its pile goes back."""
    dither: float = 0.06
    """One is picked up, and put back where it was."""
    meddle: float = 0.2
    """One is picked up for nothing by another player, against its owner doing so."""
    tuck: float = 0.5
    """A card for a covered pile goes straight under the cover."""
    over_cover: float = 0.01
    """It is laid on top of the cover."""
    from_beneath: float = 0.1
    """A card that is not the top one of its side is taken."""
    fumble: float = 0.025
    """A card lies somewhere on its way for a moment."""
    fanned: float = 0.05
    """A card on a pile leaves the sticker beneath it in view."""
    shelve: float = 0.22
    """A pile that is out of play goes on another such, or out of the picture."""
    mix: float = 0.001
    """A card is laid on a pile to which it does not belong."""
    left_astray: float = 0.02
    """One that was laid for nothing on the fixed site of another, or far from its own, is left there."""
    left_apart: float = 0.005
    """A face is laid beside its pile, and left there."""
    askew: float = 0.0001
    """A pile that is moved ends up sideways for no reason."""
    knocked: float = 0.05
    """The same of one that stays in its place."""
    out_of_sight: float = 0.03
    """A card is laid where it stays hidden, or unnoticed, for long."""
    stays_unseen: float = 0.15
    """A card does not show either that is laid on a pile which has never shown."""
    hidden_place: float = 0.08
    """A new pile is begun just where something hides the table."""
    hidden_site: float = 0.015
    """The same of one that all players use."""
    passes_over: float = 0.2
    """A card that is read in flight is just then over a given place where it was not taken or laid."""
    screened: float = 0.4
    """A head or an elbow that hides a place hides the hand that goes there too."""
    stays_hidden: float = 0.3
    """A place that a hand has changed is still hidden a moment later."""
    unlooked: float = 0.25
    """A place changes again before it has shown."""
    traceless: float = 0.35
    """A move changes the look of neither pile, and its card is not read on the way, against one that shows."""
    out_of_order: float = 0.1
    """A card is picked up before that of the move before."""
    helped_with_hand: float = 0.5
    """Help with a hidden hand, against that with cards on the table."""
    helped: float = 0.04
    """A given other arm makes the move of a player who has never needed it."""
    visit_idle_far: float = 0.035
    """A hand stops for nothing at a given pile far from every seat, within a move's time."""
    arm_across: float = 0.35
    """An arm that reaches straight across another player's seat seems to be theirs."""
    arm_aside: float = 0.025
    """One seems to be a given neighbour's wherever it goes, as when its player leans that way."""
    just_there: float = 0.05
    """Something that passes for a card lies just where the game has a spot for one."""
    at_once: float = 0.5
    """A card that is spread out, or gathered up, goes with the one before."""
    allowed: float = 0.1
    """A rule is broken that this family does not mind."""
    torn: float = 0.05
    """A face has no sticker that could be read, wherever it lies."""
    shown_in_error: float = 0.4
    """An unread card that has shown on its pile was never there, against one that has not."""
    doubled: float = 0.0001
    """A card bears another's number."""
    stray_undo: float = 0.1
    """A move is taken back from the keyboard, and its card stays."""
    leave_off: float = 0.00003
    """Play breaks off, or goes on in a way that no story follows."""
    give_up: float = 0.005
    """The cards are packed up after play has stood still, though nobody has won."""
    give_up_dry: float = 0.1
    """The same, once the draw pile has run out for good."""
    pack_up: float = 0.3
    """The same, once somebody has won."""
    stop_in_turn: float = 0.05
    """Players who leave a game unfinished do so with a turn half played, and not between two."""
    long_think: float = 0.1
    """Play stands still for long though nobody has won."""
    wait_for_picture: float = 0.05
    """So little is played in a long gap that the moves can be told afterwards."""
    rummage: float = 0.01
    """A card turns up just where it does, on a table where no game is being followed."""
    sweep: float = 0.2
    """The same, on top of the one before."""


SENSOR = Sensor()
HABITS = Habits()
