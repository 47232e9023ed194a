import cv2
import numpy as np
import pytest

from companion.record.library import picture_path, pictures_folder
from companion.record.lines import RecordedStep
from companion.referee.calls import Played
from companion.registry import find_game
from companion.session.album import GLIMPSES, Album
from vision.evidence import Point
from vision.frame import Frame

FOUL = RecordedStep(7, 20.0, "steal", {}, fouls=((2, "steal-protected"),))
CALL = Played(None, False, 19.0, (Point(400, 400),), {"stock": Point(1000, 400)})


@pytest.fixture
def record(tmp_path):
    return tmp_path / "game.jsonl"


def watched(paint):
    """An album that has seen 20 s of a table where a millimetre is a pixel."""
    album = Album(lambda point: point)
    for index in range(41):
        album.watch(Frame(index / 2, paint(index / 2)))
    return album


def brightening(t):
    return np.full((1080, 1920), round(t * 10), np.uint8)


def read(record, moment):
    return cv2.imread(str(picture_path(record, FOUL.key, moment)))


def test_a_foul_has_a_picture_from_before_and_after_with_its_cards_ringed(record):
    step = watched(brightening).illustrate(FOUL, CALL, find_game("jelly"), record)
    before, after = read(record, "before"), read(record, "after")
    assert (step.pictures, after.shape) == (("before", "after"), (540, 960, 3))
    assert (before.item(0), after.item(0)) == pytest.approx((150, 200), abs=2)
    blue, _, red = before[200, 233].astype(int)
    assert red - blue > 60
    assert step.focus == pytest.approx((334 / 1920, 334 / 1080, 466 / 1920, 466 / 1080), abs=0.003)


def test_a_plain_move_has_one_picture_and_few_frames_are_held(record):
    album = watched(brightening)
    assert album.illustrate(RecordedStep(1, 0, "draw", {}), CALL, find_game("jelly"), record).pictures == ("after",)
    assert len(album._glimpses) == GLIMPSES


def test_a_foul_called_as_a_turn_ends_shows_the_move_before_it(record):
    album = watched(brightening)
    move = album.illustrate(RecordedStep(1, 0, "swap", {}), CALL, find_game("jelly"), record)
    for t in range(21, 60):
        album.watch(Frame(t, brightening(25)))
    foul = album.illustrate(FOUL, Played(None, False, 59.0, (), {}), find_game("jelly"), record)
    assert (foul.focus, read(record, "before").item(0)) == (move.focus, pytest.approx(150, abs=2))


@pytest.mark.parametrize(("game", "shows"), [("jelly", True), ("jingle", False)])
def test_where_hands_are_hidden_only_the_cards_on_the_table_keep_their_colour(record, game, shows):
    image = np.full((1080, 1920, 3), 120, np.uint8)
    image[356:444, 970:1030] = image[900:988, 970:1030] = (0, 0, 255)
    watched(lambda t: image).illustrate(FOUL, CALL, find_game(game), record)
    for moment in ("before", "after"):
        lying, held = (np.ptp(read(record, moment)[y, 500]) for y in (200, 472))
        assert lying > 200
        assert held > 200 if shows else held < 5


def test_pictures_that_cannot_be_saved_do_not_stop_the_game(record):
    pictures_folder(record).write_text("in the way")
    album = watched(brightening)
    assert album.illustrate(FOUL, CALL, find_game("jelly"), record) == FOUL
    assert "not being saved" in album.warning
