import itertools
import math
from collections import Counter

import pytest
from click.testing import CliRunner

from companion.cli import companion
from companion.registry import all_games, find_game
from companion.simulator.options import FAMILY_TRAITS, Mess, Options, family
from companion.simulator.play import play
from markers.numbers import TURN_MARKER

JELLY, JINGLE = find_game("jelly"), find_game("jingle")
each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.short)


def jelly(*mess, **options):
    return play(JELLY, Options(**{"players": 3, "mess": frozenset(mess), **options}))


def jingle(*mess, **options):
    return play(JINGLE, Options(**{"players": 3, "turns": 24, "mess": frozenset(mess), **options}))


def events(timeline, *names):
    return [event for event in timeline.truth if event["event"] in names]


def lying(timeline, t):
    return [it for it in timeline.reposes if it.since <= t < it.until and it.card.back]


def landed(timeline, event):
    """The card that a move laid down."""
    return min(timeline.reposes, key=lambda it: abs(event["t"] - 0.2 - it.since) + 9 * (not it.face_up))


def is_covered(timeline, repose):
    pile = (it for it in lying(timeline, repose.since) if math.dist(it.place.at, repose.place.at) < 15)
    return any(it.level > repose.level and not it.face_up for it in pile)


def holds(timeline):
    return [flight for flight in timeline.flights if flight.places[0] == flight.places[1]]


def whose_hand(timeline, repose):
    return next(arm.seat for arm in timeline.arms for halt in arm.halts if halt.on_card and halt.t == repose.since)


@each_game
def test_a_family_has_five_traits_or_more_that_suit_the_game_and_each_is_in_a_fifth_of_them(game):
    families = [family(game.script.habits, seed) - {Mess.BRISK} for seed in range(100)]
    counts = Counter(itertools.chain(*families))
    assert min(map(len, families)) >= 5 and min(counts.values()) >= 20
    assert counts.keys() == {*FAMILY_TRAITS, *game.script.habits}


@each_game
@pytest.mark.parametrize("players", range(2, 7))
def test_with_every_habit_cards_are_in_one_place_at_a_time_and_nobody_fouls(game, players):
    mess = frozenset({*FAMILY_TRAITS, *game.script.habits, Mess.BRISK, Mess.SLOPPY, Mess.TWO_GAMES})
    timeline = play(game, Options(seed=players, players=players, mess=mess, turns=20))
    spans = {}
    for span in (*timeline.reposes, *timeline.flights):
        spans.setdefault(span.card, []).append((span.since, span.until))
    for one, later in itertools.chain(*(itertools.pairwise(sorted(each)) for each in spans.values())):
        assert one[0] <= one[1] <= later[0]
    for moving in (*timeline.arms, *timeline.people, *timeline.things):
        assert all(key.t <= later.t for key, later in itertools.pairwise(moving.keys))
    assert events(timeline, "foul") == []


def test_habits_change_how_jelly_looks_and_not_what_is_played():
    def moves(timeline):
        return Counter(str([item for item in it.items() if item[0] not in ("t", "card")]) for it in timeline.truth)

    assert moves(jelly(*JELLY.script.habits)) == moves(jelly())


def test_a_card_drawn_and_tucked_at_once_has_no_number_in_the_truth():
    timeline = jelly(Mess.TUCK)
    # One that completes a set soon shows, as its cover is turned.
    draws = [it for it in events(timeline, "draw") if it["t"] not in [made["t"] for made in events(timeline, "set")]]
    assert {(is_covered(timeline, landed(timeline, it)), "card" in it) for it in draws} == {
        (True, False),
        (False, True),
    }


def test_a_lifted_cover_goes_aside_and_comes_back_on_the_added_card():
    timeline = jelly(Mess.LIFT)
    journeys = [(legs[0].card, legs[0].places[0], legs[-1].places[1]) for legs in timeline.journeys()]
    lifts = [
        (aside, added, back)
        for aside, added, back in zip(journeys, journeys[1:], journeys[2:], strict=False)
        if aside[0] is back[0] and math.dist(aside[1].at, back[2].at) < 15
    ]
    assert len(lifts) >= 3
    for aside, added, _ in lifts:
        assert math.dist(aside[1].at, aside[2].at) > 60 and math.dist(added[2].at, aside[1].at) < 15


def test_a_peeked_card_leaves_the_picture_and_a_dithered_one_goes_back():
    peeking, dithering = jelly(Mess.PEEK, Mess.BODIES), jelly(Mess.DITHER)
    assert holds(peeking) and not any(peeking.in_view(held.places[0].at, margin=-44) for held in holds(peeking))
    dithers = [legs for legs in dithering.journeys() if len(legs) > 1]
    assert dithers and all(math.dist(legs[0].places[0].at, legs[-1].places[1].at) < 10 for legs in dithers)


def test_an_overlapping_draw_is_picked_up_after_the_cover_and_may_land_before_it():
    timeline = jelly(Mess.OVERLAP)
    pairs = itertools.pairwise(timeline.journeys())
    overlaps = [(cover, draw) for cover, draw in pairs if draw[0].since < cover[-1].until]
    assert overlaps and all(cover[0].since < draw[0].since for cover, draw in overlaps)
    steps = [event["event"] for event in events(timeline, "draw", "cover", "steal", "steal-cover")]
    assert ("draw", "cover") in itertools.pairwise(steps)


def test_others_move_cards_for_the_youngest_and_for_thieves():
    timeline = jelly(Mess.HELPED)

    def helped(name):
        moves = events(timeline, name)
        return [it for it in moves if whose_hand(timeline, landed(timeline, it)) != it["seat"]]

    assert {draw["seat"] for draw in helped("draw")} == {1}
    assert helped("steal") and all(whose_hand(timeline, landed(timeline, it)) == it["from"] for it in helped("steal"))


@pytest.mark.parametrize("habit", [Mess.FUMBLE, Mess.TIDY], ids=str)
def test_fumbling_and_tidying_move_cards_more_often(habit):
    assert len(jelly(habit).journeys()) >= len(jelly().journeys()) + 5


def test_shelved_sets_leave_the_picture_or_lie_on_one_another():
    def places(timeline):
        return len({(round(it.place.x / 60), round(it.place.y / 60)) for it in lying(timeline, timeline.duration)})

    games = [(jelly(seed=seed), jelly(Mess.SHELVE, seed=seed)) for seed in range(4)]
    fewer = {len(lying(shelved, shelved.duration)) < len(lying(plain, plain.duration)) for plain, shelved in games}
    assert True in fewer and sum(places(plain) - places(shelved) for plain, shelved in games) > 4


@each_game
def test_an_unpacked_game_begins_with_faces_all_over_and_ends_in_one_heap(game):
    timeline = play(game, Options(turns=4, mess=frozenset({Mess.UNPACK})))
    assert sum(it.face_up for it in lying(timeline, 0)) >= 6 and timeline.truth[1]["t"] > 8
    heap = lying(timeline, timeline.duration)
    assert max(math.dist(it.place.at, heap[0].place.at) for it in heap) < 90


def test_a_thick_draw_pile_is_high_and_looks_larger():
    timeline = jelly(Mess.THICK)
    top = max(lying(timeline, 0), key=lambda it: it.level)
    assert top.height == pytest.approx(40, abs=1) and timeline.nearness(top) > 1.03


def test_one_worn_face_in_five_is_never_named():
    timeline = jelly(Mess.WORN)
    worn = {it.card.number for it in timeline.reposes if not it.card.face.readable}
    assert len(worn) == 16 and worn.isdisjoint(event.get("card") for event in timeline.truth)


def test_with_no_marker_the_fouls_that_end_a_turn_are_still_true():
    timeline = jingle(Mess.NO_MARKER, fouls=("swap-no-plug", "hand-limit"))
    assert TURN_MARKER not in {it.card.number for it in timeline.reposes}
    assert {foul["rule"] for foul in events(timeline, "foul")} == {"swap-no-plug", "hand-limit"}


def test_hands_lie_face_down_near_their_owners():
    timeline = jingle(Mess.HAND_DOWN)
    for seat in timeline.seats.values():
        assert any(not it.face_up and math.dist(it.place.at, seat.at) < 230 for it in timeline.reposes)


def test_flashed_cards_mostly_lie_nowhere_but_on_the_discards():
    def laid_out(timeline):
        return sum(it.face_up and abs(it.place.y) > 200 and it.until < math.inf for it in timeline.reposes)

    assert laid_out(jingle()) - laid_out(jingle(Mess.FLASH)) >= 10


def test_a_late_refill_follows_both_takes():
    def both_before_a_refill(timeline):
        dealt = [it.since for it in timeline.reposes if it.face_up]
        pairs = [
            (one, other) for one, other in itertools.pairwise(events(timeline, "take")) if one["seat"] == other["seat"]
        ]
        return sum(not any(one["t"] < t < other["t"] for t in dealt) for one, other in pairs)

    assert both_before_a_refill(jingle()) == 0 < both_before_a_refill(jingle(Mess.LATE_REFILL))


def test_simulate_says_which_family_it_drew(tmp_path):
    flags = "--family --seed 1 --turns 1 --height 720 --fps 5"
    result = CliRunner().invoke(companion, ["simulate", "jelly", "-o", str(tmp_path / "game.mp4"), *flags.split()])
    assert result.exit_code == 0 and all(mess in result.stdout for mess in family(JELLY.script.habits, 1))
