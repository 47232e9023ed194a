import pytest

from companion.registry import all_games, find_game
from companion.simulator.evidence import make_up, unread_reposes
from companion.simulator.options import ROUGH, Mess, Options
from companion.simulator.play import play
from companion.simulator.timeline import Placement, position
from vision.evidence import Carried, Gap, Looked, Obscured, Rested, Seated, Unread, Vacated, square_at

JELLY = find_game("jelly")


def only(kind, clues):
    return [clue for clue in clues if isinstance(clue, kind)]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.short)
@pytest.mark.parametrize("drop", [0, 0.1])
def test_evidence_keeps_the_trackers_promises(game, drop):
    clues = make_up(play(game, Options(players=3, mess=ROUGH | {Mess.BLACKOUT})), drop, reorder=bool(drop))
    assert isinstance(clues[0], Seated)
    assert [clue.t for clue in clues] == sorted(clue.t for clue in clues)
    present, known = set(), set()
    for clue in clues:
        match clue:
            case Rested() | Unread():
                assert clue.track not in known
                present.add(clue.track)
                known.add(clue.track)
            case Obscured():
                assert clue.track in present
            case Vacated():
                present.remove(clue.track)
            case Looked():
                assert clue.tracks <= present


@pytest.mark.parametrize("mess", [frozenset(), frozenset({Mess.FAST, Mess.SLOPPY})])
def test_a_drawn_card_is_seen_soon_after_it_lands_and_never_before(mess):
    timeline = play(JELLY, Options(mess=mess))
    rests = only(Rested, make_up(timeline))
    for draw in (event for event in timeline.truth if event["event"] == "draw"):
        assert any(0 < rest.t - draw["t"] < 1 for rest in rests if rest.number == draw["card"])
    assert [rest.number for rest in rests if rest.t < 1] == [JELLY.back]


def test_a_cover_hides_a_squared_pile_but_not_a_fanned_one():
    def faces_in_view(mess):
        clues = make_up(play(JELLY, Options(turns=1, mess=frozenset(mess))))
        return sum(
            rest.number != JELLY.back and rest.track in only(Looked, clues)[-1].tracks for rest in only(Rested, clues)
        )

    assert faces_in_view([]) < faces_in_view([Mess.FANNED]) == 3


def test_about_one_sticker_in_ten_is_unread_and_most_of_those_cards_are_noticed():
    timeline = play(JELLY, Options(players=4, mess=frozenset({Mess.LONG, Mess.SLOPPY})))
    unread = unread_reposes(timeline, 0.1)
    assert len(unread) / len(timeline.reposes) == pytest.approx(0.1, abs=0.04)
    assert only(Unread, make_up(timeline)) == []
    faces = [repose for repose in unread if repose.face_up and repose.until - repose.since > 2]
    clues = make_up(timeline, 0.1)
    for repose in faces:
        meanwhile = [clue for clue in only(Rested | Carried, clues) if repose.since - 0.4 < clue.t < repose.until]
        assert repose.card.number not in [clue.number for clue in meanwhile]
    assert len(only(Unread, clues)) > len(faces) / 2 > 2


def test_a_look_tells_the_squares_under_heads_mugs_and_arms_and_outside_the_picture():
    timeline = play(JELLY, Options(players=3, turns=6, mess=frozenset({Mess.BODIES, Mess.CLUTTER, Mess.ELBOWS})))
    looks = only(Looked, make_up(timeline))

    def square(x, y):
        return square_at(Placement(x, y).seen_from(timeline.seats[1]).at)

    for look in looks[::5]:
        under = [position(it.keys, look.t) for it in (*timeline.people, *timeline.things, *timeline.arms)]
        assert {square(*at) for at in under if timeline.in_view(at, margin=60)} <= look.hidden
        assert square(timeline.view[0] / 2 + 30, 0) in look.hidden
    assert 0.02 < sum(square(0, 0) in look.hidden for look in looks) / len(looks) < 0.4


def test_reordering_changes_the_order_and_loses_nothing():
    timeline = play(JELLY, Options(mess=ROUGH))
    plain, shuffled = (
        [type(clue).__name__ for clue in make_up(timeline, reorder=on) if isinstance(clue, Rested | Vacated)]
        for on in (False, True)
    )
    assert plain != shuffled and sorted(plain) == sorted(shuffled)


def test_nothing_is_said_in_a_blackout_and_a_gap_follows():
    timeline = play(JELLY, Options(mess=frozenset({Mess.BLACKOUT})))
    start, end = timeline.blackout
    after = next(clue for clue in make_up(timeline) if clue.t > start + 0.2)
    assert isinstance(after, Gap) and (after.since, after.t) == pytest.approx((start, end), abs=0.2)
