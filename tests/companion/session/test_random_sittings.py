"""Seeded sittings in which the camera and the keyboard take turns at random."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.contracts.rulebook import ImpossibleMove
from companion.games.jelly.rules import moves as m
from companion.games.jingle.rules import moves as j
from companion.record.reader import read_record
from companion.referee.calls import Revised
from companion.registry import all_games
from companion.session import commands as c
from companion.session.announcer import still_true
from tests.companion.session.table import DEAL, Table, archive, events_of, played

OPENINGS = {
    "jelly": DEAL,
    "jingle": (
        j.LayOut(tuple(range(161, 177)), tuple(range(100, 105))),
        j.Stand(1, 179, (0, 0)),
        j.Stand(2, 180, (0, 3)),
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


def any_revision(rng, now, revisable):
    """Some of the last moves are dropped, kept, swapped or stripped of their cards, and others are slipped in."""
    remove = rng.randint(0, min(revisable, 5))
    at = len(now.moves) - remove
    wanted = [move.move for move in now.moves[at:] if rng.random() < 0.8]
    for _ in range(rng.randrange(3)):
        wanted.insert(rng.randint(0, len(wanted)), any_move(rng, now, rng.randint(at, len(now.moves))))
    if rng.random() < 0.2:
        rng.shuffle(wanted)
    state, moves = now.moves[at].before if remove else now.state, []
    for move in wanted:
        if isinstance(move, m.Draw) and rng.random() < 0.4:
            move = m.Draw(move.seat, None if move.card else rng.randrange(20, 44))
        with suppress(ImpossibleMove):
            state = now.rules.apply(state, move).state
            moves.append(played(move, rng.random() < 0.3, rng.uniform(0, 6)))
    return Revised(remove, tuple(moves))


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


def assert_true_of_the_standing_moves(table, game):
    """Each event that the moves would say stands once, though perhaps with its card unnamed, and no other does."""
    afresh = Table().begin(game)
    for move in table.now.moves:
        afresh.play(move.move)
    standing = [event for event in table.standing if event.event not in UNCOMPARED]
    due = [event for event in afresh.standing if event.event not in UNCOMPARED]
    for event in sorted(standing, key=lambda event: None in event.fields.values()):
        due.remove(next(other for other in due if still_true(event, other)))
    assert (due, table.now.state) == ([], afresh.now.state)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", OPENINGS)
def test_revisions_mix_with_the_keyboard_and_with_kills(game, seed, tmp_path):
    rng, path = Random(seed), tmp_path / "game.jsonl"
    table = Table(archive(path), gentle=seed % 3 == 0).begin(game)
    table.play(*OPENINGS[game])
    settled = len(table.now.moves)
    for _ in range(60):
        before, corrections, chance = table.now, len(table.referee.corrections), rng.random()
        if chance < 0.45:
            table.play(any_move(rng, before), excused=rng.random() < 0.2)
        elif chance < 0.75:
            revised = any_revision(rng, before, len(before.moves) - settled)
            said = table.hear(revised)
            kept = before.moves[: len(before.moves) - revised.remove]
            assert [move.move for move in table.now.moves] == [one.move for one in (*kept, *revised.played)]
            unchanged = {(move.key, move.move) for move in before.moves}
            old = {move.key for move in table.now.moves if (move.key, move.move) in unchanged}
            assert not [event for event in said if event.event == "foul" and event.step in old]
        elif chance < 0.95:
            with suppress(c.Refused):
                table.do(any_command(rng, before))
        else:
            table.close(finish=False)
            said, table = table.said, Table(archive(path), gentle=seed % 3 == 0)
            table.said = table.session.resume(table.archive.reopen(all_games()))
            assert (table.said, table.now.moves, table.now.foul) == (said, before.moves, before.foul)
        if chance >= 0.95 or len(table.referee.corrections) > corrections:
            settled = len(table.now.moves)
    assert_true_of_the_standing_moves(table, game)
    retracted = [one for event in table.said if event.event == "retract" for one in event.fields["ids"]]
    assert len(retracted) == len(set(retracted))

    whole, undone = [move.move for move in table.now.moves], 0
    with pytest.raises(c.Refused, match="undo"):
        while True:
            table.do(c.Undo())
            undone += 1
    assert (table.now.moves, facts(table.standing)) == ((), {})
    for _ in range(undone):
        table.do(c.Redo())
    assert [move.move for move in table.now.moves] == whole
    assert_true_of_the_standing_moves(table, game)
    assert events_of(read_record(table.close(), all_games()).lines) == table.said
