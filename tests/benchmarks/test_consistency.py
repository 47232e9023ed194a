from tests.benchmarks.consistency import misfiled
from tests.companion.games.jelly.positions import LIME
from tests.companion.games.jelly.scenes import opened
from tests.companion.referee.staging import slot


def test_a_face_whose_pile_differs_between_table_and_game_is_found():
    table = opened()
    assert misfiled(table.referee) == set()
    story, places = table.referee._umpire._beam.best, table.referee.places
    lime, yellow = (story.at(places.at(pose.at))[0].zone for pose in (slot(1, 1), slot(3, 0)))
    story.rename({lime: yellow})
    assert misfiled(table.referee) == {LIME[0]}


def test_a_face_that_the_table_has_lost_is_found():
    table = opened()
    table.referee._umpire._beam.best.lay(table.referee.places.at(slot(1, 1).at), ())
    assert misfiled(table.referee) == {LIME[0]}
