"""The standard streams, which may be closed, full, or unable to spell a name."""

import io
import os
import sys
from typing import TYPE_CHECKING

from basics.errors import InputError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Output(io.FileIO):
    """Standard output. Whoever writes to it, click included, a failure is told in one line."""

    def write(self, content: "ReadableBuffer", /) -> int:
        try:
            return super().write(content)
        except BrokenPipeError:
            raise  # The reader has had enough, and click ends quietly.
        except OSError as error:
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            raise InputError(f"Standard output cannot be written ({error.strerror}). Send it somewhere else.") from None


def prepare_streams() -> None:
    # A closed descriptor is taken up, lest a record be opened in its place. Writing to standard output then fails.
    for name, opened, mode in (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            stream = os.fdopen(os.open(os.devnull, opened), mode, encoding="utf-8")
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
    output = sys.stdout
    if output is sys.__stdout__ and isinstance(output, io.TextIOWrapper):
        # A pipe on Windows cannot spell every player's name.
        output.reconfigure(errors="backslashreplace")
        # The Windows console is no plain file, and is left alone.
        if isinstance(getattr(output.buffer, "raw", output.buffer), io.FileIO):
            buffer = io.BufferedWriter(_Output(output.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(buffer, output.encoding, output.errors, line_buffering=True)
