"""Jingle's rules, one test to a rule."""

from dataclasses import replace

import pytest

from companion.contracts.rulebook import ComeBack, ImpossibleMove, SetTurn, Setup, SitOut
from companion.games.jingle import GAME
from companion.games.jingle.rules.moves import (
    Discard,
    Draw,
    GiveBroken,
    LayOut,
    LoseCount,
    NameMarketCard,
    Pass,
    Plug,
    Refill,
    Refresh,
    Reshuffle,
    Run,
    Stand,
    Swap,
    Take,
    TakeBack,
)  # fmt: skip
from companion.games.jingle.rules.rulebook import JingleRules

RED, GREEN, YELLOW, BLUE, PURPLE, PINK = range(100, 142, 7)
PLUG, BROKEN, BUBBLE = 142, 150, 155
GRID = tuple(range(161, 177))
"""The top left card lacks red, and the one to its right green."""
NO_RED, NO_GREEN = (GREEN, YELLOW, BLUE, PURPLE, PINK), (RED, YELLOW, BLUE, PURPLE, PINK)


class Table:
    def __init__(self, *moves, market=(RED, GREEN, YELLOW, BLUE, BUBBLE), deck=None):
        self.rules = JingleRules(Setup(deck or GAME.box.builtin, (1, 2, 3), {1: "Ann", 2: "Bo"}))
        self.state = self.rules.start()
        corners = Stand(1, 179, (0, 0)), Stand(2, 180, (0, 3)), Stand(3, 181, (0, 0))
        self.play(LayOut(GRID, market), *corners, *moves)

    def play(self, *moves):
        self.said = []
        for move in moves:
            self.outcome = self.rules.apply(self.state, move)
            self.state = self.outcome.state
            self.said += self.outcome.rulings
        return self

    def events(self, name):
        return [ruling for ruling in self.said if ruling.event == name]

    @property
    def fouls(self):
        return [(foul.fields["seat"], foul.fields["rule"]) for foul in self.events("foul")]

    @property
    def view(self):
        return self.rules.view(self.state)

    @property
    def hands(self):
        return [runner.hand for runner in self.view.runners.values()]


def standing(seat, cell, corner=(0, 0)):
    return Stand(seat, 178 + seat, corner, cell, entered=True)


ROUND = (Pass(), Pass(), Pass())
FULL_HAND = (Draw(1), *ROUND)


def test_everyone_starts_with_five_cards_and_seven_moves_to_go():
    view = Table().view
    assert (Table().hands, view.scores, view.stock) == ([5, 5, 5], {1: 7, 2: 7, 3: 7}, 41)
    assert view.runners[2].goal == (3, 0)


def test_whoever_acts_first_starts():
    table = Table(Draw(3))
    assert (table.fouls, table.view.turn) == ([], 3)


def test_a_draw_is_two_cards_from_the_stock_or_two_from_the_market():
    table = Table(Draw(1), Pass(), Take(2, RED), Refill(PINK), Take(2, PINK), Refill(PLUG), Pass())
    assert (table.fouls, table.events("reminder"), table.hands) == ([], [], [7, 7, 5])


@pytest.mark.parametrize("cards", [(RED, GREEN, YELLOW), (BUBBLE, RED), (RED, BUBBLE)])
def test_market_limit(cards):
    assert Table(*(Take(1, card) for card in cards[:-1])).fouls == []
    assert Table(*(Take(1, card) for card in cards)).fouls == [(1, "market-limit")]


def test_a_bubble_bulb_from_the_market_is_the_whole_draw():
    table = Table(Take(1, BUBBLE), Refill(PINK), Pass())
    assert (table.events("reminder"), table.hands[0]) == ([], 6)


@pytest.mark.parametrize(
    "moves",
    [
        (Take(1, RED), Refill(PINK), Pass()),
        (Take(1, RED), Refill(PINK), Draw(1, 1)),
        (Draw(1, 1), Take(1, RED)),
        (Take(1, RED), Refill(PINK), Take(1, GREEN), Pass()),
    ],
    ids=["one card", "market then stock", "stock then market", "gap"],
)
def test_a_short_or_mixed_draw_or_a_gap_earns_only_a_reminder(moves):
    table = Table(*moves)
    assert (table.fouls, len(table.events("reminder"))) == ([], 1)


def test_stale_market():
    table = Table(Take(1, RED), Refill(BUBBLE + 2), market=(RED, GREEN, BLUE, BUBBLE, BUBBLE + 1))
    assert (table.view.step, len(table.events("reminder"))) == ("new market", 1)
    assert table.play(Take(1, GREEN), Refill(PINK), Pass(), Draw(2)).fouls == [(1, "stale-market")]


def test_a_refreshed_market_goes_to_the_discards_and_the_draw_goes_on():
    table = Table(Take(1, RED), Refill(BUBBLE + 2), market=(RED, GREEN, BLUE, BUBBLE, BUBBLE + 1))
    table.play(Refresh((*NO_RED[1:], PLUG)), Take(1, PLUG))
    assert (table.fouls, len(table.events("refresh")), table.view.discards) == ([], 1, 5)


def test_a_named_card_counts_as_its_kind():
    table = Table(NameMarketCard("bubble"), Draw(1), market=(RED, GREEN, None, BUBBLE, BUBBLE + 1))
    assert table.fouls == [(1, "stale-market")]


def test_a_reshuffle_makes_the_discards_the_stock():
    table = Table(Run(1, (0, 0), NO_RED), Reshuffle())
    assert (table.view.stock, table.view.discards) == (46, 0)


def test_with_no_stock_and_no_discards_a_player_draws_what_there_is():
    deck = GAME.box.builtin
    kept = {kind: cards for kind, cards in deck.cards.items() if kind in deck.patterns or kind == "character"}
    table = Table(deck=replace(deck, cards={**kept, "red": tuple(range(100, 121))}))
    assert table.rules.end_turn(table.state)[0] == Draw(1, 1, seen=False)


def test_broken_bulbs_are_exchanged_for_as_many_cards_or_what_there_is():
    assert Table(GiveBroken(1, 2, 2)).hands == [5, 5, 5]
    assert Table(Run(2, (0, 3)), Pass(), GiveBroken(3, 2, 2)).hands == [5, 2, 3]


def test_broken_bulbs_go_to_a_single_opponent():
    assert Table(GiveBroken(1, 2, 1), GiveBroken(1, 2, 1)).fouls == []
    assert Table(GiveBroken(1, 2, 1), GiveBroken(1, 3, 1)).fouls == [(1, "extra-action")]


@pytest.mark.parametrize("order", [1, -1])
def test_a_plug_pays_for_a_swap_before_or_after_it(order):
    table = Table(*(Plug(1), Swap(1, (1, 1), (0, 0)))[::order], Pass())
    assert (table.fouls, table.hands[0], table.events("swap")[0].fields["cards"]) == ([], 4, [161, 166])
    assert (table.view.grid[0][0].card, table.view.grid[1][1].card) == (166, 161)


def test_swap_no_plug():
    table = Table(Swap(1, (1, 1), (2, 2)))
    assert table.fouls == []
    assert table.play(Pass()).fouls == [(1, "swap-no-plug")]
    assert not table.play(Plug(1)).view.foul_open


def test_swap_occupied():
    assert Table(standing(2, (1, 1)), Plug(1), Swap(1, (1, 1), (2, 2))).fouls == [(1, "swap-occupied")]


def test_the_first_move_is_onto_the_corner_card():
    table = Table(Run(1, (0, 0), NO_RED))
    assert (table.fouls, table.view.scores[1], table.hands[0]) == ([], 6, 0)


@pytest.mark.parametrize(("cell", "cards", "to_go"), [((0, 0), NO_RED, 6), ((0, 1), NO_GREEN, 5)])
def test_from_on_the_corner_the_first_play_is_for_that_card_or_a_neighbour(cell, cards, to_go):
    table = Table(Stand(1, 179, (0, 0), (0, 0)))
    assert table.view.scores[1] == 7
    assert (table.play(Run(1, cell, cards)).fouls, table.view.scores[1]) == ([], to_go)


@pytest.mark.parametrize(("start", "to"), [(None, (0, 1)), ((1, 1), (2, 2)), ((1, 1), (1, 3)), ((1, 1), (1, 1))])
def test_bad_move(start, to):
    assert Table(*[standing(1, start)] * bool(start), Run(1, to)).fouls == [(1, "bad-move")]


def test_sharing_a_card_and_moving_backwards_are_allowed():
    table = Table(standing(1, (1, 1)), standing(3, (0, 1)), Run(1, (0, 1), NO_GREEN))
    assert (table.fouls, table.view.scores[1]) == ([], 5)


@pytest.mark.parametrize("odd_one", [RED, GREEN + 1, PLUG, BROKEN])
def test_wrong_pattern(odd_one):
    table = Table(Run(1, (0, 0), (*NO_RED[:4], odd_one)))
    assert table.fouls == [(1, "wrong-pattern")]
    assert "Ann" in table.events("foul")[0].text
    assert "green, yellow, blue, purple and pink" in table.events("foul")[0].text


@pytest.mark.parametrize("wilds", range(1, 6))
def test_any_number_of_bubble_bulbs_are_wild(wilds):
    assert Table(Run(1, (0, 0), (*NO_RED[wilds:], *range(BUBBLE, BUBBLE + wilds)))).fouls == []


def test_cards_that_were_not_read_are_taken_to_be_right():
    assert Table(Run(1, (0, 0), NO_RED[:3])).fouls == []


@pytest.mark.parametrize(("shown", "wrong"), [(NO_RED, False), ((RED, PLUG), True), ((RED, RED + 1), True)])
def test_cards_for_a_pattern_that_was_never_read_must_make_one_of_the_deck_s(shown, wrong):
    table = Table(LayOut((None, *GRID[1:]), (RED,) * 5), Run(1, (0, 0), shown))
    assert table.fouls == [(1, "wrong-pattern")] * wrong


def test_patterns_come_from_the_deck():
    deck = GAME.box.builtin
    deck = replace(deck, patterns={**deck.patterns, "no-red": ("red", "red", "blue", "blue", "pink")})
    assert Table(Run(1, (0, 0), (RED, RED + 1, BLUE, BUBBLE, PINK)), deck=deck).fouls == []
    assert Table(Run(1, (0, 0), NO_RED), deck=deck).fouls == [(1, "wrong-pattern")]


def test_the_opposite_corner_wins_and_no_other():
    assert Table(standing(1, (2, 0)), Run(1, (3, 0))).view.winner is None
    table = Table(standing(1, (3, 2)), Run(1, (3, 3)))
    assert (table.view.winner, table.view.scores[1], table.events("win")[0].fields) == (1, 0, {"seat": 1})
    with pytest.raises(ImpossibleMove):
        table.play(Draw(2))


def test_hand_limit():
    assert Table(*FULL_HAND, Draw(1), Discard(1, RED + 1), Discard(1, PLUG), Pass()).fouls == []
    table = Table(*FULL_HAND, Draw(1), Pass())
    assert table.fouls == [(1, "hand-limit")]
    assert table.play(Discard(1)).view.foul_open
    assert (table.play(Discard(1)).fouls, table.view.foul_open) == ([], False)


@pytest.mark.parametrize(
    "moves",
    [
        (LoseCount(), Draw(1), Pass()),
        (Draw(1, seen=False), Pass()),
        (Draw(1), Pass(marked=False)),
        (Draw(1), Discard(1), Pass()),
    ],
    ids=["gap", "no hand at the stock", "forgotten marker", "two discards may look like one"],
)
def test_hand_limit_is_a_reminder_when_the_count_is_in_doubt(moves):
    table = Table(*FULL_HAND, *moves)
    assert (table.fouls, table.view.runners[1].hand_certain) == ([], False)
    assert any("count your cards" in ruling.text for ruling in table.events("reminder"))


def test_discarding_down_to_exactly_seven_makes_a_count_certain_again():
    assert Table(*FULL_HAND, LoseCount(), Draw(1), Discard(1), Discard(1), Pass()).view.runners[1].hand_certain


def test_extra_action():
    assert Table(Draw(1), Run(1, (0, 0), NO_RED)).fouls == [(1, "extra-action")]


def test_out_of_turn_is_called_once_and_leaves_the_turn_where_it_was():
    table = Table(Draw(1), Pass(), Take(3, RED), Take(3, GREEN), Draw(2))
    assert (table.fouls, table.view.turn) == ([(3, "out-of-turn")], 2)


def test_a_foul_that_is_put_back_is_as_if_it_had_not_happened():
    table = Table(standing(1, (2, 2)))
    before = table.state
    assert table.play(Run(1, (3, 3))).view.winner == 1
    assert (table.play(TakeBack()).state, table.outcome.takes_back) == (before, 1)


def test_putting_a_market_card_back_takes_its_refill_back_too():
    table = Table(Take(1, BUBBLE), Refill(PINK))
    before = table.state
    table.play(Take(1, RED), Refill(PLUG), TakeBack())
    assert (table.state, table.outcome.takes_back) == (replace(before, rewind=None), 2)


def test_space_ends_a_turn_and_an_empty_turn_was_a_stock_draw():
    table = Table()
    assert table.rules.end_turn(table.state) == (Draw(1, seen=False), Pass())
    assert table.rules.end_turn(table.play(Take(1, BUBBLE)).state) == (Pass(),)


def test_a_player_who_sits_out_is_passed_over_until_back():
    table = Table(SitOut(2), Draw(1), Pass())
    assert table.view.turn == 3
    assert table.play(ComeBack(2), SetTurn(1), Pass()).view.turn == 2


@pytest.mark.parametrize(
    "move",
    [Take(1, PINK), Draw(5), Draw(1, 3), GiveBroken(1, 1, 1), Swap(1, (0, 0), (0, 0)), Run(1, (4, 0)), TakeBack()],
)
def test_what_cannot_have_happened_is_refused(move):
    with pytest.raises(ImpossibleMove):
        Table(move)
