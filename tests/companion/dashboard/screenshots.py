"""Remakes the pictures in docs/images from the samples: `python -m tests.companion.dashboard.screenshots`."""

import asyncio
from pathlib import Path

from PIL import Image, ImageOps

from companion.dashboard.app import Dashboard
from companion.registry import all_games
from companion.session.opening import Preferences, video_replay
from tests.companion.dashboard.photograph import photograph
from tests.companion.dashboard.tables import LARGE, NAMES, until
from vision.sources.video import VideoFile

ROOT = Path(__file__).parents[3]
IMAGES = ROOT / "docs" / "images"
SHARE = 0.88
"""How far into a sample its picture is taken."""


async def shoot(game):
    with video_replay(
        all_games(), [ROOT / "samples" / f"{game.short}.mp4"], Preferences(players=NAMES), None, watched=False
    ) as replay:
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
    path = IMAGES / f"{game.short}.png"
    picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(path)
    return now.t


def film_still(game, t):
    """The table at the same moment, in the proportions of the screen beside it."""
    with VideoFile(ROOT / "samples" / f"{game.short}.mp4") as video:
        frame = next(video.frames(lambda now: now >= t))
    picture = ImageOps.fit(Image.fromarray(frame.image[..., ::-1]), (1600, 960))
    picture.save(IMAGES / "table.jpg", quality=70)


if __name__ == "__main__":
    moments = [asyncio.run(shoot(game)) for game in all_games()]
    film_still(all_games()[0], moments[0])
