from types import SimpleNamespace

from tests.benchmarks.talk import talk

GAP = {"t": 30, "event": "reminder", "seat": 1, "text": "Ann, fill the gap."}


def turns(*seats):
    remarks = [{"t": 10 * at, "event": "turn", "seat": seat} for at, seat in enumerate(seats)]
    return SimpleNamespace(remarks=remarks, truth=[])


def test_a_turn_is_shown_early_late_or_only_when_it_is_over():
    shown = [(0, 1), (9, 2), (15, 2), (24, 3), (41, 1), (41.5, 2)]
    assert talk(turns(1, 2, 3, 3, 1, 2), [], shown).turns == [0, 4, 1]
    assert talk(turns(1, 2, 3), [], [(0, 1), (21, 2), (22, 3)]).turns == [None]


def test_only_a_reminder_to_a_player_who_did_not_earn_it_then_is_undeserved():
    late, about_the_table = GAP | {"t": 90}, GAP | {"seat": None, "text": "Lay 16 patterns."}
    game = SimpleNamespace(remarks=[GAP], truth=[{"t": 200, "event": "foul", "seat": 1}])
    assert talk(game, [GAP | {"t": 33}, late, about_the_table, GAP | {"t": 202}], []).undeserved == [late]
