import json
import math

import numpy as np
import pytest
from click.testing import CliRunner

from basics.errors import InputError
from companion.cli import companion
from companion.registry import find_game
from companion.simulator.camera import GRAINS, FilmCamera
from companion.simulator.film import write_film
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from markers.numbers import Style
from vision.scan import scan
from vision.sources.video import VideoFile

JELLY = find_game("jelly")


def short_game(*mess, turns=1, **options):
    return play(JELLY, Options(turns=turns, mess=frozenset({Mess.FANNED, *mess}), **options))


def last_picture(*mess, **options):
    timeline = short_game(*mess, **options)
    return FilmCamera(timeline).picture(timeline.duration)


@pytest.mark.parametrize(
    ("mess", "options"),
    [
        ((), {"height": 720}),
        ((), {"style": Style.QR, "label_mm": 38}),
        ((Mess.TILT, Mess.BARREL, Mess.MIRROR, Mess.BUMP), {}),
        ((Mess.DIM, Mess.CLOTH, Mess.GLARE), {}),
    ],
)
def test_every_face_up_sticker_reads_where_the_lens_puts_it(mess, options):
    timeline = short_game(*mess, **options)
    camera = FilmCamera(timeline)
    seen = {one.number: one for one in scan(camera.picture(timeline.duration))}
    lying = [repose for repose in timeline.reposes if repose.face_up and repose.until == math.inf]
    assert seen.keys() == {JELLY.back, *(repose.card.number for repose in lying)}
    for repose in lying:
        expected = camera.lens.to_pixels(repose.place.moved(*repose.card.face.on_card).at)
        assert math.dist(np.mean(seen[repose.card.number].corners, axis=0), expected) < 2


def test_a_lens_maps_there_and_back():
    lens = FilmCamera(short_game(Mess.TILT, Mess.BARREL, Mess.MIRROR, height=720)).lens
    points = np.array([(-600.0, -330.0), (0, 0), (450, 200)])
    assert lens.to_table(lens.to_pixels(points)) == pytest.approx(points, abs=1e-6)


def test_redrawing_only_what_changed_gives_the_same_picture_as_drawing_it_all():
    timeline = short_game(Mess.SLOPPY, turns=4, height=720)
    watching, fresh = FilmCamera(timeline), FilmCamera(timeline)
    for t in np.linspace(0, timeline.duration, 20 * GRAINS, endpoint=False):
        watching.picture(t)
    assert np.array_equal(watching.picture(timeline.duration), fresh.picture(timeline.duration))


@pytest.mark.parametrize("mess", [Mess.DIM, Mess.DRIFT, Mess.GLARE, Mess.SHADOWS, Mess.CLOTH])
def test_light_and_cloth_change_the_picture(mess):
    difference = last_picture(mess, height=720).astype(int) - last_picture(height=720)
    assert (abs(difference) > 15).mean() > 0.05


def test_torn_stickers_and_hidden_seat_cards_do_not_read():
    timeline = short_game(Mess.TORN, Mess.HIDDEN_SEAT, turns=12)
    torn = next(repose for repose in timeline.reposes if repose.card.face.torn and repose.face_up)
    numbers = {one.number for one in scan(FilmCamera(timeline).picture(torn.since + 0.9))}
    assert torn.card.number not in numbers and len(numbers & {1, 2}) == 1


def test_a_blackout_is_black():
    timeline = short_game(Mess.BLACKOUT, height=720)
    assert FilmCamera(timeline).picture(timeline.blackout[0]).max() < 20


def test_uneven_frames_come_in_order_at_uneven_times():
    waits = np.diff(list(FilmCamera(short_game(Mess.UNEVEN, height=720, fps=30)).times()))
    assert 0 < waits.min() < 0.5 / 30 and waits.max() > 2 / 30


def test_simulate_writes_a_video_and_its_truth(tmp_path):
    video = tmp_path / "Zoë's game.mp4"
    flags = "--turns 1 --height 720 --fps 5 --mess fast --mess uneven --foul false-set"
    result = CliRunner().invoke(companion, ["simulate", "jelly", "-o", str(video), *flags.split()])
    assert result.exit_code == 0 and "no chance for false-set" in result.stderr
    truth = [json.loads(line) for line in video.with_suffix(".jsonl").read_text().splitlines()]
    assert [event["event"] for event in truth[:4]] == ["start", "deal", "deal", "draw"]
    with VideoFile(video) as film:
        assert film.size == (1280, 720) and film.duration == pytest.approx(truth[-1]["t"], abs=0.3)
    assert {path.suffix for path in tmp_path.glob("Zoë*")} == {".mp4", ".jsonl"}


@pytest.mark.parametrize("name", ["game.txt", "nowhere/game.mp4", "folder.mp4"])
def test_a_video_that_cannot_be_written_is_refused_by_name(tmp_path, name):
    (tmp_path / "folder.mp4").mkdir()
    with pytest.raises(InputError, match=name[-8:]):
        write_film(short_game(), tmp_path / name)


def test_an_interrupted_film_leaves_the_old_file(tmp_path):
    def interrupt(_frames):
        raise KeyboardInterrupt

    video = tmp_path / "films" / "game.mp4"
    video.parent.mkdir()
    video.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_film(short_game(height=720), video, interrupt)
    assert list(video.parent.iterdir()) == [video] and video.read_bytes() == b"old"
