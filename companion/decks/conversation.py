"""A lesson as questions and answers, line by line."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from basics.errors import InputError
from companion.decks.lesson import Lesson
from companion.decks.looking import described, faces_among, look
from companion.decks.naming import TaughtKind
from companion.decks.ranges import parse_numbers, written
from companion.text import counted, plain, tidy
from markers.numbers import CARDS
from vision.sources.live import Live


class Conversation:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    def from_camera(self, camera: Live) -> None:
        click.echo("Lay out the cards of one kind, face up and apart. Then type its name.")
        while kind := self._ask_kind("\nName (Enter to finish)"):
            self._learn(kind, camera)

    def from_pictures(self, pictures: Sequence[tuple[Path, Counter[int]]]) -> None:
        click.echo("Each picture should show cards of one kind. Type its name.")
        for path, seen in pictures:
            click.echo(f"\n{plain(str(path))}")
            if (faces := _tell_of(seen)) and (kind := self._ask_kind("Name (Enter to skip)")):
                self._keep(kind, self._not_taken(kind, faces))

    def _ask_kind(self, prompt: str) -> TaughtKind | None:
        while typed := tidy(_ask(prompt)):
            try:
                return self._lesson.kind_meant(typed)
            except InputError as error:
                click.echo(f"  {error}")
        return None

    def _learn(self, kind: TaughtKind, camera: Live) -> None:
        try:
            faces = _tell_of(look(camera))
        except InputError as error:
            click.echo(f"  {error}")
            return
        if faces:
            faces = self._not_taken(kind, faces)
            self._keep(kind, faces and self._confirmed(faces))

    def _not_taken(self, kind: TaughtKind, faces: set[int]) -> set[int]:
        for other, taken in self._lesson.taken(kind, faces).items():
            if not agrees(f"  The deck has {written(taken)} as {other}. Change to {kind.name}?"):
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
            taught = self._lesson.deck.kinds
            if unusable := {number for number in missed - faces if number not in CARDS or number in taught}:
                click.echo(f"  Reserved or already taught: {written(unusable)}. Read the number under the code.")
            faces = faces | (missed - unusable)

    def _keep(self, kind: TaughtKind, faces: set[int]) -> None:
        click.echo(f"  {self._lesson.keep(kind, faces)}" if faces else "  Nothing was changed.")


def agrees(question: str) -> bool:
    return _ask(f"{question} [y/N]").casefold() in ("y", "yes")


def _tell_of(seen: Counter[int]) -> set[int]:
    for line in described(seen):
        click.echo(f"  {line}")
    return faces_among(seen)


def _ask(prompt: str) -> str:
    """Raises `EOFError` at the end of the input."""
    # A prompt given to `input` goes to descriptor 2, which is silenced while a camera is open.
    click.echo(f"{prompt}: ", nl=False)
    return input().strip()
