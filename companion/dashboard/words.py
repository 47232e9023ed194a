"""Small pieces of wording. People's text goes through `text`, so that it is never read as markup or escape codes."""

from collections.abc import Sequence

from textual.content import Content

from companion.text import plain


def text(words: str, style: str = "") -> Content:
    return Content.styled(plain(words), style) if style else Content(plain(words))


def key_tip(key: str, does: str) -> Content:
    return Content.assemble((f" {key} ", "bold reverse"), f" {plain(does)}")


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
