"""Films a game and tracks it. That takes most of a minute, so the evidence can be kept on disk."""

import gzip
import hashlib
import pickle
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from companion.simulator.play import play
from companion.simulator.timeline import Timeline

ROOT = Path(__file__).parents[2]
SOURCES = ("companion/simulator/*.py", "companion/games/*/script/*.py", "vision/**/*.py")
NOT_FILMING = {f"companion/simulator/{name}.py" for name in ("errors", "evidence", "sites", "squares")}


def _digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


# Taken at once, since the files may be edited while a long run goes on with what it has loaded.
SOURCE_DIGEST = _digest(
    *(
        path.read_bytes()
        for pattern in SOURCES
        for path in sorted(ROOT.glob(pattern))
        if path.relative_to(ROOT).as_posix() not in NOT_FILMING
    )
)


@dataclass(frozen=True)
class Tracked:
    timeline: Timeline
    moments: list
    """The evidence of each frame that gave any."""
    looks: int
    filming_s: float
    tracking_s: float
    stale: bool = False


def tracked(game, options, through="frames", cache=None, stale=False):
    """With `stale`, the newest evidence of this game will do, whichever simulator and tracker made it."""
    if cache is None:
        return _track(play(game, options), through)
    name = f"{game.short}-{options.seed}-{_digest(through, replace(options, mess=sorted(options.mess)))}"
    path = Path(cache, f"{name}-{SOURCE_DIGEST}.pickle.gz")
    if path.exists():
        # The game is played again, so that its truth is that of the present rules.
        return replace(pickle.loads(gzip.decompress(path.read_bytes())), timeline=play(game, options))
    if stale and (older := list(Path(cache).glob(f"{name}-*.pickle.gz"))):
        newest = max(older, key=lambda path: path.stat().st_mtime)
        return replace(pickle.loads(gzip.decompress(newest.read_bytes())), stale=True)
    fresh = _track(play(game, options), through)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=cache, delete=False) as draft:
        draft.write(gzip.compress(pickle.dumps(fresh), 1))
    Path(draft.name).replace(path)
    return fresh


def _track(timeline, through):
    from vision.tracking.tracker import Tracker

    tracker, moments, tracking_s = Tracker(), [], 0.0
    began = time.process_time()
    for frame in _frames(timeline, through, tracker.wants):
        before = time.process_time()
        moments.append(tracker.step(frame))
        tracking_s += time.process_time() - before
    filming_s = time.process_time() - began - tracking_s
    return Tracked(timeline, [moment for moment in moments if moment], len(moments), filming_s, tracking_s)


def _frames(timeline, through, wanted):
    from companion.simulator.camera import FilmCamera
    from companion.simulator.film import write_film
    from vision.sources.video import VideoFile

    if through == "frames":
        yield from FilmCamera(timeline).frames(wanted)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mp4")
        write_film(timeline, path)
        with VideoFile(path) as video:
            yield from video.frames(wanted)
