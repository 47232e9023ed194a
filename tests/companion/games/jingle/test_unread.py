"""Cards whose stickers shine, or are read late."""

from dataclasses import replace

import pytest

from companion.games.jingle.rules import moves
from companion.simulator.evidence import make_up
from markers.numbers import BACKS
from tests.companion.games.jingle.tables import (
    Heard,
    draw_turn,
    five,
    ordinary,
    plug,
    shining,
    staged,
    switched_on,
    without,
)
from vision.evidence import Carried, Looked, Reached, Rested, Unread


def test_a_game_begins_though_a_whole_line_of_the_grid_shines():
    line = []

    def scene(game):
        line.extend(card for (row, _), card in game.grid.items() if row == 3)
        draw_turn(game, 1)

    timeline = staged(scene)
    assert Heard(timeline, shining(make_up(timeline), lambda clue: clue.number in line)).errors == []


def test_characters_are_followed_from_their_seats_though_some_patterns_go_unnoticed():
    unnoticed = []

    def scene(game):
        unnoticed.extend(game.grid[cell] for cell in ((1, 1), (2, 2), (1, 2)))
        draw_turn(game, 1)

    timeline = staged(scene)
    heard = Heard(timeline, without(make_up(timeline), lambda clue: clue.number in unnoticed))
    assert heard.errors == []
    assert all(runner.corner for runner in heard.view.runners.values())


def test_a_character_that_was_found_at_its_corner_may_land_unread():
    steps = []

    def scene(game):
        steps.append(game.stage.t)
        game.stage.wait(6)
        runner = game.state.runner(1)
        cell = next(cell for cell in runner.reachable if cell != runner.cell)
        game.run(1, cell, five(game, cell))
        game.end_turn(1, marked=True)
        draw_turn(game, 2)

    timeline = staged(scene)
    (begins,) = steps
    clues = shining(make_up(timeline), lambda clue: clue.number >= 179 and clue.t > begins + 3)
    assert Heard(timeline, switched_on(clues, begins + 2)).errors == []


def test_a_character_may_land_unnoticed_beside_another_whose_sticker_stays_in_view():
    def scene(game):
        for seat in (1, 2):
            draw_turn(game, seat)
        cell = game.state.runner(1).cell
        assert game.state.runner(3).reachable == (cell,)
        staying.extend((game.characters[1], game.characters[3], game.stage.t))
        game.run(3, cell, five(game, cell))
        game.end_turn(3, marked=True)
        draw_turn(game, 1)

    staying = []
    timeline = staged(scene)
    first, second, t = staying
    clues = without(make_up(timeline), lambda clue: clue.number == second and clue.t > t)
    (track,) = (c.track for c in clues if isinstance(c, Rested) and c.number == first and 1 < c.t < t)
    clues = [c for c in clues if getattr(c, "track", None) != track or c.t < t]
    clues = [replace(c, tracks=c.tracks | {track}) if isinstance(c, Looked) and c.t > t else c for c in clues]
    assert Heard(timeline, clues).errors == []


def test_an_unread_plug_on_an_unread_discard_pays_for_a_swap():
    unread = []

    def scene(game):
        for seat in (1, 2, 3, 1):
            draw_turn(game, seat)
        unread.extend((game.discards[-1], plug(game)))
        game.swap(2, (1, 1), (2, 2), unread[-1])
        game.end_turn(2, marked=True)
        draw_turn(game, 3)

    timeline = staged(scene)
    heard = Heard(timeline, shining(make_up(timeline), lambda clue: clue.number in unread))
    assert (heard.fouls, heard.texts("reminder")) == ([], [])


def test_a_third_market_card_that_is_put_back_unread_is_in_no_hand():
    third = []

    def scene(game):
        for _ in range(2):
            game.take(1, ordinary(game))
        third.extend((ordinary(game), game.stage.t + 2))
        game.take(1, third[0], back=True)
        game.end_turn(1, marked=True)
        draw_turn(game, 2)

    timeline = staged(scene)
    heard = Heard(timeline, shining(make_up(timeline), lambda clue: clue.number == third[0] and clue.t > third[1]))
    assert heard.fouls == [(1, "market-limit")]
    assert [runner.hand for runner in heard.view.runners.values()] == [7, 7, 5]


@pytest.mark.parametrize(("read", "visited"), [(True, False), (False, True), (False, False)])
def test_a_third_market_card_is_a_foul_if_it_was_read_or_its_hand_was_seen(read, visited):
    third = []

    def scene(game):
        for _ in range(2):
            game.take(1, ordinary(game))
        third.extend((ordinary(game), game.stage.t))
        game.take(1, third[0])
        game.end_turn(1, marked=True)
        draw_turn(game, 2)

    timeline = staged(scene)
    clues = shining(make_up(timeline), lambda clue: clue.number == third[0] and not read)
    visit = next(clue for clue in clues if isinstance(clue, Reached) and clue.t > third[1])
    heard = Heard(timeline, [clue for clue in clues if visited or clue is not visit])
    assert ((1, "market-limit") in heard.fouls) is (read or visited)


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_unread_characters_belong_to_those_whose_seats_they_left(seed):
    def scene(game):
        for seat in (1, 2, 3):
            cell = next(cell for cell in game.state.runner(seat).reachable if cell != game.state.runner(seat).cell)
            game.run(seat, cell, five(game, cell))
            game.end_turn(seat, marked=True)

    timeline = staged(scene, seed=seed)
    first_move = next(event["t"] for event in timeline.truth if event["event"] == "move")
    clues = shining(make_up(timeline), lambda clue: clue.number >= 179 and 2 < clue.t < first_move - 3)
    clues = [replace(c, by=None) if isinstance(c, Reached) and c.t < first_move - 8 else c for c in clues]
    assert Heard(timeline, clues).errors == []


def test_a_step_that_no_turn_allows_does_not_make_the_next_one_a_leap():
    def scene(game):
        game.draw(1)
        for _ in range(2):
            runner = game.state.runner(1)
            cell = next(cell for cell in runner.reachable if cell not in (runner.cell, *been))
            been.append(runner.cell)
            if game.state.turn.action:
                game.table.carry(1, game.characters[1], game.table.cell(cell))
                game.play(moves.Run(1, cell))
                game.end_turn(1, marked=True)
                draw_turn(game, 2)
                draw_turn(game, 3)
            else:
                game.run(1, cell, five(game, cell))
                game.end_turn(1, marked=True)

    been = []
    heard = Heard(staged(scene))
    assert len(heard.texts("move")) == 2
    assert (1, "bad-move") not in heard.fouls


def step(game, seat, cell):
    game.run(seat, cell, five(game, cell))
    game.end_turn(seat, marked=True)


def test_a_character_that_shines_may_leave_another_that_looks_like_it():
    def scene(game):
        for seat in (1, 2):
            game.table.carry(seat, game.characters[seat], game.table.cell((0, 0), seat - 1))
            game.play(moves.Stand(seat, game.characters[seat], (0, 0), (0, 0)))
            game.stage.wait(3)
        draw_turn(game, 1)
        since.append(game.stage.t)
        step(game, 2, (0, 1))
        draw_turn(game, 3)

    since = []
    timeline = staged(scene)
    clues = shining(make_up(timeline), lambda clue: clue.number >= 179 and clue.t > since[0])
    clues = [replace(clue, resembles=(179,)) if isinstance(clue, Unread) else clue for clue in clues]
    assert Heard(timeline, clues).errors == []


def test_a_pattern_that_is_first_read_where_it_is_swapped_to_is_named_in_the_swap():
    def scene(game):
        shone.extend((game.grid[1, 1], game.stage.t))
        game.swap(1, (1, 1), (2, 2), plug(game))
        game.end_turn(1, marked=True)

    shone = []
    timeline = staged(scene)
    clues = shining(make_up(timeline), lambda c: c.number == shone[0] and (c.t < shone[1] or isinstance(c, Carried)))
    (swap,) = (event for event in Heard(timeline, clues).events if event.event == "swap")
    assert shone[0] in swap.fields["cards"]


def test_an_unread_market_card_that_is_nudged_and_then_read_was_not_taken():
    def scene(game):
        game.take(1, ordinary(game))
        game.take(1, ordinary(game))
        shone.extend((game.market[-1], game.stage.t))
        game.table.carry(1, game.market[-1], game.table.slots[-1].moved(4, 2))
        game.stage.wait(2)
        game.end_turn(1, marked=True)
        draw_turn(game, 2)

    shone = []
    timeline = staged(scene)
    clues = shining(make_up(timeline), lambda clue: clue.number == shone[0] and clue.t < shone[1])
    read = next(at for at, clue in enumerate(clues) if isinstance(clue, Rested) and clue.number == shone[0])
    clues.insert(read, Carried(clues[read].t, shone[0], clues[read].pose.at))
    heard = Heard(timeline, clues)
    assert (heard.fouls, len(heard.texts("take"))) == ([], 2)


@pytest.mark.parametrize("read", [True, False])
def test_playing_on_with_an_unread_third_bubble_bulb_is_a_foul_once_that_is_read_and_not_by_its_look(read):
    bulbs = []

    def scene(game):
        for _ in range(2):
            game.take(1, ordinary(game))
        game.end_turn(1, marked=True)
        game.take(2, ordinary(game))
        bulbs.extend(card for card in game.market if game.rules.cards.kind(card) == "bubble")
        bulbs.sort(key=lambda card: card == game.state.market[-1])
        game.take(2, ordinary(game))
        bulbs.append(game.stage.t)
        game.refresh(2)
        game.end_turn(2, marked=True)
        game.stage.wait(15)

    timeline = staged(scene, stacked=True, seed=3)
    other, _, third, cleared = bulbs
    clues = shining(make_up(timeline), lambda clue: clue.number == third and (clue.t < cleared or not read))
    heard = Heard(timeline, [replace(it, resembles=(other,)) if isinstance(it, Unread) else it for it in clues])
    assert heard.fouls == [(2, "stale-market")] * read


@pytest.mark.parametrize("slot", [0, 2, 4])
def test_a_market_card_that_looks_like_a_back_is_not_taken_for_the_stock_that_is_laid_later(slot):
    shiny = []

    def scene(game):
        shiny.extend((game.market[slot], game.stage.t + 1))
        game.stage.wait(4)
        for seat in (1, 2):
            draw_turn(game, seat)

    timeline = staged(scene)
    card, late = shiny
    clues = shining(make_up(timeline), lambda clue: clue.number == card)
    clues = [replace(clue, face_down=True) if isinstance(clue, Unread) else clue for clue in clues]
    stock = next(clue for clue in clues if isinstance(clue, Rested) and clue.number in BACKS)
    clues = [replace(c, tracks=c.tracks - {stock.track}) if isinstance(c, Looked) and c.t < late else c for c in clues]
    clues = sorted((replace(c, t=late) if c is stock else c for c in clues), key=lambda clue: clue.t)
    heard = Heard(timeline, clues)
    assert heard.errors == []
    assert len(heard.view.market) == 5
