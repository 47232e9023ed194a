"""Seeded sittings in which the camera and the keyboard take turns at random."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.games.jelly.rules import moves as m
from companion.games.jingle.rules import moves as j
from companion.record.reader import read_record
from companion.registry import all_games
from companion.session import commands as c
from tests.companion.session.table import DEAL, Table, archive, events_of

OPENINGS = {
    "jelly": DEAL,
    "jingle": (
        j.LayOut(tuple(range(161, 177)), tuple(range(100, 105))),
        j.Place(1, 179, (0, 0)),
        j.Place(2, 180, (0, 3)),
    ),
}
UNCOMPARED = {"start", "foul", "put-back", "reminder"}


def any_move(rng, now, position=None):
    moves = [choice.move for choice in now.choices(position)]
    if now.game.short == "jingle":
        return rng.choice([*moves, j.TakeBack(), j.Pass(), j.Draw(rng.choice((1, 2)))])
    seat, other = rng.sample((1, 2), 2)
    cards = [event.fields["card"] for event in now.events if "card" in event.fields]
    wild = [m.Steal(seat, other, rng.choice(cards)), m.PutBack(seat, cards[-1]), m.Draw(seat, rng.randrange(20, 44))]
    return rng.choice(wild if rng.random() < 0.6 or not moves else moves)


def any_command(rng, now):
    at = rng.randrange(len(now.moves) + 1)
    fouls = [c.DismissFoul(event.id) for event in now.events if event.event == "foul"][-1:]
    move = any_move(rng, now, at)
    return rng.choice([c.Undo(), c.Redo(), c.Correct(at, None), c.Correct(at, move), c.Enter(move, at), *fouls])


def facts(events):
    return Counter(repr((event.event, event.fields)) for event in events if event.event not in UNCOMPARED)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", OPENINGS)
def test_what_stands_is_what_the_standing_moves_would_say(game, seed, tmp_path):
    rng = Random(seed)
    table = Table(archive(tmp_path / "game.jsonl"), gentle=seed % 3 == 0).begin(game)
    table.play(*OPENINGS[game])
    for _ in range(70):
        with suppress(c.Refused):
            if rng.random() < 0.7:
                table.play(any_move(rng, table.now), excused=rng.random() < 0.2)
            else:
                table.do(any_command(rng, table.now))
    afresh = Table().begin(game)
    afresh.play(*(move.move for move in table.now.moves))
    assert facts(table.standing) == facts(afresh.standing)
    assert table.now.state == afresh.now.state

    assert [event.id for event in table.said] == list(range(1, len(table.said) + 1))
    retracted = [one for event in table.said if event.event == "retract" for one in event.fields["ids"]]
    assert len(retracted) == len(set(retracted))

    with pytest.raises(c.Refused, match="undo"):
        while True:
            table.do(c.Undo())
    assert facts(table.standing) == {}
    assert events_of(read_record(table.close(), all_games()).lines) == table.said
