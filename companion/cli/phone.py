"""Opens a phone as the camera."""

from contextlib import ExitStack

from basics.errors import InputError
from companion.check.aiming import Aiming
from companion.cli.refereeing import has_dashboard
from companion.cli.serving import announce, serving
from companion.web.phone import serve_phone
from vision.sources.live import Live
from vision.sources.posted import PostedPictures

STILL_OPEN_S = 1.2
"""A page left open from last time sends within this, and then nobody needs the code."""
LISTEN_S = 0.2
"""Windows notices Ctrl-C only between waits."""


def open_phone(as_json: bool) -> Live:
    """Waits for its first picture, for as long as that takes."""
    listen = serving().prepare().for_camera
    with ExitStack() as unless_it_works:
        live = unless_it_works.enter_context(PostedPictures())
        server = live.belongings.enter_context(serve_phone(listen, live.post, Aiming().advise))
        serving().servers.append(server)
        live.belongings.callback(serving().servers.remove, server)
        if not has_dashboard(as_json):
            announce(server)
            while not live.has_begun.wait(LISTEN_S):
                pass
        elif not live.has_begun.wait(STILL_OPEN_S):
            from companion.dashboard.links import Pairing

            Pairing(server).run()
        if not live.has_begun.wait(LISTEN_S):
            raise InputError("No phone has sent a picture. Scan the code with one, or choose another camera.")
        unless_it_works.pop_all()
    return live
