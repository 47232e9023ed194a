"""Draws a running app's screen as a terminal would, cell by cell."""

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

CELL_WIDTH, CELL_HEIGHT = 10, 20
FONT_PIXELS = 16
BLOCKS = {"▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "█": (0, 0, 1, 1), "▎": (0, 0, 0.25, 1)}
"""Terminals draw these to fill the cell exactly, which a font does not."""


def _emoji(character):
    """The font has only one size."""
    large = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(large).text(
        (0, 0), character, font=ImageFont.truetype("NotoColorEmoji.ttf", 109), embedded_color=True
    )
    return large.resize((2 * CELL_WIDTH, CELL_HEIGHT), Image.Resampling.LANCZOS)


def photograph(app):
    fonts = {
        bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_PIXELS) for bold in (False, True)
    }
    image = Image.new("RGB", (app.size.width * CELL_WIDTH, app.size.height * CELL_HEIGHT))
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        x, y = 0, row * CELL_HEIGHT
        for text, style, _ in strip:
            paper = style.bgcolor.get_truecolor() if style and style.bgcolor else (0, 0, 0)
            ink = style.color.get_truecolor() if style and style.color else (255, 255, 255)
            if style and style.reverse:
                paper, ink = ink, paper
            pen.rectangle((x, y, x + cell_len(text) * CELL_WIDTH, y + CELL_HEIGHT), fill=paper)
            for character in text:
                if character in BLOCKS:
                    left, top, right, bottom = BLOCKS[character]
                    corner = (x + right * CELL_WIDTH - 1, y + bottom * CELL_HEIGHT - 1)
                    pen.rectangle(((x + left * CELL_WIDTH, y + top * CELL_HEIGHT), corner), fill=ink)
                elif character >= "\N{RAISED FIST}" and cell_len(character) == 2:
                    image.paste(emoji := _emoji(character), (x, y), emoji)
                elif character != " ":
                    pen.text((x, y), character, fill=ink, font=fonts[bool(style and style.bold)])
                x += cell_len(character) * CELL_WIDTH
    return image
