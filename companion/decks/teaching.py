"""Teaching a box: a conversation in the terminal, a kind of card at a time. Each answer is saved at once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games
from companion.decks.editing import deck_so_far, with_cards, write_deck
from companion.decks.naming import Kind, kind_meant
from companion.decks.ranges import parse_numbers, written
from companion.text import counted, plain, tidy
from markers.numbers import BACKS, CARDS
from vision.frame import Image
from vision.scan import scan
from vision.sources.live import Live

LOOKS = 3
"""Frames read for each kind, so that a flicker loses no card. Raising it makes each answer slower."""
FRAME_WAIT_S = 3.0
"""How long to wait for a frame. Raising it delays the word that the camera has gone."""


def numbers_in(image: Image) -> Counter[int]:
    return Counter(sighting.number for sighting in scan(image))


def look(camera: Live) -> Counter[int]:
    frames = [frame for _ in range(LOOKS) if (frame := camera.read(FRAME_WAIT_S))]
    if not frames:
        raise InputError(camera.status or f"{camera.label} gives no picture. Check it, or teach from pictures.")
    seen: Counter[int] = Counter()
    for frame in frames:
        seen |= numbers_in(frame.image)
    return seen


class Lesson:
    def __init__(self, game: Game, path: Path, games: Games) -> None:
        self._games = games
        self._game, self._path, self._box = game, path, game.box
        self.taught = 0
        """How many cards were saved in this lesson."""

    @property
    def deck(self) -> Deck:
        """Read afresh each time, so that edits made by hand meanwhile are kept."""
        return deck_so_far(self._path, self._game, self._games)

    def from_camera(self, camera: Live) -> None:
        click.echo("Lay out the cards of one kind, face up and apart. Then type its name.")
        while kind := self._ask_kind("\nName (Enter to finish)"):
            self._learn(kind, camera)

    def from_pictures(self, pictures: Sequence[tuple[Path, Counter[int]]]) -> None:
        click.echo("Each picture should show cards of one kind. Type its name.")
        for path, seen in pictures:
            click.echo(f"\n{plain(str(path))}")
            if (faces := self._faces(seen)) and (kind := self._ask_kind("Name (Enter to skip)")):
                self._keep(kind, self._not_taken(kind, faces))

    def _ask_kind(self, prompt: str) -> Kind | None:
        while typed := tidy(_ask(prompt)):
            deck = self.deck
            try:
                return kind_meant(typed, deck, self._box)
            except InputError as error:
                click.echo(f"  {error}")
        return None

    def _learn(self, kind: Kind, camera: Live) -> None:
        try:
            faces = self._faces(look(camera))
        except InputError as error:
            click.echo(f"  {error}")
            return
        if faces:
            faces = self._not_taken(kind, faces)
            self._keep(kind, faces and self._confirmed(faces))

    def _faces(self, seen: Counter[int]) -> set[int]:
        faces = {number for number in seen if number in CARDS}
        if faces:
            click.echo(f"  I see {counted(len(faces), 'card')}: {written(faces)}.")
        else:
            click.echo("  I see no face sticker. Lay the cards face up, nearer the camera and out of any glare.")
        if backs := sum(count for number, count in seen.items() if number in BACKS):
            click.echo(f"  Not counted: {counted(backs, 'card')} lying face down.")
        if doubled := [number for number in faces if seen[number] > 1]:
            click.echo(f"  Two cards have the same sticker ({written(doubled)}). Give one a spare, and teach it too.")
        return faces

    def _not_taken(self, kind: Kind, faces: set[int]) -> set[int]:
        """Cards left on the table from before are the usual reason, so nothing is renamed unasked."""
        for other, numbers in self.deck.cards.items():
            if other != kind.name and (taken := faces & {*numbers}):
                question = f"  The deck has {written(taken)} as {other}. Change to {kind.name}? [y/N]"
                if _ask(question).casefold() not in ("y", "yes"):
                    faces = faces - taken
        return faces

    def _confirmed(self, faces: set[int]) -> set[int]:
        while True:
            answer = _ask(f"  Keep {counted(len(faces), 'card')}? [Y/n, or type numbers that I missed]").casefold()
            if answer in ("n", "no"):
                return set()
            if answer in ("", "y", "yes"):
                return faces
            try:
                missed = set(parse_numbers(answer))
            except ValueError as error:
                click.echo(f"  {error}")
                continue
            if unusable := {number for number in missed - faces if number not in CARDS or number in self.deck.kinds}:
                click.echo(f"  Reserved or already taught: {written(unusable)}. Read the number under the code.")
            faces = faces | (missed - unusable)

    def _keep(self, kind: Kind, faces: set[int]) -> None:
        if not faces:
            click.echo("  Nothing was changed.")
            return
        deck = with_cards(self.deck, kind.name, faces)
        if kind.parts:
            deck = replace(deck, patterns={**deck.patterns, kind.name: kind.parts})
        write_deck(self._path, self._game, deck, self._games)
        self.taught += len(faces)
        click.echo(f"  Saved. {kind.name} has {counted(len(deck.cards[kind.name]), 'card')}; {len(deck.kinds)} in all.")


def _ask(prompt: str) -> str:
    """Raises `EOFError` at the end of the input."""
    # A prompt given to `input` goes to descriptor 2, which is silenced while a camera is open.
    click.echo(f"{prompt}: ", nl=False)
    return input().strip()
