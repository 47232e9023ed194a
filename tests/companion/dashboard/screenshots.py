"""Remakes the pictures in docs/images from the samples: `python -m tests.companion.dashboard.screenshots`."""

import asyncio
from pathlib import Path

from PIL import Image

from companion.dashboard.app import Dashboard
from companion.registry import all_games
from companion.session.opening import Preferences, video_replay
from tests.companion.dashboard.photograph import photograph
from tests.companion.dashboard.tables import LARGE, NAMES, until

ROOT = Path(__file__).parents[3]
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
    path = ROOT / "docs" / "images" / f"{game.short}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(path)


if __name__ == "__main__":
    for game in all_games():
        asyncio.run(shoot(game))
