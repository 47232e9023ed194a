"""The steps of docs/trial.md, filmed with six cards whose backs are bare."""

from dataclasses import replace
from types import SimpleNamespace

from companion.referee.referee import Referee
from companion.registry import all_games, find_game
from companion.session.session import Session
from companion.simulator.camera import FilmCamera
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from companion.simulator.timeline import Placement
from vision.frame import Frame
from vision.tracking.tracker import Tracker

ANN, BO = 1, 2
FROM_THE_TOP = (20, 28, 21, 29, 22, 23)
EXPECTED = [
    "Ann and Bo are playing Jelly Fish Toast & Jam.",
    "Ann is dealt red.",
    "Bo is dealt orange.",
    "Ann draws red.",
    "Ann steals orange from Bo.",
    "Ann covers red.",
    "Bo draws red.",
    "Bo steals red from Ann.",
    "Bo, that red card was safe under Ann's cover.",
    "Bo puts red back.",
    "Taken back: Bo steals red from Ann.",
    "Bo steals orange from Ann.",
]


def act_out(stage, unplugged):
    cards = red, orange, second_red, cover, bos_red, _ = [*map(stage.card, FROM_THE_TOP)]
    for card in reversed(cards):
        stage.put(card, Placement(0, 0, 90), face_up=False)

    def step(seat, card, owner, slot, face_up=True, under=None):
        stage.carry(seat, card, stage.seats[owner].moved(85 * slot, -105), face_up=face_up, under=under)
        stage.wait(2.5)

    stage.wait(2)
    step(ANN, red, ANN, 0)
    step(ANN, orange, BO, 0)
    step(ANN, second_red, ANN, 0)
    step(ANN, orange, ANN, 1)
    step(ANN, cover, ANN, 0, face_up=False)
    stage.touch(ANN, stage.place(cover))
    stage.t = stage.hands[ANN].hold(5) + 2
    step(BO, bos_red, BO, 0)
    step(BO, second_red, BO, 0)
    stage.wait(2)
    step(BO, second_red, ANN, 0, under=cover)
    unplugged += [stage.t, stage.t + 5]
    stage.wait(8)
    step(BO, orange, BO, 1)
    return None, {ANN: 0, BO: 0}


def trial(**options):
    jelly, unplugged = find_game("jelly"), []
    script = replace(jelly.script, play=lambda stage: act_out(stage, unplugged))
    game = SimpleNamespace(id=jelly.id, back=jelly.back, box=jelly.box, script=script)
    camera = FilmCamera(play(game, Options(mess=frozenset({Mess.BARE_BACKS}), **options)))
    session = Session(Referee(all_games(), players=("Ann", "Bo")), tracker=Tracker())
    times = (t for t in camera.times() if not unplugged[0] < t < unplugged[1] and session.wants(t))
    return [event.text for t in times for event in session.step(Frame(t, camera.picture(t))) if event.text]


def test_the_trial_comes_out_as_its_page_says():
    assert trial(seed=1, height=720, fps=8) == EXPECTED
