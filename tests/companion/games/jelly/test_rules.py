import pytest

from companion.contracts.rulebook import ComeBack, ImpossibleMove, SetTurn, SitOut
from companion.games.jelly.rules import moves as m
from tests.companion.games.jelly.positions import GREEN, LIME, ORANGE, RED, TEAL, YELLOW, Play, pile

DRAW = m.Draw(1, TEAL[0])


def open_table(*more, **options):
    return Play(pile(2, RED[0]), pile(3, ORANGE[0]), *more, **options)


def test_a_turn_is_draw_steal_cover_and_then_the_player_to_the_left():
    play = open_table()
    steps = []
    for move in (DRAW, m.Steal(1, 2, RED[0]), m.Cover(1, 1, "red")):
        steps.append((play.view.turn, play.view.step, play(move)))
    assert steps == [(1, "Draw", ["draw"]), (1, "Steal", ["steal"]), (1, "Cover", ["cover"])]
    assert (play.view.turn, play.view.step) == (2, "Draw")


def test_whoever_acts_first_starts():
    play = Play()
    play.state = play.rules.start()
    assert play(m.Deal(1, RED[0]), m.Deal(2, RED[1]), m.Deal(3, RED[2]), m.Draw(3, RED[3])) == ["draw"]
    assert (play.view.turn, play.view.draw_pile) == (3, 76)


@pytest.mark.parametrize(("players", "size"), [(2, 4), (3, 4), (4, 4), (5, 3), (6, 3)])
def test_a_set_is_four_cards_or_three_with_five_or_six_players(players, size):
    play = Play(pile(1, *RED[: size - 2]), pile(2, RED[6]), players=players)
    assert play(m.Draw(1, RED[7])) == ["draw"]
    assert play(m.Steal(1, 2, RED[6])) == ["steal", "set"]


def test_three_sets_win():
    play = Play(pile(1, *RED[:4]), pile(1, *ORANGE[:4]), pile(1, *LIME[:3]))
    assert play(m.Draw(1, LIME[3])) == ["draw", "set", "win"]
    assert (play.view.winner, play.view.scores) == (1, {1: 3, 2: 0, 3: 0})


def test_a_gift_can_set_off_a_chain_of_covers_and_win_in_anothers_turn():
    sets = pile(1, *RED[:4]), pile(3, *GREEN[:4]), pile(3, *TEAL[:4])
    play = Play(*sets, pile(2, *RED[4:7], covers=1), pile(3, *LIME[:3]))
    assert play(m.Draw(1, RED[7]), m.Give(1, 2, RED[7])) == ["give", "set"]
    assert (play.view.turn, play.view.step) == (2, "Reveal")
    assert play(m.Reveal(2, "red", 3, LIME[3])) == ["reveal", "set", "win"]
    assert play.view.winner == 3


def test_a_turned_cover_that_its_owner_cannot_use_is_handed_on_when_it_is_given():
    play = Play(pile(1, *RED[:4], covers=1), pile(1, *LIME[:4]))
    assert play(m.Reveal(1, "red", 1, LIME[4])) == []
    assert play(m.Give(1, 2, LIME[4])) == ["reveal"]


def test_a_cover_may_be_stolen_but_is_never_owed():
    table = pile(2, RED[0], covers=1)
    assert Play(table)(DRAW, m.StealCover(1, 2, "red", LIME[0])) == ["steal-cover"]
    assert Play(table)(DRAW, m.Cover(1, 1, "teal")) == ["cover"]


def test_the_cover_is_skipped_when_all_is_covered():
    play = Play(pile(1, TEAL[1], covers=1), pile(2, TEAL[2]))
    assert play(DRAW, m.Steal(1, 2, TEAL[2]), m.Draw(2, RED[0])) == ["draw"]


def test_keeping_a_stolen_cover_of_a_finished_character_is_only_a_reminder():
    play = Play(pile(1, *RED[:4], aside=True), pile(2, LIME[0], covers=1))
    assert play(DRAW, m.StealCover(1, 2, "lime", RED[4])) == ["steal-cover"]
    assert play(m.Cover(1, 1, "teal")) == ["cover", "reminder"]


def test_a_set_left_upright_is_only_a_reminder():
    play = Play(pile(2, *RED[:4]))
    assert play(DRAW, m.Cover(1, 1, "teal"), m.Draw(2, LIME[0])) == ["draw", "reminder"]


def test_a_card_may_be_buried_when_nobody_is_collecting_it():
    play = Play(pile(1, *RED[:4]))
    before = play.view.draw_pile
    assert play(m.Draw(1, RED[4]), m.Bury(1, RED[4])) == ["bury"]
    assert play.view.draw_pile == before


def test_with_no_draw_pile_turns_are_steals_and_the_game_may_be_ended():
    play = open_table(pile(1, *LIME[:4], aside=True))
    play(m.Stock(empty=True))
    assert play(m.Steal(1, 2, RED[0])) == ["steal"]
    assert play(m.Steal(2, 1, RED[0])) == ["steal"]
    assert (play.view.may_end, play.view.leaders, play.view.turn) == (True, (1,), 3)


@pytest.mark.parametrize(
    ("rule", "piles", "card"),
    [
        ("steal-protected", [pile(2, LIME[0], covers=1)], LIME[0]),
        ("steal-completed", [pile(2, *LIME[:4])], LIME[3]),
        ("steal-finished", [pile(1, *LIME[:4]), pile(2, LIME[4])], LIME[4]),
    ],
)
def test_a_wrong_steal_is_called_and_putting_it_back_lets_the_turn_go_on(rule, piles, card):
    play = open_table(*piles)
    play(DRAW)
    before = play.state
    assert play(m.Steal(1, 2, card)) == ["steal", (1, rule)]
    assert play.view.foul_open
    assert play(m.PutBack(1, card)) == ["put-back"]
    assert (play.state, play.outcome.takes_back, play.view.foul_open) == (before, 1, False)


def test_putting_back_takes_back_a_win():
    play = Play(pile(1, *RED[:4]), pile(1, *ORANGE[:4]), pile(1, *LIME[:3]), pile(2, LIME[3], covers=1))
    assert play(DRAW, m.Steal(1, 2, LIME[3])) == ["steal", (1, "steal-protected"), "set", "win"]
    play(m.PutBack(1, LIME[3]))
    assert (play.view.winner, play.view.scores[1]) == (None, 2)


def test_putting_back_after_covering_keeps_the_cover():
    play = open_table(pile(2, LIME[0], covers=1))
    assert play(DRAW, m.Steal(1, 2, LIME[0]), m.Cover(1, 1, "teal"), m.PutBack(1, LIME[0])) == ["put-back", "cover"]
    assert (play.outcome.takes_back, play.state.pile(1, "teal").covers) == (2, 1)


def test_playing_on_from_a_broken_set_costs_its_point():
    play = open_table(pile(2, *LIME[:4]))
    play(DRAW, m.Steal(1, 2, LIME[3]), m.Cover(1, 1, "teal"), m.Draw(2, GREEN[0]))
    assert (play.view.scores[2], play.view.foul_open) == (0, False)
    with pytest.raises(ImpossibleMove):
        play(m.PutBack(1, LIME[3]))


def test_extra_steal():
    assert open_table()(DRAW, m.Steal(1, 2, RED[0]), m.Steal(1, 3, ORANGE[0])) == ["steal", (1, "extra-steal")]


def test_taking_a_steal_back_and_choosing_another_is_no_foul():
    play = open_table()
    assert play(DRAW, m.Steal(1, 2, RED[0]), m.PutBack(1, RED[0])) == []
    assert play(m.Steal(1, 3, ORANGE[0])) == ["steal"]


def test_extra_draw():
    play = open_table()
    assert play(DRAW, m.Draw(1, LIME[0])) == ["draw", (1, "extra-draw")]
    assert play(m.PutBack(1, LIME[0])) == []
    assert play.state.holding(LIME[0]) is None


def test_out_of_turn_returns_the_turn_when_put_back_and_else_goes_on_from_the_offender():
    turn = DRAW, m.Steal(1, 2, RED[0]), m.Cover(1, 1, "red"), m.Draw(3, LIME[0])
    play = open_table()
    assert play(*turn) == ["draw", (3, "out-of-turn")]
    assert "Bo's turn" in play.outcome.fouls[0].text
    assert play.view.turn == 3
    play(m.PutBack(3, LIME[0]))
    assert play.view.turn == 2


def test_missed_step_is_called_once_and_may_be_made_up():
    play = open_table()
    assert play(DRAW, m.Cover(1, 1, "teal")) == ["cover", (1, "missed-step")]
    assert play(m.Steal(1, 2, RED[0])) == ["steal"]
    assert play(m.Draw(2, LIME[0])) == ["draw"]


def test_a_missed_cover_is_called_when_the_next_turn_begins_and_may_be_made_up():
    play = open_table()
    assert play(DRAW, m.Steal(1, 2, RED[0]), m.Draw(2, LIME[0])) == ["draw", (1, "missed-step")]
    assert play(m.Cover(1, 1, "red")) == ["cover"]
    assert (play.view.turn, play.view.step, play.view.foul_open) == (2, "Steal", False)


@pytest.mark.parametrize(
    "covers",
    [
        [m.Cover(1, 3, "orange")],
        [m.Cover(1, 1, "lime")],
        [m.Cover(1, 1, "green")],
        [m.Cover(1, 1, "teal"), m.Cover(1, 1, "red")],
    ],
    ids=["another's", "a set", "covered", "twice"],
)
def test_bad_cover(covers):
    play = open_table(pile(1, *LIME[:4]), pile(1, GREEN[0], covers=1))
    assert play(DRAW, m.Steal(1, 2, RED[0]), *covers) == ["cover", (1, "bad-cover")]


@pytest.mark.parametrize(
    ("card", "move", "remedy"),
    [
        (LIME[5], m.Steal(1, 2, RED[0]), "Give it to Bo."),
        (LIME[5], m.Bury(1, LIME[5]), "Give it to Bo."),
        (LIME[5], m.Give(1, 3, LIME[5]), "Give it to Bo."),
        (TEAL[0], m.Give(1, 2, TEAL[0]), "Take the teal card back: it is yours."),
    ],
    ids=["kept", "buried", "to a finisher", "not spare"],
)
def test_bad_gift_names_who_may_have_the_card(card, move, remedy):
    unread_set = m.Pile(3, "lime", (None,) * 4)
    play = open_table(pile(1, *LIME[:4]), pile(2, LIME[4]), unread_set)
    assert play(m.Draw(1, card), move)[1:] == [(1, "bad-gift")]
    assert play.outcome.fouls[0].remedy == remedy


def test_false_set():
    play = Play(pile(1, *RED[:3]), pile(1, *LIME[:4]))
    assert play(m.SetAside(1, "lime")) == []
    assert play(m.SetAside(1, "red")) == [(1, "false-set")]
    play(m.TurnBack(1, "red"))
    assert not play.view.foul_open


def test_an_unread_card_counts_once_it_is_named():
    play = Play(pile(1, *YELLOW[:3]))
    assert play(m.Draw(1, None)) == ["draw"]
    assert [shown.kind for shown in play.view.piles[1]] == ["yellow", None]
    assert play(m.Name(1, 1, YELLOW[3])) == ["note", "set"]
    assert play.state.piles == (pile(1, *YELLOW[:4]),)


def test_a_player_who_sits_out_is_skipped_until_they_come_back():
    play = Play()
    assert play(SitOut(2), DRAW, m.Cover(1, 1, "teal"), m.Draw(3, RED[0])) == ["draw"]
    play(ComeBack(2), SetTurn(1), m.Draw(1, TEAL[1]), m.Steal(1, 3, RED[0]), m.Cover(1, 1, "red"))
    assert play.view.turn == 2


@pytest.mark.parametrize(
    "move",
    [m.Steal(1, 3, RED[0]), m.Draw(1, RED[0]), m.Draw(1, 200), m.Draw(5, LIME[0]), m.StealCover(1, 2, "red", LIME[0])],
)
def test_what_cannot_have_happened_is_not_a_foul_but_impossible(move):
    with pytest.raises(ImpossibleMove):
        open_table()(move)


def test_a_card_that_is_read_only_as_it_is_passed_on_was_not_kept():
    play = Play(pile(1, *RED[:4], aside=True), pile(2, RED[5]), pile(3, LIME[0]))
    assert play(m.Draw(1, None, "red"), m.Name(1, "red", RED[4]), m.Give(1, 2, RED[4])) == ["give"]
    assert play(m.Steal(1, 3, LIME[0])) == ["steal"]


def test_an_amendment_holds_whatever_became_of_the_piles_that_it_does_not_name():
    wrong, right = pile(1, RED[0], None), pile(1, RED[0])
    play = Play(wrong, pile(2, LIME[0]))
    play(m.Draw(1, TEAL[0]), m.Steal(1, 2, LIME[0]))
    assert play(m.Amend((wrong,), (right,))) == ["note"]
    assert play.outcome.rulings[0].text == "I had Ann's cards wrong, and have put that right."
    assert play.state.piles == (right, pile(1, TEAL[0]), pile(1, LIME[0]))
    play(m.PutBack(1, LIME[0]))
    assert play.state.piles == (right, pile(2, LIME[0]), pile(1, TEAL[0]))


@pytest.mark.parametrize(
    "amend",
    [
        m.Amend((pile(1, RED[0], None),), ()),
        m.Amend((), (pile(1, RED[1]),)),
        m.Amend((), (pile(2, RED[0]),)),
        m.Amend((), (pile(9, LIME[0]),)),
        m.Waive(2, (3,)),
    ],
)
def test_a_correction_that_does_not_fit_the_table_is_impossible(amend):
    with pytest.raises(ImpossibleMove):
        Play(pile(1, RED[0]))(amend)


def test_a_step_that_is_waived_is_not_missed_and_the_order_of_play_stands():
    def fouls(seat):
        play = Play(pile(2, LIME[0]))
        play(m.Draw(1, RED[0]), m.Waive(1, (2, 3)))
        return play(m.Draw(seat, TEAL[0]))[1:]

    assert (fouls(2), fouls(3)) == ([], [(3, "out-of-turn")])


@pytest.mark.parametrize("fewer", [m.Amend((pile(1, RED[0], None),), (pile(1, RED[0]),)), m.Count(1, "red", 1)])
def test_a_correction_does_not_bring_back_a_draw_pile_that_ran_out(fewer):
    play = Play(pile(1, RED[0], None))
    play(m.Stock(empty=True), fewer)
    assert play.state.stock == 0
