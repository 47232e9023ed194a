import pytest
from click.testing import CliRunner

from companion.cli import companion
from companion.cli.home import run_errand
from companion.dashboard.home.app import Home
from companion.dashboard.home.errand import Errand, Tidings
from companion.registry import all_games
from companion.storage.folders import settings_file
from companion.storage.settings import load_settings, remember
from tests.companion.dashboard.tables import SMALL, screen_text, sees
from tests.companion.session.table import recorded
from vision.sources.cameras import Webcam


async def errand_after(*keys, draft=None):
    app = Home(all_games(), Tidings(), draft)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press(*keys)
    return app.return_value


def test_with_no_terminal_the_help_is_printed():
    result = CliRunner().invoke(companion)
    assert (result.exit_code, "Usage:" in result.output) == (0, True)


async def test_play_offers_what_is_remembered_and_keeps_what_is_typed():
    remember(players=["Ann [/x]", "李"], gentle=True, camera="1")
    errand = await errand_after("1", "tab", "tab", "tab", "tab", "2", "enter")
    assert {"play", "--players=Ann [/x],李", "--camera=2", "--gentle"} <= set(errand.arguments)
    again = await errand_after("1", "enter", draft=errand.draft)
    assert again.arguments == errand.arguments


async def test_the_phone_the_table_screen_and_the_voice_are_chosen_and_remembered():
    other = ("enter", "down", "enter")
    errand = await errand_after(
        "1", "down", "down", *other, *["down"] * 3, *other, "down", "down", *other, *["down"] * 4, "enter"
    )
    assert {"--phone", "--screen", "--no-voice"} <= set(errand.arguments)
    assert (await errand_after("1", "up", "enter")).arguments == errand.arguments
    assert (await errand_after("5", "enter")).arguments == ("check", "--phone")


@pytest.mark.parametrize(("downs", "camera"), [(2, "Built-in [/x]"), (4, "2")])
async def test_a_camera_is_chosen_from_those_plugged_in(monkeypatch, downs, camera):
    plugged_in = [Webcam(0, "Built-in [/x]"), Webcam(1, "C920"), Webcam(2, "C920")]
    monkeypatch.setattr("vision.sources.cameras.list_cameras", lambda: plugged_in)
    errand = await errand_after("5", "up", "enter", *["down"] * downs, "enter", "down", "enter")
    assert errand.arguments == ("check", f"--camera={camera}")


async def test_sheets_have_back_stickers_unless_bare_backs_are_chosen():
    assert (await errand_after("4", "up", "enter")).arguments == ("sheets", "jelly", "--labels=plain")
    bare = await errand_after("4", "down", "down", "enter", "down", "enter", "up", "up", "up", "enter")
    assert "--no-backs" in bare.arguments


async def test_the_first_steps_are_told_until_a_game_has_been_played():
    for told in (True, False):
        app = Home(all_games(), Tidings())
        async with app.run_test(size=SMALL):
            await sees(app, "Print sheets")
            assert ("New here?" in screen_text(app)) == told
        recorded()


async def test_people_are_seated_helped_and_remembered():
    remember(family=["Ann", "Zoë"])
    app = Home(all_games(), Tidings())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("1", "enter", "enter", "2", "up", "enter", "down", "enter", "down", "down", "enter", "1")
        await pilot.press("enter", "3", *"Bo;Cy", "enter")
        await sees(app, "Is that one player, or 2?")
        await pilot.press("escape", "escape")
        await sees(app, "🐳 Zoë")
        await pilot.press("up", "enter")
    chosen = load_settings()
    assert (chosen.players, chosen.by_seat, chosen.gentle_for) == (("Zoë", "", "Ann"), True, ("Zoë",))
    assert {"--players=Zoë,,Ann", "--by-seat", "--gentle-for=Zoë"} <= set(app.return_value.arguments)


async def test_house_rules_of_one_game_leave_the_others_alone():
    remember(house={"hand-limit": 9}, allow=["bad-move"])
    two_sets, first_foul = ("enter", "down", "down", "enter"), ("tab", "tab", "space")
    errand = await errand_after("1", "down", "enter", "1", *two_sets, *first_foul, "escape", "up", "up", "enter")
    chosen = load_settings()
    assert (chosen.house, chosen.allow) == ({"hand-limit": 9, "sets-to-win": 2}, ("bad-move", "out-of-turn"))
    assert {"--house=sets-to-win=2", "--allow=bad-move,out-of-turn"} <= set(errand.arguments)


async def test_a_remembered_password_is_neither_shown_nor_lost():
    remember(camera="http://ann:sesame@127.0.0.1:1/video")
    app = Home(all_games(), Tidings())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("1")
        await sees(app, "127.0.0.1:1/video")
        assert "sesame" not in screen_text(app)
        await pilot.press("up", "enter")
    assert not any("camera" in argument for argument in app.return_value.arguments)
    assert "sesame" in load_settings().camera


@pytest.mark.parametrize("keys", ["1 up enter", "2 enter", "3 2", "4 up enter", "5 enter", "8 1", "8 2", "9 4"])
async def test_each_errand_is_a_command_line_that_parses(keys):
    recorded()
    name, *arguments = (await errand_after(*keys.split())).arguments
    assert companion.get_command(None, name).make_context(name, arguments).args == []


async def test_a_past_game_is_resumed_replayed_renamed_and_deleted():
    record = recorded(names=("Ann [/x]", "Bo")).archive.path
    assert (await errand_after("6", "1", "1", "1", "enter")).arguments == ("resume", str(record), "--camera=1")
    assert (await errand_after("6", "1", "2")).arguments == ("replay", str(record))
    app = Home(all_games(), Tidings())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("6", "1", "5", "2", "C", "y", "enter")
        await sees(app, "Bo is now called Cy.")
        await pilot.press("6", "1", "6", "enter")
        await sees(app, "Ann [/x], Cy")
        assert record.exists()
        await pilot.press("1", "6", "2")
        await sees(app, "Deleted:")
        await pilot.press("2")
        await sees(app, "There is no unfinished game")
    assert not record.exists()


async def test_faulty_settings_are_shown_and_not_fatal():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("mute = [")
    app = Home(all_games(), Tidings())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("1", "escape")
        await sees(app, "line 1")


def test_what_a_command_says_or_raises_comes_back_as_tidings(tmp_path):
    pdf = tmp_path / "trial.pdf"
    made = run_errand(companion, Errand(("sheets", "jelly", "--trial", f"--output={pdf}"), prints=True))
    assert (made.failed, "trial.pdf" in made.text, made.file, pdf.exists()) == (False, True, pdf, True)
    for arguments in (("replay", str(tmp_path / "gone.mp4")), ("sheets", "jelly", "--paper=gone")):
        tidings = run_errand(companion, Errand(arguments))
        assert (tidings.failed, "gone" in tidings.text) == (True, True)
