"""The speech programs that systems come with. Each reads its text from standard input, so a name is never an option."""

import re
import shutil
import sys
from dataclasses import dataclass

from companion.text import tidy

WORDS_A_MINUTE = 155
"""A little slower than espeak's own, for the youngest."""

_ESPEAK = ("-v", "en", "-s", str(WORDS_A_MINUTE), "-b", "1", "--stdin")
_POWERSHELL = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech;"
    "$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd();"
    "[Speech.Synthesis.SpeechSynthesizer]::new().Speak($text)"
)
_PROGRAMS: dict[str, list[tuple[str, ...]]] = {
    "darwin": [("say", "-f", "-")],
    "win32": [("powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL)],
}
_ELSEWHERE: list[tuple[str, ...]] = [
    ("espeak-ng", *_ESPEAK),
    ("spd-say", "--wait", "--pipe-mode"),
    ("espeak", *_ESPEAK),
]
_MARKUP = re.compile(r"[\[\]<>]|^[\s!-]+")
"""`say` and espeak obey what is in double brackets, some voices obey tags, and spd-say a line that begins `!-!`."""


@dataclass(frozen=True, slots=True)
class SpeechProgram:
    name: str
    command: tuple[str, ...]


def find_program(system: str = sys.platform) -> SpeechProgram | None:
    for name, *arguments in _PROGRAMS.get(system, _ELSEWHERE):
        if path := shutil.which(name):
            return SpeechProgram(name, (path, *arguments))
    return None


def what_to_install(system: str = sys.platform) -> str:
    if system in _PROGRAMS:
        return f"Put the system's `{_PROGRAMS[system][0][0]}` back on the PATH."
    return "Install espeak-ng, such as with `sudo apt-get install espeak-ng`."


def speakable(text: str) -> str:
    """One line with nothing in it that a speech program would take for a command."""
    return tidy(_MARKUP.sub(" ", tidy(text)))
