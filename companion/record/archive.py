"""Where a session's lines go: into one named record, or into a record of its own for each live game."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from companion.contracts.game import Games
from companion.record.library import new_record_path
from companion.record.lines import Line, Sitting, Start
from companion.record.reader import Record
from companion.record.writer import Writer


class NotSaved(InputError):
    """A game is over, and the disk does not have all of it."""


class Archive:
    def __init__(self, sitting: Callable[[float], Sitting], path: Path | None = None) -> None:
        """`sitting` gives the line with which this companion signs on in a record, at a time."""
        self._sitting = sitting
        self._writer = Writer(path or new_record_path())
        self._behind: list[Writer] = []
        self._one_file = path is not None
        self._signed_on = self._has_game = self._wanted = False

    @property
    def path(self) -> Path:
        return self._writer.path

    @property
    def warning(self) -> str | None:
        if not (unsaved := self._unsaved):
            return None
        return (
            f"The game is not being saved to {unsaved[0].path}: {unsaved[0].trouble}. "
            "Refereeing goes on, and the record catches up if that is put right before you quit."
        )

    @property
    def _unsaved(self) -> list[Writer]:
        """The records that the disk does not have whole."""
        return [writer for writer in (self._writer, *self._behind) if writer.trouble]

    def claim(self) -> None:
        """Refuse now, rather than after an hour of video, if the record cannot be written."""
        self._writer.claim()

    def reopen(self, games: Games) -> Record:
        """Go on in an existing record. Later games get records of their own."""
        self._one_file, self._has_game = False, True
        return self._writer.reopen(games)

    def keep(self, t: float) -> None:
        """Leave a record even if no game is ever seen: that is a bug worth reporting."""
        self._wanted = True
        self._sign_on(t)

    def add(self, line: Line) -> None:
        if isinstance(line, Start):
            if self._has_game and not self._one_file:
                self._next_record()
            self._has_game = True
        self._sign_on(line.t)
        self._writer.add(line)

    def close(self) -> None:
        ours = self._writer.is_open
        for writer in (*self._behind, self._writer):
            writer.close()
        if ours and not (self._has_game or self._wanted) and self.path.is_file():
            with suppress(OSError):
                self.path.unlink()

    def require_saved(self) -> None:
        """To be asked after closing, which is the last chance to catch up."""
        if (self._has_game or self._wanted) and (unsaved := self._unsaved):
            raise NotSaved(
                f"{unsaved[0].path}: the game could not be saved ({unsaved[0].trouble}), and whatever is not in that "
                "file is lost. Make room, or make its folder writable, before the next game."
            )

    def _sign_on(self, t: float) -> None:
        if not self._signed_on:
            self._signed_on = True
            self._writer.add(self._sitting(t))

    def _next_record(self) -> None:
        if self._writer.trouble:
            self._behind.append(self._writer)
        else:
            self._writer.close()
        self._writer, self._signed_on = Writer(new_record_path()), False
