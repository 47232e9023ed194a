import itertools
import json
import math
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from basics.errors import InputError
from companion.cli import companion
from companion.registry import find_game
from companion.simulator.artwork import card_side
from companion.simulator.camera import GRAINS, FilmCamera
from companion.simulator.film import write_film
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from companion.simulator.props import playing_card
from companion.simulator.sightlines import sightlines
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


@pytest.mark.parametrize("mess", [Mess.DIM, Mess.DRIFT, Mess.GLARE, Mess.SHADOWS, Mess.CLOTH, Mess.LINEN, Mess.LAMP])
def test_light_and_cloth_change_the_picture(mess):
    difference = last_picture(mess, height=720).astype(int) - last_picture(height=720)
    assert (abs(difference) > 15).mean() > 0.05


def test_shining_and_missing_stickers_do_not_read_and_the_others_do():
    timeline = short_game(Mess.GLOSS, Mess.WORN, Mess.BARE_BACKS, Mess.THICK, Mess.LAMP, Mess.CAST, turns=14)
    camera, hidden = FilmCamera(timeline), set()
    for event in [event for event in timeline.truth if event["event"] == "draw"]:
        landed = max((it for it in timeline.reposes if it.face_up and it.since < event["t"]), key=lambda it: it.since)
        numbers = {one.number for one in scan(camera.picture(landed.since + 0.95))}
        assert (landed.card.number in numbers) == landed.readable and JELLY.back not in numbers
        hidden |= {"shines"} if landed.shines else set() if landed.readable else {"worn"}
    assert hidden == {"shines", "worn"}


def test_heads_and_things_hide_in_the_picture_what_they_hide_in_made_up_evidence():
    timeline = short_game(Mess.BODIES, Mess.ELBOWS, Mess.CLUTTER, Mess.SIBLING, turns=4)
    camera, sight = FilmCamera(timeline), sightlines(timeline)
    for person in timeline.people[:2]:
        seat = timeline.seats[person.seat]
        leaning = min(person.keys[:-4] or person.keys, key=lambda key: math.dist(key[1:], seat.at))
        for t, hidden in ((0, False), (leaning.t, True)):
            assert bool(sight.hidden(seat.at, 40, sight.tick(t), sight.tick(t) + 1)[0]) == hidden
            assert (person.seat not in {one.number for one in scan(camera.picture(t))}) == hidden


def test_a_webcam_changes_brightness_and_sharpness_and_a_clamp_swings_while_the_table_keeps_still():
    def corners(*mess):
        camera = FilmCamera(short_game(*mess, height=720, turns=5))
        return np.array([camera.picture(t)[20:80, 20:140, 1].astype(float) for t in np.arange(0, 40, 0.23)])

    plain, webcam, wobbly = corners(Mess.CLOTH), corners(Mess.CLOTH, Mess.WEBCAM), corners(Mess.CLOTH, Mess.WOBBLE)
    assert np.ptp(plain.mean(axis=(1, 2))) < 1 < 5 < np.ptp(webcam.mean(axis=(1, 2)))
    edges = (np.diff(webcam) ** 4).mean(axis=(1, 2)) / webcam.mean(axis=(1, 2)) ** 4
    assert edges.min() < 0.8 * np.median(edges)
    swung = abs(wobbly - plain).mean(axis=(1, 2)) > 2
    assert 0 < swung.mean() < 0.3


def test_cards_of_one_kind_differ_and_each_seed_has_its_design_of_back():
    def side(number, face_up, seed=0):
        options = Options(seed=seed, mess=frozenset({Mess.BARE_BACKS}))
        card = playing_card(number, JELLY.back, options, Random(0), worn=True)
        return card_side(card, face_up, False, JELLY.box.builtin, options, 2).astype(int)

    assert (abs(side(20, True) - side(21, True)) > 30).mean() > 0.1
    backs = [side(20, False, seed) for seed in range(6)]
    assert all(abs(one - other).mean() > 5 for one, other in itertools.combinations(backs, 2))
    assert all(back[3, 10:-10].min() > 230 for back in backs) and np.array_equal(backs[0], side(21, False))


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
