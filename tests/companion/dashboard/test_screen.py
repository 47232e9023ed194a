from dataclasses import replace

import pytest
from PIL import Image

from basics.errors import InputError
from companion import dashboard
from companion.contracts.deck import Deck
from companion.contracts.events import Event
from companion.contracts.table import Answer, Question
from companion.dashboard.app import Dashboard
from companion.dashboard.beside import Beside
from companion.dashboard.headline import Tone
from companion.dashboard.stage import Stage
from companion.decks.editing import write_deck
from companion.registry import all_games
from companion.session import commands
from companion.session.commands import AdoptTable
from companion.session.snapshot import Picture, StandingMove
from companion.session.spotlight import LINGER_S
from companion.storage.folders import decks_folder
from companion.storage.settings import load_settings
from tests.companion.dashboard.tables import HEALTH, LARGE, SMALL, StagedFeed, jelly, jingle, screen_text, sees, until

STEAL = Event(1, 5.0, "steal", {"seat": 2}, "Bo steals red from Ann.")
FOUL = Event(2, 5.0, "foul", {"seat": 2, "move": 1}, "Bo, that card was under a cover.", "Put it back.")


def dashboard_of(snapshot, **options):
    feed = StagedFeed(snapshot)
    app = Dashboard(feed, all_games(), **options)
    app.bells = []
    app.bell = lambda: app.bells.append("ring")
    return feed, app


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_a_foul_is_shown_with_its_remedy_and_one_bell_until_it_is_put_back(size):
    feed, app = dashboard_of(jelly(6, piles=10))
    async with app.run_test(size=size):
        await sees(app, "Ann’s turn. Steal one face-up card.")
        feed.stage(STEAL, FOUL, foul=FOUL)
        await sees(app, "Foul: Bo, that card was under a cover. Put it back.")
        await sees(app, "Finn")
        feed.stage(Event(3, 9.0, "put-back", {"seat": 2}, "Bo puts red back."), foul=None, retracted=frozenset({1}))
        await sees(app, "Ann’s turn")
        await sees(app, "✗ Taken back: Bo steals red")
        assert app.bells == ["ring"]


async def test_a_foul_leaves_the_headline_as_soon_as_its_move_is_taken_back():
    feed, app = dashboard_of(jelly())
    async with app.run_test(size=SMALL):
        feed.stage(STEAL, FOUL, foul=FOUL)
        await sees(app, "Put it back.")
        feed.stage(Event(3, 9.0, "retract", {"ids": [1]}, "Taken back."), foul=None, retracted=frozenset({1}))
        await sees(app, "✗ Taken back: Bo steals red")
        assert "Ann’s turn" in screen_text(app)


async def test_mute_and_no_hints():
    feed, app = dashboard_of(jelly(), mute=True, hints=False)
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Ann’s turn.")
        assert "face-up" not in screen_text(app)
        await pilot.press("h")
        await sees(app, "face-up")
        feed.stage(FOUL, foul=FOUL)
        await sees(app, "Put it back.")
        assert app.bells == []


async def test_a_set_is_cheered_for_a_moment_and_a_win_until_the_rematch(monkeypatch):
    monkeypatch.setitem(LINGER_S, "cheer", 0.3)
    headlines, show = [], Stage.show
    monkeypatch.setattr(Stage, "show", lambda stage, headline: (headlines.append(headline), show(stage, headline)))
    feed, app = dashboard_of(jelly())
    async with app.run_test(size=SMALL) as pilot:
        feed.stage(Event(1, 5.0, "set", {"seat": 2}, "Bo completes a set of red!"))
        await until(lambda: ("Bo", "Scores!", Tone.PARTY) in [(h.who, h.what, h.tone) for h in headlines])
        await until(lambda: headlines[-1].tone is Tone.CALM)
        feed.stage(view=jelly(winner=2).view)
        await sees(app, "Bo wins! Sets: Ann 1, Bo 1. N rematch")
        await pilot.press("n")
        await until(lambda: feed.sent == [commands.Rematch()])


@pytest.mark.parametrize("table", [jelly, jingle])
async def test_names_stay_text(table):
    names = ("Ann [/x]", "李", "\x1b[31mRed\x07", "<b>Bo</b>")
    feed, app = dashboard_of(table(4, names=names))
    async with app.run_test(size=LARGE) as pilot:
        await sees(app, "Ann [/x]’s turn")
        words = " ".join(names)
        question = Question(words, (Answer(words, ()),))
        feed.stage(Event(1, 1.0, "draw", {"seat": 1}, words), question=question, problems=(words,), source=words)
        await sees(app, "▲ Ann [/x] 李 Red <b>Bo</b>")
        assert "\x1b" not in screen_text(app)
        await pilot.press("t")
        await sees(app, "3 🐸 Red")
        feed.refusal = words
        await pilot.press("2")
        await until(lambda: [note.message for note in app._notifications] == ["Ann [/x] 李 Red <b>Bo</b>"])


async def test_a_question_is_answered_by_number():
    question = Question("Whose card is that?", (Answer("Ann's", ()), Answer("Bo's", ())))
    feed, app = dashboard_of(replace(jelly(), question=question))
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Whose card is that? 1 Ann's 2 Bo's")
        await pilot.press("3", "2")
        await until(lambda: feed.sent == [commands.Reply(1)])
        feed.stage(question=None)
        await until(lambda: "Whose card" not in screen_text(app))


async def test_waiting_shows_the_camera_without_naming_a_card():
    health = replace(HEALTH, troubles=("It is too dark.",))
    _, app = dashboard_of(replace(jingle(), view=None, waiting_for="Deal the cards.", health=health))
    async with app.run_test(size=SMALL):
        for words in ("Deal the cards. At the table: 🐳 Ann and 🦊 Bo.", "▲ It is too dark.", "1920×1080 · 30 fps"):
            await sees(app, words)
        assert "123" not in screen_text(app)


async def test_help_and_the_offer_to_end():
    feed, app = dashboard_of(jelly(may_end=True, leaders=(1, 2)))
    async with app.run_test(size=LARGE) as pilot:
        await sees(app, "X end the game as it stands")
        await pilot.press("f1")
        await sees(app, "only the cover can be stolen")
        await pilot.press("escape", "x")
        await sees(app, "🐳 Ann and 🦊 Bo share the win")
        await pilot.press("1")
        await until(lambda: feed.sent == [commands.EndGame()])


async def test_a_fouls_pictures_are_zoomed_and_can_be_opened(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", lambda path: opened.append(path) or 0)
    image = Image.new("RGB", (320, 180), "blue")
    image.paste("red", (0, 0, 120, 100))
    image.save(tmp_path / "before.png")
    pictures = (
        Picture("Before", tmp_path / "before.png", (0.1, 0.1, 0.2, 0.2)),
        Picture("After", tmp_path / "gone.jpg"),
    )
    _, app = dashboard_of(
        replace(
            jelly(),
            events=(STEAL, FOUL),
            foul=FOUL,
            pictures={2: pictures},
            moves=(StandingMove(1, 5.0, None, STEAL.text, None, (1, 2), pictures),),
        )
    )

    def shades():
        strips = app.screen._compositor.render_strips()
        return {part.style.color.name for strip in strips for part in strip if "▀" in part.text}

    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "V pictures")
        await pilot.press("v")
        await sees(app, "under a cover. (1 of 1)")
        await sees(app, "This picture is gone or damaged.")
        await until(lambda: shades() == {"#f80000"})
        await pilot.press("z", "o")
        await until(lambda: "#0000f8" in shades())
        await until(lambda: opened == [str(picture.path) for picture in pictures])


def test_bad_input_on_the_feeds_thread_is_raised_to_the_caller(monkeypatch):
    run = Dashboard.run
    monkeypatch.setattr(Dashboard, "run", lambda app: run(app, headless=True))
    feed = StagedFeed(jelly())
    feed.stage(failure=InputError("game.mp4: there is no table in it."))
    with pytest.raises(InputError, match="no table in it"):
        dashboard.run(feed, all_games(), Beside())


async def test_a_lost_referee_says_so_and_takes_another_deck():
    snapshot = replace(jelly(), lost=True)
    ours = decks_folder() / "ours.toml"
    cards = {"ann": (20, 21, 22, 23), "bob": (24, 25, 26, 27), "cat": (28, 29, 30, 31)}
    write_deck(ours, snapshot.game, Deck(snapshot.game.id, cards), all_games())
    feed, app = dashboard_of(snapshot)
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "I cannot follow this game")
        assert "picture good" not in screen_text(app)
        await pilot.press("g")
        await sees(app, "2 Start again from this table with the deck ours.toml")
        await pilot.press("2", "g", "1")
        await until(lambda: len(feed.sent) == 2)
        await pilot.press("g", "4")
    assert (feed.sent[0].deck.cards, feed.sent[1], app.return_value) == (cards, AdoptTable(), "jelly")
    assert load_settings().decks == (ours,)


async def test_hints_for_one_player_show_in_their_turn_only():
    feed = StagedFeed(replace(jelly(), hinted=(1,)))
    app = Dashboard(feed, all_games(), hints=False)
    async with app.run_test(size=SMALL):
        await sees(app, "Ann’s turn. Steal one")
        feed.stage(view=replace(feed.now.view, turn=2))
        await sees(app, "Bo’s turn.")
        assert "Steal one" not in screen_text(app)


async def test_ctrl_c_quits_from_under_a_dialog():
    _, app = dashboard_of(jelly())
    async with app.run_test(size=SMALL) as pilot:
        await sees(app, "Ann’s turn.")
        await pilot.press("f")
        await sees(app, "Put something right")
        await pilot.press("ctrl+c")
        await until(lambda: app.return_code == 0)
