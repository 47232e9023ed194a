"""The links to the table screen and the phone's page, as QR codes."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

import segno
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from basics.errors import InputError
from companion.dashboard.dialog import Dialog
from companion.dashboard.look import CompanionApp
from companion.dashboard.words import text

MARGIN_MODULES = 2
"""The white around a code. The usual four would not fit 24 rows."""
LOOK_S = 0.2


class Linked(Protocol):
    title: str
    tip: str

    @property
    def links(self) -> Sequence[str]: ...

    @property
    def in_use(self) -> bool: ...

    def renew(self) -> None: ...


def qr_code(link: str) -> Content:
    """Two modules to a cell, and black on white whatever the terminal's colours."""
    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=MARGIN_MODULES)]
    rows.append([0] * len(rows[0]))
    lines = (
        "".join(" ▀▄█"[bool(upper) + 2 * bool(lower)] for upper, lower in zip(above, below, strict=True))
        for above, below in zip(rows[::2], rows[1::2], strict=False)
    )
    return Content.styled("\n".join(lines), "#000000 on #ffffff")


class LinksPage(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,k,K,q,Q", "dismiss", "Back"),
        Binding("left", "turn(-1)", show=False),
        Binding("right,tab", "turn(1)", show=False, priority=True),
        Binding("r,R", "renew", show=False),
    ]
    DEFAULT_CSS = """
    LinksPage #code { width: auto; margin-right: 2; }
    LinksPage #about { width: 1fr; }
    LinksPage .dialog .tip { margin: 0; }
    """

    def __init__(self, sites: Sequence[Linked], *, until_used: bool = False) -> None:
        """`until_used` has it go away by itself once the first site has been opened."""
        super().__init__()
        self._sites, self._until_used, self._at = sites, until_used, 0

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            with HorizontalGroup():
                yield Static(id="code")
                yield Static(id="about")
            yield Static(id="link")
            yield Static(classes="tip")

    def on_mount(self) -> None:
        self._show()
        if self._until_used:
            self.set_interval(LOOK_S, self._leave_if_used)

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._codes)
        self._show()

    def action_renew(self) -> None:
        try:
            self._codes[self._at][0].renew()
            self._show("This link is new. The old one no longer works.")
        except InputError as error:
            self._show(str(error))

    @property
    def _codes(self) -> list[tuple[Linked, str]]:
        """Each site's likeliest link first."""
        return [(site, site.links[0]) for site in self._sites] + [
            (site, link) for site in self._sites for link in site.links[1:]
        ]

    def _leave_if_used(self) -> None:
        if self._sites[0].in_use:
            self.dismiss()

    def _show(self, news: str = "") -> None:
        site, link = self._codes[self._at]
        others = "If it does not open, press → for this computer's other addresses." if len(site.links) > 1 else ""
        about = [text(site.title, "bold"), text(site.tip), text(news, "$accent") or text(others, "$text-muted")]
        self.query_one("#code", Static).update(qr_code(link))
        self.query_one("#about", Static).update(Content("\n\n").join(about))
        self.query_one("#link", Static).update(text(link, "bold"))
        more = f"← → code {self._at + 1} of {len(self._codes)} · " if len(self._codes) > 1 else ""
        self.query_one(".tip", Static).update(f"{more}R makes a new link · Esc goes back")


class Pairing(CompanionApp[None]):
    """Shows one site's code until it is used, or somebody gives up."""

    CSS_PATH = "dialogs.tcss"

    def __init__(self, site: Linked) -> None:
        super().__init__()
        self._site = site

    def on_mount(self) -> None:
        self.push_screen(LinksPage([self._site], until_used=True), lambda _: self.exit())
