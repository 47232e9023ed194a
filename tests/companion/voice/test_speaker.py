import shutil
import subprocess
import sys

import pytest

from companion.voice.programs import SpeechProgram, find_program, speakable
from companion.voice.prompter import Cue
from companion.voice.speaker import Voice
from tests.companion.web.evening import until

FOUL, TURN = Cue(1, "Bo, oops.", True, True), Cue(2, "-v [[Zoë]], your turn.", True, False)


class Told:
    def cues(self, snapshot, events):
        return tuple(events)


def voice_of(code, *arguments):
    voice = Voice(code and SpeechProgram("talker", (sys.executable, "-IS", "-c", code, *map(str, arguments))), Told())
    voice.heard = []
    voice.complain, voice.ring = voice.heard.append, lambda: voice.heard.append("ring")
    return voice


WRITES = "import sys, time; words = sys.stdin.buffer.read(); open(sys.argv[1], 'ab', 0).write(words)"


def test_each_cue_is_said_once_in_order_and_as_plain_words(tmp_path):
    (said := tmp_path / "said").touch()
    with voice_of(WRITES, said) as voice:
        voice.follow(None, [FOUL])
        voice.follow(None, [FOUL, TURN])
        voice.close(grace_s=30)
    assert said.read_text("utf-8").splitlines() == ["Bo, oops.", "v Zoë , your turn."]


def test_a_sentence_that_is_no_longer_true_is_broken_off_and_nobody_waits_for_it(tmp_path):
    (said := tmp_path / "said").touch()
    with voice_of(f"{WRITES}; time.sleep(600)", said) as voice:
        voice.follow(None, [FOUL])
        until(said.read_bytes)
        voice.follow(None, [TURN])
        until(lambda: b"your turn" in said.read_bytes())
    assert voice.heard == []


@pytest.mark.parametrize(("code", "cause"), [(None, "There is no speech program"), ("1 / 0", "talker cannot speak")])
def test_without_a_working_program_it_says_so_once_and_rings(code, cause):
    with voice_of(code) as voice:
        voice.follow(None, [FOUL, TURN, Cue(3, "Which?", True, True)])
        voice.close(grace_s=30)
    assert (cause in voice.heard[0], voice.heard[1:], voice.speaks) == (True, ["ring", "ring"], False)


def test_muted_it_neither_speaks_nor_rings(tmp_path):
    with voice_of(WRITES, tmp_path / "said") as voice:
        voice.muted = True
        voice.follow(None, [FOUL])
        voice.close(grace_s=30)
    assert not voice.heard and not (tmp_path / "said").exists()


@pytest.mark.parametrize(("system", "name"), [("darwin", "say"), ("win32", "powershell"), ("linux", "espeak-ng")])
def test_each_system_has_its_own_program(monkeypatch, system, name):
    monkeypatch.setattr(shutil, "which", lambda name: f"/bin/{name}")
    assert find_program(system).name == name


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_espeak_obeys_nothing_in_a_name():
    def sounds(text):
        command = [*find_program("linux").command, "-q", "-x"]
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

    assert sounds("[[Ann]] wins") != sounds("Ann wins")
    for name in ("[[Ann]]", "<Ann>", "--Ann", "\x01Ann"):
        assert sounds(speakable(f"{name} wins")) == sounds("Ann wins")
