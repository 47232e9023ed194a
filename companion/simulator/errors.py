"""How wrong made-up evidence is. Each is a chance, unless its name has a unit."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class ErrorRates:
    """The defaults are those of a tracker that misses nothing."""

    unread: float = 0.0
    """A sticker is not read, in flight or for as long as it lies there."""
    unread_unsaid: float = 0.0
    """Nothing at all is said of a card whose sticker is not read."""
    card_imagined: float = 0.0
    """An unread card is told of on the bare table, for each card that comes to lie."""
    side_untold: float = 0.0
    """It is not told whether such a card lies face down."""
    side_wrong: float = 0.0
    look_untold: float = 0.0
    look_wrong: float = 0.0
    rest_late: float = 0.0
    rest_late_s: float = 0.0
    """At most."""
    held_rests: float = 0.0
    """A card that is held still in view is taken to lie there."""
    hidden_vacates: float = 0.0
    """A sticker that is only hidden is taken for gone, and rests again."""
    vacate_late: float = 0.0
    vacate_late_s: float = 0.0
    """At most."""
    hiding_missed: float = 0.0
    """The squares under an arm, a head or a thing are not told as hidden, for as long as it keeps still."""
    hiding_lingers: float = 0.0
    """They are still told as hidden for a moment after it has moved on."""
    bared_lost: float = 0.0
    bared_false: float = 0.0
    """The table is said to show where a card still lies."""
    stirred_lost: float = 0.0
    stirred_false: float = 0.0
    carried_lost: float = 0.0
    flight_idle: float = 0.0
    """The share of the faces told as carried that lay still."""
    visit_lost: float = 0.0
    visit_lost_under_head: float = 0.0
    visit_false: float = 0.0
    """The share of the visits told at which no hand halted."""
    visit_off_mm: float = 14.0
    """Standard deviation along each axis."""
    visit_late_s: float = 0.0
    """At most, beyond the usual delay."""
    hand_split: float = 0.0
    """An arm is taken for a new one between two visits."""
    by_untold: float = 0.2
    by_wrong: float = 0.0


AT_A_TENTH = ErrorRates(
    unread=0.1,
    unread_unsaid=0.12,
    card_imagined=0.002,
    side_untold=0.1,
    side_wrong=0.02,
    look_untold=0.2,
    look_wrong=0.15,
    rest_late=0.04,
    rest_late_s=1.5,
    held_rests=0.3,
    hidden_vacates=0.005,
    vacate_late=0.04,
    vacate_late_s=5.0,
    hiding_missed=0.28,
    hiding_lingers=0.3,
    bared_lost=0.1,
    bared_false=0.002,
    stirred_lost=0.3,
    stirred_false=0.12,
    carried_lost=0.9,
    flight_idle=0.04,
    visit_lost=0.1,
    visit_lost_under_head=0.67,
    visit_false=0.125,
    visit_off_mm=19.0,
    visit_late_s=0.3,
    hand_split=0.1,
    by_untold=0.05,
    by_wrong=0.05,
)
"""No kinder than the tracker on filmed family games, as `python -m tests.benchmarks.evidence` counts it."""


def error_rates(drop: float) -> ErrorRates:
    """Every error grows in step with `drop`, from none at 0 through `AT_A_TENTH` at 0.1."""

    def grown(name: str) -> float:
        none, tenth = getattr(ErrorRates, name), getattr(AT_A_TENTH, name)
        rate: float = none + (tenth - none) * drop / 0.1
        return rate if name.endswith(("_s", "_mm")) else min(rate, 1.0)

    return ErrorRates(**{field.name: grown(field.name) for field in fields(ErrorRates)})
