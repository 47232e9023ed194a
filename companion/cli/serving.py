"""The options that open a port. No other option does, and no setting."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import click

from basics.errors import InputError
from companion.cli.choices import together

if TYPE_CHECKING:
    from companion.web.address import Listen
    from companion.web.server import Server


@dataclass
class Serving:
    """One to a command, shared with those that it invokes."""

    phone: bool = False
    screen: bool = False
    listen: "Listen | None" = None
    new_keys: bool = False
    servers: list["Server"] = field(default_factory=list)
    """Those that are running."""

    def prepare(self) -> "Listen":
        """Call it before starting a server."""
        from companion.storage.folders import settings_file
        from companion.storage.settings import load_settings
        from companion.web.address import Listen
        from companion.web.keys import forget_keys

        if self.new_keys:
            forget_keys()
            self.new_keys = False
        if self.listen:
            return self.listen
        usual = load_settings().listen
        return _address(usual, f"{settings_file()}: listen") if usual else Listen()


def serving() -> Serving:
    asked: Serving = click.get_current_context().meta.setdefault(__name__, Serving())
    return asked


def announce(server: "Server") -> None:
    """For when there is no screen to show a QR code on."""
    from companion.session.narrator import remark

    link, *others = server.links
    remark(f"{server.title}: {link}", *(f"  or, on another network: {other}" for other in others), server.tip)


def _address(text: str, source: str) -> "Listen":
    from companion.web.address import Listen

    try:
        return Listen.read(text)
    except ValueError as error:
        raise InputError(f"{source} {text}: {error}") from None


def _note(ctx: click.Context, parameter: click.Parameter, value: Any) -> None:
    if parameter.name == "listen" and value is not None:
        serving().listen = _address(value, "--listen")
    elif parameter.name and value:
        setattr(serving(), parameter.name, True)


def _option(flag: str, help_text: str, metavar: str | None = None) -> Callable[[Any], Any]:
    return click.option(flag, is_flag=not metavar, metavar=metavar, expose_value=False, callback=_note, help=help_text)


phone_option = _option("--phone", "Use a phone's browser as the camera; it scans a QR code.")
screen_option = _option("--screen", "Serve the table screen, for a tablet, phone or television.")
address_options = together(
    _option("--listen", "Where the table screen is served; the phone's page takes the next port.", "HOST:PORT"),
    _option("--new-keys", "Make new links to both pages, and shut out the old ones."),
)
