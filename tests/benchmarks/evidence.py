"""How good the tracker's evidence is by itself: `python -m tests.benchmarks.evidence --help`."""

from dataclasses import fields

import click

from companion.referee.sensor import SENSOR
from companion.simulator.errors import AT_A_TENTH
from tests.benchmarks.audit import Tally, audit
from tests.benchmarks.choosing import choosing_games
from tests.benchmarks.tables import percentile, print_table, share

KINDS = ("Reached", "Rested", "Unread", "Vacated", "Bared", "Stirred", "Carried", "hidden")
SAME_AS = {
    "unread": "sticker_unread",
    "unread_unsaid": "Unread missed",
    "hidden_vacates": "sticker_lost",
    "vacate_late": "Vacated missed",
    "hiding_missed": "hidden missed",
    "hiding_lingers": "hidden false",
    "bared_lost": "Bared missed",
    "bared_false": "Bared false",
    "stirred_lost": "Stirred missed",
    "carried_lost": "Carried missed",
    "visit_lost": "Reached missed",
    "visit_false": "Reached false",
}
OPPOSITE_OF = {
    "visit_seen": "Reached missed",
    "visit_lost_under_head": "visit_seen_hidden",
    "bared_seen": "Bared missed",
    "unread_noticed": "Unread missed",
    "flight_read": "Carried missed",
    "look_wrong": "look_right",
    "side_wrong": "side_right",
    "hand_split": "hand_kept",
    "by_wrong": "arm_right",
}
"""With `SAME_AS`, the count for each named probability that has none under its own name."""


def counted(tally, name):
    """How often it happened, and how often it could have."""
    key = OPPOSITE_OF.get(name) or SAME_AS.get(name, name)
    hits, chances = round(tally.hits[key]), tally.chances[key]
    return chances - hits if name in OPPOSITE_OF else hits, chances


def print_beside(tally, heading, probabilities):
    names = [field.name for field in fields(probabilities) if not field.name.endswith(("_s", "_mm"))]
    print()
    print_table(
        {
            name: {"counted": share(*counted(tally, name)), heading: f"{getattr(probabilities, name):.2%}"}
            for name in names
        }
    )


def print_kinds(tally):
    def row(kind):
        shares = {what: share(*counted(tally, f"{kind} {what}")) for what in ("missed", "false")}
        sizes = {what: tally.sizes[f"{kind} {what}"] for what in ("delay s", "error mm")}
        return shares | {
            f"{what}: median, 95%": f"{percentile(it, 50)} {percentile(it, 95)}" for what, it in sizes.items()
        }

    print_table({kind: row(kind) for kind in KINDS})


@click.command(help="Track seeded games and compare the evidence with what was on the table.")
@choosing_games(through="frames")
@click.option("-v", "--verbose", count=True, help="Give each game's visits; twice, every miss and false report.")
def main(games, method, verbose):
    tally, looks, filming_s, tracking_s, stale = Tally(), 0, 0.0, 0.0, 0
    for game, options in games:
        watched, before = method.watch(game, options), (tally.hits.copy(), tally.chances.copy())
        audit(watched.timeline, [clue for moment in watched.moments for clue in moment], tally)
        looks, stale = looks + watched.looks, stale + watched.stale
        filming_s, tracking_s = filming_s + watched.filming_s, tracking_s + watched.tracking_s
        if verbose:
            own = Tally(tally.hits - before[0], tally.chances - before[1])
            shares = (
                f"{name} {share(*counted(own, name))}" for name in ("Reached missed", "Reached false", "Rested missed")
            )
            print(f"seed {options.seed}: {game.short}, {options.players} players, {' '.join(sorted(options.mess))}")
            print(f"    {', '.join(shares)}", flush=True)
        for t, name, at in sorted(tally.faults) if verbose > 1 else ():
            print(f"    {t:7.2f} s  {name} at {at.x:.0f}, {at.y:.0f} mm from the middle")
    print(f"Method: {method}" + f"; STALE evidence in {stale} games" * bool(stale))
    print_kinds(tally)
    print_beside(tally, "assumed", SENSOR)
    print_beside(tally, "made up at --drop 0.1", AT_A_TENTH)
    if looks:
        filming, tracking = (1000 * seconds / looks for seconds in (filming_s, tracking_s))
        print(f"\nProcessor time a look: filming {filming:.1f} ms, tracking {tracking:.1f} ms")


if __name__ == "__main__":
    main()
