from companion.session import commands
from companion.voice.prompter import FRESH_S, WAIT_S, Prompter
from tests.companion.session.table import DEAL, FIRST_TURN, LIME, RED, WRONG_STEAL, Table, m
from tests.companion.web.evening import DOUBT


class Listening:
    """A table, and a speaker who takes no time."""

    def __init__(self, *moves):
        self.table, self.clock, self._told, self._said = Table().begin(names=("Zoë", "Bo")), 0.0, 0, set()
        self.prompter = Prompter(lambda: self.clock)
        self.table.play(*moves)

    def cues(self):
        events, self._told = self.table.said[self._told :], len(self.table.said)
        return self.prompter.cues(self.table.now, events)

    def after(self, seconds):
        self.cues()
        self.clock += seconds
        new = [cue for cue in self.cues() if cue.fresh and cue.key not in self._said]
        self._said |= {cue.key for cue in new}
        return [cue.text for cue in new]


def test_a_turn_is_said_once_and_its_moves_are_not():
    voice = Listening(*DEAL, FIRST_TURN[0])
    assert voice.after(1) == ["Zoë, your turn."]
    voice.table.play(FIRST_TURN[1])
    assert voice.after(1) == []
    voice.table.play(FIRST_TURN[2])
    assert voice.after(1) == ["Bo, your turn."]


def test_a_turn_that_is_already_over_is_dropped():
    voice = Listening(*DEAL, FIRST_TURN[0])
    voice.cues()
    voice.table.play(*FIRST_TURN[1:])
    assert voice.after(1) == ["Bo, your turn."]


def test_a_foul_waits_a_moment_and_comes_with_its_remedy():
    voice = Listening(*WRONG_STEAL)
    assert voice.after(WAIT_S["foul"] - 0.1) == []
    assert voice.after(0.2) == ["Bo, that red card was safe under Zoë's cover. Put it back and steal another card."]


def test_a_foul_that_is_settled_meanwhile_is_never_said_and_one_being_said_is_broken_off():
    for waited in (1, 3):
        voice = Listening(*WRONG_STEAL)
        voice.after(waited)
        voice.table.do(commands.Undo())
        assert voice.after(3) == ["Bo, your turn."]
        assert not any("cover" in cue.text for cue in voice.cues())


def test_what_could_not_be_said_in_time_is_dropped():
    assert Listening(*WRONG_STEAL).after(FRESH_S + 1) == []


def test_a_question_is_said_at_once_and_only_while_it_is_open():
    voice = Listening(*DEAL)
    voice.table.hear(DOUBT)
    assert voice.after(0) == ["Did Ann draw?"]
    voice.table.do(commands.Reply(0))
    assert not voice.cues()


def test_a_set_and_the_win_are_said():
    three = m.Deal(1, RED), m.Deal(2, RED + 1), m.Draw(1, RED + 2), m.Steal(1, 2, RED + 1), m.Cover(1, 1, "red")
    voice = Listening(*three, m.Draw(2, LIME), m.Cover(2, 2, "lime"), m.Draw(1, RED + 3))
    assert "Zoë completes a set of red!" in voice.after(0)
    voice.table.do(commands.EndGame())
    assert voice.after(1) == ["Zoë wins!"]


def test_it_is_quiet_in_a_pause_and_says_the_turn_again_after():
    voice = Listening(*DEAL, *FIRST_TURN, m.Draw(2, LIME))
    voice.cues()
    voice.table.do(commands.Pause(True))
    assert voice.after(5) == []
    voice.table.do(commands.Pause(False))
    assert voice.after(1) == ["Bo, your turn."]
