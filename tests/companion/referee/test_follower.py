"""The referee's patience, tried with a reader that offers whatever accounts a test gives it."""

from companion.games.jelly.rules import moves as m
from companion.referee.beam import WIDTH, Beam
from companion.referee.calls import Asked, Played
from companion.referee.follower import Follower
from companion.referee.reading import Explanation
from companion.referee.scene import Scene
from tests.companion.games.jelly.positions import LIME, RED, TEAL, Play, pile
from vision.evidence import Gap, Looked, Point, Reached

DRAW, OTHER_DRAW, EARLY_DRAW = m.Draw(1, TEAL[0]), m.Draw(1, LIME[0]), m.Draw(3, TEAL[0])
TAKE = m.TakeTable((pile(3, RED[0]),))


class Stage:
    def __init__(self):
        self.offers, self.misfits, self.adoption = [], {}, ()
        self.scene, self.play = Scene(), Play(pile(2, RED[0]))
        self.follower = Follower(self.play.rules, self, self.scene, self.play.state, {})
        self.wait(2)

    def begin(self, state, scene, layout):
        return "start"

    def explain(self, state, memory, clue, scene):
        return self.offers if isinstance(clue, Reached) else []

    def misfit(self, state, memory, scene):
        return self.misfits.get(memory, 0.0)

    def adopt(self, state, memory, scene):
        return Explanation("adopted" if self.adoption else memory, self.adoption)

    def layout(self, memory):
        return {}

    def question(self, state, memory, scene):
        return None

    def see(self, clue):
        self.scene.add(clue)
        return self.follower.see(clue)

    def offer(self, *accounts):
        self.offers = accounts
        self.see(Reached(self.scene.t, Point(0, 0)))

    def wait(self, seconds):
        calls = [call for _ in range(round(seconds * 4)) for call in self.see(Looked(self.scene.t + 0.25, frozenset()))]
        return [(c.move, c.excused) if isinstance(c, Played) else c for c in calls]


def test_a_move_with_no_close_rival_is_announced_at_the_next_look():
    stage = Stage()
    stage.offer(Explanation("a", (DRAW,)), Explanation("b", (OTHER_DRAW,), cost=3))
    assert stage.wait(0.25) == [(DRAW, True)]


def test_rival_stories_wait_for_the_table_to_decide():
    stage = Stage()
    stage.offer(Explanation("a", (DRAW,)), Explanation("b", (OTHER_DRAW,), cost=0.5))
    assert stage.wait(3) == []
    stage.misfits["a"] = 4
    assert stage.wait(0.25) == [(OTHER_DRAW, True)]


def test_a_toss_up_is_asked_about_and_then_the_best_story_goes_ahead():
    stage = Stage()
    stage.offer(Explanation("a", (DRAW,)), Explanation("b", (OTHER_DRAW,), cost=0.5))
    (asked,) = stage.wait(5)
    assert [(a.text, a.moves) for a in asked.question.answers] == [
        ("Ann draws teal", (DRAW,)),
        ("Ann draws lime", (OTHER_DRAW,)),
    ]
    assert stage.wait(7) == [(DRAW, True), Asked(None)]


def test_a_foul_is_called_only_with_proof_and_a_wide_margin():
    def excused(*accounts):
        stage = Stage()
        stage.offer(*accounts)
        return [excused for _, excused in stage.wait(5)]

    assert excused(Explanation("a", (EARLY_DRAW,)), Explanation("b", (DRAW,), cost=9)) == [False]
    assert excused(Explanation("a", (EARLY_DRAW,)), Explanation("b", (DRAW,), cost=8)) == [True]
    assert excused(Explanation("a", (EARLY_DRAW,), proven=False)) == [True]


def test_no_foul_is_called_across_a_gap():
    stage = Stage()
    stage.see(Gap(stage.scene.t + 1, stage.scene.t))
    stage.offer(Explanation("a", (EARLY_DRAW,)))
    assert stage.wait(1) == [(EARLY_DRAW, True)]


def test_a_foul_that_was_let_pass_may_have_hidden_a_move_so_the_next_is_let_pass_too():
    stage = Stage()
    stage.see(Gap(stage.scene.t + 1, stage.scene.t))
    stage.offer(Explanation("a", (EARLY_DRAW,)))
    stage.wait(5)
    again = m.Draw(3, LIME[0])
    stage.offer(Explanation("b", (again,)))
    assert stage.wait(1) == [(again, True)]


def test_when_no_story_fits_it_asks_and_then_takes_the_table_as_it_lies():
    stage = Stage()
    stage.misfits["start"], stage.adoption = 4, (TAKE,)
    (asked,) = stage.wait(9)
    assert asked.question.answers[0].moves == (TAKE,)
    assert stage.wait(7) == [(TAKE, True), Asked(None)]


def test_the_question_is_dropped_when_the_table_answers_it():
    stage = Stage()
    stage.misfits["start"], stage.adoption = 4, (TAKE,)
    stage.wait(9)
    stage.misfits.clear()
    assert stage.wait(10) == [Asked(None)]


def test_the_beam_is_bounded_and_drops_what_is_impossible():
    stage = Stage()
    beam = Beam(stage.play.rules, stage, stage.play.state, "start")
    stage.offers = [
        Explanation("x", (m.Draw(1, RED[0]),)),
        *(Explanation(n, (m.Draw(1, n),), 0.1) for n in range(30, 60)),
    ]
    beam.explain(Reached(0, Point(0, 0)), stage.scene)
    assert beam.best.memory != "x"
    assert len(beam.rivals()) == WIDTH - 1
