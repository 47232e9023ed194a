import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as seeded
from hypothesis import strategies as st

from basics.errors import InputError
from companion.storage.folders import settings_file
from companion.storage.settings import Settings, load_settings, remember


def write(text, encoding="utf-8"):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_bytes(text.encode(encoding))


def test_nothing_is_needed_at_first(companion_home):
    assert load_settings() == Settings()
    assert not companion_home.exists()


def test_settings_are_remembered_and_forgotten():
    remember(players=["Ann [/x]", " 李", "\x1b[2JZoë"], camera="1", decks=[Path("box.toml")], hints=False)
    remember(camera=None, gentle=True)
    assert load_settings() == Settings(
        ("Ann [/x]", "李", "Zoë"), None, (Path.cwd() / "box.toml",), hints=False, gentle=True
    )
    assert settings_file().read_text(encoding="utf-8").startswith("format = 1\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_are_read_as_people_write_them(companion_home, encoding):
    write("Names = “Zoë , Bo”\r\n CAMERA = 1\r\nMute = True\r\nhints = no\r\ndeck = 'box.toml '\r\n", encoding)
    assert load_settings() == Settings(("Zoë", "Bo"), "1", (companion_home / "box.toml",), mute=True, hints=False)


def test_comments_and_spelling_are_kept():
    write('# ours\nMute = true  # baby asleep\ncamera = "2"  # the lamp one\n')
    remember(mute=False, camera=None)
    assert settings_file().read_text() == "# ours\nMute = false  # baby asleep\n# the lamp one\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnovel = 1", "line 1: this file is in format 2"),
        ("\nmute = 3", "line 2: mute cannot be"),
        ("\n\nnames = 3", "line 3: players cannot be"),
        ("gentel = true", 'Did you mean "gentle"'),
    ],
)
def test_a_file_that_is_not_understood_is_refused_and_kept(text, message):
    write(text)
    with pytest.raises(InputError, match=message):
        remember(mute=True)
    assert settings_file().read_text() == text


@pytest.mark.parametrize("line", ['camera = "http://ann:sesame@127.0.0.1', "camera = ['ann:sesame@127.0.0.1']"])
def test_a_message_never_holds_a_password(line):
    write(line)
    with pytest.raises(InputError) as caught:
        load_settings()
    assert "sesame" not in str(caught.value)


def test_a_password_is_kept_private():
    assert "sesame" not in repr(remember(camera="http://ann:sesame@127.0.0.1/video"))
    assert sys.platform == "win32" or settings_file().stat().st_mode & 0o077 == 0


@seeded(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    key=st.sampled_from(["players", "Names", "camera", "deck", "mute", "format", "other"]),
    value=st.sampled_from(["1", "1.5", "[]", "[1]", "{}", "2020-01-01", "true", "'~nobody-here/x'"])
    | st.text(max_size=9),
    quote=st.sampled_from(["", '"', "'"]),
)
def test_any_line_is_understood_or_refused_by_name(key, value, quote):
    write(f"{key} = {quote}{value}{quote}\n")
    try:
        before = load_settings()
    except InputError as error:
        assert str(error).startswith(str(settings_file()))
    else:
        assert remember(gentle=True) == replace(before, gentle=True) == load_settings()


def test_a_full_disk_loses_nothing(companion_home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    remember(players=["Ann"])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        remember(players=["Bo"])
    assert load_settings().players == ("Ann",)
    assert list(companion_home.iterdir()) == [settings_file()]
