import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from unittest.mock import MagicMock

import pytest
from textual.widgets import Input, Static

from basics.errors import InputError
from companion.box.app import BoxApp, NewView
from companion.decks.choice import deck_for
from companion.decks.colours import colour_of
from companion.decks.editing import with_name
from companion.decks.looking import SteadyLook
from companion.registry import all_games, find_game
from tests.companion.command_line import run
from tests.companion.decks.test_deck_command import table
from vision.frame import Frame

JELLY, JINGLE = find_game("jelly"), find_game("jingle")
NO_CAMERA = InputError("No camera was found.")


class Parent:
    def __init__(self, pilot):
        self.app, self.press, self.pause = pilot.app, pilot.press, pilot.pause

    async def lays(self, *numbers):
        self.app.post_message(NewView(None, Counter(numbers)))
        await self.pause()

    async def enters(self, words):
        assert isinstance(self.app.focused, Input)
        self.app.focused.value = words
        await self.press("enter")

    @property
    def reads(self):
        return " ".join(str(static.content) for static in self.app.screen.query(Static))


@asynccontextmanager
async def at(job, game=JELLY, camera=NO_CAMERA):
    async with BoxApp(all_games(), camera, job, game).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield Parent(pilot)


def in_use(game=JELLY):
    return deck_for(game, None, print, all_games())


async def test_the_job_and_the_game_are_asked_for_and_escape_leaves():
    async with at(None, None) as parent:
        await parent.press("3", "2")
        await parent.pause()
        assert "Check my box · Jingle" in parent.reads
        assert "No camera was found" in parent.reads
        await parent.press("escape")
        await parent.pause()
    assert parent.app.return_code == 0


async def test_cards_under_the_camera_are_read():
    camera = MagicMock(ended=False, read=lambda wait: Frame(0, table([20, 21, 21])[..., None].repeat(3, 2)))
    async with at("check", camera=camera) as parent, asyncio.timeout(30):
        while "2 of 80" not in parent.reads:
            await parent.pause(0.1)
        assert "On two cards: 21" in parent.reads


def test_one_odd_frame_neither_adds_a_card_nor_loses_one():
    steady = SteadyLook()
    seen = [steady.add(numbers) for numbers in ([20, 21], [20, 21], [20, 20, 99], [20, 21], [30], [30])]
    assert seen[1:4] == [Counter([20, 21])] * 3
    assert seen[-1] == Counter([30])


async def test_a_box_is_taught_and_used_only_when_it_is_said_to_be_whole():
    async with at("teach") as parent:
        await parent.lays(20, 21, 22, 10)
        await parent.enters("Ann [/x]")
        await parent.lays(20, 30, 31, 32)
        await parent.enters("Egg")
        assert "The deck has 20 as Ann [/x]" in parent.reads
        await parent.press("1")
        await parent.lays(40, 41, 42)
        await parent.enters("Jam")
        await parent.press("escape", "2")
    assert in_use() == JELLY.box.builtin
    async with at("teach") as parent:
        await parent.press("escape")
        assert "You have taught 9 cards" in parent.reads
        await parent.press("3", "1")
    assert in_use().cards == {"Ann [/x]": (20, 21, 22), "Egg": (30, 31, 32), "Jam": (40, 41, 42)}


async def test_starting_afresh_leaves_the_deck_in_use_alone():
    run("deck", "spare", 21, 185)
    before = in_use()
    async with at("teach") as parent:
        await parent.press("ctrl+n")
        await parent.lays(20, 30)
        await parent.enters("Egg")
        assert "2 cards taught so far" in parent.reads
    assert in_use() == before


async def test_one_more_card_joins_the_built_in_deck():
    async with at("teach") as parent:
        await parent.press("ctrl+o")
        await parent.lays(185)
        await parent.enters("Red")
    assert in_use().cards == {**JELLY.box.builtin.cards, "red": (*range(20, 28), 185)}


async def test_the_character_that_is_shown_is_renamed_and_keeps_its_colour():
    async with at("rename") as parent:
        await parent.lays(30)
        await parent.enters("RED")
        assert "already" in parent.reads
        await parent.enters("Toast")
    assert in_use().cards["Toast"] == JELLY.box.builtin.cards["orange"]
    assert colour_of(in_use(), "Toast") == colour_of(JELLY.box.builtin, "orange")


async def test_a_renamed_bulb_stays_in_its_patterns():
    run("deck", "spare", 142, 185)
    async with at("rename", JINGLE) as parent:
        await parent.enters("rot")
    assert in_use(JINGLE).patterns["no-green"] == ("rot", "yellow", "blue", "purple", "pink")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("plug", "Stecker", "must stay"), ("red", "Bubbles", "means something else"), ("red", "", "Type a name")],
)
def test_a_name_that_would_spoil_the_deck_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        with_name(JINGLE.box.builtin, old, new, JINGLE.box)


async def test_the_check_adds_up_batches_and_names_each_trouble():
    async with at("check") as parent:
        await parent.lays(*range(20, 23), *range(24, 60), 22, 10, 10)
        await parent.lays(*range(59, 100), 120, 190)
        for finding in ("79 of 80", "missing 23", "On two cards: 22\n", "not taught: 190", "Bell Run: 120"):
            assert finding in parent.reads
        await parent.lays(*range(20, 100))
        await parent.press("r")
        assert "Every card is here" in parent.reads


async def test_the_lost_number_is_found_from_the_rest_of_its_kind():
    async with at("replace") as parent:
        await parent.lays(20, 21, 22, 25, 26, 27, 185)
        await parent.press("enter")
        assert "any of 23-24" in parent.reads
        await parent.lays(20, 21, 22, 24, 25, 26, 27, 185)
        await parent.press("enter")
    assert in_use().cards["red"] == (20, 21, 22, 24, 25, 26, 27, 185)


async def test_a_sticker_is_replaced_without_a_camera():
    async with at("replace") as parent:
        await parent.enters("23")
        await parent.enters("30")
        assert "on a card already" in parent.reads
        await parent.enters("186")
    assert in_use().kinds[186] == "red"


def test_without_a_terminal_the_deck_command_is_named():
    with pytest.raises(InputError, match="companion deck"):
        run("box", "check", "jelly")
