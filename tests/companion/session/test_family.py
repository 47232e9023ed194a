"""House rules, gentleness for one, new names, and games that count for nobody."""

import pytest

from companion.games.jelly.rules import moves as m
from companion.games.jingle.rules import moves as j
from companion.games.jingle.rules.wording import FOULS
from companion.record.reader import read_record, read_scorecards
from companion.registry import all_games, find_game
from companion.session.commands import Abandon, EndGame, Refused, Rematch, RenamePlayer, Undo, UseDeck
from companion.session.snapshot import LOST
from tests.companion.session.table import DEAL, LIME, RED, WRONG_STEAL, YELLOW, Table, archive, names, setup

THREE = ("Ann", "Bo", "Cy")
QUICK = {"cards-to-a-set": 2, "sets-to-win": 1}


def reread(table):
    """Checks on the way that the quick reading of a record agrees with the whole one."""
    record = read_record(table.close(), all_games())
    for whole, quick in zip(record.games, read_scorecards(record.path, all_games()), strict=True):
        assert all(getattr(whole, part) == getattr(quick, part) for part in ("setup", "scores", "result", "finished"))
    return record


def test_jellys_house_rules_decide_the_game_and_are_in_its_record():
    table = Table(archive()).begin(house=QUICK)
    assert names(table.play(*DEAL, m.Draw(1, RED + 1))) == ["draw", "set", "win"]
    assert table.said[0].public()["house"] == QUICK and "sets to win: 1" in table.said[0].text
    record = reread(table)
    assert (record.format, record.games[0].setup.house, record.games[0].result) == (2, QUICK, "Ann won.")


@pytest.mark.parametrize(("limit", "fouls"), [(6, ["hand-limit"]), (7, [])])
def test_jingles_hand_limit_is_a_house_rule(limit, fouls):
    table = Table().begin("jingle", house={"hand-limit": limit})
    said = table.play(j.Draw(1, 2), j.Pass())
    assert [event.fields["rule"] for event in said if event.event == "foul"] == fouls
    assert all("ends with 6" in event.text for event in said if event.event == "foul")


def test_an_allowed_foul_is_neither_called_nor_reminded_of():
    table = Table(gentle=True).begin(allowed=frozenset({"steal-protected", "extra-draw", "out-of-turn"}))
    assert (names(table.play(*WRONG_STEAL)), table.now.foul) == (["steal"], None)
    table = Table().begin("jingle", house={"hand-limit": 6}, allowed=frozenset({"hand-limit"}))
    assert names(table.play(j.Draw(1, 2, seen=False), j.Pass())) == ["turn"]


@pytest.mark.parametrize(("spared", "said"), [("cy", "reminder"), ("Bo", "foul")])
def test_gentleness_for_one_spares_nobody_else_and_outlasts_a_new_name(spared, said):
    table = Table(gentle_for=(spared,)).begin(names=THREE)
    table.play(*DEAL, m.Deal(3, LIME), m.Draw(1, YELLOW), m.Steal(1, 2, DEAL[1].card), m.Cover(1, 1, "red"))
    table.do(RenamePlayer(3, "Cyrus"))
    assert names(table.play(m.Draw(3, LIME + 1))) == ["draw", said]


def test_a_new_name_holds_for_old_moves_and_new_and_is_not_undone():
    table = Table(archive()).begin()
    table.play(*DEAL)
    assert table.do(RenamePlayer(2, " Bob "))[0].public()["name"] == "Bob"
    assert (table.now.moves[1].text[:4], table.referee.renamed, table.referee.corrections) == ("Bob ", (2, "Bob"), [])
    table.do(Undo())
    assert table.play(DEAL[1])[0].text.startswith("Bob ")
    assert reread(table).games[0].setup.names == {1: "Ann", 2: "Bob"}


@pytest.mark.parametrize(("seat", "name"), [(2, "ANN"), (2, " "), (2, "Bo, Cy"), (2, "B" * 61), (5, "Eli")])
def test_a_name_that_cannot_be_had_is_refused(seat, name):
    table = Table().begin()
    with pytest.raises(Refused):
        table.do(RenamePlayer(seat, name))
    assert table.now.setup.names == {1: "Ann", 2: "Bo"}


@pytest.mark.parametrize(
    ("command", "result", "record_format"),
    [
        (Abandon(), "Abandoned.", 2),
        (EndGame(), "Ann and Bo shared the win.", 1),
        (Rematch(), "Unfinished.", 1),
        (UseDeck(setup().deck), "Ended with no winner.", 1),
    ],
)
def test_the_ways_out_of_a_game(command, result, record_format):
    table = Table(archive()).begin()
    table.play(*DEAL)
    table.do(command)
    record = reread(table)
    assert (record.games[0].result, record.format) == (result, record_format)


def test_a_game_left_for_a_rematch_goes_on():
    table = Table(archive()).begin()
    table.play(*DEAL)
    table.do(Rematch())
    later = Table(archive(table.close()))
    later.session.resume(later.archive.reopen(all_games()))
    assert names(later.play(m.Draw(1, YELLOW))) == ["draw"]
    assert reread(later).games[0].result == "Unfinished."


def test_a_won_game_is_not_abandoned():
    table = Table().begin(house=QUICK)
    table.play(*DEAL, m.Draw(1, RED + 1))
    with pytest.raises(Refused, match="has been won"):
        table.do(Abandon())


def test_a_referee_that_is_lost_says_so_once_each_time():
    table = Table().begin()
    said = []
    for table.referee.lost in (True, True, False, True):
        said.append(([event.text for event in table.hear()], table.now.lost))
    assert said == [([LOST], True), ([], True), ([], False), ([LOST], True)]


def test_fouls_have_words():
    for game in all_games():
        assert game.house.fouls.keys() >= game.rules(setup(game.short)).TURN_ORDER_FOULS
    assert find_game("jingle").house.fouls.keys() == FOULS.keys()
