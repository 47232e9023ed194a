import numpy as np
import pypdfium2
import pytest

from markers import fonts
from markers.canvas import Canvas
from markers.stock import A4


@pytest.fixture
def font_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "font_folders", lambda: [tmp_path])
    return tmp_path


def write(text):
    canvas = Canvas(A4, "Test")
    canvas.new_page()
    canvas.text(text, 20, 20, 8)
    return canvas, pypdfium2.PdfDocument(canvas.finish())[0]


@pytest.mark.parametrize("text", ["Ann [/x]", "<b>Bo</b>", "Zoë", "李", "Ёж 李 é", "**a** {nb} --b--", r"(a\) Tj"])
def test_a_name_stays_text(text):
    assert write(text)[1].get_textpage().get_text_bounded() == text


def test_a_name_is_written_with_as_many_fonts_as_it_takes(font_folder):
    (font_folder / "one.ttf").write_bytes(fonts.box_font("李"))
    (font_folder / "two.ttf").write_bytes(fonts.box_font("Ж"))
    canvas, page = write("李Ж")
    assert not canvas.unwritable
    assert page.get_textpage().get_text_bounded() == "李Ж"
    assert np.min(page.render().to_numpy()) < 100


def test_without_a_font_the_name_is_kept_and_the_lack_is_known(font_folder):
    (font_folder / "empty.ttf").write_bytes(b"")
    (font_folder / "damaged.ttf").write_bytes(fonts.box_font("李").replace(b"hmtx", b"hmtz"))
    canvas, page = write("李")
    assert canvas.unwritable == {"李"}
    assert page.get_textpage().get_text_bounded() == "李"


def test_a_long_name_is_cut_to_fit():
    canvas, _ = write("")
    short = canvas.shortened("Marmalade " * 10, 2, 20)
    assert short.startswith("Marmalade")
    assert short.endswith("…")
    assert 15 < canvas.width_of(short, 2) <= 20
