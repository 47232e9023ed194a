"""A game or an evening as a PDF, to print or to send to a phone."""

from contextlib import suppress

from basics.clock import clock
from companion.contracts.animals import animal_of
from companion.record.reader import Record
from companion.report.account import Photo, tell_account
from companion.report.evening import Evening
from companion.text import counted, day, plain
from markers.canvas import LINE_SPACING, Canvas
from markers.prose import BODY_MM
from markers.stock import A4, Area

MARGIN_MM = 20.0
WIDTH_MM = A4.width - 2 * MARGIN_MM
TITLE_MM, HEADING_MM, PRAISE_MM = 9.0, 5.5, 4.2
ANIMAL_MM = 16.0
PICTURE_MM = (WIDTH_MM, 72.0)


class Booklet:
    """One column, which runs on from page to page."""

    def __init__(self, title: str) -> None:
        self.canvas = Canvas(A4, plain(title))
        self._top = A4.height

    def open(self, about: str, headline: str, facts: str) -> None:
        self._top = A4.height
        self.write(about.upper(), bold=True)
        self.write(headline, TITLE_MM, bold=True)
        self.write(facts)
        self._top += BODY_MM

    def heading(self, words: str, keep_mm: float = 3 * BODY_MM) -> None:
        """It stays on one page with so much of what follows."""
        self._make_room(3 * HEADING_MM + keep_mm)
        self._top += HEADING_MM
        self.write(words, HEADING_MM, bold=True)

    def write(self, words: str, size: float = BODY_MM, bold: bool = False, indent: float = 0) -> None:
        for line in self.canvas.wrapped(plain(words), size, WIDTH_MM - indent, bold):
            self._make_room(size * LINE_SPACING)
            self.canvas.text(line, MARGIN_MM + indent, self._top + size, size, bold)
            self._top += size * LINE_SPACING

    def player(self, seat: int, name: str, words: str) -> None:
        self._make_room(ANIMAL_MM)
        below = self._top + ANIMAL_MM
        self.canvas.drawing(animal_of(seat).svg, Area(MARGIN_MM, self._top, ANIMAL_MM, ANIMAL_MM))
        self.write(name, HEADING_MM, bold=True, indent=ANIMAL_MM + 4)
        self.write(words, PRAISE_MM, indent=ANIMAL_MM + 4)
        self._top = max(self._top, below) + 2

    def picture(self, figure: Photo | None) -> None:
        """One that has been deleted or damaged is simply left out."""
        if figure and figure.path.is_file() and not figure.path.is_symlink():
            with suppress(OSError):
                self._make_room(PICTURE_MM[1] + 2)
                self._top = self.canvas.photograph(figure.path, Area(MARGIN_MM, self._top + 2, *PICTURE_MM))

    def _make_room(self, height: float) -> None:
        if self._top + height > A4.height - MARGIN_MM:
            self.canvas.new_page()
            self._top = MARGIN_MM


def evening_booklet(evening: Evening) -> Canvas:
    booklet = Booklet(f"Game night, {day(evening.day)}")
    booklet.open("Game night", evening.headline, f"{evening.day:%A} {day(evening.day)}")
    for guest in evening.guests:
        won = f" Won {counted(guest.wins, 'game')}." if guest.wins else ""
        booklet.player(guest.seat, guest.name, f"{guest.praise}.{won}")
    for account in evening.accounts:
        booklet.heading(account.ledger.result, PICTURE_MM[1] if account.last_figure else 0)
        booklet.write(f"{account.started:%H:%M} · {account.ledger.game.title} · {account.scores}")
        booklet.picture(account.last_figure)
    return booklet.canvas


def game_booklet(record: Record) -> Canvas:
    accounts = [tell_account(game, record.path) for game in record.games]
    booklet = Booklet(f"{accounts[0].ledger.game.title}, {day(accounts[0].started)}")
    for account in accounts:
        house = f" House rules: {account.house_rules}." if account.house_rules else ""
        facts = f"{account.started:%A} {day(account.started)}, {account.started:%H:%M}. {account.scores}{house}"
        booklet.open(account.ledger.game.title, account.ledger.result, facts)
        for player in account.players:
            booklet.player(player.seat, player.name, player.praise and f"{player.praise}.")
        booklet.picture(account.last_figure)
        booklet.heading("How it went")
        for entry in account.timeline:
            booklet.write(f"{clock(entry.event.t)}   {entry.event.text}{' (Taken back.)' if entry.retracted else ''}")
        for foul in account.fouls:
            booklet.heading(f"Foul at {clock(foul.entry.event.t)}: {foul.words}")
            booklet.write(f"{foul.entry.event.text} {f'{foul.fate}.' if foul.fate else ''}")
            for figure in foul.entry.figures:
                booklet.picture(figure)
    return booklet.canvas
