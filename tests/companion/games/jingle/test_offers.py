"""What Jingle's table model makes of a card whose past it knows only in part."""

from types import SimpleNamespace

import pytest

from companion.contracts.table import Piece
from companion.games.jingle import GAME
from companion.games.jingle.rules import board, moves
from companion.games.jingle.rules.state import Runner
from companion.games.jingle.table.draft import Begun, Notes
from companion.games.jingle.table.zones import DISCARDS, HANDS, MARKET, before, pattern, runner
from companion.referee.sensor import HABITS
from tests.companion.games.jingle.tables import draw_turn, staged

BROKEN_BULB = 150


@pytest.fixture(scope="module")
def game():
    """Seat 2 has drawn, and has to discard."""

    def scene(game):
        for seat in (1, 2, 3, 1):
            draw_turn(game, seat)
        game.draw(2)
        played.append(game)

    played = []
    staged(scene)
    return played[0]


def chance_of_discard(game, notes, piece):
    offers = GAME.table(game.rules).offers(game.state, notes, piece, None, None, False)
    return max((offer.prior for offer in offers if offer.moves == (moves.Discard(2, BROKEN_BULB),)), default=0)


def test_a_card_that_was_seen_going_into_one_hand_may_be_in_any_after_a_reshuffle(game):
    notes, card = Notes(held=frozenset({(BROKEN_BULB, 1)})), Piece(HANDS, BROKEN_BULB)
    (reshuffle,) = GAME.table(game.rules).offers(game.state, notes, Piece(DISCARDS, None, True), None, None, False)
    assert chance_of_discard(game, notes, card) < 0.01
    assert chance_of_discard(game, reshuffle.notes, card) > 0.5


def test_a_broken_bulb_that_nobody_saw_being_picked_up_may_be_discarded(game):
    assert chance_of_discard(game, Notes(), Piece(before(2, "given"), BROKEN_BULB, True)) > 0.1


def test_a_card_that_is_read_while_the_market_is_being_dealt_again_is_one_of_the_new(game):
    notes = Notes(cleared=game.state.market, dealt=(None,))
    named = GAME.table(game.rules).naming(game.state, notes, MARKET, BROKEN_BULB)
    assert (named.moves, named.notes.dealt) == ((), (BROKEN_BULB,))


def test_a_character_is_excused_a_leap_only_if_it_went_on_unseen(game):
    it = game.state.runner(2)
    character = Piece(runner(2, it.corner, it.cell), it.character, True)
    notes = Notes(begun=Begun(2, (None,)), astray=frozenset({2}))
    offers = GAME.table(game.rules).offers(game.state, notes, character, None, None, False)
    leaps = [offer for offer in offers if offer.moves[-1:] == (moves.Run(2, it.goal),)]
    assert {(offer.borne_out, type(offer.moves[0])) for offer in leaps} == {(None, moves.Run), (False, moves.Stand)}


def test_the_player_who_is_next_is_never_out_of_turn_once_this_one_has_acted(game):
    offers = GAME.table(game.rules).offers(game.state, None, Piece(HANDS, BROKEN_BULB), None, None, True)
    assert {offer.seat for offer in offers} - {2} == {1}


def test_a_character_may_change_its_corner_until_it_has_moved(game):
    it = game.state.runner(3)
    character = Piece(runner(3, it.corner, it.cell), it.character, True)
    offers = GAME.table(game.rules).offers(game.state, None, character, None, None, False)
    stands = [move for offer in offers for move in offer.moves if isinstance(move, moves.Stand)]
    assert {move.corner for move in stands} == set(board.CORNERS)


def test_play_may_go_on_after_a_leap_to_the_far_corner(game):
    state = game.state
    for move in (moves.Discard(2, None), moves.Discard(2, None), moves.Pass()):
        state = game.rules.apply(state, move).state
    state = game.rules.apply(state, moves.Run(3, state.runner(3).goal)).state
    assert state.winner == 3
    offers = GAME.table(game.rules).offers(state, None, Piece(MARKET, state.market[0], True), None, None, False)
    (take,) = (offer for offer in offers if offer.seat == 1)
    for move in take.moves:
        state = game.rules.apply(state, move).state
    assert (state.winner, state.runner(3).guessed, len(state.turn.taken)) == (None, True, 1)


@pytest.mark.parametrize("guessed", [True, False])
def test_a_character_may_go_back_to_the_start_if_it_was_only_found_midway(game, guessed):
    number, corner, cell = game.characters[3], (0, 0), (1, 1)
    state = game.rules.apply(game.state, moves.Stand(3, number, corner, cell, entered=True, guessed=guessed)).state
    offers = GAME.table(game.rules).offers(state, None, Piece(runner(3, corner, cell), number, True), None, None, False)
    back = [offer.prior for offer in offers if offer.moves == (moves.Stand(3, number, corner),)]
    assert [prior > HABITS.part_from for prior in back] == [True] * guessed


def test_a_swap_as_a_second_action_is_likelier_after_a_card_that_may_be_its_plug(game):
    def chance(state):
        card = Piece(pattern((1, 1)), state.pattern((1, 1)), True)
        offers = GAME.table(game.rules).offers(state, None, card, None, None, True)
        return max(offer.prior for offer in offers if offer.seat == 2)

    assert 5 * chance(game.state) < chance(game.rules.apply(game.state, moves.Discard(2, None)).state)


def test_a_character_whose_run_was_never_borne_out_may_well_stand_elsewhere(game):
    def chance(notes):
        it = state.runner(3)
        character = Piece(runner(3, it.corner, it.cell), it.character, True)
        offers = model.offers(state, notes, character, None, None, False)
        return max(offer.prior for offer in offers if offer.borne_out is False)

    model = GAME.table(game.rules)
    state = game.rules.apply(game.state, moves.Stand(3, game.characters[3], (0, 0), (1, 1), entered=True)).state
    assert chance(model.unsure(None, moves.Run(3, (1, 1)), False)) > 10 * chance(None)


def test_a_card_that_once_lay_before_a_player_is_played_again_only_if_it_is_read_again(game):
    card = Piece(before(1, "shown"), 121, True)
    offers = list(GAME.table(game.rules).offers(game.state, None, card, None, 3, False))
    assert {offer.shown for offer in offers} == {121}


def test_the_plug_that_is_owed_is_seldom_an_unread_card_before_another_player(game):
    state = game.rules.apply(game.state, moves.Pass()).state
    state = game.rules.apply(state, moves.Swap(3, (1, 1), (2, 2))).state

    def chance(to):
        offers = GAME.table(game.rules).offers(state, None, Piece(HANDS), None, to, False)
        return max(offer.prior for offer in offers if offer.moves == (moves.Plug(3),))

    assert chance(None) > chance(3) > chance(1)


def test_a_character_that_never_showed_where_it_was_thought_to_stand_may_have_stood_elsewhere(game):
    it = game.state.runner(2)
    state = game.rules.apply(game.state, moves.Stand(2, it.character, it.corner, it.corner, entered=True)).state
    character = Piece(runner(2, it.corner, it.corner), it.character, True)
    offers = GAME.table(game.rules).offers(state, Notes(begun=Begun(2, (None,))), character, None, None, False)
    leaps = [offer for offer in offers if offer.moves[-1:] == (moves.Run(2, it.goal),)]
    assert {offer.borne_out for offer in leaps} == {None, False}


def test_a_face_that_was_laid_is_not_also_the_unread_card_beside_it(game):
    notes = Notes(begun=Begun(2, (101, None), 2))
    named = (GAME.table(game.rules).naming(game.state, notes, before(2, "shown"), face) for face in (101, 102))
    assert [offer and offer.notes.begun.laid for offer in named] == [None, (101, 102)]


def test_only_a_character_next_to_its_goal_may_have_won_unseen(game):
    table, it = GAME.table(game.rules), game.state.runner(3)
    assert list(table.endings(game.state)) == []
    near = moves.Stand(3, it.character, it.corner, board.neighbours(it.goal)[0], entered=True)
    state = game.rules.apply(game.state, near).state
    (answer,) = table.endings(state)
    for move in answer.moves:
        outcome = game.rules.apply(state, move)
        state = outcome.state
    assert (answer.text, state.winner, list(outcome.fouls)) == ("Player 3", 3, [])


def test_a_player_who_has_discarded_below_the_limit_may_well_go_on(game):
    state, chances = game.state, []
    while len(chances) < 4:
        if state.runner(2).hand <= state.hand_limit:
            now = SimpleNamespace(rules=game.rules, state=state)
            chances.append(chance_of_discard(now, Notes(), Piece(HANDS, BROKEN_BULB)))
        state = game.rules.apply(state, moves.Discard(2, None)).state
    assert min(chances[1:]) == chances[-1] > 10 * chances[0] > 0


@pytest.mark.parametrize("read", range(179, 185))
def test_of_two_characters_by_a_seat_it_is_the_unread_one_that_goes_unread(game, read):
    waiting = frozenset(moves.Stand(1, number, board.CORNERS[0]) for number in (None, read))
    offers = GAME.table(game.rules).offers(
        game.rules.start(), Notes(waiting=waiting), Piece(before(1, "waiting"), None, True), None, None, False
    )
    assert {offer.moves[-1].character for offer in offers} == {None}


@pytest.mark.parametrize(("doubts", "least"), [((), 10), ((1,), 9), ((1, 1), 0), ((5,), 0)])
def test_a_count_with_two_cards_in_doubt_proves_nothing_however_high_it_is(doubts, least):
    notes = Notes().doubting(2, 1)
    for cards in doubts:
        notes = notes.doubting(1, cards)
    assert notes.least(Runner(1, hand=10)) == least


def test_shown_cards_are_as_surely_picked_up_after_their_move_is_taken_back(game):
    def chance(notes):
        card = Piece(before(1, "shown"), 121, True)
        offers = GAME.table(game.rules).offers(game.state, notes, card, None, None, False)
        return max(offer.prior for offer in offers if offer.lands.zone.hidden)

    assert chance(Notes(played=frozenset({121}))) == chance(None) == 1


def test_a_market_card_that_is_read_late_is_the_last_one_that_came_unread(game):
    table, made = GAME.table(game.rules), [moves.Refill(None), moves.Pass(), moves.Refill(None)]
    named = table.naming(game.state, Notes(), MARKET, BROKEN_BULB)
    assert table.restate([(game.state, move) for move in made], named) == [*made[:2], moves.Refill(BROKEN_BULB)]


def test_a_card_of_the_last_play_seldom_reaches_the_discards_once_the_marker_has_gone_on(game):
    def chance(state):
        notes, card = Notes(marker=True, played=frozenset({100})), Piece(HANDS, 100)
        return max(offer.prior for offer in GAME.table(game.rules).offers(state, notes, card, None, None, False))

    assert chance(game.rules.apply(game.state, moves.Pass()).state) < chance(game.state) / 10


def test_bulbs_before_a_neighbour_are_a_gift_though_one_is_unread_and_their_giver_has_yet_to_leave_the_corner(game):
    state = game.rules.apply(game.state, moves.Pass()).state
    state = state.with_runner(3, cell=state.runner(3).corner, entered=False)
    notes = Notes(begun=Begun(3, (BROKEN_BULB, None, BROKEN_BULB + 1), before=1, gathered=True))
    (lapse,) = GAME.table(game.rules).lapses(state, notes, None, True)
    assert lapse.moves == (moves.GiveBroken(3, 1, 3),)


def test_discards_bear_out_only_the_doubts_that_came_before_them(game):
    table, state = GAME.table(game.rules), game.rules.apply(game.state, moves.Discard(2, None)).state
    offers = table.offers(state, Notes(doubted=(1, 2)), Piece(HANDS, BROKEN_BULB), None, None, False)
    (discard,) = (offer for offer in offers if offer.moves == (moves.Discard(2, BROKEN_BULB),))
    assert discard.notes.doubted == (1,)
    state = game.rules.apply(state, *discard.moves).state
    (passed,) = table.offers(state, Notes(doubted=(2, 2)), Piece(before(2, "marker"), 7, True), None, 3, False)
    assert passed.notes.doubted == (2, 2)


def test_a_character_that_comes_unread_from_a_hand_lies_by_its_seat_no_longer(game):
    notes = Notes(waiting=frozenset({moves.Stand(1, 180, board.CORNERS[0])}))
    offers = GAME.table(game.rules).offers(game.rules.start(), notes, Piece(HANDS), None, None, False)
    own = [offer for offer in offers if offer.lands.zone.key == 1]
    assert {offer.clears for offer in own} == {frozenset({before(1, "waiting")})}
