import math

import pytest

from basics.errors import InputError
from companion.contracts.rulebook import Setup
from companion.registry import all_games, find_game
from companion.simulator.options import ROUGH, Mess, Options
from companion.simulator.play import play
from companion.simulator.stage import TableStage
from companion.simulator.timeline import Placement

JELLY = find_game("jelly")
each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.short)


def new_stage(players=2):
    return TableStage(Setup(JELLY.box.builtin, tuple(range(1, players + 1))), JELLY.back, Options(players=players))


def messy(*mess, **options):
    return play(JELLY, Options(mess=frozenset(mess), **options))


def test_a_place_seen_from_another_leads_back_to_it():
    one, other = Placement(10, -40, 33), Placement(-200, 7, 250)
    assert other.moved(*one.seen_from(other)) == pytest.approx(one)


@pytest.mark.parametrize("players", range(2, 7))
def test_seats_are_numbered_clockwise_and_face_the_middle(players):
    seats = list(new_stage(players).seats.values())
    bearings = [math.degrees(math.atan2(seat.y, seat.x)) for seat in seats]
    assert sum((bearings[index] - bearings[index - 1]) % 360 for index in range(players)) == pytest.approx(360)
    assert all(abs(seat.moved(down=-100).y) < abs(seat.y) for seat in seats)


def test_cards_slid_under_a_cover_lie_beneath_it_and_on_what_was_there():
    stage = new_stage()
    bottom, cover, first, second = map(stage.card, range(20, 24))
    for card in (bottom, cover):
        stage.put(card, Placement(0, 0), face_up=False)
    for card in (first, second):
        stage.carry(1, card, Placement(0, 0), under=cover)
    upward = sorted(stage.reposes[-4:], key=lambda repose: repose.level)
    assert [repose.card for repose in upward] == [bottom, first, second, cover]


def test_a_shifted_pile_keeps_its_shape():
    stage = new_stage()
    cards = [stage.card(20), stage.card(21)]
    for card, down in zip(cards, (0, 30), strict=True):
        stage.put(card, Placement(0, down), face_up=True)
    stage.shift(1, cards, Placement(100, 0, 90))
    assert stage.place(cards[1]) == pytest.approx((70, 0, 90))


@each_game
def test_a_seed_gives_the_same_game_and_another_seed_another(game):
    first, again, other = (play(game, Options(seed=seed, turns=6, mess=ROUGH)).truth for seed in (1, 1, 2))
    assert first == again != other


@each_game
@pytest.mark.parametrize("players", range(2, 7))
def test_every_card_lies_in_view_and_in_one_place_and_hands_go_forward_in_time(game, players):
    timeline = play(game, Options(seed=players, players=players, mess=ROUGH | {Mess.FANNED}))
    free_from = {}
    for repose in timeline.reposes:
        assert repose.since >= free_from.get(repose.card, 0)
        free_from[repose.card] = repose.until
        sticker = repose.place.moved(*repose.card.sticker(repose.face_up).on_card)
        assert abs(sticker.x) < timeline.size[0] / 2 - 9 and abs(sticker.y) < timeline.size[1] / 2 - 9
    for arm in timeline.arms:
        times = [key.t for key in arm.keys]
        assert times == sorted(times)


@each_game
def test_nobody_fouls_unless_asked(game):
    mess = ROUGH | {Mess.SECOND_THOUGHTS, Mess.FORGETFUL}
    for seed in range(5):
        truth = play(game, Options(seed=seed, players=2 + seed % 5, mess=mess)).truth
        assert [event for event in truth if event["event"] == "foul"] == []


@each_game
@pytest.mark.parametrize("put_back", [0, 1])
def test_every_foul_can_be_had_and_none_is_made_twice(game, put_back):
    wanted, made = set(game.script.fouls), set()
    for seed in range(30):
        asked = tuple(sorted(wanted - made))
        truth = play(game, Options(seed=seed, players=2 + seed % 5, fouls=asked, put_back=put_back)).truth
        rules = [event["rule"] for event in truth if event["event"] == "foul"]
        assert len(rules) == len(set(rules)) and set(rules) <= set(asked)
        made.update(rules)
        if made == wanted:
            break
    assert made == wanted


@each_game
def test_two_games_follow_each_other_on_a_cleared_table(game):
    timeline = play(game, Options(turns=3, mess=frozenset({Mess.TWO_GAMES})))
    bounds = [event for event in timeline.truth if event["event"] in ("start", "end")]
    assert [event["event"] for event in bounds] == ["start", "end", "start", "end"]
    between = bounds[2]["t"] - 1
    assert {repose.card.number for repose in timeline.reposes if repose.since <= between < repose.until} == {1, 2}


def test_a_recording_begun_mid_game_has_only_the_later_events():
    whole, late = messy().truth, messy(Mess.MID_GAME).truth
    assert late[0] == whole[0] and 2 < len(late) < len(whole)
    assert [event | {"t": 0} for event in late[1:]] == [event | {"t": 0} for event in whole[1 - len(late) :]]


def test_a_torn_sticker_makes_its_card_null_in_the_truth():
    pairs = zip(messy().truth, messy(Mess.TORN).truth, strict=True)
    changed = {(clean["card"], torn["card"]) for clean, torn in pairs if clean.get("card") != torn.get("card")}
    assert [torn for _, torn in changed] == [None]


def test_a_doubled_number_is_on_two_cards_of_one_kind():
    timeline = messy(Mess.DOUBLED)
    (card,) = {repose.card for repose in timeline.reposes if repose.card.face.number != repose.card.number}
    assert timeline.deck.kinds[card.number] == timeline.deck.kinds[card.face.number]


def test_a_long_game_runs_the_draw_pile_out_and_steals_go_on():
    truth = messy(Mess.LONG, players=4).truth
    assert truth[-1]["winner"] is None
    assert {event["event"] for event in truth[-9:-1]}.isdisjoint({"draw", "cover"})


def test_an_unknown_foul_or_another_games_deck_is_refused_by_name():
    with pytest.raises(InputError, match=r"--foul.*'offside'.*steal-protected"):
        messy(fouls=("offside",))
    with pytest.raises(InputError, match="--deck"):
        messy(deck=find_game("jingle").box.builtin)
