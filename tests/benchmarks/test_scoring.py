import pytest

from tests.benchmarks.scoring import score

DRAW = {"t": 30, "event": "draw", "seat": 1, "card": 20}
FOUL = {"t": 30, "id": 1, "event": "foul", "seat": 1, "rule": "extra-draw"}


def test_an_event_is_found_once_with_its_delay_and_extra_fields_do_not_matter():
    result = score([DRAW], [DRAW | {"t": 31, "id": 4}, DRAW | {"t": 32}])
    assert (result.found, result.missed, result.invented) == ([(DRAW, 1)], [], [DRAW | {"t": 32}])


def test_an_event_that_is_wrong_or_far_too_late_is_both_missed_and_invented():
    for said in (DRAW | {"card": 21}, DRAW | {"t": 60}):
        result = score([DRAW], [said])
        assert (result.missed, result.invented) == ([DRAW], [said])


def test_a_retracted_foul_is_still_false_and_remarks_are_not_inventions():
    result = score([], [FOUL, {"t": 31, "event": "retract", "ids": [1]}, {"t": 32, "event": "question"}])
    assert result.invented == result.false_fouls == [FOUL] and len(result.questions) == 1


def test_a_card_left_out_of_the_truth_may_be_any_but_takes_no_named_cards_match():
    nameless = {"t": 25, "event": "draw", "seat": 1}
    assert score([nameless, DRAW], [DRAW, DRAW | {"card": 21}]).clean


DRAWS = [DRAW | {"card": card} for card in range(20, 60)]
QUESTION = {"t": 31, "event": "question"}


@pytest.mark.parametrize(
    ("said", "fair"),
    [
        ([*DRAWS[2:], FOUL, DRAW | {"seat": 2}, DRAW | {"seat": 3}, QUESTION, QUESTION], True),
        ([*DRAWS[3:], FOUL], False),
        ([*DRAWS, FOUL, *[DRAW | {"seat": 2}] * 3], False),
        ([*DRAWS, FOUL, *[QUESTION] * 3], False),
        (DRAWS, False),
        ([*DRAWS, FOUL, {"t": 30, "event": "set", "seat": 1}], False),
        ([*DRAWS, FOUL, {"t": 31, "event": "retract", "ids": [1]}], False),
    ],
)
def test_a_fair_game_has_every_verdict_few_slips_and_few_questions(said, fair):
    assert score([*DRAWS, FOUL], said).fair == fair


def test_a_blackout_excuses_what_it_hid_but_no_false_foul():
    result = score([DRAW], [FOUL], blackout=(25, 35))
    assert (result.missed, result.false_fouls) == ([], [FOUL])


def test_the_winner_is_wrong_when_no_game_was_seen():
    end = {"t": 90, "event": "end", "winner": None}
    assert score([end], [end]).right_winner and not score([end], []).right_winner
