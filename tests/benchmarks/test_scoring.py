from tests.benchmarks.scoring import score

DRAW = {"t": 30, "event": "draw", "seat": 1, "card": 20}
FOUL = {"t": 30, "event": "foul", "seat": 1, "rule": "extra-draw"}


def test_an_event_is_found_once_with_its_delay_and_extra_fields_do_not_matter():
    result = score([DRAW], [DRAW | {"t": 31, "id": 4}, DRAW | {"t": 32}])
    assert (result.found, result.missed, result.invented) == ([(DRAW, 1)], [], [DRAW | {"t": 32}])


def test_an_event_that_is_wrong_or_far_too_late_is_both_missed_and_invented():
    for said in (DRAW | {"card": 21}, DRAW | {"t": 60}):
        result = score([DRAW], [said])
        assert (result.missed, result.invented) == ([DRAW], [said])


def test_a_retracted_foul_is_still_false_and_remarks_are_not_inventions():
    result = score([], [FOUL, {"t": 31, "event": "retract"}, {"t": 32, "event": "question"}])
    assert result.invented == result.false_fouls == [FOUL] and len(result.questions) == 1


def test_a_blackout_excuses_what_it_hid_but_no_false_foul():
    result = score([DRAW], [FOUL], blackout=(25, 35))
    assert (result.missed, result.false_fouls) == ([], [FOUL])


def test_the_winner_is_wrong_when_no_game_was_seen():
    end = {"t": 90, "event": "end", "winner": None}
    assert score([end], [end]).right_winner and not score([end], []).right_winner
