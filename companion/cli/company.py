"""Starts and stops what stands beside the dashboard: the voice, and the table screen."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.cli.serving import announce, serving

if TYPE_CHECKING:
    from companion.session.audience import Onlooker
    from companion.storage.settings import Settings
    from companion.voice.speaker import Voice
    from companion.web.screen import TableScreen


@dataclass
class Company:
    mute: bool
    hints: bool
    voice: "Voice | None" = None
    screen: "TableScreen | None" = None

    @property
    def onlookers(self) -> list["Onlooker"]:
        return [one for one in (self.voice, self.screen) if one]

    def switch(self, mute: bool, hints: bool) -> None:
        if self.voice:
            self.voice.muted = mute
        if self.screen:
            self.screen.hints = hints


@contextmanager
def gather(settings: "Settings", asked_to_speak: bool | None, has_dashboard: bool) -> Iterator[Company]:
    company = Company(settings.mute, settings.hints)
    with ExitStack() as stack:
        if settings.voice and (has_dashboard or (asked_to_speak and not settings.mute)):
            from companion.session.narrator import warn
            from companion.voice.programs import find_program
            from companion.voice.speaker import Voice

            company.voice = stack.enter_context(Voice(find_program()))
            if not has_dashboard:
                company.voice.complain, company.voice.ring = warn, _ring
        if serving().screen:
            from companion.web.screen import TableScreen

            company.screen = stack.enter_context(TableScreen(serving().prepare()))
            serving().servers.append(company.screen.server)
            stack.callback(serving().servers.remove, company.screen.server)
            if not has_dashboard:
                announce(company.screen.server)
        company.switch(settings.mute, settings.hints)
        yield company


def _ring() -> None:
    with suppress(OSError):
        print("\a", end="", file=sys.stderr, flush=True)
