"""Remakes the pictures in docs/images: `python -m tests.companion.dashboard.screenshots`."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from companion.dashboard.app import Dashboard
from companion.registry import all_games, find_game
from companion.session.opening import Preferences, video_replay
from companion.simulator.film import write_film
from companion.simulator.options import Mess, Options
from companion.simulator.play import play
from tests.companion.dashboard.photograph import photograph
from tests.companion.dashboard.tables import LARGE, NAMES, until
from vision.sources.video import VideoFile

ROOT = Path(__file__).parents[3]
IMAGES = ROOT / "docs" / "images"
SHARE = 0.88
"""How far into a film its picture is taken."""
WITH_THE_SMALLER_KIT = Options(seed=4, players=3, turns=9, mess=frozenset({Mess.BARE_BACKS}), fps=8)


async def shoot(film, name):
    """Gives the picture's size and its moment."""
    with video_replay(all_games(), [film], Preferences(players=NAMES), None, watched=False) as replay:
        replay.pause(True)
        replay.seek(SHARE * replay.snapshot().progress.duration)
        while (now := replay.snapshot()).progress.seeking or (now.foul and not replay.finished):
            if not now.progress.seeking:
                replay.step(1)
            replay.advance()
        app = Dashboard(replay, all_games())
        async with app.run_test(size=LARGE) as pilot:
            await until(lambda: app.game_screen.board.panel)
            await pilot.pause(0.5)
            picture = photograph(app)
    picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(IMAGES / name, optimize=True)
    return picture.size, now.t


def table_beside_it(film, size, t):
    with VideoFile(film) as video:
        frame = next(video.frames(lambda now: now >= t))
    ImageOps.fit(Image.fromarray(frame.image[..., ::-1]), size).save(IMAGES / "table.jpg", quality=70)


if __name__ == "__main__":
    asyncio.run(shoot(ROOT / "samples" / "jingle.mp4", "jingle.png"))
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder, "jelly.mp4")
        write_film(play(find_game("jelly"), WITH_THE_SMALLER_KIT), film)
        table_beside_it(film, *asyncio.run(shoot(film, "jelly.png")))
