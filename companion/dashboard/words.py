"""Small pieces of wording. People's text goes through `text`, so that it is never read as markup or escape codes."""

from textual.content import Content

from companion.text import plain


def text(words: str, style: str = "") -> Content:
    return Content.styled(plain(words), style) if style else Content(plain(words))


def key_tip(key: str, does: str) -> Content:
    return Content.assemble((f" {key} ", "bold reverse"), f" {plain(does)}")
